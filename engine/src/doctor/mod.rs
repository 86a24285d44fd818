//! The doctor: runs a copy of a world, says who is stuck and why, and proves the fixes it offers.

mod finding;

mod report;

pub use crate::progress::{Cancelled, Progress};
pub use finding::{Cause, Evidence, Fault, Finding, Fix, Proof, Role, Severity, SourceChange};
pub use report::{Cure, Group, Report};

use crate::{
    explanation::Phrase,
    simulation::{ActorId, Simulation},
};

/// A simulation that the doctor can examine.
pub trait Patient: Simulation {
    /// How long to watch, unless the user says.
    const USUAL_TURNS: u64;

    /// Watches a fork for `turns`. `self` is not changed.
    fn examine(&self, turns: u64, progress: &Progress) -> Result<Report<Self::Edit>, Cancelled>;

    /// What an actor is doing about its post right now, if it has one. Runs no turns.
    fn status(&self, actor: ActorId) -> Option<Phrase>;
}
