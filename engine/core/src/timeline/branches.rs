//! Edits, the branches that they start, undo, and bookmarks.

use std::{collections::BTreeSet, mem, sync::Arc};

use super::{Intervention, Lineage, Mark, Moment, Seek, Timeline, cursor::Cursor};
use crate::{
    explanation::{Log, Phrase},
    simulation::{Refusal, Simulation},
};

/// Each step of undo holds a world.
const UNDO_DEPTH: usize = 100;

/// Names one branch of a timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BranchId(pub u32);

impl BranchId {
    /// The run without edits, which is always there.
    pub const ORIGINAL: Self = Self(0);
}

/// A moment that the user has named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub at: Mark,
    pub name: String,
}

/// Where a branch stands, and how far it has been run.
pub(super) struct BranchState<S: Simulation> {
    pub cursor: Cursor<S>,
    pub frontier: Mark,
}

impl<S: Simulation> BranchState<S> {
    fn new(cursor: Cursor<S>) -> Self {
        Self { frontier: cursor.mark(), cursor }
    }
}

/// One course of events.
pub struct Branch<S: Simulation> {
    pub id: BranchId,
    pub name: String,
    /// The branch that it left, and where.
    pub parent: Option<(BranchId, Mark)>,
    /// These are in order of time.
    pub bookmarks: Vec<Bookmark>,
    pub(super) state: BranchState<S>,
}

impl<S: Simulation> Branch<S> {
    pub(super) fn original(cursor: Cursor<S>) -> Self {
        let (id, name) = (BranchId::ORIGINAL, "Original".to_owned());
        Self { id, name, parent: None, bookmarks: Vec::new(), state: BranchState::new(cursor) }
    }

    pub fn frontier(&self) -> Mark {
        self.state.frontier
    }

    /// Every edit on the way to its frontier, inherited ones too.
    pub fn interventions(&self) -> &[Arc<Intervention<S::Edit>>] {
        &self.state.cursor.interventions
    }

    pub fn lineage(&self) -> Lineage {
        self.state.cursor.final_lineage()
    }
}

/// One step of undo or redo. It holds whichever side of the edit is not in the timeline.
pub(super) struct UndoStep<S: Simulation> {
    intervention: Arc<Intervention<S::Edit>>,
    /// The branch on which the edit was made.
    on: BranchId,
    swap: Swap<S>,
}

enum Swap<S: Simulation> {
    Exchange(BranchState<S>),
    Remove(BranchId),
    Insert(Branch<S>),
}

impl<S: Simulation> Timeline<S> {
    pub fn branch(&self) -> &Branch<S> {
        &self.branches[self.current]
    }

    pub fn branches(&self) -> &[Branch<S>] {
        &self.branches
    }

    /// The edits that have gone into the world as it stands.
    pub fn interventions_so_far(&self) -> &[Arc<Intervention<S::Edit>>] {
        self.cursor().met()
    }

    /// Makes all of the edits or none. They start a branch, unless they only add to the end of one.
    pub fn edit(&mut self, edits: Vec<S::Edit>, log: &mut Log) -> Result<Phrase, Refusal> {
        if edits.is_empty() {
            return Err(Refusal("there is nothing to change".to_owned()));
        }

        let state = BranchState::new(self.cursor().diverge(edits, log)?);

        let intervention = Arc::clone(&state.cursor.met()[state.cursor.met().len() - 1]);
        let description = intervention.description.clone();
        let on = self.branch().id;
        let swap = if on != BranchId::ORIGINAL && self.moment() == self.frontier().moment {
            Swap::Exchange(mem::replace(&mut self.branches[self.current].state, state))
        } else {
            Swap::Remove(self.start_branch(state))
        };
        if self.undo.len() == UNDO_DEPTH {
            self.undo.remove(0);
        }
        self.undo.push(UndoStep { intervention, on, swap });
        self.redo.clear();
        self.drop_unused_keyframes();
        Ok(description)
    }

    fn start_branch(&mut self, state: BranchState<S>) -> BranchId {
        self.branches_made += 1;
        let (id, now, parent) = (BranchId(self.branches_made), self.now(), self.branch());
        let bookmarks = parent.bookmarks.iter().filter(|mark| mark.at <= now).cloned().collect();
        let (name, parent) = (format!("What if {}", id.0), Some((parent.id, now)));
        self.current = self.branches.len();
        self.branches.push(Branch { id, name, parent, bookmarks, state });
        id
    }

    /// What [`Self::undo`] would take back.
    pub fn undoable(&self) -> Option<&Phrase> {
        self.undo.last().map(|change| &change.intervention.description)
    }

    pub fn redoable(&self) -> Option<&Phrase> {
        self.redo.last().map(|change| &change.intervention.description)
    }

    /// Takes back the latest edit and begins a seek to where it was made.
    pub fn undo(&mut self, log: &mut Log) -> Option<Seek> {
        let change = self.undo.pop()?;
        let (change, seek) = self.reverse(change, log)?;
        self.redo.push(change);
        Some(seek)
    }

