//! Choosing a file and reading it, both off the UI thread.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use watchpost_engine::{
    formats::wpsave::Appendix,
    open::{self, Options, open_with_history},
    timeline::Timeline,
};

use super::{
    document::{Document, GameDocument},
    job::Job,
    session::Source,
};

#[derive(Clone, Copy)]
pub enum Wanted {
    File,
    Folder,
}

/// A document with its history.
type Read = (open::Document, Appendix, Source);

#[derive(Default)]
pub struct Opening {
    dialog: Option<Job<Option<PathBuf>>>,
    reading: Option<Job<Result<Read, String>>>,
    title: String,
}

impl Opening {
    pub fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    pub fn ask(&mut self, ctx: &Context, wanted: Wanted) {
        self.dialog.get_or_insert_with(|| {
            Job::spawn(ctx, move |_| match wanted {
                Wanted::File => {
                    rfd::FileDialog::new().set_title("Open a save, a script or a map").pick_file()
                }
                Wanted::Folder => {
                    rfd::FileDialog::new().set_title("Open a world folder").pick_folder()
                }
            })
        });
    }

    pub fn take_choice(&mut self) -> Option<PathBuf> {
        Job::take_result(&mut self.dialog).flatten()
    }

    pub fn open(&mut self, ctx: &Context, path: PathBuf, options: Options) {
        self.title = title_of(&path);
        let title = self.title.clone();
        self.reading = Some(Job::spawn(ctx, move |_| {
            let (opened, history) =
                open_with_history(&path, &options).map_err(|error| error.to_string())?;
            Ok((
                opened.document,
                history,
                Source { path: Some(path), title, options, notes: opened.notes, save: None },
            ))
        }));
    }

    pub fn take_document(&mut self) -> Option<Result<Box<dyn Document>, String>> {
        Some(
            Job::take_result(&mut self.reading)?
                .map(|(opened, history, source)| document(opened, &history, source)),
        )
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        Job::show_progress(&mut self.reading, ui, &format!("Opening {}…", self.title));
    }
}

fn document(opened: open::Document, history: &Appendix, mut source: Source) -> Box<dyn Document> {
    match opened {
        open::Document::Avanor(avanor) => Box::new(GameDocument::new(
            Timeline::reopen(avanor.run, history, &mut source.notes),
            Source { save: avanor.save, ..source },
        )),
    }
}

pub fn title_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
