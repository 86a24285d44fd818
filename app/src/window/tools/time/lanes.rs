//! What the selection chose, and how it fared, plotted against time.

use egui::{
    Align2, Color32, FontId, Painter, Rangef, Rect, Response, Stroke, Ui, ecolor::Hsva, pos2, vec2,
};
use egui_plot::{Line, Plot, PlotTransform};
use watchpost_core::{
    simulation::{Choice, Vitals},
    timeline::{Stretch, Track, TrackPoint, flag_difference},
};

use super::scrubber::nearest_turn;
use crate::window::{
    session::{Game, Request, Session},
    widgets::Colours,
};

const LABEL_WIDTH: f32 = 78.0;
const SPAN_TURNS: std::ops::RangeInclusive<f64> = 10.0..=5000.0;

#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Choice,
    Flags,
    Area,
    Hp,
    Resource,
}

impl Lane {
    /// In the plot's units, bottom and top.
    fn extent(self, shown: &[Self]) -> [f64; 2] {
        let bottom = -(shown.iter().take_while(|&&lane| lane != self).count() as f64) - 1.0;
        [bottom + 0.08, bottom + 0.92]
    }

    /// `None` if the game has no such thing.
    fn title<G: Game>(self) -> Option<String> {
        let name = match self {
            Self::Choice => "choice",
            Self::Flags => "flags",
            Self::Area => G::TERMS.area?,
            Self::Hp => "HP",
            Self::Resource => G::TERMS.resource?,
        };
        let mut letters = name.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect())
    }

    /// What it has, and the most that it can have.
    fn pool(self, vitals: Vitals) -> (i64, i64) {
        if self == Self::Hp {
            (vitals.hp, vitals.max_hp)
        } else {
            (vitals.resource, vitals.max_resource)
        }
    }
}

pub struct Lanes {
    /// The times at the two edges.
    view: [f64; 2],
}

impl Default for Lanes {
    fn default() -> Self {
        Self { view: [0.0, 60.0] }
    }
}

impl Lanes {
    pub fn span_turns(&self) -> u64 {
        nearest_turn(self.view[1] - self.view[0]).0
    }

    /// Holds still for as long as `now` is well in view.
    fn keep_in_view(&mut self, now: f64, first: f64, span: f64) {
        let left = self.view[0].clamp(now - 0.9 * span, now - 0.1 * span).max(first);
        self.view = [left, left + span];
    }

