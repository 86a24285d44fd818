//! Running content's Lua safely and repeatably, for any game.

mod error;
pub mod sandbox;
mod script_file;
pub mod syntax;
mod value;

pub use error::ScriptError;
pub use script_file::{Script, clean_text, has_lua_extension, read_script};
pub use value::{
    Call, Callee, FunctionId, Handle, HandleKind, Number, Reply, Request, Returned, Value,
};
