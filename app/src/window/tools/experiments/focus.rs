//! Which part of the results the user is looking at.

use std::{collections::BTreeMap, ops::Range};

use strum::IntoEnumIterator as _;
use watchpost_core::experiment::{Metric, Quantity, Sample, SideName};

use super::snapshot::{Differences, Snapshot, side_of, usual_side};

/// No more variants than this are plotted at first. A longer range shows its ends and its middle.
const MOST_PLOTTED_AT_FIRST: usize = 4;
/// There are this many colours. With more sides, only the chosen one is plotted at first.
const MOST_SIDES_PLOTTED: usize = 8;
/// With more figures than this over all variants, the page of figures lists one variant at a time.
const MOST_FIGURES_LISTED: usize = 300;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    Overview,
    Figures,
    Deaths,
    Decisions,
    Runs,
    Caveats,
}

/// One row of the comparison, and one colour in the plots.
pub(super) struct Series<'a> {
    pub name: String,
    pub variant: usize,
    pub quantity: Quantity,
    pub sample: Option<&'a Sample>,
    /// Its place among those that are plotted, which sets its colour.
    pub slot: Option<usize>,
}

#[derive(Default)]
pub(super) struct Focus {
    pub page: Page,
    /// The pages that show one variant show this one.
    pub variant: usize,
    pub only_failures: bool,
    quantity: Option<Quantity>,
    /// The side that was last chosen. It stays while a measure is shown.
    side: Option<SideName>,
    /// The series that the user has put in the plots or taken out, by name.
    plotted: BTreeMap<String, bool>,
}

impl Focus {
    pub(super) fn quantity<'a>(&'a self, snapshot: &'a Snapshot) -> Option<&'a Quantity> {
        let chosen = self.quantity.as_ref().filter(|quantity| snapshot.has(quantity));
        chosen.or(snapshot.usual_quantity.as_ref())
    }

    pub(super) fn side<'a>(&'a self, snapshot: &'a Snapshot) -> Option<&'a SideName> {
        let kept = self.side.as_ref().filter(|side| snapshot.sides().contains(side));
        let of_quantity = self.quantity(snapshot).and_then(side_of);
        of_quantity.or(kept).or_else(|| usual_side(&snapshot.results))
    }

    pub(super) fn choose(&mut self, quantity: Quantity) {
        self.side = side_of(&quantity).cloned().or(self.side.take());
        self.quantity = Some(quantity);
    }

    /// Keeps the figure if the side has it.
    pub(super) fn choose_side(&mut self, side: &SideName, snapshot: &Snapshot) {
        let shown = match self.quantity(snapshot) {
            Some(Quantity::Side(_, metric)) => Some(*metric),
            _ => None,
        };
        let metrics = shown.into_iter().chain(Metric::iter());
        let mut quantities = metrics.map(|metric| Quantity::Side(side.clone(), metric));
        if let Some(quantity) = quantities.find(|quantity| snapshot.has(quantity)) {
            self.choose(quantity);
        }
    }

    pub(super) fn toggle(&mut self, series: &Series) {
        self.plotted.insert(series.name.clone(), series.slot.is_none());
    }

    /// Those on the page of figures.
    pub(super) fn listed_variants(&self, snapshot: &Snapshot) -> Range<usize> {
        let count = snapshot.results.variants.len();
        if count * snapshot.quantities.len() <= MOST_FIGURES_LISTED {
            return 0..count;
        }
        let chosen = self.variant.min(count - 1);
        chosen..chosen + 1
    }

    pub(super) fn differences(&self, snapshot: Option<&Snapshot>) -> Differences {
        let wanted = snapshot.and_then(|snapshot| match self.page {
            Page::Overview => self.quantity(snapshot).cloned().map(Differences::Of),
            Page::Figures => Some(Differences::In(self.listed_variants(snapshot))),
            _ => None,
        });
        wanted.unwrap_or(Differences::None)
    }

    /// A series for each variant. With only one variant, a series for each side in the location.
    pub(super) fn series<'a>(
        &self,
        snapshot: &'a Snapshot,
        quantity: &Quantity,
    ) -> Vec<Series<'a>> {
        let variants = &snapshot.results.variants;
        let named: Vec<_> = match quantity {
            Quantity::Side(chosen, metric) if variants.len() == 1 => {
                let rivals =
                    variants[0].sides.keys().filter(|side| side.location == chosen.location);
                let of_side = |side: &SideName| Quantity::Side(side.clone(), *metric);
                rivals.map(|side| (side.side.to_string(), 0, of_side(side))).collect()
            }
            _ => (variants.iter().enumerate())
                .map(|(index, results)| (results.variant.name.clone(), index, quantity.clone()))
                .collect(),
        };
        let count = named.len();
        let is_usual = |index: usize, own: &Quantity| match variants.len() {
            1 => count <= MOST_SIDES_PLOTTED || own == quantity,
            _ if count <= MOST_PLOTTED_AT_FIRST => true,
            _ if variants[count - 1].variant.point.is_none() => index < MOST_PLOTTED_AT_FIRST,
            _ => [0, count / 2, count - 1].contains(&index),
        };
        let mut slots = 0..;
        let series = named.into_iter().enumerate().map(|(index, (name, variant, quantity))| {
            let is_plotted = self.plotted.get(&name).copied().unwrap_or(is_usual(index, &quantity));
            let slot = if is_plotted { slots.next() } else { None };
            Series { sample: variants[variant].sample(&quantity), name, variant, quantity, slot }
        });
        series.collect()
    }
}
