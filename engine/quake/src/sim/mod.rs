//! Quake 2's monsters, at ten ticks a second.
//!
//! A [`Level`] is what a file says. A [`Scene`] is that level at one skill with its classes, and
//! never changes. A [`World`] is a scene and the [`State`] that does.

pub mod brush_entity;
pub mod class;
mod collision;
mod describe;
pub mod door;
mod edit;
pub mod edition;
mod flags;
pub mod level;
pub mod monster;
pub mod play;
mod preview;
pub mod prop;
pub mod rules;
pub mod scene;
pub mod space;
mod spawn;
pub mod state;
mod stepping;
mod stock;
#[cfg(test)]
pub(crate) mod tests;
mod tick;
pub mod train;
mod variant;
pub mod wiring;
mod world;

pub use describe::NOT_SIMULATED;
pub use edit::Edit;
pub use flags::AiFlags;
pub use level::Level;
pub use preview::{Attempt, Deed, Preview};
pub use scene::Scene;
pub use state::State;
pub use world::{Body, Sighting, World};