    pub fn show<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, track: &Track) {
        let colours = Colours::of(ui);
        let now = track.time_of(session.timeline.now());
        let first = session.timeline.first_turn().0 as f64;
        self.keep_in_view(now, first, self.view[1] - self.view[0]);
        let vitals = session.game().vitals(track.actor);
        let has_resource = track
            .points()
            .iter()
            .filter_map(|point| point.vitals)
            .any(|vitals| vitals.max_resource > 0);
        let mut lanes = vec![Lane::Choice, Lane::Flags, Lane::Area, Lane::Hp, Lane::Resource];
        lanes.retain(|&lane| {
            lane.title::<G>().is_some() && (lane != Lane::Resource || has_resource)
        });

        let whole = ui.available_rect_before_wrap();
        let area = whole.with_min_x(whole.left() + LABEL_WIDTH);
        let plot = Plot::new("lanes")
            .min_size(vec2(40.0, 40.0))
            .show_axes([true, false])
            .show_grid([true, false])
            .grid_color(colours.line)
            .x_axis_formatter(|mark, _| {
                if mark.value.fract() == 0.0 { mark.value.to_string() } else { String::new() }
            })
            .show_background(false)
            .show_x(false)
            .show_y(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_drag(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false);
        let shown = plot.show(&mut ui.new_child(egui::UiBuilder::new().max_rect(area)), |plot| {
            plot.set_plot_bounds_x(self.view[0]..=self.view[1]);
            plot.set_plot_bounds_y(-(lanes.len() as f64)..=0.0);
            for (lane, colour) in [(Lane::Hp, colours.good), (Lane::Resource, colours.accent)] {
                if lanes.contains(&lane) {
                    plot.line(pool_line(track, lane, &lanes).color(colour));
                }
            }
        });

        let frame = *shown.transform.frame();
        let bar_painter = BarPainter {
            painter: ui.painter_at(frame),
            transform: shown.transform,
            colours,
            track,
            lanes: &lanes,
        };
        bar_painter.paint::<G>();
        bar_painter.painter.vline(
            bar_painter.x(now).max(frame.left() + 1.0),
            frame.y_range(),
            Stroke::new(2.0, colours.strong),
        );
        for &lane in &lanes {
            let title = lane.title::<G>().unwrap_or_default();
            let name = match (lane, vitals) {
                (Lane::Hp | Lane::Resource, Some(vitals)) => {
                    let (has, most) = lane.pool(vitals);
                    format!("{title} {has}/{most}")
                }
                _ => title,
            };
            let at = pos2(whole.left(), bar_painter.band(lane).center());
            ui.painter().text(
                at,
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(12.5),
                colours.weak,
            );
        }

        let Some(pointer) = shown.response.interact_pointer_pos().or(shown.response.hover_pos())
        else {
            return;
        };
        let wheel =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp());
        let span = self.view[1] - self.view[0];
        let zoomed = (span / f64::from(wheel)).clamp(*SPAN_TURNS.start(), *SPAN_TURNS.end());
        self.view[0] = now - (now - self.view[0]) * zoomed / span;
        self.keep_in_view(now, first, zoomed);
        let time = shown.transform.value_from_position(pointer).x;
        let passed = track.points().partition_point(|point| track.time_of(point.at) <= time);
        point_at(shown.response, session, &track.points()[passed.saturating_sub(1)]);
    }
}

/// A stepped line, scaled so that a full pool reaches the top of its lane.
fn pool_line(track: &Track, lane: Lane, shown: &[Lane]) -> Line<'static> {
    let [bottom, top] = lane.extent(shown);
    let stretches =
        track.stretches(|point| Some(point.vitals.map_or((0, 0), |vitals| lane.pool(vitals))));
    let most =
        stretches.iter().map(|stretch| stretch.value.0.max(stretch.value.1)).fold(1, i64::max);
    let corners = stretches.iter().flat_map(|stretch| {
        let y = bottom + (top - bottom) * stretch.value.0.max(0) as f64 / most as f64;
        [stretch.from, stretch.until].map(|mark| [track.time_of(mark), y])
    });
    #[expect(clippy::cast_possible_truncation, reason = "a lane's edge is a small number")]
    Line::new("", corners.collect::<Vec<_>>())
        .width(1.5)
        .fill(bottom as f32)
        .fill_alpha(0.15)
        .allow_hover(false)
}

/// The choice, and the rule that overruled it if one did.
fn describe_choice<G: Game>(choice: Choice, is_overruled: bool) -> String {
    match G::TERMS.overruler {
        Some(rule) if is_overruled => format!("{}, overruled by the {rule}", choice.name::<G>()),
        _ => choice.name::<G>().to_owned(),
    }
}

fn point_at<G: Game>(response: Response, session: &Session<G>, point: &TrackPoint) {
    let moved = response.dragged() && response.drag_delta().x != 0.0;
    if (response.clicked() || moved) && point.at != session.timeline.now() {
        session.send(Request::Seek(point.at.into()));
    }
    response.on_hover_ui_at_pointer(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.strong(format!("{} {}", G::TURN, point.at.turn));
        if let Some(act) = point.act {
            ui.label(describe_choice::<G>(act.choice, act.overruled));
        }
        ui.label(point.vitals.map_or("not in the world".to_owned(), |vitals| {
            format!(
                "at {}, HP {}/{}, flags 0x{:04X}",
                vitals.spot, vitals.hp, vitals.max_hp, vitals.flags
            )
        }));
        ui.weak("Click to go there; scroll to zoom.");
    });
}

