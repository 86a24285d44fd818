//! What every panel shares, and the requests and commands that change it.

mod apply;
mod camera;
mod command;
mod counterparts;
mod filter;
mod game;
mod goal;
mod highlight;
mod panel;
mod preparing;
mod replace;
mod request;
mod running;
mod samples;
mod shown_values;
mod source;
mod state;
mod tab;

pub use camera::{Camera, Framing, position};
pub use command::{Command, Menu};
pub use filter::Filter;
pub use game::{Dead, Game, MapInfo, Row};
pub use goal::{Goal, Pace};
pub use highlight::Highlight;
pub use panel::Panel;
pub use request::{ExportOffer, Notice, OpenedRun, Rebuilt, Request, ShellRequest, ToolMessage};
pub use samples::{SAMPLES, SHOWCASE, Sample};
pub use source::{HistoryFile, RunOrigin, Source, title_of};
pub use state::Session;
pub use tab::Tab;
