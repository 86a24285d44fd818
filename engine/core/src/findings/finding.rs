//! One thing that the doctor found.

use super::{Fix, Listing, Patch};
use crate::{
    explanation::{Decision, Phrase, Who},
    name::{Name, Origin},
    say,
    scenario::Scenario,
    simulation::{ActorId, Spot, Turn},
};

/// How much a finding matters, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// A creature is not doing the job it was given.
    Stuck,
    /// The content is broken.
    Error,
    /// The content probably does not do what was meant.
    Warning,
    /// Worth knowing, and no fault.
    Note,
}

impl Severity {
    pub const ALL: [Self; 4] = [Self::Stuck, Self::Error, Self::Warning, Self::Note];

    pub fn name(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|severity| crate::name::is_named(severity.name(), name))
    }

    /// Whether it should fail a build.
    pub fn is_failure(self) -> bool {
        self <= Self::Error
    }
}

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    /// Programs know the cause by this, such as `shut-door`.
    pub key: &'static str,
    /// Heads a group of findings.
    pub title: &'static str,
}

impl Cause {
    pub const fn new(key: &'static str, title: &'static str) -> Self {
        Self { key, title }
    }
}

/// Whether the content or a rule of the game is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// The rule of the game's engine, in a few words.
    Rule(&'static str),
    Content,
    /// Nothing is wrong, or the doctor cannot tell whose fault it is.
    Unassigned,
}

impl Fault {
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Rule(_) => Some("engine"),
            Self::Content => Some("content"),
            Self::Unassigned => None,
        }
    }

    pub fn describe(self) -> Option<String> {
        match self {
            Self::Rule(rule) => Some(format!("An engine rule is at fault: {rule}.")),
            Self::Content => Some("The content is at fault.".to_owned()),
            Self::Unassigned => None,
        }
    }
}

/// What a marked spot is to a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Blocker,
    Goal,
}

/// What to draw. The parts may lie on different maps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub spots: Vec<(Spot, Role)>,
    /// The cells that the actor can reach.
    pub region: Vec<Spot>,
    /// The way that it would have gone.
    pub path: Vec<Spot>,
    /// Rows of a small map, for a terminal.
    pub sketch: Vec<String>,
}

/// In how many of the seeds tried a finding showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    pub shown: u32,
    pub seeds: u32,
}

impl Rate {
    pub fn share(self) -> f64 {
        f64::from(self.shown) / f64::from(self.seeds.max(1))
    }
}

/// Something that the doctor found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding<E> {
    pub severity: Severity,
    pub cause: Cause,
    pub fault: Fault,
    /// One sentence.
    pub message: Phrase,
    pub actor: Option<Who>,
    /// Where to look, and the name of that map.
    pub spot: Option<Spot>,
    pub map: Option<Name>,
    pub since: Option<Turn>,
    /// The lines that it comes from: several, where repeats were grouped.
    pub origins: Vec<Origin>,
    pub evidence: Evidence,
    /// The actor's last decision, where that is all the explanation there is.
    pub trace: Option<Decision>,
    pub fix: Option<Fix<E>>,
    /// `None` if it does not depend on the dice, or only one seed was tried.
    pub rate: Option<Rate>,
    /// Those that show it, where a world was opened afresh for each of several.
    pub seeds: Vec<u64>,
    /// What it is about, in words that survive moved lines and changed ids, if the game has better than a name.
    pub subject: Option<String>,
    /// How to name it among others of its kind. Without this it always stands alone.
    pub listing: Option<Listing>,
    /// The findings that it stands for, if it is a list of repeats.
    pub parts: Vec<Self>,
    /// Playing this shows it.
    pub scenario: Option<Scenario>,
    /// It is looked for under the first seed alone, and is taken to hold under all.
    pub is_seedless: bool,
    /// It comes first in a report, whatever its severity, as the player's own fate does.
    pub leads: bool,
}

impl<E> Finding<E> {
    /// About no actor or place, and the content's fault unless it is only a note.
    pub fn new(severity: Severity, cause: Cause, message: Phrase) -> Self {
        Self {
            severity,
            cause,
            fault: if severity == Severity::Note { Fault::Unassigned } else { Fault::Content },
            message,
            actor: None,
            spot: None,
            map: None,
            since: None,
            origins: Vec::new(),
            evidence: Evidence::default(),
            trace: None,
            fix: None,
            rate: None,
            seeds: Vec::new(),
            subject: None,
            listing: None,
            parts: Vec::new(),
            scenario: None,
            is_seedless: false,
            leads: false,
        }
    }

    /// Its parts, or else itself.
    pub fn singles(&self) -> &[Self] {
        if self.parts.is_empty() { std::slice::from_ref(self) } else { &self.parts }
    }

    /// Its fix as changes to the content's files, if it can be given so.
    pub fn patches(&self) -> &[Patch] {
        self.fix.as_ref().map_or(&[], Fix::patches)
    }

    /// Whether it shows in at least a quarter of the seeds, or does not depend on the dice.
    pub fn is_common(&self) -> bool {
        self.rate.is_none_or(|rate| 4 * u64::from(rate.shown) >= u64::from(rate.seeds))
    }

    /// Its first line, or else its cell.
    pub fn place(&self) -> Option<Phrase> {
        let cell = || Some(say![self.map.as_ref()?, self.spot.map(|spot| say![" ", spot])]);
        self.origins.first().map(|line| say![line.clone()]).or_else(cell)
    }

    pub fn actor_id(&self) -> Option<ActorId> {
        self.actor.as_ref().map(|who| who.id)
    }
}
