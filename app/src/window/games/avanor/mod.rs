//! Avanor in the window.

pub mod analysis;
mod card;
mod cells;
mod console;
mod export;
mod figures;
mod game;
mod handler;
mod hero;
mod inspector;
mod map_edits;
mod overlays;
mod paint;
mod rules;
mod terrain;
pub mod view;
mod what_if;
