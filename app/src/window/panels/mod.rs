//! The panels that every game has.

mod actors;
mod events;
mod inspector;
mod notes;

pub use actors::Actors;
pub use events::Events;
pub use inspector::Inspector;
pub use notes::Notes;
