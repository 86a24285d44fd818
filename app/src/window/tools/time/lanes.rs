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
    Post,
    Hp,
    Pp,
}

impl Lane {
    /// In the plot's units, bottom and top.
    fn extent(self) -> [f64; 2] {
        let bottom = -f64::from(self as u8) - 1.0;
        [bottom + 0.08, bottom + 0.92]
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
        let has_pp = track
            .samples()
            .iter()
            .filter_map(|vitals| vitals.vitals)
            .any(|vitals| vitals.max_resource > 0);
        let lanes =
            &[Lane::Choice, Lane::Flags, Lane::Post, Lane::Hp, Lane::Pp][..4 + usize::from(has_pp)];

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
            for (&lane, colour) in lanes[3..].iter().zip([colours.good, colours.accent]) {
                plot.line(pool_line(track, lane).color(colour));
            }
        });

        let frame = *shown.transform.frame();
        let bar_painter = BarPainter {
            painter: ui.painter_at(frame),
            transform: shown.transform,
            colours,
            track,
        };
        bar_painter.paint::<G>();
        bar_painter.painter.vline(
            bar_painter.x(now).max(frame.left() + 1.0),
            frame.y_range(),
            Stroke::new(2.0, colours.strong),
        );
        for &lane in lanes {
            let name = match lane {
                Lane::Choice => "Choice".to_owned(),
                Lane::Flags => "Flags".to_owned(),
                Lane::Post => "Post".to_owned(),
                Lane::Hp | Lane::Pp => {
                    let pool = vitals
                        .map(|vitals| lane.pool(vitals))
                        .map(|(has, most)| format!(" {has}/{most}"));
                    format!(
                        "{}{}",
                        if lane == Lane::Hp { "HP" } else { "PP" },
                        pool.unwrap_or_default()
                    )
                }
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
        let passed = track.points().partition_point(|sample| track.time_of(sample.at) <= time);
        point_at(shown.response, session, &track.points()[passed.saturating_sub(1)]);
    }
}

/// A stepped line, scaled so that a full pool reaches the top of its lane.
fn pool_line(track: &Track, lane: Lane) -> Line<'static> {
    let [bottom, top] = lane.extent();
    let stretches =
        track.stretches(|sample| Some(sample.vitals.map_or((0, 0), |vitals| lane.pool(vitals))));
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

fn choice_name<G: Game>(choice: Choice) -> &'static str {
    G::CHOICES.get(usize::from(choice.0)).copied().unwrap_or_default()
}

fn point_at<G: Game>(response: Response, session: &Session<G>, sample: &TrackPoint) {
    let moved = response.dragged() && response.drag_delta().x != 0.0;
    if (response.clicked() || moved) && sample.at != session.timeline.now() {
        session.send(Request::Seek(sample.at.into()));
    }
    response.on_hover_ui_at_pointer(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.strong(format!("{} {}", G::TURN, sample.at.turn));
        if let Some(act) = sample.act {
            let leash = if act.overruled { ", overruled by the leash" } else { "" };
            ui.label(format!("{}{leash}", choice_name::<G>(act.choice)));
        }
        ui.label(sample.vitals.map_or("not in the world".to_owned(), |vitals| {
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
}

impl BarPainter<'_> {
    fn x(&self, time: f64) -> f32 {
        self.transform.position_from_point_x(time)
    }

    fn band(&self, lane: Lane) -> Rangef {
        let [bottom, top] = lane.extent().map(|y| self.transform.position_from_point_y(y));
        Rangef::new(top, bottom)
    }

    fn paint<G: Game>(&self) {
        let track = self.track;
        let colours = self.colours;
        for stretch in track.choices() {
            let (choice, leashed) = stretch.value;
            // The golden ratio keeps neighbouring hues far apart, however many choices there are.
            let hue = (0.8 + f32::from(choice.0) * 0.618).fract();
            let words =
                format!("{}{}", choice_name::<G>(choice), if leashed { ", leashed" } else { "" });
            let bar = self.bar(
                Lane::Choice,
                &stretch,
                Hsva::new(hue, 0.75, 0.8, 1.0).into(),
                &[&words, choice_name::<G>(choice)],
            );
            if let Some(bar) = bar.filter(|_| leashed) {
                self.painter.rect_filled(bar.with_min_y(bar.bottom() - 3.0), 0.0, colours.warning);
            }
        }
        let mut earlier = None;
        for stretch in track.stretches(|sample| Some(sample.vitals?.flags)) {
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
        for stretch in track.stretches(|sample| Some(sample.vitals?.is_in_area())) {
            let (colour, words) = match stretch.value {
                Some(true) => (colours.good, ["inside", "in"]),
                Some(false) => (colours.bad, ["outside", "out"]),
                None => (colours.line, ["none"; 2]),
            };
            self.bar(Lane::Post, &stretch, colour, &words);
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
