//! Quake 2's part of the commands.

mod inspect;
mod json;

use anyhow::{Result, bail};
use serde::Serialize;
use watchpost_core::{explanation::Decision, simulation::ActorId};
use watchpost_quake::{
    analysis,
    sim::{Preview, World, monster::Monster, scene::Spawn},
};

use super::{
    Console,
    presenter::Presenter,
    stats_query::{NamedTables, StatsQuery},
};

impl Presenter for World {
    const PREVIEW_COLUMNS: &[&str] = &["state", "does", "to", "because"];

    fn headline(&self) -> String {
        let scene = self.scene();
        let rules = self.state().rules.rulings.name();
        format!("{}, tick {}, {}, rules {rules}", scene.level.file, self.state().now, scene.skill)
    }

    fn print_actors(&self, actors: &[ActorId], console: &mut Console) {
        inspect::print_monsters(self, &monsters(self, actors), console);
    }

    fn print_actor(&self, actor: ActorId, console: &mut Console) {
        if let Some((monster, spawn)) = self.monster(actor) {
            inspect::print_monster(self, monster, spawn, console);
        }
    }

    fn inspect_json(&self, actors: &[ActorId]) -> impl Serialize {
        json::level(self, &monsters(self, actors))
    }

    fn explain_inaction(&self, actor: ActorId) -> Option<String> {
        let (monster, _) = self.monster(actor)?;
        Some(format!("{} does not think: {}", self.name(actor), self.status(monster)))
    }

    fn preview_cells(&self, preview: &Preview, _: &Decision) -> Vec<String> {
        let monster = &preview.monster;
        let obstacle =
            preview.stopped_by.map(|obstacle| format!("; {}", self.describe_obstacle(obstacle)));
        vec![
            monster.mode().name().to_owned(),
            preview.outcome.name().to_owned(),
            monster.origin.to_string(),
            format!("{}{}", self.status(monster), obstacle.unwrap_or_default()),
        ]
    }

    fn preview_json(&self, preview: &Preview) -> impl Serialize {
        json::preview(self, preview)
    }

    fn stats(&self, query: &StatsQuery) -> Result<NamedTables> {
        if let Some(option) = query.first_option_given() {
            bail!("{option} is for Avanor; `watchpost inspect PATH` lists a level's monsters");
        }
        Ok(vec![
            ("classes", analysis::class_table(self)),
            ("flag_usage", analysis::monster_flag_usage(self)),
        ])
    }
}

fn monsters<'a>(world: &'a World, actors: &[ActorId]) -> Vec<(&'a Monster, &'a Spawn)> {
    actors.iter().filter_map(|&id| world.monster(id)).collect()
}
