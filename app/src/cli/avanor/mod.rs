//! Avanor's part of the commands.

mod inspect;
mod setting;
mod stats;
mod why;

use std::{path::Path, sync::Arc};

use anyhow::{Context as _, Result, ensure};
use serde_json::Value;
pub use stats::dice_tables;
use watchpost_avanor::{
    AvanorSimulation, Edit, analysis,
    lua::ScriptState,
    save::{Packing, Patch, SaveSource},
    sim::{Action, Creature, World},
};
use watchpost_core::{
    diff::Diff,
    explanation::{Decision, Log, Phrase},
    name::Name,
    simulation::{ActorId, Simulation as _},
};
use watchpost_engine::open::Document;

use super::{
    Console,
    destination::OutputKind,
    game::{EditedFile, Game},
    stats_query::{NamedTables, StatsQuery},
};

impl Game for AvanorSimulation {
    /// A world folder and a Watchpost save have none.
    type Original = Option<Arc<SaveSource>>;
    type Preview = Action;

    const PREVIEW_COLUMNS: &[&str] = why::COLUMNS;

    fn from_document(document: Document) -> Option<Self> {
        document.avanor()
    }

    /// The commands list only the living.
    fn select(&self, wanted: Option<ActorId>) -> Result<Vec<ActorId>> {
        let mut actors: Vec<_> = self.world().living().map(|creature| creature.id.guid).collect();
        actors.sort();
        let Some(id) = wanted else { return Ok(actors) };
        ensure!(
            actors.contains(&id),
            "no creature {id} is alive at turn {}; `watchpost inspect PATH` lists those that are",
            self.turn()
        );
        Ok(vec![id])
    }

    fn hero(&self) -> Option<ActorId> {
        self.world().hero().map(|hero| hero.id.guid)
    }

    fn template_of(&self, actor: ActorId) -> Option<Name> {
        self.world().find(actor).map(|creature| creature.nature.template.clone())
    }

    fn map_names(&self) -> Vec<(u16, Name)> {
        self.world().maps().map(|(id, location)| (id.0, location.id.clone())).collect()
    }

    fn number_of(&self, actor: ActorId, field: &str) -> Option<i64> {
        Some(self.world().find(actor)?.stats.get(setting::stat_named(field)?))
    }

    fn headline(&self) -> String {
        format!("turn {}, rules {}", self.turn(), self.world().rules)
    }

    fn print_actors(&self, actors: &[ActorId], console: &mut Console) {
        inspect::print_world(self.world(), &creatures(self.world(), actors), console);
    }

    fn print_actor(&self, actor: ActorId, console: &mut Console) {
        if let Some(creature) = self.world().find(actor) {
            inspect::print_creature(self.world(), creature, console);
        }
    }

    fn inspect_json(&self, actors: &[ActorId]) -> Value {
        inspect::world_json(self.world(), &creatures(self.world(), actors))
    }

    fn preview_action(&self, actor: ActorId, log: &mut Log) -> Option<Action> {
        self.preview(actor, log)
    }

    fn previewer(&self) -> impl FnMut(ActorId, &mut Log) -> Option<Action> {
        AvanorSimulation::previewer(self)
    }

    fn preview_cells(&self, action: &Action, decision: &Decision) -> Vec<String> {
        why::cells(action, decision)
    }

    fn preview_json(&self, action: &Action) -> Value {
        why::json(action)
    }

    fn linted_notes(&self) -> Vec<Phrase> {
        self.script_state().map(ScriptState::notes).unwrap_or_default()
    }

    fn stats(&self, query: &StatsQuery) -> Result<NamedTables> {
        let Some(name) = &query.creature else {
            return stats::population_tables(self.world(), query);
        };
        let id = name.resolve(self)?;
        self.select(Some(id))?;
        Ok(stats::creature_tables(self.world(), id, analysis::present_enemy(self, id)))
    }

    fn diff(&self, later: &Self) -> Diff {
        analysis::diff(self.world(), later.world())
    }

    fn parse_setting(&self, text: &str) -> Result<Self::Edit> {
        Ok(setting::parse(text, self.world())?.into())
    }

    fn export(
        &self,
        original: Self::Original,
        edits: &[Self::Edit],
        input: &Path,
        out: &Path,
    ) -> Result<Option<EditedFile>> {
        let Some(packing) = Packing::of(out) else { return Ok(None) };
        let out = out.display();
        let mut patch = Patch::new(original.with_context(|| {
            let input = input.display();
            format!("{input} is not a save from the game, so {out} cannot be one; use a .wpsave")
        })?)?;
        let mut left_out = Vec::new();
        for edit in edits {
            // A setting always changes the world directly, and never runs Lua.
            if let Edit::World(edit) = edit {
                left_out.extend(patch.carry(edit, self.world()).err());
            }
        }
        let contents = patch.write(packing).with_context(|| format!("cannot write {out}"))?;
        Ok(Some(EditedFile { contents, left_out }))
    }
}

/// The kind of save that the name `out` asks `edit` for.
pub fn save_kind(out: &Path) -> OutputKind {
    if Packing::of(out).is_some() { OutputKind::GameSave } else { OutputKind::WatchpostSave }
}

fn creatures<'a>(world: &'a World, actors: &[ActorId]) -> Vec<&'a Creature> {
    actors.iter().filter_map(|&id| world.find(id)).collect()
}
