//! What is compared of a creature between two worlds.

use watchpost_core::diff::{Aspect, Diff, Sheet};

use super::Measure;
use crate::sim::{Creature, Stat, World};

pub fn diff(before: &World, after: &World) -> Diff {
    let sheets = |world: &World| world.living().map(|creature| sheet(world, creature)).collect();
    Diff::of([before.turn(), after.turn()], [before, after].map(sheets))
}

fn sheet(world: &World, creature: &Creature) -> Sheet {
    // By name, since two files number their locations differently.
    let place = format!("{} {}", world[creature.place.location].id, creature.place.cell);
    let Creature { mind, nature, gear, .. } = creature;
    let post = if mind.post.is_set() {
        format!("{} {}", world[mind.post.location].id, mind.post.rect)
    } else {
        "none".to_owned()
    };
    let items = |worn: bool| {
        let items = gear.inventory.iter().filter(|item| gear.is_worn(item.id) == worn);
        let mut names: Vec<_> = items.map(ToString::to_string).collect();
        names.sort();
        if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
    };
    let mut facts = vec![
        (Aspect::Flags, "flags", mind.flags.hex()),
        (Aspect::Flags, "enemy_class", format!("0x{:04X}", mind.enemy_classes.bits())),
        (Aspect::Post, "post", post),
        (Aspect::Post, "group", nature.group.to_string()),
        (Aspect::Stats, "name", nature.name.to_string()),
        (Aspect::Stats, "tactic", creature.tactic.keyword().to_owned()),
        (Aspect::Gear, "worn", items(true)),
        (Aspect::Gear, "carried", items(false)),
        (Aspect::Health, "hp", creature.hp.to_string()),
        (Aspect::Health, "pp", creature.pp.to_string()),
        (Aspect::Moved, "place", place.clone()),
    ];
    let base = |stat| (f64::from(creature.stats.stored(stat)) / 100.0).to_string();
    facts.extend(Stat::ALL.map(|stat| (Aspect::Stats, stat.keyword(), base(stat))));
    let derived = Measure::all().filter(|it| !matches!(it, Measure::Stat(_) | Measure::Hp));
    facts.extend(derived.map(|it| (Aspect::Stats, it.key(), it.of(creature).to_string())));
    let flags = mind.flags.iter_names().map(|(name, _)| name).collect();
    Sheet { who: creature.who(), kind: nature.template.clone(), place, flags, facts }
}
