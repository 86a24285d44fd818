//! Part of the post can be reached, but not the centre that it heads for.

use watchpost_core::{findings::Cause, say};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard},
        remedy::Remedy,
        way::{Obstacle, Way, worst},
    },
    sim::{ActionResult, Post, Rect},
};

const CAUSE: Cause = Cause::new("centre-unreachable", "Cannot reach the centre of its post");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let (way, centre) = (observed.way_home()?, observed.post().centre());
    let bumps = observed
        .history
        .mostly(|it| it.action.outcome == ActionResult::Bumped && it.action.chosen == centre);
    let bumped = || Obstacle::at(observed.world, observed.guard, centre).filter(|_| bumps);
    let obstacle = worst(way.obstacles.iter().copied()).or_else(bumped)?;
    let message = say![
        "It could reach part of its post, but heads for the centre ",
        centre,
        ", and ",
        obstacle.describe(observed.world),
        " is in the way",
        observed.consequence(),
        "."
    ];
    let way = Way {
        obstacles: if bumps { vec![obstacle] } else { way.obstacles.clone() },
        ..way.clone()
    };
    let remedies = Remedy::clear_or(observed, &way, trim(observed, &way));
    Some(
        observed
            .diagnosis(CAUSE, message)
            .showing(&way)
            .trying(remedies)
            .trying(Remedy::move_home(observed)),
    )
}

/// The largest part of the post that has a centre it can reach.
fn trim(observed: &ObservedGuard, way: &Way) -> Option<Remedy> {
    let Post { location, rect } = observed.post();
    let whole = rect.intersection(observed.world[location].bounds());
    let centred = way.region.iter().filter(|place| whole.contains(place.cell)).map(|place| {
        let (x, y) = (place.cell.x, place.cell.y);
        let across = (x - whole.left).min(whole.right - 1 - x);
        let down = (y - whole.top).min(whole.bottom - 1 - y);
        Rect::around(place.cell, across, down)
    });
    let rect = centred.max_by_key(|rect| rect.width() * rect.height())?;
    Some(Remedy::set_post(
        observed.world,
        observed.guard,
        "trim its post to",
        Post { location, rect },
    ))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    const VAULT: &str = "
        ######################
        #g....#.......P......#
        #.....#........#####.#
        #.....#........#...#.#
        #.....#........#...#.#
        #.....#........#...#.#
        #.....#........#####.#
        #.....#..............#
        #.....#..............#
        ######################";

    /// The guard can only come to its post by a way that it will not find by drifting.
    fn vault(rules: Rules, drawing: &str) -> Room {
        let mut room = Room::new(rules, drawing);
        room.world.set_tile(Room::FIRST.at(Cell::new(6, 8)), Room::FLOOR);
        room.guard('g', 'P', 7, 7);
        room
    }

    #[test]
    fn a_sealed_centre_keeps_a_guard_from_the_rest_of_its_post() {
        for rules in BOTH {
            let finding = cured(&vault(rules, VAULT), "centre-unreachable");
            assert_snapshot!(finding.message);
            assert_quiet(&vault(rules, &VAULT.replacen("#...#.#", "/...#.#", 1)));
        }
    }

    #[test]
    fn a_pillar_on_the_centre_does_no_harm() {
        for rules in BOTH {
            assert_quiet(&posted(rules, "######### #g...P..# #.....#.# #.......# #########", 3, 3));
        }
    }

    #[test]
    fn a_centre_deep_in_rock_has_the_post_trimmed() {
        let rock = "#########.# ".repeat(7);
        let drawing = format!("########### P########.# {rock} #########g# ###########");
        let room = posted(Rules::V85, &drawing, 10, 7);
        let finding = cured(&room, "centre-unreachable");
        let trimmed = Rect::sized(9, 1, 1, 7);
        assert!(matches!(&edits(&finding)[..], [Edit::Post(_, post)] if post.rect == trimmed));
    }
}
