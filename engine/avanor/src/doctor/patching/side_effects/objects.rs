//! Furniture, traps, stairs, items and event places that a patch moves, adds or takes away.

use std::collections::BTreeSet;

use watchpost_core::{explanation::Phrase, say};

use super::{Aim, Comparison};
use crate::sim::{Cell, FeatureKind, Location, LocationId, Place};

/// All that lies on a map, by cell and name. Doors are left out, as they count as ground.
fn objects(map: &Location) -> BTreeSet<(Cell, &str)> {
    let features = map.features.iter();
    let features =
        features.filter(|(_, feature)| !matches!(feature.kind, FeatureKind::Door { .. }));
    let piles = map.piles.keys().map(|&cell| (cell, "pile of items"));
    features.map(|(&cell, feature)| (cell, feature.name.as_str())).chain(piles).collect()
}

impl Comparison<'_> {
    pub(super) fn changed_objects(
        &self,
        location: LocationId,
        redrawn: &BTreeSet<Place>,
    ) -> Vec<Phrase> {
        let (old, new) = (&self.before.run.world()[location], &self.after.run.world()[location]);
        let mut found = Vec::new();
        let rects = |map: &Location| map.areas.iter().map(|area| area.rect).collect::<Vec<_>>();
        if rects(old) != rects(new) || old.timer != new.timer {
            found.push(say!["a shop, an event place or the timer of ", &old.id, " changes"]);
        }
        let (before, after) = (objects(old), objects(new));
        if before == after || self.aims_at(&Aim::Placement) {
            return found;
        }
        let other = self.other.find_location(&old.id).map(|same| objects(&self.other[same]));
        let count = |all: &BTreeSet<(Cell, &str)>, name: &str| {
            all.iter().filter(|(_, its_name)| *its_name == name).count()
        };
        for object @ &(cell, name) in before.symmetric_difference(&after) {
            let place = location.at(cell);
            let is_fixed = other.as_ref().is_some_and(|other| other.contains(object));
            let (own, rest) =
                if before.contains(object) { (&before, &after) } else { (&after, &before) };
            if redrawn.contains(&place) || is_fixed || count(own, name) > count(rest, name) {
                let change =
                    if before.contains(object) { " is gone from " } else { " appears at " };
                found.push(say!["the ", name, change, place, " in ", &old.id]);
            }
        }
        found
    }
}
