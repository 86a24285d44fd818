//! Gear that a creature will not get, or cannot use.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    say,
};

use super::{Hit, Lint, Subject};
use crate::{
    Edit,
    lua::RemarkKind,
    sim::{
        BodyPart, Design, Equipment, Handler, ItemKind, ItemTables, ItemType, Stat, Template,
        formulas,
    },
};

const WRONG_MISSILES: Lint = Lint {
    cause: Cause::new("wrong-missiles", "A launcher comes with missiles that it cannot shoot"),
    severity: Severity::Warning,
    many: "templates get a launcher with arrows that it cannot shoot",
    advice: "equip its own missiles as well, or a bow instead",
};

const TOO_HEAVY: Lint = Lint {
    cause: Cause::new("gear-too-heavy", "Gear is too heavy to be received"),
    severity: Severity::Warning,
    many: "items are too heavy for those who should get them",
    advice: "give it more Strength, or lighter gear",
};

const UNKNOWN_TYPE: Lint = Lint {
    cause: Cause::new(
        "unknown-item-type",
        "A template is equipped with a type that does not exist",
    ),
    severity: Severity::Warning,
    many: "templates are equipped with a type that their kind of item lacks",
    advice: "check the type's spelling, and its ItemKind",
};

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let world = subject.world;
    let each = |find: fn(&ItemTables, &Template) -> Option<Hit>| {
        world.bestiary.values().filter_map(move |template| find(&world.content.items, template))
    };
    let remarks = subject.script_state.into_iter().flat_map(|state| &state.remarks);
    let refused = remarks.filter(|remark| remark.kind == RemarkKind::TooHeavy).map(|remark| {
        let label = say![remark.subject.trim_end_matches(',').to_owned()];
        TOO_HEAVY.hit(label, say!["The ", remark.describe(), "."], remark.origin.clone())
    });
    [
        WRONG_MISSILES.report(world, each(wrong_missiles).collect()),
        TOO_HEAVY.report(world, each(too_heavy).chain(refused).collect()),
        UNKNOWN_TYPE.report(world, each(unknown_type).collect()),
    ]
    .concat()
}

fn given(template: &Template) -> impl Iterator<Item = &Equipment> {
    template.equipment.iter().filter(|equipment| equipment.chance > 0 && equipment.count > 0)
}

fn design_of<'a>(tables: &'a ItemTables, equipment: &Equipment) -> Option<&'a Design> {
    tables.design(equipment.kinds, equipment.sort?)
}

/// Version 85 hands out arrows with every launcher.
fn wrong_missiles(tables: &ItemTables, template: &Template) -> Option<Hit> {
    let arrows = tables.design(ItemKind::MISSILE, ItemType::ARROW);
    let missiles =
        || given(template).filter_map(|equipment| design_of(tables, equipment)).chain(arrows);
    let is_unfed = |launcher: &&Design| {
        launcher.on_outfit == Handler::BuiltIn
            && missiles().all(|missile| missile.launcher != launcher.skill)
    };
    let first = given(template).find(|equipment| equipment.kinds == ItemKind::MISSILEW)?;
    let (verb, launcher) = match design_of(tables, first) {
        Some(design) => (" gets a ", Some(design).filter(is_unfed)?),
        None => (" may get a ", tables.designs_of(ItemKind::MISSILEW).find(is_unfed)?),
    };
    let message = say![
        &template.id,
        verb,
        &launcher.name,
        ", and with it arrows, which it cannot shoot from that."
    ];
    let hit = WRONG_MISSILES.hit_on(&template.id, message, template.origin.clone());
    template.body.contains(&BodyPart::Launcher).then_some(hit)
}

