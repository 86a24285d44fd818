//! One figure in every variant: its interval, whether it differs, and three of its runs.

use egui::{
    Color32, Label, Rangef, RichText, ScrollArea, Sense, Ui, emath::Numeric as _, pos2, vec2,
};
use lucide_icons::Icon;
use watchpost_core::experiment::{
    Difference, Estimate, Example, Metric, Pick, Quantity, Sample, Significance, Unit,
};

use super::{
    focus::{Focus, Series},
    opened_run::WantedRun,
    plot::as_title,
    snapshot::{Snapshot, side_of},
};
use crate::window::widgets::{Colours, cell, legend, with_icon};

const ROW_HEIGHT: f32 = 20.0;
const VALUE_WIDTH: f32 = 140.0;
const SIZE_WIDTH: f32 = 190.0;
const VERDICT_WIDTH: f32 = 140.0;
const RUNS_WIDTH: f32 = 120.0;
const MARGIN_NEEDS_WIDTH: f32 = 700.0;

/// A column that has no room has no width.
struct Widths {
    name: f32,
    interval: f32,
    size: f32,
    verdict: f32,
}

impl Widths {
    fn within(width: f32, has_differences: bool) -> Self {
        let gaps = 50.0;
        let verdict = if has_differences { VERDICT_WIDTH } else { 0.0 };
        let room = width - gaps - VALUE_WIDTH - RUNS_WIDTH - verdict;
        let size = if has_differences && room > SIZE_WIDTH + 130.0 { SIZE_WIDTH } else { 0.0 };
        let name = (room - size).clamp(70.0, 210.0);
        let interval = if room - size - name > 60.0 { room - size - name } else { 0.0 };
        Self { name, interval, size, verdict }
    }
}

/// Gives the verdict in words and with a sign of its own, so that colour is not the only signal.
pub(super) fn verdict(difference: &Difference, colours: Colours) -> RichText {
    let words = difference.significance.words();
    match difference.significance {
        Significance::MoreThanChance => {
            let icon = if difference.estimate.mean > 0.0 { Icon::ArrowUp } else { Icon::ArrowDown };
            RichText::new(with_icon(icon, words)).color(colours.violet)
        }
        Significance::CouldBeChance | Significance::Identical => RichText::new(words).weak(),
    }
}

/// `margin` is a second figure to give for each side, where no differences need the room.
pub(super) fn show(
    ui: &mut Ui,
    snapshot: &Snapshot,
    series: &[Series],
    margin: Option<Metric>,
    focus: &mut Focus,
) -> Option<WantedRun> {
    let colours = Colours::of(ui);
    let has_differences = snapshot.results.variants.len() > 1;
    let margin = margin.filter(|_| !has_differences && ui.available_width() > MARGIN_NEEDS_WIDTH);
    let margin_width = if margin.is_some() { SIZE_WIDTH } else { 0.0 };
    let margin_title =
        margin.map(|metric| as_title(snapshot.results.title(metric))).unwrap_or_default();
    let widths = Widths::within(ui.available_width() - margin_width, has_differences);
    let samples = || series.iter().filter_map(|one| one.sample);
    let estimates = || samples().map(Sample::estimate);
    let scale = if samples().any(|sample| sample.unit == Unit::Share) {
        [0.0, 1.0]
    } else {
        let low = estimates().map(|estimate| estimate.low).fold(f64::INFINITY, f64::min);
        [low, estimates().map(|estimate| estimate.high).fold(low, f64::max)]
    };
    ui.horizontal(|ui| {
        for (title, width) in [
            (if has_differences { "Variant" } else { "Plot" }, widths.name),
            ("Mean (95% interval)", VALUE_WIDTH),
            ("", widths.interval),
            (&margin_title, margin_width),
            ("Difference, seed by seed", widths.size),
            ("Verdict", widths.verdict),
            ("Open a run", RUNS_WIDTH),
        ] {
            cell(ui, width, |ui| ui.label(RichText::new(title).small().weak()));
        }
    });
    let mut wanted = None;
    let list = ScrollArea::vertical().id_salt("comparison").auto_shrink([false, true]);
    list.min_scrolled_height(ROW_HEIGHT).show_rows(ui, ROW_HEIGHT, series.len(), |ui, rows| {
        for one in &series[rows] {
            ui.horizontal(|ui| {
                ui.set_height(ROW_HEIGHT);
                let colour = one.slot.map_or(colours.weak, |slot| legend::colour(colours, slot));
                cell(ui, widths.name, |ui| name(ui, one, colour, focus));
                let Some(sample) = one.sample.filter(|sample| sample.values.runs() > 0) else {
                    ui.weak("no run has given this figure");
                    return;
                };
                cell(ui, VALUE_WIDTH, |ui| {
                    ui.add(Label::new(RichText::new(sample.text()).strong()).truncate())
                });
                cell(ui, widths.interval, |ui| interval(ui, sample.estimate(), scale, colour));
                cell(ui, margin_width, |ui| {
                    let quantity = Quantity::Side(side_of(&one.quantity)?.clone(), margin?);
                    let sample = snapshot.results.variants[one.variant].sample(&quantity);
                    let given = sample.filter(|sample| sample.values.runs() > 0);
                    Some(ui.label(given.map_or("none".to_owned(), Sample::text)))
                });
                let difference = snapshot.difference(one.variant, &one.quantity);
                cell(ui, widths.size, |ui| {
                    let differs =
                        difference.filter(|found| found.significance != Significance::Identical);
                    differs.map(|difference| ui.add(Label::new(difference.size()).truncate()))
                });
                cell(ui, widths.verdict, |ui| {
                    let variants = &snapshot.results.variants;
                    let against = &variants[variants[one.variant].variant.against?].variant.name;
                    let difference = difference?;
                    let meaning = snapshot.threshold.explanation();
                    let hint = format!("Against {against}: {}.\n{meaning}", difference.text());
                    Some(ui.label(verdict(difference, colours)).on_hover_text(hint))
                });
                wanted = picks(ui, snapshot, one, sample).or(wanted.take());
            });
        }
    });
    wanted
}

