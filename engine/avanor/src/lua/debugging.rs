//! The calls in a log, as a debugger sees them.

use std::{ops::Range, sync::Arc};

use watchpost_core::{
    debugging::{Aim, Rerun, ScriptCall, VariableGroup, Write, changes},
    explanation::{Log, Phrase},
    lua::{
        Call, Callee, Handle, Request, Returned, Script, ScriptError, Value,
        sandbox::{Detail, Follower, Variable},
    },
    name::Name,
    say,
    simulation::ActorId,
};

use super::{
    Quests, ScriptState, api,
    call_log::{CallLog, Entry},
    catch_up::{DO_FILE, INIT_WORLD, LOAD_SCRIPTS, catch_up},
    handles,
    hook_calls::{OUTER_USE, answer_in, effect_of, name_of},
    host::ScriptHost,
    shared_log::SharedCallLog,
    status_name,
};
use crate::{
    AvanorSimulation, event_name,
    sim::{Hook, ItemId, LocationId, LuaEvent, World},
};

/// A call that is followed needs no keyframe of its own, if there is one this few entries before it.
const SLACK: usize = 2000;
const MOST_FAILURES_LISTED: usize = 20;
const EVENTS: [LuaEvent; 10] = {
    use LuaEvent::{AiTurn, Chat, Die, GiveItem, Load, Move, MoveIn, MoveOut, PreMove, Save};
    [Move, MoveIn, MoveOut, AiTurn, PreMove, Chat, GiveItem, Die, Save, Load]
};

/// One outermost call, with all that it takes to make it again.
#[derive(Debug)]
struct LoggedCall {
    shared_log: Arc<SharedCallLog>,
    script_state: Arc<ScriptState>,
    /// A call that was made in a look is not in the shared log. This has the look's own entries, and
    /// the position that they follow on from.
    unlogged: Option<(CallLog, usize)>,
    entries: Range<usize>,
    hero: Value,
}

impl Rerun for LoggedCall {
    fn position(&self) -> usize {
        self.entries.start + self.unlogged.as_ref().map_or(0, |(_, position)| *position)
    }

    fn rerun(&self, follower: &mut dyn Follower) -> Result<(), ScriptError> {
        let fresh = || api::sandbox(self.script_state.preset_rules, self.script_state.dialect);
        let mut locked = self.shared_log.lock();
        let (position, slack) = self
            .unlogged
            .as_ref()
            .map_or((self.entries.start, SLACK), |(_, position)| (*position, 0));
        let spare = self.shared_log.spare_at(&mut locked, position, slack, fresh)?;
        let mut follow = |log| {
            spare.sandbox.follow(follower, || {
                catch_up(&spare.sandbox, log, self.entries.clone(), |_| Ok(()))
            })
        };
        let outcome = match &self.unlogged {
            Some((log, _)) => catch_up(&spare.sandbox, log, 0..self.entries.start, |_| Ok(()))
                .and_then(|()| follow(log)),
            None => follow(&locked.call_log),
        };
        let is_on_the_log = outcome.is_ok() && self.unlogged.is_none();
        locked.spare =
            if is_on_the_log { Some(spare.moved_to(self.entries.end)) } else { spare.rewound() };
        outcome
    }

    fn source(&self, file: &str) -> Option<Script> {
        self.script_state.sources.files.get(file).cloned()
    }

    fn timeless_calls(&self) -> (&'static str, Value) {
        let lua = "local hero = ... local function isHero(it) return it ~= nil and it == hero end \
                   local function AsCreature(it) return it end";
        (lua, self.hero.clone())
    }
}

/// The name of the event that a handler's first argument stands for.
fn event_in(call: &Call) -> Option<&'static str> {
    let is_a_handler = matches!(call.callee, Callee::Global(_))
        && call.args.get(1).is_none_or(|other| {
            matches!(other, Value::Nil | Value::Handle(Handle { kind: handles::CREATURE, .. }))
        });
    let first = call.args.first().filter(|_| is_a_handler)?;
    let event = EVENTS.into_iter().find(|&event| *first == (event as i32).into());
    event.map(event_name).or((*first == OUTER_USE.into()).then_some("OUTER_USE"))
}

fn creature_in(value: &Value) -> Option<ActorId> {
    match value {
        Value::Handle(Handle { kind: handles::CREATURE, id }) => Some(ActorId(*id)),
        _ => None,
    }
}

