//! The calls to scripts that a decision made, a row each.

use egui::{Frame, Margin, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    debugging::{Aim, ScriptCall, Trace},
    explanation::Phrase,
    game::Game,
    say,
    timeline::Lineage,
};

use crate::window::{
    session::Session,
    system::Job,
    tools::phrase,
    widgets::{Colours, icon_button},
};

/// An `isEnemy` hook is called for everyone in sight, so only this many calls are listed at first.
const LISTED_AT_FIRST: usize = 4;
const MOST_LISTED: usize = 100;

#[derive(Default)]
pub(super) struct HookRows {
    /// The calls whose traces are known or are being made.
    calls: Vec<ScriptCall>,
    /// They are of this run. Another may have calls that look the same, and do something else.
    lineage: Option<Lineage>,
    traces: Vec<Option<Trace>>,
    tracing: Option<Job<Vec<Option<Trace>>>>,
    is_unfolded: bool,
}

impl HookRows {
    pub(super) fn is_busy(&self) -> bool {
        self.tracing.is_some()
    }

    pub(super) fn tick<G: Game>(&mut self, session: &Session<G>) {
        if let Some(traces) = session.take_result(&mut self.tracing) {
            self.traces = traces;
        }
    }

    pub(super) fn show<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        hooks: &[ScriptCall],
    ) {
        let most = if self.is_unfolded { MOST_LISTED } else { LISTED_AT_FIRST };
        let is_listed = |(index, call): &(usize, &ScriptCall)| {
            *index < most || call.error.is_some() || !call.writes.is_empty()
        };
        let listed: Vec<_> = hooks
            .iter()
            .enumerate()
            .filter(is_listed)
            .take(MOST_LISTED)
            .map(|(_, call)| call.clone())
            .collect();
        let lineage = session.timeline.lineage();
        if self.lineage.replace(lineage) != Some(lineage) || listed != self.calls {
            (self.traces, self.tracing) = (Vec::new(), None);
            self.calls.clear();
            if !session.is_going_somewhere() {
                self.trace(ui, listed.clone());
            }
        }
        for (index, call) in listed.iter().enumerate() {
            row(ui, session, call, self.traces.get(index).and_then(Option::as_ref));
        }
        if hooks.len() > listed.len() && !self.is_unfolded {
            self.is_unfolded =
                ui.small_button(format!("{} more calls", hooks.len() - listed.len())).clicked();
        }
    }

    fn trace(&mut self, ui: &Ui, calls: Vec<ScriptCall>) {
        self.calls.clone_from(&calls);
        self.tracing = (!calls.is_empty()).then(|| {
            Job::spawn(ui.ctx(), "Following the hooks", move |progress| {
                calls.iter().map(|call| Trace::of(call, &Aim::Step(0), progress).ok()).collect()
            })
        });
    }
}

fn row<G: Game>(ui: &mut Ui, session: &Session<G>, call: &ScriptCall, trace: Option<&Trace>) {
    let (colours, names) = (Colours::of(ui), |handle| session.game().name_handle(handle));
    let colour = if call.error.is_some() { colours.bad } else { colours.violet };
    Frame::new().fill(colours.tint(colour)).corner_radius(4).inner_margin(Margin::same(3)).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let name = format!("Open {} in the Script tab", call.function);
                let mut is_opened =
                    icon_button(ui, Icon::FileCode, &name, false).on_hover_text(name).clicked();
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.spacing_mut().interact_size.y = 0.0;
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing.x = 0.0;
                        is_opened |= ui.link(call.function.as_str()).clicked();
                        phrase(
                            ui,
                            session,
                            &say!["(", Phrase::joined(call.argument_phrases(&names), ", "), ")"],
                            colours.strong,
                        );
                    });
                    phrase(
                        ui,
                        session,
                        &call.outcome(&names),
                        if call.error.is_some() { colours.bad } else { colours.text },
                    );
                    if let Some(trace) = trace {
                        phrase(ui, session, &trace.summary(&names), colours.weak);
                    }
                });
                if is_opened {
                    session.show_call(call, Aim::usual(call));
                }
            });
        },
    );
}
