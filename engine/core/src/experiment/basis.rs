//! What an experiment needs of a timeline: where it starts, where it stands, and its branches' edits.

use super::{Change, SetupError, Subject, Variant, unknown_name};
use crate::{
    explanation::Phrase,
    name::find_named,
    progress::{Cancelled, Progress},
    simulation::{Simulation, Turn},
    timeline::{Branch, BranchId, Moment, Recording, Timeline},
};

/// Other dice give other moments, so an intervention is made again at the start of its turn.
#[derive(Clone)]
pub(super) struct TimedEdits<E> {
    pub turn: Turn,
    moment: Moment,
    pub edits: Vec<E>,
    pub description: Phrase,
}

pub(super) struct BranchEdits<E> {
    id: BranchId,
    pub name: String,
    pub edits: Vec<TimedEdits<E>>,
}

/// It is cheap to take, and can go to another thread.
pub struct Basis<S: Simulation> {
    present: S,
    now: Moment,
    /// The run without edits.
    original: Recording<S>,
    branches: Vec<BranchEdits<S::Edit>>,
}

impl<S: Simulation> Basis<S> {
    pub fn of(timeline: &Timeline<S>) -> Self {
        let edits_of = |branch: &Branch<S>| {
            let timed = branch.interventions().iter().map(|made| TimedEdits {
                turn: made.at.turn,
                moment: made.at.moment,
                edits: made.edits.clone(),
                description: made.description.clone(),
            });
            BranchEdits { id: branch.id, name: branch.name.clone(), edits: timed.collect() }
        };
        let edited = timeline.branches().iter().filter(|branch| branch.id != BranchId::ORIGINAL);
        Self {
            present: timeline.sim().clone(),
            now: timeline.moment(),
            original: timeline
                .recording_of(BranchId::ORIGINAL)
                .unwrap_or_else(|| timeline.recording()),
            branches: edited.map(edits_of).collect(),
        }
    }

    /// The world as it was opened.
    pub fn origin(&self, progress: &Progress) -> Result<S, Cancelled> {
        self.start(&Subject::FromStart, &[], progress)
    }

    /// The branch whose edits a variant makes, if it names one.
    pub(super) fn branch_of(
        &self,
        variant: &Variant,
    ) -> Result<Option<&BranchEdits<S::Edit>>, SetupError> {
        let mut named = variant.changes.iter().filter_map(|change| match change {
            Change::Branch(name) => Some(name),
            _ => None,
        });
        let Some(name) = named.next() else { return Ok(None) };
        if named.next().is_some() {
            return Err("a variant takes the edits of one branch".into());
        }
        let all = || self.branches.iter();
        let by_number = all().find(|branch| branch.id.0.to_string() == *name);
        let found = by_number.or_else(|| find_named(name, all(), |branch| &branch.name));
        let unknown = || unknown_name("edited branch", name, all().map(|branch| &*branch.name));
        found.map(Some).ok_or_else(unknown)
    }

    /// The world that runs start from. To be set beside a branch, it must lack that branch's edits.
    pub(super) fn start(
        &self,
        subject: &Subject,
        branches: &[&BranchEdits<S::Edit>],
        progress: &Progress,
    ) -> Result<S, Cancelled> {
        let first_edits = branches.iter().filter_map(|branch| branch.edits.first());
        let moment = match (subject, first_edits.map(|edit| edit.moment).min()) {
            (Subject::FromStart | Subject::Scenario(_), _) => Moment(0),
            (_, Some(first_edit)) => first_edit.min(self.now),
            (_, None) => return Ok(self.present.clone()),
        };
        let mut original = self.original.clone();
        original.go_to(moment, progress)?;
        Ok(original.sim().clone())
    }
}
