//! What every panel shares: the timeline, the selection, the filter and the camera.

mod filter;
mod running;

use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, VecDeque},
    path::PathBuf,
    sync::Arc,
};

pub use filter::Filter;
pub use running::{Goal, Pace};
use watchpost_avanor::save::SaveSource;
use watchpost_core::{
    explanation::{Decision, Event, Focus, Log, Phrase, Who},
    simulation::{ActorId, Spot, Turn},
    timeline::{Field, Peek, Target, Timeline},
};
use watchpost_engine::open::Options;

use super::{
    command::Command,
    game::{Game, MapInfo, Row},
    layout::Panel,
    map::Camera,
    samples::Sample,
};

/// The event log keeps the latest this many.
const EVENTS_KEPT: usize = 20_000;

/// Something that a view wants done once the frame is drawn.
pub enum Request<E> {
    Select(ActorId),
    /// Bring a spot into view, and mark it.
    Locate(Spot),
    Seek(Target),
    /// Go to whatever last changed this value of the selection.
    Blame(Field),
    /// All or none of these.
    Edit(Vec<E>),
    Shell(ShellRequest),
}

/// A request for the window itself.
pub enum ShellRequest {
    Command(Command),
    Reveal(Panel),
    Notify(Notice),
    Open(PathBuf, Options),
    OpenSample(&'static Sample),
}

#[derive(Clone, Debug)]
pub enum Notice {
    Done(String),
    /// Stays until it is dismissed.
    Error(String),
}

/// Where a document came from.
#[derive(Clone)]
pub struct Source {
    /// `None` for a built-in sample.
    pub path: Option<PathBuf>,
    pub title: String,
    pub options: Options,
    /// What the user should know about it.
    pub notes: Vec<Phrase>,
    /// The Avanor save that it was read from, if it was.
    pub save: Option<Arc<SaveSource>>,
}

impl Source {
    pub fn new(path: Option<PathBuf>, title: String, options: Options) -> Self {
        Self { path, title, options, notes: Vec::new(), save: None }
    }
}

pub struct Session<G: Game> {
    /// After moving or editing it directly, call [`Self::absorb`].
    pub timeline: Timeline<G>,
    pub source: Source,
    pub filter: Filter,
    pub camera: Camera,
    pub pace: Pace,
    pub events: VecDeque<Event>,
    /// The stuck actors, each with the reason in a few words.
    pub stuck: BTreeMap<ActorId, String>,
    /// The turn on which the chosen finding's actor has just got stuck: its next action is the telling one.
    pub onset: Option<(ActorId, Turn)>,
    /// The selection's latest decision.
    pub decision: Option<Decision>,
    /// Everyone's next action. Empty while the world runs too fast to follow.
    pub peek: Peek,
    /// A [`Request::Blame`] that no tool has taken up yet.
    pub blamed: Option<Field>,
    selected: Option<Who>,
    running: Option<running::Running<G>>,
    revision: u64,
    rows: OnceCell<Vec<Row>>,
    maps: OnceCell<Vec<MapInfo>>,
    requests: RefCell<Vec<Request<G::Edit>>>,
}

impl<G: Game> Session<G> {
    pub fn new(timeline: Timeline<G>, source: Source) -> Self {
        let mut session = Self {
            timeline,
            source,
            filter: Filter::default(),
            camera: Camera::default(),
            pace: Pace { turns_per_second: G::SPEED, many_turns: 100 },
            events: VecDeque::new(),
            stuck: BTreeMap::new(),
            onset: None,
            decision: None,
            peek: Peek::default(),
            blamed: None,
            selected: None,
            running: None,
            revision: 0,
            rows: OnceCell::new(),
            maps: OnceCell::new(),
            requests: RefCell::default(),
        };
        let population = |map: &&MapInfo| {
            session.rows().iter().filter(|row| row.vitals.spot.map == map.id).count()
        };
        let busiest = session.maps().iter().rev().max_by_key(population).map(|map| map.id);
        session.camera.show_map(busiest.unwrap_or_default());
        session.absorb(Log::default());
        session
    }

    pub fn game(&self) -> &G {
        self.timeline.sim()
    }

    /// Grows whenever the world on screen changes, so it can key a cache.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Every living actor, by id.
    pub fn rows(&self) -> &[Row] {
        self.rows.get_or_init(|| {
            let mut rows = self.game().rows();
            rows.sort_by_key(|row| row.who.id);
            rows
        })
    }

    pub fn maps(&self) -> &[MapInfo] {
        self.maps.get_or_init(|| self.game().maps())
    }

    pub fn map(&self, id: u16) -> Option<&MapInfo> {
        self.maps().iter().find(|map| map.id == id)
    }

    /// It may be dead, or not yet born.
    pub fn selected(&self) -> Option<ActorId> {
        self.selected.as_ref().map(|who| who.id)
    }

    pub fn selected_who(&self) -> Option<&Who> {
        self.selected.as_ref()
    }