/// Paints the lanes that are bars with words on them.
struct BarPainter<'a> {
    painter: Painter,
    transform: PlotTransform,
    colours: Colours,
    track: &'a Track,
    lanes: &'a [Lane],
}

impl BarPainter<'_> {
    fn x(&self, time: f64) -> f32 {
        self.transform.position_from_point_x(time)
    }

    fn band(&self, lane: Lane) -> Rangef {
        let [bottom, top] =
            lane.extent(self.lanes).map(|y| self.transform.position_from_point_y(y));
        Rangef::new(top, bottom)
    }

    fn paint<G: Game>(&self) {
        let track = self.track;
        let colours = self.colours;
        for stretch in track.choices() {
            let (choice, is_overruled) = stretch.value;
            // The golden ratio keeps neighbouring hues far apart, however many choices there are.
            let hue = (0.8 + f32::from(choice.0) * 0.618).fract();
            let words = describe_choice::<G>(choice, is_overruled);
            let short = match G::TERMS.overruler {
                Some(rule) if is_overruled => format!("{}, {rule}", choice.name::<G>()),
                _ => words.clone(),
            };
            let bar = self.bar(
                Lane::Choice,
                &stretch,
                Hsva::new(hue, 0.75, 0.8, 1.0).into(),
                &[&words, &short, choice.name::<G>()],
            );
            if let Some(bar) = bar.filter(|_| is_overruled) {
                self.painter.rect_filled(bar.with_min_y(bar.bottom() - 3.0), 0.0, colours.warning);
            }
        }
        let mut earlier = None;
        for stretch in track.stretches(|point| Some(point.vitals?.flags)) {
            let hex = format!("0x{:04X}", stretch.value);
            let change =
                earlier.replace(stretch.value).map(|old| flag_difference::<G>(old, stretch.value));
            let told = format!("{hex}  {}", change.as_deref().unwrap_or_default());
            let bar = self.bar(
                Lane::Flags,
                &stretch,
                if change.is_some() { colours.violet } else { colours.weak },
                &[&told, &hex],
            );
            if let Some(bar) = bar.filter(|_| change.is_some()) {
                self.painter.vline(
                    self.x(track.time_of(stretch.from)),
                    bar.y_range(),
                    Stroke::new(2.0, colours.violet),
                );
            }
        }
        if !self.lanes.contains(&Lane::Area) {
            return;
        }
        for stretch in track.stretches(|point| Some(point.vitals?.is_in_area())) {
            let (colour, words) = match stretch.value {
                Some(true) => (colours.good, ["inside", "in"]),
                Some(false) => (colours.bad, ["outside", "out"]),
                None => (colours.line, ["none"; 2]),
            };
            self.bar(Lane::Area, &stretch, colour, &words);
        }
    }

    /// Writes the first of `captions` that fits. Returns the part of the bar that is in view.
    fn bar<T>(
        &self,
        lane: Lane,
        stretch: &Stretch<T>,
        colour: Color32,
        captions: &[&str],
    ) -> Option<Rect> {
        let [left, right] =
            [stretch.from, stretch.until].map(|mark| self.x(self.track.time_of(mark)));
        let gap = if right - left > 4.0 { 1.0 } else { 0.0 };
        let bar = Rect::from_x_y_ranges(left..=(right - gap).max(left + 1.0), self.band(lane));
        let bar = Some(bar.intersect(*self.transform.frame())).filter(Rect::is_positive)?;
        self.painter.rect_filled(bar, 2.0, self.colours.panel.lerp_to_gamma(colour, 0.36));
        let lay_out = |text: &&str| {
            self.painter.layout_no_wrap(
                (*text).to_owned(),
                FontId::proportional(11.5),
                self.colours.strong,
            )
        };
        let legible = captions.iter().filter(|_| bar.width() > 14.0);
        if let Some(words) = legible.map(lay_out).find(|words| words.size().x + 6.0 < bar.width()) {
            self.painter.galley(
                bar.left_center() + vec2(4.0, -words.size().y / 2.0),
                words,
                self.colours.strong,
            );
        }
        Some(bar)
    }
}
