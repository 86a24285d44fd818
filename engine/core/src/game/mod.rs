//! What a game knows, as the commands, the window and the library ask it.

mod actor_name;
mod opening;
mod setting;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use actor_name::ActorName;
pub use opening::{
    Attachment, Claim, Confidence, DEFAULT_SEED, Fault, Found, MAX_FILE_BYTES, Opened, Options,
    Problem, read_file,
};
pub use setting::{Setting, Subject, number};

use crate::{
    authoring::Watched,
    diff::Diff,
    experiment::Experimental,
    explanation::{Log, Phrase, Who},
    findings::Diagnosable,
    name::Name,
    progress::Progress,
    simulation::{ActorId, Refusal, Vitals},
    timeline::{Evaluator, Field},
    wpsave::Storable,
};
use crate::{
    debugging::{Aim, ScriptCall, VariableGroup},
    lua::{Handle, Value},
    say,
};
use crate::{
    lua::ScriptError,
    scenario::{Playthrough, Scenario},
};

/// One living actor, as a table lists and filters it.
#[derive(Clone, Debug)]
pub struct Row {
    pub who: Who,
    pub vitals: Vitals,
    pub glyph: char,
    pub group: Name,
    pub template: Name,
}

/// Something that can be selected, though it is neither alive nor dead.
#[derive(Clone, Debug)]
pub struct Bystander {
    pub who: Who,
    /// The name by which the content refers to it, if it has one.
    pub alias: Option<Name>,
    /// It is an actor that has not spawned yet.
    pub is_unspawned: bool,
}

/// One of a world's maps.
#[derive(Clone, Debug)]
pub struct MapInfo {
    pub id: u16,
    /// This is the name that scripts use.
    pub name: Name,
    pub title: Name,
    /// The least and the greatest corner to show, in the coordinates of spots.
    pub corners: [[f32; 2]; 2],
}

/// What is known, in any game, of the game's own file that a world was read from.
#[derive(Clone, Copy, Debug)]
pub struct OriginalFile<'a> {
    pub bytes: &'a [u8],
    /// Whether [`Game::export`] can write a changed copy of it.
    pub is_exportable: bool,
}

/// A changed copy of the game's own file.
#[derive(Clone, Debug)]
pub struct Exported {
    pub contents: Vec<u8>,
    /// The edits that the file's format cannot hold.
    pub left_out: Vec<Phrase>,
}

/// A game, as every front end sees it. Its supertraits are its parts in the doctor, in experiments
/// and in a `.wpsave`, each of which works on its own.
pub trait Game: Diagnosable + Experimental + Storable {
    /// What is kept of the game's own file, so that a changed copy of it can be written.
    type Original: Send + Sync;
    /// What an actor would do if it acted next.
    type Preview;

    /// The game's name, as a sentence would have it.
    const NAME: &'static str;
    /// What the game calls a turn.
    const TURN: &'static str;
    /// How many turns a second make play easy to follow.
    const SPEED: u32;
    /// About how wide an actor is, in the coordinates of spots.
    const ACTOR_SIZE: f32;
    /// Whether y grows northward.
    const Y_UP: bool;
    /// Whether an edit can be written as Lua, to make it last.
    const WRITES_EDITS_AS_LUA: bool = false;
    /// Each is a topic, and how Watchpost differs from the game in it.
    const NOT_SIMULATED: &'static [(&'static str, &'static str)];

    /// Fails, naming the game's rule sets, unless `text` is one of them.
    fn check_rules(text: &str) -> Result<(), String>;

    /// Says whether a file is one of the game's, and of what kind.
    fn claim(path: &Path, contents: &[u8]) -> Option<Claim>;

    /// Says what the game could open in a folder, which may be the folder itself.
    fn find_in(folder: &Path) -> Option<Found>;

    /// Opens a file that it has claimed, or a folder, which has no `contents`.
    fn open(
        path: &Path,
        contents: Option<Vec<u8>>,
        options: &Options,
    ) -> Result<Opened<Self>, Problem>;

    /// Whether [`Self::resume`] would change the state, so that its past no longer leads to it.
    fn is_changed_by(&self, options: &Options) -> bool;

    /// Applies the options to the present of a Watchpost save, and makes it ready to run.
    fn resume(self, options: &Options, progress: &Progress) -> Result<Opened<Self>, Problem>;

    /// The save that the game last wrote on this machine. It may lie near one of the `known` paths.
    fn own_save(_known: &[PathBuf]) -> Option<PathBuf> {
        None
    }

    /// The files that an author edits to change this world, which was opened from `path`.
    fn authored_files(&self, path: &Path) -> Option<Watched>;

    fn original_file(original: &Self::Original) -> OriginalFile<'_>;

    /// Whether the name `out` asks for a file of the game's own.
    fn exports_to(_out: &Path) -> bool {
        false
    }

