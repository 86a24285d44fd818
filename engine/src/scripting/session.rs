//! A world's scripts at one moment. Each call is replayed from the tape if it is there, and recorded if not.

use std::{mem, sync::Arc};

use super::{
    Call, Callee, FunctionId, HandleKind, Outcome, Remark, RemarkKind, Reply, Request, ScriptError,
    Stage, Value, api,
    reel::{Reel, budget_for, out_of_step},
    sandbox::{MAX_NESTING, Sandbox},
    tape::{Entry, Tape},
};
use crate::{
    avanor::{self, AiHook, Answer, Cell, CreatureId, Hook, Hooks, LuaEvent, World},
    explanation::{Log, Topic, say},
    name::Name,
};

const MAX_REMARKS: usize = 5000;

/// The tape is taken out of its locked reel for the length of the outermost call.
#[derive(Clone, Debug, Default)]
enum Mode {
    #[default]
    Idle,
    Replaying(Tape),
    Recording(Tape, Sandbox),
    /// Nothing is recorded. An interpreter is borrowed once one is needed.
    Looking(Option<Sandbox>),
}

#[derive(Clone, Debug)]
pub(super) struct Session {
    pub stage: Arc<Stage>,
    pub reel: Arc<Reel>,
    /// How many entries of the tape are in the past.
    pub position: usize,
    mode: Mode,
    depth: usize,
    /// Those that the running hooks were given. A script can still name them as they die.
    pub creatures_in_call: Vec<CreatureId>,
    /// The cell that a pattern's function is being called for.
    pub pattern_cell: Option<Cell>,
    /// Code from the console is running.
    pub is_typed: bool,
    pub printed: Vec<String>,
}

impl Session {
    pub fn new(stage: Arc<Stage>, reel: Arc<Reel>, position: usize) -> Self {
        Self {
            stage,
            reel,
            position,
            mode: Mode::Idle,
            depth: 0,
            creatures_in_call: Vec::new(),
            pattern_cell: None,
            is_typed: false,
            printed: Vec::new(),
        }
    }

    /// Forgets the future.
    pub fn cut(&mut self) {
        self.reel = self.reel.cut(self.position);
    }

    /// Marks an edit on the tape, parting from it unless the same edit was made here before.
    pub fn note_edit(&mut self, digest: u64) {
        let mark = Entry::Edit(digest);
        loop {
            let mut recording = self.reel.lock();
            match recording.tape.get(self.position) {
                Some(next) if **next == mark => break,
                Some(_) => drop(recording),
                None => break recording.tape.push(mark),
            }
            self.cut();
        }
        self.position += 1;
    }

    /// Lets `look` call scripts off the record, and says whether they may have changed Lua's state.
    pub fn look<T>(&self, look: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let mut copy = Self { mode: Mode::Looking(None), ..self.clone() };
        let seen = look(&mut copy);
        let Mode::Looking(Some(sandbox)) = copy.mode else { return (seen, false) };
        let untouched = sandbox.is_untouched();
        if untouched {
            self.reel.lock().keep(sandbox, self.position);
        }
        (seen, !untouched)
    }

    pub fn remark(&mut self, remark: Remark) -> bool {
        let remarks = &self.stage.remarks;
        !self.is_typed
            && remarks.len() < MAX_REMARKS
            && !remarks.contains(&remark)
            && Arc::make_mut(&mut self.stage).remarks.insert(remark)
    }

    pub fn invoke(&mut self, world: &mut World, log: &mut Log, call: &Call) -> Outcome {
        match &mut self.mode {
            Mode::Idle => self.invoke_outermost(world, log, call),
            Mode::Replaying(_) => self.replay(world, log),
            Mode::Recording(tape, sandbox) => {
                let sandbox = sandbox.clone();
                tape.push(Entry::Call(call.clone()));
                let outcome = sandbox.call(call, budget_for(call), &mut |request| {
                    if let Mode::Recording(tape, _) = &self.mode {
                        tape.check_room()?;
                    }
                    self.record(|| Entry::Request(request.clone()));
                    let reply = self.serve(world, log, &request);
                    self.record(|| Entry::Reply(reply.clone()));
                    reply
                });
                self.record(|| Entry::Return(outcome.clone()));
                outcome
            }
            Mode::Looking(Some(sandbox)) => {
                sandbox
                    .clone()
                    .call(call, budget_for(call), &mut |request| self.serve(world, log, &request))
            }
            Mode::Looking(borrowed) => {
                let fresh = || api::sandbox(self.stage.preset_rules);
                borrowed
                    .insert(self.reel.sandbox_at(&mut self.reel.lock(), self.position, fresh)?)
                    .watch();
                self.invoke(world, log, call)
            }
        }
    }

    fn invoke_outermost(&mut self, world: &mut World, log: &mut Log, call: &Call) -> Outcome {
        let reel = Arc::clone(&self.reel);
        let mut recording = reel.lock();
        self.mode = match recording.tape.get(self.position).map(Arc::as_ref) {
            Some(Entry::Call(recorded)) if recorded == call => {
                Mode::Replaying(mem::take(&mut recording.tape))
            }
            Some(_) => {
                drop(recording);
                self.cut();
                return self.invoke(world, log, call);
            }
            None => {
                let sandbox = reel.sandbox_at(&mut recording, self.position, || {
                    api::sandbox(self.stage.preset_rules)
                })?;
                Mode::Recording(mem::take(&mut recording.tape), sandbox)
            }
        };
        let outcome = self.invoke(world, log, call);
        match mem::take(&mut self.mode) {
            Mode::Replaying(tape) => recording.tape = tape,
            Mode::Recording(tape, sandbox) => {
                self.position = tape.end();
                recording.tape = tape;
                recording.keep(sandbox, self.position);
            }
            Mode::Idle | Mode::Looking(_) => {}
        }
        outcome
    }

