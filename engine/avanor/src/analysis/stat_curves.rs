//! What one more point of a stat would buy a creature.

use std::{ops::RangeInclusive, sync::Arc};

use watchpost_core::{
    explanation::Phrase,
    say,
    table::{Datum, Table},
};

use super::Measure;
use crate::sim::{BodyPart, Creature, ItemKind, Stat, Tactic, formulas, narrow};

/// How far ahead to look for the next step, in points of a stat.
const HORIZON: i64 = 100;
const MOST_POINTS: i64 = 400;

/// A figure as a function of one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum StatCurve {
    MaxHp,
    MaxPp,
    SightRadius,
    Load,
    Unwieldy,
}

/// How a derived figure changes with one input, and where the creature is on that line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Curve {
    pub input: &'static str,
    pub output: &'static str,
    pub points: Vec<(i64, i64)>,
    /// Where the creature is.
    pub now: (i64, i64),
    /// Where the output next changes, as the input grows.
    pub next: Option<(i64, i64)>,
}

fn with_stat(creature: &Creature, stat: Stat, points: i64) -> Creature {
    let mut copy = creature.clone();
    copy.stats.set(stat, points);
    copy
}

impl StatCurve {
    pub fn curve(self, creature: &Creature) -> Curve {
        let of_stat = |input, stat, measure: Measure, least_end: i64| {
            let now = creature.stats.get(stat);
            let at = |points| measure.of(&with_stat(creature, stat, points));
            Curve::of(input, measure.name(), now, 1..=least_end.max(now + 20), at)
        };
        let limit = formulas::lifting_limit::<i64>(creature).max(360);
        match self {
            Self::MaxHp => of_stat("base Toughness", Stat::Toughness, Measure::MaxHp, 50),
            Self::MaxPp => of_stat("base Mana", Stat::Mana, Measure::MaxPp, 50),
            Self::SightRadius => {
                of_stat("base Perception", Stat::Perception, Measure::SightRadius, 100)
            }
            Self::Load => {
                let (mut laden, now) = (creature.clone(), i64::from(creature.gear.load));
                Curve::of("load", Measure::TurnLength.name(), now, 0..=limit.max(now), |load| {
                    Arc::make_mut(&mut laden.gear).load = narrow(load);
                    Measure::TurnLength.of(&laden)
                })
            }
            Self::Unwieldy => {
                let held =
                    creature.gear.worn_on(BodyPart::Hand).filter(|item| item.is(ItemKind::WEAPON));
                let now = held.map(|weapon| i64::from(weapon.weight)).max().unwrap_or(0);
                Curve::of(
                    "weapon weight",
                    "to-hit penalty",
                    now,
                    0..=(limit / 2).max(now),
                    |weight| formulas::unwieldy(creature, narrow(weight)),
                )
            }
        }
    }
}

impl Curve {
    fn of(
        input: &'static str,
        output: &'static str,
        now: i64,
        range: RangeInclusive<i64>,
        mut at: impl FnMut(i64) -> i64,
    ) -> Self {
        let (start, end) = range.into_inner();
        let stride = usize::try_from((end - start) / MOST_POINTS + 1).unwrap_or(usize::MAX);
        let points: Vec<_> = (start..=end).step_by(stride).map(|x| (x, at(x))).collect();
        let now = (now, at(now));
        // Every curve only rises or only falls, so the step can be found by halving.
        let beyond = points.iter().find(|point| point.0 > now.0 && point.1 != now.1);
        let next = beyond.map(|&(mut changed, _)| {
            let mut same = now.0;
            while changed - same > 1 {
                let middle = same.midpoint(changed);
                *(if at(middle) == now.1 { &mut same } else { &mut changed }) = middle;
            }
            (changed, at(changed))
        });
        Self { input, output, points, now, next }
    }

    pub fn caption(&self) -> Phrase {
        let now = say![self.now.1, " at ", self.input, " ", self.now.0];
        match self.next {
            Some((x, y)) => say![now, "; ", x - self.now.0, " more makes it ", y],
            None => say![now, "; more changes nothing"],
        }
    }

    pub fn table(&self) -> Table {
        Table::new(
            [self.input, self.output],
            self.points.iter().map(|&(x, y)| [x.into(), y.into()]),
        )
    }
}

/// The five tactics side by side.
pub fn tactics_table(creature: &Creature) -> Table {
    let measures = [Measure::Dv, Measure::ToHit, Measure::Damage];
    let rows = Tactic::ALL.map(|tactic| {
        let copy = Creature { tactic, ..creature.clone() };
        let figures = measures.map(|measure| Datum::from(measure.of(&copy)));
        [&[tactic.keyword().into()], &figures[..]].concat()
    });
    Table::new(["tactic"].into_iter().chain(measures.map(Measure::key)), rows)
}

/// How many more points of one stat would change each figure that it feeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextStep {
    pub stat: Stat,
    pub text: Phrase,
}

pub fn next_steps(creature: &Creature) -> [NextStep; Stat::COUNT] {
    Stat::ALL.map(|stat| {
        let now = creature.stats.get(stat);
        let fed: &[Measure] = match stat {
            Stat::Strength => &[Measure::Damage, Measure::TurnLength],
            Stat::Dexterity => &[Measure::ToHit, Measure::Dv],
            Stat::Toughness => &[Measure::MaxHp, Measure::Pv],
            Stat::Mana => &[Measure::MaxPp],
            Stat::Perception => &[Measure::SightRadius],
            Stat::Learning | Stat::Willpower | Stat::Charisma => &[],
        };
        let step = |name: &str, figure: &dyn Fn(&Creature) -> i64| {
            let after =
                (1..=HORIZON).map(|more| (more, figure(&with_stat(creature, stat, now + more))));
            let (before, mut after) = (figure(creature), after);
            let (more, value) = after.find(|step| step.1 != before)?;
            Some(say!["+", more, " takes ", name, " from ", before, " to ", value])
        };
        let mut steps: Vec<_> =
            fed.iter().filter_map(|it| step(it.name(), &|c| it.of(c))).collect();
        let casts = creature
            .training
            .spells
            .iter()
            .any(|known| known.spell.used_for != crate::sim::SpellUse::Other);
        if stat == Stat::Learning && creature.is_hero() {
            steps.extend(step("reading speed", &formulas::reading_speed::<i64>));
            steps.extend(step("skill picks", &formulas::skill_picks::<i64>));
        }
        let text = match stat {
            _ if !steps.is_empty() => Phrase::joined(steps, "; "),
            Stat::Willpower if casts => say!["+1 adds 1 to the power of each spell"],
            Stat::Willpower => say!["does nothing: it knows no spell that it would cast"],
            Stat::Learning => say!["does nothing for a monster"],
            Stat::Charisma => say!["does nothing: the game only prints it"],
            _ => say!["more changes nothing for this creature"],
        };
        NextStep { stat, text }
    })
}

pub fn next_steps_table(creature: &Creature) -> Table {
    let row = |NextStep { stat, text }| {
        [stat.name().into(), creature.stats.get(stat).into(), text.to_string().into()]
    };
    Table::new(["stat", "base", "next_step"], next_steps(creature).map(row))
}
