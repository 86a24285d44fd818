//! Tests of what the inspector and the plots ask for.

use watchpost_core::{explanation::Derivation, simulation::Turn};

use super::*;
use crate::sim::{AiFlags, Creature, Room, Rules, Stat, formulas};

fn usual_width(hp: impl IntoIterator<Item = i64>) -> i64 {
    let room = Room::new(Rules::V85, "a");
    let with_hp = |hp| Creature { hp, ..room.world[room.id('a')].clone() };
    let creatures: Vec<_> = hp.into_iter().map(with_hp).collect();
    Histogram::usual_width(&creatures.iter().collect::<Vec<_>>(), Measure::Hp)
}

#[test]
fn the_usual_bin_is_round_and_neither_too_fine_nor_too_coarse() {
    assert_eq!(usual_width([]), 1);
    assert_eq!(usual_width([3, 9, 20]), 1);
    assert_eq!(usual_width(1..=50), 2);
    assert_eq!(usual_width(1..=1000), 50);
    assert_eq!(usual_width((1..=100).chain([2000])), 50);
}

#[test]
fn a_part_that_dies_out_counts_nothing_and_the_smallest_are_put_together() {
    let census = |counts: &[(&str, usize)]| {
        let part = |&(name, creatures): &(&str, usize)| {
            (
                name.to_owned(),
                Census { turn: Turn(0), creatures, hp: creatures.try_into().unwrap(), max_hp: 0 },
            )
        };
        SplitCensus { turn: Turn(0), parts: counts.iter().map(part).collect() }
    };
    let history = [census(&[("orcs", 9), ("rats", 1)]), census(&[("bats", 2), ("rats", 3)])];
    assert_eq!(
        SplitCensus::series(&history, |census| census.hp, 2),
        [("orcs".to_owned(), vec![9, 0]), ("2 others".to_owned(), vec![1, 5])]
    );
}

#[test]
fn a_flag_bears_on_what_is_in_sight_whether_or_not_it_is_set() {
    let mut room = Room::with_levels(Rules::V85, &["..>", "<.a.>", "<.."]);
    let scope = |room: &Room, flag| FlagScope::of(&room.world, &room.world[room.id('a')], flag);
    let beside = |room: &Room, dx| room.at('a').location.at(room.at('a').cell.offset((dx, 0)));
    assert_eq!(
        scope(&room, AiFlags::ALLOW_MOVE_WAY_UP),
        FlagScope::Places("stairs up in sight", vec![beside(&room, -2)])
    );
    assert_eq!(
        scope(&room, AiFlags::ALLOW_MOVE_WAY_DOWN),
        FlagScope::Places("stairs down in sight", vec![beside(&room, 2)])
    );
    room.guard('a', 'a', 2, 1);
    assert_eq!(
        scope(&room, AiFlags::PROTECT_AREA),
        FlagScope::Area(room.world[room.id('a')].mind.post)
    );
}

#[test]
fn every_roll_and_stat_in_a_formula_leads_to_its_input() {
    let mut room = Room::new(Rules::V85, "a");
    let creature = room.creature('a');
    creature.stats.set(Stat::Perception, 12);
    let mut rolls = Vec::new();
    for (name, figure) in formulas::sheet(creature, Rules::V85) {
        let terms = figure.terms.iter().filter(|term| term.0 == "rolled");
        rolls.extend(terms.map(|term| Input::of(&name, term.0)));
    }
    let rolled = [Measure::MaxHp, Measure::MaxPp, Measure::Dv, Measure::Pv, Measure::ToHit];
    assert_eq!(rolls, rolled.map(|measure| Some(Input::Roll(measure))));
    let radius: Derivation = formulas::sight_radius(creature);
    assert_eq!(radius.to_string(), "5 = 3 + 2");
    assert_eq!(Input::of("sight radius", radius.terms[0].0), Some(Input::Stat(Stat::Perception)));
}
