//! What `inspect` says about an Avanor world.

use watchpost_avanor::sim::{AiFlags, Creature, Stat, World, formulas};

use crate::cli::Console;

pub(super) fn print_world(world: &World, creatures: &[&Creature], console: &mut Console) {
    let mut maps: Vec<_> = world.maps().collect();
    maps.sort_by_key(|(_, location)| &location.id);
    let locations = maps.into_iter().map(|(id, location)| {
        let count = creatures.iter().filter(|creature| creature.place.location == id).count();
        let size = format!("{}×{}", location.width, location.height);
        [location.id.to_string(), size, count.to_string(), location.title.to_string()]
    });
    console.table(&["location", "size", "creatures", "name"], locations);
    let rows = creatures.iter().map(|creature| {
        [
            creature.id.guid.0.to_string(),
            creature.nature.name.to_string(),
            world[creature.place.location].id.to_string(),
            creature.place.cell.to_string(),
            format!("{}/{}", creature.hp, creature.max_hp()),
            creature.mind.flags.hex(),
            creature.mind.flags.shorthand(world.rules),
        ]
    });
    console.line("");
    console.table(&["guid", "name", "location", "cell", "HP", "flags", ""], rows);
}

pub(super) fn print_creature(world: &World, creature: &Creature, console: &mut Console) {
    let Creature { nature, mind, place, .. } = creature;
    let or_none = |text: &str| if text.is_empty() { "none" } else { text }.to_owned();
    let post = format!("{} {}", world[mind.post.location].id, mind.post.rect);
    let facts = [
        ("at", format!("{} {}", world[place.location].id, place.cell)),
        ("template", or_none(&nature.template)),
        ("class", nature.class.to_string()),
        ("group", or_none(&nature.group)),
        ("AI", mind.controller.name().to_owned()),
        ("attacks", world.content.describe_classes(mind.enemy_classes)),
        ("post", or_none(if mind.post.is_set() { &post } else { "" })),
        ("level", creature.level.to_string()),
        ("tactic", creature.tactic.keyword().to_owned()),
        ("HP", format!("{} of {}", creature.hp, creature.max_hp())),
        ("PP", format!("{} of {}", creature.pp, creature.max_pp())),
        ("flags", format!("{}: {}", mind.flags.hex(), mind.flags.shorthand(world.rules))),
    ];
    console.line(creature.who());
    console.table(&[], facts.map(|(name, value)| [name.to_owned(), value]));
    let flags = AiFlags::glossary(world.rules)
        .filter(|(flag, name, _)| mind.has(*flag) && !name.is_empty());
    console.table(&[], flags.map(|(_, name, does)| [format!("  {name}"), does.to_owned()]));

    let stats = Stat::ALL.map(|stat| {
        let figures =
            [creature.stats.stored(stat).into(), creature.stats.get(stat), creature.stat(stat)];
        let [stored, base, with_gear] = figures.map(|figure| figure.to_string());
        [stat.name().to_owned(), stored, base, with_gear, stat.feeds().to_owned()]
    });
    console.line("");
    console.table(&["stat", "stored", "base", "with gear", "feeds"], stats);
    console.line("");
    console.table(&["figure", "value", "working", "formula"], derivations(world, creature));

    let items = creature.gear.inventory.iter().map(|item| {
        let slots = creature.gear.slots.iter().filter(|slot| slot.item == Some(item.id));
        let worn: Vec<_> = slots.map(|slot| slot.part.keyword()).collect();
        [item.to_string(), item.worth().to_string(), worn.join(", ")]
    });
    if !creature.gear.inventory.is_empty() {
        console.line("");
        console.table(&["item", "worth", "worn on"], items);
    }
    console.line("");
    console.line("sees (o), with itself in the middle:");
    for row in world.view(creature).rows() {
        console.line(format_args!("  {row}"));
    }
}

fn derivations(world: &World, creature: &Creature) -> Vec<[String; 4]> {
    let sheet = formulas::sheet(creature, world.rules).into_iter();
    sheet
        .map(|(name, figure)| {
            let mark = if world.is_unsure(&name) { "?" } else { "" };
            [name, format!("{}{mark}", figure.value), figure.working, figure.formula]
        })
        .collect()
}
