//! What more points of each stat would give the selected creature.

use egui::Ui;
use strum::IntoEnumIterator as _;
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, Curve, StatCurve},
    sim::Creature,
};
use watchpost_core::{simulation::ActorId, table::Table};

use super::{
    plot_data::{Marker, PlotData, Series, Shape},
    table,
};
use crate::window::{session::Session, widgets::Cache};

const PLOT_HEIGHT: f32 = 210.0;
const PLOT_WIDTH: f32 = 290.0;

struct Computed {
    next_steps: Table,
    tactics: Table,
    /// Each plot comes with its caption.
    plots: Vec<(PlotData, String)>,
}

#[derive(Default)]
pub(super) struct StatCurves(Cache<(u64, ActorId), Computed>);

fn plot(curve: &Curve) -> (PlotData, String) {
    let points = curve.points.iter().map(|&(x, y)| (x, y as f64));
    let plot = PlotData {
        title: format!("{} by {}", curve.output, curve.input),
        x: curve.input,
        y: curve.output,
        series: vec![Series::new(curve.output, Shape::Steps, points)],
        marker: Some(Marker { name: "now".to_owned(), x: curve.now.0, y: Some(curve.now.1) }),
        ..PlotData::default()
    };
    (plot, curve.caption().to_string())
}

impl StatCurves {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        creature: &Creature,
        session: &Session<AvanorSimulation>,
    ) {
        let Computed { next_steps, tactics, plots } =
            self.0.get((session.revision(), creature.id.guid), || Computed {
                next_steps: analysis::next_steps_table(creature),
                tactics: analysis::tactics_table(creature),
                plots: StatCurve::iter().map(|worth| plot(&worth.curve(creature))).collect(),
            });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 10.0);
            table::show(
                ui,
                session,
                &format!("What more points would buy {}", creature.who()),
                next_steps,
                None,
            );
            let across =
                (1..=3_u8).rfind(|&count| f32::from(count) * PLOT_WIDTH <= ui.available_width());
            let across = usize::from(across.unwrap_or(1));
            // The tactics take the place after the last plot.
            for first in (0..=plots.len()).step_by(across) {
                ui.add_space(10.0);
                ui.columns(across, |columns| {
                    for (index, ui) in (first..).zip(columns) {
                        if let Some((plot, caption)) = plots.get(index) {
                            plot.show(ui, session, PLOT_HEIGHT);
                            ui.vertical(|ui| ui.weak(caption));
                        } else {
                            table::show(
                                ui,
                                session,
                                "The five tactics",
                                tactics,
                                Some(creature.tactic.keyword()),
                            );
                        }
                    }
                });
            }
        });
    }
}
