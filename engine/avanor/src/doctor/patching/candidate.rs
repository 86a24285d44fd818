//! A patch that is yet to be tried, and the scripts that it would give.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

use watchpost_core::{
    explanation::Phrase,
    findings::{FileAsRead, Finding, Identity, OriginalLines, Patch, Splice},
    lua::Script,
    name::{Name, Origin},
    say,
};

use super::{
    remedies::EditKinds,
    rewrite::{Effect, Rewrite},
    side_effects::Aim,
};
use crate::{
    Edit,
    doctor::survey::States,
    lua::Sources,
    sim::{Cell, Creature, Rect, World},
};

/// What a finding is, in any seed's world and under any patch.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symptom {
    OnLine { cause: &'static str, line: Origin },
    Unplaced(Identity),
}

impl Symptom {
    /// One for each of its lines.
    pub(super) fn all_of(finding: &Finding<Edit>, lines: &OriginalLines) -> Vec<Self> {
        if finding.origins.is_empty() {
            return vec![Self::Unplaced(Identity::of(finding))];
        }
        let on_line = |line| Self::OnLine { cause: finding.cause.key, line: lines.trace(line) };
        finding.origins.iter().map(on_line).collect()
    }
}

/// What a patch is for: a lint, or the stuck guards of a spawn line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target {
    pub cause: &'static str,
    pub line: Origin,
    pub is_stuck: bool,
}

impl Target {
    pub(crate) fn symptom(&self) -> Symptom {
        Symptom::OnLine { cause: self.cause, line: self.line.clone() }
    }
}

/// Where a patch for some guards could make a difference.
#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    /// The areas are kept by location.
    areas: BTreeMap<Name, Rect>,
    /// A fight rouses a group's members wherever they are.
    groups: BTreeSet<Name>,
}

impl Surroundings {
    const MARGIN: i32 = 10;

    pub(super) fn of<'a>(world: &World, guards: impl Iterator<Item = &'a Creature>) -> Self {
        let mut all = BTreeMap::<_, Rect>::new();
        let mut groups = BTreeSet::new();
        for guard in guards {
            groups.extend(Some(guard.nature.group.clone()).filter(|group| !group.is_empty()));
            let post = Some(guard.mind.post)
                .filter(|post| post.is_set())
                .map(|post| (post.location, post.rect));
            let spawn = guard.nature.spawn.as_ref().map(|spawn| (spawn.place.location, spawn.rect));
            for (location, rect) in post.into_iter().chain(spawn) {
                let rect = rect.intersection(world[location].bounds());
                let known = all.entry(world[location].id.clone()).or_insert(rect);
                known.left = known.left.min(rect.left - Self::MARGIN);
                known.top = known.top.min(rect.top - Self::MARGIN);
                known.right = known.right.max(rect.right + Self::MARGIN);
                known.bottom = known.bottom.max(rect.bottom + Self::MARGIN);
            }
        }
        Self { areas: all, groups }
    }

    pub(crate) fn reach_into(&self, location: &Name) -> bool {
        self.areas.contains_key(location)
    }

    pub(super) fn hold(&self, finding: &Finding<Edit>, states: States) -> bool {
        let area = finding.map.as_ref().and_then(|map| self.areas.get(map));
        let creature = finding.actor.as_ref().and_then(|who| states.creature(who.id));
        area.zip(finding.spot).is_some_and(|(area, spot)| area.contains(Cell::new(spot.x, spot.y)))
            || creature.is_some_and(|creature| self.groups.contains(&creature.nature.group))
    }

    fn meet(&self, other: &Self) -> bool {
        self.areas.iter().any(|(map, rect)| {
            other
                .areas
                .get(map)
                .is_some_and(|theirs| rect.intersection(*theirs).cells().next().is_some())
        })
    }
}

/// Scripts with patches made in them. Nothing on disk is touched.
pub(super) fn patched(sources: &Sources, patches: &[Patch]) -> Sources {
    let mut sources = sources.clone();
    let script = |patch: &Patch| Some((patch.name()?.clone(), Script::new(patch.patched())));
    sources.files.extend(patches.iter().filter_map(script));
    sources
}

/// The scripts before any patch.
pub(super) struct Original<'a> {
    pub sources: &'a Sources,
    files: BTreeMap<&'a Name, Arc<FileAsRead>>,
    is_on_disk: bool,
}

