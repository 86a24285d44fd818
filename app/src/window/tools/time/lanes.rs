//! What the selection chose, and how it fared, plotted against time.

use egui::{
    Align2, Color32, FontId, Painter, Rangef, Rect, Response, Sense, Stroke, Ui, ecolor::Hsva,
    pos2, vec2,
};
use watchpost_core::{
    game::Game,
    simulation::{Choice, Vitals},
    timeline::{Mark, Stretch, Track, TrackPoint, flag_difference},
};

use super::{
    axis::{TimeAxis, TimeScale},
    deeds::deeds,
};
use crate::window::{
    session::{Request, Session},
    widgets::{Colours, describe_painted},
};

const TALLEST_LANE: f32 = 44.0;

#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Choice,
    /// One choice by itself.
    Deed(Choice),
    Flags,
    Area,
    Hp,
    Resource,
}

impl Lane {
    /// Those that have something to show of this track.
    fn of<G: Game>(track: &Track) -> Vec<Self> {
        let points = || track.points().iter();
        let deeds = deeds::<G>().map(|(choice, _)| choice).filter(|&choice| {
            points().filter_map(|point| point.act).any(|act| act.choice == choice)
        });
        let has_resource =
            points().filter_map(|point| point.vitals).any(|vitals| vitals.max_resource > 0);
        let mut lanes = vec![Self::Choice];
        lanes.extend(deeds.map(Self::Deed));
        lanes.push(Self::Flags);
        lanes.extend(G::TERMS.area.map(|_| Self::Area));
        lanes.push(Self::Hp);
        if has_resource && G::TERMS.resource.is_some() {
            lanes.push(Self::Resource);
        }
        lanes
    }

    fn title<G: Game>(self) -> String {
        let name = match self {
            Self::Choice => "choice",
            Self::Deed(choice) => choice.name::<G>(),
            Self::Flags => "flags",
            Self::Area => G::TERMS.area.unwrap_or_default(),
            Self::Hp => "HP",
            Self::Resource => G::TERMS.resource.unwrap_or_default(),
        };
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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

/// The titles go at the left of `area`. `now` is the present, with its fraction of a turn.
pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    track: &Track,
    axis: &mut TimeAxis,
    area: Rect,
    scale: TimeScale,
    now: f64,
) {
    let colours = Colours::of(ui);
    let lanes = Lane::of::<G>(track);
    let height = area.height().min(TALLEST_LANE * lanes.len() as f32);
    let frame = Rect::from_x_y_ranges(scale.screen, area.top()..=area.top() + height);
    let response = ui.interact(frame, ui.scope_id().with("lanes"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Lanes"));
    let painter =
        LanePainter { painter: ui.painter_at(frame), frame, scale, colours, track, lanes: &lanes };
    for turn in scale.ticks() {
        painter.painter.vline(
            scale.x_of(turn.0 as f64),
            frame.y_range(),
            Stroke::new(1.0, colours.line),
        );
    }
    painter.paint::<G>();
    if scale.screen.contains(scale.x_of(now)) {
        ui.painter().vline(scale.x_of(now), frame.y_range(), Stroke::new(2.0, colours.strong));
    }
    let vitals = session.game().vitals(track.actor);
    for (index, &lane) in lanes.iter().enumerate() {
        let title = lane.title::<G>();
        let name = match (lane, vitals) {
            (Lane::Hp | Lane::Resource, Some(vitals)) => {
                let (has, most) = lane.pool(vitals);
                format!("{title} {has}/{most}")
            }
            _ => title.clone(),
        };
        let at = pos2(frame.left() - 10.0, painter.band(lane).center());
        let place = ui.painter().text(
            at,
            Align2::RIGHT_CENTER,
            name,
            FontId::proportional(12.5),
            colours.weak,
        );
        describe_painted(ui.ctx(), response.id.with(index), place, &format!("{title} lane"));
    }

    axis.follow_pointer(&response, scale);
    if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) {
        let time = scale.time_at(scale.screen.clamp(pointer.x));
        let passed = track.points().partition_point(|point| track.time_of(point.at) <= time);
        point_at(response, session, &track.points()[passed.saturating_sub(1)]);
    }
}

/// The golden ratio keeps neighbouring hues far apart, however many choices there are.
fn colour_of(choice: Choice) -> Color32 {
    Hsva::new((0.8 + f32::from(choice.0) * 0.618).fract(), 0.75, 0.8, 1.0).into()
}

/// The choice, and the rule that overruled it if one did.
fn describe_choice<G: Game>(choice: Choice, is_overruled: bool) -> String {
    match G::TERMS.overruler {
        Some(rule) if is_overruled => format!("{}, overruled by the {rule}", choice.name::<G>()),
        _ => choice.name::<G>().to_owned(),
    }
}

fn point_at<G: Game>(response: Response, session: &Session<G>, point: &TrackPoint) {
    let moved = response.dragged_by(egui::PointerButton::Primary) && response.drag_delta().x != 0.0;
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
        ui.weak("Click to go there. Scroll to zoom, and Shift+scroll to pan.");
    });
}