impl ScriptHost {
    /// [`Self::invoke`], which also tells `log` of the call if that is listening.
    #[inline]
    pub(crate) fn invoke_and_tell(
        &mut self,
        world: &mut World,
        log: &mut Log,
        call: &Call,
        hook: Option<&Hook>,
    ) -> Returned {
        if !log.wants_calls() || self.depth > 0 {
            return self.invoke(world, log, call);
        }
        let start = if self.is_looking() {
            self.unlogged.get_or_insert_default().end()
        } else {
            self.position
        };
        let before = Arc::clone(&self.script_state);
        let returned = self.invoke(world, log, call);
        if let Some(mut told) = self
            .call_at(world, start, Some(&before.quests))
            .filter(|told| told.arguments == call.args)
        {
            told.turn = Some(world.turn());
            told.effect = hook.map(|hook| effect_of(hook, answer_in(&told.returned), world));
            log.call(told);
        }
        returned
    }

    /// The outermost call that begins at `start`, unless its function was not there. `before` is
    /// given for one that has only just been made.
    fn call_at(&self, world: &World, start: usize, before: Option<&Quests>) -> Option<ScriptCall> {
        let locked = self.shared_log.lock();
        let log = self.unlogged.as_ref().unwrap_or(&locked.call_log);
        let entries = start..log.end_of_call(start)?;
        let all = || entries.clone().filter_map(|position| log.get(position)).map(Arc::as_ref);
        let (Entry::Call(call), Entry::Return(returned)) = (all().next()?, all().next_back()?)
        else {
            return None;
        };
        let requests = || {
            all().filter_map(
                |entry| if let Entry::Request(request) = entry { Some(request) } else { None },
            )
        };
        let said = requests().find(|request| {
            ["AddMessage", "AskQuestion", "print"].contains(&request.function.as_str())
        });
        let error = all().rev().find_map(|entry| {
            if let Entry::Return(Err(error)) = entry { Some(error.clone()) } else { None }
        });
        let writes = before.map(|before| self.kept_writes(before, &requests().collect::<Vec<_>>()));
        Some(ScriptCall {
            function: if let Callee::Typed(_) = call.callee {
                "console".into()
            } else {
                name_of(&call.callee)
            },
            event: event_in(call),
            arguments: call.args.clone(),
            returned: returned.clone().unwrap_or(Some(Vec::new()))?,
            error: error.filter(ScriptError::is_a_fault),
            effect: None,
            turn: None,
            actors: call.args.iter().filter_map(creature_in).collect(),
            said: said.and_then(|request| request.args.first()?.text()),
            writes: writes.unwrap_or_default(),
            scripts: Arc::new(LoggedCall {
                shared_log: Arc::clone(&self.shared_log),
                script_state: Arc::clone(&self.script_state),
                unlogged: self.unlogged.as_ref().map(|log| (log.cut(entries.end), self.position)),
                entries,
                hero: world.hero().map(|hero| hero.id).into(),
            }),
        })
    }

    /// What the game keeps for the scripts: quests, flags, named creatures and stored numbers.
    fn kept(&self, quests: &Quests) -> [VariableGroup; 4] {
        let group = |title, holds_words, variables: Vec<(Name, Value)>| VariableGroup {
            title,
            holds_words,
            variables: variables
                .into_iter()
                .map(|(name, value)| Variable { name, value })
                .collect(),
        };
        let statuses = quests
            .statuses
            .iter()
            .map(|(id, &status)| (self.quest_name(id), status_name(status).as_str().into()));
        let creatures = quests
            .creatures
            .iter()
            .map(|(name, id)| (name.clone(), Value::handle(handles::CREATURE, id.0)));
        let stored = (!quests.stored.is_empty()).then(|| {
            ("StoreInt".into(), Value::list(quests.stored.iter().map(|&number| number.into())))
        });
        [
            group("Quests", true, statuses.collect()),
            group(
                "Quest flags",
                false,
                quests.flags.iter().map(|(name, &value)| (name.clone(), value.into())).collect(),
            ),
            group("Creatures of quests", false, creatures.collect()),
            group("Stored values", false, Vec::from_iter(stored)),
        ]
    }

    fn kept_writes(&self, before: &Quests, requests: &[&Request]) -> Vec<Write> {
        let after = &self.script_state.quests;
        if before == after {
            return Vec::new();
        }
        let groups = self.kept(before).into_iter().zip(self.kept(after));
        let writes = groups.flat_map(|(old, new)| changes(&old.variables, &new.variables));
        let placed = |write: Write| {
            let made_it = |request: &&&Request| match (request.function.as_str(), &request.args[..])
            {
                ("Quest" | "QuestModify", [id, ..]) => {
                    self.quest_name(&id.text().unwrap_or_else(|| id.to_string().into()))
                        == write.name
                }
                (":SetFlag" | ":SetCreatureRef", [_, name, ..]) => {
                    name.text().as_ref() == Some(&write.name)
                }
                (function, _) => {
                    ["StoreInt", "RestoreInt"].contains(&function) && write.touches("StoreInt")
                }
            };
            let origin = requests.iter().rfind(made_it).and_then(|request| request.origin.clone());
            Write { origin, ..write }
        };
        writes.map(placed).collect()
    }

