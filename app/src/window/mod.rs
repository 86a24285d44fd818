//! The window.
//!
//! [`App`] holds at most one open document: a [`session::Session`] of some [`game::Game`], and the
//! [`tool::Tool`]s that show it. Views read the session and send it requests, which are carried
//! out after the frame is drawn.

mod analysis;
mod app;
mod avanor;
mod command;
mod doctor;
mod document;
mod exporting;
mod game;
mod job;
mod launch;
mod layout;
mod leaving;
mod live;
mod map;
mod menu;
mod opening;
mod palette;
mod panels;
mod quake;
mod samples;
mod session;
mod theme;
mod time;
mod tool;
mod transport;
mod watcher;
mod welcome;
mod widgets;

pub use app::App;
pub use launch::run;
