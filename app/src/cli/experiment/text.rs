//! An experiment's results for a reader: the unchanged world first, then what each variant changed.

use std::collections::BTreeSet;

use strum::IntoEnumIterator as _;
use watchpost_core::{
    experiment::{
        Decisions, Difference, Frequencies, Metric, Pick, Quantity, Results, Sample, SideName,
        Significance, Unit, VariantResults,
    },
    name::Name,
};

use crate::cli::Console;

/// With no more sides or templates than this, each is told of in full.
const FEW: usize = 4;
const MOST_REPORTS: usize = 3;

struct Printer<'a, 'b> {
    results: &'a Results,
    first: &'a VariantResults,
    shows_all: bool,
    /// The sides that are told of.
    sides: BTreeSet<&'a SideName>,
    console: &'a mut Console<'b>,
}

pub(super) fn print(results: &Results, shows_all: bool, console: &mut Console) {
    let every_side = || results.variants.iter().flat_map(|variant| &variant.sides);
    let all: BTreeSet<_> = every_side().map(|(name, _)| name).collect();
    let is_hit = |sample: &Sample| sample.estimate().mean > 0.0;
    let fought = every_side().filter(|(_, side)| {
        let damage =
            [Metric::DamageDealt, Metric::DamageTaken].map(|metric| side.metrics.get(&metric));
        side.deaths.total() > 0 || damage.into_iter().any(|sample| sample.is_none_or(is_hit))
    });
    let sides: BTreeSet<_> = if shows_all || all.len() <= FEW {
        all.clone()
    } else {
        fought.map(|(name, _)| name).collect()
    };
    let quiet = all.len() - sides.len();
    let mut printer = Printer { results, first: &results.variants[0], shows_all, sides, console };
    printer.console.line(format_args!("{}. In brackets are 95% intervals.", results.headline()));
    printer.sides();
    if quiet > 0 {
        printer.console.line(format_args!("{quiet} sides never fought; --all shows them."));
    }
    printer.measures();
    printer.deaths();
    printer.decisions();
    printer.comparisons();
    printer.reports();
    printer.examples();
    console.notes(results.warnings().iter().chain(&results.caveats));
}

fn shares<K: Ord + Clone + std::fmt::Display>(
    counts: &Frequencies<K>,
    has_intervals: bool,
) -> Vec<String> {
    let seen = counts.all().into_iter().filter(|(_, frequency)| frequency.count > 0);
    seen.map(|(kind, frequency)| match frequency.share {
        share if has_intervals => format!("{kind} {}", share.text(Unit::Share)),
        share if share.mean < 0.005 => format!("{kind} <1%"),
        share => format!("{kind} {:.0}%", 100.0 * share.mean),
    })
    .collect()
}

