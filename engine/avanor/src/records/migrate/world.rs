//! A world and its maps, from format version 1 to version 2.

use super::{each, each_value, migrate_struct, rules, v1, v2};

migrate_struct! {
    State from old: keeps
    rng, actions, next_guid, vacant, hero_order;
    untried_save: None,
    rules: rules(&old.rules),
    schedule: old.schedule.into(),
    tiles: each(old.tiles),
    bestiary: each_value(old.bestiary),
    locations: each(old.locations),
    generators: each(old.generators),
    creatures: each(old.creatures),
    content: v2::Content::default(),
    deaths: Vec::new(),
    corpses: Vec::new(),
}

migrate_struct! {
    Schedule from old: keeps time;
    slices: old.slices.into_iter().map(each).collect(),
}

migrate_struct! {
    Due from old: keeps wait;
    runner: old.runner.into(),
}

migrate_struct! {
    Generator from old: keeps
    location, highest_rank, cap_per_class, period;
    classes: old.classes.into(),
    area: None,
    born_on: Vec::new(),
    stays_on: Vec::new(),
    origin: None,
}

migrate_struct! {
    Tile from old: keeps
    id, look, movability, opaque;
    is_cover: old.opaque,
    is_fertile: false,
    digs_into: None,
    hazard: None,
}

migrate_struct! {
    Location from old: keeps
    id, title, width, height, open_to_wanderers, tiles, timer;
    features: each_value(old.features),
    piles: old.piles.into_iter().map(|(cell, pile)| (cell, each(pile))).collect(),
    areas: each(old.areas),
    below: None,
    default_floor: None,
    explored: Vec::new(),
}

migrate_struct! {
    Feature from old: keeps name, look, origin;
    kind: old.kind.into(),
    script: None,
}

migrate_struct! {
    Trap from old: keeps
    kind, level, seen_by_hero, victim, uses_left;
    ammunition: old.ammunition.map(Into::into),
    declared: None,
    was_loaded: false,
}

migrate_struct! {
    Area from old: keeps rect;
    kind: old.kind.into(),
}

impl From<v1::Runner> for v2::Runner {
    fn from(old: v1::Runner) -> Self {
        use v1::Runner as Old;
        match old {
            Old::Creature(creature) => Self::Creature(creature),
            Old::Generator(index) => Self::Generator(index),
            Old::Timer(location) => Self::Timer(location),
        }
    }
}

impl From<v1::FeatureKind> for v2::FeatureKind {
    fn from(old: v1::FeatureKind) -> Self {
        use v1::FeatureKind as Old;
        match old {
            Old::Door { open } => Self::Door { open },
            Old::Stairs { slope, to } => Self::Stairs { slope, to },
            Old::Teleport { to } => Self::Teleport { to },
            Old::Trap(trap) => Self::Trap(trap.into()),
            Old::Plant { harvests } => Self::Plant { harvests },
            Old::Scenery => Self::Scenery,
        }
    }
}

impl From<v1::AreaKind> for v2::AreaKind {
    fn from(old: v1::AreaKind) -> Self {
        use v1::AreaKind as Old;
        match old {
            Old::Shop { keeper, stock } => Self::Shop { keeper, stock, worth: None, handler: None },
            Old::Event { function } => Self::Event { function },
        }
    }
}