    /// Carries `edits`, which have been made to `self`, into a copy of the original that suits the
    /// name `out`.
    fn export(
        &self,
        _original: Arc<Self::Original>,
        _edits: &[Self::Edit],
        _out: &Path,
    ) -> Result<Exported, Refusal> {
        Err(Refusal(format!("{} has no saves that Watchpost can write", Self::NAME)))
    }

    /// The rules in force, as [`Options::rules`] takes them.
    fn rules(&self) -> String;

    /// The notes of [`Opened`] that the doctor leaves out, because its lints say the same.
    fn linted_notes(&self) -> Vec<Phrase> {
        Vec::new()
    }

    fn maps(&self) -> Vec<MapInfo>;

    /// Each map's number and name.
    fn map_names(&self) -> Vec<(u16, Name)> {
        self.maps().into_iter().map(|map| (map.id, map.name)).collect()
    }

    fn rows(&self) -> Vec<Row>;

    /// The one actor asked for, or else all that the commands list, in order of id.
    fn select(&self, wanted: Option<ActorId>) -> Result<Vec<ActorId>, Refusal>;

    /// The actor that the player controls.
    fn hero(&self) -> Option<ActorId>;

    /// What a search can find besides the names of the rows, the dead and the templates.
    fn bystanders(&self) -> Vec<Bystander> {
        Vec::new()
    }

    /// Tells each of these levels of the others, so that the doctor judges them as one campaign.
    fn join_campaign(_levels: &mut [Self]) -> Result<(), Refusal> {
        Err(Refusal(format!("{} has no campaigns, so give one path", Self::NAME)))
    }

    /// The id and the name of each template.
    fn templates(&self) -> Vec<(Name, Name)> {
        Vec::new()
    }

    /// What an actor was made from, if its name does not say.
    fn template_of(&self, _actor: ActorId) -> Option<Name> {
        None
    }

    /// Where an actor's value came from, as far as the world itself remembers: a line of a script, say.
    fn provenance(&self, _actor: ActorId, _field: Field) -> Option<Phrase> {
        None
    }

    /// Why something that can be selected has no vitals, where "not alive" is not the whole of it.
    fn absence(&self, _actor: ActorId) -> Option<String> {
        None
    }

    /// Returns what works out a breakpoint's Lua, if the game has any.
    fn evaluator(&self) -> Option<Evaluator<Self>> {
        None
    }

    /// Returns a function that lets any actor decide on a copy of the world. It gives `None` for one
    /// that makes no decisions.
    fn previewer(&self) -> impl FnMut(ActorId, &mut Log) -> Option<Self::Preview>;

    /// The edit that adds a scenario's steps to those that a run has. They are carried out as the
    /// world is stepped. Every step is checked here, before any is taken.
    fn scenario_edit(&self, scenario: &Scenario) -> Result<Self::Edit, ScriptError> {
        Err(scenario.error(None, &format!("{} has no scenarios", Self::NAME)))
    }

    /// Whether an edit is one that [`Self::scenario_edit`] gave, so that playing the scenario again
    /// makes it again.
    fn is_scenario_edit(_edit: &Self::Edit) -> bool {
        false
    }

    /// Lua expressions that are true now, of the world and of `selected`, for a scenario to expect.
    fn facts(&self, _selected: Option<ActorId>) -> Vec<String> {
        Vec::new()
    }

    /// What the player has done so far, if there is a player to give steps to.
    fn playthrough(&self) -> Option<Playthrough> {
        None
    }

    /// Whether it has steps still to carry out.
    fn is_playing(&self) -> bool {
        false
    }

    /// Whether it has none, and the player is the next to act or is no more.
    fn is_done_playing(&self) -> bool {
        true
    }

    /// Whether the latest step to end is one that failed, or could not be done.
    fn has_failed_a_step(&self) -> bool {
        false
    }

    /// The files of the world's scripts, as [`Simulation::source_file`](crate::simulation::Simulation::source_file) takes them.
    fn script_files(&self) -> Vec<Name> {
        Vec::new()
    }

    /// The calls that loaded the scripts and built the world.
    fn building_calls(&self) -> Vec<ScriptCall> {
        Vec::new()
    }

    /// How many calls to the scripts have failed so far, and the latest few of them, latest first.
    fn failed_calls(&self) -> (usize, Vec<ScriptCall>) {
        (0, Vec::new())
    }

    /// The call in which a script made an actor, and the way to that line.
    fn birth_of(&self, _actor: ActorId) -> Option<(ScriptCall, Aim)> {
        None
    }

    /// What the game keeps for its scripts, and their own variables.
    fn script_variables(&self) -> Vec<VariableGroup> {
        Vec::new()
    }

    /// Names an object that a script holds.
    fn name_handle(&self, handle: Handle) -> Phrase {
        say![Value::Handle(handle).to_string()]
    }

    fn diff(&self, later: &Self) -> Diff;

    /// The edit that a `--set` asks for.
    fn edit_for(&self, setting: &mut Setting) -> Result<Self::Edit, Refusal>;
}
