//! What a kind of monster is made of: figures and frame tables, and no code.

use std::{collections::BTreeMap, sync::Arc};

use strum::IntoEnumIterator as _;
use watchpost_core::name::Name;

use super::{
    flags::AiFlags,
    rules::Rulings,
    space::{Bounds, Vec3},
    stock,
};

/// Declares an enum whose variants have the names that files and views use.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident $text:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
        pub enum $name { $($(#[$about])* $variant),* }

        impl $name {
            pub(crate) const NAMES: &[&str] = &[$($text),*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn from_name(name: &str) -> Option<Self> {
                <Self as strum::IntoEnumIterator>::iter().find(|value| value.name() == name)
            }
        }
    };
}
pub(super) use named;

named! {
    /// The per-type callbacks that choose an animation.
    Activity {
        Stand "stand", Walk "walk", Run "run", Attack "attack", Melee "melee", Pain "pain", Die "die",
    }
}

named! {
    /// The function that a frame runs with its distance.
    Ai {
        Stand "ai_stand", Walk "ai_walk", Run "ai_run", Charge "ai_charge",
        /// Moves along its facing and decides nothing.
        Move "ai_move",
    }
}

named! {
    Action {
        Fire "fire",
        /// Fires, and holds the frame for 3 to 10 ticks.
        Burst "burst",
        Strike "strike",
        /// Strikes in melee range, and otherwise fires.
        FireOrStrike "fire_or_strike",
        /// Nine times in ten, the next frame is the first.
        MostlyRestart "mostly_restart",
        Duck "duck",
        Rise "rise",
    }
}

named! {
    Locomotion { Walk "walk", Fly "fly", Swim "swim", Fixed "none" }
}

named! {
    /// A move's end function.
    Ending {
        Loop "loop",
        /// Goes back to what its situation calls for: running, patrolling or standing.
        Resume "resume",
        Corpse "corpse",
    }
}

/// What a monster does in one tick of an animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub ai: Ai,
    pub distance: f64,
    pub action: Option<Action>,
}

/// `mmove_t`. It has at least one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub frames: Vec<Frame>,
    pub ending: Ending,
    /// Frames before this are a lead-in, played once.
    pub loop_from: usize,
}

impl Activity {
    pub(crate) fn usual_ai(self) -> Ai {
        match self {
            Self::Stand => Ai::Stand,
            Self::Walk => Ai::Walk,
            Self::Run => Ai::Run,
            Self::Attack | Self::Melee => Ai::Charge,
            Self::Pain | Self::Die => Ai::Move,
        }
    }

    /// A move of this activity's usual AI function and ending.
    pub fn frames(self, distances: &[f64]) -> Move {
        let frame = |&distance| Frame { ai: self.usual_ai(), distance, action: None };
        let ending = match self {
            Self::Stand | Self::Walk | Self::Run => Ending::Loop,
            Self::Attack | Self::Melee | Self::Pain => Ending::Resume,
            Self::Die => Ending::Corpse,
        };
        Move { frames: distances.iter().map(frame).collect(), ending, loop_from: 0 }
    }

    /// A class may lack these, and then does not do them.
    pub(crate) fn is_optional(self) -> bool {
        matches!(self, Self::Attack | Self::Melee | Self::Pain)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u8 {
        /// Chases in `AS_SLIDING`: straight on, without steering.
        const SLIDES = 1;
        /// Ignores its frames' distances: 8 a tick, or 10 toward an enemy seen at 1000 or more.
        const CONSTANT_SPEED = 2;
        /// Leaves no corpse.
        const EXPLODES = 4;
        /// Other monsters do not turn on it for a stray hit.
        const FEARED = 8;
        const NO_PAIN_ON_NIGHTMARE = 16;
    }
}

/// A type's own `checkattack`: it comes before the general rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnAttackCheck {
    pub within: f64,
    pub percent: i64,
}

/// A kind of monster, with its figures and its animations.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: Name,
    pub health: i32,
    pub gib_health: i32,
    pub hull: Bounds,
    pub view_height: f64,
    /// Degrees a tick.
    pub yaw_speed: f64,
    /// Multiplies every frame's distance.
    pub scale: f64,
    pub locomotion: Locomotion,
    pub flags: AiFlags,
    pub traits: Traits,
    pub own_check: Option<OwnAttackCheck>,
    /// Forward, right and up from the origin.
    pub muzzle: Vec3,
    pub bolt_damage: i32,
    pub bolt_speed: f64,
    pub melee_damage: i32,
    /// An [`Activity`] is an index into this. One of an activity's moves is picked at random each time
    /// it starts.
    pub moves: [Vec<Move>; 7],
}

impl Class {
    pub(crate) const MAX_FRAMES: usize = 1000;
    pub(crate) const MAX_MOVES: usize = 64;

    pub fn moves(&self, activity: Activity) -> &[Move] {
        &self.moves[activity as usize]
    }

