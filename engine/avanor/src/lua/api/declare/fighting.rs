//! Classes, resistances, brands and combat skills.

use std::sync::Arc;

use super::{Api, Builder, Declaration, Result};
use crate::sim::{Brand, Brands, CombatSkill, SkillBonus};

pub(super) const BUILDERS: &[Builder] = &[
    Builder { name: "CreatureClass", declare: class, methods: "Enemy Folk NoCorpse Slain" },
    Builder { name: "Resistance", declare: resistance, methods: "Called Gained Lost Flag" },
    Builder { name: "Brand", declare: brand, methods: "Called Group Element Slays Inflicts Value" },
    Builder {
        name: "CombatSkill",
        declare: combat_skill,
        methods: "Called Group Role Defence ToHit Damage",
    },
];

fn class(api: &mut Api, declared: &Declaration) -> Result<()> {
    let id = declared.id()?;
    api.world.change_content(|content| {
        let rule = content.declare_class(&id)?;
        rule.is_enemy = declared.has("Enemy");
        rule.is_folk = declared.has("Folk");
        rule.has_no_corpse = declared.has("NoCorpse");
        Ok(())
    })
}

fn resistance(api: &mut Api, declared: &Declaration) -> Result<()> {
    let id = declared.id()?;
    api.world.change_content(|content| content.declare_resistance(&id))?;
    Ok(())
}

fn brand(api: &mut Api, declared: &Declaration) -> Result<()> {
    let brand = Brand {
        id: declared.id()?,
        bit: Brands::empty(),
        element: api.resistance(declared.arg("Element"))?,
        slays: api.classes_in(declared.arg("Slays"))?,
        inflicts: declared.arg("Inflicts").word().map(Into::into),
        worth: declared.arg("Value").int()?,
    };
    Ok(api.world.change_content(|content| content.declare_brand(brand))?)
}

fn combat_skill(api: &mut Api, declared: &Declaration) -> Result<()> {
    let row = |method| -> Result<Vec<i32>> {
        declared.arg(method).items().into_iter().map(super::Arg::int).collect()
    };
    let (to_hit, damage, reach) = (row("ToHit")?, row("Damage")?, row("Defence")?);
    // A short row goes on with its last figure.
    let at = |row: &[i32], level: usize| {
        row.get(level).or(row.last()).map_or(0, |&figure| i64::from(figure))
    };
    let by_level = std::array::from_fn(|level| SkillBonus {
        to_hit: at(&to_hit, level),
        damage: at(&damage, level),
        reach: at(&reach, level),
    });
    let skill = CombatSkill { id: declared.id()?, by_level };
    api.world.change_content(|content| {
        let skills = Arc::make_mut(&mut content.combat_skills);
        let id = skills.declare(skill)?;
        match declared.arg("Role").word() {
            Some("UNARMED") => skills.unarmed = id,
            Some("SHIELD") => skills.shield = id,
            Some("THROW") => skills.throwing = id,
            _ => {}
        }
        Ok(())
    })
}
