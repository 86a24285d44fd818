//! Avanor's world scripts: a sandbox, the game's API over a world, and a record that replays both.

mod error;
mod run;
pub mod sandbox;
mod sources;
pub mod tape;
mod value;

pub use error::ScriptError;
pub use run::Run;
pub use sources::{Sources, has_lua_extension, read_script};
pub use value::{
    Call, Callee, FunctionId, Handle, HandleKind, Number, Outcome, Reply, Request, Value,
};
