//! Choosing a file and reading it, both off the UI thread.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use watchpost_core::{
    game::{Opened, Options, Problem, Row},
    progress::Progress,
    say,
    timeline::Timeline,
};
use watchpost_games::{Document, OpenError, for_each_game, input_in, open, open_wpsave, with_game};

use super::{
    document::{GameDocument, OpenDocument},
    raw_document::RawDocument,
};
use crate::window::{
    games::Presenter,
    session::{HistoryFile, Sample, Source, title_of},
    system::{Job, OutputFile},
    widgets::{FilePicker, Pick},
};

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
pub(super) struct Opening {
    picker: FilePicker,
    reading: Option<Job<Result<MakeDocument, String>>>,
    title: String,
}

impl Opening {
    pub(super) fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    pub(super) fn ask(&mut self, ctx: &Context, pick: Pick) {
        let title = if pick == Pick::Folder {
            "Open a world folder"
        } else {
            "Open a save, a script or a map"
        };
        self.picker.ask(ctx, pick, title, Path::new("."));
    }

    pub(super) fn take_choice(&mut self, ctx: &Context) -> Option<Result<PathBuf, String>> {
        Some(self.picker.show(ctx)?.map_err(|panic| panic.to_string()))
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

    pub(super) fn open(&mut self, ctx: &Context, path: PathBuf, options: Options) {
        let path = input_in(&path).unwrap_or(path);
        let source = Source::new(Some(path.clone()), title_of(&path), options);
        self.begin(ctx, source, move |source, progress| {
            read(&path, source, progress).map_err(|error| error.to_string())
        });
    }

    pub(super) fn open_sample(&mut self, ctx: &Context, sample: &'static Sample, options: Options) {
        self.begin(
            ctx,
            Source {
                sample_scenario: sample.scenario,
                ..Source::new(None, sample.title.to_owned(), options)
            },
            move |mut source, progress| {
                let read = |options: &Options| open_wpsave(sample.save, options, progress);
                let document = under_own_rules(&mut source, read, |problem| problem)
                    .map_err(|error| error.to_string())?;
                Ok(prepare(document, source, Origin::Sample(sample), progress))
            },
        );
    }

    pub(super) fn open_recovery(&mut self, ctx: &Context, path: PathBuf, source: Source) {
        self.begin(ctx, source, move |source, progress| {
            let opened =
                open(&path, &source.options, progress).map_err(|error| error.to_string())?;
            Ok(prepare(opened, source, Origin::Recovery, progress))
        });
    }

    pub(super) fn take_document(&mut self) -> Option<Result<Box<dyn OpenDocument>, String>> {
        let outcome = Job::take_outcome(&mut self.reading)?;
        Some(outcome.unwrap_or_else(|panic| Err(panic.to_string())).map(|make| make()))
    }

    pub(super) fn show_progress(&mut self, ui: &mut Ui) {
        Job::show_progress(&mut self.reading, ui, &format!("Opening {}…", self.title));
    }
}

/// The rules that the window was started with may be another game's. They are then left out.
fn under_own_rules<E>(
    source: &mut Source,
    open: impl Fn(&Options) -> Result<Document, E>,
    problem_of: fn(&E) -> &Problem,
) -> Result<Document, E> {
    let opened = open(&source.options);
    if let Some(Problem::Rules { why, .. }) = opened.as_ref().err().map(problem_of) {
        source.notes.push(say![
            "The --rules that were given change nothing here: ",
            why.as_str(),
            "."
        ]);
        source.options.rules = None;
        return open(&source.options);
    }
    opened
}

fn read(path: &Path, mut source: Source, progress: &Progress) -> Result<MakeDocument, OpenError> {
    let read = |options: &Options| open(path, options, progress);
    let mut opened = under_own_rules(&mut source, read, |error| &error.problem);
    // The first level of an archive is shown, and the top bar offers the others.
    if let Err(OpenError { problem: Problem::SeveralInArchive(levels), .. }) = &opened {
        source.options.level = levels.first().map(|level| level.display().to_string());
        opened = read(&source.options);
    }
    let error = match opened {
        Ok(document) => return Ok(prepare(document, source, Origin::File, progress)),
        Err(error) => error,
    };
    let file =
        for_each_game!(G => G::raw_file(&error)).into_iter().flatten().next().ok_or(error)?;
    Ok(Box::new(move || Box::new(RawDocument::new(file, source))))
}

fn prepare(
    document: Document,
    source: Source,
    origin: Origin,
    progress: &Progress,
) -> MakeDocument {
    with_game!(document, opened => prepare_game(*opened, source, origin, progress))
}

fn prepare_game<G: Presenter>(
    opened: Opened<G>,
    mut source: Source,
    origin: Origin,
    progress: &Progress,
) -> MakeDocument {
    let Opened { game, original, notes, history, attachment, world_folder, .. } = opened;
    // A folder that was found stays attached, so that a slip in editing it is shown as an error.
    source.options.world = attachment.found.clone().or(source.options.world);
    source.notes.extend(notes);
    (source.attachment, source.world_folder) = (attachment, world_folder);
    let mut timeline = Timeline::reopen(game, &history, &mut source.notes, progress);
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
        let mut document = GameDocument::<G>::new(timeline, source);
        let session = &mut document.session;
        session.original = original;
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
        let world = open_wpsave(SHOWCASE.save, &Options::default(), &Progress::default()).unwrap();
        let source = Source::new(None, String::new(), Options::default());
        let world = world.into_game::<watchpost_games::Avanor>().unwrap().game;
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
