//! What a breakpoint can wait for inside the scripts.

use std::ops::ControlFlow;

use super::{Aim, ScriptCall, changes};
use crate::{
    explanation::Phrase,
    lua::{
        Handle, ScriptError, Value,
        sandbox::{Detail, Follower, Globals, Pause, Variable},
    },
    name::{Name, Origin, is_named},
    progress::Progress,
    say,
};

/// Something that a call may do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// It is about to run this line, with the condition true. An empty one always is.
    Line {
        at: Origin,
        condition: String,
    },
    Error,
    /// It is a call of this function.
    Hook(Name),
    /// It changes the quest, flag, variable or field with this name.
    Change(Name),
}

/// A call that has done what a trigger waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triggered {
    pub call: ScriptCall,
    /// This leads to the line that did it.
    pub aim: Aim,
    pub text: Phrase,
}

impl Trigger {
    pub fn describe(&self) -> Phrase {
        match self {
            Self::Line { at, condition } if condition.trim().is_empty() => {
                say!["a script reaches ", at.clone()]
            }
            Self::Line { at, condition } => {
                say!["a script reaches ", at.clone(), " with “", condition.as_str(), "” true"]
            }
            Self::Error => say!["a script fails"],
            Self::Hook(function) => say![function, " is called"],
            Self::Change(name) => say!["a script changes ", name],
        }
    }

    /// A condition that cannot be worked out counts as fired, so that the user hears of it.
    pub fn test(&self, call: &ScriptCall, progress: &Progress) -> Option<Triggered> {
        let names = |handle: Handle| say![Value::Handle(handle).to_string()];
        let (aim, what) = match self {
            Self::Error => {
                call.error.is_some().then(|| (Aim::usual(call), call.outcome(&names)))?
            }
            Self::Hook(function) => {
                is_named(&call.function, function).then(|| (Aim::Step(0), say!["is called"]))?
            }
            Self::Line { at, condition } => {
                let aim = Aim::Line { at: at.clone(), condition: condition.clone() };
                match aim.find(call, progress) {
                    Ok(found) => (Aim::Step(found?.step), say!["reaches ", at.clone()]),
                    Err(ScriptError { message, .. }) => {
                        let unconditional = Aim::Line { at: at.clone(), condition: String::new() };
                        let step = unconditional.find(call, progress).ok()??.step;
                        (Aim::Step(step), say!["reaches ", at.clone(), ", but ", message])
                    }
                }
            }
            Self::Change(name) => {
                let (aim, write) = if let Some(write) =
                    call.writes.iter().find(|write| write.touches(name))
                {
                    (Aim::Last(write.origin.clone()), write.clone())
                } else {
                    let found = is_changed(call, name)
                        .then(|| Aim::Change(name.clone()).find(call, progress))?
                        .ok()??;
                    (Aim::Step(found.step), super::Write { origin: Some(found.at), ..found.write? })
                };
                (
                    aim,
                    say![
                        "changes ",
                        write.describe(&names),
                        write.origin.map(|at| say![", at ", at])
                    ],
                )
            }
        };
        Some(Triggered { call: call.clone(), aim, text: say![&call.function, " ", what] })
    }
}

/// Compares a variable before and after a call, which is far quicker than after each line.
fn is_changed(call: &ScriptCall, path: &str) -> bool {
    struct Ends<'a>(&'a str, Vec<Variable>);
    impl Follower for Ends<'_> {
        fn begin(&mut self, globals: &Globals) {
            self.1.push(globals.read(&globals.watch(self.0), Detail::WHOLE));
        }

        fn line(&mut self, _: &Pause) -> ControlFlow<()> {
            ControlFlow::Break(())
        }

        fn end(&mut self, globals: &Globals) {
            self.begin(globals);
        }
    }
    let mut ends = Ends(path, Vec::new());
    call.scripts.rerun(&mut ends).is_ok()
        && ends.1.len() == 2
        && changes(&ends.1[..1], &ends.1[1..]).iter().any(|write| write.touches(path))
}
