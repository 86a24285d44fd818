//! The Findings panel: its controls, and the findings grouped by root cause.

use egui::{Align, Button, DragValue, Label, Layout, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use watchpost_core::findings::{Fault, Finding, Fix, Group, Report, Severity};

use super::{Chosen, Doctor, detail, verdict::look};
use crate::window::{
    command::Command,
    game::Game,
    job::Job,
    session::Session,
    theme::Colours,
    widgets::{empty, icon_text, with_icon},
};

const MOST_TURNS: u64 = 1_000_000;

impl<G: Game> Doctor<G> {
    pub(super) fn show_panel(&mut self, ui: &mut Ui, session: &Session<G>) {
        ui.horizontal(|ui| self.controls(ui, session));
        ui.separator();
        let scrolls = std::mem::take(&mut self.scrolls);
        let Some(exam) = self.exam(session) else {
            let waiting = self.job.is_some() || session.is_running();
            return empty(
                ui,
                if waiting {
                    "The doctor is watching a copy of the world."
                } else {
                    "This world has not been examined."
                },
            );
        };
        if exam.report.findings.is_empty() {
            return match self.applied_fix(session) {
                Some(fix) => detail::applied(ui, session, fix),
                None => empty(ui, "Nobody is stuck, and the lints found nothing."),
            };
        }
        let (size, mut clicked) = (ui.available_size(), None);
        ui.horizontal_top(|ui| {
            let list_size = vec2((size.x * 0.42).min(520.0), size.y);
            ui.allocate_ui_with_layout(list_size, Layout::top_down_justified(Align::LEFT), |ui| {
                ScrollArea::vertical().id_salt("findings").auto_shrink(false).show(ui, |ui| {
                    clicked = List { chosen: self.chosen, scrolls }.show(ui, &exam.report);
                });
            });
            ui.separator();
            ui.vertical(|ui| {
                ScrollArea::vertical().id_salt("finding").auto_shrink(false).show(ui, |ui| {
                    let applied = match self.chosen {
                        Some(Chosen::Applied) => self.applied_fix(session),
                        _ => None,
                    };
                    match (applied, self.chosen_finding(session)) {
                        (Some(fix), _) => detail::applied(ui, session, fix),
                        (None, Some(finding)) => detail::finding(ui, session, exam, finding),
                        (None, None) => detail::switches(ui, session, exam),
                    }
                });
            });
        });
        match clicked {
            Some(Chosen::Finding(index)) => self.choose(index, session),
            Some(Chosen::Switches | Chosen::Applied) => self.chosen = clicked,
            None => {}
        }
    }

    fn controls(&mut self, ui: &mut Ui, session: &Session<G>) {
        if self.job.is_some() {
            return Job::show_progress(&mut self.job, ui, "Examining…");
        }
        let hint = format!(
            "Watch a copy of the world from this {} on ({})",
            G::TURN,
            Command::Examine.keys(ui.ctx())
        );
        if ui.button(with_icon(Icon::Stethoscope, "Examine")).on_hover_text(hint).clicked() {
            session.command(Command::Examine);
        }
        ui.add(
            DragValue::new(&mut self.turns)
                .range(1..=MOST_TURNS)
                .speed(10)
                .suffix(format!(" {}s", G::TURN)),
        );
        if let Some(report) = self.exam(session).map(|exam| &exam.report) {
            let (watched, from, to) = (report.watched, report.from, report.to);
            ui.add(
                Label::new(format!(
                    "Watched {watched} from {} {from} to {to}: {}.",
                    G::TURN,
                    report.summary()
                ))
                .truncate(),
            );
        }
    }
}

struct List {
    chosen: Option<Chosen>,
    scrolls: bool,
}

impl List {
    /// Returns what was clicked.
    fn show<E>(&self, ui: &mut Ui, report: &Report<E>) -> Option<Chosen> {
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut clicked = None;
        if !report.rule_trials.is_empty() {
            let helping = report.rule_trials.iter().filter(|cure| !cure.cured.is_empty()).count();
            let text = with_icon(
                Icon::ToggleRight,
                &format!(
                    "Rule switches: {helping} of {} would cure a guard",
                    report.rule_trials.len()
                ),
            );
            clicked = self.row(ui, Chosen::Switches, text, RichText::default());
        }
        for group in report.groups() {
            heading(ui, &group);
            ui.indent(group.start, |ui| {
                for (index, finding) in (group.start..).zip(group.findings) {
                    let verified = finding.fix.as_ref().is_some_and(Fix::is_verified);
                    let badge = RichText::new(if verified { "fix verified" } else { "" });
                    let badge = badge.small().color(Colours::of(ui).good);
                    clicked =
                        self.row(ui, Chosen::Finding(index), caption(finding), badge).or(clicked);
                }
            });
        }
        clicked
    }

    fn row(&self, ui: &mut Ui, row: Chosen, text: String, badge: RichText) -> Option<Chosen> {
        let is_chosen = self.chosen == Some(row);
        let response = ui.add(Button::selectable(is_chosen, text).right_text(badge).truncate());
        if is_chosen && self.scrolls {
            response.scroll_to_me(None);
        }
        response.clicked().then_some(row)
    }
}

fn heading<E>(ui: &mut Ui, group: &Group<E>) {
    let (icon, colour) = look(group.severity, Colours::of(ui));
    ui.add_space(5.0);
    ui.horizontal(|ui| {
        ui.label(icon_text(icon).color(colour)).on_hover_text(group.severity.name());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(10.0);
            if let Some(why) = group.fault.describe().filter(|_| group.severity == Severity::Stuck)
            {
                let blame = if group.fault == Fault::Content { "content" } else { "engine rule" };
                ui.label(RichText::new(blame).small().weak()).on_hover_text(why);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(group.cause.title).strong()).truncate());
            });
        });
    });
}

fn caption<E>(finding: &Finding<E>) -> String {
    match (&finding.actor, &finding.map) {
        (Some(who), Some(map)) => format!("{who} in {map}"),
        (Some(who), None) => who.to_string(),
        (None, _) => finding.message.to_string(),
    }
}
