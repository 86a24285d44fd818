//! What every panel shares: the timeline, the selection, the filter and the camera.

use std::{
    any::Any,
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, VecDeque},
    rc::Rc,
    sync::Arc,
};

use watchpost_core::{
    debugging::{Aim, ScriptCall},
    experiment::Setup,
    explanation::{Decision, Event, Focus, Log, Phrase, Who},
    game::{Game, MapInfo, Row},
    simulation::{ActorId, Turn},
    timeline::{Archive, Field, Lineage, Peek, Timeline},
};

use super::{
    camera::Camera,
    command::Command,
    filter::Filter,
    goal::{Pace, Preparation, Running},
    highlight::Highlights,
    panel::Panel,
    playing::Playing,
    request::{Notice, OpenedRun, Request, ShellRequest, ToolMessage},
    shown_values::ShownValues,
    source::{HistoryFile, Source},
    tab::Tab,
};
use crate::window::system::{Job, JobPanic};

/// The event log keeps the latest this many.
const EVENTS_KEPT: usize = 20_000;

/// Tools and games only ever borrow it immutably, and [`Self::send`] it requests.
pub(crate) struct Session<G: Game> {
    pub timeline: Timeline<G>,
    pub source: Source,
    /// The game's own file that it was read from, if that is kept.
    pub original: Option<Arc<G::Original>>,
    /// It belongs to the timeline, so it is forgotten when that is replaced.
    pub history_file: Option<HistoryFile>,
    /// The set-up that is saved with the timeline.
    pub experiment: Option<Setup>,
    /// A run that a tool has asked to open. The shell takes it on the next frame.
    pub opened_run: Option<Box<OpenedRun<G>>>,
    pub playing: Playing,
    pub filter: Filter,
    pub camera: Camera,
    pub pace: Pace,
    /// The inspector's, which stays as the selection changes.
    pub tab: Tab,
    pub highlights: Highlights,
    pub events: VecDeque<Event>,
    /// The stuck actors, each with the reason in a few words.
    pub stuck: BTreeMap<ActorId, String>,
    /// The chosen finding's actor, and the turn on which it gets stuck. The inspector shows its next action then.
    pub onset: Option<(ActorId, Turn)>,
    /// The selection's latest decision.
    pub decision: Option<Decision>,
    /// Everyone's next action. Empty while the world runs too fast to follow.
    pub peek: Peek,
    pub(super) running: Option<Running<G>>,
    pub(super) preparation: Preparation,
    pub(super) requests: RefCell<Vec<Request<G>>>,
    selected: Option<Who>,
    revision: u64,
    rows: OnceCell<Vec<Row>>,
    maps: OnceCell<Vec<MapInfo>>,
    has_scripts: OnceCell<bool>,
    shown_values: RefCell<ShownValues>,
    slow_answer: RefCell<Option<SlowAnswer>>,
    /// Where on the screen each picture that can be exported was drawn in this frame, by title.
    pictures: RefCell<BTreeMap<String, egui::Rect>>,
}

/// What [`Session::slow_answer`] last worked out, after the revision and the timeline that it is of.
type SlowAnswer = (u64, Lineage, Rc<dyn Any>);

impl<G: Game> Session<G> {
    pub(crate) fn new(timeline: Timeline<G>, source: Source) -> Self {
        let mut session = Self {
            preparation: Preparation { lineage: timeline.lineage(), job: None },
            timeline,
            source,
            original: None,
            playing: Playing::default(),
            filter: Filter::default(),
            camera: Camera::default(),
            pace: Pace { turns_per_second: G::SPEED, many_turns: 100 },
            tab: Tab::default(),
            highlights: Highlights::default(),
            events: VecDeque::new(),
            stuck: BTreeMap::new(),
            onset: None,
            decision: None,
            peek: Peek::default(),
            history_file: None,
            experiment: None,
            opened_run: None,
            shown_values: RefCell::default(),
            pictures: RefCell::default(),
            selected: None,
            running: None,
            revision: 0,
            slow_answer: RefCell::default(),
            rows: OnceCell::new(),
            maps: OnceCell::new(),
            has_scripts: OnceCell::new(),
            requests: RefCell::default(),
        };
        let population = |map: &&MapInfo| {
            session.rows().iter().filter(|row| row.vitals.spot.map == map.id).count()
        };
        let busiest = session.maps().iter().rev().max_by_key(population).map(|map| map.id);
        session.camera.show_map(busiest.unwrap_or_default());
        session.refresh(Log::default());
        session
    }

    pub(crate) fn game(&self) -> &G {
        self.timeline.sim()
    }

    /// All that a Watchpost save holds.
    pub(crate) fn archive(&self) -> Archive<G> {
        self.timeline.archive().with_experiment(self.experiment.clone())
    }

