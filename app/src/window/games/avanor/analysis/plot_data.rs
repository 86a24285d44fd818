//! A plot as plain data, so that every plot has the same axes, legend, hover values and exports.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Color32, Ui};
use egui_plot::{
    Bar, BarChart, HoverPosition, Line, LineStyle, MarkerShape, Plot, PlotPoint, PlotTransform,
    PlotUi, Points, VLine,
};
use watchpost_avanor::AvanorSimulation;
use watchpost_core::table::{Datum, Table};

use crate::window::{
    session::Session,
    tools::export_heading,
    widgets::{
        Colours,
        axis::{Scale, short, whole_marks},
        legend::{self, Entry, Swatch},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// Each covers this many whole values from its x on, and stands on the earlier series' bars.
    Bars(i64),
    Line,
    /// Level until the next point.
    Steps,
    Dots,
    /// A line with a marker at each point.
    Joined,
    /// Each point is y marks, stacked at the foot of the plot so that they leave its scale alone.
    Marks,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Series {
    pub name: String,
    pub shape: Shape,
    pub points: Vec<[f64; 2]>,
    /// The series is hidden until its name is clicked.
    pub is_hidden: bool,
}

impl Series {
    pub(super) fn new(
        name: impl Into<String>,
        shape: Shape,
        points: impl IntoIterator<Item = (i64, f64)>,
    ) -> Self {
        Self {
            name: name.into(),
            shape,
            points: points.into_iter().map(|(x, y)| [x as f64, y]).collect(),
            is_hidden: false,
        }
    }
}

/// Where the selection, or the present, is.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Marker {
    pub name: String,
    pub x: i64,
    /// Without it, the marker is an upright line.
    pub y: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PlotData {
    pub title: String,
    pub x: &'static str,
    pub y: &'static str,
    pub series: Vec<Series>,
    pub marker: Option<Marker>,
    pub scale: Scale,
}

/// The pointer over a plot.
pub(super) struct Pointer {
    pub at: PlotPoint,
    pub transform: PlotTransform,
    pub response: egui::Response,
    /// The names of the series that are not drawn.
    pub hidden: BTreeSet<String>,
}

impl PlotData {
    pub(super) const MOST_SERIES: usize = 8;

    pub(super) fn table(&self) -> Table {
        let number =
            |value: f64| format!("{value}").parse().map_or(Datum::Real(value), Datum::Integer);
        let rows = self.series.iter().flat_map(|series| {
            series.points.iter().map(|&[x, y]| [series.name.as_str().into(), number(x), number(y)])
        });
        let y = if self.y == self.x { "y" } else { self.y };
        Table::new(["series", self.x, y], rows)
    }

    /// Shows the plot with its title and its export menu, in `height` altogether.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        session: &Session<AvanorSimulation>,
        height: f32,
    ) -> Option<Pointer> {
        let frame =
            egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), height));
        export_heading(ui, session, &self.title, Some(frame), || self.table());
        let hidden = legend::show(ui, self.y, &self.legend(Colours::of(ui)));
        let plot = self.axes((frame.bottom() - ui.cursor().top()).max(60.0));
        self.finish(ui, plot.x_axis_label(self.x).y_axis_label(self.y), hidden)
    }

    /// Shows only the axes and the data, for one of many small plots.
    pub(super) fn show_small(&self, ui: &mut Ui, height: f32) -> Option<Pointer> {
        self.finish(
            ui,
            self.axes(height).y_axis_min_width(20.0).allow_drag(false).allow_zoom(false),
            BTreeSet::new(),
        )
    }

    fn legend(&self, colours: Colours) -> Vec<Entry<'_>> {
        // A lone series is named by its axis or its title.
        let needs_names = self.series.len() > 1
            || self.series.iter().all(|series| series.name != self.y && series.name != "exact");
        let named =
            self.series.iter().filter(|_| needs_names).enumerate().map(|(index, series)| {
                let swatch = match series.shape {
                    Shape::Bars(_) => Swatch::Sign('■'),
                    Shape::Marks => Swatch::Sign('◆'),
                    Shape::Dots | Shape::Joined => Swatch::Sign(legend::marker(index).1),
                    Shape::Line | Shape::Steps => Swatch::Line(legend::dash_length(index)),
                };
                let entry = Entry::new(swatch, legend::colour(colours, index), &series.name);
                Entry { is_hidden: series.is_hidden, ..entry }
            });
        let marker = self.marker.iter().map(|marker| {
            let sign = if marker.y.is_some() { '○' } else { '¦' };
            Entry::new(Swatch::Sign(sign), colours.strong, &marker.name)
        });
        named.chain(marker).collect()
    }

    fn axes(&self, height: f32) -> Plot<'_> {
        let scale = self.scale;
        let is_never_negative =
            self.series.iter().flat_map(|series| &series.points).all(|point| point[1] >= 0.0);
        // Another scale or bin width needs its own bounds.
        let shape = self.series.first().map(|series| series.shape);
        let plot = Plot::new((&self.title, scale, shape))
            .height(height)
            .y_axis_min_width(28.0)
            .x_grid_spacer(|input| whole_marks(&input))
            .y_grid_spacer(move |input| scale.marks(&input))
            .y_axis_formatter(move |mark, _| {
                if is_never_negative && mark.value < 0.0 {
                    String::new()
                } else {
                    short(scale.count(mark.value))
                }
            })
            .set_margin_fraction(egui::vec2(0.04, 0.08))
            .allow_scroll(false)
            .label_formatter(|position| self.describe(position));
        let is_from_zero =
            self.series.iter().any(|series| matches!(series.shape, Shape::Bars(_) | Shape::Line));
        if is_from_zero { plot.include_y(0.0) } else { plot }
    }

    fn finish(&self, ui: &mut Ui, plot: Plot, hidden: BTreeSet<String>) -> Option<Pointer> {
        let colours = Colours::of(ui);
        let shown =
            plot.grid_color(colours.line).show(ui, |plot_ui| self.draw(plot_ui, colours, &hidden));
        let response = shown.response;
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Figure, true, format!("Plot: {}", self.title))
        });
        let at = shown.transform.value_from_position(response.hover_pos()?);
        Some(Pointer { at, transform: shown.transform, response, hidden })
    }

    fn describe(&self, position: &HoverPosition) -> Option<String> {
        let HoverPosition::NearDataPoint { plot_name, position, .. } = position else {
            return None;
        };
        Some(format!(
            "{plot_name}\n{}: {}\n{}: {}",
            self.x,
            short(position.x),
            self.y,
            short(position.y)
        ))
    }

    fn draw(&self, plot_ui: &mut PlotUi, colours: Colours, hidden: &BTreeSet<String>) {
        let mut stacked = BTreeMap::new();
        for (index, Series { name, shape, points, .. }) in self.series.iter().enumerate() {
            if hidden.contains(name) {
                continue;
            }
            let colour = legend::colour(colours, index);
            // Banding takes a staircase for noise, and fills it in.
            let line = |points: Vec<[f64; 2]>| {
                Line::new(name, points)
                    .color(colour)
                    .width(1.8)
                    .style(legend::line_style(index))
                    .allow_band(false)
            };
            let dots = || {
                Points::new(name, points.clone())
                    .color(colour)
                    .radius(4.0)
                    .shape(legend::marker(index).0)
            };
            match *shape {
                Shape::Bars(width) => {
                    plot_ui.bar_chart(self.bars(name, points, width as f64, colour, &mut stacked));
                }
                Shape::Line => plot_ui.line(line(points.clone())),
                Shape::Steps => {
                    let mut steps = points.clone();
                    steps.dedup_by_key(|point| point[1].to_bits());
                    let corners =
                        steps.windows(2).flat_map(|pair| [pair[0], [pair[1][0], pair[0][1]]]);
                    plot_ui.line(line(
                        corners
                            .chain(steps.last().into_iter().chain(points.last()).copied())
                            .collect(),
                    ));
                }
                Shape::Marks => {
                    let marks =
                        Points::new(name, self.stacked_marks(points)).shape(MarkerShape::Diamond);
                    plot_ui.points(marks.color(colour).radius(6.0).allow_hover(false));
                }
                Shape::Dots => plot_ui.points(dots()),
                Shape::Joined => {
                    plot_ui.line(line(points.clone()));
                    plot_ui.points(dots());
                }
            }
        }
        match self.marker.as_ref().filter(|marker| !hidden.contains(&marker.name)) {
            Some(Marker { name, x, y: Some(y) }) => {
                let ring =
                    Points::new(name, vec![[*x as f64, *y as f64]]).filled(false).radius(7.0);
                plot_ui.points(ring.color(colours.strong));
            }
            Some(Marker { name, x, y: None }) => {
                let line = VLine::new(name, *x as f64).style(LineStyle::dashed_loose());
                plot_ui.vline(line.color(colours.strong).width(1.5));
            }
            None => {}
        }
    }

    /// No stack rises above the highest point of the first series.
    fn stacked_marks(&self, counts: &[[f64; 2]]) -> Vec<[f64; 2]> {
        let highest = |points: &[[f64; 2]]| points.iter().map(|point| point[1]).fold(0.0, f64::max);
        let step = highest(&self.series[0].points) / highest(counts).max(12.0);
        let stack = |&[x, count]: &[f64; 2]| {
            (0..)
                .map(f64::from)
                .take_while(move |&below| below < count)
                .map(move |below| [x, (below + 0.5) * step])
        };
        counts.iter().flat_map(stack).collect()
    }

    /// `stacked` holds the count so far at each x, by its bits.
    fn bars(
        &self,
        name: &str,
        points: &[[f64; 2]],
        width: f64,
        colour: Color32,
        stacked: &mut BTreeMap<u64, f64>,
    ) -> BarChart {
        let bars = points.iter().map(|&[x, y]| {
            let base = stacked.entry(x.to_bits()).or_default();
            let values =
                if width > 1.0 { format!("{x} to {}", x + width - 1.0) } else { x.to_string() };
            let foot = self.scale.height(*base);
            let bar = Bar::new(x + (width - 1.0) / 2.0, self.scale.height(*base + y) - foot)
                .name(format!("{name}\n{}: {values}\n{}: {}", self.x, self.y, short(y)))
                .base_offset(foot)
                .width(width * 0.86)
                .fill(colour.gamma_multiply(0.7))
                .stroke((1.0, colour));
            *base += y;
            bar
        });
        BarChart::new(name, bars.collect())
            .color(colour)
            .element_formatter(Box::new(|bar, _| bar.name.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_marks_stay_under_the_distribution() {
        let exact = Series::new("exact", Shape::Bars(1), [(3, 6.0), (4, 12.0)]);
        let plot = PlotData { series: vec![exact], ..PlotData::default() };
        assert_eq!(
            plot.stacked_marks(&[[3.0, 1.0], [4.0, 2.0]]),
            [[3.0, 0.5], [4.0, 0.5], [4.0, 1.5]]
        );
        assert!(plot.stacked_marks(&[[3.0, 29.0]]).iter().all(|mark| mark[1] < 12.0));
    }
}
