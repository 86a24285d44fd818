//! What a game's doctor reports: who is stuck and why, and the fixes that it has tried.

mod allowed;
mod baseline;
mod finding;
mod fix;
mod identity;
mod markdown;
mod overview;
mod patch;
mod patched_lines;
mod repeats;
mod report;
mod seeds;
mod source_change;
mod sweep;
mod unified_diff;

pub use allowed::Allowed;
pub use baseline::Baseline;
pub use finding::{Cause, Evidence, Fault, Finding, Rate, Role, Severity};
pub use fix::{Fix, Proof, Wanted, Written};
pub use identity::Identity;
pub use overview::CauseLine;
pub use patch::{FileAsRead, Patch, PatchError, Splice};
pub use patched_lines::OriginalLines;
pub use repeats::Listing;
pub use report::{Group, Report, RuleTrial};
pub use seeds::{CANNOT_OPEN, Surveys, USUAL_SEEDS};
pub use source_change::{Placement, SourceChange};
pub use sweep::{SpawnSource, Sweep, SweepRow, WatchedActor};

use crate::{
    explanation::Phrase,
    lua::ScriptError,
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

    /// Does what [`Self::examine`] does, but under its own dice alone, and with no fix tried.
    fn survey(&self, turns: u64, progress: &Progress) -> Result<Report<Self::Edit>, Cancelled>;

    /// The seed that built this world, if it has not been run since. Another would build another.
    fn building_seed(&self) -> Option<u64> {
        None
    }

    /// The world that `seed` builds from the same content, or else this one with that seed's dice.
    fn reseeded(&self, seed: u64) -> Result<Self, ScriptError>;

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

    /// The start that its content would give with `patches` made in it. No file is touched.
    fn with_patches(&self, patches: &[Patch]) -> Result<Self, Phrase>;

    /// Examines `self` under several seeds at once, for a game that needs that to reach a verdict. The
    /// findings of any other game are tallied by [`Surveys`].
    fn examine_over(
        &self,
        _seeds: Option<u32>,
        _turns: u64,
        _progress: &Progress,
    ) -> Option<Result<Report<Self::Edit>, Cancelled>> {
        None
    }

    /// What an actor is doing about its duty right now, if it has one. Runs no turns.
    fn status(&self, actor: ActorId) -> Option<Phrase>;
}
