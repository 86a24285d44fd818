use watchpost_core::{
    dice::Dice,
    rng::Rng,
    simulation::{ActorId, Turn},
    table::{Datum, Table},
};

use super::*;
use crate::sim::{AiFlags, Cell, Creature, LocationId, Room, Rules, Stat, Template, formulas};

fn template(dice: &str) -> Template {
    dice_template(dice).unwrap().0
}

fn odds(dice: &str, measure: Measure) -> Vec<(i64, f64)> {
    forecast(&template(dice), measure, 0).unwrap().iter().collect()
}

fn born(template: &Template, rng: &mut Rng) -> Creature {
    template.roll(LocationId::NOWHERE.at(Cell::default()), rng)
}

fn values(dice: &str, measure: Measure) -> Vec<i64> {
    odds(dice, measure).into_iter().map(|outcome| outcome.0).collect()
}

#[test]
fn with_perception_2d4_the_radius_is_3_six_times_in_16_and_else_4() {
    assert_eq!(odds("Pe 2d4", Measure::SightRadius), [(3, 6.0 / 16.0), (4, 10.0 / 16.0)]);
}

#[test]
fn toughness_23_to_25_more_than_doubles_hp_and_strength_21_to_23_adds_3() {
    let dice = "St 1d3+20 To:1d3+22 HP 0d0+20";
    assert_eq!(values(dice, Measure::MaxHp), [43, 44, 45]);
    assert_eq!(values(dice, Measure::Pv), [2]);
    assert_eq!(values(dice, Measure::Damage), [3]);
}

#[test]
fn mana_46_to_50_gives_about_six_times_the_rolled_pp() {
    assert_eq!(values("Ma 1d5+45 PP 0d0+10", Measure::MaxPp), [56, 57, 58, 59, 60]);
}

#[test]
fn three_dice_have_the_counts_that_enumeration_gives() {
    let counts = Distribution::of(Dice::new(3, 6, -3)).unwrap();
    for (value, chance) in counts.iter() {
        let ways = (0..216).filter(|n| n % 6 + n / 6 % 6 + n / 36 == value).count();
        assert!((chance * 216.0 - ways as f64).abs() < 1e-12, "{value}");
    }
    assert_eq!(counts.iter().len(), 16);
}

#[test]
fn the_far_tail_of_many_dice_is_possible_and_precise() {
    let many = Distribution::of(Dice::new(100, 6, 0)).unwrap();
    assert!((many.chance(600) * 6_f64.powi(100) - 1.0).abs() < 1e-9);
    assert!(Distribution::of(Dice::new(1000, 6, 0)).unwrap().is_possible(6000));
    assert_eq!(Distribution::of(Dice::new(1000, 1000, 0)), Err(NoForecast::TooWide));
    assert_eq!(
        forecast(&template("To 1d19000 HP 1d19000"), Measure::MaxHp, 0),
        Err(NoForecast::TooWide)
    );
}

#[test]
fn exact_distributions_sum_to_1_and_agree_with_seeded_spawns() {
    const SPAWNS: usize = 20_000;
    let mut template =
        template("St 2d9 Dx 3d4+1 To 2d8+3 Le d3 Wi 1d1 Ma 2d5 Pe 5d6 Ch 1d4-2 HP 3d4+2 PP 2d3");
    (template.dv.value, template.pv.value) = (Dice::new(1, 4, 0), Dice::new(2, 2, 0));
    for levels in [0, 4] {
        let mut rng = Rng::new(6);
        let grown = |_| {
            let mut creature = born(&template, &mut rng);
            (0..levels).for_each(|_| creature.gain_level(&mut rng));
            creature
        };
        let spawns: Vec<_> = (0..SPAWNS).map(grown).collect();
        assert!(
            spawns.iter().all(|creature| impossible_rolls(&template, creature, Turn(0)).is_empty())
        );
        for measure in Measure::all().filter(|measure| measure.is_rolled()) {
            let exact = forecast(&template, measure, levels).unwrap();
            assert!((exact.iter().map(|outcome| outcome.1).sum::<f64>() - 1.0).abs() < 1e-12);
            let seen: Vec<_> = spawns.iter().map(|creature| measure.of(creature)).collect();
            assert!(seen.iter().all(|&value| exact.is_possible(value)), "{measure}");
            for (value, chance) in exact.iter() {
                let share = seen.iter().filter(|&&it| it == value).count() as f64 / SPAWNS as f64;
                let deviation = ((chance * (1.0 - chance)).abs() / SPAWNS as f64).sqrt();
                assert!((share - chance).abs() < 4.5 * deviation + 1e-4, "{measure} {value}");
            }
        }
    }
}

#[test]
fn a_creature_has_a_percentile_and_an_impossible_one_is_marked() {
    let template = template("To 1d4 HP 1d6");
    let mut creature = born(&template, &mut Rng::new(1));
    creature.stats.set(Stat::Toughness, 4);
    let toughness = Measure::Stat(Stat::Toughness);
    assert_eq!(
        standing(&template, &creature, toughness),
        Ok(Standing { value: 4, percentile: 87.5, is_possible: true })
    );
    creature.stats.set(Stat::Toughness, 9);
    creature.rolled_hp = 7;
    let reasons: Vec<_> =
        impossible_rolls(&template, &creature, Turn(0)).iter().map(ToString::to_string).collect();
    assert_eq!(reasons, ["To 9 is outside 1 to 4 (1d4)", "rolled HP 7 is outside 1 to 6 (1d6)"]);
    assert_eq!(impossible_rolls(&template, &creature, Turn(1)).len(), 1);
    assert!(!standing(&template, &creature, toughness).unwrap().is_possible);
}

