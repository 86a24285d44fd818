//! The doctor in brief: the count in the top bar, and the selection's finding in the inspector.

use egui::{Button, Color32, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{explanation::Phrase, findings::Severity};

use super::{detail, examination::Examination};
use crate::window::{
    session::{Command, Game, Panel, Session},
    tools::common::phrase::{phrase, turn_or_before},
    widgets::{Colours, callout, with_icon},
};

pub fn look(severity: Severity, colours: Colours) -> (Icon, Color32) {
    match severity {
        Severity::Stuck => (Icon::TriangleAlert, colours.bad),
        Severity::Error => (Icon::CircleX, colours.bad),
        Severity::Warning => (Icon::CircleAlert, colours.warning),
        Severity::Note => (Icon::Info, colours.weak),
    }
}

pub fn count<G: Game>(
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

pub fn of_selection<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    exam: Option<&Examination<G::Edit>>,
) {
    let Some(actor) = session.selected() else { return };
    let colours = Colours::of(ui);
    let now = session.game().turn();
    let found = exam.and_then(|exam| Some((exam, exam.report.about(actor)?)));
    let is_stuck = found.is_some_and(|(_, finding)| finding.severity == Severity::Stuck);
    let has_begun =
        found.is_some_and(|(_, finding)| finding.since.is_none_or(|since| since <= now));
    if let Some(status) = session.game().status(actor).filter(|_| !(is_stuck && has_begun)) {
        let is_cleared = exam.is_some() && !is_stuck;
        let (icon, colour) = if is_cleared {
            (Icon::ShieldCheck, colours.good)
        } else {
            (Icon::Shield, colours.weak)
        };
        callout(ui, icon, colour, |ui| {
            let text =
                Phrase::default().and(is_cleared.then_some("Not stuck. ")).and(status).and(".");
            phrase(ui, session, &text, colours.text);
        });
    }
    let Some((exam, finding)) = found else { return };
    let (icon, colour) = look(finding.severity, colours);
    callout(ui, icon, colour, |ui| {
        let lead = match (is_stuck, has_begun) {
            (true, true) => Some("Stuck since "),
            (true, false) => Some("Will be stuck from "),
            (false, false) => Some("Ahead, on "),
            (false, true) => None,
        };
        if let Some((lead, since)) = lead.zip(finding.since) {
            let title = Phrase::default().and(lead).and(turn_or_before(since, exam.report.from));
            phrase(ui, session, &title, colours.strong);
        }
        phrase(ui, session, &finding.message, colours.text);
        finding.fix.iter().for_each(|fix| detail::offer(ui, session, exam, fix, &[]));
    });
}
