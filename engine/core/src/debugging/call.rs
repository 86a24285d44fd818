//! One call that a game made to its scripts.

use std::{fmt::Debug, sync::Arc};

use super::values::{HandleNames, Write, describe};
use crate::{
    explanation::Phrase,
    lua::{Script, ScriptError, Value, sandbox::Follower},
    name::Name,
    say,
    simulation::{ActorId, Turn},
};

/// A game's way to make one of its calls again.
pub trait Rerun: Debug + Send + Sync {
    /// Where the call is in the run's log. It tells the call from any other of that run.
    fn position(&self) -> usize;

    /// Makes the call again, as it was made, and changes nothing.
    fn rerun(&self, follower: &mut dyn Follower) -> Result<(), ScriptError>;

    fn source(&self, file: &str) -> Option<Script>;

    /// Lua that declares, as locals, those of the game's calls that a breakpoint's condition may
    /// make. It gets the player as its `...`.
    fn timeless_calls(&self) -> (&'static str, Value);
}

/// A call, with what the run itself knows of it.
#[derive(Clone, Debug)]
pub struct ScriptCall {
    pub function: Name,
    /// The name of the event that is its first argument, if that is one.
    pub event: Option<&'static str>,
    pub arguments: Vec<Value>,
    pub returned: Vec<Value>,
    /// It failed so, or else a call inside it did.
    pub error: Option<ScriptError>,
    /// What the game made of the answer.
    pub effect: Option<&'static str>,
    /// This is `None` where it is not known, as for the calls that build a world.
    pub turn: Option<Turn>,
    /// The actors among its arguments.
    pub actors: Vec<ActorId>,
    /// The first message that it gave the player.
    pub said: Option<Name>,
    /// What it changed of that which the game keeps for its scripts, such as quests.
    pub writes: Vec<Write>,
    pub scripts: Arc<dyn Rerun>,
}

impl PartialEq for ScriptCall {
    fn eq(&self, other: &Self) -> bool {
        let identity = |call: &'_ Self| {
            (call.scripts.position(), call.function.clone(), call.arguments.clone())
        };
        identity(self) == identity(other)
    }
}

impl Eq for ScriptCall {}

impl ScriptCall {
    /// Each argument, with the event by its name.
    pub fn argument_phrases(&self, names: HandleNames) -> Vec<Phrase> {
        let others = self.arguments.iter().skip(self.event.is_some().into());
        self.event
            .map(|event| say![event])
            .into_iter()
            .chain(others.map(|value| describe(value, names)))
            .collect()
    }

    /// `VargaHandler(CHAT, Varga #621, hero #9)`.
    pub fn title(&self, names: HandleNames) -> Phrase {
        say![&self.function, "(", Phrase::joined(self.argument_phrases(names), ", "), ")"]
    }

    /// `returns true, so the timer goes on`, or how it fails.
    pub fn outcome(&self, names: HandleNames) -> Phrase {
        if let Some(ScriptError { origin, message, .. }) = &self.error {
            return say![
                "fails",
                origin.clone().map(|origin| say![" at ", origin]),
                ": ",
                message.as_str()
            ];
        }
        let values = Phrase::joined(self.returned.iter().map(|value| describe(value, names)), ", ");
        let values = if values.is_empty() { say!["nothing"] } else { values };
        say!["returns ", values, self.effect.map(|effect| say![", ", effect])]
    }
}