#[test]
fn the_dice_box_shows_only_what_its_text_settles_and_points_at_a_mistake() {
    let keys =
        |text| dice_template(text).unwrap().1.into_iter().map(Measure::key).collect::<Vec<_>>();
    assert_eq!(keys("st 1d3+20 To:1d3+22"), ["St", "To", "dmg"]);
    assert_eq!(keys("To 1d3 hp 2d4 Pe d4"), ["To", "Pe", "max_hp", "radius"]);
    assert_eq!(dice_template("St 1d3 To 1x3").unwrap_err().span, 10..13);
}

#[test]
fn a_histogram_bins_every_creature_once_in_its_own_series() {
    let mut room = Room::new(Rules::V85, "abcd");
    for (mark, hp) in "abcd".chars().zip([-3, 4, 0, 290]) {
        room.creature(mark).hp = hp;
    }
    room.creature('d').nature_mut().group = "gang".into();
    let creatures: Vec<_> = room.world.living().collect();
    let histogram = Histogram::of(&Split::Group.apply(&room.world, &creatures, 9), Measure::Hp);
    let expected =
        "series,from,to,creatures\r\n(no group),-5,-1,1\r\n(no group),0,4,2\r\ngang,290,294,1\r\n";
    assert_eq!(histogram.table().to_csv(), expected);
    assert_eq!(histogram.series[0].bins[&0], [ActorId(2), ActorId(3)]);
    assert_eq!(Split::Template.apply(&room.world, &creatures, 2)[1].0, "3 others");
    let summary = Summary { count: 4, min: -3, median: 2.0, mean: 72.75, max: 290 };
    assert_eq!(Summary::of(&creatures, Measure::Hp), Some(summary));
}

#[test]
fn flags_are_counted_commonest_first() {
    let mut room = Room::new(Rules::V85, "ab");
    room.flags('a', AiFlags::COWARD | AiFlags::NO_SWAP).flags('b', AiFlags::NO_SWAP);
    let csv = flag_usage(&room.world, &room.world.living().collect::<Vec<_>>()).to_csv();
    assert!(
        csv.starts_with("flag,value,creatures\r\nNO_SWAP,0x8000,2\r\nCOWARD,0x0040,1\r\n"),
        "{csv}"
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_negative_numbers_stay_numbers() {
    let names = ["=1+1", "+x", "-x", " @x", "a,\"b\"", "=a,b", "\t=x"];
    let table = Table::new(["name", "n"], names.map(|name| [name.into(), Datum::Integer(-1)]));
    let lines: Vec<_> =
        table.to_csv().lines().skip(1).map(|line| line.replace(",-1", "")).collect();
    assert_eq!(
        lines,
        ["'=1+1", "'+x", "'-x", "' @x", "\"a,\"\"b\"\"\"", "\"'=a,b\"", "\u{FFFD}=x"]
    );
}

#[test]
fn curves_know_the_next_step() {
    let mut room = Room::new(Rules::V85, "a");
    let creature = room.creature('a');
    let next = |curve: StatCurve| curve.curve(creature).next;
    assert_eq!(next(StatCurve::MaxHp), Some((11, 31)));
    assert_eq!(next(StatCurve::MaxPp), None);
    assert_eq!(next(StatCurve::SightRadius), Some((20, 6)));
    assert_eq!(next(StatCurve::Load), Some((1200, 1100)));
    let (weight, penalty) = next(StatCurve::Unwieldy).unwrap();
    let lighter = formulas::unwieldy::<i64>(creature, i32::try_from(weight).unwrap() - 1);
    assert_eq!((weight, penalty, lighter), (367, -1, 0));
    let steps = next_steps(creature).map(|step| step.text.to_string());
    assert_eq!(steps[Stat::Perception as usize], "+10 takes sight radius from 5 to 6");
    assert_eq!(steps[Stat::Learning as usize], "does nothing for a monster");
    assert!(tactics_table(creature).to_csv().ends_with("berserker,1,5,5\r\n"));
}

#[test]
fn a_coward_s_thresholds_agree_with_what_it_does() {
    for (enemy_exp, hp, flees) in [(1009, 7, false), (1010, 7, true), (1009, 6, true)] {
        let mut room = Room::new(Rules::V85, "..... ..ab. .....");
        room.hates('a', 'b').flags('a', AiFlags::COWARD).creature('a').hp = hp;
        room.creature('b').nature_mut().base_exp = enemy_exp;
        let flight = FleeOutlook::of(&room.world[room.id('a')], Some(&room.world[room.id('b')]));
        assert_eq!(flight.thresholds.iter().any(|threshold| threshold.is_met), flees);
        assert!(flight.thresholds[0].text.to_string().ends_with("an enemy with 1010 exp."));
        assert_eq!(room.act('a').fled, flees);
    }
}

#[test]
fn a_diff_tells_who_came_went_and_changed() {
    let before = Room::new(Rules::V85, "ab. c..");
    assert_eq!(diff(&before.world, &before.world).changes, []);
    let mut after = Room::new(Rules::V85, "a.b d..");
    after.flags('a', AiFlags::COWARD).creature('a').stats.0[7] = 1050;
    let csv = diff(&before.world, &after.world).table().to_csv();
    let expected = [
        "appeared,3,d,place,,\"LEVEL1 (0,1)\",",
        "died,3,c,place,\"LEVEL1 (0,1)\",,",
        "flags,1,a,flags,0x0000,0x0040 (+COWARD),",
        "stats,1,a,Ch,10,10.5,",
        "moved,2,b,place,\"LEVEL1 (1,0)\",\"LEVEL1 (2,0)\",",
    ];
    assert_eq!(csv.lines().skip(1).collect::<Vec<_>>(), expected);
}
