//! What the commands need from a game. Each command is written once, against [`Game`].

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;
use watchpost_core::{
    diff::Diff,
    experiment::Experimental,
    explanation::{Decision, Log, Phrase},
    findings::Diagnosable,
    name::Name,
    simulation::ActorId,
    wpsave::{SavedHistory, Storable},
};
use watchpost_engine::open::Document;

use super::{
    Console, Status,
    input::Common,
    stats_query::{NamedTables, StatsQuery},
};

/// A simulation, with everything that the commands say or read differently for its game.
pub trait Game: Diagnosable + Experimental + Storable {
    /// What is kept of the game's own file, so that `edit` can write a changed copy of it.
    type Original;
    /// What an actor would do if it acted next.
    type Preview;

    /// The columns of `why`, after the guid and the name.
    const PREVIEW_COLUMNS: &[&str];

    /// Returns `None` if the document is of another game.
    fn from_document(document: Document) -> Option<Self>;

    /// The one actor asked for, or else all that the commands list, in order of id.
    fn select(&self, wanted: Option<ActorId>) -> Result<Vec<ActorId>>;

    /// The actor that the player controls.
    fn hero(&self) -> Option<ActorId> {
        let mut hero = None;
        self.for_each_actor(&mut |id, _| {
            if self.who(id).is_some_and(|who| who.name.as_str() == "player") {
                hero.get_or_insert(id);
            }
        });
        hero
    }

    /// What an actor was made from, if its name does not say.
    fn template_of(&self, _actor: ActorId) -> Option<Name> {
        None
    }

    /// Each map's number and id.
    fn map_names(&self) -> Vec<(u16, Name)> {
        Vec::new()
    }

    /// The present value of a field of `--set` that is a number, other than HP and PP.
    fn number_of(&self, _actor: ActorId, _field: &str) -> Option<i64> {
        None
    }

    /// The first line of `inspect`, which gives the turn and the rules.
    fn headline(&self) -> String;

    fn print_actors(&self, actors: &[ActorId], console: &mut Console);

    fn print_actor(&self, actor: ActorId, console: &mut Console);

    /// The object that `inspect --json` prints, without its notes.
    fn inspect_json(&self, actors: &[ActorId]) -> Value;

    /// Lets an actor decide on a copy of the world. Returns `None` if it makes no decisions.
    fn preview_action(&self, actor: ActorId, log: &mut Log) -> Option<Self::Preview>;

    /// [`Self::preview_action`] for many actors, which a game may make cheaper than one at a time.
    fn previewer(&self) -> impl FnMut(ActorId, &mut Log) -> Option<Self::Preview> {
        |actor, log| self.preview_action(actor, log)
    }

    /// Says why an actor makes no decisions, if the game can tell.
    fn explain_inaction(&self, _actor: ActorId) -> Option<String> {
        None
    }

    /// A cell for each of [`Self::PREVIEW_COLUMNS`].
    fn preview_cells(&self, preview: &Self::Preview, decision: &Decision) -> Vec<String>;

    /// The game's own fields of a decision in `why --json`.
    fn preview_json(&self, preview: &Self::Preview) -> Value;

    /// The notes that `doctor` leaves out, because its lints say the same.
    fn linted_notes(&self) -> Vec<Phrase> {
        Vec::new()
    }

    fn stats(&self, query: &StatsQuery) -> Result<NamedTables>;

    fn diff(&self, later: &Self) -> Diff;

    /// Reads one `--set ID.FIELD=VALUE`.
    fn parse_setting(&self, text: &str) -> Result<Self::Edit>;

    /// Carries `edits` into a copy of the game's own file, which was opened from `input`.
    /// Returns `None` unless the name `out` asks for such a file.
    fn export(
        &self,
        _original: Self::Original,
        _edits: &[Self::Edit],
        _input: &Path,
        _out: &Path,
    ) -> Result<Option<EditedFile>> {
        Ok(None)
    }
}

/// What `edit` is about to write.
pub struct EditedFile {
    pub contents: Vec<u8>,
    /// The edits that the file's format cannot hold.
    pub left_out: Vec<Phrase>,
}

/// A command's input, once its game is known.
pub struct Input<G: Game> {
    pub game: G,
    pub original: G::Original,
    /// What the user should know before trusting a run.
    pub notes: Vec<Phrase>,
    /// Those of the notes that are given even when nothing is run.
    pub notices: Vec<Phrase>,
    /// The world folder that was attached to a save, whether it was named or found.
    pub world: Option<PathBuf>,
    pub history: SavedHistory,
    /// This is set if the file has a history, and the options left it out.
    pub history_warning: Option<Phrase>,
}

/// A command that works on any game.
pub trait GameCommand {
    fn run_on<G: Game>(
        &self,
        input: Input<G>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status>;
}