impl Printer<'_, '_> {
    fn table(&mut self, title: &str, header: &[&str], rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            self.console.heading(title, false);
            self.console.table(header, rows);
        }
    }

    /// Titles a section that tells of the first variant alone.
    fn title(&self, title: &str) -> String {
        match self.results.variants.len() {
            1 => title.to_owned(),
            _ => format!("{title} ({})", self.first.variant.name),
        }
    }

    fn has_one_location(&self) -> bool {
        self.sides.first().map(|name| &name.location)
            == self.sides.last().map(|name| &name.location)
    }

    fn name(&self, side: &SideName) -> String {
        if self.has_one_location() { side.side.to_string() } else { side.to_string() }
    }

    fn label(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Side(side, metric) => {
                format!("{}: {}", self.name(side), self.results.title(*metric))
            }
            Quantity::Measure(name) => name.to_string(),
        }
    }

    fn sides(&mut self) {
        let (results, first) = (self.results, self.first);
        let sides: Vec<_> =
            first.sides.iter().filter(|(name, _)| self.sides.contains(name)).collect();
        let is_had =
            |metric: &Metric| sides.iter().any(|(_, side)| side.metrics.contains_key(metric));
        let metrics: Vec<_> = Metric::iter().filter(is_had).collect();
        // Six intervals are too wide for one line.
        for (index, metrics) in
            metrics.chunks(if metrics.len() > FEW { 3 } else { FEW }).enumerate()
        {
            let mut header = vec!["side"];
            header.extend((index == 0).then_some("started"));
            header.extend(metrics.iter().map(|&metric| results.title(metric)));
            let rows = sides.iter().map(|(name, side)| {
                let mut row = vec![self.name(name)];
                let started = (first.started(side) * 100.0).round() / 100.0;
                row.extend((index == 0).then(|| started.to_string()));
                let cell =
                    |metric| side.metrics.get(metric).map_or("none".to_owned(), Sample::text);
                row.extend(metrics.iter().map(cell));
                row
            });
            let rows: Vec<_> = rows.collect();
            if index == 0 {
                self.table(&self.title("Sides"), &header, rows);
            } else {
                self.console.line("");
                self.console.table(&header, rows);
            }
        }
    }

    /// Prints the measures, unless there are variants, whose comparisons show them.
    fn measures(&mut self) {
        if self.results.variants.len() == 1 {
            let rows = self
                .first
                .measures
                .iter()
                .map(|(name, sample)| vec![name.to_string(), sample.text()]);
            self.table("Measures", &[], rows.collect());
        }
    }

    fn deaths(&mut self) {
        let bereaved = self.first.sides.iter().filter(|(_, side)| side.deaths.total() > 0);
        let rows = bereaved.map(|(name, side)| {
            vec![
                self.name(name),
                side.deaths.total().to_string(),
                shares(&side.deaths, true).join(", "),
            ]
        });
        self.table(&self.title("Causes of death"), &["side", "deaths", "causes"], rows.collect());
    }

    fn decisions(&mut self) {
        let decisions = &self.first.decisions;
        let is_full = self.shows_all || decisions.len() <= FEW;
        let rows_of = |(template, seen): (&Name, &Decisions)| {
            let idle = seen.idle_flags().iter().map(ToString::to_string).collect();
            let lists = [
                ("rungs", shares(&seen.choices, is_full)),
                ("flags", shares(&seen.flags, is_full)),
                ("never mattered", idle),
            ];
            let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
            let mut name = template.to_string();
            let row = |(kind, list): (&str, Vec<String>)| {
                vec![std::mem::take(&mut name), kind.to_owned(), list.join(", ")]
            };
            lists.map(row).collect::<Vec<_>>()
        };
        self.table(
            &self.title("What decided actions"),
            &[],
            decisions.iter().flat_map(rows_of).collect(),
        );
    }

    /// A figure is shown if it is the point of the experiment, or a variant really changed it.
    fn is_worth_comparing(&self, quantity: &Quantity, differences: &[Option<Difference>]) -> bool {
        let is_real =
            |difference: &Difference| difference.significance == Significance::MoreThanChance;
        let is_changed = differences.iter().flatten().any(is_real);
        let Quantity::Side(name, metric) = quantity else { return true };
        let is_alone =
            self.first.sides.get(name).is_some_and(|side| self.first.started(side) <= 1.0);
        match metric {
            _ if self.shows_all => true,
            Metric::Wins => is_changed || self.sides.len() <= FEW,
            Metric::Survivors => is_changed && !(is_alone && self.sides.len() <= 2),
            Metric::Turns | Metric::DamageDealt => is_changed,
            Metric::HpLeft | Metric::DamageTaken => false,
        }
    }

    fn comparisons(&mut self) {
        let variants = &self.results.variants;
        if variants.len() == 1 {
            return;
        }
        let mut quantities: Vec<_> = self.results.quantities().into_iter().collect();
        quantities.sort_by_key(|quantity| matches!(quantity, Quantity::Side(..)));
        let threshold = self.results.threshold();
        let mut rows = Vec::new();
        for quantity in quantities {
            let samples: Vec<_> =
                variants.iter().map(|variant| variant.sample(&quantity)).collect();
            let differences: Vec<_> =
                samples.iter().map(|sample| (*sample)?.difference(threshold)).collect();
            if !self.is_worth_comparing(&quantity, &differences) {
                continue;
            }
            let mut label = self.label(&quantity);
            for ((results, sample), difference) in variants.iter().zip(samples).zip(differences) {
                rows.push(vec![
                    std::mem::take(&mut label),
                    results.variant.name.clone(),
                    sample.map_or("none".to_owned(), Sample::text),
                    difference.as_ref().map(Difference::text).unwrap_or_default(),
                ]);
            }
        }
        if rows.is_empty() {
            self.console.heading("Variants", false);
            self.console.line("No variant changed a side's wins, survivors, turns or damage dealt by more than chance.");
            self.console.line("A smaller effect may show with more --seeds, or in one --location; --all lists every figure.");
        }
        self.table("Variants", &["figure", "variant", "value", "difference, seed by seed"], rows);
        self.console.line(threshold.explanation());
    }

    fn reports(&mut self) {
        let rows = self.results.variants.iter().flat_map(|results| {
            let reported =
                results.runs.iter().filter_map(|run| Some((run.seed, run.report.as_ref()?)));
            let shown = reported.take(if self.shows_all { usize::MAX } else { MOST_REPORTS });
            shown.map(|(seed, line)| {
                vec![results.variant.name.clone(), seed.to_string(), line.to_string()]
            })
        });
        let title = if self.shows_all { "Reports" } else { "The first reports" };
        self.table(title, &["variant", "seed", "report"], rows.collect());
    }

    /// Names runs to look at for the first figure that varies. A measure or a side's HP is preferred.
    fn examples(&mut self) {
        let varies =
            |sample: &Sample| sample.values.pick(Pick::Lowest) != sample.values.pick(Pick::Highest);
        let varying = self.first.samples().filter(|(_, sample)| varies(sample));
        let chosen = varying.min_by_key(|(quantity, _)| match quantity {
            Quantity::Measure(_) => 0,
            Quantity::Side(_, Metric::HpLeft) => 1,
            Quantity::Side(..) => 2,
        });
        let Some((quantity, sample)) = chosen else { return };
        let [best, worst] = quantity.best_and_worst();
        let picks = [("typical", Pick::Typical), ("best", best), ("worst", worst)];
        let rows = picks.into_iter().filter_map(|(word, pick)| {
            let example = sample.values.pick(pick)?;
            let value = (example.value * 100.0).round() / 100.0;
            Some(vec![word.to_owned(), example.seed.to_string(), value.to_string()])
        });
        self.table(
            &self.title("Runs to look at"),
            &["", "seed", &self.label(&quantity)],
            rows.collect(),
        );
        self.console.line("To open one in the window, add: --replay SEED --out run.wpsave");
    }
}