struct LanePainter<'a> {
    painter: Painter,
    frame: Rect,
    scale: TimeScale,
    colours: Colours,
    track: &'a Track,
    lanes: &'a [Lane],
}

impl LanePainter<'_> {
    fn x(&self, mark: Mark) -> f32 {
        self.scale.x_of(self.track.time_of(mark))
    }

    fn band(&self, lane: Lane) -> Rangef {
        let height = self.frame.height() / self.lanes.len() as f32;
        let above = self.lanes.iter().take_while(|&&other| other != lane).count();
        let top = self.frame.top() + height * above as f32;
        Rangef::new(top + 1.0, top + height - 1.0)
    }

    /// A staircase, scaled so that a full pool reaches the top of its lane.
    fn pool(&self, lane: Lane, colour: Color32) {
        let band = self.band(lane).shrink(1.0);
        let stretches = self
            .track
            .stretches(|point| Some(point.vitals.map_or((0, 0), |vitals| lane.pool(vitals))));
        let most =
            stretches.iter().map(|stretch| stretch.value.0.max(stretch.value.1)).fold(1, i64::max);
        // One mesh, as separate rectangles would show seams.
        let mut shade = egui::Mesh::default();
        let mut edges = Vec::new();
        for stretch in stretches {
            let y = band.max - band.span() * stretch.value.0.max(0) as f32 / most as f32;
            let [left, right] = [stretch.from, stretch.until]
                .map(|mark| self.scale.screen.expand(2.0).clamp(self.x(mark)));
            shade.add_colored_rect(
                Rect::from_x_y_ranges(left..=right, y..=band.max),
                colour.gamma_multiply(0.15),
            );
            edges.extend([pos2(left, y), pos2(right, y)]);
        }
        self.painter.add(shade);
        for &ends in edges.array_windows() {
            self.painter.line_segment(ends, Stroke::new(1.5, colour));
        }
    }

    fn paint<G: Game>(&self) {
        let track = self.track;
        let colours = self.colours;
        self.pool(Lane::Hp, colours.good);
        if self.lanes.contains(&Lane::Resource) {
            self.pool(Lane::Resource, colours.accent);
        }
        for stretch in track.choices() {
            let (choice, is_overruled) = stretch.value;
            if self.lanes.contains(&Lane::Deed(choice))
                && let Some(bar) = self.bar(Lane::Deed(choice), &stretch, colour_of(choice), &[])
            {
                self.painter.rect_filled(
                    bar.with_max_x(bar.right().max(bar.left() + 2.0)),
                    1.0,
                    colours.with_contrast(colour_of(choice), colours.panel, 3.0),
                );
            }
            let words = describe_choice::<G>(choice, is_overruled);
            let short = match G::TERMS.overruler {
                Some(rule) if is_overruled => format!("{}, {rule}", choice.name::<G>()),
                _ => words.clone(),
            };
            let bar = self.bar(
                Lane::Choice,
                &stretch,
                colour_of(choice),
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
                    self.x(stretch.from),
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
        let [left, right] = [stretch.from, stretch.until].map(|mark| self.x(mark));
        let gap = if right - left > 4.0 { 1.0 } else { 0.0 };
        let bar = Rect::from_x_y_ranges(left..=(right - gap).max(left + 1.0), self.band(lane));
        let bar = Some(bar.intersect(self.frame)).filter(Rect::is_positive)?;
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
