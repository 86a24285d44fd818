//! It sees an enemy for ever, and cannot reach it.

use watchpost_core::{
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::{
        guard_history::TimedAction,
        observed_guard::{Diagnosis, ObservedGuard, Symptom},
        remedy::{Remedy, clear_place_near},
        way::{around, worst},
    },
    sim::{AiFlags, Creature, Edit, Hostility, Rung, Switch},
};

const CAUSE: Cause = Cause::new("standoff", "In a standoff with an enemy it cannot reach");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let (world, history) = (observed.world, observed.history);
    let is_held = match observed.symptom()? {
        Symptom::Still | Symptom::Stalled => history.mostly(TimedAction::minds_enemy),
        Symptom::Away => {
            history.count(|it| it.minds_enemy() && !it.leashed()) * 10 >= history.recent.len() * 9
        }
    };
    let seen = history.latest(|action| action.noticed.enemy).map(|(enemy, _)| enemy);
    let enemy =
        world.get(seen.or(observed.end.get(history.id)?.mind.last_enemy).filter(|_| is_held)?)?;
    let way = observed.way_to(enemy.place, around(enemy.place.cell));
    let obstacle = way.as_ref().and_then(|way| worst(way.obstacles.iter().copied()));
    let remembers = history.mostly(|entry| entry.action.rung == Some(Rung::Pursue));
    let why = match obstacle {
        _ if history.mostly(|entry| entry.action.fled) => {
            say!["it is too afraid to close, and has nowhere to run"]
        }
        Some(obstacle) => say![obstacle.describe(world), " is between them"],
        None => say!["never gets to it"],
    };
    let verb = if remembers { "It never gives up on " } else { "It keeps seeing " };
    let message = say![verb, enemy.who(), " at ", enemy.place, ", but ", why, "."];

    let mut found = observed.diagnosis(CAUSE, message).marking(enemy.place, Role::Goal);
    if remembers && !world.rules.has(Switch::NoRouteFails) {
        found = found.blaming(Switch::NoRouteFails);
    }
    if history.mostly(|entry| entry.action.fled) {
        found = found.trying([Remedy::clear_flags(observed.guard, AiFlags::COWARD)]);
    }
    if let Some(way) = way.filter(|way| !way.obstacles.is_empty()) {
        let within_reach = clear_place_near(world, enemy.place, |it| way.region.contains(&it));
        let bring = within_reach.map(|to| Remedy::move_other(enemy, to));
        found = found.showing(&way).trying(Remedy::clear_or(observed, &way, bring));
    }
    Some(found.trying(make_peace(observed, enemy)))
}

fn make_peace(observed: &ObservedGuard, enemy: &Creature) -> Option<Remedy> {
    let classes = observed.guard.mind.enemy_classes - enemy.nature.class.bit;
    (observed.world.hostility(observed.guard, enemy) == Hostility::ByClass).then(|| {
        Remedy::new(
            say!["take ", enemy.nature.class.to_string(), " out of its enemy classes"],
            Edit::EnemyClasses(observed.guard.id.guid, classes),
        )
    })
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    const ISLAND: &str = "########## #P...====# #...g==v=# #....====# ##########";

    fn hunter(rules: Rules, drawing: &str) -> Room {
        let mut room = posted(rules, drawing, 4, 3);
        room.hates('g', 'v').creature('g').nature_mut().dice = Dice::new(3, 6, 0);
        room
    }

    #[test]
    fn a_rat_on_an_island_holds_a_guard() {
        for rules in BOTH {
            insta::allow_duplicates!(assert_snapshot!(
                cured(&hunter(rules, ISLAND), "standoff").message,
                @"It keeps seeing v #2 at (7,2), but water at (5,2) is between them."
            ));
            assert_quiet(&posted(rules, ISLAND, 4, 3));
            assert_quiet(&hunter(rules, &ISLAND.replace("g==", "g..")));
        }
    }

    #[test]
    fn a_fight_that_never_ends_is_still_a_real_fight() {
        for rules in BOTH {
            let mut room = hunter(rules, "###### #P...# #.gv.# ######");
            room.creature('v').hp = 1_000_000;
            room.creature('g').hp = 1_000_000;
            assert_quiet(&room);
        }
    }

    #[test]
    fn only_v85_freezes_for_an_enemy_that_is_out_of_sight() {
        let grudge = |rules| {
            let mut room = posted(rules, "######### #P..###v# #.g.##### #########", 3, 2);
            room.creature('g').mind.last_enemy = Some(room.id('v'));
            room
        };
        assert_snapshot!(
            stuck(&grudge(Rules::V85), "standoff").message,
            @"It never gives up on v #1 at (7,1), but stone wall at (4,2) is between them."
        );
        assert_eq!(curing_switches(&grudge(Rules::V85)), ["no-route-fails"]);
        assert_quiet(&grudge(Rules::WIKI));
    }
}
