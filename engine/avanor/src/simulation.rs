//! An Avanor world in motion, with or without scripts.

use std::sync::Arc;

use watchpost_core::{
    authoring::{EditScript, SourceFile},
    death::DeathRecord,
    explanation::{Log, Phrase, Who},
    hash::{Fingerprint, StateHash},
    lua::{Call, Callee, Reply},
    name::Name,
    progress::Progress,
    say,
    simulation::{ActorId, Refusal, Simulation, Step, Terms, Turn, Vitals},
};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    edit_script,
    lua::{
        Dialect, Quests, ScriptState, TypedCode, call_log::CallLog, host::ScriptHost, quoted,
        shared_log::SharedCallLog, status_name,
    },
    play::Casting,
    sim::{self, Action, AiFlags, Answer, Hooks, LuaEvent, NoScripts, Rung, Sim, State, World},
};

/// A change that the user makes to a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Places the hero, or gives him steps to take.
    Play(Box<Casting>),
    World(sim::Edit),
    /// Lua, as [`TypedCode`] writes it.
    Console(Name),
    /// Calls a creature's event handler, as the hero's chat would, say.
    Fire {
        creature: ActorId,
        event: LuaEvent,
        other: Option<ActorId>,
    },
}

impl Edit {
    /// Makes a creature from a template, as a script would.
    pub fn spawn(world: &World, template: &str, place: sim::Place) -> Self {
        let code = &format!("Creature({}, {}, {})", quoted(template), place.cell.x, place.cell.y);
        Self::Console(TypedCode { location: Some(&world[place.location].id), code }.write())
    }
}

impl From<sim::Edit> for Edit {
    fn from(edit: sim::Edit) -> Self {
        Self::World(edit)
    }
}

/// An Avanor world, with its scripts if it has any.
#[derive(Clone, Debug)]
pub struct AvanorSimulation {
    pub(crate) world: World,
    pub(crate) host: Option<ScriptHost>,
}

/// A moment of a run that can be gone back to.
#[derive(Clone, Debug)]
pub struct Snapshot {
    state: State,
    host: Option<ScriptHost>,
}

/// What typed code would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DryRun {
    pub printed: Vec<String>,
    pub result: Reply,
    /// To have its effect it must be applied, as an [`Edit::Console`].
    pub changes_something: bool,
}

impl AvanorSimulation {
    /// Makes a run without scripts.
    pub fn new(world: World) -> Self {
        Self { world, host: None }
    }

    /// Resumes from the parts that [`Self::scripts`] gave.
    pub(crate) fn resume(world: World, scripts: Option<(ScriptState, CallLog)>) -> Self {
        let host = scripts.map(|(script_state, call_log)| {
            let position = call_log.end();
            ScriptHost::new(Arc::new(script_state), SharedCallLog::new(call_log), position)
        });
        Self { world, host }
    }

