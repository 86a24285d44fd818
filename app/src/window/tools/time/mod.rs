//! Time travel, for any game: the timeline, breakpoints, branches, and who changed what.

mod axis;
mod bookmarks;
pub(super) mod branches;
mod breakpoint_form;
pub(super) mod breakpoints;
mod comparison;
mod deeds;
mod lanes;
mod scrubber;
pub(super) mod seek_progress;
pub(super) mod timeline;
mod track_loader;
pub(super) mod who_changed;
