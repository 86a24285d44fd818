//! Finding one line among all that a call runs.

use std::ops::ControlFlow;

use super::{ScriptCall, Write, changes, condition::LineCondition};
use crate::{
    lua::{
        Reply, Request, ScriptError, Value,
        sandbox::{Detail, Follower, Globals, Pause, Variable, Watched},
    },
    name::{Name, Origin},
    progress::Progress,
};

/// Which of the lines that a call runs is wanted. Those lines are counted from 0, as steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aim {
    Step(usize),
    /// The first time that this line is about to run with the condition true. An empty one always is.
    Line {
        at: Origin,
        condition: String,
    },
    /// The last time that this line runs, or else the last step of all.
    Last(Option<Origin>),
    /// The last line to change the variable or the field with this path.
    Change(Name),
    /// The first line to be given this by the game.
    Given(Value),
    /// The first step after this one that is no deeper than that.
    After {
        step: usize,
        depth: usize,
    },
    /// The last step before this one that is no deeper than that.
    Before {
        step: usize,
        depth: usize,
    },
}

/// What a search of a call came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Found {
    pub step: usize,
    pub at: Origin,
    /// For a change, this is what changed.
    pub write: Option<Write>,
}

impl Aim {
    /// Where a call is best opened: at its error, or else at its start.
    pub fn usual(call: &ScriptCall) -> Self {
        call.error.as_ref().map_or(Self::Step(0), |error| Self::Last(error.origin.clone()))
    }

    pub(super) fn find(
        &self,
        call: &ScriptCall,
        progress: &Progress,
    ) -> Result<Option<Found>, ScriptError> {
        let condition = match self {
            Self::Line { condition, .. } if !condition.trim().is_empty() => {
                Some(LineCondition::new(condition, call.scripts.timeless_calls())?)
            }
            _ => None,
        };
        let mut search = Search {
            aim: self,
            progress,
            condition,
            watched: None,
            open: Vec::new(),
            steps: 0,
            found: Ok(None),
        };
        call.scripts.rerun(&mut search)?;
        if let (Self::Last(_), Ok(None)) = (self, &search.found) {
            return Ok(search.open.pop().map(|(step, _, at)| Found { step, at, write: None }));
        }
        search.found
    }
}

struct Search<'a> {
    aim: &'a Aim,
    progress: &'a Progress,
    condition: Option<LineCondition>,
    watched: Option<(Watched, Variable)>,
    /// For each function on the stack, this has its latest step, its depth and that step's line.
    open: Vec<(usize, usize, Origin)>,
    steps: usize,
    found: Result<Option<Found>, ScriptError>,
}

impl Search<'_> {
    /// Blames the latest step for any change since the last look.
    fn look_for_change(&mut self, globals: Globals) {
        let (Aim::Change(path), Some((watched, before))) = (self.aim, &mut self.watched) else {
            return;
        };
        let now = globals.read(watched, Detail::WHOLE);
        if now != *before {
            let mut writes = changes(&[std::mem::replace(before, now.clone())], &[now]).into_iter();
            if let Some((write, (step, _, at))) =
                writes.find(|write| write.touches(path)).zip(self.open.last())
            {
                self.found = Ok(Some(Found { step: *step, at: at.clone(), write: Some(write) }));
            }
        }
    }
}

impl Follower for Search<'_> {
    fn begin(&mut self, globals: &Globals) {
        if let Aim::Change(path) = self.aim {
            let watched = globals.watch(path);
            let before = globals.read(&watched, Detail::WHOLE);
            self.watched = Some((watched, before));
        }
    }

    fn line(&mut self, pause: &Pause) -> ControlFlow<()> {
        self.look_for_change(pause.globals);
        let step = self.steps;
        self.steps += 1;
        self.open.retain(|&(_, depth, _)| depth < pause.depth);
        self.open.push((step, pause.depth, pause.at.clone()));
        let (is_match, is_last_chance) = match self.aim {
            Aim::Step(wanted) => (step == *wanted, step >= *wanted),
            Aim::Line { at, .. } if *at == pause.at => {
                match self.condition.as_mut().map_or(Ok(true), |it| it.holds(pause)) {
                    Ok(holds) => (holds, holds),
                    Err(error) => {
                        self.found = Err(format!("its condition fails: {}", error.message).into());
                        (false, true)
                    }
                }
            }
            Aim::Last(at) => (at.as_ref() == Some(&pause.at), false),
            Aim::After { step: from, depth } => [step > *from && pause.depth <= *depth; 2].into(),
            Aim::Before { step: from, depth } => {
                (step < *from && pause.depth <= *depth, step >= *from)
            }
            Aim::Given(_) => (false, matches!(self.found, Ok(Some(_)))),
            Aim::Line { .. } | Aim::Change(_) => (false, false),
        };
        if is_match {
            self.found = Ok(Some(Found { step, at: pause.at.clone(), write: None }));
        }
        if is_last_chance || self.progress.advance(0).is_err() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn request(&mut self, line: &Origin, _: &Request, reply: &Reply) {
        if let (Aim::Given(wanted), Ok(values), Ok(None)) = (self.aim, reply, &self.found)
            && values.contains(wanted)
        {
            let asker = self.open.iter().rfind(|(.., at)| at == line);
            self.found =
                Ok(asker.map(|(step, _, at)| Found { step: *step, at: at.clone(), write: None }));
        }
    }

    fn end(&mut self, globals: &Globals) {
        self.look_for_change(*globals);
    }
}
