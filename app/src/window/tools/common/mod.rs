//! Widgets that read the session or send it requests, for tools and games alike.

pub mod command_button;
pub mod export_heading;
pub mod flag_grid;
pub mod ladder;
pub mod lit;
pub mod phrase;
pub mod value;
pub mod watch_stopped;
