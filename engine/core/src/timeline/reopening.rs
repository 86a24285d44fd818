//! Making a timeline from the history in a `.wpsave`.

use std::sync::Arc;

use super::{
    Bookmark, Branch, Intervention, Lineage, Timeline,
    branches::BranchState,
    cursor::{Cursor, Jump},
    keyframes::Keyframe,
    outline::{Outline, Point},
    replay_check,
    saving::BUILD_ID,
};
use crate::{
    explanation::Phrase,
    progress::Progress,
    say,
    wpsave::{Loaded, SavedHistory, Storable},
};

impl<S: Storable> Timeline<S> {
    /// The timeline that a file held around `present`, if it held one. A history that another build
    /// saved is replayed, and `notes` hears where it differs.
    pub fn reopen(
        present: S,
        history: &SavedHistory,
        notes: &mut Vec<Phrase>,
        progress: &Progress,
    ) -> Self {
        if history.is_empty() {
            return Self::new(present);
        }
        let mut reopen = || -> Result<Self, Box<dyn std::error::Error>> {
            let mut outline = Outline::read(&present, history)?;
            if outline.build.is_none() || outline.build != *BUILD_ID {
                notes.extend(replay_check::check(&mut outline, progress)?);
            }
            Ok(Self::from_outline(&outline)?)
        };
        reopen().unwrap_or_else(|error| {
            notes.push(say![
                "Its past, branches and bookmarks cannot be read (",
                error.to_string(),
                "), so only the present was opened."
            ]);
            Self::new(present)
        })
    }

    fn from_outline(outline: &Outline<S>) -> Loaded<Self> {
        let mut timeline = Self::new(outline.origin.clone());
        let mut start = timeline.branches.remove(0).state.cursor;
        let mut interventions = Vec::new();
        let mut jumps = Vec::new();
        for segment in &outline.segments {
            let intervention = segment.start.as_ref().map(|saved| {
                Arc::new(Intervention {
                    at: saved.at.mark,
                    edits: saved.edits.clone(),
                    description: saved.description.clone(),
                    lineage: Lineage::fresh(),
                })
            });
            let lineage = intervention.as_ref().map_or(start.lineage(), |made| made.lineage);
            timeline.fingerprints.insert(lineage, segment.fingerprints.clone());
            for state in segment.states.values().filter(|state| state.is_jump) {
                jumps.push(Jump { lineage, position: state.position, sim: state.sim.clone() });
            }
            interventions.push(intervention);
        }
        jumps.sort_by_key(Jump::key);
        start.jumps = jumps.into();

        for (index, saved) in outline.branches.iter().enumerate() {
            let on_the_way = |end: Point| {
                let segments = outline.way_back(end.segment);
                let mut met: Vec<_> = segments.filter_map(|at| interventions[at].clone()).collect();
                met.reverse();
                met
            };
            let mut resume_at = |point: Point| -> Loaded<Cursor<S>> {
                let state = outline.state_at(point)?;
                let mut cursor =
                    start.resumed(state.sim.clone(), state.position, on_the_way(point));
                let keyframe = Keyframe { is_stored: true, ..cursor.keyframe() };
                timeline.keyframes.insert(cursor.lineage(), keyframe);
                cursor.interventions = on_the_way(saved.frontier);
                Ok(cursor)
            };
            let mut cursor = resume_at(saved.frontier)?;
            if index == outline.current {
                cursor = resume_at(outline.now)?;
            }
            let bookmark =
                |(at, name): &(Point, String)| Bookmark { at: at.mark, name: name.clone() };
            let mut bookmarks: Vec<_> = saved.bookmarks.iter().map(bookmark).collect();
            bookmarks.sort_by_key(|bookmark| bookmark.at);
            timeline.branches_made = timeline.branches_made.max(saved.id.0);
            timeline.branches.push(Branch {
                id: saved.id,
                name: saved.name.clone(),
                parent: saved.parent.map(|(id, at)| (id, at.mark)),
                bookmarks,
                state: BranchState { cursor, frontier: saved.frontier.mark },
            });
        }
        timeline.current = outline.current;
        timeline.breakpoints.clone_from(&outline.breakpoints);
        timeline.mark_saved(timeline.lineages());
        Ok(timeline)
    }
}
