//! It is at its post and means to wander, but has no free cell beside it.

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard, Symptom},
        remedy::Remedy,
        way::Obstacle,
    },
    sim::{AiFlags, Creature, Rect, Rung, Switch},
};

const CAUSE: Cause = Cause::new("boxed-in", "Boxed in at its post");
/// Those within this many steps may be what holds its neighbours in place.
const PACK_REACH: i32 = 4;

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let (world, here, post) = (observed.world, observed.guard.place, observed.post());
    let wanders =
        observed.history.mostly(|it| matches!(it.action.rung, Some(Rung::Pack | Rung::Wander)));
    if observed.symptom()? != Symptom::Still || !wanders {
        return None;
    }
    let (inside, outside): (Vec<_>, Vec<_>) = here
        .cell
        .neighbours()
        .map(|cell| here.location.at(cell))
        .partition(|&it| post.contains(it));
    let mut obstacles: Vec<_> =
        inside.iter().filter_map(|&place| Obstacle::at(world, observed.guard, place)).collect();
    // In a crowd a cell falls free now and then, and is taken again before it tries that way.
    let is_crowded = observed.history.ever(|it| it.action.blocked_by.is_some());
    let free_cells = inside.len() - obstacles.len();
    let is = match free_cells {
        0 => " is free: only ",
        1 | 2 if is_crowded => " stays free: only ",
        _ => return None,
    };
    obstacles.sort();
    let mut names: Vec<_> = obstacles.iter().map(|obstacle| obstacle.name(world)).collect();
    names = names
        .iter()
        .enumerate()
        .filter(|(at, name)| !names[..*at].contains(name))
        .map(|it| it.1.clone())
        .collect();
    let is_hemmed = obstacles.iter().any(|it| matches!(it, Obstacle::Creature(..)));
    if free_cells > 0 && !is_hemmed {
        names.push(say!["and those who come and go"]);
    }
    let disband = (is_crowded || is_hemmed).then(|| disband_pack(observed)).flatten();
    let is_open = |place| Obstacle::at(world, observed.guard, place).is_none();
    let of_post = outside.into_iter().any(is_open).then_some(" of its post");
    let message = say![
        "It means to wander, but no cell",
        of_post,
        " beside ",
        here,
        is,
        Phrase::joined(names, ", "),
        ".",
        disband.is_some().then_some(" ALLOW_PACK draws its group together there.")
    ];

    let door = obstacles.iter().copied().find(|it| matches!(it, Obstacle::Door(_)));
    let remove = |obstacle| Remedy::remove(observed, obstacle, &[]);
    let found = observed
        .diagnosis(CAUSE, message)
        .trying(disband)
        .trying(door.and_then(remove))
        .trying(Remedy::move_home(observed));
    let mut found =
        found.trying(obstacles.first().copied().filter(|_| door.is_none()).and_then(remove));
    found.evidence.region = vec![here.into()];
    if door.is_some() && observed.guard.gear.has_hand() {
        found = found.blaming(Switch::OpenDoors);
    }
    Some(obstacles.iter().fold(found, |found, it| found.marking(it.place(), Role::Blocker)))
}

/// `None` unless others of its group keep to a pack around it.
fn disband_pack(observed: &ObservedGuard) -> Option<Remedy> {
    let (guard, here) = (observed.guard, observed.guard.place);
    let is_of_pack = |other: &&Creature| {
        other.mind.has(AiFlags::ALLOW_PACK) && other.nature.group == guard.nature.group
    };
    let near = Rect::around(here.cell, PACK_REACH, PACK_REACH).cells();
    let near = near.filter_map(|cell| observed.world.creature_at(here.location.at(cell)));
    let mut pack: Vec<_> = near.filter(is_of_pack).collect();
    pack.sort_by_key(|member| member.id.slot);
    let edits = pack.iter().flat_map(|it| Remedy::clear_flags(it, AiFlags::ALLOW_PACK).edits);
    let summary = say!["take ALLOW_PACK from its group"];
    (pack.len() > 1).then(|| Remedy { summary, edits: edits.collect() })
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    const CELL: &str = "######### #P..###.# #...#g#.# #...###.# #########";

    #[test]
    fn a_guard_spawned_in_a_pocket_is_started_elsewhere() {
        for rules in BOTH {
            let finding = cured(&posted(rules, CELL, 7, 3), "boxed-in");
            insta::allow_duplicates!(assert_snapshot!(
                finding.message,
                @"It means to wander, but no cell beside (5,2) is free: only stone wall."
            ));
            assert!(matches!(&edits(&finding)[..], [Edit::Move(..)]));
            assert_quiet(&posted(rules, &CELL.replace("#g#", ".g#"), 7, 3));
        }
    }

    #[test]
    fn a_shut_door_boxes_it_in_only_under_v85() {
        let closet = CELL.replace("#g#", "+g#");
        assert!(matches!(
            &edits(&cured(&posted(Rules::V85, &closet, 7, 3), "boxed-in"))[..],
            [Edit::Door(..)]
        ));
        assert_quiet(&posted(Rules::WIKI, &closet, 7, 3));
    }

    #[test]
    fn those_meant_to_stand_still_are_not_stuck() {
        for rules in BOTH {
            let mut sentry = Room::new(rules, CELL);
            assert_quiet(sentry.guard('g', 'g', 1, 1).flags('g', AiFlags::RANDOM_MOVE));
            assert_quiet(Room::new(rules, CELL).guard('g', 'P', 7, 3));
        }
    }
}
