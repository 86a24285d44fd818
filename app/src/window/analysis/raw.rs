//! The Raw panel, and the document for a save that can be shown in no other way.

use egui::Ui;
use lucide_icons::Icon;
use watchpost_avanor::{AvanorSimulation, save::RawTree};
use watchpost_core::simulation::ActorId;

use super::raw_view::RawView;
use crate::window::{
    command::Command,
    document::Document,
    job::Job,
    layout::Panel,
    session::{Request, Session, ShellRequest, Source},
    theme::Colours,
    tool::Tool,
    widgets,
};

/// The tree is read the first time that the panel is shown.
#[derive(Default)]
pub struct Raw {
    reading: Option<Job<RawTree>>,
    view: Option<RawView>,
    /// The creature last jumped to, and whether the file holds it.
    followed: Option<(ActorId, bool)>,
}

impl Tool<AvanorSimulation> for Raw {
    fn has_panel(&self, panel: Panel, session: &Session<AvanorSimulation>) -> bool {
        panel == Panel::Raw && session.source.save.is_some()
    }

    fn tick(&mut self, _: &egui::Context, _: &mut Session<AvanorSimulation>) {
        if let Some(tree) = Job::take_result(&mut self.reading) {
            self.view = Some(RawView::new(tree));
        }
    }

    fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &mut Session<AvanorSimulation>) {
        let Some(view) = &mut self.view else {
            if let Some(save) = session.source.save.clone().filter(|_| self.reading.is_none()) {
                self.reading = Some(Job::spawn(ui.ctx(), move |_| RawTree::read(&save.bytes)));
            }
            return widgets::empty(ui, "Reading the save…");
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

/// A save of another version.
pub struct RawDocument {
    source: Source,
    version: i64,
    view: RawView,
    is_revealed: bool,
}

impl RawDocument {
    pub fn new(tree: RawTree, version: i64, source: Source) -> Self {
        Self { source, version, view: RawView::new(tree), is_revealed: false }
    }
}

impl Document for RawDocument {
    fn source(&self) -> &Source {
        &self.source
    }

    fn banners(&mut self, ui: &mut Ui) {
        let (found, known) = (self.version, watchpost_avanor::save::VERSION);
        widgets::callout(ui, Icon::TriangleAlert, Colours::of(ui).warning, |ui| {
            ui.label(format!(
                "This save is version {found} (0x{found:X}), and only version {known} (0x{known:X}) is \
                 understood. It is shown as a raw tree, without field names, and cannot be stepped."
            ));
        });
    }

    fn has_panel(&self, panel: Panel) -> bool {
        panel == Panel::Raw
    }

    fn show(&mut self, _: Panel, ui: &mut Ui) {
        self.view.show(ui, &|_| false);
    }

    fn settle(&mut self, _: &egui::Context) -> Vec<ShellRequest> {
        let is_new = !std::mem::replace(&mut self.is_revealed, true);
        is_new.then_some(ShellRequest::Reveal(Panel::Raw)).into_iter().collect()
    }

    fn is_busy(&self) -> bool {
        false
    }

    fn has_unsaved_edits(&self) -> bool {
        false
    }

    fn tick(&mut self, _: &egui::Context) {}

    fn toolbar(&mut self, _: &mut Ui) {}

    fn lacks(&self) -> &'static [Command] {
        Command::QUAKE_ONLY
    }

    fn offers(&self, _: Command) -> bool {
        false
    }

    fn run(&mut self, _: Command, _: &egui::Context) {}
}
