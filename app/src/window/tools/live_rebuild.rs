//! Building the world again when its author saves a script or a map.

use std::{cell::OnceCell, path::Path};

use egui::{Context, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{explanation::Log, progress::Progress, simulation::Turn, timeline::Timeline};
use watchpost_engine::open::{Opened, Options, Problem, open};

use super::tool::Tool;
use crate::window::{
    session::{Command, Game, Notice, Rebuilt, Request, Session, title_of},
    system::{Job, Watcher},
    widgets::{Colours, callout},
};

/// Why the world on screen is older than its files.
enum Stale {
    Broken(String),
    /// A rebuild would discard edits that have not been saved.
    Edited,
}

pub struct LiveRebuild<G: Game> {
    /// `Some(None)` if there is nothing to watch.
    watcher: OnceCell<Option<Watcher>>,
    rebuilding: Option<Job<Result<Rebuilt<G>, String>>>,
    /// The user has agreed to lose the edits that are on screen.
    may_discard: bool,
    stale: Option<Stale>,
}

impl<G: Game> Default for LiveRebuild<G> {
    fn default() -> Self {
        Self { watcher: OnceCell::new(), rebuilding: None, may_discard: false, stale: None }
    }
}

/// How many of the last turns are logged, for the Events panel.
const TURNS_LOGGED: u64 = 200;

fn rebuild<G: Game>(
    path: &Path,
    options: &Options,
    turn: Turn,
    progress: &Progress,
) -> Result<Rebuilt<G>, String> {
    let Opened { document, notes, .. } =
        open(path, options).map_err(|error| match error.problem {
            // It names its own file and line.
            Problem::Script(error) => error.to_string(),
            problem => format!("{}: {problem}", title_of(path)),
        })?;
    let mut timeline = Timeline::new(G::of(document).ok_or("the file is now of another game")?);
    let mut log = Log::default();
    progress.plan(turn.since(timeline.first_turn()));
    while timeline.now().turn < turn {
        if timeline.now().turn == turn.back(TURNS_LOGGED).max(timeline.first_turn()) {
            log = log.with_events();
        }
        _ = timeline.seek(timeline.now().turn + 1, &mut log);
        progress.advance(1).map_err(|cancelled| cancelled.to_string())?;
    }
    Ok(Rebuilt { timeline, log, notes })
}

fn watch<G: Game>(ctx: &Context, session: &Session<G>) -> Option<Watcher> {
    let files = session.game().authored_files(session.source.path.as_ref()?)?;
    let complain = |error: &notify::Error| {
        let keys = Command::Reopen.keys(ctx);
        session.notify(Notice::Error(format!(
            "Changes on disk cannot be watched: {error}. Press {keys} after saving."
        )));
    };
    Watcher::new(ctx, files).inspect_err(complain).ok()
}

impl<G: Game> LiveRebuild<G> {
    fn begin(&mut self, ctx: &Context, session: &Session<G>) {
        let Some(path) = session.source.path.clone() else { return };
        let options = session.source.options.clone();
        let turn = session.game().turn();
        self.rebuilding = Some(Job::spawn(ctx, "Rebuilding the world", move |progress| {
            rebuild(&path, &options, turn, progress)
        }));
    }

    fn finish(&mut self, built: Result<Rebuilt<G>, String>, session: &Session<G>) {
        let may_discard = std::mem::take(&mut self.may_discard);
        self.stale = match built {
            Err(error) => Some(Stale::Broken(error)),
            Ok(_) if session.timeline.has_unsaved_edits() && !may_discard => Some(Stale::Edited),
            Ok(rebuilt) => {
                session.send(Request::Replace(Box::new(rebuilt)));
                None
            }
        };
    }
}

impl<G: Game> Tool<G> for LiveRebuild<G> {
    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        let watcher = self.watcher.get_or_init(|| watch(ctx, session));
        if watcher.as_ref().is_some_and(|watcher| watcher.take_change(ctx)) {
            self.begin(ctx, session);
        }
        if let Some(built) = Job::take_outcome(&mut self.rebuilding) {
            self.finish(built.unwrap_or_else(|panic| Err(panic.to_string())), session);
        }
    }

    fn is_busy(&self) -> bool {
        self.rebuilding.is_some()
    }

    fn banner(&mut self, ui: &mut Ui, session: &Session<G>) {
        let colours = Colours::of(ui);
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
                    ui.label("The files have changed. A rebuild discards the edits made here.");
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
