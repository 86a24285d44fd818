//! The Raw panel: the save as a tree.

use egui::Ui;
use watchpost_avanor::{AvanorSimulation, save::RawTree};
use watchpost_core::simulation::ActorId;

use super::raw_view::RawView;
use crate::window::{
    session::{Panel, Request, Session},
    system::Job,
    tools::Tool,
    widgets::empty,
};

/// The tree is read the first time that the panel is shown.
#[derive(Default)]
pub(crate) struct RawPanel {
    reading: Option<Job<RawTree>>,
    view: Option<RawView>,
    has_failed: bool,
    /// The creature last jumped to, and whether the file holds it.
    followed: Option<(ActorId, bool)>,
}

impl Tool<AvanorSimulation> for RawPanel {
    fn has_panel(&self, panel: Panel, session: &Session<AvanorSimulation>) -> bool {
        panel == Panel::Raw && session.original.is_some()
    }

    fn tick(&mut self, _: &egui::Context, session: &Session<AvanorSimulation>) {
        match session.take_outcome(&mut self.reading) {
            Some(Ok(tree)) => self.view = Some(RawView::new(tree)),
            Some(Err(_)) => self.has_failed = true,
            None => {}
        }
    }

    fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if self.has_failed {
            return empty(ui, "The save could not be read as a tree.");
        }
        let Some(view) = &mut self.view else {
            if let Some(save) = session.original.clone().filter(|_| self.reading.is_none()) {
                self.reading = Some(Job::spawn(ui.ctx(), "Reading the save", move |_| {
                    RawTree::read(&save.bytes)
                }));
            }
            return empty(ui, "Reading the save…");
        };
        if let Some(id) =
            session.selected().filter(|&id| self.followed.is_none_or(|last| last.0 != id))
        {
            self.followed = Some((id, view.show_creature(id)));
        }
        if let Some((id, false)) = self.followed {
            ui.weak(format!("{id} is not in the file: it appeared after loading."));
        } else if session.timeline.now() != session.timeline.origin() {
            ui.weak(format!(
                "This is the file, at turn {}. Steps and edits do not change it.",
                session.timeline.first_turn()
            ));
        }
        if let Some(id) = view.show(ui, &|id| session.game().world().find(id).is_some()) {
            session.send(Request::Select(id));
        }
    }
}
