//! What a caster chooses in today's game, on both sides of each switch.

use std::sync::Arc;

use insta::assert_snapshot;

use super::{duel, said};
use crate::sim::{
    ActionResult, Brands, Effect, EffectStep, Harm, PowerDice, Room, Spell, StockSpell, Switch,
    Tile, Training,
};

fn caster(drawing: &str, spells: &[&Arc<Spell>]) -> Room {
    let mut room = duel(drawing);
    for spell in spells {
        room.creature('a').training_mut().learn_spell(spell);
    }
    room.creature('a').pp = 30;
    room
}

#[test]
fn a_spell_that_falls_short_is_not_cast() {
    let room = caster("a....b", &[StockSpell::FireBolt.spell()]);
    let [mut off, mut on] = room.off_and_on(Switch::SpellReach);
    off.act('a');
    assert_eq!(off.creature('a').pp, 30 - 12);
    assert_snapshot!(
        said(&on.explain('a'), "attack"),
        @"taken: b #2 is 5 away; fire bolt reaches 4, and the enemy is 5 away; nothing to cast, shoot, read or drink, so it closes in; the next step is (1,0)"
    );
    assert_eq!((on.creature('a').pp, on.act('a').outcome), (30, ActionResult::Cast));
}

#[test]
fn the_first_attack_spell_that_reaches_is_cast_even_if_it_is_a_touch() {
    let dice = PowerDice { count: 0, divisor: 1, bonus: 7 };
    let harm = Harm { dice, brands: Brands::empty(), name: "grip".into() };
    let effect = Effect { steps: vec![EffectStep::Touches(harm)], ..Effect::default() };
    let bolt = StockSpell::FireBolt.spell();
    let touch =
        Spell { id: "grip".into(), effect: Arc::new(effect), base_cost: 2, ..Spell::clone(bolt) };
    let spells = [&Arc::new(touch), bolt];
    let spent = ["ab", "a.b"].map(|drawing| {
        let [_, mut room] = caster(drawing, &spells).off_and_on(Switch::SpellReach);
        room.act('a');
        30 - room.creature('a').pp
    });
    assert_eq!(spent, [2, 12]);
}

#[test]
fn an_ally_beside_it_is_healed_in_a_fight() {
    let mut room = caster("ca.b", &[StockSpell::CureLight.spell()]);
    room.creature('c').hp = 2;
    let healed = room.off_and_on(Switch::HealAlliesInFight).map(|mut room| {
        let outcome = room.act('a').outcome;
        (outcome, room.creature('c').hp > 2)
    });
    assert_eq!(healed, [(ActionResult::Moved, false), (ActionResult::Cast, true)]);
}

#[test]
fn a_bolt_that_a_wall_stops_costs_its_power_but_not_the_turn() {
    let mut room =
        caster("a1b ...", &[StockSpell::FireBolt.spell(), StockSpell::MagicArrow.spell()]);
    let window = room.world.define_tile(Tile::stock("WINDOW").unwrap()).unwrap();
    room.world.set_tile(room.at('1'), window);
    let turns = room.off_and_on(Switch::FailedCastGoesOn).map(|mut room| {
        // It would regain a point now and then if it were below its maximum.
        room.creature('a').rolled_pp = 0;
        (room.act('a').outcome, 30 - room.creature('a').pp)
    });
    assert_eq!(turns, [(ActionResult::Cast, 12), (ActionResult::Moved, 12 + 5)]);
}

#[test]
fn a_school_gains_a_level_with_the_twenty_first_spell_that_works() {
    let bolt = StockSpell::FireBolt.spell();
    let casts_at_level_one =
        caster("ab", &[bolt]).off_and_on(Switch::SchoolTraining).map(|mut room| {
            let is_beginner = |_: &i32| {
                (room.creature('a').pp, room.creature('b').hp) = (30, 300);
                room.act('a');
                room.creature('a').training.school_level(bolt) == 1
            };
            (0..40).take_while(is_beginner).count()
        });
    assert_eq!(casts_at_level_one, [40, 20]);
}

#[test]
fn a_school_trains_alone_and_stops_at_level_nine() {
    let (mut training, bolt) = (Training::default(), StockSpell::FireBolt.spell());
    (0..1000).for_each(|_| training.practise_school(bolt));
    assert_eq!(training.schools, [9, 1, 1, 1, 1, 1]);
}
