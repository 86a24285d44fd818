//! The Diff panel: the world on screen against another turn or another save.

use std::{collections::BTreeSet, path::PathBuf};

use egui::{RichText, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;
use watchpost_avanor::{AvanorSimulation, analysis, sim::World};
use watchpost_core::{
    diff::{Aspect, Change, Diff},
    explanation::Phrase,
    simulation::Turn,
    timeline::Lineage,
};
use watchpost_engine::open::{open, read_file};

use super::cache::Cache;
use crate::window::{
    session::{Command, Panel, Session},
    system::{Job, Watched, Watcher},
    tools::{Tool, export_heading, phrase},
    widgets::{Colours, PathField, callout, empty},
};

/// What the world on screen is compared with.
#[derive(Clone, PartialEq)]
enum Other {
    Turn(Turn, Lineage),
    File(PathBuf),
}

#[derive(Default)]
pub struct DiffPanel {
    is_with_file: bool,
    turn: Turn,
    path: PathField,
    wanted: Option<Other>,
    loading: Option<Job<Result<World, String>>>,
    other: Option<Result<World, String>>,
    diff: Cache<u64, Diff>,
    hidden: BTreeSet<Aspect>,
    /// `Some(None)` if there is no save to watch, or it cannot be watched.
    watcher: std::cell::OnceCell<Option<Watcher>>,
    is_rewritten: bool,
}

impl DiffPanel {
    fn load(&mut self, ctx: &egui::Context, other: Other, session: &Session<AvanorSimulation>) {
        (self.wanted, self.other, self.diff) = (Some(other.clone()), None, Cache::default());
        let mut recording = session.timeline.recording();
        let options = session.source.options.clone();
        self.loading =
            Some(Job::spawn(ctx, "Reading the other world", move |progress| match other {
                Other::Turn(turn, _) => {
                    recording.go_to(turn, progress).map_err(|error| error.to_string())?;
                    Ok(recording.sim().world().clone())
                }
                Other::File(path) => {
                    let opened = open(&path, &options).map_err(|error| error.to_string())?;
                    let run = opened.document.avanor().ok_or("That file is a Quake 2 level.")?;
                    Ok(run.world().clone())
                }
            }));
    }

    fn controls(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        let first = session.timeline.first_turn();
        let last = session.timeline.last_turn();
        self.turn = self.turn.clamp(first, last);
        ui.horizontal(|ui| {
            ui.weak(format!("Compare turn {} with", session.game().world().turn()));
            let label = ui.radio_value(&mut self.is_with_file, false, "the start of turn");
            let turn = egui::DragValue::new(&mut self.turn.0).range(first.0..=last.0);
            ui.add_enabled(!self.is_with_file, turn).labelled_by(label.id);
            ui.radio_value(&mut self.is_with_file, true, "another save");
        });
        let turn = Other::Turn(self.turn, session.timeline.lineage());
        if !self.is_with_file {
            if self.wanted.as_ref() != Some(&turn) && self.loading.is_none() {
                self.load(ui.ctx(), turn, session);
            }
        } else if self.path.show(ui, "Other save", rfd::FileDialog::pick_file) {
            self.load(ui.ctx(), Other::File(self.path.path()), session);
        } else if matches!(self.wanted, Some(Other::Turn(..))) {
            (self.wanted, self.loading, self.other) = (None, None, None);
        }
    }
}

fn changes(ui: &mut Ui, changes: &[&Change], session: &Session<AvanorSimulation>) {
    let colours = Colours::of(ui);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    let table = TableBuilder::new(ui)
        .striped(true)
        .auto_shrink(false)
        .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
        .columns(Column::exact(66.0), 1)
        .column(Column::exact(150.0).clip(true))
        .column(Column::exact(76.0))
        .column(Column::remainder().clip(true));
    let table = table.header(19.0, |mut row| {
        for title in ["change", "creature", "field", "before → after"] {
            row.col(|ui| drop(ui.weak(title)));
        }
    });
    table.body(|body| {
        body.rows(19.0, changes.len(), |mut row| {
            let change = changes[row.index()];
            let colour = match change.aspect {
                Aspect::Appeared => colours.good,
                Aspect::Died => colours.bad,
                Aspect::Flags | Aspect::Post => colours.warning,
                _ => colours.weak,
            };
            row.col(|ui| drop(ui.label(RichText::new(change.aspect.name()).color(colour))));
            row.col(|ui| {
                phrase(ui, session, &Phrase::default().and(change.who.clone()), colours.text);
            });
            row.col(|ui| drop(ui.weak(change.field)));
            row.col(|ui| drop(ui.label(change.describe())));
        });
    });
}

impl Tool<AvanorSimulation> for DiffPanel {
    fn has_panel(&self, panel: Panel, _: &Session<AvanorSimulation>) -> bool {
        panel == Panel::Diff
    }

    fn tick(&mut self, ctx: &egui::Context, session: &Session<AvanorSimulation>) {
        if let Some(outcome) = Job::take_outcome(&mut self.loading) {
            self.other = Some(outcome.unwrap_or_else(|panic| Err(panic.to_string())));
        }
        if let Some((path, save)) = session.source.path.as_ref().zip(session.source.save.as_ref())
            && let Some(watcher) =
                self.watcher.get_or_init(|| Watcher::new(ctx, Watched::file(path)?).ok())
            && watcher.take_change(ctx)
        {
            self.is_rewritten = read_file(path).is_ok_and(|file| file != save.bytes.file());
        }
    }

    fn is_busy(&self) -> bool {
        self.loading.is_some()
    }

    fn banner(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        let Some(path) = session.source.path.as_ref().filter(|_| self.is_rewritten) else { return };
        callout(ui, Icon::RefreshCw, Colours::of(ui).accent, |ui| {
            ui.horizontal(|ui| {
                ui.label(format!("{} has been written again.", session.source.title));
                if ui.button("Reload").clicked() {
                    session.command(Command::Reopen);
                }
                if ui.button("Show what changed").clicked() {
                    (self.is_with_file, self.path) = (true, PathField::at(path));
                    self.load(ui.ctx(), Other::File(path.clone()), session);
                    session.reveal(Panel::Diff);
                }
                self.is_rewritten &= !ui.button("Ignore").clicked();
            });
        });
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        self.controls(ui, session);
        ui.separator();
        let (other, shown) = match &self.other {
            Some(Ok(other)) => (other, session.game().world()),
            Some(Err(error)) => return drop(ui.colored_label(ui.visuals().error_fg_color, error)),
            None if self.loading.is_some() => return empty(ui, "Reading…"),
            None => {
                return empty(ui, "Type a path and press Enter, or browse for a save.");
            }
        };
        // The earlier world goes first. If both are at the same time, another turn goes before the
        // world on screen, which is an edit of it, and another file goes after.
        let is_other_earlier =
            (other.schedule.time, self.is_with_file) < (shown.schedule.time, true);
        let diff = self.diff.get(session.revision(), || {
            if is_other_earlier {
                analysis::diff(other, shown)
            } else {
                analysis::diff(shown, other)
            }
        });
        let visible: Vec<_> =
            diff.changes.iter().filter(|change| !self.hidden.contains(&change.aspect)).collect();
        let table =
            || Diff { changes: visible.iter().copied().cloned().collect(), ..*diff }.table();
        export_heading(
            ui,
            session,
            &format!("Changes from turn {} to turn {}", diff.turns[0], diff.turns[1]),
            None,
            table,
        );
        if diff.changes.is_empty() {
            return empty(ui, "No creature differs.");
        }
        ui.horizontal_wrapped(|ui| {
            for (aspect, count) in Aspect::ALL.map(|aspect| (aspect, diff.count(aspect))) {
                let label = format!("{} {count}", aspect.name());
                if count > 0
                    && ui.checkbox(&mut !self.hidden.contains(&aspect), label).changed()
                    && !self.hidden.remove(&aspect)
                {
                    self.hidden.insert(aspect);
                }
            }
        });
        changes(ui, &visible, session);
    }
}