    pub fn can(&self, activity: Activity) -> bool {
        !self.moves(activity).is_empty()
    }

    pub(crate) fn set_moves(&mut self, activity: Activity, moves: Vec<Move>) {
        self.moves[activity as usize] = moves;
    }

    /// Sets how it gets about, and the eye height and turning speed that go with that.
    pub(crate) fn set_locomotion(&mut self, locomotion: Locomotion) {
        self.locomotion = locomotion;
        (self.view_height, self.yaw_speed) = match locomotion {
            Locomotion::Walk | Locomotion::Fixed => (25.0, 20.0),
            Locomotion::Fly => (25.0, 10.0),
            Locomotion::Swim => (10.0, 10.0),
        };
    }

    /// Says what would keep the simulation from running it.
    pub fn check(&self) -> Result<(), String> {
        let within = |name: &str, value: f64, low: f64, high: f64| {
            let sound = (low..=high).contains(&value);
            sound
                .then_some(())
                .ok_or_else(|| format!("{name} is {value}; it must be from {low} to {high}"))
        };
        within("health", self.health.into(), 1.0, 1e6)?;
        within("gib_health", self.gib_health.into(), -1e6, 0.0)?;
        within("bolt_damage", self.bolt_damage.into(), 0.0, 1e6)?;
        within("melee_damage", self.melee_damage.into(), 0.0, 1e6)?;
        within("bolt_speed", self.bolt_speed, 1.0, 1e5)?;
        within("yaw_speed", self.yaw_speed, 1.0, 360.0)?;
        within("scale", self.scale, 0.01, 16.0)?;
        within("view_height", self.view_height, -1024.0, 1024.0)?;
        for size in self.hull.size().to_array() {
            within("a side of the box", size, 1.0, 2048.0)?;
        }
        for offset in [self.muzzle, self.hull.min].into_iter().flat_map(Vec3::to_array) {
            within("an offset of the box or muzzle", offset, -1024.0, 1024.0)?;
        }
        for activity in Activity::iter() {
            let (name, moves) = (activity.name(), self.moves(activity));
            let fewest = if activity.is_optional() { 0.0 } else { 1.0 };
            within(
                &format!("the number of {name} moves"),
                moves.len() as f64,
                fewest,
                Self::MAX_MOVES as f64,
            )?;
            for Move { frames, ending, loop_from } in moves {
                let count = frames.len() as f64;
                within(
                    &format!("the number of {name} frames"),
                    count,
                    1.0,
                    Self::MAX_FRAMES as f64,
                )?;
                within("loop_from", *loop_from as f64, 0.0, count - 1.0)?;
                frames.iter().try_for_each(|frame| {
                    within("a frame's distance", frame.distance, -256.0, 256.0)
                })?;
                if (*ending == Ending::Corpse) != (activity == Activity::Die) {
                    return Err("die moves, and no others, end in \"corpse\"".to_owned());
                }
            }
        }
        Ok(())
    }
}

/// The classes that a level's monsters are drawn from.
#[derive(Clone, Debug, PartialEq)]
pub struct Bestiary(BTreeMap<Name, Arc<Class>>);

impl FromIterator<Class> for Bestiary {
    fn from_iter<I: IntoIterator<Item = Class>>(classes: I) -> Self {
        Self(classes.into_iter().map(|class| (class.name.clone(), Arc::new(class))).collect())
    }
}

impl Bestiary {
    pub fn stock(rulings: Rulings) -> Self {
        stock::classes(rulings).into_iter().collect()
    }

    /// Takes the classes that no script has changed from another rule set's stock.
    pub(crate) fn restocked(&self, from: Rulings, to: Rulings) -> Self {
        let [old, new] = [from, to].map(Self::stock);
        let swap = |class: &Class| match (old.get(&class.name), new.get(&class.name)) {
            (Some(old), Some(new)) if **old == *class => Class::clone(new),
            _ => class.clone(),
        };
        let kept = self.classes().filter(|class| {
            new.get(&class.name).is_some()
                || old.get(&class.name).is_none_or(|old| **old != **class)
        });
        let added = new.classes().filter(|class| self.get(&class.name).is_none());
        kept.map(swap).chain(added.cloned()).collect()
    }

    pub fn get(&self, classname: &str) -> Option<&Arc<Class>> {
        self.0.get(classname)
    }

    pub fn insert(&mut self, class: Class) {
        self.0.insert(class.name.clone(), Arc::new(class));
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.0.values().map(Arc::as_ref)
    }

    /// What a `monster_*` that nobody has described is taken to be: a soldier.
    pub(crate) fn stand_in(classname: &str) -> Class {
        stock::soldier(classname, 30)
    }

    /// Whether an entity of this classname thinks.
    pub(crate) fn is_monster(&self, classname: &str) -> bool {
        self.0.contains_key(classname)
            || (classname.starts_with("monster_") && !stock::PROPS.contains(&classname))
    }
}
