//! Items and templates, from format version 1 to version 2.

use watchpost_core::wpsave::v1::Dice;

use super::{class, each, migrate_struct, padded, v1, v2};

migrate_struct! {
    Item from old: keeps id, quantity;
    spec: old.spec.into(),
}

migrate_struct! {
    ItemSpec from old: keeps
    name, look, kind, sort, part, skill, base_worth, weight, dv, pv, to_hit, range, dice, stats,
    resistances;
    brands: old.brands.into(),
    effect: old.spell.map(v2::EffectRef::OfStockSpell),
    launcher: None,
    is_artifact: false,
    is_unique: false,
    content_id: "".into(),
    terms: None,
}

migrate_struct! {
    Gear from old: keeps slots, bonuses, load;
    inventory: each(old.inventory),
    empty_at_birth: Vec::new(),
    empty_slots_are_dead: false,
}

migrate_struct! {
    Template from old: keeps
    id, parent, origin, name, look, rank, unique, turn_length, speed, body, equip_chance,
    never_equip, flags, flag_history, stats, to_hit, damage, dv, pv, hp, pp, skills, equipment;
    class: class(old.class),
    resistances: padded(old.resistances, || Dice { count: 0, sides: 0, bonus: 0 }),
    melee_brands: old.melee_brands.into_iter().map(|(brands, chance)| (brands.into(), chance)).collect(),
    spells: old.spells.into_iter().map(v2::SpellRef::Stock).collect(),
    never_resists: Vec::new(),
    always_resists: Vec::new(),
    ring_sees_invisible: false,
    weight: Dice { count: 0, sides: 0, bonus: 0 },
    corpse_keeps_for: None,
    number: 0,
}