    /// Rebuilds Lua's state now, and not at the first hook. Says so if it had to start afresh.
    pub(crate) fn prepare_scripts(&mut self, progress: &Progress) -> Option<Phrase> {
        self.host.as_mut()?.prepare(&self.world, progress)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Lends the world, for changes that are no part of a history, such as a new seed. The run forgets
    /// its future.
    pub fn world_mut(&mut self) -> &mut World {
        if let Some(host) = &mut self.host {
            host.cut();
        }
        &mut self.world
    }

    /// The scripts' sources, remarks and spawn lines. `None` for a save opened without its scripts.
    pub fn script_state(&self) -> Option<&ScriptState> {
        self.host
            .as_ref()
            .map(|host| &*host.script_state)
            .filter(|script_state| !script_state.sources.files.is_empty())
    }

    /// That of its scripts, or without them, of the game that wrote the save.
    pub(crate) fn dialect(&self) -> Dialect {
        match self.script_state() {
            Some(script_state) => script_state.dialect,
            None if self.world.untried_save.is_none() => Dialect::Older,
            None => Dialect::Current,
        }
    }

    /// All that the scripts have done so far, with where it has left them.
    pub(crate) fn scripts(&self) -> Option<(&ScriptState, CallLog)> {
        self.host
            .as_ref()
            .map(|host| (&*host.script_state, host.shared_log.lock().call_log.cut(host.position)))
    }

    #[inline]
    pub(crate) fn sim<'a>(&'a mut self, log: &'a mut Log) -> Sim<'a> {
        let hooks: &mut dyn Hooks = match &mut self.host {
            Some(host) => host,
            // It has no size, so nothing is allocated.
            None => Box::leak(Box::new(NoScripts)),
        };
        Sim::new(&mut self.world, hooks, log)
    }

    /// [`Simulation::step`], with the whole of the action.
    #[inline]
    pub fn advance<T>(&mut self, log: &mut Log, keep: impl FnOnce(&Action) -> T) -> Step<T> {
        if self.take_instant_step(log) {
            return Step::Upkeep;
        }
        let step = self.sim(log).step(keep);
        self.follow_scenario(&step, log);
        step
    }

    /// Lets `try_out` do anything to a copy of the world, scripts included. The run is not affected.
    pub fn what_if<T>(&self, log: &mut Log, try_out: impl FnOnce(&mut Sim) -> T) -> T {
        self.try_on(&mut self.world.clone(), log, try_out)
    }

    pub(crate) fn try_on<T>(
        &self,
        world: &mut World,
        log: &mut Log,
        try_out: impl FnOnce(&mut Sim) -> T,
    ) -> T {
        match &self.host {
            Some(host) => host.look(|host| try_out(&mut Sim::new(world, host, log))).0,
            None => try_out(&mut Sim::new(world, &mut NoScripts, log)),
        }
    }

    /// What a living creature would do if it acted next.
    pub fn preview(&self, actor: ActorId, log: &mut Log) -> Option<Action> {
        let id = self.world.find(actor)?.id;
        Some(self.what_if(log, |sim| sim.act(id)))
    }

    /// The value of an expression, or of statements that return one. The run is not affected.
    pub(crate) fn evaluate(&self, code: &str) -> Reply {
        self.look_at(code).0.result
    }

    /// Runs typed code on a copy, to learn what it gives and whether it is only a question.
    pub fn try_code(&self, code: &str) -> DryRun {
        if let Some(printed) = TypedCode::read(code).help() {
            return DryRun { printed, result: Ok(Vec::new()), changes_something: false };
        }
        if TypedCode::read(code).code.trim() == "QuestState" {
            let quests = self
                .quests()
                .into_iter()
                .map(|quest| format!("{} is {}", quest.name, status_name(quest.status)));
            let flags = self
                .quest_flags()
                .into_iter()
                .map(|(name, value)| format!("the flag {name} is {value}"));
            return DryRun {
                printed: quests.chain(flags).collect(),
                result: Ok(Vec::new()),
                changes_something: false,
            };
        }
        let (mut dry_run, mut after) = self.look_at(code);
        // Dice thrown in a question need not stay thrown.
        *after.rng() = self.world.rng.clone();
        dry_run.changes_something |= after.state() != self.world.state();
        dry_run
    }

    fn look_at(&self, code: &str) -> (DryRun, World) {
        let (before, mut world) =
            (self.host.clone().unwrap_or_else(|| self.bare_host()), self.world.clone());
        let (mut dry_run, touched_lua) = before.look(|host| {
            let result = run_typed(host, &mut world, &mut Log::default(), code);
            // A call that made nobody leaves only a count of its failure.
            if host.script_state.spawn_lines != before.script_state.spawn_lines {
                Arc::make_mut(&mut host.script_state)
                    .spawn_lines
                    .clone_from(&before.script_state.spawn_lines);
            }
            DryRun {
                printed: std::mem::take(&mut host.printed),
                result,
                changes_something: host.script_state != before.script_state,
            }
        });
        dry_run.changes_something |= touched_lua;
        (dry_run, world)
    }

    /// The game's API with no scripts, so that the console works on any save.
    fn bare_host(&self) -> ScriptHost {
        ScriptHost::new(
            Arc::new(ScriptState::bare(self.world.rules)),
            SharedCallLog::new(CallLog::default()),
            0,
        )
    }

    /// Runs typed code for good.
    pub(crate) fn run_code(&mut self, code: &str, log: &mut Log) -> Reply {
        let mut host = self.host.take().unwrap_or_else(|| self.bare_host());
        let result = run_typed(&mut host, &mut self.world, log, code);
        self.host = Some(host);
        result
    }

    fn make(&mut self, edit: &Edit, log: &mut Log) -> Result<Phrase, Refusal> {
        match edit {
            Edit::World(edit) => self.sim(log).apply(edit),
            Edit::Play(casting) => self.cast(casting, log),
            Edit::Console(code) => {
                let result = self.run_code(code, log);
                let TypedCode { location, code } = TypedCode::read(code);
                let location = location.map(|name| say![" in ", name]);
                let shown = code.split_whitespace().collect::<Vec<_>>().join(" ");
                result
                    .map(|_| say!["Lua", location, ": ", shown])
                    .map_err(|error| Refusal(error.to_string()))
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
        if self.script_state().is_none() {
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

/// Gives an event's name as scripts spell it.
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

fn run_typed(host: &mut ScriptHost, world: &mut World, log: &mut Log, text: &str) -> Reply {
    let TypedCode { location, code } = TypedCode::read(text);
    let find =
        |name| world.find_location(name).ok_or_else(|| format!("there is no location {name}"));
    let location = location.map(find).transpose()?;
    let built_last = host.script_state.current_location;
    let go_to = |host: &mut ScriptHost, location| {
        Arc::make_mut(&mut host.script_state).current_location = location;
    };
    if location.is_some() {
        go_to(host, location);
    }
    host.printed.clear();
    host.is_typed = true;
    let outcome = host.invoke_and_tell(
        world,
        log,
        &Call { callee: Callee::Typed(code.into()), args: Vec::new() },
        None,
    );
    host.is_typed = false;
    // The world's own hooks go on working where they did.
    if location.is_some() {
        go_to(host, built_last);
    }
    outcome.map(Option::unwrap_or_default)
}

impl Simulation for AvanorSimulation {
    type Snapshot = Snapshot;
    type Edit = Edit;

    const CHOICES: &'static [&'static str] = Rung::CHOICES;
    const FLAGS: [&'static str; 16] = AiFlags::BIT_NAMES;
    const TERMS: Terms =
        Terms { area: Some("post"), resource: Some("PP"), overruler: Some("leash") };

    fn turn(&self) -> Turn {
        self.world.turn()
    }

    fn actions(&self) -> u64 {
        self.world.actions
    }

    fn step(&mut self, log: &mut Log) -> Step {
        self.advance(log, |action| (*action).into())
    }

    fn run_to(&mut self, turn: Turn, log: &mut Log) {
        // Only a new turn moves the clock past one, and nobody reads the outline of each action.
        while self.turn() < turn {
            while !matches!(self.advance(log, |_| ()), Step::NewTurn) {}
        }
    }

    fn apply(&mut self, edit: &Edit, log: &mut Log) -> Result<Phrase, Refusal> {
        // Only a script can fail halfway.
        let (host, state) = (
            self.host.clone(),
            (!matches!(edit, Edit::World(_))).then(|| self.world.state().clone()),
        );
        if let Some(host) = &mut self.host {
            host.note_edit(xxh3_64(
                format!("{edit:?} {} {}", self.world.schedule.time, self.world.actions).as_bytes(),
            ));
        }
        self.make(edit, log).inspect_err(|_| {
            self.host = host;
            if let Some(state) = state {
                self.world.restore(&state);
            }
        })
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.world.state().clone(), host: self.host.clone() }
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.world.restore(&snapshot.state);
        let own = std::mem::replace(&mut self.host, snapshot.host.clone());
        if let Some((own, restored)) = own.zip(self.host.as_mut())
            && own.shared_log.shares_past(&restored.shared_log, restored.position)
        {
            restored.shared_log = own.shared_log;
        }
    }

    fn weigh(snapshot: &Snapshot, earlier: Option<&Snapshot>) -> usize {
        let script_state = |snapshot: &Snapshot| {
            snapshot.host.as_ref().map(|host| Arc::as_ptr(&host.script_state))
        };
        let own_script_state = snapshot
            .host
            .as_ref()
            .filter(|_| earlier.map(script_state) != Some(script_state(snapshot)));
        snapshot.state.weigh(earlier.map(|it| &it.state))
            + own_script_state.map_or(0, |host| host.script_state.weigh())
    }

    fn fork(&self) -> Self {
        let mut fork = self.clone();
        fork.world_mut();
        fork
    }

    fn state_hash(&self) -> StateHash {
        match self
            .host
            .as_ref()
            .map(|host| &host.script_state.quests)
            .filter(|&quests| *quests != Quests::default())
        {
            Some(quests) => StateHash::of(&(self.world.state(), quests)),
            None => self.world.state_hash(),
        }
    }

    fn fingerprint(&self) -> Fingerprint {
        let mut fingerprint = Fingerprint::after(self.actions());
        for creature in self.world.living() {
            let flags = creature.mind.flags.bits();
            fingerprint.add(creature.id.guid, creature.place.into(), creature.hp, flags);
        }
        fingerprint
    }

    fn for_each_actor(&self, visit: &mut dyn FnMut(ActorId, Vitals)) {
        self.world.living().for_each(|creature| visit(creature.id.guid, creature.vitals()));
    }

    fn vitals(&self, actor: ActorId) -> Option<Vitals> {
        self.world.find(actor).map(sim::Creature::vitals)
    }

    fn who(&self, actor: ActorId) -> Option<Who> {
        self.world.find(actor).map(sim::Creature::who)
    }

    fn deaths(&self) -> Option<Vec<DeathRecord>> {
        let record = |death: &Arc<sim::Death>| DeathRecord {
            who: death.who.clone(),
            template: death.template.clone(),
            manner: death.describe(),
            turn: death.turn,
            spot: death.place.into(),
            killer: death.killer.clone(),
            cause: death.cause.name().into(),
        };
        Some(self.world.deaths.iter().map(record).collect())
    }

    fn source_file(&self, name: &str) -> Option<SourceFile> {
        let sources = &self.script_state()?.sources;
        Some(SourceFile { text: sources.files.get(name)?.clone(), path: sources.path_of(name) })
    }

    fn edit_script(&self, edits: &[Edit]) -> Option<EditScript> {
        Some(edit_script::write(self, edits))
    }
}