/// The first item that one of average Strength is refused more often than not.
fn too_heavy(tables: &ItemTables, template: &Template) -> Option<Hit> {
    let strength = template.stats[Stat::Strength as usize].value;
    let strength = strength.min().midpoint(strength.max());
    let limit = formulas::LIFTED_PER_STRENGTH * strength;
    let mut load = 0;
    for equipment in given(template).filter(|equipment| equipment.kinds != ItemKind::MISSILE) {
        let Some(design) = design_of(tables, equipment) else { continue };
        let Some(weight) = median_weight(tables, design) else { continue };
        if load + weight >= limit {
            let message = say![
                &template.id,
                " is mostly born without its ",
                &design.name,
                ": that brings its load to about ",
                load + weight,
                ", and at St ",
                strength,
                " it can carry less than ",
                limit,
                "."
            ];
            let label = say![&design.name, " for ", &template.id];
            return Some(
                TOO_HEAVY.hit(label, message, template.origin.clone()).with_subject(&*template.id),
            );
        }
        if equipment.chance >= 100 {
            load += weight;
        }
    }
    None
}

fn median_weight(tables: &ItemTables, design: &Design) -> Option<i64> {
    let mut materials: Vec<_> = tables.materials_of(&design.made_of).collect();
    materials.sort_by_key(|material| material.density);
    let mut left = materials.iter().map(|material| i64::from(material.chance)).sum::<i64>() / 2;
    let median = materials.into_iter().find(|material| {
        left -= i64::from(material.chance);
        left < 0
    })?;
    Some(i64::from(design.bulk) * i64::from(median.density))
}

fn unknown_type(tables: &ItemTables, template: &Template) -> Option<Hit> {
    let sort = given(template).find_map(|equipment| {
        let has_designs = tables.designs_of(equipment.kinds).next().is_some();
        equipment.sort.filter(|_| has_designs && design_of(tables, equipment).is_none())
    })?;
    let message = say![
        &template.id,
        " is equipped with the type ",
        &tables.type_id(sort),
        ", which that kind of item lacks. Here it gets any of the kind."
    ];
    Some(UNKNOWN_TYPE.hit_on(&template.id, message, template.origin.clone()))
}

#[cfg(test)]
mod tests {
    use crate::doctor::lints::test_support::*;

    /// The messages about a template with these calls.
    fn messages(calls: &str) -> Vec<String> {
        let code = format!(
            "Beast('a'):Body('body missile_weapon missile', 0, 0):Stats('St 0d0+9'){calls}:Register()"
        );
        of_script(&code).iter().map(|line| line.split_once("] ").unwrap().1.to_owned()).collect()
    }

    #[test]
    fn a_sling_is_warned_of_unless_it_is_given_stones() {
        let sling = ":Equip(ItemKind.MISSILEW, ItemType.SLING, 100)";
        assert_begin(&messages(sling), &["a gets a sling, and with it arrows"]);
        assert_begin(
            &messages(&format!("{sling}:Equip(ItemKind.MISSILE, ItemType.ROCK, 100)")),
            &[],
        );
        assert_begin(&messages(":Equip(ItemKind.MISSILEW, ItemType.LONGBOW, 100)"), &[]);
        assert_begin(
            &messages(":EquipCount(ItemKind.MISSILEW, 1, 100)"),
            &["a may get a light crossbow"],
        );
    }

    #[test]
    fn mail_is_too_heavy_only_for_the_weak() {
        let mail = ":Equip(ItemKind.BODY, ItemType.CHAINMAIL, 100)";
        assert_begin(
            &messages(&format!("{mail}:Stats('St 0d0+2')")),
            &["a is mostly born without its chain mail"],
        );
        assert_begin(&messages(mail), &[]);
    }

    #[test]
    fn a_gift_that_is_too_heavy_is_warned_of_at_its_line() {
        let lints = of_script(
            "Beast('a'):Stats('St 0d0+9'):Register()
            GiveObjectToCreature(CreateObject('XBlackClub'), Creature('a', 1, 1))",
        );
        assert_begin(
            &lints,
            &["gear-too-heavy [world/case.lua:2] The black club, given to a, is too heavy"],
        );
    }

    #[test]
    fn a_type_of_another_kind_is_warned_of() {
        let wrong = messages(":Equip(ItemKind.BODY, ItemType.HELMET, 100)");
        assert_begin(&wrong, &["a is equipped with the type helmet"]);
    }
}
