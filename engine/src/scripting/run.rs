//! An Avanor world in motion, with or without scripts.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::{Call, Callee, Reply, Stage, reel::Reel, session::Session, tape::Tape};
use crate::{
    avanor::{self, Action, AiFlags, Answer, Hooks, LuaEvent, NoScripts, Rung, Sim, State, World},
    explanation::{Log, Phrase, Who, say},
    hash::StateHash,
    name::Name,
    simulation::{ActorId, Refusal, Simulation, Step, Turn, Vitals},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    World(avanor::Edit),
    /// Lua, as typed in the console.
    Console(Name),
    /// Calls a creature's event handler, as the hero's chat would, say.
    Fire {
        creature: ActorId,
        event: LuaEvent,
        other: Option<ActorId>,
    },
}

impl From<avanor::Edit> for Edit {
    fn from(edit: avanor::Edit) -> Self {
        Self::World(edit)
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    pub(super) world: World,
    pub(super) session: Option<Session>,
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    state: State,
    session: Option<Session>,
}

/// What typed code would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub printed: Vec<String>,
    pub result: Reply,
    /// To have its effect it must be applied, as an [`Edit::Console`].
    pub changes_something: bool,
}

impl Run {
    /// Without scripts.
    pub fn new(world: World) -> Self {
        Self { world, session: None }
    }

    /// Resumes from the parts that [`Self::scripts`] gave.
    pub fn resume(world: World, scripts: Option<(Stage, Tape)>) -> Self {
        let session = scripts.map(|(stage, tape)| {
            let position = tape.end();
            Session::new(Arc::new(stage), Reel::new(tape), position)
        });
        Self { world, session }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For changes that are no part of a history, such as a new seed. The run forgets its future.
    pub fn world_mut(&mut self) -> &mut World {
        if let Some(session) = &mut self.session {
            session.cut();
        }
        &mut self.world
    }

    /// The scripts' sources, remarks and spawn lines. `None` for a save opened without its scripts.
    pub fn stage(&self) -> Option<&Stage> {
        self.session
            .as_ref()
            .map(|session| &*session.stage)
            .filter(|stage| !stage.sources.files.is_empty())
    }

    /// All that the scripts have done so far, with where it has left them.
    pub fn scripts(&self) -> Option<(&Stage, Tape)> {
        self.session
            .as_ref()
            .map(|session| (&*session.stage, session.reel.lock().tape.cut(session.position)))
    }

    fn sim<'a>(&'a mut self, log: &'a mut Log) -> Sim<'a> {
        let hooks: &mut dyn Hooks = match &mut self.session {
            Some(session) => session,
            // It has no size, so nothing is allocated.
            None => Box::leak(Box::new(NoScripts)),
        };
        Sim::new(&mut self.world, hooks, log)
    }

    /// [`Simulation::step`], with the whole of the action.
    pub fn advance(&mut self, log: &mut Log) -> Step<Action> {
        self.sim(log).step()
    }

    /// Lets `try_out` do anything to a copy of the world, scripts included. The run is not affected.
    pub fn what_if<T>(&self, log: &mut Log, try_out: impl FnOnce(&mut Sim) -> T) -> T {
        let world = &mut self.world.clone();
        match &self.session {
            Some(session) => session.look(|session| try_out(&mut Sim::new(world, session, log))).0,
            None => try_out(&mut Sim::new(world, &mut NoScripts, log)),
        }
    }

    /// What a living creature would do if it acted next.
    pub fn preview(&self, actor: ActorId, log: &mut Log) -> Option<Action> {
        let id = self.world.find(actor)?.id;
        Some(self.what_if(log, |sim| sim.act(id)))
    }

    /// The value of an expression, or of statements that return one. The run is not affected.
    pub fn evaluate(&self, code: &str) -> Reply {
        self.look_at(code).0.result
    }

    /// Runs typed code on a copy, to learn what it gives and whether it is only a question.
    pub fn try_code(&self, code: &str) -> Trial {
        let (mut trial, mut after) = self.look_at(code);
        // Dice thrown in a question need not stay thrown.
        *after.rng() = self.world.rng.clone();
        trial.changes_something |= after.state() != self.world.state();
        trial
    }

    fn look_at(&self, code: &str) -> (Trial, World) {
        let (before, mut world) =
            (self.session.clone().unwrap_or_else(|| self.bare_session()), self.world.clone());
        let (mut trial, touched_lua) = before.look(|session| {
            let result = run_typed(session, &mut world, &mut Log::default(), code.into());
            Trial {
                printed: std::mem::take(&mut session.printed),
                result,
                changes_something: session.stage != before.stage,
            }
        });
        trial.changes_something |= touched_lua;
        (trial, world)
    }

    /// The game's API with no scripts, so that the console works on any save.
    fn bare_session(&self) -> Session {
        Session::new(Arc::new(Stage::bare(self.world.rules)), Reel::new(Tape::default()), 0)
    }

    fn make(&mut self, edit: &Edit, log: &mut Log) -> Result<Phrase, Refusal> {
        match edit {
            Edit::World(edit) => self.sim(log).apply(edit),
            Edit::Console(code) => {
                let mut session = self.session.take().unwrap_or_else(|| self.bare_session());
                let result = run_typed(&mut session, &mut self.world, log, code.clone());
                self.session = Some(session);
                let shown = code.split_whitespace().collect::<Vec<_>>().join(" ");
                result.map(|_| say!["Lua: ", shown]).map_err(|error| Refusal(error.to_string()))
            }
            Edit::Fire { creature, event, other } => self.fire(*creature, *event, *other, log),
        }
    }

    fn fire(
        &mut self,
        creature: ActorId,
        event: LuaEvent,
        other: Option<ActorId>,
        log: &mut Log,
    ) -> Result<Phrase, Refusal> {
        let living = |guid| {
            self.world
                .find(guid)
                .ok_or_else(|| Refusal(format!("there is no living creature {guid}")))
        };
        let (subject, other) = (living(creature)?, other.map(living).transpose()?.map(|it| it.id));
        let (id, who) = (subject.id, subject.who());
        let handler = subject
            .nature
            .handler
            .clone()
            .ok_or_else(|| Refusal(format!("{who} has no event handler")))?;
        if self.stage().is_none() {
            return Err(Refusal(format!(
                "{handler} is in the world's scripts; open the save with its world folder"
            )));
        }
        let logged = log.events.len();
        if self.sim(log).call_handler(id, event, other) == Answer::Unanswered {
            let cause = log.events.drain(logged..).next_back().map(|event| event.text.to_string());
            return Err(Refusal(
                cause.unwrap_or_else(|| format!("{handler} is not defined, or is switched off")),
            ));
        }
        Ok(say![who, ": ", handler.as_str(), " gets ", event_name(event)])
    }
}

/// As scripts spell it.
pub fn event_name(event: LuaEvent) -> &'static str {
    match event {
        LuaEvent::Move => "MOVE",
        LuaEvent::MoveIn => "MOVE_IN",
        LuaEvent::MoveOut => "MOVE_OUT",
        LuaEvent::AiTurn => "AI_TURN",
        LuaEvent::PreMove => "PRE_MOVE",
        LuaEvent::Chat => "CHAT",
        LuaEvent::GiveItem => "GIVE_ITEM",
        LuaEvent::Die => "DIE",
        LuaEvent::Save => "SAVE",
        LuaEvent::Load => "LOAD",
    }
}

