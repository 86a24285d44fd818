//! Avanor in the window.

pub mod analysis;
mod card;
mod cells;
mod console;
mod export;
mod figures;
mod flags;
mod game;
mod glance;
mod handler;
mod hero;
mod highlight;
mod inspector;
mod map_edits;
mod overlays;
mod paint;
mod rules;
mod source;
mod summary;
mod terrain;
pub mod view;
mod what_if;
mod working;
