//! The doctor: runs a copy of a world, says who is stuck and why, and proves the fixes it offers.

mod avanor;
mod finding;
mod quake;
mod report;
mod source_change;
mod sweep;

pub use crate::progress::{Cancelled, Progress};
pub use finding::{Cause, Evidence, Fault, Finding, Fix, Proof, Role, Severity};
pub use report::{Cure, Group, Report};
pub use source_change::{Placement, SourceChange};
pub use sweep::{Sample, Source, Sweep, SweepRow};

use crate::{
    explanation::Phrase,
    simulation::{ActorId, Simulation},
};

/// A simulation that the doctor can examine.
pub trait Patient: Simulation {
    /// How long to watch, unless the user says.
    const USUAL_TURNS: u64;
    /// What the marks in [`Evidence::sketch`] mean.
    const SKETCH_LEGEND: &'static str = "";

    /// Watches a fork for `turns`. `self` is not changed.
    fn examine(&self, turns: u64, progress: &Progress) -> Result<Report<Self::Edit>, Cancelled>;

    /// What an actor is doing about its post right now, if it has one. Runs no turns.
    fn status(&self, actor: ActorId) -> Option<Phrase>;

    /// For a sweep: who is stuck after `turns`, with no fixes tried. The work is already planned.
    /// The default knows only of the stuck.
    fn screen(&self, turns: u64, progress: &Progress) -> Result<Vec<Sample>, Cancelled> {
        let report = self.examine(turns, &Progress::default())?;
        progress.advance(turns)?;
        let sample = |finding: &Finding<Self::Edit>| {
            let actor = finding.actor.clone()?;
            let (origin, map) = (finding.origins.first().cloned(), finding.map.clone());
            let source = Source { origin, what: actor.to_string().into() };
            Some(Sample { source, map: map.unwrap_or_default(), actor, cause: Some(finding.cause) })
        };
        Ok(report.stuck().filter_map(sample).collect())
    }
}
