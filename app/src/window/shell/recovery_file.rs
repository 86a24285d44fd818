//! A copy of unsaved edits on disk: a Watchpost save, and a label that says what they were made to.
//!
//! A window locks the labels of the files that it uses. The system lifts the lock however the
//! program ends, so a label that can be locked belongs to no running window.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};
use watchpost_core::{files::has_extension, game::Options, wpsave::EXTENSION};

use crate::window::session::{Source, title_of};

const LABEL_EXTENSION: &str = "json";

#[derive(Default, Serialize, Deserialize)]
struct Label {
    title: String,
    /// This only suggests where to save.
    path: Option<String>,
}

pub(super) struct RecoveryFile {
    path: PathBuf,
    label: Label,
    lock: fs::File,
}

impl RecoveryFile {
    /// Claims a new name in the folder. The save itself is yet to be written.
    pub(super) fn create(folder: &Path, source: &Source) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let nanos = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let path = folder.join(format!("{nanos}-{}.{EXTENSION}", std::process::id()));
        let original = source.original_path().and_then(|path| std::path::absolute(path).ok());
        let label = Label {
            title: source.title.clone(),
            path: original.map(|path| path.to_string_lossy().into_owned()),
        };
        let lock = fs::File::create_new(path.with_extension(LABEL_EXTENSION))?;
        lock.lock()?;
        serde_json::to_writer(&lock, &label)?;
        Ok(Self { path, label, lock })
    }

    /// The latest file that no running window uses.
    pub(super) fn find_abandoned(folder: &Path) -> Option<Self> {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let saves: BTreeSet<_> = paths.filter(|path| has_extension(path, &[EXTENSION])).collect();
        saves.into_iter().rev().find_map(|path| {
            let label_path = path.with_extension(LABEL_EXTENSION);
            let lock =
                fs::File::options().read(true).append(true).create(true).open(label_path).ok()?;
            lock.try_lock().ok()?;
            // The edits are worth offering even if their label is damaged.
            let label = serde_json::from_reader(&lock)
                .unwrap_or_else(|_| Label { title: title_of(&path), path: None });
            Some(Self { path, label, lock })
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn source(&self) -> Source {
        let source = Source::new(None, self.label.title.clone(), Options::default());
        Source {
            is_recovered: true,
            recovered_from: self.label.path.as_ref().map(PathBuf::from),
            ..source
        }
    }

    /// A file that cannot be deleted is offered again, which loses nothing.
    pub(super) fn delete(self) {
        _ = fs::remove_file(&self.path);
        drop(self.lock);
        _ = fs::remove_file(self.path.with_extension(LABEL_EXTENSION));
    }
}
