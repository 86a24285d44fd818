//! History for any [`Simulation`](crate::simulation::Simulation): rewind, branches and breakpoints.
//!
//! Nothing is kept of a single step. The past is keyframes and the user's edits, and any moment
//! of it is reached by restoring a keyframe and stepping again.

mod blame;
mod branches;
mod breakpoint;
mod comparison;
mod cursor;
mod history;
mod keyframes;
mod mark;
mod peek;
mod recording;
mod records;
mod saving;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod toy;
mod track;
mod watch;

pub use blame::{Blame, Field, flag_difference, flag_name};
pub use branches::{Bookmark, Branch, BranchId};
pub use breakpoint::{Breakpoint, Condition, Filter, Scope};
pub use comparison::{Comparison, Side};
pub use cursor::{Intervention, Lineage};
pub use history::{Seek, Timeline};
pub use keyframes::{DEFAULT_BUDGET_BYTES, Footprint};
pub use mark::{Mark, Moment, Target};
pub use peek::Peek;
pub use recording::Recording;
pub use saving::{Archive, Storable};
pub use track::{Sample, Stretch, Track};
pub use watch::{Evaluator, Hit, Stop, Watch};
