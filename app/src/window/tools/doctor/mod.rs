//! The doctor in the window: its findings, its evidence on the map, and sweeps over seeds.

mod detail;
mod evidence;
mod examination;
mod list;
pub mod panel;
mod patching;
mod summary;
pub mod sweep;
