//! Every function and number of the wiki page, and what the retail game does instead, each on a small map.

mod combat;
mod entities;
mod movement;
mod movers;
mod retail;
mod senses;
pub(crate) mod sketch;
mod triggers;
