//! `GUARD_AREA`, with no post ever given, or one without a cell.

use watchpost_core::{
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard},
        remedy::Remedy,
        way::around,
    },
    sim::{AiFlags, Post, Rect},
};

const CAUSE: Cause = Cause::new("no-rectangle", "GUARD_AREA without a post");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    if !observed.has(AiFlags::GUARD_AREA) || observed.has(AiFlags::EXECUTE_SCRIPT) {
        return None;
    }
    if observed.post().is_set() {
        return diagnose_empty(observed);
    }
    let corner = observed.guard.place.location.at(Post::UNSET.rect.centre());
    let message = say![
        "It has GUARD_AREA but was never given a post, so it heads for ",
        corner,
        " for ever."
    ];
    let remedy = Remedy::set_post(
        observed.world,
        observed.guard,
        "give it the post",
        intended_post(observed),
    );
    Some(
        observed
            .diagnosis(CAUSE, message)
            .since(observed.history.opened)
            .marking(corner, Role::Goal)
            .trying([remedy]),
    )
}

fn diagnose_empty(observed: &ObservedGuard) -> Option<Diagnosis> {
    let Post { location, rect } = observed.post();
    if (rect.width() > 0 && rect.height() > 0) || observed.symptom().is_none() {
        return None;
    }
    let message =
        say!["Its post is ", rect.to_string(), ", which has no cell, so it is never home."];
    let (left, top) = (rect.left.min(rect.right), rect.top.min(rect.bottom));
    let side = |length: i32| length.saturating_abs().max(1);
    let upright = Rect::sized(left, top, side(rect.width()), side(rect.height()));
    let posts = [Post { location, rect: upright }, intended_post(observed)];
    let remedies =
        posts.map(|post| Remedy::set_post(observed.world, observed.guard, "make its post", post));
    Some(observed.diagnosis(CAUSE, message).since(observed.history.opened).trying(remedies))
}

/// The best guess at a post that was never given: where it was spawned, or else first seen.
pub(super) fn intended_post(observed: &ObservedGuard) -> Post {
    let spawn = observed.guard.nature.spawn.as_ref();
    let place = spawn.map_or(observed.history.first_place, |spawn| spawn.place);
    let bounds = observed.world[place.location].bounds();
    let is_an_area = |rect: &Rect| *rect != bounds && (rect.width() > 1 || rect.height() > 1);
    let rect =
        spawn.map(|spawn| spawn.rect).filter(is_an_area).unwrap_or_else(|| around(place.cell));
    Post { location: place.location, rect: rect.intersection(bounds) }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    #[test]
    fn the_flag_alone_sends_it_to_the_corner() {
        for rules in BOTH {
            let mut room = Room::new(rules, "######## #...P..# #....g.# #......# ########");
            room.flags('g', AiFlags::GUARD_AREA | AiFlags::RANDOM_MOVE);
            insta::allow_duplicates!(assert_snapshot!(
                cured(&room, "no-rectangle").message,
                @"It has GUARD_AREA but was never given a post, so it heads for (1,2) for ever."
            ));
            assert_quiet(room.guard('g', 'P', 3, 3));
        }
    }

    #[test]
    fn an_empty_or_inverted_post_is_no_post() {
        for (rules, width) in BOTH.into_iter().flat_map(|rules| [(rules, 0), (rules, -3)]) {
            let room = posted(rules, "######## #...P..# #....g.# #......# ########", width, 2);
            assert_snapshot!(cured(&room, "no-rectangle").message);
        }
    }
}
