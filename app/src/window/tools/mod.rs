//! The features that every game has. A tool reads the session and sends it requests.

mod actors;
mod canvas;
mod common;
mod diff;
mod doctor;
mod edit_script;
mod events;
mod experiments;
mod live_rebuild;
mod notes;
mod other_matches;
mod rebuilding;
mod saving;
mod scenario;
mod script;
mod source_viewer;
mod standard;
mod time;
mod tool;

pub(super) use canvas::{Canvas, Layer};
pub(super) use common::{
    command_button::command_button,
    export_heading::export_heading,
    flag_grid::flag_grid,
    ladder::ladder,
    lit::lit_row,
    phrase::{phrase, turn_or_before},
    value::value,
};
pub(super) use diff::panel::DiffPanel;
pub(super) use edit_script::EditScriptViewer;
pub(super) use standard::standard_tools_with;
pub(super) use tool::Tool;
