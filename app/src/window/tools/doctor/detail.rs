//! One finding in full, with its fix; or what each rule switch cures.

use egui::{Button, Frame, Label, Margin, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::Phrase,
    findings::{Finding, Fix, Proof, Severity, SourceChange, Written},
    game::Game,
};

use super::{examination::Examination, patching::Patching};
use crate::window::{
    session::{Panel, Request, Session},
    tools::common::{ladder::ladder, phrase::phrase},
    widgets::{Colours, icon_button, icon_text, property, with_icon},
};

const MOST_LINES: usize = 40;

pub(super) fn finding<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    exam: &Examination<G::Edit>,
    finding: &Finding<G::Edit>,
    patching: &mut Patching,
) {
    let colours = Colours::of(ui);
    phrase(ui, session, &finding.message, colours.strong);
    if let Some(rate) = finding.rate.filter(|_| !finding.seeds.is_empty()) {
        ui.weak(format!("It shows in {} of {} seeds.", rate.shown, rate.seeds));
    }
    if let Some(scenario) = &finding.scenario
        && ui.button(with_icon(Icon::Play, "Play the scenario that shows it")).clicked()
    {
        session.send(Request::Play(Box::new(scenario.clone())));
        session.reveal(Panel::Scenario);
    }
    if let Some(fix) = &finding.fix {
        offer(ui, session, exam, fix);
        if !fix.patches().is_empty() {
            patching.offer(ui, session, fix);
        }
    }
    if finding.severity == Severity::Stuck {
        let since = finding.since.map(|turn| {
            Phrase::default()
                .and(if turn > session.game().turn() {
                    "Will be stuck from "
                } else {
                    "Stuck since "
                })
                .and(exam.date(turn, session))
                .and(". ")
        });
        phrase(ui, session, &since.unwrap_or_default().and(finding.fault.describe()), colours.weak);
    }
    let changes = match finding.fix.as_ref().map(|fix| &fix.written) {
        Some(Written::ByHand(changes)) => &changes[..],
        _ => &[],
    };
    let is_shown = |origin| changes.iter().any(|change| change.origin.as_ref() == Some(origin));
    if !finding.origins.iter().all(is_shown) {
        let rest = finding.origins.len().saturating_sub(MOST_LINES);
        let lines = Phrase::joined(finding.origins.iter().take(MOST_LINES).cloned(), ", ");
        property(ui, "Comes from", |ui| {
            phrase(
                ui,
                session,
                &lines.and((rest > 0).then(|| format!(" and {rest} more"))),
                colours.text,
            );
        });
    }
    if let Some(trace) = &finding.trace {
        ladder(ui, session, &trace.lines);
    }
}

pub(super) fn applied<G: Game>(ui: &mut Ui, session: &Session<G>, fix: &Fix<G::Edit>) {
    let colours = Colours::of(ui);
    let done = Phrase::default().and("Applied on this branch: ").and(fix.summary.clone()).and(".");
    phrase(ui, session, &done, colours.good);
    if session.original.as_ref().is_some_and(|save| G::original_file(save).is_exportable) {
        ui.label("To keep it in this save, use File, Export to the game.");
    }
    let changes = fix.source_changes();
    if !changes.is_empty() {
        ui.label("To make it last in new games, change the source:");
    }
    for change in &changes {
        source_change(ui, session, change);
    }
}

/// The fix, the button that applies it, any code to show, and how it fared.
pub(super) fn offer<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    exam: &Examination<G::Edit>,
    fix: &Fix<G::Edit>,
) {
    let is_patched = !fix.patches().is_empty();
    let colours = Colours::of(ui);
    ui.horizontal_top(|ui| {
        if fix.edits.is_empty() {
            ui.label(icon_text(Icon::Wrench).color(colours.weak));
        } else {
            let hint = format!(
                "Goes to {} {} and makes the change on a new branch. Undo takes it back.",
                G::TURN,
                fix.at
            );
            let button =
                Button::new(with_icon(Icon::Wrench, "Apply fix")).selected(fix.is_verified());
            if ui.add(button).on_hover_text(hint).clicked() {
                exam.apply(fix, session);
            }
        }
        ui.vertical(|ui| {
            phrase(
                ui,
                session,
                &Phrase::default().and("Fix: ").and(fix.summary.clone()).and("."),
                colours.text,
            );
            if let Written::ByHand(changes) = &fix.written {
                for change in changes {
                    source_change(ui, session, change);
                }
            }
            let (lead, seen, colour) = match &fix.proof {
                Proof::Verified(seen) if is_patched || fix.edits.is_empty() => {
                    ("Verified: ", seen, colours.good)
                }
                Proof::Verified(seen) => ("Verified on a branch: ", seen, colours.good),
                Proof::Failed(why) => ("Not verified: ", why, colours.warning),
                Proof::Untried => return,
            };
            let stop = (!seen.to_string().ends_with('.')).then_some(".");
            phrase(ui, session, &Phrase::default().and(lead).and(seen.clone()).and(stop), colour);
        });
    });
}

fn source_change<G: Game>(ui: &mut Ui, session: &Session<G>, source: &SourceChange) {
    let colours = Colours::of(ui);
    Frame::new()
        .fill(colours.backdrop)
        .corner_radius(5)
        .inner_margin(Margin::symmetric(8, 5))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                phrase(ui, session, &source.heading(), colours.weak);
                if icon_button(ui, Icon::Copy, "Copy the code", false)
                    .on_hover_text("Copy the code")
                    .clicked()
                {
                    ui.ctx().copy_text(source.text.clone());
                }
            });
            ui.add(Label::new(RichText::new(&source.text).monospace()).wrap());
        });
}

pub(super) fn switches<G: Game>(ui: &mut Ui, session: &Session<G>, exam: &Examination<G::Edit>) {
    let colours = Colours::of(ui);
    let stuck = exam.report.count(Severity::Stuck);
    ui.weak("Each engine rule was switched alone, on a branch of its own.");
    for cure in &exam.report.rule_trials {
        ui.horizontal_top(|ui| {
            if ui.button("Switch").on_hover_text("Changes this rule on a new branch").clicked() {
                session.send(Request::Seek(exam.target(exam.from.turn)));
                session.send(Request::Edit(vec![cure.edit.clone()]));
            }
            ui.vertical(|ui| {
                let title = RichText::new(format!("{}: {}", cure.key, cure.rule));
                ui.label(if cure.helps() { title.strong() } else { title });
                phrase(
                    ui,
                    session,
                    &cure.describe(stuck),
                    if cure.cured.is_empty() { colours.weak } else { colours.good },
                );
            });
        });
    }
}
