//! The living, counted: histograms, summaries and the use of each flag.

use std::{collections::BTreeMap, ops::RangeInclusive, str::FromStr};

use strum::IntoEnumIterator as _;
use watchpost_core::{
    simulation::ActorId,
    table::{Datum, Table},
};

use super::Measure;
use crate::sim::{AiFlags, Creature, World};

/// How creatures are divided into a plot's series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Split {
    #[default]
    Nothing,
    Template,
    Class,
    Group,
    Location,
}

impl Split {
    pub fn name(self) -> &'static str {
        ["nothing", "template", "class", "group", "location"][self as usize]
    }

    /// Names the part whose creatures lack the property, such as those with no group.
    pub fn label_for_none(self) -> String {
        format!("(no {})", self.name())
    }

    fn label(self, world: &World, creature: &Creature) -> String {
        let label = match self {
            Self::Nothing => "all".to_owned(),
            Self::Template => creature.nature.template.to_string(),
            Self::Class => creature.nature.class.to_string(),
            Self::Group => creature.nature.group.to_string(),
            Self::Location => world[creature.place.location].id.to_string(),
        };
        if label.is_empty() { self.label_for_none() } else { label }
    }

    /// Largest first. Beyond `most` parts, the smallest are put together as the last.
    pub fn apply<'a>(
        self,
        world: &World,
        creatures: &[&'a Creature],
        most: usize,
    ) -> Vec<(String, Vec<&'a Creature>)> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &creature in creatures {
            parts.entry(self.label(world, creature)).or_default().push(creature);
        }
        let mut parts: Vec<_> = parts.into_iter().collect();
        parts.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        if parts.len() > most {
            let rest = parts.split_off(most.saturating_sub(1));
            parts.push((
                format!("{} others", rest.len()),
                rest.into_iter().flat_map(|part| part.1).collect(),
            ));
        }
        parts
    }
}

impl FromStr for Split {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::iter().find(|split| split.name().eq_ignore_ascii_case(text));
        found.ok_or("split by template, class, group or location")
    }
}

/// One part of a population, with its creatures sorted into bins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub name: String,
    /// Each bin that is not empty is kept under its lowest value.
    pub bins: BTreeMap<i64, Vec<ActorId>>,
}

/// How a figure is spread over a population.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    pub bin_width: i64,
    pub series: Vec<Series>,
}

/// 1, 2, 5, 10, 20 and so on.
fn round_widths() -> impl Iterator<Item = i64> {
    (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)))
}

impl Histogram {
    /// No width that is offered makes more bins than this.
    const MOST_BINS: i64 = 400;
    /// Nor does the usual width make more than this, or many fewer than the least.
    const USUAL_BINS: RangeInclusive<i64> = 12..=60;

    /// Counts the creatures in bins of the usual width.
    pub fn of(parts: &[(String, Vec<&Creature>)], measure: Measure) -> Self {
        let creatures: Vec<_> = parts.iter().flat_map(|part| &part.1).copied().collect();
        Self::with_width(parts, measure, Self::usual_width(&creatures, measure))
    }

    /// The round widths that suit these creatures, narrowest first.
    pub fn widths(creatures: &[&Creature], measure: Measure) -> Vec<i64> {
        let spread =
            Summary::of(creatures, measure).map_or(0, |all| all.max.saturating_sub(all.min));
        let fitting = round_widths().take_while(|&width| width <= spread.max(1));
        fitting.filter(|width| spread / width < Self::MOST_BINS).collect()
    }

    /// Freedman and Diaconis's width, which outliers do not sway, made round.
    pub fn usual_width(creatures: &[&Creature], measure: Measure) -> i64 {
        let mut values: Vec<_> = creatures.iter().map(|creature| measure.of(creature)).collect();
        values.sort_unstable();
        let Some(last) = values.len().checked_sub(1) else { return 1 };
        let spread = values[last].saturating_sub(values[0]);
        let middle_half = values[last * 3 / 4].saturating_sub(values[last / 4]);
        let ideal = 2.0 * middle_half as f64 / (values.len() as f64).cbrt();
        let narrowest = round_widths().find(|width| spread / width < *Self::USUAL_BINS.end());
        let wider = round_widths().take_while(|&width| {
            width as f64 <= ideal && spread / width >= *Self::USUAL_BINS.start()
        });
        wider.chain(narrowest).max().unwrap_or(i64::MAX)
    }

    pub fn with_width(
        parts: &[(String, Vec<&Creature>)],
        measure: Measure,
        bin_width: i64,
    ) -> Self {
        let bin_width = bin_width.max(1);
        let series = parts.iter().map(|(name, members)| {
            let mut bins = BTreeMap::<_, Vec<_>>::new();
            for creature in members {
                let bin = measure.of(creature).div_euclid(bin_width) * bin_width;
                bins.entry(bin).or_default().push(creature.id.guid);
            }
            Series { name: name.clone(), bins }
        });
        Self { bin_width, series: series.collect() }
    }

