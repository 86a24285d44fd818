//! The tables and worked examples of the page on stats.

use watchpost_core::{dice::Dice, explanation::Derivation, rng::Rng};

use super::sword;
use crate::sim::{
    Creature, EffectStep, ItemKind, ItemSpec, KnownSpell, Proficiency, Room, Rules, Skill, Stat,
    StockSpell, Tactic, Template, WeaponSkill, formulas,
};

fn with(stats: &[(Stat, i64)]) -> Creature {
    let mut creature = Room::new(Rules::V85, "a").creature('a').clone();
    for &(stat, points) in stats {
        creature.stats.set(stat, points);
    }
    creature
}

/// Two hundred creatures rolled from these stats, with 10 rolled HP and PP.
fn rolled(stats: &str) -> Vec<Creature> {
    let mut template = Template::default();
    for (stat, dice) in Dice::parse_list(stats, &Stat::KEYWORDS).unwrap() {
        template.stats[stat as usize].value = dice;
    }
    (template.hp.value, template.pp.value) = (Dice::fixed(10), Dice::fixed(10));
    let (place, mut rng) = (with(&[]).place, Rng::new(1));
    (0..200).map(|_| template.roll(place, &mut rng)).collect()
}

fn range(creatures: &[Creature], figure: fn(&Creature) -> i64) -> (i64, i64) {
    (creatures.iter().map(figure).min().unwrap(), creatures.iter().map(figure).max().unwrap())
}

#[test]
fn the_three_worked_examples() {
    let rats = rolled("To 1d2 Pe 2d4");
    assert_eq!(
        (range(&rats, Creature::sight_radius), range(&rats, Creature::max_hp)),
        ((3, 4), (10, 11))
    );
    let dwarves = rolled("St 1d3+20 To:1d3+22");
    assert_eq!(range(&dwarves, Creature::max_hp), (21, 22));
    assert_eq!(
        (range(&dwarves, formulas::pv), range(&dwarves, formulas::damage)),
        ((2, 2), (3, 3))
    );
    let wizards = rolled("Ma 1d5+45");
    assert_eq!(range(&wizards, Creature::max_pp), (56, 60));
    assert!(
        wizards.iter().all(|it| it.pp == 10 && it.hp == it.max_hp()),
        "born with full HP but unscaled PP"
    );
}

#[test]
fn stats_are_kept_in_hundredths_and_read_as_at_least_one() {
    assert_eq!(range(&rolled("St 2d4"), |it| it.stats.stored(Stat::Strength).into()), (200, 800));
    let mut creature = with(&[(Stat::Mana, -3)]);
    creature.stats.0[0] = 1299;
    assert_eq!((creature.stat(Stat::Strength), creature.stat(Stat::Mana)), (12, 1));
}

#[test]
fn max_hp_shows_its_terms() {
    let figure: Derivation = formulas::max_hp(&with(&[(Stat::Toughness, 20)]));
    assert_eq!(figure.to_string(), "40 = 20 + 20 × 20 / 20");
    assert_eq!(
        (figure.formula.as_str(), &figure.terms[..]),
        ("rolled + rolled × To / 20", &[("rolled", 20), ("To", 20)][..])
    );
}

#[test]
fn each_row_of_the_tactics_table() {
    let mut creature = with(&[(Stat::Strength, 43), (Stat::Dexterity, 43)]);
    creature.training_mut().skills[Skill::Tactics as usize] = Some(2);
    let rows = Tactic::ALL.map(|tactic| {
        creature.tactic = tactic;
        [formulas::dv::<i64>, formulas::to_hit, formulas::damage].map(|figure| figure(&creature))
    });
    assert_eq!(rows, [[67, 1, 1], [45, 5, 5], [30, 12, 8], [16, 16, 10], [6, 23, 23]]);
}

#[test]
fn each_row_of_the_sight_table_reads_base_perception() {
    let radii = [4, 5, 9, 10, 19, 20, 49, 50, 89, 90]
        .map(|points| with(&[(Stat::Perception, points)]).sight_radius());
    assert_eq!(radii, [3, 4, 4, 5, 5, 6, 6, 7, 7, 8]);
    let (mut room, mut spyglass) = (Room::new(Rules::V85, "a"), sword(1));
    spyglass.stats.set(Stat::Perception, 50);
    let creature = room.equip('a', spyglass, 1).creature('a');
    assert_eq!((creature.stat(Stat::Perception), creature.sight_radius()), (60, 5));
}

#[test]
fn a_shield_counts_up_to_twice_with_skill() {
    let mut room = Room::new(Rules::V85, "a");
    let creature = room
        .equip('a', ItemSpec { dv: 6, ..ItemSpec::plain(ItemKind::SHIELD, "shield") }, 1)
        .creature('a');
    let by_level = [0, 4, 15].map(|level| {
        creature.training_mut().weapons[WeaponSkill::Shield as usize] =
            Proficiency::at_level(level);
        formulas::dv::<i64>(creature) - 6
    });
    assert_eq!(by_level, [6, 11, 12]);
}

