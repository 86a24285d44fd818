//! A fix's patch to the content's file, with buttons that apply it and take it back.

use egui::{Frame, Margin, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    findings::{Patch, PatchError},
    name::decode_text,
};

use crate::window::{
    session::{Game, Notice, Session},
    widgets::{Colours, with_icon},
};

#[derive(Default)]
pub struct Patching {
    /// The patches that have been written, the latest last.
    applied: Vec<Patch>,
    /// The patch on screen with its diff, which is too slow to work out on each frame.
    shown: Option<(Patch, String)>,
}

fn file_name(patch: &Patch) -> String {
    patch.file().path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn succeeded<G: Game>(outcome: Result<(), PatchError>, session: &Session<G>) -> bool {
    outcome.inspect_err(|error| session.notify(Notice::Error(error.to_string()))).is_ok()
}

impl Patching {
    pub fn offer<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, patch: &Patch) {
        let colours = Colours::of(ui);
        let label = with_icon(Icon::FilePen, &format!("Apply to {}", file_name(patch)));
        if ui.button(label).on_hover_text("Writes this change to the file").clicked()
            && succeeded(patch.apply(), session)
        {
            self.applied.push(patch.clone());
        }
        self.shown.take_if(|(shown, _)| shown != patch);
        let (_, diff) =
            self.shown.get_or_insert_with(|| (patch.clone(), decode_text(&patch.unified())));
        let frame = Frame::new()
            .fill(colours.backdrop)
            .corner_radius(5)
            .inner_margin(Margin::symmetric(8, 5));
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 0.0;
            // The first two lines only name the file.
            for line in diff.lines().skip(2) {
                let colour = match line.chars().next() {
                    Some('+') => colours.good,
                    Some('-') => colours.bad,
                    _ => colours.weak,
                };
                ui.label(RichText::new(line).monospace().color(colour));
            }
        });
    }

    pub fn offer_undo<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        let Some(patch) = self.applied.last() else { return };
        let label = with_icon(Icon::Undo2, &format!("Undo the change to {}", file_name(patch)));
        if ui.button(label).clicked() && succeeded(patch.undo(), session) {
            self.applied.pop();
        }
    }
}
