//! A way over its own tiles exists, but the step that it keeps choosing is onto another.

use watchpost_core::{
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::observed_guard::{Diagnosis, ObservedGuard},
    sim::{Switch, Tile},
};

const CAUSE: Cause = Cause::new("kept-off", "Its next step is off the tiles that it stays on");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    observed.symptom()?;
    if !observed.history.mostly(|entry| entry.action.kept_off.is_some()) {
        return None;
    }
    let place =
        observed.guard.place.location.at(observed.history.latest(|action| action.kept_off)?);
    let message = say![
        "It keeps choosing the ",
        observed.world.tile(place).map(Tile::name),
        " at ",
        place,
        ", which is not among its stays_on tiles, so each step is cancelled."
    ];
    let found = observed.diagnosis(CAUSE, message).blaming(Switch::StaysOn);
    let doubt = say!["a path search that knows nothing of stays_on, which is inferred"];
    Some(Diagnosis { doubt: Some(doubt), ..found.marking(place, Role::Blocker) })
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    /// `g` keeps to the floor, and each of `marks` is a puddle.
    fn grazing(rules: Rules, drawing: &str, width: i32, marks: &str) -> Room {
        let mut room = posted(rules, drawing, width, 1);
        let floor = room.world.tile_id(room.at('g')).unwrap();
        let puddle = Tile::new("PUDDLE", Look::new('~', 1), Movability::NORMAL, false);
        let puddle = room.world.define_tile(puddle).unwrap();
        for mark in marks.chars() {
            room.world.set_tile(room.at(mark), puddle);
        }
        room.creature('g').nature_mut().stays_on = vec![floor];
        room
    }

    #[test]
    fn other_tiles_cut_it_off_only_where_stays_on_holds() {
        let room = |rules| grazing(rules, "######## #g.A.P.# ########", 2, "A");
        assert_snapshot!(
            cured(&room(Rules::V137), "no-route").message,
            @"No way leads to its post: puddle (not among its stays_on tiles) at (3,1) cuts it off."
        );
        assert_quiet(&room(Rules::V137.with(Switch::StaysOn, false)));
    }

    #[test]
    fn with_a_way_round_it_is_only_a_note() {
        let room = grazing(Rules::V137, "######## #gA..P.# #.##.### #....### ########", 2, "A");
        assert_eq!(outline(&room), [(Severity::Note, "kept-off")]);
        assert_snapshot!(
            (examine_for(&room, TURNS).findings[0]).message,
            @"It keeps choosing the puddle at (2,1), which is not among its stays_on tiles, so each step is cancelled. That may not be so in the game: it rests on a path search that knows nothing of stays_on, which is inferred."
        );
    }

    #[test]
    fn one_cell_of_its_own_is_where_it_is_meant_to_stand() {
        assert_eq!(outline(&grazing(Rules::V137, "##### #PgA# #####", 3, "PA")), []);
        let islet = grazing(Rules::V137, "####### #PgA..# #######", 5, "PA");
        assert_snapshot!(
            cured(&islet, "boxed-in").message,
            @"It means to wander, but no cell beside (2,1) is free: only puddle (not among its stays_on tiles)."
        );
    }
}
