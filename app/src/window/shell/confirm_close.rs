//! Asking before a document with unsaved edits is closed or replaced.

use egui::Context;

use super::document::OpenDocument;
use crate::window::{
    session::Command,
    widgets::{Answer, dialog},
};

/// What follows the document.
pub(super) enum Exit {
    Replace(Option<Box<dyn OpenDocument>>),
    /// Only the experiment's run that is on screen ends, and another may take its place.
    ReplaceRun(Option<Box<dyn OpenDocument>>),
    Quit,
}

#[derive(Default)]
pub(super) struct ConfirmClose {
    exit: Option<Exit>,
    /// The user chose to save first.
    is_saving: bool,
}

impl ConfirmClose {
    /// Whether the document that the user opened stays, whatever happens.
    pub(super) fn is_only_for_the_run(&self) -> bool {
        matches!(self.exit, Some(Exit::ReplaceRun(_)))
    }

    pub(super) fn begin(&mut self, exit: Exit) {
        *self = Self { exit: Some(exit), is_saving: false };
    }

    /// Returns the exit once the edits are saved or discarded, or at once if there are none.
    pub(super) fn resolve(
        &mut self,
        ctx: &Context,
        document: Option<&mut (dyn OpenDocument + 'static)>,
    ) -> Option<Exit> {
        self.exit.as_ref()?;
        let Some(document) = document.filter(|document| document.has_unsaved_edits()) else {
            return self.exit.take();
        };
        if self.is_saving {
            // If Save is on offer again while edits are unsaved, the save was cancelled or it failed.
            self.exit.take_if(|_| document.offers(Command::Save));
            return None;
        }
        let buttons = [("Save…", true, true), ("Discard the edits", false, true)];
        match dialog(ctx, "Save your edits first?", &buttons, |ui| {
            ui.label(format!(
                "The edits and branches made to {} have not been saved.",
                document.source().title
            ));
            false
        })? {
            Answer::Chosen(true) => {
                document.run(Command::Save, ctx);
                self.is_saving = true;
            }
            Answer::Chosen(false) => return self.exit.take(),
            Answer::Cancelled => self.exit = None,
        }
        None
    }
}
