//! Creatures, from format version 1 to version 2.

use super::{class, each, migrate_struct, modifier, padded, v1, v2};

migrate_struct! {
    Creature from old: keeps
    id, alive, place, last_moved, hp, pp, rolled_hp, rolled_pp, experience, level, tactic,
    stats;
    ailments: each(old.ailments),
    nature: old.nature.into(),
    training: old.training.into(),
    gear: old.gear.into(),
    mind: old.mind.into(),
}

migrate_struct! {
    Ailment from old: keeps strength, cause;
    modifier: modifier(&old.kind),
}

migrate_struct! {
    Nature from old: keeps
    name, template, group, look, dv, pv, to_hit, throwing_range, dice, resistances, stat_caps,
    turn_length, stomach, nutrition, base_exp, handler, handles_moves, spawn;
    class: class(old.class),
    melee_brands: old.melee_brands.into_iter().map(|(brands, chance)| (brands.into(), chance)).collect(),
    stays_on: Vec::new(),
    weight: 0,
}

migrate_struct! {
    Training from old: keeps skills, schools;
    weapons: padded(old.weapons, || v1::Proficiency { level: 0, marks: 70 }),
    spells: each(old.spells),
}

migrate_struct! {
    KnownSpell from old: keeps effectivity, casts;
    spell: v2::SpellRef::Stock(old.spell),
}

migrate_struct! {
    Mind from old: keeps
    controller, flags, flag_history, post, post_origin, sleep_well, friends, pack_centre,
    personal_enemies, last_enemy, hunting, companion, arrived_by, known_traps, errand,
    heads_group;
    enemy_classes: old.enemy_classes.into(),
    is_fleeing: false,
    exploring: v2::Exploring { goal: None, pause: 0 },
}
