//! An open world with its views, behind a face that does not depend on the game.

use egui::Ui;
use watchpost_core::timeline::Timeline;

use super::{
    command::Command,
    game::{Game, View as _},
    layout::Panel,
    map,
    panels::Inspector,
    session::{Session, ShellRequest, Source},
    tool::{Tool, tools},
    transport,
};

pub trait Document {
    fn source(&self) -> &Source;
    fn is_busy(&self) -> bool;
    fn has_unsaved_edits(&self) -> bool;
    fn tick(&mut self, ctx: &egui::Context);
    fn toolbar(&mut self, ui: &mut Ui);
    fn banners(&mut self, ui: &mut Ui);
    fn has_panel(&self, panel: Panel) -> bool;
    fn show(&mut self, panel: Panel, ui: &mut Ui);
    fn lacks(&self) -> &'static [Command];
    fn offers(&self, command: Command) -> bool;
    fn run(&mut self, command: Command, ctx: &egui::Context);
    /// Carries out what the views asked for, and returns what only the window can do.
    fn settle(&mut self, ctx: &egui::Context) -> Vec<ShellRequest>;
}

pub struct GameDocument<G: Game> {
    pub session: Session<G>,
    view: G::View,
    inspector: Inspector,
    tools: Vec<Box<dyn Tool<G>>>,
}

impl<G: Game> GameDocument<G> {
    pub fn new(timeline: Timeline<G>, source: Source) -> Self {
        Self {
            session: Session::new(timeline, source),
            view: G::View::default(),
            inspector: Inspector::default(),
            tools: tools(),
        }
    }
}

impl<G: Game> Document for GameDocument<G> {
    fn source(&self) -> &Source {
        &self.session.source
    }

    fn has_unsaved_edits(&self) -> bool {
        self.session.timeline.has_unsaved_edits()
    }

    fn is_busy(&self) -> bool {
        self.session.is_running() || self.tools.iter().any(|tool| tool.is_busy())
    }

    fn tick(&mut self, ctx: &egui::Context) {
        self.session.advance(ctx);
        self.tools.iter_mut().for_each(|tool| tool.tick(ctx, &mut self.session));
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        transport::show(ui, &mut self.session);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            self.view.toolbar(ui, &self.session);
            self.tools.iter_mut().for_each(|tool| tool.toolbar(ui, &self.session));
        });
    }

    fn banners(&mut self, ui: &mut Ui) {
        self.tools.iter_mut().for_each(|tool| tool.banner(ui, &mut self.session));
    }

    fn has_panel(&self, panel: Panel) -> bool {
        matches!(panel, Panel::Map | Panel::Inspector)
            || self.tools.iter().any(|tool| tool.has_panel(panel, &self.session))
    }

    fn show(&mut self, panel: Panel, ui: &mut Ui) {
        let Self { session, view, inspector, tools } = self;
        match panel {
            Panel::Map => map::show(ui, session, view, tools),
            Panel::Inspector => inspector.show(ui, session, view, tools),
            _ => {
                if let Some(tool) = tools.iter_mut().find(|tool| tool.has_panel(panel, session)) {
                    tool.show(panel, ui, session);
                }
            }
        }
    }

    fn lacks(&self) -> &'static [Command] {
        G::LACKS
    }

    fn offers(&self, command: Command) -> bool {
        transport::offers(command, &self.session)
            || map::offers(command)
            || self.tools.iter().any(|tool| tool.offers(command, &self.session))
    }

    fn run(&mut self, command: Command, ctx: &egui::Context) {
        if transport::offers(command, &self.session) {
            transport::run(command, &mut self.session);
        } else if map::offers(command) {
            map::run(command, &mut self.session);
        } else if let Some(tool) =
            self.tools.iter_mut().find(|tool| tool.offers(command, &self.session))
        {
            tool.run(command, ctx, &mut self.session);
        }
    }

    fn settle(&mut self, ctx: &egui::Context) -> Vec<ShellRequest> {
        self.session.settle(ctx)
    }
}
