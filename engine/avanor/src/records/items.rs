//! Converts the item tables and the corpses to and from the newest records.

use watchpost_core::{stored_as, stored_enums, stored_structs};

use super::v3;
use crate::sim::{
    Base, Corpse, Design, Enchantment, Figures, FixedItem, Grants, Handler, Holder, ItemTables,
    ItemTerms, KindRules, Material, Plant, TrapLoad,
};

stored_structs! {
    v3;
    ItemTables {
        type_ids, materials, material_sets, designs, ring_enchantments, armour_enchantments, fixed,
        plants, kind_rules, trap_loads,
    }
    Figures { dv, pv, to_hit, dice, damage, range }
    Grants { stats, resistances }
    Material { id, name, colour, chance, density, price, figures, grants }
    Design {
        kind, sort, name, glyph, made_of, chance, bulk, price, figures, skill, launcher, on_create,
        on_outfit,
    }
    Enchantment { id, name, chance, rarity, fits, worth, figures, grants, brands }
    FixedItem { spec, base, grants, effect, chance }
    Plant { id, kind, name, growing_name, colour }
    TrapLoad { trap_type, kind, sorts, count }
    ItemTerms { rules, brand_worth }
    Corpse { item, holder, time_left }
}

stored_enums! {
    v3;
    Handler { Nobody, BuiltIn, Script(function) }
    Base { Nothing, Design(sort), Ring }
    Holder { Creature(id), Floor(place), Maker }
}

stored_as! {
    KindRules as u8: |rules| rules.bits(), Self::from_bits;
}
