//! Two branches side by side: where they part, and how to see both at one time.

use super::{Mark, Moment, Recording, Target};
use crate::{
    explanation::{Decision, Focus, Log},
    progress::{Cancelled, Progress},
    simulation::{Act, Simulation, Step, Turn},
};

/// How far past the longer branch to look for a difference.
const LOOKAHEAD_TURNS: u64 = 200;

/// One branch's part in the first action that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    /// This is the moment just after the step in which the branches part.
    pub at: Mark,
    /// `None` if nobody on this branch acted again.
    pub act: Option<Act>,
    pub decision: Option<Decision>,
}

/// Where two branches part, or how far they are alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    Parted(Box<[Side; 2]>),
    /// Every action was the same up to this turn.
    Alike(Turn),
}

impl<S: Simulation> Recording<S> {
    /// Finds the first action that is not the same here and on `other`.
    pub fn compare(
        &mut self,
        other: &mut Self,
        progress: &Progress,
    ) -> Result<Comparison, Cancelled> {
        let end = self.frontier.turn.max(other.frontier.turn) + LOOKAHEAD_TURNS;
        let Some(fork) = self.first_edit_not_shared(other) else {
            return Ok(Comparison::Alike(end));
        };
        self.go_to(fork, progress)?;
        other.go_to(fork, progress)?;
        let (mut turn, mut log) = (self.now().turn, Log::default());
        progress.plan(end.since(turn));
        loop {
            let acts = [self.next_act(end, &mut log), other.next_act(end, &mut log)];
            log.events.clear();
            let outline = |run: &Self, act: Option<Act>| act.map(|act| (run.now().turn, act));
            if outline(self, acts[0]) != outline(other, acts[1]) {
                let sides = [self.side(acts[0], progress)?, other.side(acts[1], progress)?];
                return Ok(Comparison::Parted(Box::new(sides)));
            }
            if acts[0].is_none() {
                return Ok(Comparison::Alike(end));
            }
            progress.advance(self.now().turn.since(turn))?;
            turn = self.now().turn;
        }
    }

    /// Takes `other` as far into the same turn as this recording is.
    pub fn align(mut self, other: &mut Self, progress: &Progress) -> Result<(), Cancelled> {
        let now = self.now();
        self.go_to(now.turn, progress)?;
        other.go_to(now.turn, progress)?;
        let target = Target::Action(other.now().actions + now.actions - self.now().actions);
        while !target.is_reached_at(other.now()) && other.now().turn == now.turn {
            other.step(&mut Log::default());
        }
        Ok(())
    }

    fn first_edit_not_shared(&self, other: &Self) -> Option<Moment> {
        let (ours, theirs) = (&self.cursor.interventions, &other.cursor.interventions);
        let shared = ours.iter().zip(theirs).take_while(|(a, b)| a.lineage == b.lineage).count();
        ours.get(shared).into_iter().chain(theirs.get(shared)).map(|edit| edit.at.moment).min()
    }

    fn next_act(&mut self, end: Turn, log: &mut Log) -> Option<Act> {
        while self.now().turn < end {
            if let Step::Acted(act) = self.step(log) {
                return Some(act);
            }
        }
        None
    }

    /// Takes the latest step again, this time with its reasons.
    fn side(&mut self, act: Option<Act>, progress: &Progress) -> Result<Side, Cancelled> {
        let at = self.now();
        let mut log = Log::new(act.map_or(Focus::Nobody, |act| Focus::One(act.actor)));
        self.go_to(at.moment.previous(), progress)?;
        self.step(&mut log);
        Ok(Side { at, act, decision: log.decisions.pop() })
    }
}
