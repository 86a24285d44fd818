//! The inspector's first tab: what the selection did and why, and then what it passed over.

use egui::{Button, RichText, TextStyle, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::{Decision, Line, Phrase, Span, Verdict},
    game::Game,
    simulation::ActorId,
    timeline::{Lineage, Moment},
};

use super::hook_rows::HookRows;
use crate::window::{
    session::Session,
    system::Job,
    tools::{ladder, phrase},
    widgets::{Colours, with_icon},
};

#[derive(Default)]
pub(super) struct DecisionTab {
    /// Show the decision to come, and not the one just made. `None` until the user chooses.
    looks_ahead: Option<bool>,
    /// Every test is listed, in the order in which they were made.
    is_unfolded: bool,
    hooks: HookRows,
    /// A reopened save does not hold the last decision, so that is looked for by a replay. This says
    /// whose and when, and has what was found.
    recalled: Option<((ActorId, Lineage, Moment), Option<Decision>)>,
    recalling: Option<Job<Option<Decision>>>,
}

impl DecisionTab {
    pub(super) fn is_busy(&self) -> bool {
        self.hooks.is_busy() || self.recalling.is_some()
    }

    pub(super) fn tick<G: Game>(&mut self, ctx: &egui::Context, session: &Session<G>) {
        self.hooks.tick(session);
        let timeline = &session.timeline;
        let is_lacking = session.decision.is_none()
            && !session.is_running()
            && timeline.now() > timeline.origin();
        let wanted = session
            .selected()
            .filter(|_| is_lacking)
            .map(|actor| (actor, timeline.lineage(), timeline.moment()));
        if wanted != self.recalled.as_ref().map(|(wanted, _)| *wanted) {
            self.recalled = wanted.map(|wanted| (wanted, None));
            self.recalling = wanted.map(|(actor, ..)| {
                let mut recording = timeline.recording();
                Job::spawn(ctx, "Looking for the last action", move |progress| {
                    recording.last_decision(actor, progress)
                })
            });
        }
        if let Some((found, (_, recalled))) =
            session.take_result(&mut self.recalling).zip(self.recalled.as_mut())
        {
            *recalled = found;
        }
    }

    pub(super) fn show<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        let recalled = self.recalled.as_ref().and_then(|(_, decision)| decision.clone());
        let last = session.decision.as_ref().or(recalled.as_ref());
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
        self.hooks.show(ui, session, &shown.hooks);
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
