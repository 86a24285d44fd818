//! Stairs to nowhere, and stairs that cannot be reached from one another.

use std::collections::{BTreeMap, btree_map::Entry};

use watchpost_core::{
    findings::{Cause, Finding, Role, Severity},
    say,
};

use super::{Hit, Lint, Subject, pockets::Parts, whereabouts};
use crate::{
    Edit,
    doctor::Placed as _,
    sim::{FeatureKind, Place, World},
};

const NOWHERE: Lint = Lint {
    cause: Cause::new("stairs-to-nowhere", "Stairs to nowhere"),
    severity: Severity::Error,
    many: "stairs lead nowhere",
    advice: "name a location that exists, and give it a Way() back",
};

const NEVER_DRAWN: Lint = Lint { advice: "call DrawPattern() for that pattern", ..NOWHERE };

const CUT_OFF: Lint = Lint {
    cause: Cause::new("stairs-cut-off", "A level's stairs cannot reach each other"),
    severity: Severity::Warning,
    many: "levels have stairs that cannot reach each other",
    advice: "open a way between them",
};

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    [to_nowhere(subject), CUT_OFF.report(subject.world, cut_off(subject.world))].concat()
}

/// Each flight of stairs and each teleport, with where it leads and whether it is stairs.
fn ways(world: &World) -> impl Iterator<Item = (Place, Place, bool)> {
    let features = world.maps().flat_map(|(id, map)| {
        map.features.iter().map(move |(&cell, feature)| (id.at(cell), feature))
    });
    features.filter_map(|(place, feature)| match feature.kind {
        FeatureKind::Stairs { to, .. } => Some((place, to, true)),
        FeatureKind::Teleport { to } => Some((place, to, false)),
        _ => None,
    })
}

/// A way round through other levels will do, and so will a teleport in either direction.
fn cut_off(world: &World) -> Vec<Hit> {
    let ways: Vec<_> = ways(world).filter(|&(_, to, _)| world.has_place(to)).collect();
    let mut parts = BTreeMap::new();
    let mut part_of = |place: Place| {
        (
            place.location,
            parts
                .entry(place.location)
                .or_insert_with(|| Parts::of(world, place.location))
                .at(world, place),
        )
    };
    let mut joined = BTreeMap::<_, Vec<_>>::new();
    for &(from, to, _) in &ways {
        let (from, to) = (part_of(from), part_of(to));
        joined.entry(from).or_default().push(to);
        joined.entry(to).or_default().push(from);
    }
    let mut lands = BTreeMap::new();
    for &first in joined.keys() {
        let mut open = vec![first];
        while let Some(part) = open.pop() {
            if let Entry::Vacant(land) = lands.entry(part) {
                land.insert(first);
                open.extend(&joined[&part]);
            }
        }
    }
    let stairs: Vec<_> = ways
        .iter()
        .filter(|way| way.2)
        .map(|&(place, to, _)| (place, to.location, lands[&part_of(place)]))
        .collect();
    let hit = |level: &[(Place, _, _)]| {
        let (first, way_in, land) = level[0];
        // Two flights to one level may be meant as separate ways into it.
        let &(other, ..) = level.iter().find(|&&(_, to, own)| own != land && to != way_in)?;
        let message = say![
            "No way leads from the stairs at ",
            first,
            " to those at ",
            whereabouts(world, other),
            ", on this level or through any other."
        ];
        let lines =
            [first, other].into_iter().filter_map(|place| world.feature(place)?.origin.clone());
        let mut hit = CUT_OFF.hit_on(&world[first.location].id, message, lines);
        hit.finding = hit.finding.at(world, other);
        hit.finding.evidence.spots.extend([(first.into(), Role::Goal), (other.into(), Role::Goal)]);
        Some(hit)
    };
    stairs.chunk_by(|one, other| one.0.location == other.0.location).filter_map(hit).collect()
}

fn to_nowhere(subject: &Subject) -> Vec<Finding<Edit>> {
    let world = subject.world;
    let features = world
        .maps()
        .flat_map(|(id, map)| map.features.iter().map(move |(&cell, it)| (id.at(cell), it)));
    let hits = features.filter_map(|(place, feature)| {
        let FeatureKind::Stairs { to, .. } = feature.kind else { return None };
        let far = Some(&world[to.location]).filter(|_| !world.has_place(to))?;
        let why = if far.exists() { "which has no stairs back" } else { "which is no location" };
        let undrawn = subject.undrawn.iter().find(|pattern| pattern.location == far.id);
        let message = say![
            "The stairs at ",
            whereabouts(world, place),
            " lead to \"",
            &far.id,
            "\", ",
            why,
            undrawn.map(|pattern| say![
                ", since its pattern, at ",
                pattern.line.clone(),
                ", is never drawn"
            ]),
            "."
        ];
        let lint = if undrawn.is_some() { NEVER_DRAWN } else { NOWHERE };
        let mut hit = lint.hit(whereabouts(world, place), message, feature.origin.clone());
        hit.finding = hit.finding.at(world, place);
        hit.finding.evidence.spots.push((place.into(), Role::Blocker));
        Some(lint.report(world, vec![hit]))
    });
    hits.flatten().collect()
}

#[cfg(test)]
mod tests {
    use crate::doctor::{lints::test_support::*, test_support::*};

    #[test]
    fn stairs_need_a_far_end() {
        let told = "stairs-to-nowhere [world/case.lua:1] The stairs at (2,1) in A lead to \"B\", which is no location.";
        assert_eq!(of_script("Way(XStairWay.DOWN, 'B', 2, 1)"), [told]);
        assert_begin(&of_room(&Room::with_levels(Rules::V85, &["..>", "<.."])), &[]);
    }
}
