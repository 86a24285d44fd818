//! Seeing inside the scripts: one call line by line, the variables, the errors and the coverage.

mod calls;
mod coverage;
mod failures;
mod opened;
mod source;
mod state;
mod tab;
mod variables;

pub(super) use failures::Failures;
pub(super) use state::StateTool;
pub(super) use tab::ScriptTool;
