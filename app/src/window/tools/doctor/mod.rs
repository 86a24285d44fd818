//! The doctor in the window: its findings, and its evidence on the map.

mod detail;
mod evidence;
mod examination;
mod filter;
mod list;
mod other_seeds;
pub(super) mod panel;
mod patching;
mod summary;
