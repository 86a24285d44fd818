//! Avanor's world scripts: a sandbox, the game's API over a world, and a record that replays both.

mod api;
mod condition;
mod error;
mod load;
mod monsters;
mod reel;
mod remark;
mod run;
pub mod sandbox;
mod session;
mod sources;
mod stage;
pub mod tape;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod value;

pub use error::ScriptError;
pub use load::StoredInts;
pub use monsters::{MONSTERS_FILE, load_monsters};
pub use remark::{Remark, RemarkKind, SpawnLine};
pub use run::{Edit, Run, Snapshot, Trial, event_name};
pub use sources::{Sources, has_lua_extension, read_script};
pub use stage::{Dialect, Palette, Pattern, Quests, RoomDesign, Stage, Translation};
pub(crate) use value::SPAWNS;
pub use value::{
    Call, Callee, FunctionId, Handle, HandleKind, Number, Outcome, Reply, Request, Value,
};
