//! Every function and number of the wiki page, each on a small map.

mod combat;
mod entities;
mod movement;
mod senses;
pub(crate) mod sketch;
mod triggers;