    /// Grows whenever the world on screen changes, so it can key a cache.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Answers a question that is too slow to ask in every frame. The answer is kept until the world
    /// changes, and while it runs. There is none until the scripts are ready.
    pub(crate) fn slow_answer<T: 'static>(&self, ask: impl FnOnce(&G) -> T) -> Option<Rc<T>> {
        let (mut kept, lineage) = (self.slow_answer.borrow_mut(), self.timeline.lineage());
        kept.take_if(|(revision, of, answer)| {
            *of != lineage
                || !answer.is::<T>()
                || *revision != self.revision && !self.is_going_somewhere()
        });
        if kept.is_none() && !self.is_preparing() {
            *kept = Some((self.revision, lineage, Rc::new(ask(self.game()))));
        }
        Rc::clone(&kept.as_ref()?.2).downcast().ok()
    }

    /// Every living actor, by id.
    pub(crate) fn rows(&self) -> &[Row] {
        self.rows.get_or_init(|| {
            let mut rows = self.game().rows();
            rows.sort_by_key(|row| row.who.id);
            rows
        })
    }

    pub(crate) fn has_scripts(&self) -> bool {
        *self.has_scripts.get_or_init(|| !self.game().script_files().is_empty())
    }

    pub(crate) fn filtered_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows().iter().filter(|row| self.filter.accepts(row))
    }

    pub(crate) fn maps(&self) -> &[MapInfo] {
        self.maps.get_or_init(|| self.game().maps())
    }

    pub(crate) fn map(&self, id: u16) -> Option<&MapInfo> {
        self.maps().iter().find(|map| map.id == id)
    }

    /// It may be dead, or not yet born.
    pub(crate) fn selected(&self) -> Option<ActorId> {
        self.selected.as_ref().map(|who| who.id)
    }

    pub(crate) fn selected_who(&self) -> Option<&Who> {
        self.selected.as_ref()
    }

    pub(crate) fn send(&self, request: Request<G>) {
        self.requests.borrow_mut().push(request);
    }

    pub(crate) fn command(&self, command: Command) {
        self.send(Request::Shell(ShellRequest::Command(command)));
    }

    pub(crate) fn reveal(&self, panel: Panel) {
        self.send(Request::Shell(ShellRequest::Reveal(panel)));
    }

    pub(crate) fn notify(&self, notice: Notice) {
        self.send(Request::Shell(ShellRequest::Notify(notice)));
    }

    pub(crate) fn ask_who_changed(&self, field: Field) {
        self.tell_tools(ToolMessage::WhoChanged(field));
    }

    pub(crate) fn tell_tools(&self, message: ToolMessage) {
        self.send(Request::Shell(ShellRequest::TellTools(message)));
    }

    pub(crate) fn show_call(&self, call: &ScriptCall, aim: Aim) {
        self.tell_tools(ToolMessage::ShowCall(Box::new(call.clone()), aim));
    }

    /// How the job in `slot` ended, once. The user is told of a panic.
    pub(crate) fn take_outcome<T: Send + 'static>(
        &self,
        slot: &mut Option<Job<T>>,
    ) -> Option<Result<T, JobPanic>> {
        let outcome = Job::take_outcome(slot)?;
        Some(outcome.inspect_err(|panic| self.notify(Notice::Error(panic.to_string()))))
    }

    /// Works like [`Self::take_outcome`], for a tool that has nothing more to do after a panic.
    pub(crate) fn take_result<T: Send + 'static>(&self, slot: &mut Option<Job<T>>) -> Option<T> {
        self.take_outcome(slot)?.ok()
    }

    /// Whether this value of the selection differs from what it was when the world last changed.
    pub(crate) fn just_changed(&self, key: &str, value: &str) -> bool {
        self.shown_values.borrow_mut().note((self.selected(), key.to_owned()), value, self.revision)
    }

    /// Says where the picture with this title is drawn in this frame.
    pub(crate) fn place_picture(&self, ui: &egui::Ui, title: &str, rect: egui::Rect) {
        self.pictures.borrow_mut().insert(title.to_owned(), rect.intersect(ui.clip_rect()));
    }

    pub(crate) fn picture_rect(&self, title: &str) -> Option<egui::Rect> {
        self.pictures.borrow().get(title).copied()
    }

    pub(crate) fn forget_pictures(&mut self) {
        self.pictures.get_mut().clear();
    }

    pub(crate) fn select(&mut self, actor: ActorId) {
        let unknown = || Who { id: actor, name: "creature".into() };
        let remembered = self.events.iter().rev().find_map(|event| named_in(&event.text, actor));
        self.selected = Some(self.game().who(actor).or(remembered).unwrap_or_else(unknown));
        self.camera.follows = true;
        // Only the selection is traced, so its last decision has to be made again.
        let mut log = Log::new(Focus::One(actor));
        if self.running.is_none() && self.preparation.job.is_none() {
            let now = self.timeline.now();
            let _ = self.timeline.seek(now, &mut log);
        }
        self.decision = log.decisions.pop();
        self.look_ahead();
    }

    pub(crate) fn deselect(&mut self) {
        self.selected = None;
        self.decision = None;
    }

    /// A log that listens for what the window shows.
    pub(crate) fn log(&self) -> Log {
        Log::new(self.selected().map_or(Focus::Nobody, Focus::One)).with_events()
    }

    /// Updates the events and the caches after the timeline has moved or changed.
    pub(crate) fn refresh(&mut self, mut log: Log) {
        self.events.extend(log.events);
        self.events.drain(..self.events.len().saturating_sub(EVENTS_KEPT));
        self.decision = log.decisions.pop().or(self.decision.take());
        self.revision += 1;
        (self.rows, self.maps, self.has_scripts) = Default::default();
        self.note_playthrough();
        self.look_ahead();
    }

    /// Whether a step would have to wait for the scripts to be run up to the present.
    pub(crate) fn is_preparing(&self) -> bool {
        self.preparation.lineage != self.timeline.lineage() || self.preparation.job.is_some()
    }

    pub(super) fn look_ahead(&mut self) {
        let selected = self.selected();
        self.peek = if self.is_preparing() || self.is_too_fast_to_follow() {
            Peek::default()
        } else {
            self.timeline.peek(selected)
        };
    }
}

fn named_in(text: &Phrase, actor: ActorId) -> Option<Who> {
    text.spans().iter().find_map(|span| match span {
        watchpost_core::explanation::Span::Actor(who) if who.id == actor => Some(who.clone()),
        _ => None,
    })
}
