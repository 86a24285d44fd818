//! Walls or water cut it off from the whole post.

use watchpost_core::{findings::Cause, say};

use crate::doctor::{
    observed_guard::{Diagnosis, ObservedGuard},
    remedy::Remedy,
    way::Obstacle,
};

const CAUSE: Cause = Cause::new("no-route", "Cut off from its post");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let way = observed.way_home()?;
    let barrier = way.barrier.filter(|it| matches!(it, Obstacle::Terrain(_)))?;
    let message = say![
        "No way leads to its post: ",
        barrier.describe(observed.world),
        " cuts it off",
        observed.consequence(),
        "."
    ];
    let remedies = Remedy::clear_or(observed, way, Remedy::move_home(observed));
    Some(observed.diagnosis(CAUSE, message).showing(way).trying(remedies))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    #[test]
    fn a_moat_needs_a_bridge() {
        for rules in BOTH {
            let moat = "########## #g.=..P..# #..=.....# ##########";
            let finding = cured(&posted(rules, moat, 3, 2), "no-route");
            assert_snapshot!(finding.message);
            assert!(matches!(&edits(&finding)[..], [Edit::Tile(..)]));
            assert_quiet(&posted(rules, &moat.replacen('=', ".", 1), 3, 2));
        }
    }

    #[test]
    fn behind_thick_rock_the_guard_moves_and_the_post_does_not() {
        for rules in BOTH {
            let room = posted(rules, "############ #g.#####P..# #..#####...# ############", 3, 2);
            assert!(matches!(&edits(&cured(&room, "no-route"))[..], [Edit::Move(..)]));
        }
    }

    #[test]
    fn a_post_of_one_cell_inside_a_wall_is_cut_off() {
        for rules in BOTH {
            let mut room = posted(rules, "###### #g..P# ######", 1, 1);
            room.world.set_tile(room.at('P'), TileId(1));
            cured(&room, "no-route");
        }
    }
}
