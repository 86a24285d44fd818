//! The Breakpoints panel, and running to a breakpoint in either direction.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    game::Game,
    progress::Cancelled,
    timeline::{Breakpoint, Hit, Lineage, Stop},
};

use super::breakpoint_form::Form;
use crate::window::{
    session::{Command, Goal, Notice, Panel, Request, Session},
    system::Job,
    tools::{common::phrase::phrase, tool::Tool},
    widgets::{Colours, icon_button, with_icon},
};

/// How far "run to a breakpoint" goes if none fires.
const MOST_TURNS_WAITED: u64 = 10_000;

/// What a search found, and on which branch.
type Found = (Lineage, Result<Option<Vec<Hit>>, Cancelled>);

#[derive(Default)]
pub(crate) struct Breakpoints {
    form: Form,
    search: Option<Job<Found>>,
}

impl<G: Game> Tool<G> for Breakpoints {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Breakpoints
    }

    fn tick(&mut self, _: &egui::Context, session: &Session<G>) {
        match session
            .take_result(&mut self.search)
            .filter(|found| found.0 == session.timeline.lineage())
        {
            Some((_, Ok(Some(hits)))) => {
                session.send(Request::Seek(hits[0].at.into()));
                session.send(Request::Announce(Stop { hits, seek: None }));
            }
            Some((_, Ok(None))) => {
                session.notify(Notice::Done("No breakpoint fired before this moment.".to_owned()));
            }
            _ => {}
        }
    }

    fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    fn banner(&mut self, ui: &mut Ui, _: &Session<G>) {
        Job::show_progress(&mut self.search, ui, "Looking back for a breakpoint…");
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        let before = &session.timeline.breakpoints;
        let mut breakpoints = before.clone();
        let added = ui.horizontal_wrapped(|ui| self.form.show(ui, session)).inner;
        breakpoints.extend(added.filter(|added| !before.contains(added)));
        ui.separator();
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                for (command, label) in [
                    (Command::RunToBreakpoint, "Run to next"),
                    (Command::BackToBreakpoint, "Back to last"),
                ] {
                    let button = egui::Button::new(with_icon(command.about().icon, label))
                        .shortcut_text(command.keys(ui.ctx()));
                    if ui
                        .add_enabled(
                            self.offers(command, session),
                            button.min_size(egui::vec2(180.0, 22.0)),
                        )
                        .clicked()
                    {
                        session.command(command);
                    }
                }
            });
            ui.vertical(|ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| list(ui, session, &mut breakpoints))
            });
        });
        if breakpoints != *before {
            session.send(Request::SetBreakpoints(breakpoints));
        }
    }

    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        let timeline = &session.timeline;
        let applies = command == Command::RunToBreakpoint
            || command == Command::BackToBreakpoint && timeline.now() > timeline.origin();
        applies && timeline.breakpoints.iter().any(|breakpoint| breakpoint.enabled)
    }

    fn run(&mut self, command: Command, ctx: &egui::Context, session: &Session<G>) {
        if command == Command::RunToBreakpoint {
            return session
                .send(Request::RunToward(Goal::Turn(session.game().turn() + MOST_TURNS_WAITED)));
        }
        session.send(Request::Stop);
        let mut recording = session.timeline.recording();
        let watch = session.timeline.watch(session.game().evaluator());
        self.search = Some(Job::spawn(ctx, "The search for a breakpoint", move |progress| {
            (recording.lineage(), recording.previous_hits(&watch, progress))
        }));
    }
}

fn list<G: Game>(ui: &mut Ui, session: &Session<G>, breakpoints: &mut Vec<Breakpoint>) {
    let colours = Colours::of(ui);
    if breakpoints.is_empty() {
        ui.weak("No breakpoints yet. One stops any run at the action that makes it true.");
    }
    breakpoints.retain_mut(|breakpoint| {
        let row = ui.horizontal(|ui| {
            ui.checkbox(&mut breakpoint.enabled, "").on_hover_text("Whether it stops a run");
            let removed = icon_button(ui, Icon::X, "Remove this breakpoint", false).clicked();
            let map_name = |id| session.map(id).map(|map| map.name.to_string());
            let place = breakpoint.scope.map().and_then(map_name).map(|name| format!(" in {name}"));
            let text = breakpoint.describe(session.game()).and(place);
            phrase(
                ui,
                session,
                &text,
                if breakpoint.enabled { colours.text } else { colours.weak },
            );
            !removed
        });
        row.inner
    });
}
