//! Choosing a file and reading it, both off the UI thread.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use watchpost_avanor::save::{RawTree, SaveBytes};
use watchpost_core::{progress::Progress, timeline::Timeline, wpsave::SavedHistory};
use watchpost_engine::open::{
    self, OpenError, Opened, Options, Problem, open_with_progress, open_wpsave,
};

use super::{
    document::{GameDocument, OpenDocument},
    open_dialog::OpenDialog,
    raw_document::RawDocument,
};
use crate::window::{
    games::{AvanorView, GameView, QuakeView},
    session::{Game, HistoryFile, Row, Sample, Source, title_of},
    system::{Job, OutputFile},
};

pub use super::open_dialog::Wanted;

#[derive(Clone, Copy)]
enum Origin {
    File,
    Sample(&'static Sample),
    /// The recovery file of an earlier start.
    Recovery,
}

/// A document cannot be sent between threads, so the worker returns the last step of making it.
type MakeDocument = Box<dyn FnOnce() -> Box<dyn OpenDocument> + Send>;

#[derive(Default)]
pub struct Opening {
    dialog: OpenDialog,
    reading: Option<Job<Result<MakeDocument, String>>>,
    title: String,
}

impl Opening {
    pub fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    pub fn ask(&mut self, ctx: &Context, wanted: Wanted) {
        self.dialog.ask(ctx, wanted);
    }

    pub fn take_choice(&mut self, ctx: &Context) -> Option<Result<PathBuf, String>> {
        self.dialog.show(ctx)
    }

    fn begin(
        &mut self,
        ctx: &Context,
        source: Source,
        read: impl FnOnce(Source, &Progress) -> Result<MakeDocument, String> + Send + 'static,
    ) {
        self.title.clone_from(&source.title);
        self.reading =
            Some(Job::spawn(ctx, "Opening the file", move |progress| read(source, progress)));
    }

    pub fn open(&mut self, ctx: &Context, path: PathBuf, options: Options) {
        let path = open::level_in(&path).unwrap_or(path);
        let source = Source::new(Some(path.clone()), title_of(&path), options);
        self.begin(ctx, source, move |source, progress| {
            read(&path, source, progress).map_err(|error| error.to_string())
        });
    }

    pub fn open_sample(&mut self, ctx: &Context, sample: &'static Sample, options: Options) {
        self.begin(
            ctx,
            Source::new(None, sample.title.to_owned(), options),
            move |source, progress| {
                let opened =
                    open_wpsave(sample.save, &source.options).map_err(|error| error.to_string())?;
                Ok(prepare(opened, source, Origin::Sample(sample), progress))
            },
        );
    }

    pub fn open_recovery(&mut self, ctx: &Context, path: PathBuf, source: Source) {
        self.begin(ctx, source, move |source, progress| {
            let opened = open_with_progress(&path, &source.options, progress)
                .map_err(|error| error.to_string())?;
            Ok(prepare(opened, source, Origin::Recovery, progress))
        });
    }

    pub fn take_document(&mut self) -> Option<Result<Box<dyn OpenDocument>, String>> {
        let outcome = Job::take_outcome(&mut self.reading)?;
        Some(outcome.unwrap_or_else(|panic| Err(panic.to_string())).map(|make| make()))
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        Job::show_progress(&mut self.reading, ui, &format!("Opening {}…", self.title));
    }
}

fn read(path: &Path, source: Source, progress: &Progress) -> Result<MakeDocument, OpenError> {
    let error = match open_with_progress(path, &source.options, progress) {
        Ok(opened) => return Ok(prepare(opened, source, Origin::File, progress)),
        Err(error) => error,
    };
    if let Problem::Save(problem) = &error.problem
        && let Some(reason) = problem.raw_tree_reason()
        && let Ok(file) = open::read_file(path)
    {
        let tree = RawTree::read(&SaveBytes::new(file)).without_field_names();
        return Ok(Box::new(move || Box::new(RawDocument::new(tree, reason, source))));
    }
    Err(error)
}

fn prepare(opened: Opened, source: Source, origin: Origin, progress: &Progress) -> MakeDocument {
    let Opened { document, notes, history, attachment } = opened;
    // A folder that was found stays attached, so that a slip in editing it is shown as an error.
    let world = attachment.found.clone().or(source.options.world);
    let source =
        Source { notes, attachment, options: Options { world, ..source.options }, ..source };
    match document {
        open::Document::Quake(world) => {
            prepare_game::<_, QuakeView>(*world, &history, source, origin, progress)
        }
        open::Document::Avanor(avanor) => {
            let sources = avanor.run.script_state().map(|scripts| &scripts.sources);
            let world = sources.filter(|sources| sources.is_a_world_folder());
            let world_folder = world.and_then(|sources| sources.folder.clone());
            let source = Source { save: avanor.save, world_folder, ..source };
            prepare_game::<_, AvanorView>(avanor.run, &history, source, origin, progress)
        }
    }
}

fn prepare_game<G: Game, V: GameView<G> + 'static>(
    game: G,
    history: &SavedHistory,
    mut source: Source,
    origin: Origin,
    progress: &Progress,
) -> MakeDocument {
    let mut timeline = Timeline::reopen(game, history, &mut source.notes, progress);
    // The first step may have to run the scripts up to the present, which is too slow for the UI thread.
    if progress.advance(0).is_ok() {
        timeline.peek(None);
    }
    let history_file = match &source.path {
        Some(path) if !history.is_empty() => {
            Some(HistoryFile::OpenedFrom(OutputFile::approved(path.clone())))
        }
        _ => None,
    };
    let experiment = history.experiment();
    Box::new(move || {
        let mut document = GameDocument::<G, V>::new(timeline, source);
        let session = &mut document.session;
        session.experiment = experiment;
        match origin {
            Origin::File => session.history_file = history_file,
            Origin::Sample(sample) => {
                let is_first = |row: &&Row| row.template.as_str() == sample.first_selected;
                if let Some(row) = session.rows().iter().find(is_first) {
                    session.select(row.who.id);
                }
            }
            // The user has no file that holds these edits yet.
            Origin::Recovery => session.timeline.mark_saved(Vec::new()),
        }
        Box::new(document)
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::window::session::{Notice, SHOWCASE, Session, ShellRequest};

    fn poll<T>(mut take: impl FnMut() -> Option<T>) -> T {
        loop {
            if let Some(taken) = take() {
                return taken;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn a_panic_while_opening_is_reported() {
        let ctx = Context::default();
        let mut opening = Opening::default();
        let source = Source::new(None, String::new(), Options::default());
        opening.begin(&ctx, source, |_, _| panic!("capacity overflow"));
        let error = poll(|| opening.take_document()).err().unwrap();
        assert_eq!(
            error,
            "Opening the file failed because of a bug in Watchpost: capacity overflow"
        );
    }

    #[test]
    fn a_panic_in_the_job_of_a_tool_becomes_a_notice() {
        let ctx = Context::default();
        let world =
            open_wpsave(SHOWCASE.save, &Options::default()).unwrap().document.avanor().unwrap();
        let source = Source::new(None, String::new(), Options::default());
        let mut session = Session::new(Timeline::new(world), source);
        let turn = 7;
        let mut job = Some(Job::<()>::spawn(&ctx, "The doctor", move |_| panic!("on turn {turn}")));
        assert!(poll(|| session.take_outcome(&mut job)).is_err());
        let requests = session.apply_requests(&ctx);
        let [ShellRequest::Notify(Notice::Error(text))] = &requests[..] else {
            panic!("no notice")
        };
        assert_eq!(text, "The doctor failed because of a bug in Watchpost: on turn 7");
    }
}
