//! Building the world again when its author saves a script or a map.

use std::path::{PathBuf, absolute};

use egui::{Context, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    game::{Game, Options},
    timeline::{Branch, Lineage},
};

use super::{common::watch_stopped::watch_stopped, rebuilding::Carried, tool::Tool};
use crate::window::{
    session::{Command, Rebuilt, Request, Session},
    system::{Job, Watcher},
    widgets::{Colours, callout},
};

/// Why the world on screen is older than its files.
enum Stale {
    Broken(String),
    /// A rebuild would discard edits that have not been saved.
    Edited,
}

pub(super) struct LiveRebuild<G: Game> {
    /// What was opened. Its paths are absolute, since the working folder may be the one that is replaced.
    opened: Option<(PathBuf, Options)>,
    /// The first branch of the build whose files are watched.
    build: Option<Lineage>,
    watcher: Option<Watcher>,
    rebuilding: Option<Job<Result<Rebuilt<G>, String>>>,
    /// What the rebuild under way is carrying over.
    carried: Option<Carried>,
    /// The user has agreed to lose the edits that are on screen.
    may_discard: bool,
    stale: Option<Stale>,
}

impl<G: Game> Default for LiveRebuild<G> {
    fn default() -> Self {
        Self {
            opened: None,
            build: None,
            watcher: None,
            rebuilding: None,
            carried: None,
            may_discard: false,
            stale: None,
        }
    }
}

impl<G: Game> LiveRebuild<G> {
    /// Each build may be made from other files than the last.
    fn watch(&mut self, ctx: &Context, session: &Session<G>) -> Option<()> {
        let build = session.timeline.lineages().first().copied();
        if std::mem::replace(&mut self.build, build) == build {
            return None;
        }
        if self.opened.is_none() {
            let mut options = session.source.options.clone();
            options.world = options.world.map(absolute).transpose().ok()?;
            self.opened = Some((absolute(session.source.path.as_ref()?).ok()?, options));
        }
        let (path, options) = self.opened.as_ref()?;
        let files = session.game().authored_files(path)?;
        let files = files.reached_from(options.world.as_ref().unwrap_or(path));
        self.watcher.take_if(|watcher| !watcher.covers(&files));
        self.watcher.get_or_insert_with(|| Watcher::new(ctx, files));
        Some(())
    }

    fn begin(&mut self, ctx: &Context, session: &Session<G>) {
        let Some((path, options)) = self.opened.clone() else { return };
        let carried = self.carried.insert(Carried::from(session)).clone();
        self.rebuilding = Some(Job::spawn(ctx, "Rebuilding the world", move |progress| {
            carried.rebuild(&path, &options, progress)
        }));
    }

    fn finish(&mut self, built: Result<Rebuilt<G>, String>, session: &Session<G>) {
        let may_discard = std::mem::take(&mut self.may_discard);
        // The player's steps are played again, so they are not lost.
        let made = session.timeline.branches().iter().flat_map(Branch::interventions);
        let has_other_edits = !made.flat_map(|made| &made.edits).all(G::is_scenario_edit);
        let would_lose = has_other_edits && session.timeline.has_unsaved_edits();
        self.stale = match built {
            Err(error) => Some(Stale::Broken(error)),
            Ok(_) if would_lose && !may_discard => Some(Stale::Edited),
            Ok(rebuilt) => {
                session.send(Request::Replace(Box::new(rebuilt)));
                None
            }
        };
    }
}

impl<G: Game> Tool<G> for LiveRebuild<G> {
    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        self.watch(ctx, session);
        if self.watcher.as_ref().is_some_and(Watcher::take_change) {
            self.begin(ctx, session);
        }
        if let Some(built) = Job::take_outcome(&mut self.rebuilding) {
            if self.carried.take().is_some_and(|carried| carried.is_outdated(session)) {
                self.begin(ctx, session);
            } else {
                self.finish(built.unwrap_or_else(|panic| Err(panic.to_string())), session);
            }
        }
    }

    /// The next experiment must be made on the world as it is on disk.
    fn works_while_set_aside(&self) -> bool {
        true
    }

    fn is_busy(&self) -> bool {
        self.rebuilding.is_some()
    }

    fn banner(&mut self, ui: &mut Ui, session: &Session<G>) {
        let colours = Colours::of(ui);
        watch_stopped(ui, self.watcher.as_ref(), "Live reload has stopped");
        match &self.stale {
            _ if self.rebuilding.is_some() => {
                Job::show_progress(&mut self.rebuilding, ui, "Rebuilding the world…");
            }
            Some(Stale::Broken(error)) => callout(ui, Icon::TriangleAlert, colours.bad, |ui| {
                ui.label(RichText::new(error).monospace().strong());
                ui.weak("This is the last world that could be built. Save again to retry.");
            }),
            Some(Stale::Edited) => callout(ui, Icon::RefreshCw, colours.accent, |ui| {
                ui.horizontal(|ui| {
                    ui.label("The files have changed. A rebuild discards the edits made here, other than the player's steps.");
                    if ui.button("Rebuild").clicked() {
                        self.may_discard = true;
                        self.begin(ui.ctx(), session);
                    }
                    if session.timeline.has_unsaved_edits()
                        && ui.button("Save the edits…").clicked()
                    {
                        session.command(Command::Save);
                    }
                });
            }),
            None => {}
        }
    }
}