    pub fn redo(&mut self, log: &mut Log) -> Option<Seek> {
        let change = self.redo.pop()?;
        let (change, seek) = self.reverse(change, log)?;
        self.undo.push(change);
        Some(seek)
    }

    fn reverse(&mut self, change: UndoStep<S>, log: &mut Log) -> Option<(UndoStep<S>, Seek)> {
        let UndoStep { intervention, on, swap } = change;
        self.current = self.index_of(on)?;
        let swap = match swap {
            Swap::Exchange(state) => {
                let branch = &mut self.branches[self.current];
                branch.bookmarks.retain(|bookmark| bookmark.at <= state.frontier);
                Swap::Exchange(mem::replace(&mut branch.state, state))
            }
            // A branch is listed after its parent, so the parent keeps its index.
            Swap::Remove(id) => Swap::Insert(self.branches.remove(self.index_of(id)?)),
            Swap::Insert(branch) => {
                let id = branch.id;
                self.current = self.branches.len();
                self.branches.push(branch);
                Swap::Remove(id)
            }
        };
        let seek = self.arrive(intervention.at.moment, log);
        Some((UndoStep { intervention, on, swap }, seek))
    }

    /// Takes another branch and begins a seek: to the same turn, or to its end if it is shorter.
    pub fn switch_to(&mut self, id: BranchId, log: &mut Log) -> Option<Seek> {
        let now = self.now();
        self.current = self.index_of(id)?;
        let end = self.frontier();
        let latest_edit = self.branch().interventions().iter().rfind(|e| e.at.turn == now.turn);
        Some(match latest_edit.map(|edit| edit.at.moment) {
            _ if end.turn < now.turn => self.arrive(end.moment, log),
            Some(edited) => self.arrive(edited, log),
            None => self.arrive(now.turn, log),
        })
    }

    /// Begins a seek on a branch that `log` has not been following.
    pub(super) fn arrive(&mut self, target: impl Into<super::Target>, log: &mut Log) -> Seek {
        let origin = Arc::clone(&self.keyframes.origin);
        log.events.clear();
        log.decisions.clear();
        self.cursor_mut().restore(&origin);
        self.cursor_mut().meet_edits(log);
        Seek { jumped: true, ..self.begin_seek(target, log) }
    }

    pub fn rename_branch(&mut self, id: BranchId, name: String) {
        if let Some(index) = self.index_of(id) {
            self.branches[index].name = name;
        }
    }

    /// Deletes an edited branch other than the current one for good, and says whether it did.
    pub fn delete_branch(&mut self, id: BranchId) -> bool {
        let deletable = |&index: &usize| index != self.current && id != BranchId::ORIGINAL;
        let Some(index) = self.index_of(id).filter(deletable) else { return false };
        let deleted = self.branches.remove(index);
        self.current -= usize::from(index < self.current);
        for (parent, _) in self.branches.iter_mut().filter_map(|branch| branch.parent.as_mut()) {
            if *parent == id {
                *parent = deleted.parent.map_or(BranchId::ORIGINAL, |(grandparent, _)| grandparent);
            }
        }
        self.undo.clear();
        self.redo.clear();
        self.drop_unused_keyframes();
        true
    }

    /// Bookmarks this moment, or renames the bookmark that is here.
    pub fn add_bookmark(&mut self, name: String) {
        let at = self.now();
        self.put_bookmark(Bookmark { at, name });
    }

    /// Adds a bookmark to this branch, in place of any at the same moment.
    pub fn put_bookmark(&mut self, bookmark: Bookmark) {
        let bookmarks = &mut self.branches[self.current].bookmarks;
        match bookmarks.binary_search_by_key(&bookmark.at.moment, |other| other.at.moment) {
            Ok(index) => bookmarks[index] = bookmark,
            Err(index) => bookmarks.insert(index, bookmark),
        }
    }

    pub fn remove_bookmark(&mut self, moment: Moment) {
        self.branches[self.current].bookmarks.retain(|bookmark| bookmark.at.moment != moment);
    }

    /// Whether closing would lose an edit.
    pub fn has_unsaved_edits(&self) -> bool {
        self.branches.iter().any(|branch| !self.saved.contains(&branch.lineage()))
    }

    pub fn lineages(&self) -> Vec<Lineage> {
        self.branches.iter().map(Branch::lineage).collect()
    }

    /// Notes that a file holds the branches with these lineages.
    pub fn mark_saved(&mut self, lineages: Vec<Lineage>) {
        self.saved = lineages;
    }

    pub(super) fn index_of(&self, id: BranchId) -> Option<usize> {
        self.branches.iter().position(|branch| branch.id == id)
    }

    fn drop_unused_keyframes(&mut self) {
        // What can be undone leads back to runs whose edits are all still on some branch.
        let edits = self.branches.iter().flat_map(Branch::interventions);
        let in_use: BTreeSet<_> = edits.map(|edit| edit.lineage).collect();
        let root = self.cursor().lineage_after(0);
        self.keyframes.retain_lineages(|of| of == root || in_use.contains(&of));
    }
}
