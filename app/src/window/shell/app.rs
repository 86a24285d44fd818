//! The frame around a document: the top bar, the dialogs, and the order of work in a frame.

use std::path::PathBuf;

use egui::{Context, Frame, Margin, Theme, Ui, ViewportCommand};
use watchpost_core::game::Options;

use super::{
    confirm_close::{ConfirmClose, Exit},
    document::OpenDocument,
    documents::Documents,
    export_dialog::ExportDialog,
    layout::Layout,
    menu,
    notice_bar::NoticeBar,
    opening::Opening,
    palette::HelpDialog,
    recovery::Recovery,
    settings::Settings,
    welcome,
};
use crate::window::{
    session::{Command, ExportOffer, Notice, Panel, SHOWCASE, ShellRequest, ToolMessage},
    widgets::{Colours, Pick, theme},
};

const NO_RECOVERY: &str = "There is no recovery file of the unsaved edits.";

/// The whole window.
pub struct App {
    settings: Settings,
    /// These come from the command line, and apply to whatever is opened.
    options: Options,
    /// This is from the command line too, and is played in the first document alone.
    scenario: Option<PathBuf>,
    document: Option<Documents>,
    opening: Opening,
    confirm_close: ConfirmClose,
    export_dialog: ExportDialog,
    help_dialog: HelpDialog,
    notice: NoticeBar,
    recovery: Recovery,
    /// This keeps the edits to an experiment's run.
    run_recovery: Recovery,
    /// The recovery file's last write needs this, since eframe gives none on exit.
    ctx: Context,
    requests: Vec<ShellRequest>,
}

impl App {
    pub fn new(ctx: &Context, storage: Option<&dyn eframe::Storage>, options: Options) -> Self {
        theme::install(ctx);
        Self {
            settings: storage.map(Settings::load).unwrap_or_default(),
            options,
            scenario: None,
            document: None,
            opening: Opening::default(),
            confirm_close: ConfirmClose::default(),
            export_dialog: ExportDialog::default(),
            help_dialog: HelpDialog::default(),
            notice: NoticeBar::default(),
            recovery: Recovery::default(),
            run_recovery: Recovery::default(),
            ctx: ctx.clone(),
            requests: Vec::new(),
        }
    }

    /// Keeps recovery files in this folder, and offers one that is already there.
    pub fn with_recovery(self, folder: PathBuf) -> Self {
        let recovery = Recovery::in_folder(folder);
        Self { run_recovery: recovery.beside(), recovery, ..self }
    }

    /// Plays the scenario in this file once the first document is open.
    pub fn with_scenario(self, scenario: Option<PathBuf>) -> Self {
        Self { scenario, ..self }
    }

    /// Begins opening what the command line named, or on a first start, the showcase.
    pub fn start(&mut self, ctx: &Context, path: Option<PathBuf>) {
        let is_first = !std::mem::replace(&mut self.settings.has_started_before, true);
        match path {
            Some(path) => self.open(ctx, path, self.options.clone()),
            None if is_first => self.opening.open_sample(ctx, &SHOWCASE, self.options.clone()),
            None => {}
        }
    }

    fn open(&mut self, ctx: &Context, path: PathBuf, options: Options) {
        let last_world = self.settings.last_world.clone();
        self.opening.open(ctx, path, Options { last_world, ..options });
    }

    /// Whether a file is being opened, the world is running, or a job is under way.
    pub fn is_busy(&self) -> bool {
        self.opening.is_busy()
            || self.export_dialog.is_busy()
            || self.recovery.is_busy()
            || self.run_recovery.is_busy()
            || self.document.as_ref().is_some_and(Documents::is_busy)
    }

    fn has_panel(&self, panel: Panel) -> bool {
        self.document.as_ref().is_some_and(|document| document.front().has_panel(panel))
    }

    /// Every command that the menus list, whether or not it is on offer now.
    fn commands(&self) -> Vec<Command> {
        Command::all(self.document.as_ref().map_or(&[], |document| document.own.own_commands()))
    }

    fn offers(&self, command: Command) -> bool {
        match command {
            Command::Open
            | Command::OpenFolder
            | Command::Quit
            | Command::ToggleTheme
            | Command::Palette
            | Command::Shortcuts => true,
            Command::ExportMap => self.has_panel(Panel::Map),
            Command::Experiments | Command::WidenExperiments => self.has_panel(Panel::Experiments),
            Command::LeaveRun => {
                self.document.as_ref().is_some_and(|document| document.run.is_some())
            }
            Command::Reopen => {
                self.document.as_ref().is_some_and(|document| document.own.source().path.is_some())
            }
            Command::Close | Command::ResetLayout | Command::NotSimulated => {
                self.document.is_some()
            }
            _ => self.document.as_ref().is_some_and(|document| document.offers(command)),
        }
    }

