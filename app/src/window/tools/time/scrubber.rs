//! The time axis as a bar to drag along, with its turns, edits and bookmarks.

use egui::{Align2, DragValue, FontId, Rangef, Rect, Sense, Stroke, Ui, WidgetInfo, pos2};
use lucide_icons::Icon;
use watchpost_core::{game::Game, simulation::Turn, timeline::Mark};

use super::axis::{TimeAxis, TimeScale, nearest_turn};
use crate::window::{
    session::{Request, Session},
    widgets::{Colours, describe_painted, set_accessible_name},
};

/// How near to a pin the pointer has to be, in points.
const PIN_REACH: f32 = 6.0;
/// How far past the frontier a typed turn may be.
const FURTHEST_TURNS: u64 = 10_000_000;

struct Pin {
    at: Mark,
    icon: Icon,
    colour: egui::Color32,
    text: String,
}

fn pins<G: Game>(session: &Session<G>, colours: Colours) -> Vec<Pin> {
    let branch = session.timeline.branch();
    let edits = (branch.interventions().iter())
        .map(|edit| (edit.at, Icon::Pencil, colours.violet, edit.description.to_string()));
    let marks = branch
        .bookmarks
        .iter()
        .map(|bookmark| (bookmark.at, Icon::Bookmark, colours.warning, bookmark.name.clone()));
    edits.chain(marks).map(|(at, icon, colour, text)| Pin { at, icon, colour, text }).collect()
}

/// The present turn, which can be typed over.
pub(super) fn turn_field<G: Game>(ui: &mut Ui, session: &Session<G>) {
    let timeline = &session.timeline;
    let mut typed = timeline.now().turn.0;
    let field = DragValue::new(&mut typed)
        .range(timeline.first_turn().0..=(timeline.last_turn() + FURTHEST_TURNS).0)
        .update_while_editing(false);
    let field = ui.add(field);
    set_accessible_name(&field, &format!("Go to {}", G::TURN));
    let cost = timeline.footprint();
    let about = format!(
        "Type a {turn} to go to it. This branch has run to {}.\nHistory takes {} of {} MB, with a keyframe every {} {turn}s.",
        timeline.last_turn(),
        cost.bytes.div_ceil(1_000_000),
        cost.budget_bytes / 1_000_000,
        cost.spacing_turns,
        turn = G::TURN
    );
    if field.on_hover_text(about).changed() {
        session.send(Request::Seek(Turn(typed).into()));
    }
}

/// `now` is the present, with its fraction of a turn.
pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    axis: &mut TimeAxis,
    rows: Rangef,
    scale: TimeScale,
    now: f64,
) {
    let timeline = &session.timeline;
    let rect = Rect::from_x_y_ranges(scale.screen.expand(10.0), rows);
    let response = ui.interact(rect, ui.scope_id().with("scrub bar"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, timeline.now().turn.0 as f64, "Scrub bar"));
    let colours = Colours::of(ui);
    let painter = ui.painter();
    let y = rows.max - 8.0;
    let x_of = |turn: Turn| scale.x_of(turn.0 as f64);
    let groove = |to: f32| {
        Rect::from_x_y_ranges(
            scale.screen.min..=scale.screen.clamp(to),
            Rangef::point(y).expand(2.5),
        )
    };
    painter.rect_filled(groove(scale.screen.max), 3.0, colours.raised);
    painter.rect_filled(groove(x_of(timeline.last_turn() + 1)), 3.0, colours.line);
    painter.rect_filled(
        groove(scale.x_of(now)),
        3.0,
        colours.panel.lerp_to_gamma(colours.accent, 0.7),
    );
    let mut pins = pins(session, colours);
    pins.retain(|pin| scale.screen.contains(x_of(pin.at.turn)));
    for turn in scale.ticks() {
        let x = x_of(turn);
        painter.vline(x, y - 6.0..=y - 3.0, Stroke::new(1.0, colours.weak));
        let number =
            painter.layout_no_wrap(turn.to_string(), FontId::proportional(11.0), colours.weak);
        let place = Align2::CENTER_BOTTOM.anchor_size(pos2(x, y - 6.0), number.size());
        if !pins.iter().any(|pin| place.x_range().expand(PIN_REACH).contains(x_of(pin.at.turn))) {
            describe_painted(ui.ctx(), response.id.with(turn), place, &format!("Axis at {turn}"));
            painter.galley(place.min, number, colours.weak);
        }
    }
    if axis.is_zoomed() {
        // A thin line shows which part of the branch is in view.
        let whole = TimeScale { view: axis.whole(), ..scale };
        let [left, right] = scale.view.map(|time| whole.x_of(time));
        painter.hline(left..=right.max(left + 3.0), y + 6.5, Stroke::new(2.0, colours.weak));
    }
    if scale.screen.contains(scale.x_of(now)) {
        painter.circle(
            pos2(scale.x_of(now), y),
            6.0,
            colours.accent,
            Stroke::new(2.0, colours.panel),
        );
    }
    for pin in &pins {
        let at = pos2(x_of(pin.at.turn), y - 5.0);
        painter.vline(at.x, y - 3.0..=y + 3.0, Stroke::new(2.0, pin.colour));
        painter.text(
            at,
            Align2::CENTER_BOTTOM,
            pin.icon.unicode(),
            FontId::proportional(11.0),
            pin.colour,
        );
    }

    axis.follow_pointer(&response, scale);
    let Some(mouse) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let turn = nearest_turn(scale.time_at(scale.screen.clamp(mouse.x)))
        .clamp(timeline.first_turn(), timeline.last_turn());
    let is_near =
        |pin: &&Pin| !response.dragged() && (x_of(pin.at.turn) - mouse.x).abs() < PIN_REACH;
    let near: Vec<_> = pins.iter().filter(is_near).collect();
    let moved = response.dragged_by(egui::PointerButton::Primary)
        && response.drag_delta().x != 0.0
        && turn != timeline.now().turn;
    if response.clicked() || moved {
        session.send(Request::Seek(near.last().map_or(turn.into(), |pin| pin.at.into())));
    }
    response.on_hover_ui_at_pointer(|ui| {
        ui.strong(format!("{} {}", G::TURN, near.last().map_or(turn, |pin| pin.at.turn)));
        for pin in near.iter().take(8) {
            ui.colored_label(pin.colour, &pin.text);
        }
    });
}
