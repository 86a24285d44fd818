//! Putting a whole timeline in a `.wpsave`, and taking it out again.
//!
//! The origin, the present and the end of each branch are stored as states, so they open as they
//! were even in a release that would replay differently. What lies between them is replayed.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use super::{
    Branch, BranchId, Intervention, Lineage, Mark, Moment, Recording, Timeline,
    branches::Run,
    cursor::Cursor,
    keyframes::Keyframe,
    records::{History, Position, SavedBranch, SavedIntervention},
};
use crate::{
    explanation::{Phrase, say},
    formats::wpsave::{Appendix, Save, WpsaveError, stored::Stored},
    progress::Progress,
    simulation::Simulation,
};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
const MAX_BRANCHES: usize = 1000;
const MAX_INTERVENTIONS: usize = 50_000;

/// A simulation that a `.wpsave` can hold.
pub trait Storable: Simulation<Edit: Stored> + Stored + Into<Save> {}

impl<S: Simulation<Edit: Stored> + Stored + Into<Save>> Storable for S {}

/// All that is to be saved of a timeline, detached from it so that another thread can write it.
pub struct Archive<S: Simulation> {
    branches: Vec<(SavedBranch, Recording<S>)>,
    current: usize,
    breakpoints: Vec<super::Breakpoint>,
}

/// An intervention, after the index of the one before it.
type Link<E> = (Option<usize>, Arc<Intervention<E>>);

fn position<S: Simulation>(cursor: &Cursor<S>) -> Position {
    Position { at: cursor.mark(), is_fresh: cursor.is_fresh }
}

fn check_size(branches: usize, interventions: usize) -> Result<(), WpsaveError> {
    if branches > MAX_BRANCHES || interventions > MAX_INTERVENTIONS {
        let limits =
            format!("a save holds at most {MAX_BRANCHES} branches and {MAX_INTERVENTIONS} edits");
        return Err(WpsaveError::Unwritable(limits));
    }
    Ok(())
}

impl<S: Storable> Archive<S> {
    pub fn write(self, path: &Path, progress: &Progress) -> Result<(), WpsaveError> {
        let (present, history) = self.pack(progress)?;
        present.into().write_with(path, &history)
    }

    fn pack(self, progress: &Progress) -> Result<(S, Appendix), WpsaveError> {
        let present = self.branches[self.current].1.cursor.clone();
        let mut origin = self.branches[0].1.cursor.clone();
        origin.restore(&self.branches[0].1.keyframes[0]);
        let (mut interventions, mut branches, mut indices) =
            (Vec::new(), Vec::new(), BTreeMap::new());
        for (index, (mut branch, mut recording)) in self.branches.into_iter().enumerate() {
            for intervention in &recording.cursor.interventions {
                let Intervention { at, edits, description, lineage } = &**intervention;
                let place = *indices.entry(*lineage).or_insert(interventions.len());
                if place == interventions.len() {
                    let (after, edits) = (branch.last_intervention, Appendix::of(edits)?);
                    interventions.push(SavedIntervention {
                        after,
                        at: *at,
                        edits,
                        description: description.clone(),
                    });
                }
                branch.last_intervention = Some(place);
            }
            let end = recording.frontier;
            recording.go_to(end, progress).map_err(|it| WpsaveError::Unwritable(it.to_string()))?;
            branch.frontier = position(&recording.cursor);
            let is_held = index == self.current && end == present.mark()
                || index == 0 && end.moment == Moment(0);
            branch.world = (!is_held).then(|| Appendix::of(recording.sim())).transpose()?;
            branches.push(branch);
        }
        check_size(branches.len(), interventions.len())?;
        let history = History {
            release: RELEASE.to_owned(),
            origin: Appendix::of(&origin.sim)?,
            interventions,
            branches,
            current: self.current,
            now: position(&present),
            breakpoints: self.breakpoints,
        };
        Ok((present.sim, Appendix::of(&history)?))
    }
}

impl<S: Storable> Timeline<S> {
    pub fn archive(&self) -> Archive<S> {
        let detach = |(index, branch): (usize, &Branch<S>)| {
            let saved = SavedBranch {
                id: branch.id,
                name: branch.name.clone(),
                parent: branch.parent,
                bookmarks: branch.bookmarks.clone(),
                last_intervention: None,
                frontier: position(&branch.run.cursor),
                world: None,
            };
            (saved, self.record(index))
        };
        let branches = self.branches.iter().enumerate().map(detach).collect();
        Archive { branches, current: self.current, breakpoints: self.breakpoints.clone() }
    }

