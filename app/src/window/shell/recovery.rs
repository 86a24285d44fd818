//! Keeps a recovery file for as long as there are unsaved edits, and offers one that an earlier start left.
//!
//! The window cannot always ask before it ends: not on Cmd+Q in macOS, a logout or a crash.

use std::path::PathBuf;

use watchpost_core::timeline::Lineage;

use super::{document::OpenDocument, recovery_file::RecoveryFile};
use crate::window::{
    session::Source,
    system::{Job, JobPanic, OutputFile},
    widgets::dialog,
};

type Written = Result<(), String>;

#[derive(Clone, Copy)]
enum Reply {
    Recover,
    Delete,
}

#[derive(Default)]
pub(super) struct Recovery {
    /// With no folder, nothing is kept.
    folder: Option<PathBuf>,
    /// Left by an earlier start, and waiting for the user's reply.
    offered: Option<RecoveryFile>,
    /// The user chose to recover it. It is kept until this start has written its own copy.
    recovered: Option<RecoveryFile>,
    /// The copy of the open document.
    own: Option<RecoveryFile>,
    /// These are the lineages of the branches that were last sent to be written.
    lineages: Vec<Lineage>,
    writing: Option<Job<Written>>,
    /// What is being written replaces `recovered`.
    is_writing_recovered: bool,
}

impl Recovery {
    pub(super) fn in_folder(folder: PathBuf) -> Self {
        Self {
            offered: RecoveryFile::find_abandoned(&folder),
            folder: Some(folder),
            ..Self::default()
        }
    }

    /// Makes the recovery of a second document in the same window. It offers no old file.
    pub(super) fn beside(&self) -> Self {
        Self { folder: self.folder.clone(), ..Self::default() }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Returns the file to open and its source, once the user chooses to recover it.
    pub(super) fn show_offer(&mut self, ctx: &egui::Context) -> Option<(PathBuf, Source)> {
        let source = self.offered.as_ref()?.source();
        let buttons =
            [("Recover", Reply::Recover, true), ("Delete the edits", Reply::Delete, true)];
        let answer = dialog(ctx, "Recover your unsaved edits?", &buttons, |ui| {
            ui.label(format!(
                "Watchpost ended before the edits and branches made to {} were saved.",
                source.title
            ));
            ui.weak("Cancel keeps them for the next start.");
            false
        })?;
        let file = self.offered.take()?;
        match answer.chosen()? {
            Reply::Recover => Some((self.recovered.insert(file).path().to_owned(), source)),
            Reply::Delete => {
                file.delete();
                self.offered = RecoveryFile::find_abandoned(self.folder.as_ref()?);
                None
            }
        }
    }

    /// Begins to bring the file up to date with the document. Returns why the last write failed.
    pub(super) fn update(
        &mut self,
        ctx: &egui::Context,
        document: Option<&dyn OpenDocument>,
    ) -> Result<(), String> {
        if let Some(outcome) = Job::take_outcome(&mut self.writing) {
            self.finish(outcome)?;
        }
        if self.writing.is_some() {
            return Ok(());
        }
        let edited = document.filter(|document| document.has_unsaved_edits());
        let lineages = edited.map(OpenDocument::lineages).unwrap_or_default();
        if lineages == self.lineages {
            return Ok(());
        }
        // The first branch is the unedited one, so it identifies the timeline.
        if lineages.first() != self.lineages.first()
            && let Some(file) = self.own.take()
        {
            file.delete();
        }
        self.lineages = lineages;
        edited.map_or(Ok(()), |document| self.write(ctx, document))
    }

    /// Blocks until the file is up to date, for when the program is about to end.
    pub(super) fn flush(
        &mut self,
        ctx: &egui::Context,
        document: Option<&dyn OpenDocument>,
    ) -> Result<(), String> {
        let earlier = self.wait();
        self.update(ctx, document)?;
        self.wait().and(earlier)
    }

    fn wait(&mut self) -> Result<(), String> {
        self.writing.take().and_then(Job::wait).map_or(Ok(()), |outcome| self.finish(outcome))
    }

    fn write(&mut self, ctx: &egui::Context, document: &dyn OpenDocument) -> Result<(), String> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let Some(write_archive) = document.archive() else { return Ok(()) };
        let file = match self.own.take() {
            Some(file) => file,
            None => RecoveryFile::create(folder, document.source())
                .map_err(|error| format!("Cannot write in {}: {error}.", folder.display()))?,
        };
        let output = OutputFile::approved(self.own.insert(file).path().to_owned());
        self.is_writing_recovered = document.source().is_recovered;
        self.writing = Some(Job::spawn(ctx, "Writing the recovery file", move |progress| {
            output.write(|path| write_archive(path, progress)).map(drop)
        }));
        Ok(())
    }

    fn finish(&mut self, outcome: Result<Written, JobPanic>) -> Result<(), String> {
        outcome.map_err(|panic| panic.to_string())??;
        if self.is_writing_recovered
            && let Some(file) = self.recovered.take()
        {
            file.delete();
        }
        Ok(())
    }
}
