//! The doctor in brief: the count in the top bar, and the selection's finding in the inspector.

use egui::{Button, Color32, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::Phrase,
    findings::{Finding, Severity},
    game::Game,
    say,
};

use super::{detail, examination::Examination};
use crate::window::{
    session::{Command, Panel, Session},
    tools::common::phrase::phrase,
    widgets::{Colours, callout, with_icon},
};

pub(super) fn look(severity: Severity, colours: Colours) -> (Icon, Color32) {
    match severity {
        Severity::Stuck => (Icon::TriangleAlert, colours.bad),
        Severity::Error => (Icon::CircleX, colours.bad),
        Severity::Warning => (Icon::CircleAlert, colours.warning),
        Severity::Note => (Icon::Info, colours.weak),
    }
}

pub(super) fn count<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    exam: Option<&Examination<G::Edit>>,
    is_busy: bool,
) {
    let colours = Colours::of(ui);
    let stuck = exam.map(|exam| exam.report.count(Severity::Stuck));
    let (icon, text, colour) = match stuck {
        _ if is_busy => (Icon::Stethoscope, "examining".to_owned(), colours.weak),
        None => (Icon::Stethoscope, "not examined".to_owned(), colours.weak),
        Some(0) => (Icon::CircleCheck, "0 stuck".to_owned(), colours.good),
        Some(count) => (Icon::TriangleAlert, format!("{count} stuck"), colours.bad),
    };
    let button =
        Button::new(RichText::new(with_icon(icon, &text)).color(colour)).fill(colours.tint(colour));
    let hint = format!(
        "Show the doctor's findings. {} goes to the next.",
        Command::NextFinding.keys(ui.ctx())
    );
    if ui.add(button).on_hover_text(hint).clicked() {
        session.reveal(Panel::Findings);
    }
}

/// A line or two about the selection, or about the world if there is none.
pub(super) fn verdict<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    exam: Option<&Examination<G::Edit>>,
    is_busy: bool,
) {
    let colours = Colours::of(ui);
    let actor = session.selected();
    if actor.is_some() && actor == session.game().hero() {
        return;
    }
    let is_stuck = |finding: &&Finding<G::Edit>| finding.severity == Severity::Stuck;
    let finding =
        exam.zip(actor).and_then(|(exam, actor)| exam.report.about(actor)).filter(is_stuck);
    let status = actor.and_then(|actor| session.game().status(actor));
    let ((icon, colour), text) = match (exam, finding) {
        (_, Some(finding)) => {
            let lead = match finding.since {
                Some(since) if since > session.game().turn() => {
                    say!["Will be stuck from ", since, ". "]
                }
                _ if finding.cause.title.starts_with("Stuck") => say![],
                _ => say!["Stuck. "],
            };
            (look(Severity::Stuck, colours), say![lead, finding.cause.title, "."])
        }
        (Some(exam), None) if actor.is_none() => {
            let worst = exam.report.findings.first().map(|finding| look(finding.severity, colours));
            (
                worst.unwrap_or((Icon::ShieldCheck, colours.good)),
                say![
                    "The doctor: ",
                    exam.report.summary(),
                    ".",
                    Phrase::joined(
                        exam.report.tallies.iter().map(|tally| say![" ", tally.clone()]),
                        ""
                    )
                ],
            )
        }
        (Some(_), None) => match status {
            Some(status) => ((Icon::ShieldCheck, colours.good), say!["Not stuck. ", status, "."]),
            None => (
                (Icon::Shield, colours.weak),
                say!["It has no duty, so the doctor does not watch it."],
            ),
        },
        (None, None) => {
            let lead = if is_busy { "Being examined. " } else { "Not examined. " };
            ((Icon::Stethoscope, colours.weak), say![lead, status.map(|status| say![status, "."])])
        }
    };
    callout(ui, icon, colour, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().button_padding.y = 0.0;
        ui.with_layout(egui::Layout::right_to_left(egui::Align::TOP), |ui| {
            let fix = finding
                .and_then(|finding| finding.fix.as_ref())
                .filter(|fix| !fix.edits.is_empty());
            if let Some((exam, fix)) = exam.zip(fix) {
                let hint = format!("On a new branch: {}. Undo takes it back.", fix.summary);
                if ui
                    .add(Button::new(with_icon(Icon::Wrench, "Fix")).selected(fix.is_verified()))
                    .on_hover_text(hint)
                    .clicked()
                {
                    exam.apply(fix, session);
                }
            }
            ui.vertical(|ui| phrase(ui, session, &text, colours.strong));
        });
    });
}

pub(super) fn of_selection<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    exam: Option<&Examination<G::Edit>>,
) {
    let Some((exam, actor)) = exam.zip(session.selected()) else { return };
    let Some(finding) = exam.report.about(actor) else { return };
    let colours = Colours::of(ui);
    let is_stuck = finding.severity == Severity::Stuck;
    let has_begun = finding.since.is_none_or(|since| since <= session.game().turn());
    let (icon, colour) = look(finding.severity, colours);
    callout(ui, icon, colour, |ui| {
        let lead = match (is_stuck, has_begun) {
            (true, true) => Some("Stuck since "),
            (true, false) => Some("Will be stuck from "),
            (false, false) => Some("Ahead, on "),
            (false, true) => None,
        };
        if let Some((lead, since)) = lead.zip(finding.since) {
            let title = Phrase::default().and(lead).and(exam.date(since, session));
            phrase(ui, session, &title, colours.strong);
        }
        phrase(ui, session, &finding.message, colours.text);
        finding.fix.iter().for_each(|fix| detail::offer(ui, session, exam, fix));
    });
}
