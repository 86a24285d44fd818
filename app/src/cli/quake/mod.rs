//! Quake 2's part of the commands.

mod inspect;
mod setting;
mod why;

use anyhow::{Result, bail, ensure};
use serde_json::Value;
use watchpost_core::{
    diff::Diff,
    explanation::{Decision, Log},
    name::Name,
    simulation::ActorId,
};
use watchpost_engine::open::Document;
use watchpost_quake::{
    analysis,
    sim::{Preview, World, monster::Monster, scene::Spawn},
};

use super::{
    Console,
    game::Game,
    stats_query::{NamedTables, StatsQuery},
};

impl Game for World {
    type Original = ();
    type Preview = Preview;

    const PREVIEW_COLUMNS: &[&str] = why::COLUMNS;

    fn from_document(document: Document) -> Option<Self> {
        document.quake()
    }

    /// The commands list every monster of this skill, whether or not it is alive.
    fn select(&self, wanted: Option<ActorId>) -> Result<Vec<ActorId>> {
        let Some(id) = wanted else {
            return Ok(self.monsters().map(|(monster, _)| monster.id).collect());
        };
        ensure!(
            self.monster(id).is_some(),
            "{id} is not a monster at {}; `watchpost inspect PATH` lists those that are",
            self.scene().skill
        );
        Ok(vec![id])
    }

    fn headline(&self) -> String {
        let scene = self.scene();
        let rules = self.state().rules.rulings.name();
        format!("{}, tick {}, {}, rules {rules}", scene.level.file, self.state().now, scene.skill)
    }

    fn map_names(&self) -> Vec<(u16, Name)> {
        vec![(0, self.scene().level.file.clone())]
    }

    fn print_actors(&self, actors: &[ActorId], console: &mut Console) {
        inspect::print_monsters(self, &monsters(self, actors), console);
    }

    fn print_actor(&self, actor: ActorId, console: &mut Console) {
        if let Some((monster, spawn)) = self.monster(actor) {
            inspect::print_monster(self, monster, spawn, console);
        }
    }

    fn inspect_json(&self, actors: &[ActorId]) -> Value {
        inspect::level_json(self, &monsters(self, actors))
    }

    fn preview_action(&self, actor: ActorId, log: &mut Log) -> Option<Preview> {
        self.preview(actor, log)
    }

    fn explain_inaction(&self, actor: ActorId) -> Option<String> {
        let (monster, _) = self.monster(actor)?;
        Some(format!("{} does not think: {}", self.name(actor), self.status(monster)))
    }

    fn preview_cells(&self, preview: &Preview, _: &Decision) -> Vec<String> {
        why::cells(self, preview)
    }

    fn preview_json(&self, preview: &Preview) -> Value {
        why::json(self, preview)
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

    fn diff(&self, later: &Self) -> Diff {
        analysis::diff(self, later)
    }

    fn parse_setting(&self, text: &str) -> Result<Self::Edit> {
        setting::parse(text, self)
    }
}

fn monsters<'a>(world: &'a World, actors: &[ActorId]) -> Vec<(&'a Monster, &'a Spawn)> {
    actors.iter().filter_map(|&id| world.monster(id)).collect()
}