    fn record(&mut self, entry: impl FnOnce() -> Entry) {
        if let Mode::Recording(tape, _) = &mut self.mode {
            tape.push(entry());
        }
    }

    /// Does to the world again what the call at this position did, without Lua.
    fn replay(&mut self, world: &mut World, log: &mut Log) -> Outcome {
        self.position += 1;
        loop {
            let Mode::Replaying(tape) = &self.mode else { return Err(out_of_step()) };
            let entry = tape
                .get(self.position)
                .filter(|_| self.depth <= MAX_NESTING)
                .cloned()
                .ok_or_else(out_of_step)?;
            self.position += 1;
            match &*entry {
                Entry::Request(request) => drop(self.serve(world, log, request)),
                Entry::Reply(_) => {}
                Entry::Return(outcome) => return outcome.clone(),
                Entry::Call(_) | Entry::Edit(_) => return Err(out_of_step()),
            }
        }
    }

    fn serve(&mut self, world: &mut World, log: &mut Log, request: &Request) -> Reply {
        self.depth += 1;
        let reply = api::Api { session: self, world, log, request }.serve();
        self.depth -= 1;
        reply
    }

    fn report(
        &mut self,
        world: &World,
        log: &mut Log,
        hook: &Hook,
        name: Name,
        error: &ScriptError,
    ) {
        let place = error.origin.clone().map(|origin| say![origin, ": "]);
        let fate = if error.is_limit { " failed, and is switched off" } else { " failed" };
        log.event(world.turn(), Topic::Error, parties(hook).next().map(|id| id.guid), || {
            say![&name, fate, ": ", place, error.message.as_str()]
        });
        if error.is_limit {
            Arc::make_mut(&mut self.stage).switched_off.insert(name);
        }
    }
}

impl Hooks for Session {
    fn call(&mut self, world: &mut World, log: &mut Log, hook: Hook) -> Answer {
        let call = call_for(&hook);
        if !self.stage.switched_off.is_empty()
            && self.stage.switched_off.contains(&name_of(&call.callee))
        {
            return Answer::Unanswered;
        }
        let outer = self.creatures_in_call.len();
        self.creatures_in_call.extend(parties(&hook));
        let outcome = self.invoke(world, log, &call);
        self.creatures_in_call.truncate(outer);
        match outcome {
            Ok(Some(values)) => {
                return match values.first() {
                    Some(Value::Bool(verdict)) => Answer::Bool(*verdict),
                    Some(Value::Number(number)) => Answer::Number(number.whole()),
                    _ => Answer::Nothing,
                };
            }
            // An AI class need not have every hook, and a save without its scripts has none.
            Ok(None) if matches!(hook, Hook::Ai { .. }) || self.stage.sources.files.is_empty() => {}
            Ok(None) => {
                let remark = Remark {
                    kind: RemarkKind::MissingFunction,
                    subject: name_of(&call.callee),
                    origin: None,
                };
                if self.remark(remark.clone()) {
                    log.event(
                        world.turn(),
                        Topic::Error,
                        parties(&hook).next().map(|id| id.guid),
                        || remark.describe(),
                    );
                }
            }
            Err(error) => self.report(world, log, &hook, name_of(&call.callee), &error),
        }
        Answer::Unanswered
    }
}

fn parties(hook: &Hook) -> impl Iterator<Item = CreatureId> + use<> {
    let parties = match *hook {
        Hook::Event { creature, other, .. } => [Some(creature), other],
        Hook::Ai { creature, other, .. } => [Some(creature), Some(other)],
        Hook::Call { creature, .. } => [Some(creature), None],
        Hook::Timer { .. } => [None, None],
    };
    parties.into_iter().flatten()
}

fn call_for(hook: &Hook) -> Call {
    let mut args: Vec<_> = parties(hook).map(Value::from).collect();
    let callee = match hook {
        Hook::Event { function, event, .. } => {
            args.insert(0, (*event as i32).into());
            if *event == LuaEvent::Chat {
                args.resize(3, Value::Nil);
                args.push("".into());
            }
            Callee::Global(function.clone())
        }
        Hook::Ai { class, hook, .. } => {
            let name = match hook {
                AiHook::IsEnemy => "isEnemy",
                AiHook::WasAttacked => "onWasAttacked",
                AiHook::Died => "onDie",
            };
            Callee::Member { table: class.clone(), name: name.into() }
        }
        Hook::Timer { function, location } => {
            args.push(Value::handle(HandleKind::Location, location.0));
            Callee::Global(function.clone())
        }
        Hook::Call { callee: avanor::Callee::Global(name), .. } => Callee::Global(name.clone()),
        Hook::Call { callee: avanor::Callee::Value(number), .. } => {
            Callee::Function(FunctionId(*number))
        }
    };
    Call { callee, args }
}

fn name_of(callee: &Callee) -> Name {
    match callee {
        Callee::Global(name) | Callee::Chunk { name, .. } | Callee::Typed(name) => name.clone(),
        Callee::Member { table, name } => format!("{table}.{name}").into(),
        Callee::Function(id) => format!("CALL function {}", id.0).into(),
    }
}
