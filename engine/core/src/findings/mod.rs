//! What a game's doctor reports: who is stuck and why, and the fixes that it has tried.

mod allowed;
mod baseline;
mod finding;
mod fix;
mod patch;
mod patched_lines;
mod repeats;
mod report;
mod seeds;
mod source_change;
mod sweep;

pub use allowed::Allowed;
pub use baseline::{Baseline, Identity};
pub use finding::{Cause, Evidence, Fault, Finding, Rate, Role, Severity};
pub use fix::{Fix, Proof, Wanted, Written};
pub use patch::{FileAsRead, Patch, PatchError, Splice};
pub use patched_lines::OriginalLines;
pub use repeats::Listing;
pub use report::{Group, Report, RuleTrial};
pub use seeds::examine_seeds;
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

    /// As [`Self::examine`], but it need not try any fix.
    fn survey(&self, turns: u64, progress: &Progress) -> Result<Report<Self::Edit>, Cancelled> {
        self.examine(turns, progress)
    }

    /// Whether the report of an examination still lacks its patches, which take longer to prove.
    fn proves_patches_later(&self) -> bool {
        false
    }

    /// Gives the findings of a report on `self` the patches that can be proven.
    fn add_patches(
        &self,
        report: Report<Self::Edit>,
        _wanted: Wanted,
        _progress: &Progress,
    ) -> Result<Report<Self::Edit>, Cancelled> {
        Ok(report)
    }

    /// Examines `self` under several dice, and gives each finding its rate. `None` for a game whose
    /// seed also builds its world, which has to be opened afresh for each.
    fn examine_over(
        &self,
        _seeds: u32,
        _turns: u64,
        _progress: &Progress,
    ) -> Option<Result<Report<Self::Edit>, Cancelled>> {
        None
    }

    /// What an actor is doing about its duty right now, if it has one. Runs no turns.
    fn status(&self, actor: ActorId) -> Option<Phrase>;

    /// For a sweep: who is stuck after `turns`, with no fixes tried. The work is already planned.
    /// The default knows only of the stuck.
    fn find_stuck(&self, turns: u64, progress: &Progress) -> Result<Vec<SweptActor>, Cancelled> {
        let report = self.examine(turns, &Progress::default())?;
        progress.advance(turns)?;
        Ok(report.stuck().filter_map(SweptActor::of).collect())
    }
}
