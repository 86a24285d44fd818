//! A saved history, decoded and checked, before it becomes a timeline.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bookmark, BranchId, Breakpoint, Mark, Moment, Position, saving::check_size};
use crate::{
    explanation::Phrase,
    hash::Fingerprint,
    wpsave::{Loaded, SavedHistory, Storable, Stored, WpsaveError, load_whole, read_history},
};

/// An index into [`Outline::segments`]. The first is the run before any edit.
pub(super) type SegmentIndex = usize;

pub(super) struct Outline<S: Storable> {
    pub build: Option<u64>,
    pub origin: S,
    /// Each comes after the one that it leaves.
    pub segments: Vec<Segment<S>>,
    pub branches: Vec<BranchOutline>,
    pub current: usize,
    pub now: Point,
    pub breakpoints: Vec<Breakpoint>,
}

/// The run that follows from one intervention, if no other is made.
pub(super) struct Segment<S: Storable> {
    /// `None` for the first.
    pub start: Option<SavedIntervention<S>>,
    pub fingerprints: Vec<Fingerprint>,
    pub states: BTreeMap<Moment, SavedState<S>>,
}

pub(super) struct SavedIntervention<S: Storable> {
    /// This is a point in the segment that it leaves.
    pub at: Point,
    pub edits: Vec<S::Edit>,
    pub description: Phrase,
}

pub(super) struct SavedState<S> {
    pub position: Position,
    pub sim: S,
    /// A replay is known not to arrive at it.
    pub is_jump: bool,
}

/// A mark, with the segment that it lies in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point {
    pub segment: SegmentIndex,
    pub mark: Mark,
}

pub(super) struct BranchOutline {
    pub id: BranchId,
    pub name: String,
    pub parent: Option<(BranchId, Point)>,
    pub bookmarks: Vec<(Point, String)>,
    pub frontier: Point,
}

impl<S: Storable> Outline<S> {
    pub(super) fn read(present: &S, saved: &SavedHistory) -> Loaded<Self> {
        let history = read_history::<S>(saved)?;
        check_size(history.branches.len(), history.interventions.len())?;
        let world = |bytes: &[u8]| load_whole::<S, S::Record>(saved.version, bytes);
        let origin = world(&history.origin)?;
        let start = Position { at: Mark::of(&origin, Moment(0)), is_fresh: true };
        let mut outline = Self {
            build: history.build,
            origin: origin.clone(),
            segments: vec![Segment::new(None, Stored::load(history.fingerprints)?)],
            branches: Vec::new(),
            current: Stored::load(history.current)?,
            now: Point { segment: 0, mark: start.at },
            breakpoints: (history.breakpoints.into_iter().map(Breakpoint::load::<S>))
                .collect::<Loaded<_>>()?,
        };
        outline.keep(outline.now, start.is_fresh, origin)?;
        for record in history.interventions {
            let start = SavedIntervention {
                at: outline.point_after(record.after, Stored::load(record.at)?)?,
                edits: load_whole::<_, Vec<S::EditRecord>>(saved.version, &record.edits)?,
                description: Stored::load(record.description)?,
            };
            outline.segments.push(Segment::new(Some(start), Stored::load(record.fingerprints)?));
        }
        for record in history.jumps {
            let Position { at, is_fresh } = Stored::load(record.position)?;
            let point = outline.point_after(record.after, at)?;
            outline.keep(point, is_fresh, world(&record.world)?)?.is_jump = true;
        }
        let now: Position = Stored::load(history.now)?;
        let mut ids = BTreeSet::new();
        for (index, record) in history.branches.into_iter().enumerate() {
            let id = BranchId::load(record.id)?;
            ensure(ids.insert(id) && id.0 < u32::MAX / 2)?;
            ensure((index == 0) == (id == BranchId::ORIGINAL))?;
            ensure((index == 0) == record.last_intervention.is_none())?;
            let end: Position = Stored::load(record.frontier)?;
            let frontier = outline.point_after(record.last_intervention, end.at)?;
            if let Some(bytes) = record.world {
                outline.keep(frontier, end.is_fresh, world(&bytes)?)?;
            }
            if index == outline.current {
                outline.now = outline.point_before(frontier, now.at).ok_or_else(misfit)?;
                outline.keep(outline.now, now.is_fresh, present.clone())?;
            }
            outline.state_at(frontier)?;
            let parent: Option<(BranchId, Mark)> = Stored::load(record.parent)?;
            let bookmarks: Vec<Bookmark> = Stored::load(record.bookmarks)?;
            let placed = |mark| outline.point_before(frontier, mark);
            let branch = BranchOutline {
                id,
                name: Stored::load(record.name)?,
                parent: parent.and_then(|(id, mark)| Some((id, placed(mark)?))),
                bookmarks: (bookmarks.into_iter())
                    .filter_map(|bookmark| Some((placed(bookmark.at)?, bookmark.name)))
                    .collect(),
                frontier,
            };
            outline.branches.push(branch);
        }
        ensure(outline.current < outline.branches.len())?;
        Ok(outline)
    }

