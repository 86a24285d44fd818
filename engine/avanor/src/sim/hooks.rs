//! Where the simulation calls out to a world's scripts.

use watchpost_core::{
    explanation::{Log, Phrase},
    name::Name,
    say,
};

use super::{Callee, CreatureId, ItemId, LocationId, Place, Switch, World};

/// The events that handlers get, with the game's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LuaEvent {
    Move = 1,
    MoveIn = 2,
    MoveOut = 3,
    AiTurn = 5,
    PreMove = 6,
    Chat = 10,
    GiveItem = 11,
    Die = 12,
    Save = 98,
    Load = 99,
}

/// A function that an AI's Lua table may define.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AiHook {
    /// A boolean answer decides; any other leaves it to the standard test.
    IsEnemy,
    /// `true` skips the standard reaction.
    WasAttacked,
    /// `true` skips rousing the group.
    Died,
}

/// An occasion on which the world calls a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hook {
    /// A creature's or an area's handler: `function(event, creature, other)`.
    Event { function: Name, event: LuaEvent, creature: CreatureId, other: Option<CreatureId> },
    /// A creature's handler, as it is given something: `function(GIVE_ITEM, creature, giver, item)`.
    Gift { function: Name, creature: CreatureId, giver: CreatureId, item: ItemId },
    /// A scripted object, as it is used: `function(OUTER_USE, creature, object)`.
    Use { function: Name, creature: CreatureId, place: Place },
    /// A tool's `Use`: `function(stage, tool, creature)`. It is called first to start, and then to go on.
    Tool { function: Name, has_started: bool, tool: ItemId, creature: CreatureId },
    /// A potion's `OnDrink`, which gets its id first, or a scroll's `OnRead`.
    Consume { function: Name, potion: Option<Name>, creature: CreatureId },
    /// A method of the table named in `SetCreatureAI`.
    Ai { class: Name, hook: AiHook, creature: CreatureId, other: CreatureId },
    /// A location's timer. The rules say which answers make it repeat.
    Timer { function: Name, location: LocationId },
    /// A script's CALL step, which is done when the answer is `true`.
    Call { callee: Callee, creature: CreatureId },
    /// The later game's `OnCreatureDie`, called while the dead one is still on its cell.
    Died { creature: CreatureId, killer: Option<CreatureId> },
    /// A modifier's `EachTurn`, which may answer with a new strength.
    Modifier { function: Name, creature: CreatureId, strength: i32 },
    /// A map object's `OnRun`, which answers with its next wait.
    Object { function: Name, place: Place },
    /// A design's `OnCreate`, or its `OnOutfit` with the creature that gets the item.
    Item { function: Name, item: ItemId, creature: Option<CreatureId> },
}

impl Hook {
    /// Names what is called, for a sentence.
    pub(super) fn describe(&self, world: &World) -> Phrase {
        let who = |creature: &CreatureId| world[*creature].who();
        match self {
            Self::Event { function, creature, .. }
            | Self::Gift { function, creature, .. }
            | Self::Use { function, creature, .. }
            | Self::Tool { function, creature, .. }
            | Self::Consume { function, creature, .. }
            | Self::Modifier { function, creature, .. } => {
                say!["the handler ", function, " for ", who(creature)]
            }
            Self::Ai { class, creature, .. } => say!["the AI ", class, " of ", who(creature)],
            Self::Timer { function, location } => {
                say!["the timer ", function, " in ", &world[*location].id]
            }
            Self::Call { creature, .. } => say!["a CALL in the errand of ", who(creature)],
            Self::Died { .. } => say!["OnCreatureDie"],
            Self::Object { function, .. } | Self::Item { function, .. } => say![function],
        }
    }
}

/// What a hook returned, as far as the rules care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// There is no such function, or it failed.
    Unanswered,
    Nothing,
    Bool(bool),
    Number(i64),
}

impl World {
    /// Version 85 reads a handler's answer as a number, so `true` is no yes there.
    pub(crate) fn is_yes(&self, answer: Answer) -> bool {
        match answer {
            Answer::Number(number) => number != 0,
            Answer::Bool(truth) => truth && self.content.is_todays(),
            Answer::Nothing | Answer::Unanswered => false,
        }
    }

    /// Whether a timer that answers so is called again.
    pub(crate) fn timer_goes_on(&self, answer: Answer) -> bool {
        if self.rules.has(Switch::TimersNeedTrue) {
            answer == Answer::Bool(true)
        } else {
            !matches!(answer, Answer::Nothing | Answer::Number(0) | Answer::Bool(_))
        }
    }
}

/// The way in which the rules call a world's scripts.
pub trait Hooks {
    /// The script may change anything in the world, and may kill the creature.
    fn call(&mut self, world: &mut World, log: &mut Log, hook: Hook) -> Answer;

    /// Returns false for a save that was opened without its `world/` folder.
    fn has_scripts(&self) -> bool {
        true
    }
}

/// The hooks of a save that was opened without its `world/` folder.
#[derive(Clone, Copy, Debug)]
pub struct NoScripts;

impl Hooks for NoScripts {
    fn call(&mut self, _: &mut World, _: &mut Log, _: Hook) -> Answer {
        Answer::Unanswered
    }

    fn has_scripts(&self) -> bool {
        false
    }
}
