//! A saved creature's skills, weapon skills and magic.

use super::{
    layout::{Kind, Shape},
    node::{Fit, View},
    vocabulary::Vocabulary,
};
use crate::sim::{KnownSpell, Proficiency, STOCK_SCHOOLS, Skill, Training, WeaponSkill};

/// Those that later games lack, by which the numbers of the others have moved up.
const REMOVED_SKILLS: [Skill; 3] = [Skill::Archery, Skill::Woodcraft, Skill::Necromancy];

pub(super) fn read(creature: View, vocabulary: &mut Vocabulary) -> Fit<Training> {
    let mut training = Training::default();
    let magic = creature.get("magic")?;
    read_schools(&mut training, magic)?;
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

fn read_schools(training: &mut Training, magic: View) -> Fit<()> {
    let levels = magic.get("school_levels")?;
    let Some(by_school) = by_stock_school(levels)? else {
        training.schools = levels.numbers::<{ STOCK_SCHOOLS.len() }>()?.into();
        return Ok(());
    };
    for (school, level) in by_school {
        training.schools[usize::from(school)] = level;
    }
    training.school_casts.extend(by_stock_school(magic.get("school_counts")?)?.unwrap_or_default());
    Ok(())
}

/// Later games let scripts declare the schools, so their figures may be listed by id. `None` if
/// these are not.
fn by_stock_school(figures: View) -> Fit<Option<Vec<(u8, i32)>>> {
    let by_id = figures.with_shape(Shape::List(&Shape::Is(Kind::NumberEntry))).list();
    let (Ok(entries), Shape::Any) = (by_id, figures.shape) else { return Ok(None) };
    let mut found = Vec::new();
    for entry in entries {
        let id = entry.get("key")?.text()?;
        if let Some((school, _)) = (0..).zip(STOCK_SCHOOLS).find(|&(_, stock)| stock == id.as_str())
        {
            found.push((school, entry.int("value")?));
        }
    }
    Ok(Some(found))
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
