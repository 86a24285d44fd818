//! A plot as plain data, so that every plot has the same axes, legend, hover values and exports.

use std::collections::BTreeMap;

use egui::{Color32, Ui};
use egui_plot::{
    Bar, BarChart, Corner, GridInput, GridMark, HoverPosition, Legend, Line, LineStyle,
    MarkerShape, Plot, PlotPoint, PlotTransform, PlotUi, Points, VLine,
};
use watchpost_avanor::AvanorSimulation;
use watchpost_core::table::{Datum, Table};

use crate::window::{session::Session, tools::export_heading, widgets::Colours};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Each covers this many whole values from its x on, and stands on the earlier series' bars.
    Bars(i64),
    Line,
    /// Level until the next point.
    Steps,
    Dots,
    /// A line with a marker at each point.
    Joined,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub shape: Shape,
    pub points: Vec<[f64; 2]>,
}

impl Series {
    pub fn new(
        name: impl Into<String>,
        shape: Shape,
        points: impl IntoIterator<Item = (i64, f64)>,
    ) -> Self {
        Self {
            name: name.into(),
            shape,
            points: points.into_iter().map(|(x, y)| [x as f64, y]).collect(),
        }
    }
}

/// Where the selection, or the present, is.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub name: String,
    pub x: i64,
    /// Without it, the marker is an upright line.
    pub y: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlotData {
    pub title: String,
    pub x: &'static str,
    pub y: &'static str,
    pub series: Vec<Series>,
    pub marker: Option<Marker>,
}

/// The pointer over a plot.
pub struct Pointer {
    pub at: PlotPoint,
    pub transform: PlotTransform,
    pub response: egui::Response,
}

impl PlotData {
    pub const MOST_SERIES: usize = 8;

    pub fn table(&self) -> Table {
        let number =
            |value: f64| format!("{value}").parse().map_or(Datum::Real(value), Datum::Integer);
        let rows = self.series.iter().flat_map(|series| {
            series.points.iter().map(|&[x, y]| [series.name.as_str().into(), number(x), number(y)])
        });
        let y = if self.y == self.x { "y" } else { self.y };
        Table::new(["series", self.x, y], rows)
    }

