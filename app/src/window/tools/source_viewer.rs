//! The text behind a link to a file and line.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    authoring::SourceFile,
    files::has_extension,
    game::{Game, read_file},
    lua::{clean_text, has_lua_extension},
    name::Origin,
};

use super::tool::Tool;
use crate::window::{
    session::{Notice, Session, ToolMessage},
    system::{Job, open_in_editor},
    widgets::{Colours, LineLook, Listing, Row, floating_window, with_icon},
};

/// Nothing else is read or handed to an editor, since a save from anyone can name any file.
const TEXT_ENDINGS: &[&str] = &["lua", "map", "ent"];

struct Shown {
    lines: Listing,
    /// A file that an editor can open.
    path: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct SourceViewer {
    origin: Option<Origin>,
    reading: Option<Job<Result<Shown, String>>>,
    listing: Option<Result<Shown, String>>,
    has_scrolled: bool,
    editing: Option<Job<Result<(), String>>>,
}

/// The text that the world keeps, or else that of the file of this name beside the one that was opened.
fn read(name: &str, kept: Option<SourceFile>, opened: Option<&Path>) -> Result<Shown, String> {
    let is_text = |path: &PathBuf| has_extension(path, TEXT_ENDINGS) && path.is_file();
    let beside = || Some(opened?.with_file_name(Path::new(name).file_name()?));
    let SourceFile { text, path } = match (kept, beside().filter(is_text)) {
        (Some(file), _) => file,
        (None, Some(path)) => {
            let bytes = read_file(&path).map_err(|error| error.to_string())?;
            SourceFile { text: clean_text(&bytes), path: Some(path) }
        }
        (None, None) if has_extension(Path::new(name), TEXT_ENDINGS) => {
            return Err(format!("The text of {name} is not in what was opened, or beside it."));
        }
        (None, None) => {
            return Err(format!("“{name}” is not a text file, so it has no lines to show."));
        }
    };
    Ok(Shown { lines: Listing::new(&text, has_lua_extension(name)), path: path.filter(is_text) })
}

impl SourceViewer {
    fn contents(&mut self, ui: &mut Ui, origin: &Origin) {
        let listing = match &self.listing {
            Some(Ok(listing)) => listing,
            Some(Err(error)) => return drop(ui.label(error)),
            None => return drop(ui.spinner()),
        };
        ui.horizontal(|ui| {
            let button = egui::Button::new(with_icon(Icon::ExternalLink, "Open in your editor"));
            let button = ui
                .add_enabled(listing.path.is_some(), button)
                .on_hover_text("The one that VISUAL or EDITOR names, or else the system's")
                .on_disabled_hover_text(
                    "This text is from the save. Open the world's folder to edit it.",
                );
            if button.clicked()
                && let Some(path) = listing.path.clone()
            {
                let line = origin.line;
                self.editing = Some(Job::spawn(ui.ctx(), "Starting the editor", move |_| {
                    open_in_editor(&path, line)
                }));
            }
            if ui.button(with_icon(Icon::Copy, "Copy the file and line")).clicked() {
                let on_disk =
                    listing.path.as_ref().map(|path| format!("{}:{}", path.display(), origin.line));
                ui.ctx().copy_text(on_disk.unwrap_or_else(|| origin.to_string()));
            }
        });
        let rows: Vec<_> = listing.lines.numbers().map(Row::Code).collect();
        let colours = Colours::of(ui);
        if origin.line as usize > rows.len() {
            ui.colored_label(
                colours.warning,
                format!("The file now has only {} lines.", rows.len()),
            );
        }
        ui.separator();
        let must_scroll = !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_scrolled, true);
        let marked = LineLook {
            band: Some(colours.accent),
            sign: Some(('>', colours.strong, "is the one")),
            ..LineLook::default()
        };
        let look = |line| if line == origin.line { marked } else { LineLook::default() };
        listing.lines.show(ui, &rows, must_scroll.then_some(origin.line), look, |_, _, _| {});
    }
}

impl<G: Game> Tool<G> for SourceViewer {
    fn receive(&mut self, message: &ToolMessage, ctx: &Context, session: &Session<G>) {
        let ToolMessage::ShowSource(origin) = message else { return };
        let name = origin.file.clone();
        let kept = session.game().source_file(&name);
        let opened = session.source.original_path().map(Path::to_owned);
        let reading =
            Job::spawn(ctx, "Reading the source", move |_| read(&name, kept, opened.as_deref()));
        *self = Self { origin: Some(origin.clone()), reading: Some(reading), ..Self::default() };
    }

    fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        if let Some(outcome) = Job::take_outcome(&mut self.reading) {
            self.listing = Some(outcome.unwrap_or_else(|panic| Err(panic.to_string())));
        }
        if let Some(Err(error)) = session.take_result(&mut self.editing) {
            session.notify(Notice::Error(error));
        }
        let Some(origin) = self.origin.clone() else { return };
        if !floating_window(ctx, "source", &origin.to_string(), |ui| self.contents(ui, &origin)) {
            self.origin = None;
            self.listing = None;
        }
    }
}
