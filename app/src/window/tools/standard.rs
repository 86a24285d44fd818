//! The tools that every game has.

use watchpost_core::game::Game;

use super::{
    actors::{Actors, ColourOf},
    doctor::panel::Doctor,
    events::Events,
    experiments::Experiments,
    live_rebuild::LiveRebuild,
    notes::Notes,
    saving::Saving,
    scenario::ScenarioTool,
    script::{Failures, ScriptTool, StateTool},
    source_viewer::SourceViewer,
    time::{
        branches::Branches, breakpoints::Breakpoints, seek_progress::SeekProgress,
        timeline::TimelineTool, who_changed::WhoChanged,
    },
    tool::Tool,
};

/// A game's own tools go in the middle, which sets their place in the inspector and the top bar.
pub(crate) fn standard_tools_with<G: Game>(
    own: Vec<Box<dyn Tool<G>>>,
    colour_of: ColourOf<G>,
) -> Vec<Box<dyn Tool<G>>> {
    let before: [Box<dyn Tool<G>>; 6] = [
        Box::new(Actors::new(colour_of)),
        Box::new(Events::new()),
        Box::new(Notes),
        Box::new(LiveRebuild::default()),
        Box::new(Doctor::default()),
        Box::new(Experiments::default()),
    ];
    let after: [Box<dyn Tool<G>>; 11] = [
        Box::new(ScriptTool::default()),
        Box::new(StateTool::default()),
        Box::new(Failures::default()),
        Box::new(ScenarioTool::default()),
        Box::new(TimelineTool::default()),
        Box::new(Breakpoints::default()),
        Box::new(Branches::default()),
        Box::new(WhoChanged::default()),
        Box::new(Saving::default()),
        Box::new(SeekProgress::default()),
        Box::new(SourceViewer::default()),
    ];
    before.into_iter().chain(own).chain(after).collect()
}
