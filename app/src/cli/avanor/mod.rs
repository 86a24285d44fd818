//! Avanor's part of the commands.

mod inspect;
mod json;
mod stats;

use anyhow::Result;
use serde::Serialize;
use watchpost_avanor::{
    AvanorSimulation, Muster, analysis,
    lua::status_name,
    sim::{Action, Creature, World},
};
use watchpost_core::{
    explanation::{Decision, Verdict},
    game::Game as _,
    simulation::{ActorId, Simulation as _},
};

use super::{
    Console,
    presenter::Presenter,
    stats_query::{NamedTables, StatsQuery},
};

impl Presenter for AvanorSimulation {
    const PREVIEW_COLUMNS: &[&str] = &["does", "cell", "because"];

    fn headline(&self) -> String {
        format!("turn {}, rules {}", self.turn(), self.world().rules)
    }

    fn print_actors(&self, actors: &[ActorId], console: &mut Console) {
        inspect::print_world(self.world(), &creatures(self.world(), actors), console);
        let quests = self
            .quests()
            .into_iter()
            .map(|quest| [quest.name.to_string(), status_name(quest.status)]);
        let rows: Vec<_> = quests
            .chain(
                self.quest_flags()
                    .into_iter()
                    .map(|(name, value)| [format!("flag {name}"), value.to_string()]),
            )
            .collect();
        if !rows.is_empty() {
            console.line("");
            console.table(&["quest", "status"], rows);
        }
        if let Some(lines) = self.roll_call() {
            let row = |line: Muster| {
                [
                    line.location.to_string(),
                    line.what.to_string(),
                    line.origin.to_string(),
                    line.placed.to_string(),
                    line.remain.to_string(),
                ]
            };
            console.line("");
            console.table(
                &["roll call", "call", "line", "placed", "remain"],
                lines.into_iter().map(row),
            );
        }
    }

    fn print_actor(&self, actor: ActorId, console: &mut Console) {
        if let Some(creature) = self.world().find(actor) {
            inspect::print_creature(self.world(), creature, console);
        }
    }

    fn inspect_json(&self, actors: &[ActorId]) -> impl Serialize {
        json::world(self, &creatures(self.world(), actors))
    }

    fn preview_cells(&self, action: &Action, decision: &Decision) -> Vec<String> {
        let taken = decision.lines.iter().filter(|line| line.verdict == Verdict::Taken);
        let reasons: Vec<_> =
            taken.map(|line| format!("{}: {}", line.stage.name, line.reason)).collect();
        vec![
            action.did().to_owned(),
            action.destination().to_string(),
            if reasons.is_empty() { "no rung applies".to_owned() } else { reasons.join("; ") },
        ]
    }

    fn preview_json(&self, action: &Action) -> impl Serialize {
        json::action(action)
    }

    fn stats(&self, query: &StatsQuery) -> Result<NamedTables> {
        let Some(name) = &query.creature else {
            return stats::population_tables(self.world(), query);
        };
        let id = name.resolve(self)?;
        self.select(Some(id))?;
        Ok(stats::creature_tables(self.world(), id, analysis::present_enemy(self, id)))
    }

    fn dice_stats(query: &StatsQuery) -> Option<Result<NamedTables>> {
        Some(stats::dice_tables(query.dice.as_deref()?, query))
    }
}

fn creatures<'a>(world: &'a World, actors: &[ActorId]) -> Vec<&'a Creature> {
    actors.iter().filter_map(|&id| world.find(id)).collect()
}
