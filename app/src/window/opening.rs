//! Choosing a file and reading it, both off the UI thread.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use egui::{Context, Ui};
use watchpost_avanor::save::{RawTree, SaveBytes, SaveError};
use watchpost_core::{progress::Progress, timeline::Timeline, wpsave::SavedHistory};
use watchpost_engine::open::{self, OpenError, Opened, Options, Problem, open, open_wpsave};

use super::{
    analysis::RawDocument,
    document::{Document, GameDocument},
    game::Game,
    job::Job,
    samples::Sample,
    session::Source,
};

const NO_DIALOG: &str = "This desktop has no file dialog. Drop the file on the window, or start with watchpost PATH. On Linux, installing zenity gives it one.";

#[derive(Clone, Copy)]
pub enum Wanted {
    File,
    Folder,
}

enum Contents {
    /// With the template of the actor to select.
    Understood(Opened, Option<&'static str>),
    /// A save of this other version.
    Raw(Box<RawTree>, i64),
}

#[derive(Default)]
pub struct Opening {
    dialog: Option<Job<Option<Result<PathBuf, String>>>>,
    reading: Option<Job<Result<(Contents, Source), String>>>,
    title: String,
}

impl Opening {
    pub fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    pub fn ask(&mut self, ctx: &Context, wanted: Wanted) {
        self.dialog.get_or_insert_with(|| {
            Job::spawn(ctx, move |_| {
                let asked = Instant::now();
                let chosen = match wanted {
                    Wanted::File => rfd::FileDialog::new()
                        .set_title("Open a save, a script or a map")
                        .pick_file(),
                    Wanted::Folder => {
                        rfd::FileDialog::new().set_title("Open a world folder").pick_folder()
                    }
                };
                // A dialog that cannot be shown is answered like one that was cancelled, only sooner.
                let is_missing = asked.elapsed() < Duration::from_millis(300);
                chosen.map(Ok).or_else(|| is_missing.then(|| Err(NO_DIALOG.to_owned())))
            })
        });
    }

    pub fn take_choice(&mut self) -> Option<Result<PathBuf, String>> {
        Job::take_result(&mut self.dialog).flatten()
    }

    pub fn open(&mut self, ctx: &Context, path: PathBuf, options: Options) {
        let path = open::level_in(&path).unwrap_or(path);
        self.title = title_of(&path);
        let title = self.title.clone();
        self.reading = Some(Job::spawn(ctx, move |_| {
            let contents = read(&path, &options).map_err(|error| error.to_string())?;
            Ok((contents, Source::new(Some(path), title, options)))
        }));
    }

    pub fn open_sample(&mut self, ctx: &Context, sample: &'static Sample, options: Options) {
        sample.title.clone_into(&mut self.title);
        self.reading = Some(Job::spawn(ctx, move |_| {
            let opened = open_wpsave(sample.save, &options).map_err(|error| error.to_string())?;
            let source = Source::new(None, sample.title.to_owned(), options);
            Ok((Contents::Understood(opened, Some(sample.lead)), source))
        }));
    }

    pub fn take_document(&mut self) -> Option<Result<Box<dyn Document>, String>> {
        Some(Job::take_result(&mut self.reading)?.map(|(contents, source)| match contents {
            Contents::Understood(opened, lead) => document(opened, source, lead),
            Contents::Raw(tree, version) => Box::new(RawDocument::new(*tree, version, source)),
        }))
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        Job::show_progress(&mut self.reading, ui, &format!("Opening {}…", self.title));
    }
}

fn read(path: &Path, options: &Options) -> Result<Contents, OpenError> {
    let error = match open(path, options) {
        Ok(opened) => return Ok(Contents::Understood(opened, None)),
        Err(error) => error,
    };
    if let Problem::Save(SaveError::Version(version)) = error.problem
        && let Ok(file) = open::read_file(path)
    {
        return Ok(Contents::Raw(Box::new(RawTree::read(&SaveBytes::new(file))), version));
    }
    Err(error)
}

fn document(opened: Opened, source: Source, lead: Option<&str>) -> Box<dyn Document> {
    let Opened { document, notes, history } = opened;
    let source = Source { notes, ..source };
    match document {
        open::Document::Quake(world) => game_document(*world, &history, source, lead),
        open::Document::Avanor(avanor) => {
            game_document(avanor.run, &history, Source { save: avanor.save, ..source }, lead)
        }
    }
}

fn game_document(
    game: impl Game,
    history: &SavedHistory,
    mut source: Source,
    lead: Option<&str>,
) -> Box<dyn Document> {
    let mut document = GameDocument::new(
        Timeline::reopen(game, history, &mut source.notes, &Progress::default()),
        source,
    );
    let session = &mut document.session;
    if let Some(row) = session.rows().iter().find(|row| Some(row.template.as_str()) == lead) {
        session.select(row.who.id);
    }
    Box::new(document)
}

pub fn title_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
