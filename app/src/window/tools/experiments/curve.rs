//! A figure against the values of a range, with its interval as a band.

use egui::{Rect, Ui, Vec2};
use egui_plot::{HLine, LineStyle, PlotPoint, Points};
use watchpost_core::{
    experiment::{Pick, Quantity, Sample, Unit},
    game::Game,
};

use super::{
    opened_run::WantedRun,
    plot::{self, Band, as_title, scaled},
    snapshot::Snapshot,
};
use crate::window::{
    session::Session,
    widgets::{
        Colours,
        legend::{self, Entry, Swatch},
    },
};

/// How near a point a click must be, in points of the screen.
const REACH: f32 = 11.0;

/// The curves take other colours than the variants in the plots beside this one.
pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    snapshot: &Snapshot,
    quantity: &Quantity,
    colours_taken: usize,
) -> Option<WantedRun> {
    let colours = Colours::of(ui);
    let variants = &snapshot.results.variants;
    let sample_of = |variant: usize| {
        variants[variant].sample(quantity).filter(|sample| sample.values.runs() > 0)
    };
    let estimate = |sample: &Sample| scaled(sample.estimate(), sample.unit);
    let curves = snapshot.results.curves();
    let bands: Vec<_> = (curves.iter().enumerate())
        .map(|(slot, (name, points))| {
            let point =
                |&(x, variant): &(i32, usize)| Some((x.into(), estimate(sample_of(variant)?)));
            Band {
                name: (*name).to_owned(),
                slot,
                colour: legend::colour(colours, colours_taken + slot),
                points: points.iter().filter_map(point).collect(),
            }
        })
        .collect();
    let unchanged = variants.first().filter(|first| first.variant.point.is_none());
    let unchanged = unchanged.map(|first| first.variant.name.as_str()).zip(sample_of(0));
    let is_share =
        (0..variants.len()).find_map(sample_of).is_some_and(|sample| sample.unit == Unit::Share);

    let mut entries: Vec<_> = bands.iter().map(Band::entry).collect();
    entries
        .extend(unchanged.map(|(name, _)| Entry::new(Swatch::Line(Some(4.0)), colours.weak, name)));
    let title = format!("{} over the range", as_title(&snapshot.title(quantity)));
    let (plot, hidden) = plot::begin(ui, session, &title, &entries, || Band::table(&bands, "x"));
    let figure = snapshot.figure_title(quantity);
    let plot = match &bands[..] {
        [only] => plot.x_axis_label(&only.name),
        _ => plot.x_axis_label("x"),
    };
    let plot = if is_share {
        plot.include_y(0.0).include_y(100.0).y_axis_label(format!("{figure} (%)"))
    } else {
        plot.y_axis_label(&figure)
    };
    let shown = plot.show(ui, |plot| {
        if let Some((_, sample)) = unchanged.filter(|(name, _)| !hidden.contains(*name)) {
            let line =
                HLine::new("", estimate(sample).mean).style(LineStyle::Dashed { length: 4.0 });
            plot.hline(line.color(colours.weak).allow_hover(false));
        }
        for band in bands.iter().filter(|band| !hidden.contains(&band.name)) {
            band.draw(plot);
            let means: Vec<_> =
                band.points.iter().map(|(x, estimate)| [*x, estimate.mean]).collect();
            let dots = Points::new("", means).radius(4.0).shape(legend::marker(band.slot).0);
            plot.points(dots.color(band.colour).allow_hover(false));
        }
    });
    plot::describe(&shown.response, &title);

    let mut wanted = None;
    let drawn = curves.iter().filter(|(name, _)| !hidden.contains(**name));
    for &(x, variant) in drawn.flat_map(|(_, points)| points) {
        let Some(sample) = sample_of(variant) else { continue };
        let Some(typical) = sample.values.pick(Pick::Typical) else { continue };
        let centre = shown.transform.position_from_point(&PlotPoint::new(x, estimate(sample).mean));
        let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * REACH));
        let what = format!("{}: {figure} {}", variants[variant].variant.name, sample.text());
        let target = plot::target(ui, shown.response.id.with(variant), rect, &what, typical.seed);
        if target.hovered() {
            ui.painter().circle_stroke(centre, 7.0, (1.5, colours.strong));
        }
        if target.clicked() {
            wanted = Some(WantedRun::new(variant, typical.seed, Some(quantity)));
        }
    }
    wanted
}
