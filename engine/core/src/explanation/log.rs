//! The tracer. A simulation reports to it as it goes; sentences are built only if someone listens.

use super::{Phrase, Who};
use crate::{
    debugging::ScriptCall,
    simulation::{ActorId, Turn},
};

/// One test that a decision goes through: a rung of a ladder, say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub number: Option<u8>,
    pub name: &'static str,
}

impl Stage {
    pub const fn named(name: &'static str) -> Self {
        Self { number: None, name }
    }
}

/// What came of one test in a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Taken,
    Skipped,
    NotReached,
    /// It is no choice, but what was seen or what came of it.
    Fact,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Taken => "taken",
            Self::Skipped => "skipped",
            Self::NotReached => "not reached",
            Self::Fact => "fact",
        }
    }
}

/// One test in a decision, with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub stage: Stage,
    pub verdict: Verdict,
    pub reason: Phrase,
    /// The smaller tests made within this stage.
    pub details: Vec<Phrase>,
}

/// Why one actor did one thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub who: Who,
    pub turn: Turn,
    pub lines: Vec<Line>,
    /// The calls to scripts that were made in its turn.
    pub hooks: Vec<ScriptCall>,
}

/// The kind of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter)]
pub enum Topic {
    Combat,
    Flight,
    Magic,
    Shooting,
    Death,
    Mind,
    Items,
    Travel,
    Spawn,
    Script,
    Error,
    Edit,
    /// Lights, sounds and the timers that drive them. They are listed only when they are asked for.
    Ambient,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Combat => "combat",
            Self::Flight => "flee",
            Self::Magic => "cast",
            Self::Shooting => "shoot",
            Self::Death => "death",
            Self::Mind => "mind",
            Self::Items => "items",
            Self::Travel => "travel",
            Self::Spawn => "spawn",
            Self::Script => "script",
            Self::Error => "error",
            Self::Edit => "edit",
            Self::Ambient => "ambient",
        }
    }
}

/// Something that happened in a run, put into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub turn: Turn,
    pub topic: Topic,
    /// The actor that it happened to.
    pub subject: Option<ActorId>,
    /// Where it happened, in a game that has several maps.
    pub map: Option<u16>,
    pub text: Phrase,
}

/// Hit points that an actor lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Injury {
    pub victim: ActorId,
    pub by: Option<ActorId>,
    pub amount: i64,
}

/// Whose decisions to trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Nobody,
    One(ActorId),
    Everyone,
}

/// Collects what a simulation reports. The default one listens to nothing but errors.
#[derive(Debug, Default)]
pub struct Log {
    pub focus: Focus,
    pub wants_events: bool,
    pub events: Vec<Event>,
    pub decisions: Vec<Decision>,
    /// Injuries are kept only if this is `Some`.
    pub injuries: Option<Vec<Injury>>,
    /// Every call to the scripts is kept, if this is `Some`.
    pub calls: Option<Vec<ScriptCall>>,
    /// The first thing that was due to run, and could not because the world's scripts are missing.
    pub unrun: Option<Phrase>,
    tracing: bool,
}

impl Log {
    pub fn new(focus: Focus) -> Self {
        Self { focus, ..Self::default() }
    }

    pub fn with_events(self) -> Self {
        Self { wants_events: true, ..self }
    }

    pub fn with_calls(self) -> Self {
        Self { calls: Some(Vec::new()), ..self }
    }

    #[inline]
    pub fn wants_calls(&self) -> bool {
        self.tracing || self.calls.is_some()
    }

    pub fn call(&mut self, call: ScriptCall) {
        if let Some(decision) = self.decisions.last_mut().filter(|_| self.tracing) {
            decision.hooks.push(call.clone());
        }
        if let Some(calls) = &mut self.calls {
            calls.push(call);
        }
    }

    /// The calls since this was last asked.
    pub fn take_calls(&mut self) -> Vec<ScriptCall> {
        self.calls.as_mut().map(std::mem::take).unwrap_or_default()
    }

    #[inline]
    pub fn event(
        &mut self,
        turn: Turn,
        topic: Topic,
        subject: Option<ActorId>,
        text: impl FnOnce() -> Phrase,
    ) {
        self.event_on(None, turn, topic, subject, text);
    }

    #[inline]
    pub fn event_on(
        &mut self,
        map: Option<u16>,
        turn: Turn,
        topic: Topic,
        subject: Option<ActorId>,
        text: impl FnOnce() -> Phrase,
    ) {
        if self.wants_events || topic == Topic::Error {
            self.events.push(Event { turn, topic, subject, map, text: text() });
        }
    }

    #[inline]
    pub fn harm(&mut self, victim: ActorId, by: Option<ActorId>, amount: i64) {
        if let Some(injuries) = self.injuries.as_mut().filter(|_| amount > 0) {
            injuries.push(Injury { victim, by, amount });
        }
    }

    /// Starts a decision. Lines are kept until [`Self::end`], if the actor is in focus.
    #[inline]
    pub fn begin(&mut self, actor: ActorId, turn: Turn, who: impl FnOnce() -> Who) {
        self.tracing = self.focus == Focus::Everyone || self.focus == Focus::One(actor);
        if self.tracing {
            self.decisions.push(Decision {
                who: who(),
                turn,
                lines: Vec::new(),
                hooks: Vec::new(),
            });
        }
    }

    #[inline]
    pub fn end(&mut self) {
        self.tracing = false;
    }

    #[inline]
    pub fn is_tracing(&self) -> bool {
        self.tracing
    }

    #[inline]
    pub fn line(&mut self, stage: Stage, verdict: Verdict, reason: impl FnOnce() -> Phrase) {
        if let Some(lines) = self.lines() {
            lines.push(Line { stage, verdict, reason: reason(), details: Vec::new() });
        }
    }

    /// Adds to the latest line.
    #[inline]
    pub fn detail(&mut self, text: impl FnOnce() -> Phrase) {
        if let Some(line) = self.lines().and_then(|lines| lines.last_mut()) {
            line.details.push(text());
        }
    }

    /// Gives the latest line its reason, once its details have settled it.
    #[inline]
    pub fn conclude(&mut self, reason: impl FnOnce() -> Phrase) {
        if let Some(line) = self.lines().and_then(|lines| lines.last_mut()) {
            line.reason = reason();
        }
    }

    /// Changes the latest line's verdict, for a stage that turned out not to apply.
    #[inline]
    pub fn revise(&mut self, verdict: Verdict) {
        if let Some(line) = self.lines().and_then(|lines| lines.last_mut()) {
            line.verdict = verdict;
        }
    }

    #[inline]
    fn lines(&mut self) -> Option<&mut Vec<Line>> {
        if self.tracing {
            self.decisions.last_mut().map(|decision| &mut decision.lines)
        } else {
            None
        }
    }
}
