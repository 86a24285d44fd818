//! Giving the hero an order for its next action.

use egui::Ui;
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{Edit, HeroOrder},
};

use crate::window::{
    session::{Command, Session},
    widgets::{icon_button, section},
};

const PAD: [[Icon; 3]; 3] = [
    [Icon::ArrowUpLeft, Icon::ArrowUp, Icon::ArrowUpRight],
    [Icon::ArrowLeft, Icon::DoorOpen, Icon::ArrowRight],
    [Icon::ArrowDownLeft, Icon::ArrowDown, Icon::ArrowDownRight],
];

#[derive(Default)]
pub(super) struct HeroOrders {
    /// The arrows attack, and do not step.
    attacks: bool,
}

impl HeroOrders {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        section(ui, "Orders", "left alone, the hero waits", |ui| {
            ui.horizontal(|ui| {
                egui::Grid::new("hero pad").spacing([2.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
                    for (dy, row) in (-1..).zip(PAD) {
                        for (dx, icon) in (-1..).zip(row) {
                            let order = match (dx, dy) {
                                (0, 0) => HeroOrder::TakeStairs,
                                direction if self.attacks => HeroOrder::Attack(direction),
                                direction => HeroOrder::Step(direction),
                            };
                            if icon_button(ui, icon, &order.describe(), false)
                                .on_hover_text(order.describe())
                                .clicked()
                            {
                                session.change(Edit::Hero(order));
                                session.command(Command::StepSelected);
                            }
                        }
                        ui.end_row();
                    }
                });
                ui.vertical(|ui| {
                    ui.radio_value(&mut self.attacks, false, "Step, or swap places");
                    ui.radio_value(&mut self.attacks, true, "Attack");
                    ui.weak("The middle button takes stairs.");
                });
            });
        });
    }
}