    /// Says where a segment begins.
    pub(crate) fn start_of(&self, segment: SegmentIndex) -> Mark {
        match &self.segments[segment].start {
            Some(start) => start.at.mark,
            None => Mark::of(&self.origin, Moment(0)),
        }
    }

    /// A segment and those that lead to it, latest first.
    pub(crate) fn way_back(&self, segment: SegmentIndex) -> impl Iterator<Item = SegmentIndex> {
        let before =
            |&segment: &SegmentIndex| Some(self.segments[segment].start.as_ref()?.at.segment);
        std::iter::successors(Some(segment), before)
    }

    pub(crate) fn state_at(&self, point: Point) -> Loaded<&SavedState<S>> {
        let state = self.segments[point.segment].states.get(&point.mark.moment);
        state.filter(|state| state.position.at == point.mark).ok_or_else(misfit)
    }

    /// Every point that the history names, but for those of its states.
    pub(crate) fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        let starts = self.segments.iter_mut().filter_map(|segment| segment.start.as_mut());
        let of_branches = self.branches.iter_mut().flat_map(|branch| {
            let bookmarks = branch.bookmarks.iter_mut().map(|(point, _)| point);
            let parent = branch.parent.as_mut().map(|(_, point)| point);
            bookmarks.chain(parent).chain([&mut branch.frontier])
        });
        starts.map(|start| &mut start.at).chain(of_branches).chain([&mut self.now])
    }

    /// The point at `mark`, on the run that follows the intervention with this index in the file.
    fn point_after(&self, intervention: Option<u64>, mark: Mark) -> Loaded<Point> {
        let segment = usize::load(intervention.map_or(0, |index| index.saturating_add(1)))?;
        ensure(segment < self.segments.len() && comes_in_order(self.start_of(segment), mark))?;
        Ok(Point { segment, mark })
    }

    /// The point at `mark`, if that is on the way to `end`.
    fn point_before(&self, end: Point, mark: Mark) -> Option<Point> {
        let mut segments = self.way_back(end.segment);
        let segment = segments.find(|&segment| comes_in_order(self.start_of(segment), mark))?;
        comes_in_order(mark, end.mark).then_some(Point { segment, mark })
    }

    fn keep(&mut self, point: Point, is_fresh: bool, sim: S) -> Loaded<&mut SavedState<S>> {
        ensure(Mark::of(&sim, point.mark.moment) == point.mark)?;
        let position = Position { at: point.mark, is_fresh };
        let state = self.segments[point.segment].states.entry(point.mark.moment);
        let state = state.or_insert(SavedState { position, sim, is_jump: false });
        ensure(state.position.at == point.mark).map(|()| state)
    }
}

impl<S: Storable> Segment<S> {
    fn new(start: Option<SavedIntervention<S>>, fingerprints: Vec<Fingerprint>) -> Self {
        Self { start, fingerprints, states: BTreeMap::new() }
    }
}

fn comes_in_order(first: Mark, second: Mark) -> bool {
    first.moment <= second.moment && first.turn <= second.turn
}

fn misfit() -> WpsaveError {
    WpsaveError::damaged("its branches do not fit together")
}

fn ensure(holds: bool) -> Loaded<()> {
    if holds { Ok(()) } else { Err(misfit()) }
}
