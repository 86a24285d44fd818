//! The call that the Script tab shows, and the line of it that the user stands on.

use egui::Context;
use watchpost_core::{
    debugging::{Aim, LineStep, ScriptCall, Trace},
    game::Game,
    lua::{ScriptError, sandbox::Frame},
    name::Origin,
};

use crate::window::{
    session::{Command, Session},
    system::Job,
};

pub(super) struct OpenedCall {
    pub call: ScriptCall,
    pub trace: Option<Result<Trace, ScriptError>>,
    tracing: Option<Job<Result<Trace, ScriptError>>>,
    /// The number of the step that is about to run.
    pub step: usize,
    /// This is the stack at that step, innermost first, or at the one before until that has been read.
    pub frames: Vec<Frame>,
    reading: Option<Job<Vec<Frame>>>,
    /// The index of the frame whose variables are shown.
    pub frame: usize,
    /// The listing is to go to this line.
    pub goal: Option<Origin>,
}

impl OpenedCall {
    pub(super) fn new(ctx: &Context, call: ScriptCall, aim: Aim) -> Self {
        let mut opened = Self {
            call,
            trace: None,
            tracing: None,
            step: 0,
            frames: Vec::new(),
            reading: None,
            frame: 0,
            goal: None,
        };
        opened.go(ctx, aim);
        opened
    }

    pub(super) fn is_busy(&self) -> bool {
        self.tracing.is_some() || self.reading.is_some()
    }

    pub(super) fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()?.as_ref().ok()
    }

    pub(super) fn current(&self) -> Option<&LineStep> {
        self.trace()?.step(self.step)
    }

    /// Goes to a step. If it is not among those that are kept, the call is made again to find it.
    pub(super) fn go(&mut self, ctx: &Context, aim: Aim) {
        let trace = self.trace();
        match trace.and_then(|trace| trace.resolve(&aim)) {
            Some(step) => self.arrive(ctx, step),
            None if matches!(aim, Aim::After { .. } | Aim::Before { .. })
                && trace.is_some_and(|trace| trace.steps.len() == trace.length) => {}
            None => {
                let call = self.call.clone();
                self.tracing = Some(Job::spawn(ctx, "Following the call", move |progress| {
                    Trace::of(&call, &aim, progress)
                }));
            }
        }
    }

    fn arrive(&mut self, ctx: &Context, step: usize) {
        (self.step, self.frame) = (step, 0);
        self.goal = self.current().map(|step| step.at.clone());
        let call = self.call.clone();
        self.reading = Some(Job::spawn(ctx, "Reading the stack", move |_| {
            Trace::frames(&call, step).unwrap_or_default()
        }));
    }

    pub(super) fn tick<G: Game>(&mut self, ctx: &Context, session: &Session<G>) {
        if let Some(traced) = session.take_result(&mut self.tracing) {
            let aimed = traced.as_ref().ok().and_then(|trace| trace.aimed);
            if aimed.is_some() || self.trace.is_none() {
                self.trace = Some(traced);
                self.arrive(ctx, aimed.unwrap_or(0));
            }
        }
        if let Some(frames) = session.take_result(&mut self.reading) {
            self.frames = frames;
        }
    }

    /// Where a command that steps by line leads, if it is one and there is anywhere to go.
    pub(super) fn aim_of(&self, command: Command) -> Option<Aim> {
        let (step, depth) = (self.step, self.current()?.depth);
        let (has_earlier, has_later) = (step > 0, step + 1 < self.trace()?.length);
        match command {
            Command::LineOver if has_later => Some(Aim::After { step, depth }),
            Command::LineInto if has_later => Some(Aim::Step(step + 1)),
            Command::LineOut if has_later && self.frames.len() > 1 => {
                Some(Aim::After { step, depth: depth.checked_sub(1)? })
            }
            Command::LineBack if has_earlier => Some(Aim::Before { step, depth }),
            Command::LineBackInto if has_earlier => Some(Aim::Step(step - 1)),
            _ => None,
        }
    }
}