fn run_typed(session: &mut Session, world: &mut World, log: &mut Log, code: Name) -> Reply {
    session.printed.clear();
    session.is_typed = true;
    let outcome =
        session.invoke(world, log, &Call { callee: Callee::Typed(code), args: Vec::new() });
    session.is_typed = false;
    outcome.map(Option::unwrap_or_default)
}

impl Simulation for Run {
    type Snapshot = Snapshot;
    type Edit = Edit;

    const CHOICES: &'static [&'static str] = Rung::CHOICES;
    const FLAGS: [&'static str; 16] = AiFlags::BIT_NAMES;

    fn turn(&self) -> Turn {
        self.world.turn()
    }

    fn actions(&self) -> u64 {
        self.world.actions
    }

    fn step(&mut self, log: &mut Log) -> Step {
        self.advance(log).map(Into::into)
    }

    fn apply(&mut self, edit: &Edit, log: &mut Log) -> Result<Phrase, Refusal> {
        // Only a script can fail halfway.
        let (session, state) = (
            self.session.clone(),
            (!matches!(edit, Edit::World(_))).then(|| self.world.state().clone()),
        );
        if let Some(session) = &mut self.session {
            session.note_edit(xxh3_64(
                format!("{edit:?} {} {}", self.world.schedule.time, self.world.actions).as_bytes(),
            ));
        }
        self.make(edit, log).inspect_err(|_| {
            self.session = session;
            if let Some(state) = state {
                self.world.restore(&state);
            }
        })
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.world.state().clone(), session: self.session.clone() }
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.world.restore(&snapshot.state);
        let own = std::mem::replace(&mut self.session, snapshot.session.clone());
        if let Some((own, restored)) = own.zip(self.session.as_mut())
            && own.reel.shares_past(&restored.reel, restored.position)
        {
            restored.reel = own.reel;
        }
    }

    fn weigh(snapshot: &Snapshot, earlier: Option<&Snapshot>) -> usize {
        let stage = |snapshot: &Snapshot| {
            snapshot.session.as_ref().map(|session| Arc::as_ptr(&session.stage))
        };
        let own_stage =
            snapshot.session.as_ref().filter(|_| earlier.map(stage) != Some(stage(snapshot)));
        snapshot.state.weigh(earlier.map(|it| &it.state))
            + own_stage.map_or(0, |session| session.stage.weigh())
    }

    fn fork(&self) -> Self {
        let mut fork = self.clone();
        fork.world_mut();
        fork
    }

    fn state_hash(&self) -> StateHash {
        match self
            .session
            .as_ref()
            .map(|session| &session.stage.quests)
            .filter(|&quests| *quests != super::Quests::default())
        {
            Some(quests) => StateHash::of(&(self.world.state(), quests)),
            None => self.world.state_hash(),
        }
    }

    fn for_each_actor(&self, visit: &mut dyn FnMut(ActorId, Vitals)) {
        self.world.living().for_each(|creature| visit(creature.id.guid, creature.vitals()));
    }

    fn vitals(&self, actor: ActorId) -> Option<Vitals> {
        self.world.find(actor).map(avanor::Creature::vitals)
    }

    fn who(&self, actor: ActorId) -> Option<Who> {
        self.world.find(actor).map(avanor::Creature::who)
    }
}
