//! Everything in a level that changes.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    sync::Arc,
};

use watchpost_core::{
    rng::Rng,
    simulation::{ActorId, Turn},
};

use super::{
    monster::{Monster, Noise},
    play::Play,
    rules::Rules,
    space::{Bounds, Vec3, Yaw},
    train::TrainState,
};

/// Everything about a player that can change.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Player {
    /// Numbered on from the level's last entity.
    pub id: ActorId,
    pub origin: Vec3,
    pub yaw: Yaw,
    pub fall_speed: u16,
    pub health: i32,
    pub notarget: bool,
    /// `FL_DISGUISED`: monsters spot it without their sight sound.
    pub disguised: bool,
    pub walking_to: Option<Vec3>,
    pub last_moved: Turn,
}

impl Player {
    pub const HULL: Bounds = Bounds::column(16.0, -24.0, 32.0);
    pub(crate) const VIEW_HEIGHT: f64 = 22.0;
    pub const HEALTH: i32 = 100;
    pub(crate) const MOST: usize = 256;
}

/// A shot in flight.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Bolt {
    pub shooter: ActorId,
    pub origin: Vec3,
    /// Units a second.
    pub velocity: Vec3,
    pub damage: i32,
    pub expires: Turn,
}

/// How far a door is open, and which way it is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DoorState {
    /// Ticks of travel from where it starts.
    pub progress: u64,
    pub opening: bool,
    /// This is set while it is fully open and means to close.
    pub closes: Option<Turn>,
}

/// An entity's targets, waiting out its `delay`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Firing {
    pub due: Turn,
    pub source: ActorId,
    /// It fires the source's `pathtarget`, as a monster has arrived there.
    pub on_arrival: bool,
    pub activator: Option<ActorId>,
}

bitflags::bitflags! {
    /// What has happened to an entity other than a monster.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Marks: u8 {
        const REMOVED = 1;
        /// A combat point's name is erased by the first monster to pick it.
        const NAME_USED = 2;
        /// A combat point leads onward only once, an item is taken once, and a lift released once.
        const TARGET_USED = 4;
        /// A wall, trigger or laser is switched the other way from how it started. An item has
        /// appeared, or an exit is taken.
        const SWITCHED = 8;
    }
}

/// The monster that last found a player. For that tick and the next, the others look at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Finder {
    pub monster: ActorId,
    pub at: Turn,
}

/// A place where the player was, dropped when the one before went out of its view.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct TrailPoint {
    pub at: Vec3,
    pub made: Turn,
}

/// This adds nothing to a hash while it is empty, so that a run which does not use it keeps the
/// hashes that users have stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extra<T>(pub T);

impl<T: Default + PartialEq + Hash> Hash for Extra<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if self.0 != T::default() {
            self.0.hash(hasher);
        }
    }
}

/// Everything in a level that can change.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct State {
    pub now: Turn,
    /// The index of the next monster to think in this tick.
    pub cursor: usize,
    pub actions: u64,
    pub rng: Rng,
    pub rules: Rules,
    /// These are in entity order, as are the scene's spawns.
    pub monsters: Vec<Monster>,
    pub players: Vec<Player>,
    pub next_player: ActorId,
    pub sight_client: Option<ActorId>,
    /// The latest noise of each player, and the latest impact.
    pub noises: Vec<Noise>,
    pub bolts: Vec<Bolt>,
    /// These are in the order of the scene's doors.
    pub doors: Vec<DoorState>,
    pub firings: Vec<Firing>,
    pub marks: BTreeMap<ActorId, Marks>,
    /// This says when each trigger, door or button that has fired can fire again, and each running
    /// timer will.
    pub rearm: BTreeMap<ActorId, Turn>,
    /// How often each `trigger_counter` has been fired.
    pub counts: BTreeMap<ActorId, u32>,
    pub finder: Option<Finder>,
    /// The oldest is first.
    pub trail: Vec<TrailPoint>,
    /// These are in the order of the scene's trains.
    pub trains: Extra<Vec<TrainState>>,
    /// The scenario, once there is one.
    pub play: Extra<Option<Arc<Play>>>,
}

impl State {
    pub fn is_marked(&self, id: ActorId, marks: Marks) -> bool {
        self.marks.get(&id).is_some_and(|own| own.intersects(marks))
    }

    pub(super) fn marks_mut(&mut self, id: ActorId) -> &mut Marks {
        self.marks.entry(id).or_default()
    }
}
