//! Quake 2 in the window: a plan of the level, cut at one height.

mod actors;
mod attempts;
mod card;
mod controls;
mod diagram;
mod game;
mod ground;
mod inspector;
mod look;
mod overlays;
mod plots;
mod projection;
mod settings;
mod slice;
pub mod view;
