//! Moving through time, a slice of each frame at a time, so that the window stays live.

use std::time::{Duration, Instant};

use watchpost_core::{
    explanation::{Log, Phrase},
    game::Game,
    simulation::Step,
    timeline::{Mark, Seek, Stop, Target, Timeline, Watch},
};

use super::{
    goal::{Goal, Running},
    request::{Notice, Request},
    state::Session,
};

/// How long each frame may spend stepping.
const SLICE: Duration = Duration::from_millis(25);
/// Faster than this, nobody can follow the arrows, so they are not worked out.
const READABLE_SPEED: u32 = 10;
/// How long to wait for an actor, or for anyone, to act.
const MOST_TURNS_WAITED: u64 = 100;

impl<G: Game> Session<G> {
    pub(crate) fn is_running(&self) -> bool {
        self.is_going_somewhere() || self.is_preparing()
    }

    pub(crate) fn is_going_somewhere(&self) -> bool {
        self.running.is_some()
    }

    pub(crate) fn is_playing(&self) -> bool {
        matches!(self.running, Some(Running::Toward { goal: Goal::Playing(_), .. }))
    }

    pub(super) fn is_too_fast_to_follow(&self) -> bool {
        self.is_running() && !(self.is_playing() && self.pace.turns_per_second <= READABLE_SPEED)
    }

    /// Where a run that has an end is going, and where it began.
    fn course(&self) -> Option<(Target, Mark)> {
        match *self.running.as_ref()? {
            Running::Toward { goal: Goal::Turn(turn), from, .. } => Some((turn.into(), from)),
            Running::Seeking(seek) => Some((seek.target, seek.from)),
            Running::Toward { .. } => None,
        }
    }

    pub(crate) fn destination(&self) -> Option<Target> {
        self.course().map(|(target, _)| target)
    }

    /// Says how far a run that has an end has got, from 0 to 1.
    pub(crate) fn progress(&self) -> Option<f32> {
        let (target, from) = self.course()?;
        let (behind, ahead) = target.way(from, self.timeline.now());
        Some(behind as f32 / (behind + ahead).max(1) as f32)
    }

    pub(crate) fn run_toward(&mut self, goal: Goal) {
        let watch = self.timeline.watch(self.game().evaluator());
        self.running = Some(Running::Toward { goal, from: self.timeline.now(), watch });
    }

    pub(crate) fn stop(&mut self) {
        if self.running.take().is_some() {
            self.look_ahead();
        }
    }

    pub(crate) fn seek(&mut self, target: Target) {
        self.travel(|timeline, log| Some(timeline.begin_seek(target, log)));
    }

    /// Carries on a seek that `begin` starts: an undo, say, or a change of branch.
    pub(crate) fn travel(
        &mut self,
        begin: impl FnOnce(&mut Timeline<G>, &mut Log) -> Option<Seek>,
    ) {
        let mut log = self.log();
        let lineage = self.timeline.lineage();
        let Some(seek) = begin(&mut self.timeline, &mut log) else { return };
        if self.timeline.lineage() != lineage {
            self.events.clear();
        }
        self.forget_since(seek);
        self.running = Some(Running::Seeking(seek));
        self.work(log, 0.0);
    }

    /// Arrives at once, for an edit that is meant for where the seek ends.
    pub(super) fn finish_seek(&mut self) {
        while matches!(self.running, Some(Running::Seeking(_))) {
            self.work(self.log(), 0.0);
        }
    }

    /// Drops the events that the replay is about to log again.
    fn forget_since(&mut self, seek: Seek) {
        if seek.jumped {
            self.events.retain(|event| event.turn < seek.from.turn);
            self.decision = None;
        }
    }

    /// Does this frame's share of the run under way.
    pub(crate) fn advance(&mut self, ctx: &egui::Context) {
        self.prepare(ctx);
        if self.is_preparing() {
            return;
        }
        if self.is_running() {
            self.work(self.log(), ctx.input(|input| input.unstable_dt));
        }
        match self.running {
            Some(Running::Toward { goal: Goal::Playing(due), .. }) => {
                ctx.request_repaint_after_secs(
                    (1.0 - due).max(0.0) / self.pace.turns_per_second as f32,
                );
            }
            Some(_) => ctx.request_repaint(),
            None => {}
        }
    }

    fn work(&mut self, mut log: Log, elapsed_seconds: f32) {
        let Some(mut running) = self.running.take() else { return };
        let deadline = Instant::now() + SLICE;
        let before = self.timeline.moment();
        let goes_on = match &mut running {
            Running::Seeking(seek) => loop {
                let arrived = self.timeline.resume(*seek, 500, &mut log);
                if arrived || Instant::now() > deadline {
                    break !arrived;
                }
            },
            Running::Toward { goal, from, watch } => {
                if let Goal::Playing(due) = goal {
                    let speed = self.pace.turns_per_second as f32;
                    // A slow frame or a long pause must not pile up a burst of turns.
                    *due = (*due + elapsed_seconds * speed).min(1.0 + speed / 10.0);
                }
                self.step_toward(goal, *from, watch, deadline, &mut log)
            }
        };
        let is_waiting = goes_on && self.timeline.moment() == before;
        self.running = goes_on.then_some(running);
        if !is_waiting {
            self.refresh(log);
        }
    }

    /// Whether the run goes on in the next frame.
    fn step_toward(
        &mut self,
        goal: &mut Goal,
        from: Mark,
        watch: &mut Watch<G>,
        deadline: Instant,
        log: &mut Log,
    ) -> bool {
        while !matches!(*goal, Goal::Playing(due) if due < 1.0) {
            let (step, fired) = self.timeline.step_watching(watch, log);
            let turn = self.game().turn();
            let arrived = match (&mut *goal, step) {
                (Goal::Action(actor), Step::Acted(act)) => {
                    actor.is_none_or(|actor| actor == act.actor)
                }
                (Goal::Action(actor), _) => {
                    turn.since(from.turn) > MOST_TURNS_WAITED
                        || actor.is_some_and(|actor| self.game().vitals(actor).is_none())
                }
                (Goal::Orders, _) => self.game().is_done_playing(),
                (Goal::FirstFailure, _) => {
                    self.game().is_done_playing() || self.game().has_failed_a_step()
                }
                (Goal::Turn(end), _) => turn >= *end,
                (Goal::Playing(due), Step::NewTurn) => {
                    *due -= 1.0;
                    false
                }
                (Goal::Playing(_), _) => false,
            };
            let fired = fired
                .or_else(|| arrived.then(|| self.timeline.finish_watching(watch, log)).flatten());
            if arrived || fired.is_some() {
                if let Some(stop) = fired {
                    self.announce(&stop);
                }
                return false;
            }
            if step == Step::NewTurn && Instant::now() > deadline {
                break;
            }
        }
        true
    }

    pub(crate) fn announce(&mut self, stop: &Stop) {
        stop.seek.into_iter().for_each(|seek| self.forget_since(seek));
        let hits = Phrase::joined(stop.hits.iter().map(|hit| hit.text.clone()), "; ");
        self.notify(Notice::Done(format!("Breakpoint: {hits}")));
        if let Some(actor) = stop.hits.iter().find_map(|hit| hit.actor) {
            self.send(Request::Select(actor));
        }
        if let Some(triggered) = stop.hits.iter().find_map(|hit| hit.call.as_ref()) {
            self.show_call(&triggered.call, triggered.aim.clone());
        }
    }
}
