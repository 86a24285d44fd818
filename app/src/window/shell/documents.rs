//! The document that the user opened, and in front of it perhaps a run of its experiment.
//!
//! The run is a document like any other. The first keeps its edits, its view and its results
//! meanwhile, and still shows the Experiments tab.

use egui::{Context, Rect};

use super::document::OpenDocument;
use crate::window::session::{Command, Panel, ShellRequest, ToolMessage};

pub(super) struct Documents {
    pub own: Box<dyn OpenDocument>,
    pub run: Option<Box<dyn OpenDocument>>,
}

impl Documents {
    pub(super) fn new(own: Box<dyn OpenDocument>) -> Self {
        Self { own, run: None }
    }

    pub(super) fn front(&self) -> &dyn OpenDocument {
        self.run.as_deref().unwrap_or(&*self.own)
    }

    pub(super) fn front_mut(&mut self) -> &mut (dyn OpenDocument + 'static) {
        self.run.as_deref_mut().unwrap_or(&mut *self.own)
    }

    fn serving(&mut self, is_for_experiments: bool) -> &mut dyn OpenDocument {
        if is_for_experiments { &mut *self.own } else { self.front_mut() }
    }

    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.own.has_unsaved_edits() || self.front().has_unsaved_edits()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.front().is_busy() || self.own.is_busy_aside()
    }

    pub(super) fn tick(&mut self, ctx: &Context) {
        if self.run.is_some() {
            self.own.tick_aside(ctx);
        }
        self.front_mut().tick(ctx);
    }

    pub(super) fn show(&mut self, panel: Panel, ui: &mut egui::Ui) {
        self.serving(panel == Panel::Experiments).show(panel, ui);
    }

    pub(super) fn offers(&self, command: Command) -> bool {
        if command.is_for_experiments() {
            self.own.offers(command)
        } else {
            self.front().offers(command)
        }
    }

    pub(super) fn run(&mut self, command: Command, ctx: &Context) {
        self.serving(command.is_for_experiments()).run(command, ctx);
    }

    pub(super) fn tell_tools(&mut self, message: &ToolMessage, ctx: &Context) {
        self.serving(matches!(message, ToolMessage::Duel(_))).tell_tools(message, ctx);
    }

    pub(super) fn picture_rect(&self, title: &str) -> Option<Rect> {
        self.front().picture_rect(title).or_else(|| self.own.picture_rect(title))
    }

    pub(super) fn apply_requests(&mut self, ctx: &Context) -> Vec<ShellRequest> {
        let all = std::iter::once(&mut self.own).chain(&mut self.run);
        all.flat_map(|document| document.apply_requests(ctx)).collect()
    }
}