    pub fn send(&self, request: Request<G::Edit>) {
        self.requests.borrow_mut().push(request);
    }

    pub fn command(&self, command: Command) {
        self.send(Request::Shell(ShellRequest::Command(command)));
    }

    pub fn reveal(&self, panel: Panel) {
        self.send(Request::Shell(ShellRequest::Reveal(panel)));
    }

    pub fn notify(&self, notice: Notice) {
        self.send(Request::Shell(ShellRequest::Notify(notice)));
    }

    /// Carries out the requests made so far, and passes on those for the window.
    pub fn settle(&mut self, ctx: &egui::Context) -> Vec<ShellRequest> {
        let mut for_shell = Vec::new();
        while let requests = self.requests.take()
            && !requests.is_empty()
        {
            ctx.request_repaint();
            for request in requests {
                match request {
                    Request::Select(actor) => self.select(actor),
                    Request::Locate(spot) => self.camera.locate(spot),
                    Request::Seek(target) => self.seek(target),
                    Request::Blame(field) => self.blamed = Some(field),
                    Request::Edit(edits) => self.edit(edits),
                    Request::Shell(request) => for_shell.push(request),
                }
            }
        }
        for_shell
    }

    pub fn select(&mut self, actor: ActorId) {
        let unknown = || Who { id: actor, name: "creature".into() };
        let remembered = self.events.iter().rev().find_map(|event| named_in(&event.text, actor));
        self.selected = Some(self.game().who(actor).or(remembered).unwrap_or_else(unknown));
        self.camera.follows = true;
        // Only the selection is traced, so its last decision has to be made again.
        let mut log = Log::new(Focus::One(actor));
        if self.running.is_none() {
            let now = self.timeline.now();
            let _ = self.timeline.seek(now, &mut log);
        }
        self.decision = log.decisions.pop();
        self.look_ahead();
    }

    /// Shows another build of the same world, with the view as it was.
    pub fn replace(&mut self, mut timeline: Timeline<G>, log: Log) {
        // Ids shift when a spawn is added, so the selection is found again by its template.
        let selected = self.rows().iter().find(|row| Some(row.who.id) == self.selected()).cloned();
        let kin = |session: &Self| -> Vec<ActorId> {
            let is_kin =
                |row: &&Row| selected.as_ref().is_some_and(|it| it.template == row.template);
            session.rows().iter().filter(is_kin).map(|row| row.who.id).collect()
        };
        let rank = kin(self).iter().position(|&id| Some(id) == self.selected());
        let (camera, map) =
            (self.camera.clone(), self.map(self.camera.map).map(|it| it.name.clone()));

        timeline.breakpoints = std::mem::take(&mut self.timeline.breakpoints);
        (self.timeline, self.decision) = (timeline, None);
        self.events.clear();
        let was_playing = self.is_playing();
        self.running = None;
        self.absorb(log);

        let kin = kin(self);
        let same = self.selected().filter(|id| kin.contains(id));
        let counterpart = same.or_else(|| kin.get(rank?).or(kin.last()).copied());
        counterpart.or(self.selected()).into_iter().for_each(|actor| self.select(actor));
        let maps = self.maps();
        let shown = maps.iter().find(|it| Some(&it.name) == map.as_ref()).or(maps.first());
        let shown = shown.map(|it| it.id).unwrap_or_default();
        self.camera = camera;
        self.camera.map = shown;
        if was_playing {
            self.run_toward(Goal::Playing(0.0));
        }
    }

    pub fn edit(&mut self, edits: Vec<G::Edit>) {
        self.finish_seek();
        self.stop();
        let mut log = self.log();
        let outcome = self.timeline.edit(edits, &mut log);
        self.notify(match outcome {
            Ok(change) => Notice::Done(change.to_string()),
            Err(refusal) => Notice::Error(format!("That cannot be done: {refusal}.")),
        });
        self.absorb(log);
    }

    /// A log that listens for what the window shows.
    pub fn log(&self) -> Log {
        Log::new(self.selected().map_or(Focus::Nobody, Focus::One)).with_events()
    }

    /// Takes in what the timeline has just done.
    pub fn absorb(&mut self, mut log: Log) {
        self.events.extend(log.events);
        self.events.drain(..self.events.len().saturating_sub(EVENTS_KEPT));
        self.decision = log.decisions.pop().or(self.decision.take());
        self.revision += 1;
        (self.rows, self.maps) = Default::default();
        self.look_ahead();
    }

    fn look_ahead(&mut self) {
        let selected = self.selected();
        self.peek = if self.is_racing() { Peek::default() } else { self.timeline.peek(selected) };
    }
}

fn named_in(text: &Phrase, actor: ActorId) -> Option<Who> {
    text.spans().iter().find_map(|span| match span {
        watchpost_core::explanation::Span::Actor(who) if who.id == actor => Some(who.clone()),
        _ => None,
    })
}
