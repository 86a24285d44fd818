//! The stable face of the engine. It owns its types, so that the modules behind it may change.

use std::path::Path;

use watchpost_avanor::AvanorSimulation;
use watchpost_core::{
    explanation::{self, Log, Verdict},
    findings::{self, Diagnosable, Severity},
    hash::StateHash,
    progress::Progress,
    simulation::{ActorId, Simulation, Turn},
    timeline::Timeline,
};
use watchpost_quake::sim as quake;

use crate::open::{self, Document, Options};

/// Why a world could not be opened. It names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<open::OpenError>);

/// A world of either game, at some turn.
#[derive(Clone)]
pub struct World {
    game: Game,
    notes: Vec<String>,
}

#[derive(Clone)]
enum Game {
    Avanor(Box<AvanorSimulation>),
    Quake(Box<quake::World>),
}

/// Evaluates an expression with whichever simulation it is.
macro_rules! either {
    ($game:expr, $sim:ident => $result:expr) => {
        match $game {
            Game::Avanor($sim) => $result,
            Game::Quake($sim) => $result,
        }
    };
}

/// A living creature, monster or player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Creature {
    /// What the commands call its `guid`.
    pub id: ActorId,
    /// In Quake 2, its classname.
    pub name: String,
    /// Its hit points.
    pub hp: i64,
    /// The most hit points that it can have.
    pub max_hp: i64,
    /// The names of its AI flags, lowest bit first.
    pub flags: Vec<&'static str>,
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
        Self::open_with(path.as_ref(), &Options::default())
    }

    /// As [`Self::open`], with other dice.
    ///
    /// # Errors
    ///
    /// As for [`Self::open`].
    pub fn open_seeded(path: impl AsRef<Path>, seed: u64) -> Result<Self, Error> {
        Self::open_with(path.as_ref(), &Options { seed: Some(seed), ..Options::default() })
    }

    fn open_with(path: &Path, options: &Options) -> Result<Self, Error> {
        let opened = open::open(path, options).map_err(|error| Error(Box::new(error)))?;
        let game = match opened.document {
            Document::Avanor(avanor) => Game::Avanor(Box::new(avanor.run)),
            Document::Quake(world) => Game::Quake(world),
        };
        Ok(Self { game, notes: opened.notes.iter().map(ToString::to_string).collect() })
    }

    /// What to know before trusting a run: what the file lacks, and what is not simulated.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The turn that it is in.
    pub fn turn(&self) -> Turn {
        either!(&self.game, sim => sim.turn())
    }

    /// Runs on until `turns` more have begun.
    pub fn step(&mut self, turns: u64) {
        let end = self.turn() + turns;
        either!(&mut self.game, sim => sim.run_to(end, &mut Log::default()));
    }

    /// A fingerprint of its whole state.
    pub fn state_hash(&self) -> StateHash {
        either!(&self.game, sim => sim.state_hash())
    }

    /// Everyone alive, in order of id.
    pub fn creatures(&self) -> Vec<Creature> {
        either!(&self.game, sim => creatures(&**sim))
    }

    /// The tests of a creature's next decision, in order. `None` if it is not about to act.
    pub fn why(&self, creature: ActorId) -> Option<Vec<Test>> {
        let peek = either!(&self.game, sim => Timeline::new(sim.fork()).peek(Some(creature)));
        Some(peek.decision?.lines.iter().map(test).collect())
    }

    /// Watches a copy of the world for `turns`, and says who is stuck and why. Worst comes first.
    pub fn doctor(&self, turns: u64) -> Vec<Finding> {
        either!(&self.game, sim => findings(&**sim, turns))
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("turn", &self.turn()).finish_non_exhaustive()
    }
}

fn creatures<S: Simulation>(sim: &S) -> Vec<Creature> {
    let mut creatures = Vec::new();
    sim.for_each_actor(&mut |id, vitals| {
        let name = sim.who(id).map(|who| who.name.to_string()).unwrap_or_default();
        let named = (0..).zip(S::FLAGS).filter(|(_, name)| !name.is_empty());
        let flags = named.filter(|(bit, _)| vitals.flags >> bit & 1 == 1).map(|it| it.1).collect();
        creatures.push(Creature { id, name, hp: vitals.hp, max_hp: vitals.max_hp, flags });
    });
    creatures.sort_by_key(|creature| creature.id);
    creatures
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
    let report = simulation.examine(turns, &Progress::default());
    report.into_iter().flat_map(|report| report.findings).map(describe).collect()
}