    fn run(&mut self, command: Command, ctx: &Context) {
        match (command, &mut self.document) {
            (Command::Open, _) => self.opening.ask(ctx, Pick::File),
            (Command::OpenFolder, _) => self.opening.ask(ctx, Pick::Folder),
            (Command::Reopen, Some(document)) => {
                let source = document.own.source().clone();
                self.requests
                    .extend(source.path.map(|path| ShellRequest::Open(path, source.options)));
            }
            (Command::Close, _) => self.confirm_close.begin(Exit::Replace(None)),
            (Command::LeaveRun, _) => self.confirm_close.begin(Exit::ReplaceRun(None)),
            (Command::Experiments, _) => {
                let layout = &mut self.settings.layout;
                layout.reveal(if layout.shows_experiments() {
                    Panel::Map
                } else {
                    Panel::Experiments
                });
            }
            (Command::WidenExperiments, _) => {
                self.settings.keeps_panels_beside_experiments ^= true;
                self.settings.layout.reveal(Panel::Experiments);
            }
            (Command::Quit, _) => self.confirm_close.begin(Exit::Quit),
            (Command::ExportMap, _) => {
                self.settings.layout.reveal(Panel::Map);
                let title = Panel::Map.title().to_owned();
                self.export_dialog.open(ExportOffer {
                    markdown: None,
                    title,
                    table: None,
                    json: None,
                    has_picture: true,
                });
            }
            (Command::ToggleTheme, _) => {
                ctx.set_theme(if ctx.theme() == Theme::Dark { Theme::Light } else { Theme::Dark });
            }
            (Command::ResetLayout, _) => self.settings.layout = Layout::default(),
            (Command::Palette | Command::Shortcuts, _) => self.help_dialog.toggle(command),
            (Command::NotSimulated, _) => self.settings.layout.reveal(Panel::Notes),
            (_, Some(document)) => document.run(command, ctx),
            (_, None) => {}
        }
    }

    fn replace_document(&mut self, ctx: &Context, document: Option<Box<dyn OpenDocument>>) {
        let source = document.as_ref().map(|document| document.source());
        let title =
            source.map_or("Watchpost".to_owned(), |source| format!("{} – Watchpost", source.title));
        ctx.send_viewport_cmd(ViewportCommand::Title(title));
        if let Some(path) =
            source.and_then(|source| std::path::absolute(source.path.as_ref()?).ok())
        {
            self.settings.add_recent(path);
        }
        if let Some(folder) = source.and_then(|source| source.world_folder.clone()) {
            self.settings.last_world = Some(folder);
        }
        self.document = document.map(Documents::new);
        self.notice = NoticeBar::default();
        let scenario = self.scenario.take().map(ToolMessage::OpenScenario);
        self.requests.extend(scenario.map(ShellRequest::TellTools));
    }

    fn replace_run(&mut self, ctx: &Context, run: Option<Box<dyn OpenDocument>>) {
        if let Some(document) = &mut self.document {
            document.run = run;
        }
        ctx.request_repaint();
    }

    /// The part of a frame that draws nothing. It also runs while the window is minimised.
    fn guard_edits(&mut self, ctx: &Context) {
        let has_edits = self.document.as_ref().is_some_and(Documents::has_unsaved_edits);
        if has_edits && ctx.input(|input| input.viewport().close_requested()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            // The question can only be asked in a window that is shown.
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
            self.confirm_close.begin(Exit::Quit);
        }
        if let Err(error) = self.keep_recovery_files(ctx, Recovery::update) {
            self.notice.set(ctx, Notice::Error(format!("{NO_RECOVERY} {error}")));
        }
    }

    fn keep_recovery_files(
        &mut self,
        ctx: &Context,
        keep: impl Fn(&mut Recovery, &Context, Option<&dyn OpenDocument>) -> Result<(), String>,
    ) -> Result<(), String> {
        let documents = self.document.as_ref();
        let own = keep(&mut self.recovery, ctx, documents.map(|documents| &*documents.own));
        let run = documents.and_then(|documents| documents.run.as_deref());
        own.and(keep(&mut self.run_recovery, ctx, run))
    }

