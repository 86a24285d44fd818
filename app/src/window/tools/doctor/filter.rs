//! Which findings the panel lists.

use std::collections::BTreeSet;

use egui::Ui;
use watchpost_core::{
    findings::{Finding, Identity, Report},
    name::Name,
};

use crate::window::widgets::drop_down;

#[derive(Default)]
pub(super) struct Filter {
    file: Option<Name>,
    location: Option<Name>,
    only_new: bool,
    /// What was found before the last rebuild, if there has been one.
    pub before: Option<BTreeSet<Identity>>,
}

fn choose<'a>(
    ui: &mut Ui,
    any: &str,
    chosen: &mut Option<Name>,
    names: impl Iterator<Item = &'a Name>,
) {
    let names: BTreeSet<_> = names.collect();
    let shown = chosen.as_deref().unwrap_or(any).to_owned();
    drop_down(ui, &format!("Findings in {}", any.to_lowercase()), shown, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.selectable_value(chosen, None, any);
        for name in names {
            ui.selectable_value(chosen, Some(name.clone()), name.as_str());
        }
    });
}

impl Filter {
    pub(super) fn passes<E>(&self, finding: &Finding<E>) -> bool {
        finding.singles().iter().any(|single| {
            let is_new = || {
                self.before.as_ref().is_none_or(|before| !before.contains(&Identity::of(single)))
            };
            self.file
                .as_ref()
                .is_none_or(|file| single.origins.iter().any(|line| line.file == *file))
                && (self.location.is_none() || single.map == self.location)
                && (!self.only_new || is_new())
        })
    }

    /// The report with only the findings that pass.
    pub(super) fn applied_to<E: Clone>(&self, report: &Report<E>) -> Report<E> {
        let findings: Vec<_> =
            report.findings.iter().filter(|finding| self.passes(finding)).cloned().collect();
        Report { is_narrowed: findings.len() < report.findings.len(), findings, ..report.clone() }
    }

    pub(super) fn show<E>(&mut self, ui: &mut Ui, report: &Report<E>) {
        choose(
            ui,
            "Any file",
            &mut self.file,
            report.singles().flat_map(|finding| &finding.origins).map(|line| &line.file),
        );
        choose(
            ui,
            "Any place",
            &mut self.location,
            report.singles().filter_map(|finding| finding.map.as_ref()),
        );
        if self.before.is_some() {
            ui.checkbox(&mut self.only_new, "New")
                .on_hover_text("Only what was not found before the last reload");
        }
    }
}
