//! Items that are always the same: artifacts, food, potions, scrolls and books. Also plants, and what traps hold.

use watchpost_core::dice::Dice;

use super::{
    Api, Builder, Declaration, Result,
    equipment::{brands, called, grants, put, word},
};
use crate::sim::{
    Base, BodyPart, Colour, FixedItem, ItemKind, ItemSpec, ItemUse, Plant, TrapLoad, narrow,
};

pub(super) const BUILDERS: &[Builder] = &[
    Builder {
        name: "Item",
        declare: item,
        methods: "Plain Weapon Cap Shield Cloak Tool View Type Wear Basic Armour Combat Stats Resist Brand Called Unique Artifact Use Random",
    },
    Builder { name: "Food", declare: food, methods: "View Basic Nutrition Taste Random" },
    Builder {
        name: "Potion",
        declare: potion,
        methods: "Called Effect Chance Worth Alchemy Looks OnDrink",
    },
    Builder {
        name: "Scroll",
        declare: scroll,
        methods: "Called Effect Worth Chance ReadInCombat OnRead",
    },
    Builder { name: "Book", declare: book, methods: "Chance" },
    Builder { name: "PlantKind", declare: plant_kind, methods: "Unknown Distils" },
    Builder { name: "Plant", declare: plant, methods: "Called Growing Kind Taste Looks" },
    Builder {
        name: "TrapRecipe",
        declare: trap_recipe,
        methods: "Level Spell Loads Tool Practice Fills",
    },
];

/// The methods that build an item on one of the world's designs.
const BASES: [(&str, ItemKind); 4] = [
    ("Weapon", ItemKind::WEAPON),
    ("Cap", ItemKind::HAT),
    ("Shield", ItemKind::SHIELD),
    ("Cloak", ItemKind::CLOAK),
];

fn put_fixed(api: &mut Api, declared: &Declaration, fixed: FixedItem) -> Result<()> {
    let nutrition = |index| declared.nth("Nutrition", index).int();
    let declared_use = ItemUse {
        function: ["Use", "OnDrink", "OnRead"]
            .into_iter()
            .find_map(|method| word(declared, method)),
        effect: word(declared, "Effect"),
        meal: if declared.has("Nutrition") { Some((nutrition(0)?, nutrition(1)?)) } else { None },
        grade: declared.arg("Alchemy").int()?,
    };
    api.world
        .uses_mut()
        .items
        .insert((fixed.spec.kind, fixed.spec.content_id.clone()), declared_use);
    let is_same = |old: &FixedItem, new: &FixedItem| {
        old.spec.kind == new.spec.kind && old.spec.content_id == new.spec.content_id
    };
    put(api, |tables| &mut tables.fixed, fixed, is_same)
}

/// Begins an item from its id and from what `View` says of it.
fn viewed(declared: &Declaration, kind: ItemKind) -> Result<ItemSpec> {
    let name = match word(declared, "Called").or_else(|| word(declared, "View")) {
        Some(name) => name,
        None => called(declared)?,
    };
    let mut spec = ItemSpec { content_id: declared.id()?, ..ItemSpec::plain(kind, &name) };
    let glyph = declared.nth("View", 1).text_or_empty()?.chars().next();
    spec.look.glyph = glyph.unwrap_or(spec.look.glyph);
    if declared.nth("View", 2).is_given() {
        spec.look.colour = Colour::new(declared.nth("View", 2).whole()?);
    }
    Ok(spec)
}

