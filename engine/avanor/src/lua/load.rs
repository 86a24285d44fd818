//! Running a world's scripts for the first time.

use std::sync::Arc;

use watchpost_core::{
    explanation::Log,
    lua::{Call, Callee, ScriptError, Value},
    name::Name,
    progress::Progress,
    say,
    simulation::ActorId,
};

use super::{
    Dialect, DiceTape, Making, Quests, Remark, RemarkKind, ScriptState, Sources, api,
    call_log::CallLog,
    catch_up::{DO_FILE, INIT_WORLD, LOAD_SCRIPTS},
    host::ScriptHost,
    shared_log::SharedCallLog,
};
use crate::{
    AvanorSimulation,
    sim::{self, Cell, InvalidState, LuaEvent, Rect, Rules, ScriptStep, Tile, World},
};

/// The integers that a handler stored in a save of the game's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredInts {
    pub function: Name,
    /// `None` for the handler of an area.
    pub creature: Option<ActorId>,
    pub ints: Vec<i32>,
}

impl AvanorSimulation {
    /// Builds a new world. Without `rules`, the dialect of the scripts chooses them.
    pub fn build(sources: &Sources, rules: Option<Rules>, seed: u64) -> Result<Self, ScriptError> {
        Self::build_with_tape(sources, rules, seed, None)
    }

    /// [`Self::build`], with the throws that `tape` has. A blank one changes nothing, and is filled.
    pub(crate) fn build_with_tape(
        sources: &Sources,
        rules: Option<Rules>,
        seed: u64,
        tape: Option<&DiceTape>,
    ) -> Result<Self, ScriptError> {
        in_its_dialect(|dialect| {
            let tape = tape.map(DiceTape::rewound);
            let mut loader =
                Loader::new(sources, dialect, World::empty(rules.unwrap_or(dialect.rules()), seed));
            loader.host.making = Some(Arc::new(Making { seed, drawings: Vec::new(), tape }));
            let outcome = loader.define().and_then(|()| loader.populate());
            (loader, outcome)
        })
    }

    /// Gives a save of the game's the tiles, templates and functions of its scripts, as the game does.
    pub fn attach(
        world: &World,
        sources: &Sources,
        quests: &Quests,
        stored: &[StoredInts],
    ) -> Result<Self, ScriptError> {
        in_its_dialect(|dialect| {
            let mut loader = Loader::new(sources, dialect, world.clone());
            loader.script_state().quests.clone_from(quests);
            let outcome = loader.define().and_then(|()| loader.resume(stored));
            (loader, outcome)
        })
    }

    /// [`Self::attach`], for scripts that `declared` has just been attached to. If this world gives
    /// them the same replies as that one did, Lua need not run them again.
    pub(crate) fn attach_like(
        world: &World,
        declared: &Self,
        quests: &Quests,
        stored: &[StoredInts],
    ) -> Result<Self, ScriptError> {
        let Some(first) = &declared.host else { return Ok(Self::new(world.clone())) };
        let ScriptState { sources, dialect, preset_rules, .. } = &*first.script_state;
        let mut loader = Loader::new(sources, *dialect, world.clone());
        loader.script_state().quests.clone_from(quests);
        loader.host.shared_log = first.shared_log.cut(first.position);
        let is_alike = *preset_rules == world.rules
            && loader.define().is_ok()
            && !loader.host.has_diverged
            && loader.host.position == first.position;
        if !is_alike || loader.resume(stored).is_err() {
            return Self::attach(world, sources, quests, stored);
        }
        // This takes over the interpreter, which would be lost with `declared`.
        loader.host.prepare(world, &Progress::default());
        Ok(loader.finish())
    }
}

/// Runs the scripts' definitions on a copy of the world, for a new interpreter and its log.
pub(super) fn define_again(world: &World, old: &ScriptState) -> Result<ScriptHost, ScriptError> {
    let defined_on = |scratch: World| -> Result<Loader, ScriptError> {
        let mut loader = Loader::new(&old.sources, old.dialect, scratch);
        loader.script_state().preset_rules = old.preset_rules;
        loader.script_state().quests.clone_from(&old.quests);
        if !old.sources.files.is_empty() {
            loader.define()?;
        }
        Ok(loader)
    };
    // A script that builds its locations outside `InitWorld` needs a world that lacks them.
    let mut loader = defined_on(world.clone()).or_else(|_| {
        let mut empty = World::empty(world.rules, 0);
        world.tiles.iter().try_for_each(|tile| empty.define_tile(tile.clone()).map(drop))?;
        defined_on(empty)
    })?;
    // An errand holds a function by its number, which must not come to mean another function.
    let errands = world.living().filter_map(|creature| creature.mind.errand.as_ref());
    let numbers = errands.flat_map(|errand| errand.steps.iter()).map(|step| match step {
        ScriptStep::Call(sim::Callee::Value(number)) => *number,
        _ => 0,
    });
    let placeholders = format!(
        "for _ = 1, {} do print(function() error('it was lost when the scripts were attached afresh', 0) end) end",
        numbers.max().unwrap_or(0)
    );
    loader.call(Callee::Typed(placeholders.into()), Vec::new())?;
    Ok(loader.host)
}

