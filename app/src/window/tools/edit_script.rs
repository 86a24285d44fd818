//! An edit as the Lua that makes it last.

use egui::{Context, Frame, Label, Margin, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::{authoring::EditScript, explanation::Phrase, game::Game, progress::Cancelled};

use super::{common::phrase::phrase, tool::Tool};
use crate::window::{
    session::{Command, Notice, Session, ToolMessage},
    system::Job,
    widgets::{Colours, callout, floating_window, with_icon},
};

pub(crate) struct EditScriptViewer {
    /// The game's command that asks for the last edit.
    command: Command,
    description: Phrase,
    writing: Option<Job<Result<Option<EditScript>, Cancelled>>>,
    script: Option<EditScript>,
}

impl EditScriptViewer {
    pub(crate) fn new(command: Command) -> Self {
        Self { command, description: Phrase::default(), writing: None, script: None }
    }

    /// `index` counts the interventions of the current branch.
    fn begin<G: Game>(&mut self, index: usize, ctx: &Context, session: &Session<G>) {
        let Some(intervention) = session.timeline.branch().interventions().get(index).cloned()
        else {
            return;
        };
        let mut recording = session.timeline.recording();
        self.description = intervention.description.clone();
        self.script = None;
        self.writing = Some(Job::spawn(ctx, "Writing the Lua", move |progress| {
            recording.go_before_intervention(index, progress)?;
            Ok(recording.sim().edit_script(&intervention.edits))
        }));
    }
}

fn show<G: Game>(ui: &mut Ui, session: &Session<G>, description: &Phrase, script: &EditScript) {
    let colours = Colours::of(ui);
    phrase(ui, session, description, colours.strong);
    for change in &script.changes {
        Frame::new().fill(colours.backdrop).corner_radius(5).inner_margin(Margin::same(8)).show(
            ui,
            |ui| {
                ui.set_width(ui.available_width());
                phrase(ui, session, &change.heading(), colours.weak);
                ui.add(Label::new(RichText::new(&change.text).monospace()).selectable(true));
            },
        );
    }
    for caveat in &script.caveats {
        callout(ui, Icon::TriangleAlert, colours.warning, |ui| {
            phrase(ui, session, caveat, colours.text);
        });
    }
    if !script.changes.is_empty() && ui.button(with_icon(Icon::Copy, "Copy again")).clicked() {
        copy(ui.ctx(), session, script);
    }
}

fn copy<G: Game>(ctx: &Context, session: &Session<G>, script: &EditScript) {
    ctx.copy_text(script.text());
    session.notify(Notice::Done("The Lua is copied.".to_owned()));
}

impl<G: Game> Tool<G> for EditScriptViewer {
    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        command == self.command && !session.timeline.interventions_so_far().is_empty()
    }

    fn run(&mut self, _: Command, ctx: &Context, session: &Session<G>) {
        self.begin(session.timeline.interventions_so_far().len().saturating_sub(1), ctx, session);
    }

    fn receive(&mut self, message: &ToolMessage, ctx: &Context, session: &Session<G>) {
        if let ToolMessage::CopyEditAsLua(index) = message {
            self.begin(*index, ctx, session);
        }
    }

    fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        if let Some(Ok(Some(script))) = session.take_result(&mut self.writing) {
            if !script.changes.is_empty() {
                copy(ctx, session, &script);
            }
            self.script = Some(script);
        }
        let Some(script) = &self.script else { return };
        let is_open =
            floating_window(ctx, "edit script", &format!("As Lua for {}", script.dialect), |ui| {
                ScrollArea::vertical().show(ui, |ui| show(ui, session, &self.description, script));
            });
        if !is_open {
            self.script = None;
        }
    }
}
