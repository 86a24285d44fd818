//! What a creature's AI is told and what it remembers.

use std::{collections::VecDeque, sync::Arc};

use watchpost_core::name::{Name, Origin};

use super::{
    AiFlags, Cell, Classes, CreatureId, FlagHistory, HashedIfSet, ItemKind, LocationId, Place, Rect,
};

/// The rectangle that `GUARD_AREA` and `PROTECT_AREA` read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Post {
    pub location: LocationId,
    pub rect: Rect,
}

impl Post {
    /// What a creature has until it is given a post.
    pub(crate) const UNSET: Self =
        Self { location: LocationId::NOWHERE, rect: Rect::sized(1, 1, 1, 2) };

    pub fn is_set(self) -> bool {
        self.location != LocationId::NOWHERE
    }

    pub fn contains(self, place: Place) -> bool {
        self.location == place.location && self.rect.contains(place.cell)
    }

    /// Where the leash pulls.
    pub fn centre(self) -> Place {
        self.location.at(self.rect.centre())
    }
}

/// A Lua function that a script step calls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Global(Name),
    /// A function value, by the number that the scripts gave it.
    Value(u32),
}

/// One command of an errand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ScriptStep {
    MovePoint(Place),
    DropItem(ItemKind),
    CollectMushroom,
    Call(Callee),
    /// A command that the game has no code for. It never ends.
    Unknown,
}

/// A script, which loops for ever.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Errand {
    pub steps: Arc<Vec<ScriptStep>>,
    pub next: usize,
    pub origin: Option<Origin>,
}

impl Errand {
    pub fn step(&self) -> Option<&ScriptStep> {
        self.steps.get(self.next)
    }
}

/// What decides a creature's turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Controller {
    Standard,
    /// The standard AI, with hooks from this Lua table.
    Lua(Name),
    /// `settled` once it has taken its place by the door.
    Shopkeeper {
        settled: bool,
    },
    Hero,
}

impl Controller {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Lua(_) => "lua",
            Self::Shopkeeper { .. } => "shopkeeper",
            Self::Hero => "hero",
        }
    }
}

/// A creature's flags, its post and its memories.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mind {
    pub controller: Controller,
    pub flags: AiFlags,
    pub flag_history: FlagHistory,
    pub enemy_classes: Classes,
    pub post: Post,
    pub post_origin: Option<Origin>,
    /// Turns until it next looks around.
    pub sleep_well: u8,
    /// Itself and the non-enemies counted at its last look, and their middle.
    pub friends: u16,
    pub pack_centre: Cell,
    /// The oldest is first. The game does not check for repeats.
    pub personal_enemies: Vec<CreatureId>,
    pub last_enemy: Option<CreatureId>,
    /// The cell that an unseen attack came from.
    pub hunting: Option<Cell>,
    pub companion: Option<CreatureId>,
    /// The stairs that it arrived by, which it does not notice.
    pub arrived_by: Option<Place>,
    pub known_traps: Vec<Place>,
    pub errand: Option<Errand>,
    /// The first member of its group: the only one that `v85` can rouse.
    pub heads_group: bool,
    /// It ran from its last fight.
    pub is_fleeing: bool,
    pub exploring: Exploring,
    pub route: HashedIfSet<Option<Arc<KeptRoute>>>,
}

/// A way that a creature planned on an earlier turn, and goes on following.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeptRoute {
    /// The cell that it was planned to, in the location that the creature was in.
    pub goal: Place,
    /// What is left of it. The first cell may be the one that the creature has just stepped on.
    pub cells: VecDeque<Cell>,
}

/// How far a creature with `EXPLORER_MOVE` has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Exploring {
    /// The unseen cell that it is making for.
    pub goal: Option<Place>,
    /// How many more times the rung is passed over, after a search that found nothing.
    pub pause: u8,
}

impl Mind {
    pub(crate) const MAX_PERSONAL_ENEMIES: usize = 5;

    /// Makes a mind with no memories, as at birth or after the game loads a save.
    pub fn new(controller: Controller, flags: AiFlags) -> Self {
        Self {
            controller,
            flags,
            flag_history: FlagHistory::default(),
            enemy_classes: Classes::DEFAULT_ENEMIES,
            post: Post::UNSET,
            post_origin: None,
            sleep_well: 0,
            friends: 1,
            pack_centre: Cell::default(),
            personal_enemies: Vec::new(),
            last_enemy: None,
            hunting: None,
            companion: None,
            arrived_by: None,
            known_traps: Vec::new(),
            errand: None,
            heads_group: false,
            is_fleeing: false,
            exploring: Exploring::default(),
            route: HashedIfSet(None),
        }
    }

    pub fn has(&self, flags: AiFlags) -> bool {
        self.flags.intersects(flags)
    }
}
