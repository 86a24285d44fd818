//! The results at one instant, with what is too slow to work out in a frame.

use std::{collections::BTreeMap, ops::Range};

use watchpost_core::{
    experiment::{
        Difference, Metric, Quantity, Results, SideName, Subject, Threshold, VariantResults,
    },
    progress::{Cancelled, Progress},
};

/// Which differences a page shows. Each one is resampled, and a large world has thousands.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Differences {
    None,
    /// One figure, in every variant.
    Of(Quantity),
    /// Every figure, in these variants.
    In(Range<usize>),
}

pub(super) struct Snapshot {
    pub results: Results,
    pub warnings: Vec<String>,
    pub quantities: Vec<Quantity>,
    /// What is shown until the user chooses.
    pub usual_quantity: Option<Quantity>,
    pub threshold: Threshold,
    differences: BTreeMap<usize, BTreeMap<Quantity, Difference>>,
}

impl Snapshot {
    pub(super) fn of(
        results: Results,
        wanted: &Differences,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let threshold =
            if *wanted == Differences::None { Threshold::default() } else { results.threshold() };
        let mut differences = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (index, variant) in results.variants.iter().enumerate() {
            let samples = match wanted {
                Differences::Of(quantity) => Vec::from_iter(
                    variant.sample(quantity).map(|sample| (quantity.clone(), sample)),
                ),
                Differences::In(wanted) if wanted.contains(&index) => variant.samples().collect(),
                Differences::In(_) | Differences::None => Vec::new(),
            };
            for (quantity, sample) in samples {
                progress.advance(0)?;
                let difference =
                    sample.difference(threshold).map(|difference| (quantity, difference));
                differences.entry(index).or_default().extend(difference);
            }
        }
        let quantities: Vec<_> = results.quantities().into_iter().collect();
        Ok(Self {
            warnings: results.warnings(),
            usual_quantity: usual_quantity(&results).or_else(|| quantities.first().cloned()),
            quantities,
            threshold,
            differences,
            results,
        })
    }

    pub(super) fn difference(&self, variant: usize, quantity: &Quantity) -> Option<&Difference> {
        self.differences.get(&variant)?.get(quantity)
    }

    pub(super) fn has(&self, quantity: &Quantity) -> bool {
        self.quantities.binary_search(quantity).is_ok()
    }

    /// Whether any side has it.
    pub(super) fn has_metric(&self, metric: Metric) -> bool {
        self.quantities
            .iter()
            .any(|quantity| matches!(quantity, Quantity::Side(_, own) if *own == metric))
    }

    pub(super) fn failed_runs(&self) -> u64 {
        let sound: u64 = self.results.variants.iter().map(VariantResults::sound_runs).sum();
        self.results.runs_done() - sound
    }

    /// Lists each side once, in order.
    pub(super) fn sides(&self) -> Vec<&SideName> {
        let mut sides: Vec<_> = self.quantities.iter().filter_map(side_of).collect();
        sides.dedup();
        sides
    }

    /// Names a side, with its location only if there are several.
    pub(super) fn side_title(&self, side: &SideName) -> String {
        // They are in order of location.
        let all = || self.quantities.iter().filter_map(side_of).map(|other| &other.location);
        if all().next() == all().next_back() { side.side.to_string() } else { side.to_string() }
    }

    /// `win rate`, or a measure's name.
    pub(super) fn figure_title(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Side(_, metric) => self.results.title(*metric).to_owned(),
            Quantity::Measure(name) => name.to_string(),
        }
    }

    /// `win rate of orc`.
    pub(super) fn title(&self, quantity: &Quantity) -> String {
        let figure = self.figure_title(quantity);
        match side_of(quantity) {
            Some(side) => format!("{figure} of {}", self.side_title(side)),
            None => figure,
        }
    }
}

pub(super) fn side_of(quantity: &Quantity) -> Option<&SideName> {
    match quantity {
        Quantity::Side(side, _) => Some(side),
        Quantity::Measure(_) => None,
    }
}

/// The side that the experiment seems to be about: a duel's first, or else the one that dies most.
pub(super) fn usual_side(results: &Results) -> Option<&SideName> {
    let is_duel = matches!(results.setup.subject, Subject::Duel(_));
    // Of equals, the last is taken.
    let sides = results.variants.first()?.sides.iter().rev();
    let most = sides.max_by_key(|(_, side)| if is_duel { 0 } else { side.deaths.total() });
    most.map(|(name, _)| name)
}

/// A measure, since the user or the world asked for it. Failing that, how the usual side fares.
fn usual_quantity(results: &Results) -> Option<Quantity> {
    let variants = || results.variants.iter();
    let varies = |quantity: &Quantity| {
        let mut samples = variants().filter_map(|variant| variant.sample(quantity));
        samples.any(|sample| sample.values.values().nth(1).is_some())
    };
    let measures =
        || variants().flat_map(|variant| variant.measures.keys().cloned()).map(Quantity::Measure);
    let asked_for =
        results.setup.named_measures().next().map(|(name, _)| Quantity::Measure(name.into()));
    let asked_for = asked_for.filter(|asked_for| measures().any(|measure| measure == *asked_for));
    asked_for.or_else(|| measures().find(varies)).or_else(|| measures().next()).or_else(|| {
        let side = usual_side(results)?;
        let [wins, survivors] =
            [Metric::Wins, Metric::Survivors].map(|metric| Quantity::Side(side.clone(), metric));
        let is_duel = matches!(results.setup.subject, Subject::Duel(_));
        Some(if !is_duel && !varies(&wins) && varies(&survivors) { survivors } else { wins })
    })
}
