//! The inspector's first tab: what the selection did and why, and then what it passed over.

use egui::{Button, RichText, TextStyle, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::{Line, Phrase, Span, Verdict},
    game::Game,
};

use crate::window::{
    session::Session,
    tools::{ladder, phrase},
    widgets::{Colours, with_icon},
};

#[derive(Default)]
pub(super) struct DecisionTab {
    /// Show the decision to come, and not the one just made. `None` until the user chooses.
    looks_ahead: Option<bool>,
    /// Every test is listed, in the order in which they were made.
    is_unfolded: bool,
}

impl DecisionTab {
    pub(super) fn show<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        let last = session.decision.as_ref();
        let next = session.peek.decision.as_ref();
        let turn = session.game().turn();
        let is_at_onset =
            last.is_some_and(|last| last.turn < turn && session.onset == Some((last.who.id, turn)));
        let ahead = next.is_some() && (self.looks_ahead.unwrap_or(is_at_onset) || last.is_none());
        let Some(shown) = (if ahead { next } else { last }) else { return };
        ui.horizontal(|ui| {
            for (label, is_next, decision) in
                [("Last action", false, last), ("Next action", true, next)]
            {
                if ui
                    .add_enabled(decision.is_some(), Button::selectable(ahead == is_next, label))
                    .clicked()
                {
                    self.looks_ahead = Some(is_next);
                }
            }
            ui.weak(format!(
                "{} on {} {}",
                if ahead { "to come" } else { "made" },
                G::TURN,
                shown.turn
            ));
        });
        let tests = match shown.lines.split_last() {
            Some((outcome, tests)) if outcome.verdict == Verdict::Fact => {
                headline(ui, session, outcome);
                tests
            }
            _ => &shown.lines,
        };
        self.reasons(ui, session, tests);
    }

    fn reasons<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, tests: &[Line]) {
        let with = |verdict| tests.iter().filter(move |line| line.verdict == verdict);
        let leading: Vec<_> = with(Verdict::Taken).chain(with(Verdict::Fact)).cloned().collect();
        // If nothing was taken, what was passed over is the whole reason.
        if leading.len() == tests.len() || with(Verdict::Taken).next().is_none() {
            return ladder(ui, session, tests);
        }
        ladder(ui, session, if self.is_unfolded { tests } else { &leading });
        let counts = [(Verdict::Skipped, "passed over"), (Verdict::NotReached, "not reached")]
            .map(|(verdict, words)| (with(verdict).count(), words));
        let counts = counts
            .iter()
            .filter(|count| count.0 > 0)
            .map(|(count, words)| format!("{count} {words}"));
        let icon = if self.is_unfolded { Icon::ChevronUp } else { Icon::ChevronRight };
        let text = RichText::new(with_icon(icon, &counts.collect::<Vec<_>>().join(", "))).weak();
        let hint = if self.is_unfolded { "Fold them away" } else { "List every test, in order" };
        self.is_unfolded ^=
            ui.add(Button::new(text).frame_when_inactive(false)).on_hover_text(hint).clicked();
    }
}

fn headline<G: Game>(ui: &mut Ui, session: &Session<G>, outcome: &Line) {
    let colours = Colours::of(ui);
    ui.scope(|ui| {
        ui.style_mut().text_styles.insert(TextStyle::Body, egui::FontId::proportional(16.0));
        phrase(ui, session, &as_sentence(&outcome.reason), colours.strong);
    });
    for detail in &outcome.details {
        phrase(ui, session, detail, colours.text);
    }
}

fn as_sentence(words: &Phrase) -> Phrase {
    let mut spans = words.spans().to_vec();
    if let Some(Span::Text(text)) = spans.first_mut()
        && let Some(initial) = text.get_mut(..1)
    {
        initial.make_ascii_uppercase();
    }
    spans.into_iter().collect()
}
