//! What a caster chooses in today's game, on both sides of each switch.

use std::sync::Arc;

use super::{duel, said};
use crate::sim::{
    Brands, Effect, EffectStep, Harm, Outcome, PowerDice, Room, Spell, StockSpell, Switch,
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
    assert_eq!(off.act('a').outcome, Outcome::Cast);
    assert!(said(&on.explain('a'), "attack").contains("reaches 4, and the enemy is 5 away"));
    assert_eq!((on.creature('a').pp, on.act('a').outcome), (30, Outcome::Cast));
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
    assert_eq!(healed, [(Outcome::Moved, false), (Outcome::Cast, true)]);
}
