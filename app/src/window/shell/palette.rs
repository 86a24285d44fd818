//! The command palette and the shortcut sheet.

use egui::{Context, Key, Modal, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::menu;
use crate::window::session::{Command, Menu};

#[derive(Default)]
pub(super) enum HelpDialog {
    #[default]
    Closed,
    Palette {
        query: String,
        cursor: usize,
    },
    Shortcuts,
}

impl HelpDialog {
    pub(super) fn toggle(&mut self, command: Command) {
        *self = match (&*self, command) {
            (Self::Closed, Command::Palette) => Self::Palette { query: String::new(), cursor: 0 },
            (Self::Closed, _) => Self::Shortcuts,
            _ => Self::Closed,
        };
    }

    /// Returns the command picked from the palette.
    pub(super) fn show(
        &mut self,
        ctx: &Context,
        commands: &[Command],
        offers: &dyn Fn(Command) -> bool,
    ) -> Option<Command> {
        let modal = match self {
            Self::Closed => return None,
            Self::Palette { query, cursor } => Modal::new(egui::Id::unique("palette"))
                .show(ctx, |ui| palette(ui, query, cursor, commands, offers)),
            Self::Shortcuts => Modal::new(egui::Id::unique("shortcuts")).show(ctx, |ui| {
                shortcuts(ui, commands);
                None
            }),
        };
        if modal.should_close() || modal.inner.is_some() {
            *self = Self::Closed;
        }
        modal.inner
    }
}

fn palette(
    ui: &mut Ui,
    query: &mut String,
    cursor: &mut usize,
    commands: &[Command],
    offers: &dyn Fn(Command) -> bool,
) -> Option<Command> {
    ui.set_width(440.0);
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    ui.add(TextEdit::singleline(query).hint_text("Type a command").desired_width(f32::INFINITY))
        .request_focus();
    let words = query.to_lowercase();
    let matches = |command: &Command| {
        let label = command.about().label.to_lowercase();
        *command != Command::Palette
            && offers(*command)
            && words.split_whitespace().all(|word| label.contains(word))
    };
    let found: Vec<_> = commands.iter().copied().filter(matches).collect();
    *cursor =
        (*cursor + usize::from(down)).saturating_sub(up.into()).min(found.len().saturating_sub(1));
    let mut picked = found.get(*cursor).copied().filter(|_| enter);
    ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).auto_shrink(false).show(
        ui,
        |ui| {
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
                for (index, &command) in found.iter().enumerate() {
                    let is_current = index == *cursor;
                    let entry = ui.add(
                        menu::entry(command, ui.ctx())
                            .selected(is_current)
                            .frame_when_inactive(is_current),
                    );
                    if is_current && (up || down) {
                        entry.scroll_to_me(None);
                    }
                    picked = picked.or(entry.clicked().then_some(command));
                }
                if found.is_empty() {
                    ui.weak("No command has those words.");
                }
            });
        },
    );
    picked
}

fn shortcuts(ui: &mut Ui, commands: &[Command]) {
    ui.heading("Keyboard shortcuts");
    ui.horizontal_top(|ui| {
        for column in [&[Menu::File, Menu::Edit][..], &[Menu::Run], &[Menu::View, Menu::Help]] {
            egui::Grid::new(format!("{column:?}")).spacing([10.0, 3.0]).show(ui, |ui| {
                for &menu in column {
                    ui.label(RichText::new(<&str>::from(menu)).strong().size(15.0));
                    ui.end_row();
                    for command in commands.iter().copied().filter(|command| command.menu() == menu)
                    {
                        ui.label(command.about().label);
                        ui.label(RichText::new(command.keys(ui.ctx())).weak());
                        ui.end_row();
                    }
                }
            });
            ui.add_space(14.0);
        }
    });
    ui.separator();
    ui.weak("On the map: click to select, drag to pan, scroll to zoom.");
}