    /// The calls at the start of its log, which loaded the scripts and built or resumed the world.
    pub(crate) fn building_calls(&self, world: &World) -> Vec<ScriptCall> {
        let mut calls = Vec::new();
        let mut start = 0;
        while let Some(end) = { self.shared_log.lock().call_log.end_of_call(start) }
            .filter(|&end| end <= self.position)
        {
            let Some(call) = self.call_at(world, std::mem::replace(&mut start, end), None) else {
                continue;
            };
            if ![DO_FILE, LOAD_SCRIPTS, INIT_WORLD].contains(&call.function.as_str())
                && call.event != Some("LOAD")
            {
                break;
            }
            calls.push(call);
        }
        calls
    }
}

impl AvanorSimulation {
    pub(crate) fn failures(&self) -> (usize, Vec<ScriptCall>) {
        let Some(host) = &self.host else { return (0, Vec::new()) };
        let (count, mut starts): (_, Vec<_>) = {
            let locked = host.shared_log.lock();
            let (count, starts) = locked.call_log.failures_before(host.position);
            (count, starts.rev().take(MOST_FAILURES_LISTED).collect())
        };
        starts.dedup();
        (
            count,
            starts.into_iter().filter_map(|start| host.call_at(&self.world, start, None)).collect(),
        )
    }

    pub(crate) fn spawning_call(&self, actor: ActorId) -> Option<(ScriptCall, Aim)> {
        let (host, creature) = (self.host.as_ref()?, Value::handle(handles::CREATURE, actor.0));
        let start = {
            let locked = host.shared_log.lock();
            let (mut start, mut asked) = (0, Vec::new());
            let mut entries = locked.call_log.entries().take(host.position).enumerate();
            entries.find_map(|(position, entry)| {
                match &**entry {
                    Entry::Call(_) if asked.is_empty() => start = position,
                    Entry::Request(request) => asked.push(&request.function),
                    Entry::Reply(reply) => {
                        let function = asked.pop()?.as_str();
                        let is_a_spawn =
                            api::SPAWNS.contains(&function) || function == "CreatureNear";
                        return (is_a_spawn
                            && reply.as_ref().is_ok_and(|values| values.contains(&creature)))
                        .then_some(start);
                    }
                    _ => {}
                }
                None
            })?
        };
        Some((host.call_at(&self.world, start, None)?, Aim::Given(creature)))
    }

    /// The scripts' globals, and the locals of files that their functions keep.
    pub(crate) fn own_variables(&self) -> Vec<Variable> {
        let Some(host) = &self.host else { return Vec::new() };
        let mut locked = host.shared_log.lock();
        let fresh = || api::sandbox(host.script_state.preset_rules, host.script_state.dialect);
        let spare = host.shared_log.spare_at(&mut locked, host.position, SLACK, fresh).ok();
        let own = spare
            .as_ref()
            .map(|spare| spare.sandbox.read_globals(|globals| globals.all(Detail::DEEP)));
        locked.spare = spare;
        own.unwrap_or_default()
    }

    pub(crate) fn variable_groups(&self) -> Vec<VariableGroup> {
        let Some(host) = &self.host else { return Vec::new() };
        let (of_files, globals) =
            self.own_variables().into_iter().partition(|variable| variable.name.contains(':'));
        let own = [("Globals", globals), ("Locals of files", of_files)]
            .map(|(title, variables)| VariableGroup { title, holds_words: false, variables });
        host.kept(&host.script_state.quests)
            .into_iter()
            .chain(own)
            .filter(|group| !group.variables.is_empty())
            .collect()
    }

    pub(crate) fn describe_handle(&self, handle: Handle) -> Phrase {
        let world = &self.world;
        let creature = || {
            let dead = || {
                world
                    .deaths
                    .iter()
                    .rfind(|death| death.who.id.0 == handle.id)
                    .map(|death| death.who.clone())
            };
            world.find(ActorId(handle.id)).map(crate::sim::Creature::who).or_else(dead)
        };
        let named = match handle.kind {
            handles::CREATURE => creature().map(|who| say![who]),
            handles::MIND => creature().map(|who| say!["the AI of ", who]),
            handles::ITEM => {
                world.find_item(ItemId(handle.id)).map(|(_, item)| say![item.to_string()])
            }
            handles::LOCATION => {
                let location = u16::try_from(handle.id)
                    .ok()
                    .and_then(|id| world.locations.get(LocationId(id).index()));
                location.map(|location| say![&location.id])
            }
            handles::NULL => Some(say![handle.kind.name]),
            _ => None,
        };
        named.unwrap_or_else(|| say![Value::Handle(handle).to_string()])
    }
}
