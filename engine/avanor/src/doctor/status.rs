//! What a guard is doing right now, read off the world without running it.

use watchpost_core::{explanation::Phrase, say};

use super::{diagnoses::post_abandoned, observation::has_duty, observed_guard::holds_one_cell};
use crate::sim::{AiFlags, Creature, FeatureKind, Switch, TrapKind, World};

pub(super) fn status(world: &World, guard: &Creature) -> Option<Phrase> {
    let (mind, post) = (&guard.mind, guard.mind.post);
    if !has_duty(guard) {
        return None;
    }
    Some(if is_in_pit(world, guard) {
        say!["Climbing out of a pit"]
    } else if let Some(enemy) = nearest_enemy(world, guard) {
        match world.route(guard, enemy.place) {
            Ok(_) => say!["In a fight with ", enemy.who()],
            Err(_) => say!["Facing ", enemy.who(), ", with no way to it"],
        }
    } else if let Some(companion) = world.companion(guard) {
        say!["Escorting ", companion.who()]
    } else if mind.has(AiFlags::EXECUTE_SCRIPT) {
        let step = mind.errand.as_ref().and_then(|errand| errand.step());
        step.map_or(say!["Running a script that it does not have"], |step| {
            say!["On an errand: ", step.describe(world)]
        })
    } else if !post.is_set() {
        say!["Guarding, but it was never given a post"]
    } else if let Some(change) = post_abandoned::release(guard) {
        say![
            "Let off its post: GUARD_AREA was ",
            change.describe(AiFlags::GUARD_AREA, &guard.nature.template)
        ]
    } else if !mind.has(AiFlags::GUARD_AREA) {
        say!["Not tied to its post: it lacks GUARD_AREA"]
    } else if !post.contains(guard.place) {
        match world.route(guard, post.centre()) {
            Ok(_) if post.location != guard.place.location => {
                say!["On its way home to ", &world[post.location].id]
            }
            Ok(route) if route.cells.len() == 1 => say!["On its way home: one step to go"],
            Ok(route) => say!["On its way home: ", route.cells.len(), " steps to the centre"],
            Err(why) => say!["Away from its post: ", why.describe()],
        }
    } else if holds_one_cell(world, guard) {
        say!["Holding a 1×1 post"]
    } else if mind.has(AiFlags::RANDOM_MOVE | AiFlags::ALLOW_PACK) {
        say!["Roaming its post"]
    } else if mind.has(AiFlags::EXPLORER_MOVE) && world.rules.has(Switch::Explore) {
        say!["Exploring, as far as its post allows"]
    } else {
        say!["Standing at its post, with no flag that makes it roam"]
    })
}

fn is_in_pit(world: &World, guard: &Creature) -> bool {
    matches!(
        world.feature(guard.place).map(|feature| &feature.kind),
        Some(FeatureKind::Trap(trap))
            if matches!(trap.kind, TrapKind::Pit | TrapKind::SpearPit) && trap.victim == Some(guard.id.guid)
    )
}

fn nearest_enemy<'a>(world: &'a World, guard: &Creature) -> Option<&'a Creature> {
    let view = world.view(guard);
    let seen =
        view.seen_cells().filter_map(|cell| world.creature_at(guard.place.location.at(cell)));
    seen.filter(|it| {
        it.id != guard.id && world.notices(guard, it) && world.hostility(guard, it).is_enemy()
    })
    .min_by_key(|it| it.place.cell.distance_to(guard.place.cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doctor::test_support::*;

    fn told(room: &Room) -> String {
        status(&room.world, &room.world[room.id('g')]).unwrap().to_string()
    }

    #[test]
    fn each_good_reason_for_not_roaming_is_told_and_is_not_stuck() {
        for rules in BOTH {
            let mut room = posted(rules, "######## #P..g.v# ########", 1, 1);
            assert_eq!(told(&room), "On its way home: 3 steps to the centre");
            assert_eq!(told(room.clone().hates('g', 'v')), "In a fight with v #2");
            assert_eq!(told(room.clone().guard('g', 'P', 5, 1)), "Roaming its post");
            room.run(10);
            assert_eq!(told(&room), "Holding a 1×1 post");
            assert_quiet(&room);
        }
    }

    #[test]
    fn a_guard_in_a_pit_is_not_stuck() {
        for rules in BOTH {
            let mut room = posted(rules, "####### #P..^g# #######", 1, 1);
            let guard = room.creature('g');
            (guard.hp, guard.stats) = (1000, Stats([100; 8]));
            room.act('g');
            assert_eq!(told(&room), "Climbing out of a pit");
            assert_quiet(&room);
        }
    }
}
