//! The stable face of the engine. It owns its types, so that the modules behind it may change.

mod avanor;
mod creature;
mod edit;
mod experiment;
mod options;
mod presenter;
mod quake;

use std::path::Path;

pub use creature::{Creature, Figure, Position, Post};
pub use edit::Edit;
pub use experiment::{Difference, Estimate, Experiment, Results, Run, Side, SidesBy, Variant};
pub use options::OpenOptions;
use watchpost_core::{
    explanation::{self, Focus, Log, Verdict},
    findings::{self, Diagnosable, Severity},
    game::Game as _,
    hash::StateHash,
    progress::Progress,
    simulation::{ActorId, Simulation, Turn},
    wpsave,
};
use watchpost_games::{Document, Loss, OutputKind, loss, with_game};

/// Why something could not be done. It names the cause, and the file if there is one.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<dyn std::error::Error + Send + Sync>);

impl Error {
    fn new(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(cause.into())
    }
}

/// A world of any game, at some turn.
#[derive(Clone)]
pub struct World {
    document: Document,
    notes: Vec<String>,
}

/// One of the tests that a decision goes through.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// Such as `wander` or `FindTarget`.
    pub stage: &'static str,
    /// Whether the creature acted on it.
    pub taken: bool,
    /// The values that settled it, in words that may change between releases.
    pub reason: String,
}

/// Something that the doctor found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Whom it is about. A lint may be about nobody.
    pub creature: Option<ActorId>,
    /// How much it matters.
    pub severity: Severity,
    /// Such as `shut-door`, as `watchpost doctor --json` gives it.
    pub cause: &'static str,
    /// What happened, in a sentence.
    pub message: String,
    /// A change that was tried on a copy of the world, and worked.
    pub verified_fix: Option<String>,
}

impl World {
    /// Opens an Avanor save or `world/` folder, a Quake 2 level, or a Watchpost save.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is none of these, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        OpenOptions::new().open(path)
    }

    /// Writes it as a Watchpost save, from which a run goes on exactly as this one would.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or would replace a game's save, a level, a script or a
    /// Watchpost save that has a history.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let refuse =
            |cause: String| Error::new(format!("cannot write {}: {cause}", path.display()));
        let lost =
            loss(path, &OutputKind::WatchpostSave).map_err(|error| refuse(error.to_string()))?;
        // A program has no `--force` to give, so it may replace any other file of its own choosing.
        if let Some(held) = lost.filter(|&held| held != Loss::Other) {
            return Err(refuse(format!("it holds {held}")));
        }
        with_game!(&self.document, opened => wpsave::write(&opened.game, path))
            .map_err(|error| refuse(error.to_string()))
    }

    /// The rules in force, as [`OpenOptions::rules`] takes them.
    pub fn rules(&self) -> String {
        with_game!(&self.document, opened => opened.game.rules())
    }

    /// What to know before trusting a run: what the file lacks, and what is not simulated.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The turn that it is in.
    pub fn turn(&self) -> Turn {
        with_game!(&self.document, opened => opened.game.turn())
    }

    /// Runs on until `turns` more have begun.
    pub fn step(&mut self, turns: u64) {
        let end = self.turn() + turns;
        with_game!(&mut self.document, opened => opened.game.run_to(end, &mut Log::default()));
    }

    /// A fingerprint of its whole state.
    pub fn state_hash(&self) -> StateHash {
        with_game!(&self.document, opened => opened.game.state_hash())
    }

    /// The tests of the decision that a creature would make if it acted next, in order, as
    /// `watchpost why` gives them. `None` if it makes no decisions.
    pub fn why(&self, creature: ActorId) -> Option<Vec<Test>> {
        let mut log = Log::new(Focus::One(creature));
        with_game!(&self.document, opened => _ = opened.game.previewer()(creature, &mut log)?);
        Some(log.decisions.pop()?.lines.iter().map(test).collect())
    }

    /// Watches a copy of the world for `turns`, and says who is stuck and why. Worst comes first.
    pub fn doctor(&self, turns: u64) -> Vec<Finding> {
        with_game!(&self.document, opened => findings(&opened.game, turns))
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("turn", &self.turn()).finish_non_exhaustive()
    }
}

fn test(line: &explanation::Line) -> Test {
    Test {
        stage: line.stage.name,
        taken: line.verdict == Verdict::Taken,
        reason: line.reason.to_string(),
    }
}

fn findings<S: Diagnosable>(simulation: &S, turns: u64) -> Vec<Finding> {
    let describe = |finding: findings::Finding<S::Edit>| Finding {
        creature: finding.actor_id(),
        severity: finding.severity,
        cause: finding.cause.key,
        message: finding.message.to_string(),
        verified_fix: finding
            .fix
            .filter(findings::Fix::is_verified)
            .map(|fix| fix.summary.to_string()),
    };
    // Nobody else holds this handle, so the examination is never cancelled.
    let progress = Progress::default();
    let report = simulation.examine(turns, &progress);
    let report = report.and_then(|report| {
        simulation.add_patches(report, findings::Wanted::ForCommonFaults, &progress)
    });
    report.into_iter().flat_map(|report| report.findings).map(describe).collect()
}
