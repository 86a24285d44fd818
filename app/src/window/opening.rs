//! Choosing a file and reading it, both off the UI thread.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use watchpost_engine::{
    explanation::Phrase,
    formats::{avanor_save::{RawTree, SaveBytes, SaveError}, wpsave::Appendix},
    open::{self, OpenError, Options, Problem, open_with_history},
    timeline::Timeline,
};

use super::{
    analysis::RawDocument,
    document::{Document, GameDocument},
    job::Job,
    session::Source,
};

#[derive(Clone, Copy)]
pub enum Wanted {
    File,
    Folder,
}

enum Contents {
    Understood(open::Document, Appendix),
    /// A save of this other version.
    Raw(Box<RawTree>, i64),
}

#[derive(Default)]
pub struct Opening {
    dialog: Option<Job<Option<PathBuf>>>,
    reading: Option<Job<Result<(Contents, Source), String>>>,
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
            let (contents, notes) = read(&path, &options).map_err(|error| error.to_string())?;
            Ok((contents, Source { path: Some(path), title, options, notes, save: None }))
        }));
    }

    pub fn take_document(&mut self) -> Option<Result<Box<dyn Document>, String>> {
        Some(Job::take_result(&mut self.reading)?.map(|(contents, source)| match contents {
            Contents::Understood(opened, history) => document(opened, &history, source),
            Contents::Raw(tree, version) => Box::new(RawDocument::new(*tree, version, source)),
        }))
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        Job::show_progress(&mut self.reading, ui, &format!("Opening {}…", self.title));
    }
}

fn read(path: &Path, options: &Options) -> Result<(Contents, Vec<Phrase>), OpenError> {
    let error = match open_with_history(path, options) {
        Ok((opened, history)) => return Ok((Contents::Understood(opened.document, history), opened.notes)),
        Err(error) => error,
    };
    if let Problem::Save(SaveError::Version(version)) = error.problem
        && let Ok(file) = open::read_file(path)
    {
        let tree = Box::new(RawTree::read(&SaveBytes::new(file)));
        return Ok((Contents::Raw(tree, version), Vec::new()));
    }
    Err(error)
}

fn document(opened: open::Document, history: &Appendix, mut source: Source) -> Box<dyn Document> {
    match opened {
        open::Document::Quake(world) => Box::new(GameDocument::new(Timeline::new(*world), source)),
        open::Document::Avanor(avanor) => Box::new(GameDocument::new(
            Timeline::reopen(avanor.run, history, &mut source.notes),
            Source { save: avanor.save, ..source },
        )),
    }
}

pub fn title_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
