//! The whole population at one moment, for plotting over time.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use watchpost_core::{simulation::Turn, table::Table};

use super::Split;
use crate::sim::{Creature, World};

/// The head count and total HP of some creatures on one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Census {
    pub turn: Turn,
    pub creatures: usize,
    pub hp: i64,
    pub max_hp: i64,
}

impl Census {
    pub fn of<'a>(turn: Turn, creatures: impl IntoIterator<Item = &'a Creature>) -> Self {
        creatures.into_iter().fold(
            Self { turn, creatures: 0, hp: 0, max_hp: 0 },
            |sum, creature| Self {
                turn,
                creatures: sum.creatures + 1,
                hp: sum.hp.saturating_add(creature.hp),
                max_hp: sum.max_hp.saturating_add(creature.max_hp()),
            },
        )
    }

    pub fn table(history: &[Self]) -> Table {
        let row =
            |it: &Self| [it.turn.0.into(), it.creatures.into(), it.hp.into(), it.max_hp.into()];
        Table::new(["turn", "creatures", "hp", "max_hp"], history.iter().map(row))
    }
}

/// The censuses of one turn, by the name of each part of the population.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SplitCensus {
    pub turn: Turn,
    pub parts: BTreeMap<String, Census>,
}

impl SplitCensus {
    pub fn of(world: &World, creatures: &[&Creature], split: Split) -> Self {
        let turn = world.turn();
        let parts = split.apply(world, creatures, usize::MAX).into_iter();
        Self {
            turn,
            parts: parts.map(|(name, members)| (name, Census::of(turn, members))).collect(),
        }
    }

    /// Each part's figure on every turn, the part with the highest peak first. One that has died
    /// out counts 0. Beyond `most` parts, the smallest are put together as the last.
    pub fn series(
        history: &[Self],
        figure: fn(&Census) -> i64,
        most: usize,
    ) -> Vec<(String, Vec<i64>)> {
        let names: BTreeSet<_> = history.iter().flat_map(|census| census.parts.keys()).collect();
        let over_time = |name: &String| -> Vec<_> {
            history.iter().map(|census| census.parts.get(name).map_or(0, figure)).collect()
        };
        let mut series: Vec<_> =
            names.into_iter().map(|name| (name.clone(), over_time(name))).collect();
        series.sort_by_cached_key(|(_, values)| Reverse(values.iter().max().copied()));
        if series.len() > most {
            let rest = series.split_off(most.saturating_sub(1));
            let sum =
                |index: usize| rest.iter().map(|part| part.1[index]).fold(0, i64::saturating_add);
            series.push((format!("{} others", rest.len()), (0..history.len()).map(sum).collect()));
        }
        series
    }
}
