//! What a game's doctor reports: who is stuck and why, and the fixes that it has tried.

mod finding;
mod report;
mod source_change;
mod sweep;

pub use finding::{Cause, Evidence, Fault, Finding, Fix, Proof, Role, Severity};
pub use report::{Group, Report, RuleTrial};
pub use source_change::{Placement, SourceChange};
pub use sweep::{SpawnSource, Sweep, SweepRow, SweptActor};

use crate::{
    explanation::Phrase,
    progress::{Cancelled, Progress},
    simulation::{ActorId, Simulation},
};

/// A simulation that the doctor can examine.
pub trait Diagnosable: Simulation {
    /// How long to watch, unless the user says.
    const USUAL_TURNS: u64;
    /// What the marks in [`Evidence::sketch`] mean.
    const SKETCH_LEGEND: &'static str = "";

    /// Watches a fork for `turns`. `self` is not changed.
    fn examine(&self, turns: u64, progress: &Progress) -> Result<Report<Self::Edit>, Cancelled>;

    /// What an actor is doing about its duty right now, if it has one. Runs no turns.
    fn status(&self, actor: ActorId) -> Option<Phrase>;

    /// For a sweep: who is stuck after `turns`, with no fixes tried. The work is already planned.
    /// The default knows only of the stuck.
    fn find_stuck(&self, turns: u64, progress: &Progress) -> Result<Vec<SweptActor>, Cancelled> {
        let report = self.examine(turns, &Progress::default())?;
        progress.advance(turns)?;
        let swept = |finding: &Finding<Self::Edit>| {
            let actor = finding.actor.clone()?;
            let (origin, map) = (finding.origins.first().cloned(), finding.map.clone());
            let source = SpawnSource { origin, what: actor.to_string().into() };
            Some(SweptActor {
                source,
                map: map.unwrap_or_default(),
                actor,
                cause: Some(finding.cause),
            })
        };
        Ok(report.stuck().filter_map(swept).collect())
    }
}
