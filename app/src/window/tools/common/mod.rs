//! Widgets that read the session or send it requests, for tools and games alike.

pub(super) mod command_button;
pub(super) mod export_heading;
pub(super) mod flag_grid;
pub(super) mod ladder;
pub(super) mod lit;
pub(super) mod phrase;
pub(super) mod value;
pub(super) mod watch_stopped;
