//! What happens many times in a run: deaths by their cause, and actions by what decided them.

use std::{collections::BTreeMap, fmt::Display};

use egui::{CollapsingHeader, Label, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::experiment::{Frequencies, Metric, Quantity, Unit, VariantResults};

use super::{opened_run::WantedRun, snapshot::Snapshot};
use crate::window::widgets::{Colours, callout, cell, empty, share_bar, title_with_summary};

/// Sections after this many start out folded.
const OPEN_AT_FIRST: usize = 3;
/// Narrower than this, a template's two lists go one above the other.
const TWO_COLUMNS_WIDTH: f32 = 900.0;

pub(super) fn deaths(ui: &mut Ui, snapshot: &Snapshot, variant: usize) -> Option<WantedRun> {
    let results = &snapshot.results.variants[variant];
    let mut sides: Vec<_> =
        results.sides.iter().filter(|(_, side)| side.deaths.total() > 0).collect();
    sides.sort_by_key(|(_, side)| std::cmp::Reverse(side.deaths.total()));
    if sides.is_empty() {
        empty(ui, "Nobody died in these runs.");
        return None;
    }
    let mut wanted = None;
    ScrollArea::vertical().id_salt("deaths").auto_shrink(false).show(ui, |ui| {
        for (name, side) in sides {
            let summary = per_run(side.deaths.total(), "deaths", results);
            section(ui, &snapshot.side_title(name), &summary, true, |ui| {
                if let Some(seed) = list(ui, "Cause", &side.deaths) {
                    let survivors = Quantity::Side(name.clone(), Metric::Survivors);
                    wanted = Some(WantedRun::new(variant, seed, Some(&survivors)));
                }
            });
        }
    });
    wanted
}

pub(super) fn decisions(ui: &mut Ui, snapshot: &Snapshot, variant: usize) -> Option<WantedRun> {
    let results = &snapshot.results.variants[variant];
    if results.decisions.is_empty() {
        empty(ui, "Nobody acted in these runs.");
        return None;
    }
    let colours = Colours::of(ui);
    let mut seed = None;
    ScrollArea::vertical().id_salt("decisions").auto_shrink(false).show(ui, |ui| {
        let unused = idle_for_everyone(results);
        if !unused.is_empty() {
            callout(ui, Icon::FlagOff, colours.warning, |ui| {
                ui.label(format!(
                    "Never decided anyone's action in these runs: {}.",
                    unused.join(", ")
                ));
            });
        }
        for (index, (template, decisions)) in results.decisions.iter().enumerate() {
            let idle = decisions.idle_flags();
            let actions = per_run(decisions.choices.total(), "actions", results);
            let summary = match idle.len() {
                0 => actions,
                1 => format!("{actions}; 1 flag never mattered"),
                count => format!("{actions}; {count} flags never mattered"),
            };
            section(ui, template, &summary, index < OPEN_AT_FIRST, |ui| {
                if !idle.is_empty() {
                    ui.colored_label(
                        colours.warning,
                        format!("Never mattered: {}", idle.join(", ")),
                    );
                }
                let lists = [("Choice", &decisions.choices), ("Flag", &decisions.flags)];
                let columns = if ui.available_width() >= TWO_COLUMNS_WIDTH { 2 } else { 1 };
                ui.columns(columns, |uis| {
                    for (place, (kind, counts)) in lists.into_iter().enumerate() {
                        seed = list(&mut uis[place % columns], kind, counts).or(seed);
                    }
                });
            });
        }
    });
    seed.map(|seed| WantedRun::new(variant, seed, None))
}

/// The flags that some template had, and that decided nothing for any.
fn idle_for_everyone(results: &VariantResults) -> Vec<&'static str> {
    let mut counts = BTreeMap::<_, u64>::new();
    for (flag, frequency) in results.decisions.values().flat_map(|decisions| decisions.flags.all())
    {
        *counts.entry(flag).or_default() += frequency.count;
    }
    counts.into_iter().filter(|&(_, count)| count == 0).map(|(flag, _)| flag).collect()
}

fn per_run(total: u64, things: &str, results: &VariantResults) -> String {
    let mean = total as f64 / results.sound_runs().max(1) as f64;
    format!("{} {things} a run", Unit::Number.digits(mean))
}

fn section(ui: &mut Ui, title: &str, summary: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    let text = title_with_summary(ui, title, summary);
    CollapsingHeader::new(text).id_salt(title).default_open(is_open).show_unindented(ui, contents);
    ui.separator();
}

/// Returns the seed of a row that was clicked.
fn list<K: Ord + Clone + Display>(ui: &mut Ui, kind: &str, counts: &Frequencies<K>) -> Option<u64> {
    /// Enough for the longest flag.
    const NAME_WIDTH: f32 = 170.0;
    const FIXED_WIDTH: f32 = 290.0;
    let rows: Vec<_> =
        counts.all().into_iter().filter(|(_, frequency)| frequency.count > 0).collect();
    if rows.is_empty() {
        return None;
    }
    let room = (ui.available_width() - FIXED_WIDTH).max(120.0);
    let name_width = room.min(NAME_WIDTH);
    let bar_width = (room - name_width).min(340.0);
    ui.horizontal(|ui| {
        let columns = [
            (kind, name_width),
            ("", bar_width),
            ("Share (95% interval)", 130.0),
            ("Count", 56.0),
            ("Most in", 70.0),
        ];
        for (title, width) in columns {
            cell(ui, width, |ui| ui.label(RichText::new(title).small().weak()));
        }
    });
    let mut clicked = None;
    for (name, frequency) in rows {
        ui.horizontal(|ui| {
            cell(ui, name_width, |ui| ui.add(Label::new(name.to_string()).truncate()));
            cell(ui, bar_width, |ui| share_bar(ui, frequency.share.mean, Colours::of(ui).accent));
            cell(ui, 130.0, |ui| ui.label(frequency.share.text(Unit::Share)));
            cell(ui, 56.0, |ui| ui.weak(frequency.count.to_string()));
            if let Some(seed) = frequency.example
                && ui.link(format!("seed {seed}")).on_hover_text("Open that run").clicked()
            {
                clicked = Some(seed);
            }
        });
    }
    clicked
}
