//! A formula with this creature's numbers in it. Pointing at a term lights where it comes from.

use egui::{CursorIcon, Label, RichText, Sense, Ui};
use watchpost_avanor::{AvanorSimulation, analysis::Input, sim::Creature};
use watchpost_core::explanation::{Derivation, Phrase, Piece};

use super::source::NOT_KEPT;
use crate::window::{
    session::{Highlight, Request, Session, Tab},
    widgets::Colours,
};

/// The pieces in words. A term is named where it first stands: `rolled 8 + 8 × To 3 / 20`.
fn words(figure: &Derivation) -> Vec<(String, Option<&'static str>)> {
    let pieces = figure.pieces();
    let write = |(index, &piece): (usize, &Piece)| match piece {
        Piece::Term { name, .. } if pieces[..index].contains(&piece) => {
            (piece.to_string(), Some(name))
        }
        Piece::Term { name, .. } => (format!("{name} {piece}").replace(' ', "\u{A0}"), Some(name)),
        _ => (piece.to_string(), None),
    };
    pieces.iter().enumerate().map(write).collect()
}

/// All of it as one line of text.
pub(super) fn text(figure: &Derivation) -> String {
    let words: String = words(figure).into_iter().map(|word| word.0).collect();
    format!("= {}", words.replace('\u{A0}', " "))
}

/// Into a layout that wraps. `name` is the figure's.
pub(super) fn show(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    creature: &Creature,
    name: &str,
    figure: &Derivation,
) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.weak("= ");
    for (text, term_name) in words(figure) {
        match term_name.and_then(|term_name| Input::of(name, term_name)) {
            Some(input) => term(ui, session, creature, &text, input),
            None => drop(ui.label(text)),
        }
    }
}

pub(super) fn term(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    creature: &Creature,
    text: &str,
    input: Input,
) {
    let colours = Colours::of(ui);
    let highlight = Highlight::Term(input.key());
    let fill = if session.highlights.is_lit(highlight) {
        colours.tint(colours.sight)
    } else {
        colours.raised
    };
    let backing = ui.painter().add(egui::Shape::Noop);
    let text = RichText::new(format!("\u{A0}{text}\u{A0}")).color(colours.strong);
    let label = ui.add(Label::new(text).extend().sense(Sense::CLICK));
    ui.painter().set(backing, egui::Shape::rect_filled(label.rect, 3.0, fill));
    session.highlights.follow(&label, highlight);
    let label = label.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        ui.strong(input.describe(creature));
        if input != Input::Gear {
            ui.label(format!("Its template's dice: {}", dice(session, creature, input)));
        }
    });
    if label.clicked() {
        session.send(Request::ShowTab(if input == Input::Gear { Tab::Gear } else { Tab::Stats }));
    }
}

pub(super) fn dice(
    session: &Session<AvanorSimulation>,
    creature: &Creature,
    input: Input,
) -> Phrase {
    let unknown = if session.lacks_scripts() && !creature.is_hero() {
        NOT_KEPT
    } else {
        "it has no template"
    };
    input.dice(session.game().world(), creature).unwrap_or_else(|| Phrase::default().and(unknown))
}
