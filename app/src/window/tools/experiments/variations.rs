//! The form's two lists: the variants and the measures. Each is a line of text, as on the command line.

use egui::{RichText, ScrollArea, Sides, TextEdit, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    experiment::{Offer, Setup, Variant},
    game::Game,
    name::Name,
    timeline::BranchId,
};

use crate::window::{
    session::Session,
    widgets::{Answer, PathField, Pick, dialog, icon_button, set_accessible_name, with_icon},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Variants,
    Measures,
}

/// What a new variant may name.
pub(super) struct Choices<'a> {
    pub offer: &'a Offer,
    /// Those that take part.
    pub templates: Vec<Name>,
    pub has_branches: bool,
}

#[derive(Default)]
pub(super) struct Variations {
    /// The dialog that asks for another version of the world, while it is open.
    other_world: Option<PathField>,
    /// The list whose last line has just been added, and takes the keyboard.
    added_to: Option<List>,
}

impl Variations {
    pub(super) fn show<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        choices: &Choices,
        setup: &mut Setup,
    ) {
        let offer = choices.offer;
        let mut added = self.ask_for_world(ui, offer);
        heading(ui, "Variants", |ui| {
            ui.menu_button(with_icon(Icon::Plus, "Add a variant"), |ui| {
                added = self.menu(ui, session, choices);
            });
        });
        if let Some(line) = added {
            setup.variations.push(line);
            self.added_to = Some(List::Variants);
        }
        if setup.variations.is_empty() {
            hint(ui, "Each is run beside the unchanged world, on the same seeds.");
        }
        self.lines(ui, List::Variants, &mut setup.variations);
        if !setup.variations.is_empty() {
            hint(ui, G::VARIANT_HELP);
        }
        if !offer.has_lua {
            return;
        }
        heading(ui, "Measures", |ui| {
            if ui.button(with_icon(Icon::Plus, "Add a measure")).clicked() {
                setup.measures.push(String::new());
                self.added_to = Some(List::Measures);
            }
        });
        if setup.measures.is_empty() {
            hint(ui, "Any Lua expression, worked out at the end of each run.");
        }
        self.lines(ui, List::Measures, &mut setup.measures);
    }

    /// Returns a line to start from.
    fn menu<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        choices: &Choices,
    ) -> Option<String> {
        let Choices { offer, has_branches, .. } = *choices;
        let mut templates: Vec<_> = choices.templates.iter().map(Name::as_str).collect();
        templates.dedup();
        let mut picked = None;
        for (title, change) in G::TEMPLATE_CHANGES {
            let lines =
                templates.iter().map(|name| ((*name).to_owned(), format!("{name}.{change}")));
            picked = submenu(ui, title, lines.collect()).or(picked);
        }
        let switches =
            offer.switches.iter().map(|(line, title)| ((*title).to_owned(), line.clone()));
        picked = submenu(ui, "A rule switch", switches.collect()).or(picked);
        if offer.has_lua && ui.button("A line of Lua").clicked() {
            picked = Some("lua:".to_owned());
        }
        let branches = session.timeline.branches().iter();
        let edited = branches.filter(|branch| has_branches && branch.id != BranchId::ORIGINAL);
        let lines = edited.map(|branch| {
            // A semicolon would end the change.
            let name = if branch.name.contains(';') {
                branch.id.0.to_string()
            } else {
                branch.name.clone()
            };
            (branch.name.clone(), format!("branch={name}"))
        });
        picked = submenu(ui, "The edits of a branch", lines.collect()).or(picked);
        if ui.button("Another version of the world…").clicked() {
            self.other_world = Some(PathField::focused("".as_ref()));
        }
        picked
    }

    fn ask_for_world(&mut self, ui: &Ui, offer: &Offer) -> Option<String> {
        // Scripts come as a folder, and a level as a file.
        let pick = if offer.has_lua { Pick::Folder } else { Pick::File };
        let field = self.other_world.as_mut()?;
        let buttons = [("Compare", (), !field.path().as_os_str().is_empty())];
        let answer = dialog(ui.ctx(), "Compare with another version", &buttons, |ui| {
            ui.label("Name the same world as it is in another commit, say. Both are run on the same seeds.");
            field.show(ui, "Other version", pick)
        })?;
        let path = self.other_world.take()?.path();
        let path = std::path::absolute(&path).unwrap_or(path);
        matches!(answer, Answer::Chosen(())).then(|| format!("world={}", path.display()))
    }

    fn lines(&mut self, ui: &mut Ui, list: List, lines: &mut Vec<String>) {
        let (noun, example) = match list {
            List::Variants => ("Variant", "orc.To+=5"),
            List::Measures => ("Measure", "name = expression"),
        };
        let count = lines.len();
        let mut removed = None;
        for (index, line) in lines.iter_mut().enumerate() {
            let name = format!("{noun} {}", index + 1);
            ui.horizontal(|ui| {
                let field =
                    TextEdit::singleline(line).font(egui::TextStyle::Monospace).hint_text(example);
                let field = ui.add(field.id_salt(&name).desired_width(ui.available_width() - 38.0));
                set_accessible_name(&field, &name);
                if index + 1 == count
                    && self.added_to.take_if(|added_to| *added_to == list).is_some()
                {
                    field.request_focus();
                }
                if icon_button(ui, Icon::X, &format!("Remove {name}"), false).clicked() {
                    removed = Some(index);
                }
            });
            if list == List::Variants && !line.trim().is_empty() {
                match Variant::parse(line) {
                    Ok(range) if range.len() > 1 => {
                        let shape = if range[0].point.is_some() { "curve" } else { "list" };
                        hint(ui, &format!("A {shape} of {} variants", range.len()));
                    }
                    Ok(_) => {}
                    Err(error) => drop(
                        ui.label(RichText::new(error.0).small().color(ui.visuals().error_fg_color)),
                    ),
                }
            }
        }
        removed.map(|index| lines.remove(index));
    }
}

fn heading(ui: &mut Ui, title: &str, button: impl FnOnce(&mut Ui)) {
    ui.separator();
    Sides::new().show(ui, |ui| ui.label(RichText::new(title).strong().size(14.5)), button);
}

fn hint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

/// Each choice is a title and its line. With no choices it is greyed out.
fn submenu(ui: &mut Ui, title: &str, choices: Vec<(String, String)>) -> Option<String> {
    let mut picked = None;
    ui.add_enabled_ui(!choices.is_empty(), |ui| {
        ui.menu_button(title, |ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                ui.set_min_width(130.0);
                for (title, line) in choices {
                    if ui.button(title).on_hover_text(&line).clicked() {
                        picked = Some(line);
                    }
                }
            });
        });
    });
    picked
}
