//! What has happened on this branch: the log, its counts, and the dead.

mod panel;
mod views;

pub(super) use panel::Events;
