//! The Plots panel: its pages, and the export of the creature table.

use egui::Ui;
use watchpost_avanor::{AvanorSimulation, analysis};

use super::{curves::Curves, flight::Nerve, history::History, population::Population};
use crate::window::{
    command::Command, exporting, layout::Panel, session::Session, tool::Tool, widgets,
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Histogram,
    Scatter,
    Flags,
    OverTime,
    Worth,
    Flight,
}

impl Page {
    const ALL: [(Self, &str); 6] = [
        (Self::Histogram, "Histogram"),
        (Self::Scatter, "Scatter"),
        (Self::Flags, "Flag usage"),
        (Self::OverTime, "Over time"),
        (Self::Worth, "Stat worth"),
        (Self::Flight, "Will it flee?"),
    ];
}

#[derive(Default)]
pub struct Plots {
    page: Page,
    population: Population,
    history: History,
    curves: Curves,
    nerve: Nerve,
}

impl Tool<AvanorSimulation> for Plots {
    fn has_panel(&self, panel: Panel, _: &Session<AvanorSimulation>) -> bool {
        panel == Panel::Plots
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &mut Session<AvanorSimulation>) {
        ui.horizontal_wrapped(|ui| {
            for (page, title) in Page::ALL {
                ui.selectable_value(&mut self.page, page, title);
            }
        });
        ui.separator();
        match (self.page, super::selected(session)) {
            (Page::Histogram, _) => self.population.histogram(ui, session),
            (Page::Scatter, _) => self.population.scatter(ui, session),
            (Page::Flags, _) => Population::flags(ui, session),
            (Page::OverTime, _) => self.history.show(ui, session),
            (Page::Worth, Some(creature)) => self.curves.show(ui, creature, session),
            (Page::Flight, Some(creature)) => self.nerve.show(ui, creature, session),
            (_, None) => {
                widgets::empty(ui, "Select a living creature, on the map or in the table.");
            }
        }
    }

    fn tick(&mut self, _: &egui::Context, _: &mut Session<AvanorSimulation>) {
        self.history.collect();
    }

    fn is_busy(&self) -> bool {
        self.history.is_busy()
    }

    fn inspect(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if let Some(creature) = super::selected(session) {
            self.nerve.inspect(ui, creature, session);
        }
    }

    fn offers(&self, command: Command, _: &Session<AvanorSimulation>) -> bool {
        command == Command::ExportCreatures
    }

    fn run(&mut self, _: Command, ctx: &egui::Context, session: &mut Session<AvanorSimulation>) {
        let world = session.game().world();
        let creatures: Vec<_> =
            session.filtered_rows().filter_map(|row| world.find(row.who.id)).collect();
        exporting::offer_table(ctx, "creatures", analysis::figures_table(world, &creatures));
    }
}
