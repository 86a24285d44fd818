//! The Diff panel: choosing the other world, and reading it on another thread.

use std::{cell::OnceCell, collections::BTreeSet, path::PathBuf};

use egui::Ui;
use lucide_icons::Icon;
use strum::IntoEnumIterator as _;
use watchpost_core::{
    authoring::Watched,
    diff::{Aspect, Diff},
    game::{Game, read_file},
    simulation::Turn,
    timeline::{BranchId, Lineage, Moment},
};
use watchpost_games::open_as;

use super::table;
use crate::window::{
    session::{Command, Panel, Session},
    system::{Job, Watcher},
    tools::{
        common::{export_heading::export_heading, watch_stopped::watch_stopped},
        tool::Tool,
    },
    widgets::{Colours, PathField, Pick, callout, drop_down, empty},
};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Turn,
    Branch,
    File,
}

/// What the world on screen is compared with.
#[derive(Clone, PartialEq)]
enum Other {
    Turn(Turn, Lineage),
    /// Another branch, run as far into the turn as the first of these lineages is at this moment.
    Branch(BranchId, [Lineage; 2], Moment),
    File(PathBuf),
}

pub(crate) struct DiffPanel<G> {
    mode: Mode,
    turn: Turn,
    branch: Option<BranchId>,
    path: PathField,
    wanted: Option<Other>,
    loading: Option<Job<Result<G, String>>>,
    other: Option<Result<G, String>>,
    /// The diff is kept with the revision of the world that it was made for.
    diff: Option<(u64, Diff)>,
    hidden: BTreeSet<Aspect>,
    /// `Some(None)` if there is no save to watch.
    watcher: OnceCell<Option<Watcher>>,
    is_rewritten: bool,
}

impl<G> Default for DiffPanel<G> {
    fn default() -> Self {
        Self {
            mode: Mode::Turn,
            turn: Turn::default(),
            branch: None,
            path: PathField::default(),
            wanted: None,
            loading: None,
            other: None,
            diff: None,
            hidden: BTreeSet::new(),
            watcher: OnceCell::new(),
            is_rewritten: false,
        }
    }
}

impl<G: Game> DiffPanel<G> {
    fn load(&mut self, ctx: &egui::Context, other: Other, session: &Session<G>) {
        self.wanted = Some(other.clone());
        self.other = None;
        self.diff = None;
        let mut ours = session.timeline.recording();
        let theirs = self.branch.and_then(|branch| session.timeline.recording_of(branch));
        let options = session.source.options.clone();
        self.loading =
            Some(Job::spawn(ctx, "Reading the other world", move |progress| match other {
                Other::Turn(turn, _) => {
                    ours.go_to(turn, progress).map_err(|error| error.to_string())?;
                    Ok(ours.sim().clone())
                }
                Other::Branch(..) => {
                    let mut theirs = theirs.ok_or("That branch is gone.")?;
                    ours.align(&mut theirs, progress).map_err(|error| error.to_string())?;
                    Ok(theirs.sim().clone())
                }
                Other::File(path) => {
                    Ok(open_as(&path, &options).map_err(|error| error.to_string())?.game)
                }
            }));
    }

    /// Another branch than the one on screen, by default its parent.
    fn choose_branch(&mut self, ui: &mut Ui, session: &Session<G>) -> Option<Other> {
        let timeline = &session.timeline;
        let others =
            || timeline.branches().iter().filter(|branch| branch.id != timeline.branch().id);
        let preferred = [self.branch, timeline.branch().parent.map(|(parent, _)| parent)];
        let chosen =
            preferred.into_iter().find_map(|id| others().find(|branch| Some(branch.id) == id));
        let chosen = chosen.or_else(|| others().next());
        self.branch = chosen.map(|branch| branch.id);
        let radio = ui.add_enabled_ui(chosen.is_some(), |ui| {
            ui.radio_value(&mut self.mode, Mode::Branch, "another branch")
        });
        radio.inner.on_disabled_hover_text("An edit starts a branch");
        let chosen = chosen?;
        let other =
            Other::Branch(chosen.id, [timeline.lineage(), chosen.lineage()], timeline.moment());
        if self.mode == Mode::Branch {
            drop_down(ui, "Other branch", &chosen.name, |ui| {
                for branch in others() {
                    ui.selectable_value(&mut self.branch, Some(branch.id), &branch.name);
                }
            });
        }
        (self.branch == Some(chosen.id)).then_some(other)
    }

