//! Stairs to nowhere.

use watchpost_core::{
    findings::{Cause, Finding, Role, Severity},
    say,
};

use super::{Lint, Subject, whereabouts};
use crate::{Edit, doctor::Placed as _, sim::FeatureKind};

const NOWHERE: Lint = Lint {
    cause: Cause::new("stairs-to-nowhere", "Stairs to nowhere"),
    severity: Severity::Error,
    many: "stairs lead nowhere",
    advice: "name a location that exists, and give it a Way() back",
};

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let world = subject.world;
    let features = world
        .maps()
        .flat_map(|(id, map)| map.features.iter().map(move |(&cell, it)| (id.at(cell), it)));
    let hits = features.filter_map(|(place, feature)| {
        let FeatureKind::Stairs { to, .. } = feature.kind else { return None };
        let far = Some(&world[to.location]).filter(|_| !world.has_place(to))?;
        let why = if far.exists() { "which has no stairs back" } else { "which is no location" };
        let message = say![
            "The stairs at ",
            whereabouts(world, place),
            " lead to \"",
            &far.id,
            "\", ",
            why,
            "."
        ];
        let mut hit = NOWHERE.hit(whereabouts(world, place), message, feature.origin.clone());
        hit.finding = hit.finding.at(world, place);
        hit.finding.evidence.spots.push((place.into(), Role::Blocker));
        Some(hit)
    });
    NOWHERE.report(world, hits.collect())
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
