//! Time travel, for any game: the timeline, breakpoints, branches, and who changed what.

mod blame;
mod bookmarks;
mod branches;
mod breakpoint_form;
mod breakpoints;
mod comparison;
mod follower;
mod lanes;
mod saving;
mod scrubber;
mod timeline;

use super::{game::Game, tool::Tool};

pub fn tools<G: Game>() -> [Box<dyn Tool<G>>; 5] {
    [
        Box::new(timeline::TimelineTool::default()),
        Box::new(breakpoints::Breakpoints::default()),
        Box::new(branches::Branches::default()),
        Box::new(blame::WhoChanged::default()),
        Box::new(saving::Saving::default()),
    ]
}
