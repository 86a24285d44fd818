//! Who changed this? Finds the latest change to one of the selection's values, and goes there.

use egui::{RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::Phrase,
    game::Game,
    progress::Cancelled,
    simulation::ActorId,
    timeline::{Blame, Field, Lineage, Mark},
};

use crate::window::{
    session::{Request, Session, ToolMessage},
    system::Job,
    tools::{common::phrase::phrase, tool::Tool},
    widgets::{Colours, callout},
};

/// The values that can be asked about, with their names.
fn fields<G: Game>() -> impl Iterator<Item = (Field, &'static str)> {
    let area = G::TERMS.area.map(|name| (Field::Area, name));
    let rest = [(Field::Hp, "HP"), (Field::Enemy, "enemy"), (Field::Position, "position")];
    std::iter::once((Field::Flags, "flags")).chain(area).chain(rest)
}

#[derive(Clone, Copy)]
struct Question {
    actor: ActorId,
    field: Field,
    lineage: Lineage,
    /// Where the user was before the first of a series of questions.
    asked_at: Mark,
    /// It asks for the change before one already found.
    is_follow_up: bool,
}

#[derive(Default)]
pub(crate) struct WhoChanged {
    question: Option<Question>,
    job: Option<Job<Result<Option<Blame>, Cancelled>>>,
    /// `None`, with a question and no job, means that nothing changed the value.
    answer: Option<Blame>,
}

/// A door has not, and nor has a monster that is still to spawn.
fn has_had_a_life<G: Game>(session: &Session<G>) -> bool {
    let (game, Some(id)) = (session.game(), session.selected()) else { return false };
    game.absence(id).is_none() || game.deaths().iter().flatten().any(|dead| dead.who.id == id)
}

impl WhoChanged {
    fn ask<G: Game>(
        &mut self,
        ctx: &egui::Context,
        session: &Session<G>,
        actor: ActorId,
        field: Field,
    ) {
        let now = session.timeline.now();
        let mut recording = session.timeline.recording();
        let is_at_answer = self.answer.take().is_some_and(|answer| answer.at == now);
        let before = self.question.filter(|before| before.field == field && is_at_answer);
        let asked_at = before.map_or(now, |question| question.asked_at);
        let is_follow_up = before.is_some();
        self.question =
            Some(Question { actor, field, lineage: recording.lineage(), asked_at, is_follow_up });
        let has_past = now > session.timeline.origin();
        self.job = Some(Job::spawn(ctx, "The search for the change", move |progress| {
            if is_follow_up {
                if !has_past {
                    return Ok(None);
                }
                recording.go_to(now.moment.previous(), progress)?;
            }
            recording.blame(actor, field, progress)
        }));
    }

    fn show_answer<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, question: Question) {
        let (colours, Question { actor, field, .. }) = (Colours::of(ui), question);
        let name = field.name::<G>();
        let timeline = &session.timeline;
        let text = match &self.answer {
            Some(Blame { at, cause, .. }) if field == Field::Life => Phrase::default()
                .and("It was lost on ")
                .and(at.turn)
                .and(", by ")
                .and(cause.clone()),
            Some(Blame { at, old, new, cause, .. }) => {
                let change = Phrase::default()
                    .and(name)
                    .and(" went from ")
                    .and(old.clone())
                    .and(" to ")
                    .and(new.clone());
                change.and(" on ").and(at.turn).and(", by ").and(cause.clone())
            }
            None if field == Field::Life => Phrase::default().and("It has not appeared yet"),
            None => {
                let nothing = if question.is_follow_up {
                    ": no earlier change since "
                } else {
                    " has not changed since "
                };
                Phrase::default()
                    .and(name)
                    .and(nothing)
                    .and(timeline.first_turn())
                    .and(", when the world was opened")
            }
        };
        callout(ui, Icon::History, colours.violet, |ui| {
            phrase(ui, session, &text.and("."), colours.strong);
            for event in self.answer.iter().flat_map(|answer| &answer.events).take(4) {
                phrase(ui, session, &event.text, colours.text);
            }
            let is_there = self.answer.as_ref().is_none_or(|answer| answer.at == timeline.now());
            if let Some(source) = session.game().provenance(actor, field).filter(|_| is_there) {
                phrase(ui, session, &source, colours.text);
            }
            ui.horizontal_wrapped(|ui| {
                if self.answer.is_some() && is_there && ui.button("The change before").clicked() {
                    session.ask_who_changed(field);
                }
                let back = format!("Return to {} {}", G::TURN, question.asked_at.turn);
                let returns = question.asked_at != timeline.now() && ui.button(back).clicked();
                if returns {
                    session.send(Request::Seek(question.asked_at.into()));
                }
                if ui.button("Close").clicked() || returns {
                    *self = Self::default();
                }
            });
        });
    }
}

impl<G: Game> Tool<G> for WhoChanged {
    fn receive(&mut self, message: &ToolMessage, ctx: &egui::Context, session: &Session<G>) {
        if let (ToolMessage::WhoChanged(field), Some(actor)) = (message, session.selected()) {
            self.ask(ctx, session, actor, *field);
        }
    }

    fn tick(&mut self, _: &egui::Context, session: &Session<G>) {
        let is_stale = |question: Question| {
            Some(question.actor) != session.selected()
                || question.lineage != session.timeline.lineage()
        };
        if self.question.is_some_and(is_stale) {
            *self = Self::default();
        }
        match session.take_outcome(&mut self.job) {
            Some(Ok(Ok(Some(change)))) => {
                // For a death, go to the moment before it, when there is still an actor to inspect.
                let is_death = self.question.is_some_and(|question| question.field == Field::Life);
                let moment = if is_death { change.at.moment.previous() } else { change.at.moment };
                session.send(Request::Seek(moment.into()));
                self.answer = Some(change);
            }
            // A search that failed must not read as "nothing changed it".
            Some(Err(_)) => self.question = None,
            _ => {}
        }
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn inspect(&mut self, ui: &mut Ui, session: &Session<G>) {
        if session.selected().is_some_and(|actor| session.game().vitals(actor).is_some()) {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new("Who changed").small().weak());
                for (field, name) in fields::<G>() {
                    let link = ui.link(RichText::new(name).small());
                    link.widget_info(|| {
                        egui::WidgetInfo::labeled(
                            egui::Role::Link,
                            true,
                            format!("Who changed {name}"),
                        )
                    });
                    if link
                        .on_hover_text("Go to the action, script or edit that last changed it")
                        .clicked()
                    {
                        session.ask_who_changed(field);
                    }
                }
            });
        } else if has_had_a_life(session) && ui.button("Go to its last moment").clicked() {
            session.ask_who_changed(Field::Life);
        }
        if self.job.is_some() {
            Job::show_progress(&mut self.job, ui, "Looking back…");
            self.question = self.question.filter(|_| self.job.is_some());
        } else if let Some(question) = self.question {
            self.show_answer(ui, session, question);
        }
    }
}
