//! What views ask for. They change nothing themselves.

use std::{collections::BTreeMap, path::PathBuf};

use watchpost_core::{
    debugging::{Aim, ScriptCall, Trigger},
    experiment::Setup,
    explanation::{Log, Phrase},
    game::{Attachment, Game, Options},
    lua::Value,
    name::{Name, Origin},
    scenario::{Playthrough, Scenario},
    simulation::{ActorId, Spot, Turn},
    table::Table,
    timeline::{Bookmark, BranchId, Breakpoint, Field, Lineage, Moment, Stop, Target, Timeline},
};

use super::{
    command::Command, filter::Filter, goal::Goal, panel::Panel, samples::Sample, tab::Tab,
};
use crate::window::system::OutputFile;

/// Something that a view wants done once the frame is drawn.
pub(crate) enum Request<G: Game> {
    Select(ActorId),
    /// Bring a spot into view, and mark it.
    Locate(Spot),
    ShowMap(u16),
    ShowTab(Tab),
    /// Cut a map that has storeys at this height.
    SetSliceHeight(f64),
    SetFilter(Filter),
    Seek(Target),
    RunToward(Goal),
    Stop,
    /// Say which breakpoints fired, and select the actor.
    Announce(Stop),
    /// All or none of these.
    Edit(Vec<G::Edit>),
    /// Give the player this step, and run until he has taken it.
    Order(Value),
    /// Take the last such step back, and give this one if there is one.
    OrderInstead(Option<Value>),
    /// Place the player now, as this scenario says.
    Cast(Box<Scenario>),
    /// Play this scenario from the start.
    Play(Box<Scenario>),
    /// Call the scenario this. It is now in this file, if one is given.
    NameScenario(Name, Option<PathBuf>),
    SetBreakpoints(Vec<Breakpoint>),
    /// Name the present moment.
    AddBookmark(String),
    UpdateBookmark(Bookmark),
    RemoveBookmark(Moment),
    SwitchBranch(BranchId),
    RenameBranch(BranchId, String),
    DeleteBranch(BranchId),
    SetStuck(BTreeMap<ActorId, String>),
    SetOnset(Option<(ActorId, Turn)>),
    /// This file now holds the branches with these lineages.
    MarkSaved(OutputFile, Vec<Lineage>),
    /// Show another build of the same world.
    Replace(Box<Rebuilt<G>>),
    SetExperiment(Setup),
    /// Set this document aside, and show a run of its experiment.
    OpenRun(Box<OpenedRun<G>>),
    Shell(ShellRequest),
}

/// A world that was built again from its files, and run to the turn on screen.
pub(crate) struct Rebuilt<G: Game> {
    pub timeline: Timeline<G>,
    pub log: Log,
    pub notes: Vec<Phrase>,
    pub attachment: Attachment,
    /// The steps of each branch that has any.
    pub playthroughs: BTreeMap<BranchId, Playthrough>,
}

/// One run of an experiment or of a test, made again.
pub(crate) struct OpenedRun<G: Game> {
    pub timeline: Timeline<G>,
    /// This has the events that are to be listed.
    pub log: Log,
    pub title: String,
    /// A sentence or two.
    pub ending: String,
    pub selected: Option<ActorId>,
    /// The panel that it was opened from.
    pub from: Panel,
}

/// A request for the window itself.
pub(crate) enum ShellRequest {
    Command(Command),
    Reveal(Panel),
    Notify(Notice),
    Export(ExportOffer),
    TellTools(ToolMessage),
    Open(PathBuf, Options),
    OpenSample(&'static Sample),
    OpenSampleWith(&'static Sample, Options),
}

/// Every tool receives it, and the one that it concerns acts on it.
pub(crate) enum ToolMessage {
    /// Go to whatever last changed this value of the selection.
    WhoChanged(Field),
    /// Show the template with this id.
    ShowTemplate(Name),
    ShowSource(Origin),
    /// Copy the intervention that has this index on the current branch.
    CopyEditAsLua(usize),
    /// Run a duel of these templates.
    Duel([Name; 2]),
    /// Open this call in the Script tab, at this line.
    ShowCall(Box<ScriptCall>, Aim),
    /// Go back to the latest call that does this, and open it.
    FindCall(Trigger),
    /// Play the scenario in this file.
    OpenScenario(PathBuf),
    /// Ask who the player is to be. A new one starts at this spot, if one is given.
    ChoosePlayer(Option<Spot>),
}

#[derive(Clone, Debug)]
pub(crate) enum Notice {
    Done(String),
    /// Stays until it is dismissed.
    Error(String),
}

/// What the export dialog is opened with.
pub(crate) struct ExportOffer {
    pub title: String,
    pub table: Option<Table>,
    /// Without it, the JSON is the table's rows.
    pub json: Option<String>,
    pub markdown: Option<String>,
    /// Whether a view places a picture under this title in every frame.
    pub has_picture: bool,
}
