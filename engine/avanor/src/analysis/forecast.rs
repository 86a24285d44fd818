//! What a template's dice can give, and where a living creature stands among that.

use watchpost_core::{
    dice::{Dice, DiceError},
    explanation::Phrase,
    rng::Rng,
    say,
    simulation::Turn,
    table::Table,
};

use super::{Distribution, Measure, distribution::MAX_OUTCOMES};
use crate::sim::{Cell, Creature, LocationId, Sourced, Stat, Template, World, formulas, narrow};

/// The most steps of arithmetic for one forecast: a few hundredths of a second.
const MAX_WORK: i64 = 20_000_000;
/// One formula costs about as much as this many steps of a convolution.
const FORMULA_WORK: i64 = 30;

/// Why a figure's exact distribution cannot be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoForecast {
    #[error("a template's dice do not settle this figure")]
    NotRolled,
    #[error(
        "these dice have too many outcomes to work out exactly (the limit is {MAX_OUTCOMES} a roll)"
    )]
    TooWide,
}

/// The roll, besides a stat, that a figure depends on.
#[derive(Clone, Copy)]
struct Roll {
    name: &'static str,
    dice: fn(&Template) -> &Sourced<Dice>,
    field: fn(&mut Creature) -> &mut i32,
    /// The most that a level adds.
    growth: Option<fn(&Creature) -> i64>,
}

fn inputs(measure: Measure) -> Option<(Stat, Option<Roll>)> {
    let roll = |name, dice, field, growth| Some(Roll { name, dice, field, growth });
    Some(match measure {
        Measure::Stat(stat) => (stat, None),
        Measure::SightRadius => (Stat::Perception, None),
        Measure::Damage => (Stat::Strength, None),
        Measure::MaxHp => (
            Stat::Toughness,
            roll("HP", |it| &it.hp, |it| &mut it.rolled_hp, Some(formulas::hp_growth)),
        ),
        Measure::MaxPp => {
            (Stat::Mana, roll("PP", |it| &it.pp, |it| &mut it.rolled_pp, Some(formulas::pp_growth)))
        }
        Measure::Dv => {
            (Stat::Dexterity, roll("DV", |it| &it.dv, |it| &mut it.nature_mut().dv, None))
        }
        Measure::Pv => {
            (Stat::Toughness, roll("PV", |it| &it.pv, |it| &mut it.nature_mut().pv, None))
        }
        Measure::ToHit => (
            Stat::Dexterity,
            roll("to-hit", |it| &it.to_hit, |it| &mut it.nature_mut().to_hit, None),
        ),
        Measure::Hp | Measure::TurnLength | Measure::Level | Measure::Exp => return None,
    })
}

impl Measure {
    /// Whether a template's dice settle it.
    pub fn is_rolled(self) -> bool {
        inputs(self).is_some()
    }

    /// Whether gaining a level adds to it.
    pub fn grows(self) -> bool {
        matches!(inputs(self), Some((_, Some(Roll { growth: Some(_), .. }))))
    }

    /// The template's dice that it depends on.
    pub fn dice(self, template: &Template) -> Vec<(&'static str, &Sourced<Dice>)> {
        let Some((stat, roll)) = inputs(self) else { return Vec::new() };
        let own = roll.map(|roll| (roll.name, (roll.dice)(template)));
        own.into_iter().chain([(stat.keyword(), &template.stats[stat as usize])]).collect()
    }
}

impl Roll {
    /// Its dice at birth, and those of the levels gained since.
    fn all_dice(self, template: &Template, creature: &Creature, levels: u32) -> [Dice; 2] {
        let sides = self.growth.map_or(0, |growth| growth(creature));
        [(self.dice)(template).value, Dice::new(levels.into(), sides, 0)]
    }
}

/// The exact distribution of a figure, without gear, `levels` levels after birth.
pub fn forecast(
    template: &Template,
    measure: Measure,
    levels: u32,
) -> Result<Distribution, NoForecast> {
    let (stat, roll) = inputs(measure).ok_or(NoForecast::NotRolled)?;
    if i64::from(levels) > Dice::MAX_COUNT {
        return Err(NoForecast::TooWide);
    }
    // Any creature of the template will do, as every input of the figure is then set by hand.
    let mut probe = template.roll(LocationId::NOWHERE.at(Cell::default()), &mut Rng::new(0));
    let (mut outcomes, mut work) = (Distribution::default(), 0);
    for (points, stat_chance) in Distribution::of(template.stats[stat as usize].value)?.iter() {
        probe.stats.set(stat, points);
        let Some(roll) = roll else {
            outcomes.add(measure.of(&probe), stat_chance);
            continue;
        };
        let dice = roll.all_dice(template, &probe, levels);
        let rolls = Distribution::of_sum(&dice)?;
        work +=
            (rolls.max() - rolls.min() + 1) * (FORMULA_WORK + dice[0].thrown() + dice[1].thrown());
        if work > MAX_WORK {
            return Err(NoForecast::TooWide);
        }
        for (rolled, chance) in rolls.iter() {
            *(roll.field)(&mut probe) = narrow(rolled);
            outcomes.add(measure.of(&probe), stat_chance * chance);
        }
    }
    Ok(outcomes)
}

/// One creature's figure, without gear, among those of its template and level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub value: i64,
    pub percentile: f64,
    pub is_possible: bool,
}

