//! What every panel shares, and the requests and commands that change it.

mod apply;
mod camera;
mod command;
mod counterparts;
mod filter;
mod goal;
mod highlight;
mod panel;
mod play;
mod playing;
mod preparing;
mod replace;
mod request;
mod running;
mod samples;
mod shown_values;
mod source;
mod state;
mod tab;

pub(super) use camera::{Camera, Framing, position};
pub(crate) use command::own_commands;
pub(super) use command::{About, Command, Menu, OwnCommand};
pub(super) use filter::Filter;
pub(super) use goal::{Goal, Pace};
pub(super) use highlight::Highlight;
pub(super) use panel::Panel;
pub(super) use request::{
    ExportOffer, Notice, OpenedRun, Rebuilt, Request, ShellRequest, ToolMessage,
};
pub(super) use samples::{SAMPLES, SHOWCASE, Sample};
pub(super) use source::{HistoryFile, RunOrigin, Source, title_of};
pub(super) use state::Session;
pub(super) use tab::Tab;