#[test]
fn a_weapon_is_unwieldy_over_thirty_times_strength_and_half_that_with_both_hands_full() {
    let mut room = Room::new(Rules::V85, "a");
    let penalties = |room: &mut Room| {
        [0, 150, 300, 900].map(|weight| formulas::unwieldy::<i64>(room.creature('a'), weight))
    };
    assert_eq!(penalties(&mut room), [0, 0, 0, -5]);
    assert_eq!(penalties(room.equip('a', sword(1), 1).equip('a', sword(2), 1)), [0, 0, -3, -8]);
}

#[test]
fn load_and_hunger_scale_the_turn() {
    let length = |load, nutrition| {
        let mut creature = with(&[]);
        (std::sync::Arc::make_mut(&mut creature.gear).load, creature.nature_mut().nutrition) =
            (load, nutrition);
        formulas::turn_length::<i64>(&creature)
    };
    assert_eq!(
        [1199, 1200, 1999, 2000, 2799, 2800].map(|load| length(load, 5000)),
        [1000, 1100, 1100, 1300, 1300, 2000]
    );
    assert_eq!(
        [999, 2000, 2001, 4000, 6001].map(|fed| length(0, fed)),
        [1200, 1000, 920, 1000, 1100]
    );
    assert_eq!((length(2000, 3000), formulas::lifting_limit::<i64>(&with(&[]))), (1196, 3600));
}

#[test]
fn a_slowed_creature_acts_less_often() {
    let mut room = Room::new(Rules::V85, "a");
    room.give('a', ItemSpec { weight: 2800, ..sword(1) }).run(101);
    assert_eq!(room.world.actions, 50);
}

#[test]
fn each_row_of_the_spell_table() {
    let row = |stock: StockSpell| {
        let known = KnownSpell { spell: stock.spell().clone(), effectivity: 1, casts: 0 };
        let cost = formulas::spell_cost::<i64>(&known).unwrap();
        match &stock.effect().steps[..] {
            [EffectStep::Heals(dice)] => format!("{cost} {}", dice.at(48)),
            [EffectStep::Throws(harm)] => {
                let range = formulas::effect_range::<i64>(&stock.effect(), 48);
                format!("{cost} {} {range}", harm.dice.at(48))
            }
            other => panic!("{other:?}"),
        }
    };
    let rows =
        [0, 1, 2, 3, 4, 10, 11, 12, 13, 14].map(|id| row(StockSpell::from_number(id).unwrap()));
    let table = "5 1d24+3, 10 1d48+5, 15 2d48+5, 20 3d48+10, 30 5d48+20, \
                 5 1d24 14, 12 1d48+3 10, 12 1d48+5 10, 18 2d48+10 8, 25 3d48+15 8";
    assert_eq!(rows.join(", "), table);
}

#[test]
fn spell_power_includes_the_school_only_under_the_wiki() {
    let known = &KnownSpell { spell: StockSpell::Heal.spell().clone(), effectivity: 6, casts: 0 };
    assert_eq!(
        [Rules::V85, Rules::WIKI].map(|rules| formulas::spell_power::<i64>(
            &with(&[]),
            known,
            rules
        )),
        [16, 17]
    );
    assert_eq!(formulas::spell_cost::<i64>(known), Some(22));
}

#[test]
fn climbing_reading_growth_and_the_heros_figures() {
    let mut creature = with(&[
        (Stat::Dexterity, 12),
        (Stat::Learning, 21),
        (Stat::Toughness, 17),
        (Stat::Mana, 9),
    ]);
    creature.training_mut().skills[Skill::Climbing as usize] = Some(3);
    creature.training_mut().skills[Skill::Literacy as usize] = Some(4);
    let figures = [
        formulas::climbing_chance::<i64>,
        formulas::reading_speed,
        formulas::skill_picks,
        formulas::hp_growth,
        formulas::pp_growth,
        formulas::hero_starting_hp,
        formulas::hero_starting_pp,
    ];
    assert_eq!(figures.map(|figure| figure(&creature)), [69, 25, 5, 4, 5, 11, 5]);
    assert_eq!(formulas::skill_picks::<i64>(&with(&[(Stat::Learning, 1)])), 3);
}

#[test]
fn charisma_feeds_nothing_and_learning_nothing_for_a_monster() {
    let sheet = |stats: &[_]| formulas::sheet(&with(stats), Rules::WIKI);
    assert_eq!(sheet(&[(Stat::Charisma, 99), (Stat::Learning, 99)]), sheet(&[]));
    assert_ne!(sheet(&[(Stat::Mana, 99)]), sheet(&[]));
}

#[test]
fn base_exp_is_fixed_at_birth() {
    let mut template = Template::default();
    template.stats.iter_mut().for_each(|stat| stat.value = Dice::fixed(20));
    (template.hp.value, template.to_hit.value) = (Dice::fixed(10), Dice::fixed(15));
    (template.damage.value, template.dv.value, template.pv.value) =
        (Dice::new(2, 4, 1), Dice::fixed(3), Dice::fixed(2));
    let creature = template.roll(with(&[]).place, &mut Rng::new(1));
    assert_eq!(creature.exp(), 20 + 2 * 11 * 20 + 16 * 4 * 4 / 10 + 3 * 2 * 2);
}
