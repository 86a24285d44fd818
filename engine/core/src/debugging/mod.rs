//! Seeing inside the scripts: any call, past or present, is made again under a line hook.
//!
//! A run keeps nothing for this but its log of calls, so it costs nothing while nobody looks. A call
//! is made again in a spare interpreter, with the replies that it had, so looking changes nothing.

mod aim;
mod call;
mod condition;
mod coverage;
mod statements;
#[cfg(test)]
mod tests;
mod trace;
mod trigger;
mod values;

pub use aim::Aim;
pub use call::{Rerun, ScriptCall};
pub use coverage::{Coverage, FileCoverage, FunctionCoverage};
pub use statements::{Statement, moved_line, statements};
pub use trace::{Exchange, LineStep, Trace};
pub use trigger::{Trigger, Triggered};
pub use values::{HandleNames, VariableGroup, Write, changes, describe, path_to};
