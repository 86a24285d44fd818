//! The frame around a document: menus, opening files, notices, and what is remembered between runs.

use std::path::PathBuf;

use egui::{Align2, Context, Frame, Margin, RichText, Theme, Ui, ViewportCommand};
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};
use watchpost_engine::open::Options;

use super::{
    command::Command,
    document::Document,
    exporting::{self, Exporting},
    layout::{Layout, Panel},
    leaving::{Exit, Leaving},
    menu,
    opening::{Opening, Wanted},
    palette::Overlays,
    samples::SHOWCASE,
    session::{Notice, ShellRequest},
    theme::{self, Colours},
    welcome,
    widgets::{icon_button, icon_text},
};

const RECENT_FILES: usize = 8;
const NOTICE_SECONDS: f64 = 5.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Remembered {
    layout: Layout,
    /// Latest first.
    recent: Vec<PathBuf>,
    has_started_before: bool,
}

/// The whole window.
pub struct App {
    remembered: Remembered,
    /// From the command line. They apply to whatever is opened.
    options: Options,
    document: Option<Box<dyn Document>>,
    opening: Opening,
    leaving: Leaving,
    exporting: Exporting,
    overlays: Overlays,
    /// With the time at which it appeared.
    notice: Option<(Notice, f64)>,
    requests: Vec<ShellRequest>,
}

impl App {
    pub fn new(ctx: &Context, storage: Option<&dyn eframe::Storage>, options: Options) -> Self {
        theme::install(ctx);
        let mut remembered: Remembered =
            storage.and_then(|it| eframe::get_value(it, eframe::APP_KEY)).unwrap_or_default();
        if !remembered.layout.is_complete() {
            remembered.layout = Layout::default();
        }
        Self {
            remembered,
            options,
            document: None,
            opening: Opening::default(),
            leaving: Leaving::default(),
            exporting: Exporting::default(),
            overlays: Overlays::default(),
            notice: None,
            requests: Vec::new(),
        }
    }

    /// Begins opening what the command line named, or on a first start, the showcase.
    pub fn start(&mut self, ctx: &Context, path: Option<PathBuf>) {
        let is_first = !std::mem::replace(&mut self.remembered.has_started_before, true);
        match path {
            Some(path) => self.opening.open(ctx, path, self.options.clone()),
            None if is_first => self.opening.open_sample(ctx, &SHOWCASE, self.options.clone()),
            None => {}
        }
    }

    /// Whether a file is being opened, the world is running, or a job is under way.
    pub fn is_busy(&self) -> bool {
        self.opening.is_busy()
            || self.exporting.is_busy()
            || self.document.as_ref().is_some_and(|document| document.is_busy())
    }

