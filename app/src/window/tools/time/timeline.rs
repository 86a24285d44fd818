//! The Timeline panel, and the selection's trail and heat map.

use egui::{Align, Layout, Rangef, Rect, Stroke, Ui, UiBuilder, Vec2};
use lucide_icons::Icon;
use watchpost_core::{game::Game, timeline::Track};

use super::{
    axis::TimeAxis,
    bookmarks, lanes, scrubber,
    track_loader::{HEAT_TURNS, TrackLoader},
};
use crate::window::{
    session::{Command, Panel, Request, Session},
    tools::{
        canvas::{Canvas, Layer},
        common::command_button::command_button,
        tool::Tool,
    },
    widgets::{empty, icon_button},
};

const TRAIL_LENGTH: usize = 40;
/// The lanes are worked out for this many turns on either side of the present.
const MOST_LANE_TURNS: u64 = 5000;
const BAR_HEIGHT: f32 = 29.0;
/// The room for the buttons on the left and the right of the time axis.
const MARGINS: [f32; 2] = [128.0, 104.0];

const TRAIL: Layer = Layer {
    name: "Trail",
    explanation: "The last 40 places that the selection moved through. The line thickens towards the present.",
    icon: Icon::Footprints,
    colour: |colours| colours.violet,
    starts_on: true,
};

const HEAT: Layer = Layer {
    name: "Heat",
    explanation: "Where the selection has stood in its last 1000 turns. The larger the square, the longer it stood there.",
    icon: Icon::Flame,
    colour: |colours| colours.warning,
    starts_on: false,
};

#[derive(Default)]
pub(crate) struct TimelineTool {
    track_loader: TrackLoader,
    axis: TimeAxis,
}

impl<G: Game> Tool<G> for TimelineTool {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Timeline
    }

    fn tick(&mut self, ctx: &egui::Context, session: &Session<G>) {
        let timeline = &session.timeline;
        self.axis.update([timeline.first_turn(), timeline.now().turn, timeline.last_turn()]);
        self.track_loader.update(ctx, session, self.axis.reach_turns().min(MOST_LANE_TURNS));
    }

    fn is_busy(&self) -> bool {
        self.track_loader.is_busy()
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        let (bar, below) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + BAR_HEIGHT);
        let left = bar.left() + MARGINS[0];
        let screen = Rangef::new(left, (bar.right() - MARGINS[1]).max(left + 40.0));
        let track = self.track_loader.track();
        let now = session.timeline.now();
        let now = track.map_or(now.turn.0 as f64, |track| track.time_of(now));
        let mut row = |layout| {
            let mut row = ui.new_child(UiBuilder::new().max_rect(bar).layout(layout));
            row.spacing_mut().item_spacing.x = 0.0;
            row
        };
        let controls = &mut row(Layout::left_to_right(Align::Center));
        command_button(controls, session, Command::Bookmark, true);
        bookmarks::menu(controls, session);
        scrubber::turn_field(controls, session);
        zoom_buttons(&mut row(Layout::right_to_left(Align::Center)), &mut self.axis, now);
        let scale = self.axis.across(screen);
        scrubber::show(ui, session, &mut self.axis, bar.y_range(), scale, now);

        let ui = &mut ui.new_child(UiBuilder::new().max_rect(below));
        match track {
            Some(track) => lanes::show(ui, session, track, &mut self.axis, below, scale, now),
            None if self.track_loader.has_failed() => {
                empty(ui, "The selection's past could not be replayed.");
            }
            None if session.selected().is_some() => drop(ui.centered_and_justified(Ui::spinner)),
            None => empty(ui, "Select a creature to see what it did, turn by turn."),
        }
    }

    fn layers(&self) -> &'static [Layer] {
        &[TRAIL, HEAT]
    }

    fn paint_map(&mut self, canvas: &Canvas, session: &Session<G>) {
        let Some(track) = self.track_loader.track() else { return };
        if canvas.shows(&HEAT) {
            paint_heat(canvas, session, track);
        }
        if canvas.shows(&TRAIL) {
            paint_trail(canvas, session, track);
        }
    }

    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        command == Command::Bookmark || bookmarks::neighbour(command, session).is_some()
    }

    fn run(&mut self, command: Command, _: &egui::Context, session: &Session<G>) {
        match bookmarks::neighbour(command, session) {
            Some(mark) => session.send(Request::Seek(mark.into())),
            None => bookmarks::toggle(session),
        }
    }
}

fn zoom_buttons(ui: &mut Ui, axis: &mut TimeAxis, now: f64) {
    let mut button = |icon, name, is_enabled| {
        let button = ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name, false));
        button.inner.on_hover_text(name).clicked()
    };
    if button(Icon::Maximize, "Show the whole branch", axis.is_zoomed()) {
        axis.fit();
    }
    if button(Icon::ZoomIn, "Show less time", true) {
        axis.zoom(2.0, now);
    }
    if button(Icon::ZoomOut, "Show more time", axis.is_zoomed()) {
        axis.zoom(0.5, now);
    }
}

fn paint_trail<G: Game>(canvas: &Canvas, session: &Session<G>, track: &Track) {
    let trail = track.trail(session.timeline.moment(), TRAIL_LENGTH);
    for (age, [from, to]) in trail.array_windows().rev().enumerate() {
        let (Some(from), Some(to)) = (canvas.spot(*from), canvas.spot(*to)) else { continue };
        let freshness = 1.0 - age as f32 / TRAIL_LENGTH as f32;
        let colour = (TRAIL.colour)(canvas.colours).gamma_multiply(0.2 + 0.6 * freshness);
        canvas.painter.line_segment([from, to], Stroke::new(0.8 + 1.7 * freshness, colour));
        canvas.painter.circle_filled(from, 1.0 + 1.4 * freshness, colour);
    }
}

fn paint_heat<G: Game>(canvas: &Canvas, session: &Session<G>, track: &Track) {
    let heat = track.heat(session.timeline.now(), HEAT_TURNS);
    let hottest = heat.values().copied().max().unwrap_or(1);
    for (spot, count) in heat {
        let Some(at) = canvas.spot(spot) else { continue };
        let share = (count as f32 / hottest as f32).sqrt();
        let square =
            Rect::from_center_size(at, Vec2::splat(canvas.actor_size * (0.35 + 0.65 * share)));
        let colour = (HEAT.colour)(canvas.colours).gamma_multiply(0.2 + 0.4 * share);
        canvas.painter.rect_filled(square, 2.0, colour);
    }
}