impl<'a> Original<'a> {
    pub(super) fn new(sources: &'a Sources, is_on_disk: bool) -> Self {
        let as_read = |(name, script): (&'a Name, &Script)| {
            let path = sources.path_of(name).unwrap_or_else(|| PathBuf::from(name.as_str()));
            (name, Arc::new(FileAsRead { path, bytes: script.bytes().to_vec() }))
        };
        Self { sources, files: sources.files.iter().map(as_read).collect(), is_on_disk }
    }

    /// What `rewrite` makes of the scripts that `earlier` gives. `None` if its edits clash, or
    /// leave a script that does not parse.
    fn patches(&self, earlier: &[Patch], rewrite: &Rewrite) -> Option<Vec<Patch>> {
        let mut by_file = BTreeMap::<_, Vec<Splice>>::new();
        for edit in &rewrite.edits {
            let splices = by_file.entry(&edit.file).or_default();
            if !splices.contains(&edit.splice) {
                splices.push(edit.splice.clone());
            }
        }
        let is_untouched =
            |patch: &&Patch| patch.name().is_none_or(|name| !by_file.contains_key(name));
        let mut patches: Vec<_> = earlier.iter().filter(is_untouched).cloned().collect();
        for (name, splices) in by_file {
            let file = Arc::clone(self.files.get(name)?);
            let before = earlier.iter().find(|patch| patch.name() == Some(name));
            let bytes = before.map_or_else(|| file.bytes.clone(), Patch::patched);
            let after = Patch::new(Arc::new(FileAsRead { path: PathBuf::new(), bytes }), splices)?
                .patched();
            Script::new(&after[..]).syntax().ok()?;
            if after != file.bytes {
                let patch = Patch::between(file, name.clone(), &after);
                patches.push(if self.is_on_disk { patch } else { patch.of_a_copy() });
            }
        }
        (!patches.is_empty() && patches != earlier).then_some(patches)
    }
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub target: Target,
    pub aim: Aim,
    /// Those that showed the target. The effects hold in the first.
    pub seeds: Vec<u64>,
    pub surroundings: Surroundings,
    pub summary: Phrase,
    pub patches: Vec<Patch>,
    pub effects: Vec<Effect>,
    pub kinds: EditKinds,
    pub is_wide: bool,
    /// How many rewrites it is made of, each for what the last one left.
    pub steps: usize,
    /// Until it is screened, these are those of the candidate that it extends.
    pub side_effects: Vec<Phrase>,
    /// Its world has been built, and compared with the unpatched one.
    pub is_screened: bool,
}

impl Candidate {
    /// Makes a candidate with no change yet.
    pub(super) fn empty(
        target: Target,
        aim: Aim,
        seeds: Vec<u64>,
        surroundings: Surroundings,
    ) -> Self {
        Self {
            target,
            aim,
            seeds,
            surroundings,
            summary: Phrase::default(),
            patches: Vec::new(),
            effects: Vec::new(),
            kinds: Vec::new(),
            is_wide: false,
            steps: 0,
            side_effects: Vec::new(),
            is_screened: false,
        }
    }

    /// Extends the candidate with a rewrite of its scripts, written for the world of `seed`.
    pub(super) fn then(
        &self,
        original: &Original,
        seed: u64,
        rewrite: Rewrite,
        kinds: EditKinds,
    ) -> Option<Self> {
        let others = self.seeds.iter().copied().filter(|&other| other != seed);
        Some(Self {
            target: self.target.clone(),
            aim: self.aim.clone(),
            seeds: [seed].into_iter().chain(others).collect(),
            surroundings: self.surroundings.clone(),
            patches: original.patches(&self.patches, &rewrite)?,
            summary: say![
                self.summary.clone(),
                (self.steps > 0).then_some(", and "),
                rewrite.summary
            ],
            effects: rewrite.effects,
            kinds: [self.kinds.clone(), kinds].concat(),
            is_wide: self.is_wide || rewrite.is_wide,
            steps: self.steps + 1,
            side_effects: self.side_effects.clone(),
            is_screened: false,
        })
    }

    /// Whether the two can be tried in one world, with neither passing for the other's sake.
    pub(crate) fn is_apart_from(&self, other: &Self) -> bool {
        // The side effects of one would be laid at the other's door.
        if self.side_effects.is_empty() != other.side_effects.is_empty() {
            return false;
        }
        match (self.target.is_stuck, other.target.is_stuck) {
            (true, true) => {
                !(self.is_wide
                    || other.is_wide
                    || self.target.line == other.target.line
                    || self.surroundings.meet(&other.surroundings))
            }
            (own, theirs) => own == theirs && self.target.line != other.target.line,
        }
    }
}
