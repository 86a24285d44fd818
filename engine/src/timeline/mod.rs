//! History for any [`Simulation`](crate::simulation::Simulation): rewind, branches and breakpoints.
//!
//! Nothing is kept of a single step. The past is keyframes and the user's edits, and any moment
//! of it is reached by restoring a keyframe and stepping again.

mod branches;
mod cursor;
mod history;
mod keyframes;
mod mark;
mod peek;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod toy;

pub use branches::{Bookmark, Branch, BranchId};
pub use cursor::{Intervention, Lineage};
pub use history::{Seek, Timeline};
pub use keyframes::{DEFAULT_BUDGET_BYTES, Footprint};
pub use mark::{Mark, Moment, Target};
pub use peek::Peek;
