//! An open world with its views, behind an interface that does not depend on the game.

use std::path::Path;

use egui::Ui;
use watchpost_core::{
    game::Options,
    progress::Progress,
    timeline::{Lineage, Timeline},
};

use super::{
    first_view::FirstView,
    inspector::{self, Inspector},
    map, playback,
};
use crate::window::{
    games::Presenter,
    session::{Command, OpenedRun, Panel, RunOrigin, Session, ShellRequest, Source, ToolMessage},
    tools::{Tool, standard_tools_with},
};

/// Writes a Watchpost save to the path.
pub(super) type WriteArchive = Box<dyn FnOnce(&Path, &Progress) -> Result<(), String> + Send>;

pub(super) trait OpenDocument {
    fn source(&self) -> &Source;
    fn is_busy(&self) -> bool;
    fn has_unsaved_edits(&self) -> bool;
    /// Gives the lineage of each branch. They change with every edit.
    fn lineages(&self) -> Vec<Lineage>;
    /// The timeline as it stands, for another thread to write.
    fn archive(&self) -> Option<WriteArchive>;
    fn tick(&mut self, ctx: &egui::Context);
    fn toolbar(&mut self, ui: &mut Ui);
    fn banners(&mut self, ui: &mut Ui);
    fn has_panel(&self, panel: Panel) -> bool;
    fn show(&mut self, panel: Panel, ui: &mut Ui);
    fn own_commands(&self) -> &'static [Command];
    fn offers(&self, command: Command) -> bool;
    fn run(&mut self, command: Command, ctx: &egui::Context);
    fn tell_tools(&mut self, message: &ToolMessage, ctx: &egui::Context);
    /// Where the picture with this title was drawn in this frame.
    fn picture_rect(&self, title: &str) -> Option<egui::Rect>;
    /// Carries out what the views asked for, and returns what only the window can do.
    fn apply_requests(&mut self, ctx: &egui::Context) -> Vec<ShellRequest>;

    /// The run of its experiment that the user has asked to see.
    fn take_run(&mut self) -> Option<Box<dyn OpenDocument>> {
        None
    }

    /// This is called in place of [`Self::tick`] while an experiment's run is on screen.
    fn tick_aside(&mut self, _ctx: &egui::Context) {}

    /// Whether [`Self::tick_aside`] has a job to collect.
    fn is_busy_aside(&self) -> bool {
        false
    }
}

pub(super) struct GameDocument<G: Presenter> {
    pub session: Session<G>,
    view: G::View,
    inspector: Inspector,
    first_view: FirstView,
    tools: Vec<Box<dyn Tool<G>>>,
}

impl<G: Presenter> GameDocument<G> {
    pub(super) fn new(timeline: Timeline<G>, source: Source) -> Self {
        Self {
            session: Session::new(timeline, source),
            view: G::View::default(),
            inspector: Inspector::default(),
            first_view: FirstView::default(),
            tools: standard_tools_with(G::tools(), G::colour_of),
        }
    }
}

impl<G: Presenter> OpenDocument for GameDocument<G> {
    fn source(&self) -> &Source {
        &self.session.source
    }

    fn has_unsaved_edits(&self) -> bool {
        self.session.timeline.has_unsaved_edits()
    }

    fn lineages(&self) -> Vec<Lineage> {
        self.session.timeline.lineages()
    }

    fn archive(&self) -> Option<WriteArchive> {
        let archive = self.session.archive();
        Some(Box::new(|path, progress| {
            archive.write(path, progress).map_err(|error| error.to_string())
        }))
    }

    fn tell_tools(&mut self, message: &ToolMessage, ctx: &egui::Context) {
        self.tools.iter_mut().for_each(|tool| tool.receive(message, ctx, &self.session));
    }

    fn picture_rect(&self, title: &str) -> Option<egui::Rect> {
        self.session.picture_rect(title)
    }

    fn is_busy(&self) -> bool {
        self.session.is_running()
            || self.inspector.decision.is_busy()
            || self.tools.iter().any(|tool| tool.is_busy())
    }

    fn tick(&mut self, ctx: &egui::Context) {
        self.session.forget_pictures();
        self.session.highlights.begin_frame(ctx);
        self.first_view.update(&mut self.session, self.tools.iter().any(|tool| tool.is_busy()));
        self.session.advance(ctx);
        self.inspector.decision.tick(ctx, &self.session);
        self.tools.iter_mut().for_each(|tool| tool.tick(ctx, &self.session));
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        playback::show(ui, &mut self.session);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            G::toolbar(ui, &self.session);
            self.tools.iter_mut().for_each(|tool| tool.toolbar(ui, &self.session));
        });
    }

    fn banners(&mut self, ui: &mut Ui) {
        self.tools.iter_mut().for_each(|tool| tool.banner(ui, &self.session));
    }

    fn has_panel(&self, panel: Panel) -> bool {
        matches!(panel, Panel::Map | Panel::Inspector)
            || self.tools.iter().any(|tool| tool.has_panel(panel, &self.session))
    }

    fn show(&mut self, panel: Panel, ui: &mut Ui) {
        let Self { session, view, inspector, tools, .. } = self;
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

    fn own_commands(&self) -> &'static [Command] {
        G::COMMANDS
    }

    fn offers(&self, command: Command) -> bool {
        playback::offers(command, &self.session)
            || map::offers(command)
            || inspector::offers(command, &self.session)
            || self.tools.iter().any(|tool| tool.offers(command, &self.session))
    }

    fn run(&mut self, command: Command, ctx: &egui::Context) {
        if playback::offers(command, &self.session) {
            playback::run(command, &mut self.session);
        } else if map::offers(command) {
            map::run(command, &mut self.session);
        } else if inspector::offers(command, &self.session) {
            inspector::run(command, &mut self.session);
        } else if let Some(tool) =
            self.tools.iter_mut().find(|tool| tool.offers(command, &self.session))
        {
            tool.run(command, ctx, &self.session);
        }
    }

    fn apply_requests(&mut self, ctx: &egui::Context) -> Vec<ShellRequest> {
        self.session.apply_requests(ctx)
    }

    fn take_run(&mut self) -> Option<Box<dyn OpenDocument>> {
        let OpenedRun { timeline, log, title, ending, selected, from } =
            *self.session.opened_run.take()?;
        let own = &self.session.source;
        let run = Some(RunOrigin { of: own.title.clone(), ending, from });
        let source = Source { run, ..Source::new(None, title, Options::default()) };
        let mut document = Self::new(timeline, source);
        document.session.refresh(log);
        if let Some(actor) = selected {
            document.session.select(actor);
        }
        Some(Box::new(document))
    }

    fn tick_aside(&mut self, ctx: &egui::Context) {
        self.session.forget_pictures();
        let working = self.tools.iter_mut().filter(|tool| tool.works_while_set_aside());
        working.for_each(|tool| tool.tick(ctx, &self.session));
    }

    fn is_busy_aside(&self) -> bool {
        self.tools.iter().any(|tool| tool.works_while_set_aside() && tool.is_busy())
    }
}