fn item(api: &mut Api, declared: &Declaration) -> Result<()> {
    let built_on = BASES.into_iter().find(|(method, _)| declared.has(method));
    let (method, kind) = match built_on {
        Some(base) => base,
        None if declared.has("Plain") => ("Plain", api.kinds(declared.nth("Plain", 1))?),
        None => ("Tool", ItemKind::TOOL),
    };
    let base_sort = api.declare_sort(declared.arg(method))?;
    let viewed = viewed(declared, kind)?;
    let part = match built_on {
        _ if declared.has("Wear") => declared.arg("Wear").body_part()?,
        Some(_) => viewed.part,
        None => declared.has("Tool").then_some(BodyPart::Tool),
    };
    let number = |method, index| declared.nth(method, index).int();
    let count = declared.nth("Combat", 1).count(0, narrow(Dice::MAX_COUNT))?;
    let spec = ItemSpec {
        sort: if declared.has("Type") {
            api.declare_sort(declared.arg("Type"))?
        } else {
            base_sort
        },
        part,
        base_worth: number("Basic", 0)?,
        weight: number("Basic", 1)?,
        dv: number("Armour", 0)?,
        pv: number("Armour", 1)?,
        to_hit: number("Combat", 0)?,
        dice: Dice::new(count.into(), number("Combat", 2)?.into(), number("Combat", 3)?.into()),
        brands: brands(api, declared)?,
        is_unique: declared.has("Unique"),
        is_artifact: declared.has("Artifact"),
        ..viewed
    };
    let fixed = FixedItem {
        spec,
        base: if built_on.is_some() { Base::Design(base_sort) } else { Base::Nothing },
        grants: grants(api, declared)?,
        effect: None,
        chance: declared.arg("Random").int()?,
    };
    put_fixed(api, declared, fixed)
}

fn food(api: &mut Api, declared: &Declaration) -> Result<()> {
    let spec = ItemSpec {
        sort: api.declare_sort(declared.arg("Basic"))?,
        base_worth: declared.nth("Basic", 1).int()?,
        weight: declared.nth("Basic", 2).int()?,
        ..viewed(declared, ItemKind::FOOD)?
    };
    put_fixed(
        api,
        declared,
        FixedItem { spec, chance: declared.arg("Random").int()?, ..FixedItem::default() },
    )
}

fn consumable(declared: &Declaration, make: fn(&str, i32, i32) -> FixedItem) -> Result<FixedItem> {
    let mut fixed =
        make(&declared.id()?, declared.arg("Chance").int()?, declared.arg("Worth").int()?);
    fixed.spec.name = called(declared)?;
    fixed.effect = word(declared, "Effect");
    Ok(fixed)
}

fn potion(api: &mut Api, declared: &Declaration) -> Result<()> {
    put_fixed(api, declared, consumable(declared, FixedItem::potion)?)
}

fn scroll(api: &mut Api, declared: &Declaration) -> Result<()> {
    let mut scroll = consumable(declared, FixedItem::scroll)?;
    if !declared.has("ReadInCombat") {
        scroll.effect = None;
    }
    put_fixed(api, declared, scroll)
}

fn book(api: &mut Api, declared: &Declaration) -> Result<()> {
    put_fixed(api, declared, FixedItem::book(&declared.id()?, declared.arg("Chance").int()?))
}

fn plant_kind(api: &mut Api, declared: &Declaration) -> Result<()> {
    let distils = declared.calls.iter().filter(|call| call.method == "Distils");
    let grades = distils.map(|call| call.arg(0).int()).collect::<Result<_>>()?;
    let (id, kinds) = (declared.id()?, &mut api.world.uses_mut().plant_kinds);
    kinds.retain(|(other, _)| *other != id);
    kinds.push((id, grades));
    Ok(())
}

fn plant(api: &mut Api, declared: &Declaration) -> Result<()> {
    let name = called(declared)?;
    let plant = Plant {
        id: declared.id()?,
        kind: declared.arg("Kind").text_or_empty()?,
        growing_name: word(declared, "Growing").unwrap_or_else(|| name.clone()),
        name,
        colour: Colour::new(declared.arg("Looks").int_or(2)?.into()),
    };
    put(api, |tables| &mut tables.plants, plant, |old, new| old.id == new.id)
}

/// A recipe without `Fills` is only for the hero to build.
fn trap_recipe(api: &mut Api, declared: &Declaration) -> Result<()> {
    let (Some(loads), Some(fills)) = (declared.call("Loads"), declared.call("Fills")) else {
        return Ok(());
    };
    let load = TrapLoad {
        trap_type: declared.new.arg(1).text()?,
        kind: api.kinds(loads.arg(0))?,
        sorts: loads
            .arg(1)
            .items()
            .into_iter()
            .map(|sort| api.declare_sort(sort))
            .collect::<Result<_>>()?,
        count: (fills.arg(0).count(1, 1000)?, fills.arg(1).count(1, 1000)?),
    };
    put(api, |tables| &mut tables.trap_loads, load, |old, new| old == new)
}
