//! What every simulation has in common, so that history, breakpoints and views are written once.

use std::{fmt, ops::Add};

use crate::{
    authoring::{EditScript, SourceFile},
    death::DeathRecord,
    explanation::{Log, Phrase, Who},
    hash::{Fingerprint, StateHash},
};

/// The number by which the game itself knows an actor, such as a guid or an entity's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct ActorId(pub u32);

impl fmt::Display for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// The game's own unit of time, which it may call a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Turn(pub u64);

impl Turn {
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    pub fn back(self, turns: u64) -> Self {
        Self(self.0.saturating_sub(turns))
    }
}

impl Add<u64> for Turn {
    type Output = Self;

    fn add(self, turns: u64) -> Self {
        Self(self.0.saturating_add(turns))
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A point on one of a simulation's maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub map: u16,
    pub x: i32,
    pub y: i32,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// The smallest move forward in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<A = Act> {
    Acted(A),
    /// Something other than an actor ran: a timer, a generator.
    Upkeep,
    /// The clock reached a new turn, in which nobody has acted yet.
    NewTurn,
}

impl<A> Step<A> {
    pub fn map<B>(self, convert: impl FnOnce(A) -> B) -> Step<B> {
        match self {
            Self::Acted(action) => Step::Acted(convert(action)),
            Self::Upkeep => Step::Upkeep,
            Self::NewTurn => Step::NewTurn,
        }
    }

    pub fn action(self) -> Option<A> {
        match self {
            Self::Acted(action) => Some(action),
            Self::Upkeep | Self::NewTurn => None,
        }
    }
}

/// An index into [`Simulation::CHOICES`]: the rung taken, or the state acted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice(pub u8);

impl Choice {
    pub fn name<S: Simulation>(self) -> &'static str {
        S::CHOICES.get(usize::from(self.0)).copied().unwrap_or_default()
    }

    pub fn named<S: Simulation>(name: &str) -> Option<Self> {
        let position = S::CHOICES.iter().position(|&known| known == name)?;
        position.try_into().ok().map(Self)
    }
}

/// A game's own words for the parts of [`Act`] and [`Vitals`] that not every game has.
/// Views leave out a part that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// This is the game's word for [`Vitals::area`].
    pub area: Option<&'static str>,
    /// This is the game's word for [`Vitals::resource`].
    pub resource: Option<&'static str>,
    /// This is the game's word for the rule that sets [`Act::overruled`].
    pub overruler: Option<&'static str>,
}

impl Terms {
    pub const NONE: Self = Self { area: None, resource: None, overruler: None };
}

/// The outline of one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Act {
    pub actor: ActorId,
    pub choice: Choice,
    /// A later rule overrode its choice.
    pub overruled: bool,
    pub from: Spot,
    /// Where it meant to step, whether or not it got there.
    pub intended: Spot,
    pub to: Spot,
    /// What it was making for.
    pub goal: Option<Spot>,
}

/// The values of an actor that lanes plot and breakpoints watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vitals {
    pub spot: Spot,
    pub hp: i64,
    pub max_hp: i64,
    /// What it spends on special actions.
    pub resource: i64,
    pub max_resource: i64,
    pub flags: u32,
    /// The corners of the rectangle that it is meant to stay in, the second one outside it.
    pub area: Option<[Spot; 2]>,
    /// The enemy that it most recently took on.
    pub enemy: Option<ActorId>,
    pub last_moved: Turn,
}

impl Vitals {
    /// `None` if it has no area.
    pub fn is_in_area(&self) -> Option<bool> {
        let Spot { map, x, y } = self.spot;
        let [from, to] = self.area?;
        Some(map == from.map && (from.x..to.x).contains(&x) && (from.y..to.y).contains(&y))
    }
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self(reason)
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self(reason.to_owned())
    }
}

/// A world that runs as a pure function of its start, its seed and the edits made to it.
///
/// A clone shares what was recorded of the future, and so replays it.
pub trait Simulation: Clone + Send + Sync + 'static {
    /// Everything that changes, in a form that is cheap to keep many of.
    type Snapshot: Clone + Send + Sync;
    type Edit: Clone + fmt::Debug + PartialEq + Send + Sync;

    /// What an actor can choose between. Saves hold these names, so none may change.
    const CHOICES: &'static [&'static str];
    /// The names of the flag bits, lowest first. Unassigned bits are empty.
    const FLAGS: [&'static str; 16];
    const TERMS: Terms = Terms::NONE;

    fn turn(&self) -> Turn;

    /// How many actions actors have taken since the world was opened.
    fn actions(&self) -> u64;

    fn step(&mut self, log: &mut Log) -> Step;

    /// Changes the world and says what changed. A refused edit changes nothing.
    fn apply(&mut self, edit: &Self::Edit, log: &mut Log) -> Result<Phrase, Refusal>;

    fn snapshot(&self) -> Self::Snapshot;

    /// Goes to a snapshot taken on this run, or on the shared past of the run it was forked from.
    fn restore(&mut self, snapshot: &Self::Snapshot);

    /// About how many bytes `snapshot` takes beyond what it shares with `earlier`.
    fn weigh(snapshot: &Self::Snapshot, earlier: Option<&Self::Snapshot>) -> usize;

    /// A copy that has forgotten the future, and so may take another course.
    fn fork(&self) -> Self {
        self.clone()
    }

    fn state_hash(&self) -> StateHash;

    /// Taken once a turn. A game may give the same value faster.
    fn fingerprint(&self) -> Fingerprint {
        let mut fingerprint = Fingerprint::after(self.actions());
        self.for_each_actor(&mut |id, vitals| {
            fingerprint.add(id, vitals.spot, vitals.hp, vitals.flags);
        });
        fingerprint
    }

    /// Visits every living actor.
    fn for_each_actor(&self, visit: &mut dyn FnMut(ActorId, Vitals));

    fn vitals(&self, actor: ActorId) -> Option<Vitals>;

    fn who(&self, actor: ActorId) -> Option<Who>;

    /// Those who have died since the world was opened, earliest first, if the game keeps a record.
    fn deaths(&self) -> Option<Vec<DeathRecord>> {
        None
    }

    /// The file that an origin names, if the world keeps its text.
    fn source_file(&self, _name: &str) -> Option<SourceFile> {
        None
    }

    /// What would make these edits last, were they made now. `None` in a game without scripts.
    fn edit_script(&self, _edits: &[Self::Edit]) -> Option<EditScript> {
        None
    }

    /// Steps until `turn` begins.
    fn run_to(&mut self, turn: Turn, log: &mut Log) {
        while self.turn() < turn {
            self.step(log);
        }
    }
}
