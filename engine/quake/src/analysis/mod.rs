//! Figures about the monsters of a Quake 2 level.

mod history;

use std::collections::BTreeMap;

pub use history::{Measure, Series, history, history_table};
use watchpost_core::{
    diff::{Aspect, Diff, Sheet},
    simulation::Simulation as _,
    table::Table,
};

use crate::sim::{
    AiFlags, World,
    monster::{Life, Monster},
    space::whole,
};

/// A row for each class in the level.
pub fn class_table(level: &World) -> Table {
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for (monster, spawn) in level.monsters() {
        classes.entry(&spawn.class.name).or_default().push((monster, spawn));
    }
    let rows = classes.into_iter().map(|(name, members)| {
        let count = |test: fn(&Monster) -> bool| members.iter().filter(|it| test(it.0)).count();
        let class = &members[0].1.class;
        let [width, _, height] = class.hull.size().to_array().map(|it| i64::from(whole(it)));
        [
            name.into(),
            members.len().into(),
            count(|it| it.life == Life::Alive).into(),
            count(|it| it.life == Life::Unspawned).into(),
            count(|it| it.life == Life::Alive && it.move_target.is_some()).into(),
            members.iter().filter(|it| it.1.ambush).count().into(),
            i64::from(class.health).into(),
            width.into(),
            height.into(),
            class.locomotion.name().into(),
        ]
    });
    let counts = ["class", "count", "alive", "unspawned", "on_a_path", "ambush"];
    Table::new(counts.into_iter().chain(["health", "width", "height", "moves"]), rows)
}

/// How many living monsters have each flag.
pub fn monster_flag_usage(level: &World) -> Table {
    let rows = AiFlags::all().iter_names().map(|(name, flag)| {
        [name.into(), living(level).filter(|it| it.flags.contains(flag)).count().into()]
    });
    Table::new(["flag", "monsters"], rows)
}

fn living(level: &World) -> impl Iterator<Item = &Monster> {
    level.monsters().map(|(monster, _)| monster).filter(|it| it.life == Life::Alive)
}

pub fn diff(before: &World, after: &World) -> Diff {
    Diff::of([before.turn(), after.turn()], [before, after].map(sheets))
}

fn sheets(level: &World) -> Vec<Sheet> {
    let sheet = |monster: &Monster| {
        let (who, place) = (level.name(monster.id), monster.origin.to_string());
        let named = |id: Option<_>| id.map_or("none".to_owned(), |id| level.title(id).to_string());
        let facts = vec![
            (Aspect::Flags, "flags", format!("{:#06X}", monster.flags.bits())),
            (Aspect::Moved, "movetarget", named(monster.move_target)),
            (Aspect::Stats, "state", monster.mode().name().to_owned()),
            (Aspect::Stats, "enemy", named(monster.foe())),
            (Aspect::Health, "hp", monster.health.to_string()),
            (Aspect::Moved, "place", place.clone()),
        ];
        let flags = monster.flags.iter_names().map(|(name, _)| name).collect();
        Sheet { kind: who.name.clone(), who, place, flags, facts }
    };
    living(level).map(sheet).collect()
}
