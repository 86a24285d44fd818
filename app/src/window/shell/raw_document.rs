//! The document for a save that can only be shown as a tree.

use egui::Ui;
use lucide_icons::Icon;
use watchpost_core::timeline::Lineage;

use super::document::{OpenDocument, WriteArchive};
use crate::window::{
    games::RawFile,
    session::{Command, Panel, ShellRequest, Source, ToolMessage},
    widgets::{Colours, callout},
};

/// A save of another version, or one that fails a check of its layout.
pub(super) struct RawDocument {
    source: Source,
    file: RawFile,
    is_revealed: bool,
}

impl RawDocument {
    pub(super) fn new(file: RawFile, source: Source) -> Self {
        Self { source, file, is_revealed: false }
    }
}

impl OpenDocument for RawDocument {
    fn source(&self) -> &Source {
        &self.source
    }

    fn banners(&mut self, ui: &mut Ui) {
        let reason = &self.file.reason;
        callout(ui, Icon::TriangleAlert, Colours::of(ui).warning, |ui| {
            ui.label(format!(
                "{reason} It is shown as a raw tree, without field names, and cannot be stepped."
            ));
        });
    }

    fn has_panel(&self, panel: Panel) -> bool {
        panel == Panel::Raw
    }

    fn show(&mut self, _: Panel, ui: &mut Ui) {
        (self.file.show)(ui);
    }

    fn apply_requests(&mut self, _: &egui::Context) -> Vec<ShellRequest> {
        let is_new = !std::mem::replace(&mut self.is_revealed, true);
        is_new.then_some(ShellRequest::Reveal(Panel::Raw)).into_iter().collect()
    }

    fn is_busy(&self) -> bool {
        false
    }

    fn has_unsaved_edits(&self) -> bool {
        false
    }

    fn lineages(&self) -> Vec<Lineage> {
        Vec::new()
    }

    fn archive(&self) -> Option<WriteArchive> {
        None
    }

    fn tell_tools(&mut self, _: &ToolMessage, _: &egui::Context) {}

    fn picture_rect(&self, _: &str) -> Option<egui::Rect> {
        None
    }

    fn tick(&mut self, _: &egui::Context) {}

    fn toolbar(&mut self, _: &mut Ui) {}

    fn own_commands(&self) -> &'static [Command] {
        &[]
    }

    fn offers(&self, _: Command) -> bool {
        false
    }

    fn run(&mut self, _: Command, _: &egui::Context) {}
}
