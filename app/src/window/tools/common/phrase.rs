//! A sentence in which every creature, cell, turn and line of a file is a link.

use egui::{
    Color32, CursorIcon, Label, Response, RichText, Sense, Stroke, TextStyle, Ui, text::LayoutJob,
};
use watchpost_core::{
    explanation::{Phrase, Span},
    game::Game,
    simulation::Turn,
};

use crate::window::{
    session::{Request, Session, ShellRequest, ToolMessage},
    widgets::Colours,
};

/// One label, so that it wraps or truncates as a whole.
pub(crate) fn phrase<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    text: &Phrase,
    colour: Color32,
) -> Response {
    let mut layout = LayoutJob::default();
    let mut ends = Vec::new();
    for span in text.spans() {
        let is_link = !matches!(span, Span::Text(_));
        let words = match span {
            Span::Turn(turn) => format!("{} {turn}", G::TURN),
            span => span.to_string(),
        };
        ends.push(ends.last().unwrap_or(&0) + words.chars().count());
        let words =
            RichText::new(words).color(if is_link { Colours::of(ui).accent } else { colour });
        words.append_to(&mut layout, ui.style(), TextStyle::Body.into(), egui::Align::Center);
    }
    let (origin, galley, response) = Label::new(layout).sense(Sense::CLICK).layout_in_ui(ui);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, galley.text()));
    if !ui.is_rect_visible(response.rect) {
        return response;
    }
    ui.painter().galley(origin, galley.clone(), colour);

    let glyphs = || {
        galley.rows.iter().flat_map(|row| {
            row.glyphs
                .iter()
                .map(|glyph| glyph.logical_rect().translate(origin.to_vec2() + row.pos.to_vec2()))
        })
    };
    let hovered =
        response.hover_pos().and_then(|pointer| glyphs().position(|glyph| glyph.contains(pointer)));
    let Some(index) = hovered.and_then(|glyph| ends.iter().position(|&end| glyph < end)) else {
        return response;
    };
    let request = match &text.spans()[index] {
        Span::Text(_) => {
            return if galley.elided { response.on_hover_text(text.to_string()) } else { response };
        }
        Span::Actor(who) => Request::Select(who.id),
        Span::Spot(spot) => Request::Locate(*spot),
        Span::Turn(turn) => Request::Seek((*turn).into()),
        Span::Origin(origin) => {
            Request::Shell(ShellRequest::TellTools(ToolMessage::ShowSource(origin.clone())))
        }
    };
    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
    for glyph in glyphs().take(ends[index]).skip(start) {
        ui.painter().hline(
            glyph.x_range(),
            glyph.bottom(),
            Stroke::new(1.0, Colours::of(ui).accent),
        );
    }
    ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    if response.clicked() {
        session.send(request);
    }
    response
}

/// Adds "or before" if the turn is the first that was seen, as it may have begun earlier.
pub(crate) fn turn_or_before(turn: Turn, first_seen: Turn) -> Phrase {
    let may_be_earlier = turn <= first_seen && turn > Turn(0);
    Phrase::default().and(turn).and(may_be_earlier.then_some(" or before"))
}