fn name(ui: &mut Ui, series: &Series, colour: Color32, focus: &mut Focus) {
    let (rect, response) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::click());
    let fill = if series.slot.is_some() { colour } else { Color32::TRANSPARENT };
    ui.painter().rect(rect.shrink(1.0), 3.0, fill, (1.0, colour), egui::StrokeKind::Inside);
    response.widget_info(|| {
        let label = format!("Plot {}", series.name);
        egui::WidgetInfo::selected(egui::Role::CheckBox, true, series.slot.is_some(), label)
    });
    let hint =
        if series.slot.is_some() { "Take it out of the plots" } else { "Put it in the plots" };
    if response.on_hover_text(hint).clicked() {
        focus.toggle(series);
    }
    ui.add(Label::new(&series.name).truncate());
}

/// The mean as a dot on its interval, on a scale that all rows share.
fn interval(ui: &mut Ui, estimate: Estimate, [least, most]: [f64; 2], colour: Color32) {
    let rect = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1.shrink2(vec2(8.0, 0.0));
    let x = |value: f64| {
        let share = if most > least { (value - least) / (most - least) } else { 0.5 };
        rect.left() + rect.width() * f32::from_f64(share)
    };
    let y = rect.center().y;
    ui.painter().hline(rect.x_range(), y, (1.0, Colours::of(ui).line));
    ui.painter().hline(
        Rangef::new(x(estimate.low), x(estimate.high)),
        y,
        (5.0, colour.gamma_multiply(0.5)),
    );
    ui.painter().circle_filled(pos2(x(estimate.mean), y), 3.5, colour);
}

/// A run that stands out, and what it stands out for.
fn pick_run(
    snapshot: &Snapshot,
    series: &Series,
    sample: &Sample,
    pick: Pick,
) -> Option<(Example, &'static str)> {
    // Every win is as high as another, so a fight's margin chooses among them.
    let by_margin = || {
        let Quantity::Side(side, Metric::Wins) = &series.quantity else { return None };
        let (metric, why) = match pick {
            Pick::Highest => (Metric::HpLeft, "left it the most HP"),
            Pick::Lowest => (Metric::DamageDealt, "saw it deal the least damage"),
            Pick::Typical => return None,
        };
        let variant = &snapshot.results.variants[series.variant];
        Some((variant.sample(&Quantity::Side(side.clone(), metric))?.values.pick(pick)?, why))
    };
    let why = match pick {
        Pick::Lowest => "gave the lowest value",
        Pick::Typical => "gave the median value",
        Pick::Highest => "gave the highest value",
    };
    by_margin().or_else(|| Some((sample.values.pick(pick)?, why)))
}

fn picks(ui: &mut Ui, snapshot: &Snapshot, series: &Series, sample: &Sample) -> Option<WantedRun> {
    let [best, worst] = series.quantity.best_and_worst();
    let mut wanted = None;
    for (word, pick) in [("typical", Pick::Typical), ("best", best), ("worst", worst)] {
        let Some((example, why)) = pick_run(snapshot, series, sample, pick) else { continue };
        let link = ui.link(word);
        link.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Link,
                true,
                format!("{word} run of {}", series.name),
            )
        });
        if link.on_hover_text(format!("Open seed {}, which {why}", example.seed)).clicked() {
            wanted = Some(WantedRun::new(series.variant, example.seed, Some(&series.quantity)));
        }
    }
    wanted
}
