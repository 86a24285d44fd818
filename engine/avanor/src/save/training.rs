//! A saved creature's skills, weapon skills and magic.

use super::{
    layout::{Kind, Shape},
    node::{Fit, View},
    vocabulary::Vocabulary,
};
use crate::sim::{KnownSpell, Proficiency, Skill, Training, WeaponSkill};

/// Those that later games lack, by which the numbers of the others have moved up.
const REMOVED_SKILLS: [Skill; 3] = [Skill::Archery, Skill::Woodcraft, Skill::Necromancy];
/// In the order of [`Training::schools`].
const SCHOOL_IDS: [&str; 6] = ["elemental", "body", "protection", "death", "surviving", "power"];

pub(super) fn read(creature: View, vocabulary: &mut Vocabulary) -> Fit<Training> {
    let mut training = Training::default();
    let magic = creature.get("magic")?;
    read_schools(&mut training, magic.get("school_levels")?)?;
    for (_, saved) in magic.get("spells")?.owned_list()? {
        let Some(spell) = vocabulary.spell(saved.get("id")?)? else { continue };
        training.spells.push(KnownSpell {
            spell,
            effectivity: saved.int("effectivity")?,
            casts: saved.int("casts")?,
        });
    }
    read_skills(&mut training, creature.get("skills")?)?;
    read_weapon_skills(&mut training, creature.get("weapon_skills")?, vocabulary)?;
    Ok(training)
}

/// Later games let scripts declare the schools, so their levels may be listed by id.
fn read_schools(training: &mut Training, levels: View) -> Fit<()> {
    let by_id = levels.with_shape(Shape::List(&Shape::Is(Kind::NumberEntry))).list();
    let (Ok(entries), Shape::Any) = (by_id, levels.shape) else {
        training.schools = levels.numbers()?;
        return Ok(());
    };
    for entry in entries {
        let id = entry.get("key")?.text()?;
        if let Some(index) = SCHOOL_IDS.iter().position(|stock| *stock == id.as_str()) {
            training.schools[index] = entry.int("value")?;
        }
    }
    Ok(())
}

fn read_skills(training: &mut Training, skills: View) -> Fit<()> {
    if skills.int::<usize>("count")? != skills.rest()?.len() {
        return Err(skills.misfit("are not as many as their count says"));
    }
    let removed: &[Skill] = if skills.layout.is_untried() { &REMOVED_SKILLS } else { &[] };
    let numbered = |number: i64| {
        Skill::ALL.into_iter().filter(|skill| !removed.contains(skill)).nth(number.try_into().ok()?)
    };
    for skill in skills.rest()? {
        let id = skill.get("id")?.variant(numbered)?;
        training.skills[id as usize] = Some(skill.int("level")?);
    }
    Ok(())
}

fn read_weapon_skills(
    training: &mut Training,
    saved: View,
    vocabulary: &mut Vocabulary,
) -> Fit<()> {
    let marks = saved.get("marks")?;
    let levels = saved.get("levels")?;
    if let Shape::Array(..) = marks.shape {
        let marks = marks.numbers::<{ WeaponSkill::COUNT }>()?;
        let levels = levels.elements(WeaponSkill::COUNT)?;
        for ((weapon, marks), level) in training.weapons.iter_mut().zip(marks).zip(levels) {
            *weapon = Proficiency { level: level.number()?, marks };
        }
        return Ok(());
    }
    for entry in levels.list()? {
        let Some(skill) = vocabulary.combat_skill(entry.get("key")?)? else { continue };
        let in_range =
            |level| u8::try_from(level).ok().filter(|&level| level <= Proficiency::MAX_LEVEL);
        *training.proficiency_mut(skill) =
            Proficiency::at_level(entry.get("value")?.variant(in_range)?);
    }
    for entry in marks.list()? {
        let Some(skill) = vocabulary.combat_skill(entry.get("key")?)? else { continue };
        training.proficiency_mut(skill).marks = entry.int("value")?;
    }
    Ok(())
}
