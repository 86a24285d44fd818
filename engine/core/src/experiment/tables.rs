//! Results in words and in tables, for the terminal, the window and CSV alike.

use std::collections::BTreeMap;

use super::{Estimate, Frequency, Quantity, Results, Subject, VariantResults};
use crate::{
    name::Name,
    table::{Datum, Table},
};

/// Each reason that runs failed for is told, up to this many.
const MOST_REASONS: usize = 5;

fn estimate_cells(estimate: Option<Estimate>) -> [Datum; 3] {
    match estimate {
        Some(Estimate { mean, low, high }) => [mean, low, high].map(Datum::from),
        None => ["", "", ""].map(Datum::from),
    }
}

fn runs(count: u64) -> String {
    format!("{count} run{}", if count == 1 { "" } else { "s" })
}

impl VariantResults {
    /// Why runs failed, and what went wrong in others.
    fn problems(&self) -> Vec<String> {
        let mut reasons = BTreeMap::<&Name, (u64, u64)>::new();
        for (seed, reason) in self.failures() {
            reasons.entry(reason).or_insert((0, seed)).0 += 1;
        }
        let failed = self.runs.len() as u64 - self.sound_runs();
        let count = (failed > 0).then(|| {
            format!(
                "{failed} of {} failed, and count towards no figure.",
                runs(self.runs.len() as u64)
            )
        });
        let tell = |verb, what: &str, &(count, seed): &(u64, u64)| {
            format!("{} {verb}, first with seed {seed}: {what}", runs(count))
        };
        let failures = reasons.iter().map(|(reason, seen)| tell("failed", reason, seen));
        let troubles = self.troubles.iter().map(|(trouble, seen)| tell("met this", trouble, seen));
        count.into_iter().chain(failures.take(MOST_REASONS)).chain(troubles).collect()
    }

    fn frequency_rows(&self) -> Vec<Vec<Datum>> {
        let row = |location: &str, who: &str, figure: String, frequency: Frequency| {
            let mut row: Vec<Datum> = [&*self.variant.name, location, who].map(Datum::from).into();
            row.extend([figure.into(), self.sound_runs().into()]);
            row.extend(estimate_cells(Some(frequency.share)));
            row.extend(estimate_cells(None));
            row.push("".into());
            row
        };
        let mut rows = Vec::new();
        for (name, side) in &self.sides {
            for (cause, frequency) in side.deaths.all() {
                rows.push(row(&name.location, &name.side, format!("death: {cause}"), frequency));
            }
        }
        for (template, decisions) in &self.decisions {
            for (kind, counts) in [("choice", &decisions.choices), ("flag", &decisions.flags)] {
                for (name, frequency) in counts.all() {
                    rows.push(row("", template, format!("{kind}: {name}"), frequency));
                }
            }
        }
        rows
    }
}

impl Results {
    pub const FIGURE_COLUMNS: &[&str] = &[
        "variant",
        "location",
        "side",
        "figure",
        "runs",
        "mean",
        "low",
        "high",
        "difference",
        "difference_low",
        "difference_high",
        "verdict",
    ];
    pub const RUN_COLUMNS: &[&str] = &["variant", "seed", "turns", "winner", "report", "error"];

    /// `1000 seeds of boxer against 3*orc`.
    pub fn headline(&self) -> String {
        let seeds = self.setup.seeds;
        let what = match &self.setup.subject {
            Subject::FromStart => "the world from its start".to_owned(),
            Subject::FromNow => "the world as it stands".to_owned(),
            Subject::Duel([first, second]) => format!("{first} against {second}"),
            Subject::Scenario(scenario) => format!("the scenario “{}”", scenario.name),
            Subject::Simulation { id, .. } => format!("the simulation {id}"),
        };
        format!("{seeds} seed{} of {what}", if seeds == 1 { "" } else { "s" })
    }

    /// Whatever should make a reader doubt the figures: a change that may be miswritten, and runs
    /// that failed or were never made.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.setup.hints();
        let (done, planned) = (self.runs_done(), self.runs_planned());
        if done < planned {
            warnings.push(format!("These figures are from the first {done} of {}.", runs(planned)));
        }
        if self.variants.iter().any(|variant| variant.sound_runs() == 1) {
            warnings.push("One run shows no spread, so its means have no interval.".to_owned());
        }
        for results in &self.variants {
            let named = |problem| match self.variants.len() {
                1 => problem,
                _ => format!("{}: {problem}", results.variant.name),
            };
            warnings.extend(results.problems().into_iter().map(named));
        }
        warnings
    }

    /// A row for each figure of each variant.
    pub fn figure_table(&self) -> Table {
        let threshold = self.threshold();
        let mut rows = Vec::new();
        for results in &self.variants {
            for (quantity, sample) in results.samples() {
                let names = match &quantity {
                    Quantity::Side(name, metric) => [&*name.location, &*name.side, metric.key()],
                    Quantity::Measure(name) => ["", "", name],
                };
                let difference = sample.difference(threshold);
                let mut row = vec![Datum::from(&*results.variant.name)];
                row.extend(names.map(Datum::from));
                row.push(sample.values.runs().into());
                row.extend(estimate_cells(Some(sample.estimate())));
                row.extend(estimate_cells(difference.map(|difference| difference.estimate)));
                row.push(
                    difference.map_or("", |difference| difference.significance.words()).into(),
                );
                rows.push(row);
            }
            rows.extend(results.frequency_rows());
        }
        Table::new(Self::FIGURE_COLUMNS.iter().copied(), rows)
    }

    /// A row for each run.
    pub fn run_table(&self) -> Table {
        let rows = self.variants.iter().flat_map(|results| {
            results.runs.iter().map(|run| {
                let [winner, report, error] = [&run.winner, &run.report, &run.error]
                    .map(|text| Datum::from(text.as_deref().unwrap_or_default()));
                let name = Datum::from(&*results.variant.name);
                [name, run.seed.into(), run.turns.into(), winner, report, error]
            })
        });
        Table::new(Self::RUN_COLUMNS.iter().copied(), rows)
    }
}