/// Presets may be read before the scripts show their dialect, so later content is loaded again.
fn in_its_dialect(
    attempt: impl Fn(Dialect) -> (Loader, Result<(), ScriptError>),
) -> Result<AvanorSimulation, ScriptError> {
    let (mut loader, mut outcome) = attempt(Dialect::Older);
    let seen = |loader: &Loader| loader.host.script_state.dialect_seen;
    let may_be_later = match seen(&loader) {
        Some(dialect) => dialect == Dialect::Later,
        None => outcome.is_err(),
    };
    if may_be_later && !outcome.as_ref().is_err_and(|error| error.is_limit) {
        let second = attempt(Dialect::Later);
        if seen(&second.0).is_some_and(|dialect| dialect != Dialect::Older) {
            (loader, outcome) = second;
        }
    }
    if seen(&loader) == Some(Dialect::Current) {
        (loader, outcome) = attempt(Dialect::Current);
    }
    outcome.map_err(|error| loader.with_likely_cause(error))?;
    Ok(loader.finish())
}

struct Loader {
    world: World,
    host: ScriptHost,
}

impl Loader {
    fn new(sources: &Sources, dialect: Dialect, world: World) -> Self {
        let script_state = ScriptState::new(sources.clone(), dialect, world.rules);
        Self {
            world,
            host: ScriptHost::new(
                Arc::new(script_state),
                SharedCallLog::new(CallLog::default()),
                0,
            ),
        }
    }

    /// A function that is not defined is passed over.
    fn call(&mut self, callee: Callee, args: Vec<Value>) -> Result<(), ScriptError> {
        self.host.invoke(&mut self.world, &mut Log::default(), &Call { callee, args }).map(drop)
    }

    fn script_state(&mut self) -> &mut ScriptState {
        Arc::make_mut(&mut self.host.script_state)
    }

    fn define(&mut self) -> Result<(), ScriptError> {
        let entry = self.host.script_state.sources.entry.clone();
        self.call(Callee::Global(DO_FILE.into()), vec![entry.into()])?;
        self.call(Callee::Global(LOAD_SCRIPTS.into()), Vec::new())
    }

    fn populate(&mut self) -> Result<(), ScriptError> {
        let call = Call { callee: Callee::Global(INIT_WORLD.into()), args: Vec::new() };
        let is_a_world = self.host.invoke(&mut self.world, &mut Log::default(), &call)?.is_some();
        api::pair_stairs(&mut self.world, &self.host.script_state.ways);
        if self.world.maps().next().is_some() {
            return Ok(());
        }
        let entry = self.host.script_state.sources.entry.clone();
        if self.world.bestiary.is_empty() && !is_a_world {
            return Err(format!("{entry} makes no location and no template; a world calls CreateLocation from {INIT_WORLD}()").into());
        }
        self.host.remark(Remark { kind: RemarkKind::NoLocation, subject: entry, origin: None });
        Ok(pen_every_template(&mut self.world)?)
    }

    fn resume(&mut self, stored: &[StoredInts]) -> Result<(), ScriptError> {
        let bestiary = Arc::clone(&self.world.bestiary);
        let known: Vec<_> = self
            .world
            .living()
            .filter_map(|it| Some((it.id, bestiary.get(&it.nature.template)?)))
            .collect();
        for (id, template) in known {
            self.world[id].nature_mut().melee_brands.clone_from(&template.melee_brands);
        }
        for StoredInts { function, creature, ints } in stored {
            self.script_state().quests.stored = ints.iter().copied().collect();
            let creature = creature.and_then(|guid| self.world.find(guid)).map(|it| it.id);
            self.call(
                Callee::Global(function.clone()),
                vec![(LuaEvent::Load as i32).into(), creature.into()],
            )?;
        }
        Ok(())
    }

    /// A spawn that finds no room gives nil, and a call to nothing gives 0. Either goes wrong only
    /// where that is used.
    fn with_likely_cause(&self, mut error: ScriptError) -> ScriptError {
        let scripts = &*self.host.script_state;
        if let Some(unknown) = scripts.remarks.iter().find(|it| it.kind == RemarkKind::Unknown)
            && error.message.contains("number")
        {
            let place = unknown.origin.clone().map(|origin| say![" (", origin, ")"]);
            let cause = unknown.sentence(place, scripts, &self.host.suggestions);
            error.message = format!("{}; before that, {cause}", error.message);
        }
        let failed = self.host.script_state.spawn_lines.last().filter(|line| line.failed > 0);
        if let Some(line) = failed.filter(|_| error.message.contains("nil")) {
            error.message = format!("{}; before that, {}", error.message, line.describe_failure());
        }
        error
    }

    fn finish(mut self) -> AvanorSimulation {
        self.script_state().sources.fetch_mentioned();
        self.script_state().is_loading = false;
        AvanorSimulation { world: self.world, host: Some(self.host) }
    }
}

/// Puts one of each template in a pen, so that a file of templates alone has something to show.
fn pen_every_template(world: &mut World) -> Result<(), InvalidState> {
    const PITCH: u16 = 6;
    let bestiary = Arc::clone(&world.bestiary);
    let count = u16::try_from(bestiary.len().max(1)).unwrap_or(u16::MAX);
    let columns = count.min(count.isqrt() * 3 / 2 + 1);
    let mut stock = |id| world.define_tile(Tile::stock(id).unwrap_or_else(|| Tile::guessed(id)));
    let (wall, floor) = (stock("STONE_WALL")?, stock("STONE_FLOOR")?);
    let location = world.add_location(
        "PENS",
        "One of each template",
        (columns * PITCH + 1, count.div_ceil(columns) * PITCH + 1),
        wall,
    )?;
    for (index, template) in (0..count).zip(bestiary.values()) {
        let corner =
            Cell::new((index % columns * PITCH + 1).into(), (index / columns * PITCH + 1).into());
        let pen = Rect::sized(corner.x, corner.y, (PITCH - 1).into(), (PITCH - 1).into());
        pen.cells().for_each(|cell| world.set_tile(location.at(cell), floor));
        world.spawn(template, location.at(pen.centre()), &Name::default())?;
    }
    Ok(())
}
