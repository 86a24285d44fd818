//! Cells that a patch changes, and the ways that it opens or closes.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{explanation::Phrase, say};

use super::{
    Aim, Comparison, listed, named,
    region::{BARRIERS, Region},
};
use crate::{
    lua::Drawing,
    sim::{Creature, FeatureKind, Ground, LocationId, Place, Rect},
};

/// The first of some cells of one location, and how many more there are.
fn first_of(places: &[Place]) -> Phrase {
    let more = (places.len() > 1).then(|| say![" and ", places.len() - 1, " more"]);
    say![places.first().copied(), more]
}

/// Whether a creature starts or is posted on a drawing, or next to it.
fn is_about(drawing: &Drawing, creature: &Creature) -> bool {
    let drawn = drawing.rect();
    let near = Rect::sized(drawn.left - 1, drawn.top - 1, drawn.width() + 2, drawn.height() + 2);
    let start = creature.nature.spawn.as_ref().map(|spawn| (spawn.place.location, spawn.rect));
    let post = (creature.mind.post.location, creature.mind.post.rect);
    start.into_iter().chain([post]).any(|(location, rect)| {
        location == drawing.corner.location && rect.intersection(near).cells().next().is_some()
    })
}

impl Comparison<'_> {
    /// The cells whose character has changed, and a side effect for each other use of their pattern.
    pub(super) fn redrawn_cells(&self) -> (BTreeSet<Place>, Vec<Phrase>) {
        let drawings = self.before.drawings().iter().zip(self.after.drawings());
        let changed: Vec<_> = drawings
            .filter(|(old, new)| old.corner == new.corner && old.pattern.text != new.pattern.text)
            .collect();
        let (mut cells, mut shared) = (BTreeSet::new(), Vec::new());
        for (old, new) in &changed {
            let glyphs = old.pattern.text.chars().zip(new.pattern.text.chars());
            let differing = old.rect().cells().zip(glyphs).filter(|(_, (was, is))| was != is);
            cells.extend(differing.map(|(cell, _)| old.corner.location.at(cell)));
            let is_for_a_patient = self.patients().any(|(patient, _)| {
                let is_only_one_there = || {
                    let there = changed.iter().map(|(other, _)| other.corner.location);
                    there.filter(|&location| location == old.corner.location).count() == 1
                };
                is_about(old, patient)
                    || patient.place.location == old.corner.location && is_only_one_there()
            });
            if changed.len() > 1 && !is_for_a_patient {
                shared.push(say![
                    "the same pattern is drawn at ",
                    old.corner,
                    " in ",
                    &old.location,
                    ", and changes there too"
                ]);
            }
        }
        (cells, shared)
    }

    pub(super) fn changed_ground(
        &self,
        location: LocationId,
        redrawn: &BTreeSet<Place>,
    ) -> Vec<Phrase> {
        let (before, after) = (self.before.run.world(), self.after.run.world());
        let minds_tiles = self.bystanders().any(|(other, _)| {
            other.place.location == location && !other.nature.stays_on.is_empty()
        });
        let [mut dug, mut unbarred, mut closed, mut retiled] = [const { Vec::new() }; 4];
        for place in before[location].bounds().cells().map(|cell| location.at(cell)) {
            let (was, is) = (before.ground(place) & BARRIERS, after.ground(place) & BARRIERS);
            if (was - is).contains(Ground::UNWALKABLE) {
                dug.push(place);
            } else if is.is_empty() && !was.is_empty() {
                unbarred.push(place);
            } else if !(is - was).is_empty() {
                closed.push(place);
            }
            let is_meant = redrawn.contains(&place) && !minds_tiles;
            if before.tile_id(place) != after.tile_id(place) && !is_meant {
                retiled.push(place);
            }
        }
        let there = |places: &[Place]| say![first_of(places), " in ", &before[location].id];
        let mut found = Vec::new();
        if !dug.is_empty() {
            let others =
                self.let_through(&Region::around(after, location, &dug, BARRIERS), location);
            let others = others.map(|others| say![", and for ", others]);
            found.push(say!["it opens a way at ", there(&dug), " for the hero", others]);
        }
        found.extend(self.opened_doors(&unbarred, redrawn));
        retiled.retain(|place| !dug.contains(place));
        closed.retain(|&place| self.was_a_way(place));
        if !closed.is_empty() {
            found.push(say!["it closes the way at ", there(&closed)]);
        }
        if !retiled.is_empty() {
            found.push(say!["the ground changes at ", there(&retiled)]);
        }
        found
    }

    /// Whether anyone could have passed through a cell, and not only into it and back.
    fn was_a_way(&self, place: Place) -> bool {
        let beside = place.cell.neighbours().map(|cell| place.location.at(cell));
        let world = self.before.run.world();
        beside.filter(|&next| !world.ground(next).contains(Ground::UNWALKABLE)).count() > 1
    }

    /// The hero could open these doors anyway. They matter if anything else is on either side.
    fn opened_doors(&self, doors: &[Place], redrawn: &BTreeSet<Place>) -> Vec<Phrase> {
        let (before, after) = (self.before.run.world(), self.after.run.world());
        let mut found = Vec::new();
        let mut by_line = BTreeMap::<_, Vec<_>>::new();
        for &door in doors {
            let there = say![door, " in ", &before[door.location].id];
            let region = Region::around(after, door.location, &[door], BARRIERS);
            if let Some(others) = self.let_through(&region, door.location) {
                found.push(say!["the door at ", there, " is then open to ", others]);
            } else if !self.aims_at(&Aim::Placement)
                && !self.patients().any(|(_, patient)| region.may_hold(patient))
            {
                found.push(say!["the door at ", there, " is opened too"]);
            }
            if after[door.location].piles.keys().any(|&at| region.contains(door.location.at(at))) {
                let location = &before[door.location].id;
                found.push(say![
                    "the items on either side of ",
                    door,
                    " in ",
                    location,
                    " lie open"
                ]);
            }
            let line = before.feature(door).and_then(|feature| feature.origin.as_ref());
            if let Some(line) = line.filter(|_| !redrawn.contains(&door)) {
                by_line.entry(line).or_default().push(door);
            }
        }
        let patients = self.patients().count();
        for (line, doors) in by_line.into_iter().filter(|(_, doors)| doors.len() > patients.max(1))
        {
            found.push(say![
                "all ",
                doors.len(),
                " doors that ",
                line.clone(),
                " makes are opened"
            ]);
        }
        found
    }

    /// Who else is in a region of the patched world, or may come into it.
    fn let_through(&self, region: &Region, location: LocationId) -> Option<Phrase> {
        const MOST_NAMED: usize = 4;
        let world = self.after.run.world();
        let inside = self.bystanders().filter(|(_, other)| region.may_hold(other));
        let inside = inside.map(|(other, _)| named(&other.nature.name, self.before.line_of(other)));
        let mut all = listed(inside.collect());
        if all.len() > MOST_NAMED {
            all.truncate(MOST_NAMED);
            all.push(say!["others"]);
        }
        if world.generators.iter().any(|generator| generator.location == location) {
            all.push(say!["whatever is generated there"]);
        }
        let has_way_in = world[location].features.iter().any(|(&cell, feature)| {
            matches!(feature.kind, FeatureKind::Stairs { .. }) && region.contains(location.at(cell))
        });
        if has_way_in {
            all.push(say!["whoever comes by the stairs"]);
        }
        (!all.is_empty()).then(|| Phrase::joined(all, ", "))
    }
}
