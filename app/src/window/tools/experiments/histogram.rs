//! How a figure is spread over the runs, with the plotted series side by side in each bin.

use egui::{Rect, Ui};
use egui_plot::{BarChart, PlotPoint};
use watchpost_core::{
    experiment::{Bar, Bins, Unit},
    game::Game,
    table::Table,
};

use super::{focus::Series, opened_run::WantedRun, plot};
use crate::window::{
    session::Session,
    widgets::{
        Colours,
        axis::{round_marks, short},
        legend::{self, Entry, Swatch},
    },
};

/// The least width of a bar on the screen, in points.
const BAR_POINTS: f32 = 8.0;
const BIN_COUNTS: [u8; 5] = [30, 20, 15, 10, 6];
/// How much of a bin its bars fill together.
const FILL: f64 = 0.86;

struct Histogram<'a> {
    series: &'a Series<'a>,
    slot: usize,
    runs: u64,
    bars: Vec<Bar>,
}

impl Histogram<'_> {
    fn per_cent(&self, bar: &Bar) -> f64 {
        100.0 * bar.runs as f64 / self.runs as f64
    }
}

/// The values in a bar: `10 to 14`.
fn span(bar: &Bar, bins: Bins, is_whole: bool, unit: Unit) -> String {
    let reach = (bins.width - f64::from(is_whole)) / 2.0;
    match unit {
        Unit::Share => if bar.centre > 0.5 { "yes" } else { "no" }.to_owned(),
        Unit::Number if reach == 0.0 => short(bar.centre),
        Unit::Number => format!("{} to {}", short(bar.centre - reach), short(bar.centre + reach)),
    }
}

pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    (title, figure): (&str, &str),
    series: &[Series],
) -> Option<WantedRun> {
    let colours = Colours::of(ui);
    let plotted = || {
        series.iter().filter_map(|one| {
            Some((one, one.slot?, one.sample.filter(|sample| sample.values.runs() > 0)?))
        })
    };
    let room = ui.available_width() / BAR_POINTS / plotted().count().max(1) as f32;
    let count = BIN_COUNTS.into_iter().find(|&count| f32::from(count) <= room).unwrap_or(4);
    let distributions = || plotted().map(|(.., sample)| &sample.values);
    let bins =
        Bins::covering(distributions(), count.into()).unwrap_or(Bins { start: 0.0, width: 1.0 });
    let mut values = distributions().flat_map(watchpost_core::experiment::Distribution::values);
    let is_whole = values.all(|(_, example)| example.value.fract() == 0.0);
    let unit = plotted().next().map_or(Unit::Number, |(.., sample)| sample.unit);
    let mut all: Vec<_> = plotted()
        .map(|(series, slot, sample)| Histogram {
            series,
            slot,
            runs: sample.values.runs(),
            bars: sample.values.bars(bins),
        })
        .collect();

    let entry = |one: &Histogram<'_>| (legend::colour(colours, one.slot), one.series.name.clone());
    let named: Vec<_> = all.iter().map(entry).collect();
    let entries: Vec<_> =
        named.iter().map(|(colour, name)| Entry::new(Swatch::Sign('■'), *colour, name)).collect();
    let (plot, hidden) = plot::begin(ui, session, title, &entries, || {
        let rows = all.iter().flat_map(|one| one.bars.iter().map(move |bar| (one, bar)));
        let row = |(one, bar): (&Histogram, &Bar)| {
            let values = span(bar, bins, is_whole, unit);
            [
                one.series.name.as_str().into(),
                values.into(),
                bar.runs.into(),
                bar.example.seed.into(),
            ]
        };
        Table::new(["series", "values", "runs", "first_seed"], rows.map(row))
    });
    all.retain(|one| !hidden.contains(&one.series.name));

    let width = FILL * bins.width / all.len().max(1) as f64;
    let left =
        |place: usize, bar: &Bar| bar.centre - FILL * bins.width / 2.0 + place as f64 * width;
    let mut plot = plot.x_axis_label(figure).y_axis_label("% of runs").include_y(0.0);
    if !is_whole {
        plot = plot.x_grid_spacer(|input| round_marks(&input));
    }
    if unit == Unit::Share {
        let word = |value: f64| if value > 0.5 { "yes" } else { "no" }.to_owned();
        plot =
            plot.include_x(-0.5).include_x(1.5).x_axis_formatter(move |mark, _| word(mark.value));
    } else if let [only] = all.iter().flat_map(|one| &one.bars).collect::<Vec<_>>()[..] {
        // A lone bar would fill the plot.
        plot = plot.include_x(only.centre - 3.0).include_x(only.centre + 3.0);
    }
    let shown = plot.show(ui, |plot| {
        for (place, one) in all.iter().enumerate() {
            let colour = legend::colour(colours, one.slot);
            let bars = one.bars.iter().map(|bar| {
                let drawn = egui_plot::Bar::new(left(place, bar) + width / 2.0, one.per_cent(bar));
                drawn.width(width).fill(colour.gamma_multiply(0.75)).stroke((1.0, colour))
            });
            plot.bar_chart(BarChart::new("", bars.collect()).allow_hover(false));
        }
    });
    plot::describe(&shown.response, title);

    let mut wanted = None;
    for (place, one) in all.iter().enumerate() {
        for (index, bar) in one.bars.iter().enumerate() {
            let corners =
                [left(place, bar), left(place, bar) + width].map(|x| PlotPoint::new(x, 0.0));
            let across = shown.transform.rect_from_values(&corners[0], &corners[1]).x_range();
            // The whole column, since the rarest runs have the lowest bars.
            let column = Rect::from_x_y_ranges(across, shown.transform.frame().y_range());
            let Series { name, variant, quantity, .. } = one.series;
            let values = span(bar, bins, is_whole, unit);
            let what = format!("{name}: {figure} {values} in {} of {} runs", bar.runs, one.runs);
            let id = shown.response.id.with((place, index));
            let target = plot::target(ui, id, column, &what, bar.example.seed);
            if target.hovered() {
                ui.painter().rect_filled(column, 0.0, colours.strong.gamma_multiply(0.14));
            }
            if target.clicked() {
                wanted = Some(WantedRun::new(*variant, bar.example.seed, Some(quantity)));
            }
        }
    }
    wanted
}
