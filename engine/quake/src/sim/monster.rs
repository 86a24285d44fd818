//! Everything about one monster that changes.

use watchpost_core::simulation::{ActorId, Turn};

use super::{
    class::{Activity, named},
    flags::AiFlags,
    rules::SEARCH_GRACE_TICKS,
    space::{Blocker, Vec3, Yaw},
};

named! {
    /// The game stores no state: it follows from the enemy and the animation.
    Mode { Idle "IDLE", Search "SEARCH", Combat "COMBAT", Pain "PAIN", Death "DEATH" }
}

named! {
    AttackState { Straight "AS_STRAIGHT", Sliding "AS_SLIDING", Melee "AS_MELEE", Missile "AS_MISSILE" }
}

impl Mode {
    /// Whether the state diagram has an arrow from this state to the other.
    pub fn leads_to(self, other: Self) -> bool {
        self != other && self != Self::Death && (self, other) != (Self::Idle, Self::Search)
    }
}

impl AttackState {
    /// Its value in the game.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

named! {
    Life {
        /// A trigger spawn that nothing has fired.
        Unspawned "not spawned",
        /// Fired: it appears on the next tick.
        Arriving "about to spawn",
        Alive "alive",
        /// It blocks the way until its death animation ends.
        Dying "dying",
        Corpse "dead",
        Gibbed "gibbed",
        /// A `killtarget` has removed it.
        Removed "removed",
    }
}

impl Life {
    pub fn thinks(self) -> bool {
        matches!(self, Self::Alive | Self::Dying)
    }

    pub(crate) fn has_body(self) -> bool {
        self.thinks() || self == Self::Corpse
    }
}

/// A sound that monsters can hear.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Noise {
    pub at: Vec3,
    pub made: Turn,
    /// The player who made it, or `None` for an impact.
    pub by: Option<ActorId>,
}

/// What a monster is after.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Enemy {
    Actor(ActorId),
    Noise(Noise),
}

named! {
    /// Why a monster changed state. Some causes name another entity.
    Cause {
        Spawned "it spawned",
        Saw "it saw",
        Heard "it heard a noise",
        Alerted "it was alerted by",
        Triggered "it was triggered against",
        Hurt "it was hurt",
        LostSight "it lost sight of",
        SawAgain "it caught sight of",
        GaveUp "its search ran out without a sight of",
        EnemyGone "its enemy is dead or gone:",
        NoiseFaded "the noise is too old",
        Recovered "its pain animation ended",
        Killed "it was killed",
        Gibbed "it was gibbed",
        Edited "it was edited",
    }
}

/// A change of a monster's state, with its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    pub from: Mode,
    pub to: Mode,
    pub at: Turn,
    pub cause: Cause,
    pub other: Option<ActorId>,
}

/// Why a step was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Obstacle {
    /// A wall, a step too high, a clip brush or a body.
    Solid(Blocker),
    /// It is already inside this.
    Embedded(Blocker),
    Ledge,
    BadFooting,
    Liquid,
    /// A swimmer would leave the water.
    Dry,
    MidAir,
}

/// Where a monster is in its frame tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Animation {
    pub activity: Activity,
    /// Which of the activity's moves.
    pub variant: usize,
    /// The frame last run. `None` until the move's first.
    pub frame: Option<usize>,
    pub next_frame: Option<usize>,
}

/// The ticks at which a monster's waits end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timers {
    /// `pausetime`: it waits at a corner until this has passed.
    pub pause: Option<Turn>,
    pub search: Turn,
    pub trail: Turn,
    pub pain_debounce: Turn,
    /// No ranged attack before this.
    pub attack_ready: Turn,
    /// The visibility cache runs out at this tick.
    pub next_look: Turn,
    pub burst_end: Turn,
}

impl Timers {
    /// The last tick of a search for an enemy that stays out of sight.
    pub fn search_end(&self) -> Turn {
        self.search + SEARCH_GRACE_TICKS
    }
}

/// How deep in a liquid a monster is. The game calls it `waterlevel`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    #[default]
    Dry,
    Feet,
    Waist,
    Head,
}

/// Damage that no player or monster dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Harm {
    Drowning,
    /// A swimmer is out of the water.
    Stranding,
    Slime,
    Lava,
    /// A `trigger_hurt`, a laser or a door.
    Entity(ActorId),
}

/// What the level does to a monster, whatever it decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Physics {
    /// Units a second, while it falls or is thrown.
    pub velocity: Vec3,
    /// This stays as it was while the monster is inside something.
    pub on_ground: bool,
    /// `FL_PARTIALGROUND`: its footing is bad and it found no way on, so it may step off an edge.
    pub may_step_off: bool,
    pub depth: Depth,
    /// It begins to drown at this tick.
    pub breath_ends: Turn,
    /// Drowning can hurt it again at this tick.
    pub next_gasp: Turn,
    /// Slime or lava can hurt it again at this tick.
    pub next_burn: Turn,
    pub last_harm: Option<Harm>,
}

/// Everything about a monster that can change.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Monster {
    pub id: ActorId,
    pub life: Life,
    pub origin: Vec3,
    pub yaw: Yaw,
    pub ideal_yaw: Yaw,
    pub physics: Physics,
    pub health: i32,
    pub flags: AiFlags,
    pub attack_state: AttackState,
    pub animation: Animation,
    pub enemy: Option<Enemy>,
    /// The path corner or combat point that it is making for.
    pub move_target: Option<ActorId>,
    /// It has yet to use its `combattarget`.
    pub has_combat_target: bool,
    pub last_sighting: Option<Vec3>,
    /// Where it was going before it took a detour.
    pub detour_goal: Option<Vec3>,
    /// Which way it strafes next.
    pub strafes_left: bool,
    pub alerted_by: Option<ActorId>,
    pub timers: Timers,
    pub transition: Transition,
    /// What refused the first direction that it tried in its latest step, if anything did.
    pub obstacle: Option<Obstacle>,
    pub last_moved: Turn,
}

impl Monster {
    pub fn mode(&self) -> Mode {
        match self.life {
            Life::Unspawned | Life::Arriving => Mode::Idle,
            Life::Dying | Life::Corpse | Life::Gibbed | Life::Removed => Mode::Death,
            Life::Alive if self.animation.activity == Activity::Pain => Mode::Pain,
            Life::Alive if self.enemy.is_none() => Mode::Idle,
            Life::Alive if self.flags.contains(AiFlags::LOST_SIGHT) => Mode::Search,
            Life::Alive => Mode::Combat,
        }
    }

    /// Its enemy, unless that is only a noise.
    pub fn foe(&self) -> Option<ActorId> {
        match self.enemy? {
            Enemy::Actor(id) => Some(id),
            Enemy::Noise(_) => None,
        }
    }

    /// Whether firing its `targetname` can spawn or rouse it.
    pub fn answers_triggers(&self) -> bool {
        matches!(self.life, Life::Alive | Life::Unspawned)
    }

    pub(crate) fn is_rooted(&self) -> bool {
        self.flags.intersects(AiFlags::ROOTED)
    }
}
