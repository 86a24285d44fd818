//! Each game's map, inspector and own tools. Neither game imports the other.

mod avanor;
mod game_view;
mod quake;

pub use avanor::{analysis::raw_view::RawView, view::AvanorView};
pub use game_view::GameView;
pub use quake::view::QuakeView;
