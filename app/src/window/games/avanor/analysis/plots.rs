//! The Plots panel: its pages, and the export of the creature table.

use egui::Ui;
use strum::IntoEnumIterator as _;
use watchpost_avanor::{AvanorSimulation, analysis};

use super::{
    all_stats, flee::FleePage, over_time::OverTime, population::Population, stat_curves::StatCurves,
};
use crate::window::{
    session::{Command, ExportOffer, Panel, Request, Session, ShellRequest},
    tools::Tool,
    widgets::empty,
};

#[derive(Clone, Copy, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
enum Page {
    #[default]
    #[strum(serialize = "Eight stats")]
    AllStats,
    Histogram,
    Scatter,
    #[strum(serialize = "Flag usage")]
    Flags,
    #[strum(serialize = "Over time")]
    OverTime,
    #[strum(serialize = "Stat worth")]
    StatCurves,
    #[strum(serialize = "Will it flee?")]
    Flee,
}

#[derive(Default)]
pub(crate) struct Plots {
    page: Page,
    population: Population,
    over_time: OverTime,
    stat_curves: StatCurves,
    flee: FleePage,
}

impl Tool<AvanorSimulation> for Plots {
    fn has_panel(&self, panel: Panel, _: &Session<AvanorSimulation>) -> bool {
        panel == Panel::Plots
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for page in Page::iter() {
                let title: &str = page.into();
                ui.selectable_value(&mut self.page, page, title);
            }
        });
        ui.separator();
        match (self.page, session.selected_creature()) {
            (Page::AllStats, _) => all_stats::show(ui, session),
            (Page::Histogram, _) => self.population.histogram(ui, session),
            (Page::Scatter, _) => self.population.scatter(ui, session),
            (Page::Flags, _) => Population::flags(ui, session),
            (Page::OverTime, _) => self.over_time.show(ui, session),
            (Page::StatCurves, Some(creature)) => self.stat_curves.show(ui, creature, session),
            (Page::Flee, Some(creature)) => self.flee.show(ui, creature, session),
            (_, None) => {
                empty(ui, "Select a living creature, on the map or in the table.");
            }
        }
    }

    fn tick(&mut self, _: &egui::Context, session: &Session<AvanorSimulation>) {
        self.over_time.collect(session);
    }

    fn is_busy(&self) -> bool {
        self.over_time.is_busy()
    }

    fn inspect(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if let Some(creature) = session.selected_creature() {
            self.flee.inspect(ui, creature, session);
        }
    }

    fn offers(&self, command: Command, _: &Session<AvanorSimulation>) -> bool {
        command == Command::ExportCreatures
    }

    fn run(&mut self, _: Command, _: &egui::Context, session: &Session<AvanorSimulation>) {
        let world = session.game().world();
        let creatures: Vec<_> =
            session.filtered_rows().filter_map(|row| world.find(row.who.id)).collect();
        let table = Some(analysis::figures_table(world, &creatures));
        let offer = ExportOffer {
            markdown: None,
            title: "creatures".to_owned(),
            table,
            json: None,
            has_picture: false,
        };
        session.send(Request::Shell(ShellRequest::Export(offer)));
    }
}
