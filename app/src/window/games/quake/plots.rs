//! The Plots panel: each monster's figures over the run so far.

use egui::{Context, Ui};
use egui_plot::{Corner, Legend, Line, LineStyle, Plot, VLine};
use strum::IntoEnumIterator as _;
use watchpost_core::{
    progress::Cancelled,
    simulation::{Simulation as _, Turn},
    timeline::Lineage,
};
use watchpost_quake::{
    analysis::{self, Measure, Series},
    sim::{World, monster::Mode, space::whole},
};

use super::look::mode_colour;
use crate::window::{
    session::{Panel, Request, Session},
    system::Job,
    tools::{Tool, export_heading},
    widgets::{Colours, empty},
};

/// With more lines than this, only the selection's is named.
const MOST_NAMED: usize = 12;

#[derive(Default)]
pub(super) struct Plots {
    measure: Measure,
    /// What was last asked for, up to which tick.
    asked: Option<(Measure, Lineage, Turn)>,
    job: Option<Job<Result<Vec<Series>, Cancelled>>>,
    series: Vec<Series>,
}

impl Plots {
    fn refresh(&mut self, ctx: &Context, session: &Session<World>) {
        let timeline = &session.timeline;
        let span = [timeline.first_turn(), timeline.last_turn()];
        let measure = self.measure;
        let wanted = Some((measure, timeline.lineage(), span[1]));
        if self.asked == wanted || self.job.is_some() {
            return;
        }
        if self.asked.is_some_and(|(before, ..)| before != measure) {
            self.series.clear();
        }
        self.asked = wanted;
        let recording = timeline.recording();
        self.job = Some(Job::spawn(ctx, "The plot", move |progress| {
            analysis::history(recording, span, measure, progress)
        }));
    }

    fn plot(&self, ui: &mut Ui, session: &Session<World>) {
        let colours = Colours::of(ui);
        let plot = Plot::new(("quake", self.measure))
            .legend(Legend::default().position(Corner::LeftTop).background_alpha(0.9))
            .x_axis_label("tick")
            .y_axis_label(self.measure.name())
            .include_y(0.0)
            .allow_scroll(false);
        let shown = plot.show(ui, |plot| {
            for series in &self.series {
                let is_selected = series.monster.is_some() && series.monster == session.selected();
                let name = if is_selected || self.series.len() <= MOST_NAMED {
                    series.name.as_str()
                } else {
                    ""
                };
                let line = Line::new(name, series.points.clone());
                plot.line(match Mode::from_name(&series.name) {
                    Some(mode) => line.color(mode_colour(mode, colours)).width(2.0),
                    None if is_selected => line.color(colours.strong).width(3.0),
                    None => line.width(1.2),
                });
            }
            let now = VLine::new("", session.game().turn().0 as f64);
            plot.vline(now.color(colours.weak).style(LineStyle::dashed_loose()));
            plot.pointer_coordinate()
        });
        if let Some(at) = shown.inner.filter(|_| shown.response.clicked()) {
            let turn = Turn(u64::try_from(whole(at.x)).unwrap_or(0));
            let turn = turn.clamp(session.timeline.first_turn(), session.timeline.last_turn());
            session.send(Request::Seek(turn.into()));
        }
    }
}

impl Tool<World> for Plots {
    fn has_panel(&self, panel: Panel, _: &Session<World>) -> bool {
        panel == Panel::Plots
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<World>) {
        ui.horizontal_wrapped(|ui| {
            for measure in Measure::iter() {
                ui.selectable_value(&mut self.measure, measure, measure.name());
            }
            ui.weak("Click the plot to go to a tick.");
        });
        ui.separator();
        if session.timeline.first_turn() == session.timeline.last_turn() {
            return empty(ui, "Step or play some ticks to plot them.");
        }
        self.refresh(ui.ctx(), session);
        let picture = ui.available_rect_before_wrap();
        export_heading(ui, session, self.measure.name(), Some(picture), || {
            analysis::history_table(&self.series)
        });
        self.plot(ui, session);
    }

    fn tick(&mut self, _: &Context, session: &Session<World>) {
        if let Some(Ok(series)) = session.take_result(&mut self.job) {
            self.series = series;
        }
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }
}
