//! What a stat is worth to the selected creature.

use egui::Ui;
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, Curve, StatCurve},
    sim::Creature,
};
use watchpost_core::{simulation::ActorId, table::Table};

use super::{
    Memo,
    chart::{Chart, Marker, Series, Shape},
    table,
};
use crate::window::session::Session;

const CHART_HEIGHT: f32 = 190.0;
const CHART_WIDTH: f32 = 290.0;

struct Worths {
    next_steps: Table,
    tactics: Table,
    /// With their captions.
    charts: [(Chart, String); 5],
}

#[derive(Default)]
pub struct Curves(Memo<(u64, ActorId), Worths>);

fn chart(curve: &Curve) -> (Chart, String) {
    let points = curve.points.iter().map(|&(x, y)| (x, y as f64));
    let chart = Chart {
        title: format!("{} by {}", curve.output, curve.input),
        x: curve.input,
        y: curve.output,
        series: vec![Series::new(curve.output, Shape::Steps, points)],
        marker: Some(Marker { name: "now".to_owned(), x: curve.now.0, y: Some(curve.now.1) }),
    };
    (chart, curve.caption().to_string())
}

impl Curves {
    pub fn show(&mut self, ui: &mut Ui, creature: &Creature, session: &Session<AvanorSimulation>) {
        let Worths { next_steps, tactics, charts } =
            self.0.get((session.revision(), creature.id.guid), || Worths {
                next_steps: analysis::next_steps_table(creature),
                tactics: analysis::tactics_table(creature),
                charts: StatCurve::ALL.map(|worth| chart(&worth.curve(creature))),
            });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 10.0);
            table::show(
                ui,
                &format!("What more points would buy {}", creature.who()),
                next_steps,
                None,
            );
            let across =
                (1..=3_u8).rfind(|&count| f32::from(count) * CHART_WIDTH <= ui.available_width());
            let across = usize::from(across.unwrap_or(1));
            // The tactics take the place after the last chart.
            for first in (0..=charts.len()).step_by(across) {
                ui.add_space(10.0);
                ui.columns(across, |columns| {
                    for (index, ui) in (first..).zip(columns) {
                        if let Some((chart, caption)) = charts.get(index) {
                            chart.show(ui, CHART_HEIGHT);
                            ui.vertical(|ui| ui.weak(caption));
                        } else {
                            table::show(
                                ui,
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