    fn hidden_commands(&self) -> &'static [Command] {
        self.document.as_ref().map_or(Command::QUAKE_ONLY, |document| document.lacks())
    }

    fn offers(&self, command: Command) -> bool {
        match command {
            Command::Open
            | Command::OpenFolder
            | Command::Quit
            | Command::ToggleTheme
            | Command::Palette
            | Command::Shortcuts => true,
            Command::ExportMap => {
                self.document.as_ref().is_some_and(|document| document.has_panel(Panel::Map))
            }
            Command::Reopen => {
                self.document.as_ref().is_some_and(|document| document.source().path.is_some())
            }
            Command::Close | Command::ResetLayout | Command::NotSimulated => {
                self.document.is_some()
            }
            _ => self.document.as_ref().is_some_and(|document| document.offers(command)),
        }
    }

    fn run(&mut self, command: Command, ctx: &Context) {
        match (command, &mut self.document) {
            (Command::Open, _) => self.opening.ask(ctx, Wanted::File),
            (Command::OpenFolder, _) => self.opening.ask(ctx, Wanted::Folder),
            (Command::Reopen, Some(document)) => {
                let source = document.source().clone();
                self.requests
                    .extend(source.path.map(|path| ShellRequest::Open(path, source.options)));
            }
            (Command::Close, _) => self.leaving.begin(Exit::Replace(None)),
            (Command::Quit, _) => self.leaving.begin(Exit::Quit),
            (Command::ExportMap, _) => {
                self.remembered.layout.reveal(Panel::Map);
                exporting::offer_picture(ctx, Panel::Map.title());
            }
            (Command::ToggleTheme, _) => {
                ctx.set_theme(if ctx.theme() == Theme::Dark { Theme::Light } else { Theme::Dark });
            }
            (Command::ResetLayout, _) => self.remembered.layout = Layout::default(),
            (Command::Palette | Command::Shortcuts, _) => self.overlays.toggle(command),
            (Command::NotSimulated, _) => self.remembered.layout.reveal(Panel::Notes),
            (_, Some(document)) => document.run(command, ctx),
            (_, None) => {}
        }
    }

    fn replace_document(&mut self, ctx: &Context, document: Option<Box<dyn Document>>) {
        let source = document.as_ref().map(|document| document.source());
        let title =
            source.map_or("Watchpost".to_owned(), |source| format!("{} – Watchpost", source.title));
        ctx.send_viewport_cmd(ViewportCommand::Title(title));
        if let Some(path) =
            source.and_then(|source| std::path::absolute(source.path.as_ref()?).ok())
        {
            let recent = &mut self.remembered.recent;
            recent.retain(|known| *known != path);
            recent.insert(0, path);
            recent.truncate(RECENT_FILES);
        }
        (self.document, self.notice) = (document, None);
    }

    /// Closes or replaces the document, once any unsaved edits have been asked about.
    fn leave(&mut self, ctx: &Context) {
        let has_edits = self.document.as_ref().is_some_and(|document| document.has_unsaved_edits());
        if has_edits && ctx.input(|input| input.viewport().close_requested()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leaving.begin(Exit::Quit);
        }
        match self.leaving.resolve(ctx, self.document.as_deref_mut()) {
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
        let chosen = dropped.map(Ok).or_else(|| self.opening.take_choice());
        self.requests.extend(chosen.map(|chosen| match chosen {
            Ok(path) => ShellRequest::Open(path, self.options.clone()),
            Err(error) => ShellRequest::Notify(Notice::Error(error)),
        }));
        match self.opening.take_document() {
            Some(Ok(document)) => self.leaving.begin(Exit::Replace(Some(document))),
            Some(Err(error)) => self.requests.push(ShellRequest::Notify(Notice::Error(error))),
            None => {}
        }
        if ctx.memory(|memory| memory.top_modal_layer().is_none()) {
            let pressed = Command::pressed(ctx, |command| self.offers(command));
            self.requests.extend(pressed.into_iter().map(ShellRequest::Command));
        }
    }

    /// Carries out requests until they stop giving rise to more.
    fn settle(&mut self, ctx: &Context) {
        loop {
            self.requests
                .extend(self.document.iter_mut().flat_map(|document| document.settle(ctx)));
            if self.requests.is_empty() {
                return;
            }
            ctx.request_repaint();
            for request in std::mem::take(&mut self.requests) {
                match request {
                    ShellRequest::Command(command) => self.run(command, ctx),
                    ShellRequest::Reveal(panel) => self.remembered.layout.reveal(panel),
                    ShellRequest::Notify(notice) => {
                        self.notice = Some((notice, ctx.input(|input| input.time)));
                    }
                    ShellRequest::Open(path, options) => self.opening.open(ctx, path, options),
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
                let has_panel = |panel| {
                    self.document.as_ref().is_some_and(|document| document.has_panel(panel))
                };
                let asked = menu::show(
                    ui,
                    self.hidden_commands(),
                    &|command| self.offers(command),
                    &has_panel,
                );
                self.requests.extend(asked);
                if self.opening.is_busy() {
                    ui.separator();
                    self.opening.show_progress(ui);
                } else if let Some(document) = &mut self.document {
                    ui.separator();
                    document.toolbar(ui);
                }
            });
            self.document.iter_mut().for_each(|document| document.banners(ui));
        });
    }

    fn show_notice(&mut self, ui: &Ui) {
        let Some((notice, since)) = &self.notice else { return };
        let colours = Colours::of(ui);
        let (icon, colour, text, seconds_left) = match notice {
            Notice::Done(text) => (
                Icon::Info,
                colours.accent,
                text,
                Some(since + NOTICE_SECONDS - ui.input(|input| input.time)),
            ),
            Notice::Error(text) => (Icon::TriangleAlert, colours.bad, text, None),
        };
        let mut over = seconds_left.is_some_and(|left| left <= 0.0);
        if let Some(left) = seconds_left {
            ui.ctx().request_repaint_after(std::time::Duration::from_secs_f64(left.max(0.0)));
        }
        egui::Area::new(egui::Id::unique("notice"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, -18.0])
            .order(egui::Order::Foreground)
            .show(ui.ctx(), |ui| {
                Frame::popup(ui.style())
                    .fill(colours.tint(colour))
                    .stroke((1.0, colour))
                    .inner_margin(9)
                    .show(ui, |ui| {
                        ui.horizontal(|ui| {
                            ui.label(icon_text(icon).color(colour));
                            let text = egui::WidgetText::from(RichText::new(text).strong());
                            ui.label(text.into_galley(
                                ui,
                                Some(egui::TextWrapMode::Wrap),
                                620.0,
                                egui::TextStyle::Body,
                            ));
                            over |= icon_button(ui, Icon::X, "Dismiss", false).clicked();
                        });
                    });
            });
        if over {
            self.notice = None;
        }
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.take_input(&ctx);
        self.settle(&ctx);
        self.leave(&ctx);
        self.document.iter_mut().for_each(|document| document.tick(&ctx));

        self.show_top_bar(ui);
        egui::CentralPanel::default().frame(Frame::new().fill(Colours::of(ui).backdrop)).show(
            ui,
            |ui| match &mut self.document {
                Some(document) => self.remembered.layout.show(ui, document.as_mut()),
                None if self.opening.is_busy() => {}
                None => {
                    self.requests.extend(welcome::show(ui, &self.remembered.recent, &self.options));
                }
            },
        );
        let mut overlays = std::mem::take(&mut self.overlays);
        let picked = overlays.show(&ctx, self.hidden_commands(), &|command| self.offers(command));
        self.requests.extend(picked.map(ShellRequest::Command));
        self.overlays = overlays;
        self.requests.extend(self.exporting.show(&ctx).map(ShellRequest::Notify));
        if !self.exporting.is_busy() {
            self.show_notice(ui);
        }
        self.settle(&ctx);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.remembered);
    }
}
