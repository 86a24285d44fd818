//! The whole population at one moment, for plotting over time.

use watchpost_core::{simulation::Turn, table::Table};

use crate::sim::Creature;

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
