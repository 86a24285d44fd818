//! The whole of the current branch as a bar to drag along, with its edits and bookmarks.

use egui::{Align2, DragValue, FontId, Rangef, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;
use watchpost_core::{simulation::Turn, timeline::Mark};

use crate::window::{
    session::{Game, Request, Session},
    widgets::Colours,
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

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
pub fn nearest_turn(time: f64) -> Turn {
    Turn(time.round() as u64)
}

pub fn show<G: Game>(ui: &mut Ui, session: &Session<G>) {
    let timeline = &session.timeline;
    let first = timeline.first_turn();
    let last = timeline.last_turn();
    let now = timeline.now().turn;
    ui.weak(first.to_string());
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let cost = timeline.footprint();
        ui.weak(format!(" of {last}")).on_hover_text(format!(
            "History takes {} of {} MB, with a keyframe every {} {}s",
            cost.bytes.div_ceil(1_000_000),
            cost.budget_bytes / 1_000_000,
            cost.spacing_turns,
            G::TURN
        ));
        let mut typed = now.0;
        let field = DragValue::new(&mut typed)
            .range(first.0..=(last + FURTHEST_TURNS).0)
            .update_while_editing(false);
        if ui.add(field).on_hover_text(format!("Type a {} to go to it", G::TURN)).changed() {
            session.send(Request::Seek(Turn(typed).into()));
        }
        bar(ui, session, [first, now, last]);
    });
}

fn bar<G: Game>(ui: &mut Ui, session: &Session<G>, [first, now, last]: [Turn; 3]) {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width().max(40.0), 26.0),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::slider(true, now.0 as f64, "Scrub bar"));
    let colours = Colours::of(ui);
    let painter = ui.painter();
    let length = last.since(first).max(1);
    let reach = rect.x_range().shrink(10.0);
    let y = rect.center().y;
    let x_of = |turn: Turn| reach.min + reach.span() * turn.since(first) as f32 / length as f32;
    let groove = |to: f32| Rect::from_x_y_ranges(reach.min..=to, Rangef::point(y).expand(2.5));
    painter.rect_filled(groove(reach.max), 3.0, colours.line);
    painter.rect_filled(groove(x_of(now)), 3.0, colours.panel.lerp_to_gamma(colours.accent, 0.7));
    painter.circle(pos2(x_of(now), y), 6.0, colours.accent, Stroke::new(2.0, colours.panel));
    let pins = pins(session, colours);
    for pin in &pins {
        let at = pos2(x_of(pin.at.turn), y - 4.0);
        painter.vline(at.x, y - 3.0..=y + 3.0, Stroke::new(2.0, pin.colour));
        painter.text(
            at,
            Align2::CENTER_BOTTOM,
            pin.icon.unicode(),
            FontId::proportional(11.0),
            pin.colour,
        );
    }

    let Some(mouse) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let share = f64::from((mouse.x - reach.min) / reach.span()).clamp(0.0, 1.0);
    let turn = nearest_turn(first.0 as f64 + share * length as f64).min(last);
    let is_near =
        |pin: &&Pin| !response.dragged() && (x_of(pin.at.turn) - mouse.x).abs() < PIN_REACH;
    let near: Vec<_> = pins.iter().filter(is_near).collect();
    let moved = response.dragged() && response.drag_delta().x != 0.0 && turn != now;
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
