//! How many are alive as a run goes on, with the mean's interval as a band.

use egui::{CursorIcon, Ui};
use egui_plot::PlotPoint;
use watchpost_core::{
    experiment::{Pick, Unit},
    game::Game,
};

use super::{
    focus::Series,
    opened_run::WantedRun,
    plot::{self, Band},
    snapshot::{Snapshot, side_of},
};
use crate::window::{
    session::Session,
    widgets::{Colours, legend},
};

/// Each of `series` is of a side's survivors.
pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    snapshot: &Snapshot,
    title: &str,
    series: &[Series],
) -> Option<WantedRun> {
    let colours = Colours::of(ui);
    let variants = &snapshot.results.variants;
    let plotted = || series.iter().filter(|one| one.slot.is_some());
    let longest = plotted().map(|one| variants[one.variant].longest_run).max().unwrap_or(0);
    let (lines, bands): (Vec<_>, Vec<_>) = plotted()
        .filter_map(|one| {
            let side = variants[one.variant].sides.get(side_of(&one.quantity)?)?;
            let curve = side.survival.curve(longest);
            let points = curve.iter().map(|&(turns, alive)| (turns as f64, alive)).collect();
            Some((
                (one, curve),
                Band {
                    name: one.name.clone(),
                    slot: one.slot?,
                    colour: legend::colour(colours, one.slot?),
                    points,
                },
            ))
        })
        .unzip();

    let entries: Vec<_> = bands.iter().map(Band::entry).collect();
    let (plot, hidden) = plot::begin(ui, session, title, &entries, || Band::table(&bands, "turns"));
    let plot =
        plot.x_axis_label(format!("{}s into the run", G::TURN)).y_axis_label("alive, on average");
    let shown = plot.include_y(0.0).show(ui, |plot| {
        for band in bands.iter().filter(|band| !hidden.contains(&band.name)) {
            band.draw(plot);
        }
    });
    plot::describe(&shown.response, title);

    let pointer = shown.response.hover_pos()?;
    let drawn = lines.iter().filter(|(one, _)| !hidden.contains(&one.name));
    let points = drawn.flat_map(|(one, curve)| {
        curve.iter().map(|&(turns, alive)| {
            let at = shown.transform.position_from_point(&PlotPoint::new(turns as f64, alive.mean));
            (at, *one, turns, alive)
        })
    });
    let (at, one, turns, alive) =
        points.min_by(|a, b| a.0.distance(pointer).total_cmp(&b.0.distance(pointer)))?;
    let seed = one.sample?.values.pick(Pick::Typical)?.seed;
    ui.painter().circle_stroke(at, 5.0, (1.5, colours.strong));
    let response =
        shown.response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
            ui.label(format!(
                "{}: {} alive after {turns} {}s",
                one.name,
                alive.text(Unit::Number),
                G::TURN
            ));
            ui.weak(format!("Click to open a typical run, seed {seed}, at that {}.", G::TURN));
        });
    let run = WantedRun::new(one.variant, seed, Some(&one.quantity));
    response.clicked().then_some(WantedRun { after_turns: Some(turns), ..run })
}
