//! The variants in order of their effect on one figure, each with its interval.

use egui::Ui;
use egui_plot::{Bar, BarChart, GridMark, Line, VLine};
use watchpost_core::{
    experiment::{Estimate, Quantity, Significance, Unit},
    game::Game,
    table::Table,
};

use super::{
    plot::{self, scaled},
    snapshot::Snapshot,
};
use crate::window::{
    session::Session,
    widgets::{
        Colours,
        axis::round_marks,
        legend::{Entry, Swatch},
    },
};

/// With fewer variants than this, the comparison above says as much.
const LEAST_RANKED: usize = 3;

struct Effect<'a> {
    name: &'a str,
    estimate: Estimate,
    is_real: bool,
}

/// Whether enough of the variants are changes of their own, and not points of a range.
pub(super) fn is_worth_showing(snapshot: &Snapshot) -> bool {
    let variants = snapshot.results.variants.iter().map(|results| &results.variant);
    variants.filter(|variant| variant.against.is_some() && variant.point.is_none()).count()
        >= LEAST_RANKED
}

pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    snapshot: &Snapshot,
    quantity: &Quantity,
) {
    let colours = Colours::of(ui);
    let mut unit = Unit::Number;
    let variants = snapshot
        .results
        .variants
        .iter()
        .enumerate()
        .filter(|(_, results)| results.variant.point.is_none());
    let mut effects: Vec<_> = variants
        .filter_map(|(index, results)| {
            let difference = snapshot.difference(index, quantity)?;
            unit = difference.unit;
            let is_real = difference.significance == Significance::MoreThanChance;
            Some(Effect {
                name: &results.variant.name,
                estimate: scaled(difference.estimate, unit),
                is_real,
            })
        })
        .collect();
    // The y axis runs upward, so the largest effect comes last.
    effects.sort_by(|one, other| one.estimate.mean.abs().total_cmp(&other.estimate.mean.abs()));
    let table = || {
        let rows = effects.iter().rev().map(|Effect { name, estimate, .. }| {
            [(*name).into(), estimate.mean.into(), estimate.low.into(), estimate.high.into()]
        });
        Table::new(["variant", "difference", "low", "high"], rows)
    };
    let legend = [
        (colours.violet, Significance::MoreThanChance),
        (colours.weak, Significance::CouldBeChance),
    ];
    let entries = legend
        .map(|(colour, significance)| Entry::new(Swatch::Line(None), colour, significance.words()));
    let title = format!("Effect on the {}, ranked", snapshot.title(quantity));
    let (plot, _) = plot::begin(ui, session, &title, &entries, table);
    let rows = || (0_u32..).map(f64::from).zip(&effects);
    let shown = plot
        .x_grid_spacer(|input| round_marks(&input))
        .y_grid_spacer(|_| rows().map(|(value, _)| GridMark { value, step_size: 100.0 }).collect())
        .y_axis_formatter(|mark, _| {
            let row = rows().find(|(y, _)| (y - mark.value).abs() < 0.5);
            row.map(|(_, effect)| effect.name.to_owned()).unwrap_or_default()
        })
        .show_grid([true, false])
        .x_axis_label(if unit == Unit::Share {
            "difference, in points of per cent"
        } else {
            "difference"
        })
        .show(ui, |plot| {
            let bar = |(y, effect): (f64, &Effect)| {
                let colour =
                    if effect.is_real { colours.violet } else { colours.weak.gamma_multiply(0.5) };
                Bar::new(y, effect.estimate.mean).width(0.62).fill(colour).stroke((0.0, colour))
            };
            plot.bar_chart(
                BarChart::new("", rows().map(bar).collect()).horizontal().allow_hover(false),
            );
            plot.vline(VLine::new("", 0.0).color(colours.text).allow_hover(false));
            for (y, Effect { estimate, .. }) in rows() {
                let interval = Line::new("", vec![[estimate.low, y], [estimate.high, y]]);
                plot.line(interval.color(colours.strong).width(1.5).allow_hover(false));
            }
        });
    plot::describe(&shown.response, &title);
}
