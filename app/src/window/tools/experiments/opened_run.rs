//! Making one run again for the debugger, and the banner that says which it is.

use std::sync::Arc;

use egui::{Context, Label, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    experiment::{Experiment, Halt, Metric, Outcome, Quantity, Replay, SideName, Unit},
    explanation::Log,
    game::{Game, Row},
    simulation::ActorId,
};

use super::snapshot::{Snapshot, side_of};
use crate::window::{
    session::{Command, Goal, OpenedRun, Panel, Request, Session},
    system::Job,
    widgets::{Colours, callout, with_icon},
};

pub(super) type Opening<G> = Job<Result<OpenedRun<G>, Halt>>;

/// A run that the user has clicked.
pub(super) struct WantedRun {
    pub variant: usize,
    pub seed: u64,
    /// The figure that it was picked for.
    pub quantity: Option<Quantity>,
    /// How far into it to go. Without this, to its end.
    pub after_turns: Option<u64>,
}

impl WantedRun {
    pub(super) fn new(variant: usize, seed: u64, quantity: Option<&Quantity>) -> Self {
        Self { variant, seed, quantity: quantity.cloned(), after_turns: None }
    }

    pub(super) fn open<G: Game>(
        self,
        ctx: &Context,
        experiment: Arc<Experiment<G>>,
        snapshot: &Snapshot,
    ) -> Opening<G> {
        let variants = &snapshot.results.variants;
        let title = match variants.len() {
            1 => format!("Seed {}", self.seed),
            _ => format!("Seed {} of {}", self.seed, variants[self.variant].variant.name),
        };
        let figure = self.quantity.as_ref().map(|quantity| snapshot.title(quantity));
        Job::spawn(ctx, "Opening the run", move |progress| {
            let Replay { mut timeline, outcome } =
                experiment.replay(self.variant, self.seed, progress)?;
            let ending = match &outcome {
                Ok(outcome) => ending::<G>(outcome, self.quantity.as_ref().zip(figure)),
                Err(reason) => format!("It failed: {reason}"),
            };
            if let Some(turns) = self.after_turns {
                let turn = (timeline.first_turn() + turns).min(timeline.last_turn());
                _ = timeline.seek(turn, &mut Log::default());
            }
            // The first step beyond the end may have to run the scripts again.
            timeline.peek(None);
            let winner = outcome.as_ref().ok().and_then(Outcome::winner);
            let side = self.quantity.as_ref().and_then(side_of).or(winner);
            let selected = side.and_then(|side| someone_of(timeline.sim(), side));
            Ok(OpenedRun {
                timeline,
                log: Log::default(),
                title,
                ending,
                selected,
                from: Panel::Experiments,
            })
        })
    }
}

/// `It ended after 43 turns, and orc won. HP left of orc: 12.`
fn ending<G: Game>(outcome: &Outcome, figure: Option<(&Quantity, String)>) -> String {
    let length = format!("It ended after {} {}s", outcome.turns, G::TURN);
    let winner = match outcome.winner() {
        Some(winner) if G::SIDES_FIGHT => format!(", and {} won", winner.side),
        _ => String::new(),
    };
    let value = figure.and_then(|(quantity, title)| {
        let (value, unit) = match quantity {
            Quantity::Side(_, Metric::Wins) if G::SIDES_FIGHT => return None,
            Quantity::Side(side, metric) => {
                (*outcome.sides.get(side)?.metrics.get(metric)?, metric.unit())
            }
            Quantity::Measure(name) => {
                outcome.measures.get(name).map(|measured| (measured.value, measured.unit))?
            }
        };
        Some(match unit {
            Unit::Share => format!("; {title}: {}", if value > 0.0 { "yes" } else { "no" }),
            Unit::Number if value.fract() == 0.0 => format!("; {title}: {value}"),
            Unit::Number => format!("; {title}: {}", unit.digits(value)),
        })
    });
    let report = outcome.report.as_ref().map(|report| format!(" It reported: {report}"));
    format!("{length}{winner}{}.{}", value.unwrap_or_default(), report.unwrap_or_default())
}

/// One of a side who is alive, or else anyone in its location.
fn someone_of<G: Game>(game: &G, side: &SideName) -> Option<ActorId> {
    let map = game.maps().into_iter().find(|map| map.name == side.location).map(|map| map.id);
    let is_member = |row: &Row| {
        [&row.group, &row.template].contains(&&side.side) || row.who.to_string() == *side.side
    };
    let rows = game.rows().into_iter().rev();
    let here = rows.filter(|row| map.is_none_or(|map| map == row.vitals.spot.map));
    here.max_by_key(is_member).map(|row| row.who.id)
}

/// Shown in the document of an opened run.
pub(super) fn banner<G: Game>(ui: &mut Ui, session: &Session<G>) {
    let Some(run) = &session.source.run else { return };
    callout(ui, Icon::FlaskConical, Colours::of(ui).violet, |ui| {
        let buttons = |ui: &mut Ui| {
            let back = with_icon(Command::LeaveRun.about().icon, &format!("Back to {}", run.of));
            if ui.button(back).on_hover_text(Command::LeaveRun.keys(ui.ctx())).clicked() {
                session.command(Command::LeaveRun);
            }
            if run.from == Panel::Experiments
                && ui.button(with_icon(Icon::ChartColumn, "Results")).clicked()
            {
                session.reveal(Panel::Experiments);
            }
            if ui.button(with_icon(Icon::Play, "Watch from the start")).clicked() {
                session.send(Request::Seek(session.timeline.origin().into()));
                session.send(Request::RunToward(Goal::Playing(0.0)));
                session.reveal(Panel::Map);
            }
        };
        let words = |ui: &mut Ui| {
            ui.add(
                Label::new(RichText::new(format!("{}.", session.source.title)).strong()).truncate(),
            );
            ui.add(Label::new(&run.ending).truncate());
        };
        egui::Sides::new().shrink_left().show(ui, words, buttons);
    });
}
