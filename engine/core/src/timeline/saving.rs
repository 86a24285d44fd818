//! Putting a whole timeline in a `.wpsave`.
//!
//! The origin, the present and the end of each branch are stored as states, so they open as they
//! were even in a release that would replay differently. What lies between them is replayed.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use xxhash_rust::xxh3::xxh3_64;

use super::{Branch, Breakpoint, Lineage, Moment, Recording, Timeline, fingerprints::Fingerprints};
use crate::{
    experiment::Setup,
    progress::Progress,
    wpsave::{self, Storable, Stored, WpsaveError, encode, v2, v3},
};

const MAX_BRANCHES: usize = 1000;
const MAX_INTERVENTIONS: usize = 50_000;

/// A hash of the running program. A run is a pure function, so the program that made a history
/// need not replay it to know that it would come out the same.
pub(super) static BUILD_ID: LazyLock<Option<u64>> = LazyLock::new(|| {
    std::env::current_exe().and_then(std::fs::read).ok().map(|program| xxh3_64(&program))
});

/// All that is to be saved of a timeline, detached from it so that another thread can write it.
pub struct Archive<S: Storable> {
    branches: Vec<(v2::Branch, Recording<S>)>,
    current: usize,
    breakpoints: Vec<Breakpoint>,
    fingerprints: Fingerprints,
    experiment: Option<Setup>,
    has_build_id: bool,
}

pub(super) fn check_size(branches: usize, interventions: usize) -> Result<(), WpsaveError> {
    if branches > MAX_BRANCHES || interventions > MAX_INTERVENTIONS {
        let limits =
            format!("a save holds at most {MAX_BRANCHES} branches and {MAX_INTERVENTIONS} edits");
        return Err(WpsaveError::Unwritable(limits));
    }
    Ok(())
}

impl<S: Storable> Timeline<S> {
    pub fn archive(&self) -> Archive<S> {
        let detach = |(index, branch): (usize, &Branch<S>)| {
            let saved = v2::Branch {
                id: branch.id.store(),
                name: branch.name.store(),
                parent: branch.parent.store(),
                bookmarks: branch.bookmarks.store(),
                last_intervention: None,
                frontier: branch.state.cursor.position().store(),
                world: None,
            };
            (saved, self.record(index))
        };
        Archive {
            branches: self.branches.iter().enumerate().map(detach).collect(),
            current: self.current,
            breakpoints: self.breakpoints.clone(),
            fingerprints: self.fingerprints.clone(),
            experiment: None,
            has_build_id: true,
        }
    }
}

impl<S: Storable> Archive<S> {
    /// Makes the same bytes in every build. Such a save is always replayed when it is opened.
    pub fn without_build_id(self) -> Self {
        Self { has_build_id: false, ..self }
    }

    /// Keeps an experiment's set-up, which [`wpsave::SavedHistory::experiment`] gives back.
    pub fn with_experiment(self, experiment: Option<Setup>) -> Self {
        Self { experiment, ..self }
    }

    pub fn write(self, path: &Path, progress: &Progress) -> Result<(), WpsaveError> {
        wpsave::write_bytes(&self.into_bytes(progress)?, path)
    }

    pub fn into_bytes(self, progress: &Progress) -> Result<Vec<u8>, WpsaveError> {
        let present = self.branches[self.current].1.cursor.clone();
        let mut origin = self.branches[0].1.cursor.clone();
        origin.restore(&self.branches[0].1.keyframes[0]);
        let mut history = v3::History {
            build: if self.has_build_id { *BUILD_ID } else { None },
            origin: encode(&origin.sim.store())?,
            fingerprints: self.fingerprints.of(origin.lineage()).store(),
            interventions: Vec::new(),
            jumps: Vec::new(),
            branches: Vec::new(),
            current: self.current.store(),
            now: present.position().store(),
            breakpoints: self.breakpoints.iter().map(Breakpoint::store::<S>).collect(),
        };
        let mut indices: BTreeMap<Lineage, Option<u64>> = [(origin.lineage(), None)].into();
        for (index, (mut branch, mut recording)) in self.branches.into_iter().enumerate() {
            for intervention in &recording.cursor.interventions {
                let unlisted = Some(history.interventions.len().store());
                let listed = *indices.entry(intervention.lineage).or_insert(unlisted);
                if listed == unlisted {
                    history.interventions.push(v2::Intervention {
                        after: branch.last_intervention,
                        at: intervention.at.store(),
                        edits: encode(&intervention.edits.store())?,
                        description: intervention.description.store(),
                        fingerprints: self.fingerprints.of(intervention.lineage).store(),
                    });
                }
                branch.last_intervention = listed;
            }
            let end = recording.frontier;
            recording.go_to(end, progress).map_err(WpsaveError::unwritable)?;
            branch.frontier = recording.cursor.position().store();
            let is_held = index == self.current && end == present.mark()
                || index == 0 && end.moment == Moment(0);
            if !is_held {
                branch.world = Some(encode(&recording.sim().store())?);
            }
            history.branches.push(branch);
        }
        for jump in present.jumps.iter() {
            if let Some(&after) = indices.get(&jump.lineage) {
                let world = encode(&jump.sim.store())?;
                history.jumps.push(v2::Jump { after, position: jump.position.store(), world });
            }
        }
        check_size(history.branches.len(), history.interventions.len())?;
        let mut records = encode(&history)?;
        if let Some(setup) = &self.experiment {
            records.extend(encode(&setup.store())?);
        }
        wpsave::with_history(&present.sim, &records)
    }
}
