//! One of the doctor's reports, with the place in the timeline that it was made from.

use watchpost_core::{
    explanation::Phrase,
    findings::{Finding, Fix, Report, Severity},
    game::Game,
    simulation::Turn,
    timeline::{Lineage, Mark, Target},
};

use crate::window::{
    session::{Request, Session},
    tools::common::phrase::turn_or_before,
};

#[derive(Clone)]
pub(super) struct Examination<E> {
    pub report: Report<E>,
    pub from: Mark,
    pub lineage: Lineage,
}

impl<E: Clone> Examination<E> {
    /// The examination may have begun in the middle of its first turn.
    pub(super) fn target(&self, turn: Turn) -> Target {
        if turn == self.from.turn { Target::Moment(self.from.moment) } else { Target::Turn(turn) }
    }

    /// The turn to show a finding on.
    pub(super) fn onset(&self, finding: &Finding<E>) -> Option<Turn> {
        let since = finding.since?;
        // Its last step was on that turn, so by the next it stands where it is stuck.
        Some(since + u64::from(since > self.from.turn && finding.severity == Severity::Stuck))
    }

    /// Its turn, with "or before" if it was so already at the earliest moment that is known.
    pub(super) fn date<G: Game<Edit = E>>(&self, since: Turn, session: &Session<G>) -> Phrase {
        turn_or_before(
            since,
            if since == self.report.from { since } else { session.timeline.first_turn() },
        )
    }

    pub(super) fn go_to<G: Game<Edit = E>>(&self, finding: &Finding<E>, session: &Session<G>) {
        if let Some(turn) = self.onset(finding) {
            session.send(Request::Seek(self.target(turn)));
        }
        match (finding.actor_id(), finding.spot) {
            (Some(actor), _) => session.send(Request::Select(actor)),
            (None, Some(spot)) => session.send(Request::Locate(spot)),
            (None, None) => {}
        }
    }

    pub(super) fn apply<G: Game<Edit = E>>(&self, fix: &Fix<E>, session: &Session<G>) {
        session.send(Request::Seek(self.target(fix.at)));
        session.send(Request::Edit(fix.edits.clone()));
    }
}
