//! The list of findings, grouped by root cause.

use egui::{Align, Button, Label, Layout, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::findings::{Fault, Finding, Group, Report, Severity};

use super::{filter::Filter, summary::look};
use crate::window::widgets::{Colours, icon_text, with_icon};

/// What the right half of the panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chosen {
    Finding(usize),
    Switches,
    /// The selection's fix, which has yet to be put into the scripts.
    Applied,
}

pub(super) struct List<'a> {
    pub filter: &'a Filter,
    pub chosen: Option<Chosen>,
    pub scrolls: bool,
}

impl List<'_> {
    /// Returns what was clicked.
    pub(super) fn show<E>(&self, ui: &mut Ui, report: &Report<E>) -> Option<Chosen> {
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
        if !report.findings.iter().any(|finding| self.filter.passes(finding)) {
            ui.weak("No finding passes these filters.");
        }
        for group in report
            .groups()
            .filter(|group| group.findings.iter().any(|finding| self.filter.passes(finding)))
        {
            heading(ui, &group);
            ui.indent(group.start, |ui| {
                for (index, finding) in (group.start..)
                    .zip(group.findings)
                    .filter(|(_, finding)| self.filter.passes(finding))
                {
                    let colours = Colours::of(ui);
                    let (badge, colour) = match finding.fix.as_ref().filter(|it| it.is_verified()) {
                        Some(fix) if fix.side_effects.is_empty() => ("fix verified", colours.good),
                        Some(_) => ("fix has side effects", colours.warning),
                        None => ("", colours.good),
                    };
                    let badge = RichText::new(badge).small().color(colour);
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
                let fault = if group.fault == Fault::Content { "content" } else { "engine rule" };
                ui.label(RichText::new(fault).small().weak()).on_hover_text(why);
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