/// Counts the levels that it has gained since its birth.
pub fn levels_gained(creature: &Creature) -> u32 {
    creature.level.saturating_sub(1).try_into().unwrap_or(0)
}

pub fn standing(
    template: &Template,
    creature: &Creature,
    measure: Measure,
) -> Result<Standing, NoForecast> {
    let (odds, value) =
        (forecast(template, measure, levels_gained(creature))?, measure.of_bare(creature));
    Ok(Standing { value, percentile: odds.percentile(value), is_possible: odds.is_possible(value) })
}

/// What a creature has that its template could not have rolled: an edit, a script, or another world.
/// Stats change with use and with meals, so they are judged only before the first turn.
pub fn impossible_rolls(template: &Template, creature: &Creature, now: Turn) -> Vec<Phrase> {
    let mut probe = creature.clone();
    // Gear may have come or gone between levels, so growth is bounded by the better of the two.
    let bare = Creature { gear: std::sync::Arc::default(), ..creature.clone() };
    let levels = levels_gained(creature);
    let outside = |name, value: i64, [birth, growth]: [Dice; 2]| {
        let (low, high) = (birth.min() + growth.min(), birth.max() + growth.max());
        let grown = (growth.thrown() > 0).then(|| say![" and ", growth, " from levels"]);
        (!(low..=high).contains(&value)).then(|| {
            say![name, " ", value, " is outside ", low, " to ", high, " (", birth, grown, ")"]
        })
    };
    let stats = Stat::ALL.map(|stat| {
        let dice = [template.stats[stat as usize].value, Dice::default()];
        outside(say![stat.keyword()], creature.stats.get(stat), dice)
    });
    let rolls = Measure::all().filter_map(|measure| inputs(measure)?.1).map(|roll| {
        let [worn, bare] = [creature, &bare].map(|it| roll.all_dice(template, it, levels));
        let dice = if worn[1].sides > bare[1].sides { worn } else { bare };
        outside(say!["rolled ", roll.name], (*(roll.field)(&mut probe)).into(), dice)
    });
    let stats = if now == Turn(0) { &stats[..] } else { &[] };
    stats.iter().cloned().chain(rolls).flatten().collect()
}

/// Reads `St 1d3+20 To:1d3+22`, where `HP` and `PP` may also be given, into a template.
/// Also returns the figures that the text is enough to settle.
pub fn dice_template(text: &str) -> Result<(Template, Vec<Measure>), DiceError> {
    let stats = Stat::KEYWORDS.map(|(keyword, stat)| (keyword, Measure::Stat(stat)));
    let keywords = [&stats[..], &[("HP", Measure::MaxHp), ("PP", Measure::MaxPp)]].concat();
    let (mut template, given) = (Template::default(), Dice::parse_list(text, &keywords)?);
    for &(measure, dice) in &given {
        match measure {
            Measure::Stat(stat) => template.stats[stat as usize].value = dice,
            Measure::MaxHp => template.hp.value = dice,
            _ => template.pp.value = dice,
        }
    }
    let has = |measure| given.iter().any(|pair| pair.0 == measure);
    let settled = |&measure: &Measure| {
        inputs(measure).is_some_and(|(stat, roll)| {
            has(Measure::Stat(stat)) && (roll.is_none() || has(measure))
        })
    };
    Ok((template, Measure::all().filter(settled).collect()))
}

/// The range and mean of each figure, with the dice behind it and the lines that gave them.
pub fn forecast_table(
    template: &Template,
    measures: &[Measure],
    levels: u32,
) -> Result<Table, NoForecast> {
    let row = |&measure: &Measure| {
        let (odds, dice) = (forecast(template, measure, levels)?, measure.dice(template));
        let written: Vec<_> =
            dice.iter().map(|(name, dice)| format!("{name} {}", dice.value)).collect();
        let mut lines: Vec<_> =
            dice.iter().filter_map(|(_, dice)| Some(dice.origin.as_ref()?.to_string())).collect();
        lines.dedup();
        let [written, lines] = [written, lines].map(|parts| parts.join(", ").into());
        Ok([
            measure.key().into(),
            odds.min().into(),
            odds.mean().into(),
            odds.max().into(),
            written,
            lines,
        ])
    };
    let rows: Vec<_> = measures.iter().map(row).collect::<Result<_, _>>()?;
    Ok(Table::new(["figure", "min", "mean", "max", "dice", "from"], rows))
}

pub fn standing_table(template: &Template, creature: &Creature) -> Table {
    let rows = Measure::all().filter_map(|measure| {
        let Standing { value, percentile, .. } = standing(template, creature, measure).ok()?;
        Some([measure.key().into(), value.into(), percentile.into()])
    });
    Table::new(["figure", "without_gear", "percentile"], rows)
}

pub fn impossible_table(world: &World, creatures: &[&Creature]) -> Table {
    let rows = creatures.iter().filter_map(|creature| {
        let reasons = impossible_rolls(
            world.bestiary.get(&creature.nature.template)?,
            creature,
            world.turn(),
        );
        let why = Some(Phrase::joined(reasons, "; ")).filter(|why| !why.is_empty())?;
        Some([creature.id.guid.0.into(), (&creature.nature.name).into(), why.to_string().into()])
    });
    Table::new(["guid", "name", "why"], rows)
}
