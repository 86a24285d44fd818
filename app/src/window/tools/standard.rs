//! The tools that every game has.

use super::{
    actors::Actors,
    doctor::panel::Doctor,
    edit_script::EditScriptViewer,
    events::Events,
    experiments::Experiments,
    live_rebuild::LiveRebuild,
    notes::Notes,
    saving::Saving,
    source_viewer::SourceViewer,
    time::{
        branches::Branches, breakpoints::Breakpoints, seek_progress::SeekProgress,
        timeline::TimelineTool, who_changed::WhoChanged,
    },
    tool::Tool,
};
use crate::window::session::Game;

/// A game's own tools go in the middle, which sets their place in the inspector and the top bar.
pub fn standard_tools_with<G: Game>(own: Vec<Box<dyn Tool<G>>>) -> Vec<Box<dyn Tool<G>>> {
    let before: [Box<dyn Tool<G>>; 6] = [
        Box::new(Actors::default()),
        Box::new(Events::default()),
        Box::new(Notes),
        Box::new(LiveRebuild::default()),
        Box::new(Doctor::default()),
        Box::new(Experiments::default()),
    ];
    let after: [Box<dyn Tool<G>>; 8] = [
        Box::new(TimelineTool::default()),
        Box::new(Breakpoints::default()),
        Box::new(Branches::default()),
        Box::new(WhoChanged::default()),
        Box::new(Saving::default()),
        Box::new(SeekProgress::default()),
        Box::new(SourceViewer::default()),
        Box::new(EditScriptViewer::default()),
    ];
    before.into_iter().chain(own).chain(after).collect()
}
