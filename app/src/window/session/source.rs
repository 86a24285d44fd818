//! Where a document came from.

use std::path::{Path, PathBuf};

use watchpost_core::{
    explanation::Phrase,
    game::{Attachment, Options},
};

use super::panel::Panel;
use crate::window::system::OutputFile;

#[derive(Clone)]
pub(crate) struct Source {
    /// `None` for a built-in sample, an experiment's run and recovered edits.
    pub path: Option<PathBuf>,
    pub is_recovered: bool,
    /// Recovered edits were made to this file.
    pub recovered_from: Option<PathBuf>,
    pub title: String,
    pub options: Options,
    /// What the user should know about it.
    pub notes: Vec<Phrase>,
    pub attachment: Attachment,
    /// The world folder that it was built from or that is attached to it, as an absolute path.
    pub world_folder: Option<PathBuf>,
    /// A built-in sample may come with the text of a scenario.
    pub sample_scenario: Option<&'static str>,
    /// This is set for a run that was opened from an experiment or a test.
    pub run: Option<RunOrigin>,
}

#[derive(Clone)]
pub(crate) struct RunOrigin {
    /// The title of the document whose experiment it is.
    pub of: String,
    pub ending: String,
    /// The panel that it was opened from.
    pub from: Panel,
}

impl Source {
    pub(crate) fn new(path: Option<PathBuf>, title: String, options: Options) -> Self {
        Self {
            path,
            is_recovered: false,
            recovered_from: None,
            title,
            options,
            notes: Vec::new(),
            attachment: Attachment::default(),
            world_folder: None,
            sample_scenario: None,
            run: None,
        }
    }

    /// The file beside which new files are suggested.
    pub(crate) fn original_path(&self) -> Option<&Path> {
        self.path.as_deref().or(self.recovered_from.as_deref())
    }
}

pub(crate) fn title_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The Watchpost save that holds an earlier state of the timeline on screen.
#[derive(Clone, Debug)]
pub(crate) enum HistoryFile {
    OpenedFrom(OutputFile),
    /// Save writes this one again without asking.
    SavedTo(OutputFile),
}

impl HistoryFile {
    pub(crate) fn file(&self) -> &OutputFile {
        let (Self::OpenedFrom(file) | Self::SavedTo(file)) = self;
        file
    }
}