    /// The values of the bin that holds `value`.
    pub(crate) fn bin_of(&self, value: i64) -> RangeInclusive<i64> {
        let low = value.div_euclid(self.bin_width) * self.bin_width;
        low..=low.saturating_add(self.bin_width - 1)
    }

    pub fn table(&self) -> Table {
        let rows = self.series.iter().flat_map(|series| {
            series.bins.iter().map(|(&low, members)| {
                [
                    series.name.as_str().into(),
                    low.into(),
                    (*self.bin_of(low).end()).into(),
                    members.len().into(),
                ]
            })
        });
        Table::new(["series", "from", "to", "creatures"], rows)
    }
}

/// The range and the middle of a figure over some creatures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub count: usize,
    pub min: i64,
    pub median: f64,
    pub mean: f64,
    pub max: i64,
}

impl Summary {
    /// `None` of no creatures.
    pub fn of(creatures: &[&Creature], measure: Measure) -> Option<Self> {
        let mut values: Vec<_> = creatures.iter().map(|creature| measure.of(creature)).collect();
        values.sort_unstable();
        let (count, &min, &max) = (values.len(), values.first()?, values.last()?);
        let median = f64::midpoint(values[(count - 1) / 2] as f64, values[count / 2] as f64);
        let mean = values.iter().map(|&value| value as f64).sum::<f64>() / count as f64;
        Some(Self { count, min, median, mean, max })
    }
}

pub fn summary_table(parts: &[(String, Vec<&Creature>)], measures: &[Measure]) -> Table {
    let rows = parts.iter().flat_map(|(name, members)| {
        measures.iter().filter_map(|&measure| {
            let Summary { count, min, median, mean, max } = Summary::of(members, measure)?;
            let figure = measure.key().into();
            Some([
                name.as_str().into(),
                figure,
                count.into(),
                min.into(),
                median.into(),
                mean.into(),
                max.into(),
            ])
        })
    });
    Table::new(["series", "figure", "creatures", "min", "median", "mean", "max"], rows)
}

/// A row for each creature, with every figure.
pub fn figures_table(world: &World, creatures: &[&Creature]) -> Table {
    let row = |&creature: &&Creature| {
        let nature = &creature.nature;
        let mut row: Vec<Datum> = vec![
            creature.id.guid.0.into(),
            (&nature.name).into(),
            (&nature.template).into(),
            nature.class.to_string().into(),
            (&nature.group).into(),
            (&world[creature.place.location].id).into(),
            creature.mind.flags.hex().into(),
        ];
        row.extend(Measure::all().map(|measure| Datum::from(measure.of(creature))));
        let post = creature.mind.post;
        let number = |value: i32| Datum::from(i64::from(value));
        row.extend([creature.place.cell.x, creature.place.cell.y].map(number));
        if post.is_set() {
            row.push((&world[post.location].id).into());
            row.extend(
                [post.rect.left, post.rect.top, post.rect.right, post.rect.bottom].map(number),
            );
        } else {
            row.extend([""; 5].map(Datum::from));
        }
        row
    };
    let columns = ["guid", "name", "template", "class", "group", "location", "flags"];
    let places = ["x", "y", "post_location", "post_left", "post_top", "post_right", "post_bottom"];
    Table::new(
        columns.into_iter().chain(Measure::all().map(Measure::key)).chain(places),
        creatures.iter().map(row),
    )
}

/// How many creatures have each flag, and how many templates; the commonest first.
pub fn flag_usage(world: &World, creatures: &[&Creature]) -> Table {
    let flags = AiFlags::glossary(world.rules).filter(|(_, name, _)| !name.is_empty());
    let mut counts: Vec<_> = flags
        .map(|(flag, name, _)| {
            let templates =
                world.bestiary.values().filter(|template| template.flags.contains(flag));
            (creatures.iter().filter(|it| it.mind.has(flag)).count(), templates.count(), flag, name)
        })
        .collect();
    counts.sort_by_key(|row| std::cmp::Reverse(row.0));
    // A save without its scripts has no templates to count.
    let width = if world.bestiary.is_empty() { 3 } else { 4 };
    let rows = counts.into_iter().map(|(creatures, templates, flag, name)| {
        [name.into(), flag.hex().into(), creatures.into(), Datum::from(templates)][..width].to_vec()
    });
    Table::new(["flag", "value", "creatures", "all_templates"].into_iter().take(width), rows)
}