    /// With its title and its export menu, in `height` altogether.
    pub fn show(
        &self,
        ui: &mut Ui,
        session: &Session<AvanorSimulation>,
        height: f32,
    ) -> Option<Pointer> {
        let frame =
            egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), height));
        export_heading(ui, session, &self.title, Some(frame), || self.table());
        let colours = Colours::of(ui);
        let from_zero =
            self.series.iter().any(|series| matches!(series.shape, Shape::Bars(_) | Shape::Line));
        let legend =
            Legend::default().follow_insertion_order(true).text_style(egui::TextStyle::Small);
        let mut widget = Plot::new(&self.title)
            .height((frame.bottom() - ui.cursor().top()).max(60.0))
            .x_axis_label(self.x)
            .y_axis_label(self.y)
            .y_axis_min_width(28.0)
            .x_grid_spacer(|input| whole_marks(&input))
            .y_grid_spacer(|input| whole_marks(&input))
            .grid_color(colours.line)
            .legend(legend.background_alpha(0.85).position(self.emptiest_corner()))
            .set_margin_fraction(egui::vec2(0.04, 0.08))
            .allow_scroll(false)
            .label_formatter(|position| self.describe(position));
        if from_zero {
            widget = widget.include_y(0.0);
        }
        if self.series.iter().filter(|series| matches!(series.shape, Shape::Bars(_))).count() == 1 {
            // Level bars leave no corner empty, so the legend gets room above them.
            let points = self.series.iter().flat_map(|series| &series.points);
            let entries = self.series.len() + usize::from(self.marker.is_some());
            let legend = (20.0 + 30.0 * entries as f64) / f64::from(height);
            widget =
                widget.include_y(points.map(|point| point[1]).fold(0.0, f64::max) * (1.0 + legend));
        }
        let shown = widget.show(ui, |plot_ui| self.draw(plot_ui, colours));
        let response = shown.response;
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Figure, true, format!("Plot: {}", self.title))
        });
        let at = shown.transform.value_from_position(response.hover_pos()?);
        Some(Pointer { at, transform: shown.transform, response })
    }

    /// Where the legend hides the fewest points.
    fn emptiest_corner(&self) -> Corner {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let [x, y] = [0, 1].map(|axis| {
            let values = || points().map(|point| point[axis]);
            [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)]
        });
        let share = |value: f64, [low, high]: [f64; 2]| (value - low) / (high - low).max(1e-9);
        let is_near = |share: f64, end: f64| (share - end).abs() < 0.4;
        let has_bars = self.series.iter().any(|series| matches!(series.shape, Shape::Bars(_)));
        let corners = [
            (Corner::RightTop, 1.0, 1.0),
            (Corner::LeftTop, 0.0, 1.0),
            (Corner::RightBottom, 1.0, 0.0),
        ];
        let hidden = |&(_, across, up): &(Corner, f64, f64)| {
            points()
                .filter(|point| {
                    is_near(share(point[0], x), across) && is_near(share(point[1], y), up)
                })
                .count()
        };
        let open = corners.into_iter().take(if has_bars { 2 } else { 3 });
        open.min_by_key(hidden).map_or(Corner::RightTop, |corner| corner.0)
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

    fn draw(&self, plot_ui: &mut PlotUi, colours: Colours) {
        const MARKERS: [MarkerShape; 5] = [
            MarkerShape::Circle,
            MarkerShape::Square,
            MarkerShape::Diamond,
            MarkerShape::Up,
            MarkerShape::Down,
        ];
        let mut stacked = BTreeMap::new();
        for (index, Series { name, shape, points }) in self.series.iter().enumerate() {
            let colour = palette(colours, index);
            let style = if index == 0 { LineStyle::Solid } else { LineStyle::dashed_dense() };
            let line = |points: Vec<[f64; 2]>| {
                Line::new(name, points).color(colour).width(1.8).style(style)
            };
            let dots = || {
                Points::new(name, points.clone())
                    .color(colour)
                    .radius(3.2)
                    .shape(MARKERS[index % MARKERS.len()])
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
                Shape::Dots => plot_ui.points(dots()),
                Shape::Joined => {
                    plot_ui.line(line(points.clone()));
                    plot_ui.points(dots());
                }
            }
        }
        match &self.marker {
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

    /// `stacked` holds the height so far at each x, by its bits.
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
            let bar = Bar::new(x + (width - 1.0) / 2.0, y)
                .name(format!("{name}\n{}: {values}\n{}: {}", self.x, self.y, short(y)))
                .base_offset(*base)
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

fn palette(colours: Colours, index: usize) -> Color32 {
    let Colours { accent, warning, good, violet, bad, sight, weak, .. } = colours;
    [accent, warning, good, violet, bad, accent.lerp_to_gamma(good, 0.5), sight, weak]
        [index % PlotData::MOST_SERIES]
}

/// To three places at most, or in powers of ten if that would show nothing.
fn short(value: f64) -> String {
    if value != 0.0 && value.abs() < 0.001 {
        return format!("{value:.1e}");
    }
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Grid lines at 1, 2 or 5 times a power of ten. There is no sight radius of 3.5, so they are
/// at whole numbers unless the whole view is less than one wide.
fn whole_marks(input: &GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let least = (input.base_step_size * 5.0).max(if high - low >= 1.0 { 1.0 } else { 0.0 });
    let power = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(1.0);
    let values = (0..200).map(|index| ((low / step).ceil() + f64::from(index)) * step);
    // A mark is labelled only if it claims a wide step.
    values
        .take_while(|&value| value <= high)
        .map(|value| GridMark { value: value + 0.0, step_size: step * 2.0 })
        .collect()
}
