//! The doctor in the window: its findings, and its evidence on the map.

mod detail;
mod evidence;
mod examination;
mod list;
pub mod other_seeds;
mod panel;
mod patching;
mod summary;
