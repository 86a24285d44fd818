//! The menus.

use egui::{Button, Ui};
use strum::IntoEnumIterator as _;

use crate::window::{
    session::{Command, Menu, Panel, SAMPLES, ShellRequest},
    widgets::with_icon,
};

/// Returns what was picked.
pub(super) fn show(
    ui: &mut Ui,
    commands: &[Command],
    offers: &dyn Fn(Command) -> bool,
    has_panel: &dyn Fn(Panel) -> bool,
) -> Option<ShellRequest> {
    let mut picked = None;
    ui.scope(|ui| {
        egui::containers::menu::menu_style(ui.style_mut());
        ui.spacing_mut().button_padding.x = 5.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for menu in Menu::iter() {
            ui.menu_button(<&str>::from(menu), |ui| {
                for command in commands.iter().copied().filter(|command| command.menu() == menu) {
                    if ui.add_enabled(offers(command), entry(command, ui.ctx())).clicked() {
                        picked = Some(ShellRequest::Command(command));
                    }
                }
                if menu == Menu::Help {
                    ui.separator();
                    for sample in SAMPLES {
                        let label = with_icon(sample.icon, &format!("Sample: {}", sample.title));
                        if ui.button(label).on_hover_text(sample.summary).clicked() {
                            picked = Some(ShellRequest::OpenSample(sample));
                        }
                    }
                }
                if menu == Menu::View {
                    ui.menu_button(with_icon(lucide_icons::Icon::PanelsTopLeft, "Panels"), |ui| {
                        for panel in Panel::all().filter(|&panel| has_panel(panel)) {
                            if ui.button(panel.title()).clicked() {
                                picked = Some(ShellRequest::Reveal(panel));
                            }
                        }
                    });
                }
            });
        }
    });
    picked
}

pub(super) fn entry(command: Command, ctx: &egui::Context) -> Button<'static> {
    Button::new(with_icon(command.about().icon, command.about().label))
        .shortcut_text(command.keys(ctx))
}