    /// The timeline that a file held around `present`, if it held one. `notes` hears of any doubt.
    pub fn reopen(present: S, history: &Appendix, notes: &mut Vec<Phrase>) -> Self {
        if history.is_empty() {
            return Self::new(present);
        }
        let rebuilt = history.read().and_then(|history: History| {
            if history.release != RELEASE {
                notes.push(say![
                    "This was saved by Watchpost ",
                    history.release.as_str(),
                    ". The start, the present and the end of each branch are as they were saved; \
                     the turns between are replayed by this release, and may differ."
                ]);
            }
            Self::rebuild(&present, history)
        });
        rebuilt.unwrap_or_else(|error| {
            notes.push(say![
                "Its past, branches and bookmarks cannot be read (",
                error.to_string(),
                "), so only the present was opened."
            ]);
            Self::new(present)
        })
    }

    fn rebuild(present: &S, history: History) -> Result<Self, WpsaveError> {
        check_size(history.branches.len(), history.interventions.len())?;
        let mut timeline = Self::new(history.origin.read()?);
        let start = timeline.branches.remove(0).run.cursor;
        let mut pool = Vec::<Link<S::Edit>>::new();
        for SavedIntervention { after, at, edits, description } in history.interventions {
            ensure(after.is_none_or(|after| pool.get(after).is_some_and(|(_, it)| it.at <= at)))?;
            pool.push((
                after,
                Arc::new(Intervention {
                    at,
                    edits: edits.read()?,
                    description,
                    lineage: Lineage::fresh(),
                }),
            ));
        }
        for (index, saved) in history.branches.into_iter().enumerate() {
            let SavedBranch { id, name, parent, mut bookmarks, last_intervention, frontier, world } =
                saved;
            ensure(
                last_intervention
                    .is_none_or(|last| pool.get(last).is_some_and(|(_, it)| it.at <= frontier.at)),
            )?;
            ensure(timeline.index_of(id).is_none() && (index == 0) == (id == BranchId::ORIGINAL))?;
            ensure((index == 0) == last_intervention.is_none() && id.0 < u32::MAX / 2)?;
            let chain = std::iter::successors(last_intervention, |&at| pool[at].0);
            let mut interventions: Vec<_> = chain.map(|at| Arc::clone(&pool[at].1)).collect();
            interventions.reverse();
            let end = match world {
                Some(world) => world.read()?,
                None if index == history.current && history.now.at == frontier.at => {
                    present.clone()
                }
                None => start.sim.clone(),
            };
            let mut cursor =
                start.resumed(end, frontier.at.moment, frontier.is_fresh, interventions);
            timeline.keep_stored(&cursor, frontier.at)?;
            if index == history.current {
                ensure(history.now.at <= frontier.at)?;
                cursor = start.resumed(
                    present.clone(),
                    history.now.at.moment,
                    history.now.is_fresh,
                    cursor.interventions,
                );
                timeline.keep_stored(&cursor, history.now.at)?;
            }
            bookmarks.retain(|bookmark| bookmark.at <= frontier.at);
            bookmarks.sort_by_key(|bookmark| bookmark.at);
            timeline.branches_made = timeline.branches_made.max(id.0);
            timeline.branches.push(Branch {
                id,
                name,
                parent,
                bookmarks,
                run: Run { cursor, frontier: frontier.at },
            });
        }
        ensure(history.current < timeline.branches.len())?;
        (timeline.current, timeline.breakpoints) = (history.current, history.breakpoints);
        timeline.mark_saved(timeline.lineages());
        Ok(timeline)
    }

    fn keep_stored(&mut self, cursor: &Cursor<S>, at: Mark) -> Result<(), WpsaveError> {
        let origin = self.origin();
        ensure(cursor.mark() == at && at.turn >= origin.turn && at.actions >= origin.actions)?;
        self.keyframes.insert(cursor.lineage(), Keyframe { is_stored: true, ..cursor.keyframe() });
        Ok(())
    }
}

fn ensure(holds: bool) -> Result<(), WpsaveError> {
    if holds {
        Ok(())
    } else {
        Err(WpsaveError::Damaged("its branches do not fit together".to_owned()))
    }
}
