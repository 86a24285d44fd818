//! History for any [`Simulation`](crate::simulation::Simulation): rewind, branches and breakpoints.
//!
//! Nothing is kept of a single step. The past is keyframes and the user's edits, and any moment
//! of it is reached by restoring a keyframe and stepping again.

mod blame;
mod branches;
mod breakpoint;
mod calls;
mod carried_bookmarks;
mod comparison;
mod cursor;
mod event_log;
mod event_query;
mod fingerprints;
mod history;
mod keyframes;
mod mark;
mod outline;
mod peek;
mod recording;
mod reopening;
mod replay_check;
mod saving;
#[cfg(test)]
mod tests;
#[cfg(test)]
pub(crate) mod toy;
mod track;
mod watch;

pub use blame::{Blame, Field, flag_difference, flag_name};
pub use branches::{Bookmark, Branch, BranchId};
pub use breakpoint::{Breakpoint, Condition, Filter, Scope};
pub use comparison::{Comparison, Side};
pub use cursor::{Intervention, Lineage};
pub use event_log::EventLog;
pub use event_query::{CountBy, EventFilter, MapNames, count_table, event_table};
pub use history::{Seek, Timeline};
pub use keyframes::{DEFAULT_BUDGET_BYTES, Footprint};
pub(crate) use mark::Position;
pub use mark::{Mark, Moment, Target};
pub use peek::Peek;
pub use recording::Recording;
pub use saving::Archive;
pub use track::{Stretch, Track, TrackPoint};
pub use watch::{Evaluator, Hit, Stop, Watch};
