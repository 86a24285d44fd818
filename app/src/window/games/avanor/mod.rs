//! Avanor in the window.

mod analysis;
mod card;
mod cells;
mod commands;
mod console;
mod event_places;
mod export;
mod figures;
mod flags;
mod glance;
mod handler;
mod hero;
mod highlight;
mod inspector;
mod map_edits;
mod overlays;
mod paint;
mod presenter;
mod rules;
mod source;
mod summary;
mod terrain;
mod what_if;
mod working;