    fn controls(&mut self, ui: &mut Ui, session: &Session<G>) {
        let first = session.timeline.first_turn();
        let last = session.timeline.last_turn();
        self.turn = self.turn.clamp(first, last);
        let row = ui.horizontal_wrapped(|ui| {
            ui.weak("Compare with");
            let label =
                ui.radio_value(&mut self.mode, Mode::Turn, format!("the start of {}", G::TURN));
            let turn = egui::DragValue::new(&mut self.turn.0).range(first.0..=last.0);
            ui.add_enabled(self.mode == Mode::Turn, turn).labelled_by(label.id);
            let branch = self.choose_branch(ui, session);
            ui.radio_value(&mut self.mode, Mode::File, "another save");
            branch
        });
        if self.mode == Mode::Branch && self.branch.is_none() {
            self.mode = Mode::Turn;
        }
        let wanted = match self.mode {
            Mode::Turn => Some(Other::Turn(self.turn, session.timeline.lineage())),
            Mode::Branch => row.inner,
            Mode::File => {
                if self.path.show(ui, "Other save", Pick::File) {
                    self.load(ui.ctx(), Other::File(self.path.path()), session);
                } else if !matches!(self.wanted, Some(Other::File(_))) {
                    (self.wanted, self.loading, self.other) = (None, None, None);
                }
                None
            }
        };
        if let Some(wanted) = wanted
            && self.wanted.as_ref() != Some(&wanted)
        {
            self.load(ui.ctx(), wanted, session);
        }
    }
}

impl<G: Game> Tool<G> for DiffPanel<G> {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Diff
    }

    fn tick(&mut self, ctx: &egui::Context, session: &Session<G>) {
        if let Some(outcome) = Job::take_outcome(&mut self.loading) {
            self.other = Some(outcome.unwrap_or_else(|panic| Err(panic.to_string())));
        }
        if let Some((path, save)) = session.source.path.as_ref().zip(session.original.as_ref())
            && let Some(watcher) =
                self.watcher.get_or_init(|| Some(Watcher::new(ctx, Watched::file(path)?)))
            && watcher.take_change()
        {
            self.is_rewritten =
                read_file(path).is_ok_and(|file| file != G::original_file(save).bytes);
        }
    }

    fn is_busy(&self) -> bool {
        self.loading.is_some()
    }

    fn banner(&mut self, ui: &mut Ui, session: &Session<G>) {
        let watcher = self.watcher.get().and_then(Option::as_ref);
        watch_stopped(ui, watcher, "A new save by the game will not be noticed");
        let Some(path) = session.source.path.as_ref().filter(|_| self.is_rewritten) else { return };
        callout(ui, Icon::RefreshCw, Colours::of(ui).accent, |ui| {
            ui.horizontal(|ui| {
                ui.label(format!("{} has been written again.", session.source.title));
                if ui.button("Reload").clicked() {
                    session.command(Command::Reopen);
                }
                if ui.button("Show what changed").clicked() {
                    self.mode = Mode::File;
                    self.path = PathField::at(path);
                    self.load(ui.ctx(), Other::File(path.clone()), session);
                    session.reveal(Panel::Diff);
                }
                self.is_rewritten &= !ui.button("Ignore").clicked();
            });
        });
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        self.controls(ui, session);
        ui.separator();
        let (other, shown) = match &self.other {
            Some(Ok(other)) => (other, session.game()),
            Some(Err(error)) => return drop(ui.colored_label(ui.visuals().error_fg_color, error)),
            None if self.loading.is_some() => {
                return Job::show_progress(&mut self.loading, ui, "Reading…");
            }
            None if self.mode != Mode::File => return empty(ui, "The comparison was stopped."),
            None => {
                return empty(ui, "Type a path and press Enter, or browse for a save.");
            }
        };
        // The earlier world goes first. At the same turn, only another file goes after the world on
        // screen, since that is an edit of another turn or branch.
        let is_other_first = (other.turn(), self.mode == Mode::File) < (shown.turn(), true);
        let [first, second] = if is_other_first { [other, shown] } else { [shown, other] };
        self.diff.take_if(|(revision, _)| *revision != session.revision());
        let (_, diff) = &*self.diff.get_or_insert_with(|| {
            (session.revision(), first.diff(second).with_deaths([first.deaths(), second.deaths()]))
        });
        let visible: Vec<_> =
            diff.changes.iter().filter(|change| !self.hidden.contains(&change.aspect)).collect();
        let table =
            || Diff { changes: visible.iter().copied().cloned().collect(), ..*diff }.table();
        let timeline = &session.timeline;
        let branch = timeline
            .branches()
            .iter()
            .find(|branch| self.mode == Mode::Branch && Some(branch.id) == self.branch);
        let [from, to] = diff.turns.map(|turn| format!("{} {turn}", G::TURN));
        let title = match branch {
            Some(other) => {
                format!("Changes from {} to {}, on {to}", other.name, timeline.branch().name)
            }
            None => format!("Changes from {from} to {to}"),
        };
        export_heading(ui, session, &title, None, table);
        if diff.changes.is_empty() {
            return empty(ui, "No creature differs.");
        }
        ui.horizontal_wrapped(|ui| {
            for (aspect, count) in Aspect::iter().map(|aspect| (aspect, diff.count(aspect))) {
                let label = format!("{} {count}", aspect.name());
                if count > 0
                    && ui.checkbox(&mut !self.hidden.contains(&aspect), label).changed()
                    && !self.hidden.remove(&aspect)
                {
                    self.hidden.insert(aspect);
                }
            }
        });
        table::show(ui, &visible, session);
    }
}
