//! A fix's patch to the content's file, with buttons that apply it and take it back.

use egui::{Button, Frame, Label, Margin, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    findings::{Fix, Patch, PatchError},
    game::Game,
    name::Name,
    say,
};

use crate::window::{
    session::{Notice, Session},
    tools::common::phrase::phrase,
    widgets::{Colours, icon_button, with_icon},
};

#[derive(Default)]
pub(super) struct Patching {
    /// The patches that have been written, the latest last.
    applied: Vec<Vec<Patch>>,
    /// The patch on screen with its diff, which is too slow to work out on each frame.
    shown: Option<(Vec<Patch>, String)>,
}

fn file_names(files: &[Patch]) -> String {
    let name = |patch: &Patch| {
        patch.file().path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    };
    files.iter().map(name).collect::<Vec<_>>().join(" and ")
}

/// The panel is low, so each change has only one line of context on either side.
fn near_changes(diff: &str) -> Vec<&str> {
    let lines: Vec<_> = diff.lines().filter(|line| !line.starts_with("--- ")).collect();
    let is_near = |index: usize| {
        let mut around = lines.iter().take(index + 2).skip(index.saturating_sub(1));
        around.any(|line| line.starts_with(['+', '-']))
    };
    let shown = (0..lines.len()).filter(|&index| is_near(index) || lines[index].starts_with("@@"));
    shown.map(|index| lines[index]).collect()
}

fn succeeded<G: Game>(outcome: Result<(), PatchError>, session: &Session<G>) -> bool {
    outcome.inspect_err(|error| session.notify(Notice::Error(error.to_string()))).is_ok()
}

impl Patching {
    pub(super) fn offer<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, fix: &Fix<G::Edit>) {
        let (files, colours) = (fix.patches(), Colours::of(ui));
        let is_script = files.iter().all(|patch| patch.name().is_some());
        let target = if is_script { "the script".to_owned() } else { file_names(files) };
        let button = Button::new(with_icon(Icon::FilePen, &format!("Apply to {target}")));
        let is_on_disk = files.iter().all(Patch::is_on_disk);
        self.shown.take_if(|(shown, _)| shown != files);
        let (_, diff) = self.shown.get_or_insert_with(|| {
            let diff: Vec<_> = files.iter().flat_map(Patch::unified).collect();
            (files.to_vec(), Name::from_bytes(&diff).to_string())
        });
        ui.horizontal_top(|ui| {
            let response = ui
                .add_enabled(is_on_disk, button)
                .on_hover_text(format!("Writes this change to {}", file_names(files)))
                .on_disabled_hover_text(
                    "These scripts are inside a save. Open their folder to change them.",
                );
            if response.clicked() && succeeded(Patch::apply(files, |_| {}), session) {
                self.applied.push(files.to_vec());
            }
            if icon_button(ui, Icon::Copy, "Copy the patch", false)
                .on_hover_text("Copy the patch")
                .clicked()
            {
                ui.ctx().copy_text(diff.clone());
            }
            ui.vertical(|ui| {
                if fix.is_safe() {
                    ui.colored_label(colours.good, "No side effect was found.");
                }
                for effect in &fix.side_effects {
                    phrase(
                        ui,
                        session,
                        &say!["Side effect: ", effect.clone(), "."],
                        colours.warning,
                    );
                }
            });
        });
        let frame = Frame::new()
            .fill(colours.backdrop)
            .corner_radius(5)
            .inner_margin(Margin::symmetric(8, 5));
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 0.0;
            // A wrapped row of a pattern would no longer line up with the others.
            ScrollArea::horizontal().id_salt("diff").show(ui, |ui| {
                for line in near_changes(diff) {
                    let (text, colour) = match (line.strip_prefix("+++ "), line.chars().next()) {
                        (Some(file), _) => (file, colours.text),
                        (None, Some('+')) => (line, colours.good),
                        (None, Some('-')) => (line, colours.bad),
                        (None, _) => (line, colours.weak),
                    };
                    ui.add(Label::new(RichText::new(text).monospace().color(colour)).extend());
                }
            });
        });
    }

    pub(super) fn offer_undo<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        let Some(files) = self.applied.last() else { return };
        let label = with_icon(Icon::Undo2, &format!("Undo the change to {}", file_names(files)));
        if ui.button(label).clicked() && succeeded(Patch::undo(files), session) {
            self.applied.pop();
        }
    }
}
