//! How the commands put a game into words and JSON. Each command is written once, against this.

use anyhow::Result;
use serde::Serialize;
use watchpost_core::{explanation::Decision, game::Game, simulation::ActorId};

use super::{
    Console,
    stats_query::{NamedTables, StatsQuery},
};

/// A game's part in the commands.
pub(super) trait Presenter: Game {
    /// The columns of `why`, after the guid and the name.
    const PREVIEW_COLUMNS: &[&str];

    /// The first line of `inspect`, which gives the turn and the rules.
    fn headline(&self) -> String;

    fn print_actors(&self, actors: &[ActorId], console: &mut Console);

    fn print_actor(&self, actor: ActorId, console: &mut Console);

    /// The game's own fields of `inspect --json`.
    fn inspect_json(&self, actors: &[ActorId]) -> impl Serialize;

    /// Says why an actor makes no decisions, if the game can tell.
    fn explain_inaction(&self, _actor: ActorId) -> Option<String> {
        None
    }

    /// A cell for each of [`Self::PREVIEW_COLUMNS`].
    fn preview_cells(&self, preview: &Self::Preview, decision: &Decision) -> Vec<String>;

    /// The game's own fields of a decision in `why --json`.
    fn preview_json(&self, preview: &Self::Preview) -> impl Serialize;

    fn stats(&self, query: &StatsQuery) -> Result<NamedTables>;

    /// The tables of `stats --dice`, which has no file. It is `None` in a game without such dice.
    fn dice_stats(_query: &StatsQuery) -> Option<Result<NamedTables>> {
        None
    }
}
