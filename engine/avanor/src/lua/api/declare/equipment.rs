//! Materials, the sorts of weapon and armour, enchantments, and the rules for each kind of item.

use watchpost_core::name::Name;

use super::{Api, Builder, Declaration, Result};
use crate::sim::{
    Brands, Colour, Design, Enchantment, Figures, Grants, Handler, ItemTables, KindRules, Material,
    Stat,
};

/// Making an item reads through a whole table.
const MAX_ROWS: usize = 2000;

pub(super) const BUILDERS: &[Builder] = &[
    Builder {
        name: "Material",
        declare: material,
        methods: "Called Looks Chance Quality Body Armour Combat Resist Property",
    },
    Builder { name: "MaterialSet", declare: material_set, methods: "Of" },
    Builder {
        name: "Template",
        declare: design,
        methods: "View Made Skill Verb Launcher OnCreate OnOutfit Worth Armour Combat Range Chance",
    },
    Builder {
        name: "Enchantment",
        declare: ring_enchantment,
        methods: "Called Armour Combat Range Resist Stats Worth",
    },
    Builder {
        name: "ArmourEnchantment",
        declare: armour_enchantment,
        methods: "Called Looks Rarity Weight Fits Brand Property Stats Resist",
    },
    Builder {
        name: "ItemKindRules",
        declare: kind_rules,
        methods: "TakesToHit PricedByDice PricedByArmour PricedByDamage IsArmour",
    },
];

/// Adds a row to a table, in the place of any that `is_same` as it.
pub(super) fn put<T>(
    api: &mut Api,
    table: fn(&mut ItemTables) -> &mut Vec<T>,
    row: T,
    is_same: fn(&T, &T) -> bool,
) -> Result<()> {
    api.world.change_content(|content| {
        let rows = table(&mut content.items);
        match rows.iter().position(|old| is_same(old, &row)) {
            Some(index) => rows[index] = row,
            None if rows.len() < MAX_ROWS => rows.push(row),
            None => return Err(format!("a table of items may have at most {MAX_ROWS} rows").into()),
        }
        Ok(())
    })
}

/// Its `Called`, or else its id.
pub(super) fn called(declared: &Declaration) -> Result<Name> {
    if declared.has("Called") {
        declared.arg("Called").text()
    } else {
        Ok(declared.id()?.replace('_', " ").into())
    }
}

pub(super) fn word(declared: &Declaration, method: &'static str) -> Option<Name> {
    declared.arg(method).word().filter(|word| !word.is_empty()).map(Into::into)
}

fn figures(declared: &Declaration) -> Result<Figures> {
    let dice = |method, index| declared.nth(method, index).dice();
    Ok(Figures {
        dv: dice("Armour", 0)?,
        pv: dice("Armour", 1)?,
        to_hit: dice("Combat", 0)?,
        dice: dice("Combat", 1)?,
        damage: dice("Combat", 2)?,
        range: dice("Range", 0)?,
    })
}

pub(super) fn grants(api: &mut Api, declared: &Declaration) -> Result<Grants> {
    Ok(Grants {
        stats: declared.arg("Stats").dice_list(&Stat::KEYWORDS)?,
        resistances: api.resistance_dice(declared.arg("Resist"))?,
    })
}

/// Each call of `Brand` adds to the others.
pub(super) fn brands(api: &mut Api, declared: &Declaration) -> Result<Brands> {
    let calls = declared.calls.iter().filter(|call| call.method == "Brand");
    calls.map(|call| api.brands(call.arg(0))).collect()
}

fn material(api: &mut Api, declared: &Declaration) -> Result<()> {
    let material = Material {
        id: declared.id()?,
        name: called(declared)?,
        colour: Colour::new(declared.arg("Looks").int_or(7)?.into()),
        chance: declared.arg("Chance").int()?,
        density: declared.nth("Body", 0).int_or(1)?,
        price: declared.nth("Body", 1).int_or(10)?,
        figures: figures(declared)?,
        grants: grants(api, declared)?,
    };
    put(api, |tables| &mut tables.materials, material, |old, new| old.id == new.id)
}

/// A set within a set is replaced by its materials.
fn material_set(api: &mut Api, declared: &Declaration) -> Result<()> {
    let mut members = Vec::new();
    for member in declared.arg("Of").items() {
        let id = member.text()?;
        members.extend(
            api.world.content.items.material_sets.get(&id).cloned().unwrap_or_else(|| vec![id]),
        );
    }
    members.sort();
    members.dedup();
    let id = declared.id()?;
    api.world.change_content(|content| content.items.material_sets.insert(id, members));
    Ok(())
}

fn design(api: &mut Api, declared: &Declaration) -> Result<()> {
    let handler = |method| word(declared, method).map_or(Handler::Nobody, Handler::Script);
    let sort = api.declare_sort(declared.new.arg(1))?;
    let (name, glyph) = match declared.call("View") {
        Some(view) => (view.arg(0).text()?, view.arg(1).glyph()?),
        None => (api.world.content.items.type_id(sort), '?'),
    };
    let design = Design {
        kind: api.kinds(declared.new.arg(0))?,
        sort,
        name,
        glyph,
        made_of: declared.arg("Made").text_or_empty()?,
        chance: declared.arg("Chance").int()?,
        price: declared.nth("Worth", 0).int()?,
        bulk: declared.nth("Worth", 1).int()?,
        figures: figures(declared)?,
        skill: word(declared, "Skill"),
        launcher: word(declared, "Launcher"),
        on_create: handler("OnCreate"),
        on_outfit: handler("OnOutfit"),
    };
    put(
        api,
        |tables| &mut tables.designs,
        design,
        |old, new| (old.kind, old.sort) == (new.kind, new.sort),
    )
}

fn enchantment(api: &mut Api, declared: &Declaration, name: Name) -> Result<Enchantment> {
    Ok(Enchantment {
        id: declared.id()?,
        name,
        chance: declared.arg("Weight").int_or(1)?,
        rarity: declared.arg("Rarity").int()?,
        fits: api.kinds(declared.arg("Fits"))?,
        worth: declared.arg("Worth").int()?,
        figures: figures(declared)?,
        grants: grants(api, declared)?,
        brands: brands(api, declared)?,
    })
}

fn ring_enchantment(api: &mut Api, declared: &Declaration) -> Result<()> {
    let enchantment = enchantment(api, declared, format!("{{}} {}", called(declared)?).into())?;
    put(api, |tables| &mut tables.ring_enchantments, enchantment, |old, new| old.id == new.id)
}

fn armour_enchantment(api: &mut Api, declared: &Declaration) -> Result<()> {
    let enchantment =
        enchantment(api, declared, word(declared, "Called").unwrap_or_else(|| "{}".into()))?;
    put(api, |tables| &mut tables.armour_enchantments, enchantment, |old, new| old.id == new.id)
}

fn kind_rules(api: &mut Api, declared: &Declaration) -> Result<()> {
    let methods = [
        ("TakesToHit", KindRules::TAKES_TO_HIT),
        ("PricedByDice", KindRules::PRICED_BY_DICE),
        ("PricedByArmour", KindRules::PRICED_BY_ARMOUR),
        ("PricedByDamage", KindRules::PRICED_BY_DAMAGE),
    ];
    let rules =
        methods.into_iter().filter(|(method, _)| declared.has(method)).map(|(_, rule)| rule);
    let row = (api.kinds(declared.new.arg(0))?, rules.collect());
    put(api, |tables| &mut tables.kind_rules, row, |old, new| old == new)
}