    /// Closes or replaces the document, once any unsaved edits have been asked about. An experiment's
    /// run is asked about first.
    fn close_if_confirmed(&mut self, ctx: &Context) {
        if let Some(run) = self.document.as_mut().and_then(|document| document.own.take_run()) {
            self.confirm_close.begin(Exit::ReplaceRun(Some(run)));
        }
        let has_run = self.offers(Command::LeaveRun);
        let is_spared = !has_run && self.confirm_close.is_only_for_the_run();
        let closing = self.document.as_mut().filter(|_| !is_spared).map(Documents::front_mut);
        match self.confirm_close.resolve(ctx, closing) {
            Some(Exit::ReplaceRun(run)) => {
                let left = self
                    .document
                    .as_ref()
                    .and_then(|document| document.front().source().run.as_ref());
                let back = left.map_or(Panel::Experiments, |left| left.from);
                self.settings.layout.reveal(if run.is_some() { Panel::Map } else { back });
                self.replace_run(ctx, run);
            }
            Some(exit) if has_run => {
                self.replace_run(ctx, None);
                self.confirm_close.begin(exit);
            }
            Some(Exit::Replace(document)) => self.replace_document(ctx, document),
            Some(Exit::Quit) => {
                self.document = None;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
    }

    fn take_input(&mut self, ctx: &Context) {
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let chosen = dropped.map(Ok).or_else(|| self.opening.take_choice(ctx));
        self.requests.extend(chosen.map(|chosen| match chosen {
            Ok(path) => ShellRequest::Open(path, self.options.clone()),
            Err(error) => ShellRequest::Notify(Notice::Error(error)),
        }));
        match self.opening.take_document() {
            Some(Ok(document)) => self.confirm_close.begin(Exit::Replace(Some(document))),
            Some(Err(error)) => self.requests.push(ShellRequest::Notify(Notice::Error(error))),
            None => {}
        }
        if ctx.memory(|memory| memory.top_modal_layer().is_none()) {
            let mut offered = self.commands();
            offered.retain(|&command| self.offers(command));
            let pressed = Command::pressed(ctx, offered);
            self.requests.extend(pressed.into_iter().map(ShellRequest::Command));
        }
    }

    /// Carries out requests until they stop giving rise to more.
    fn apply_requests(&mut self, ctx: &Context) {
        loop {
            self.requests
                .extend(self.document.iter_mut().flat_map(|document| document.apply_requests(ctx)));
            if self.requests.is_empty() {
                return;
            }
            ctx.request_repaint();
            for request in std::mem::take(&mut self.requests) {
                match request {
                    ShellRequest::Command(command) => self.run(command, ctx),
                    ShellRequest::Reveal(panel) => self.settings.layout.reveal(panel),
                    ShellRequest::Notify(notice) => self.notice.set(ctx, notice),
                    ShellRequest::Export(offer) => self.export_dialog.open(offer),
                    ShellRequest::TellTools(message) => {
                        if let Some(document) = &mut self.document {
                            document.tell_tools(&message, ctx);
                        }
                    }
                    ShellRequest::Open(path, options) => self.open(ctx, path, options),
                    ShellRequest::OpenSampleWith(sample, options) => {
                        self.opening.open_sample(ctx, sample, options);
                    }
                    ShellRequest::OpenSample(sample) => {
                        self.opening.open_sample(ctx, sample, Options::default());
                    }
                }
            }
        }
    }

    fn show_top_bar(&mut self, ui: &mut Ui) {
        let frame =
            Frame::new().fill(Colours::of(ui).backdrop).inner_margin(Margin::symmetric(8, 5));
        egui::Panel::top("top bar").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(24.0);
                let asked =
                    menu::show(ui, &self.commands(), &|command| self.offers(command), &|panel| {
                        self.has_panel(panel)
                    });
                self.requests.extend(asked);
                if self.opening.is_busy() {
                    ui.separator();
                    self.opening.show_progress(ui);
                } else if let Some(document) = &mut self.document {
                    ui.separator();
                    document.front_mut().toolbar(ui);
                }
            });
            self.document.iter_mut().for_each(|document| document.front_mut().banners(ui));
        });
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.take_input(&ctx);
        self.apply_requests(&ctx);
        self.close_if_confirmed(&ctx);
        if let Some((path, source)) = self.recovery.show_offer(&ctx) {
            self.opening.open_recovery(&ctx, path, source);
        }
        self.document.iter_mut().for_each(|document| document.tick(&ctx));
        self.apply_requests(&ctx);

        self.show_top_bar(ui);
        egui::CentralPanel::default().frame(Frame::new().fill(Colours::of(ui).backdrop)).show(
            ui,
            |ui| match &mut self.document {
                Some(document) => {
                    let is_wide = !self.settings.keeps_panels_beside_experiments;
                    self.settings.layout.show(ui, document, is_wide);
                }
                None if self.opening.is_busy() => {}
                None => {
                    self.requests.extend(welcome::show(ui, &self.settings.recent, &self.options));
                }
            },
        );
        let mut help_dialog = std::mem::take(&mut self.help_dialog);
        let picked = help_dialog.show(&ctx, &self.commands(), &|command| self.offers(command));
        self.requests.extend(picked.map(ShellRequest::Command));
        self.help_dialog = help_dialog;
        let exported = self.export_dialog.show(&ctx, self.document.as_ref());
        self.requests.extend(exported.map(ShellRequest::Notify));
        if !self.export_dialog.is_busy() {
            self.notice.show(ui);
        }
        self.apply_requests(&ctx);
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.guard_edits(ctx);
    }

    fn on_exit(&mut self) {
        if let Err(error) = self.keep_recovery_files(&self.ctx.clone(), Recovery::flush) {
            eprintln!("{NO_RECOVERY} {error}");
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.save(storage);
    }
}
