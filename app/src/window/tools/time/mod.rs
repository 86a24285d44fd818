//! Time travel, for any game: the timeline, breakpoints, branches, and who changed what.

mod axis;
mod bookmarks;
pub mod branches;
mod breakpoint_form;
pub mod breakpoints;
mod comparison;
mod deeds;
mod lanes;
mod scrubber;
pub mod seek_progress;
pub mod timeline;
mod track_loader;
pub mod who_changed;
