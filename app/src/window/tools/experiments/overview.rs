//! The first page: one figure compared across the variants, and its plots.

use egui::{Label, RichText, ScrollArea, Ui, UiBuilder, vec2};
use watchpost_core::{
    experiment::{Metric, Quantity},
    game::Game,
};

use super::{
    comparison, curve,
    focus::Focus,
    histogram,
    opened_run::WantedRun,
    plot::as_title,
    ranking,
    snapshot::{Snapshot, side_of},
    survivors,
};
use crate::window::{
    session::Session,
    widgets::{drop_down, empty},
};

const LEAST_PLOT_WIDTH: f32 = 290.0;
const LEAST_PLOT_HEIGHT: f32 = 200.0;
const GAP: f32 = 14.0;
/// The comparison scrolls once it would take more of the page than this.
const COMPARISON_SHARE: f32 = 0.4;

enum Plot {
    Ranking,
    Curve,
    Histogram(Quantity),
    Survivors(Quantity),
}

pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    snapshot: &Snapshot,
    focus: &mut Focus,
) -> Option<WantedRun> {
    let Some(quantity) = focus.quantity(snapshot).cloned() else {
        empty(ui, "No run has given a figure yet.");
        return None;
    };
    ui.horizontal_wrapped(|ui| choose_figure(ui, snapshot, &quantity, focus));
    ui.add_space(2.0);
    let series = focus.series(snapshot, &quantity);
    let room = vec2(ui.available_width(), ui.available_height() * COMPARISON_SHARE);
    let mut wanted = ui
        .allocate_ui(room, |ui| {
            comparison::show(ui, snapshot, &series, margin::<G>(&quantity), focus)
        })
        .inner;
    ui.separator();

    let plots = plots::<G>(snapshot, &quantity, focus);
    let room = ui.available_size();
    let fits = |columns: &usize| room.x / *columns as f32 >= LEAST_PLOT_WIDTH;
    let columns = (1..=plots.len()).rfind(fits).unwrap_or(1);
    let rows = plots.chunks(columns);
    let height = (room.y / rows.len() as f32 - ui.spacing().item_spacing.y).max(LEAST_PLOT_HEIGHT);
    ScrollArea::vertical().id_salt("plots").auto_shrink(false).show(ui, |ui| {
        for row in rows {
            let strip = ui.allocate_space(vec2(ui.available_width(), height)).1;
            let pitch = (strip.width() + GAP) / row.len() as f32;
            for (place, plot) in row.iter().enumerate() {
                let corner = strip.min + vec2(pitch * place as f32, 0.0);
                let rect = egui::Rect::from_min_size(corner, vec2(pitch - GAP, height));
                let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
                wanted = plot.show(ui, session, snapshot, &quantity, focus).or(wanted.take());
            }
        }
    });
    wanted
}

fn choose_figure(ui: &mut Ui, snapshot: &Snapshot, shown: &Quantity, focus: &mut Focus) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let side = focus.side(snapshot).cloned();
    if let Some(side) = &side {
        drop_down(ui, "Side", snapshot.side_title(side), |ui| {
            for other in snapshot.sides() {
                if ui.selectable_label(other == side, snapshot.side_title(other)).clicked() {
                    focus.choose_side(other, snapshot);
                }
            }
        });
        ui.add_space(4.0);
    }
    let mut offer = |ui: &mut Ui, quantity: &Quantity| {
        if ui.selectable_label(quantity == shown, snapshot.figure_title(quantity)).clicked() {
            focus.choose(quantity.clone());
        }
    };
    let (measures, metrics): (Vec<_>, Vec<_>) =
        snapshot.quantities.iter().partition(|quantity| side_of(quantity).is_none());
    for quantity in metrics.into_iter().filter(|quantity| side_of(quantity) == side.as_ref()) {
        offer(ui, quantity);
    }
    if !measures.is_empty() {
        ui.add_space(8.0);
        ui.add(Label::new(RichText::new("Measure").weak()).extend());
        let name = match shown {
            Quantity::Measure(name) => {
                RichText::new(name.chars().take(40).collect::<String>()).strong()
            }
            Quantity::Side(..) => RichText::new("choose").weak(),
        };
        drop_down(ui, "Measure shown", name, |ui| {
            for quantity in measures {
                offer(ui, quantity);
            }
        });
    }
}

/// Gives the figure that says by how much a side won or lost, where `quantity` only says whether.
fn margin<G: Game>(quantity: &Quantity) -> Option<Metric> {
    let metric = if G::SIDES_FIGHT { Metric::HpLeft } else { Metric::Turns };
    matches!(quantity, Quantity::Side(_, Metric::Wins)).then_some(metric)
}

fn plots<G: Game>(snapshot: &Snapshot, quantity: &Quantity, focus: &Focus) -> Vec<Plot> {
    let of_side = |metric| {
        let side = focus.side(snapshot).filter(|_| snapshot.has_metric(metric))?;
        Some(Quantity::Side(side.clone(), metric))
    };
    let curve = (!snapshot.results.curves().is_empty()).then_some(Plot::Curve);
    let spread = margin::<G>(quantity).and_then(of_side).unwrap_or_else(|| quantity.clone());
    let mut sides = snapshot.results.variants.iter().flat_map(|variant| variant.sides.values());
    let may_die = G::SIDES_FIGHT || sides.any(|side| side.deaths.total() > 0);
    let survivors = of_side(Metric::Survivors).filter(|_| may_die).map(Plot::Survivors);
    let ranking = ranking::is_worth_showing(snapshot).then_some(Plot::Ranking);
    ranking.into_iter().chain(curve).chain([Plot::Histogram(spread)]).chain(survivors).collect()
}

impl Plot {
    fn show<G: Game>(
        &self,
        ui: &mut Ui,
        session: &Session<G>,
        snapshot: &Snapshot,
        shown: &Quantity,
        focus: &Focus,
    ) -> Option<WantedRun> {
        // With one variant the legend names the sides.
        let title = |quantity| match snapshot.results.variants.len() {
            1 => as_title(&snapshot.figure_title(quantity)),
            _ => as_title(&snapshot.title(quantity)),
        };
        match self {
            Self::Ranking => {
                ranking::show(ui, session, snapshot, shown);
                None
            }
            Self::Curve => {
                let colours_taken =
                    focus.series(snapshot, shown).iter().filter(|one| one.slot.is_some()).count();
                curve::show(ui, session, snapshot, shown, colours_taken)
            }
            Self::Histogram(quantity) => {
                let heading = format!("{}, run by run", title(quantity));
                let figure = snapshot.figure_title(quantity);
                histogram::show(ui, session, (&heading, &figure), &focus.series(snapshot, quantity))
            }
            Self::Survivors(quantity) => {
                let heading = format!("{} over time", title(quantity));
                survivors::show(ui, session, snapshot, &heading, &focus.series(snapshot, quantity))
            }
        }
    }
}
