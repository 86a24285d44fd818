//! A world's scripts at one moment. Each call is replayed from the call log if it is there, and recorded if not.

use std::{
    collections::BTreeMap,
    mem,
    sync::{Arc, OnceLock},
};

use watchpost_core::{
    explanation::{Log, Phrase, Topic},
    lua::{
        Call, Reply, Request, Returned, ScriptError, Value,
        sandbox::{MAX_NESTING, Restored, Sandbox},
    },
    name::Name,
    progress::Progress,
    say,
};

use super::{
    Dialect, Making, Remark, RemarkKind, ScriptState, api,
    call_log::{CallLog, Entry},
    catch_up::{DO_FILE, budget_for, out_of_step},
    dialect_check::Suggestions,
    hook_calls::{answer_in, location_of, name_of, parties},
    load,
    shared_log::{Interpreter, LockedLog, SharedCallLog},
    spare::Spare,
    spellings::has_bytes,
};
use crate::sim::{self, Answer, Cell, CreatureId, Hook, Hooks, World};

const MAX_REMARKS: usize = 5000;

/// The call log is taken out of its lock for the length of the outermost call.
#[derive(Clone, Debug, Default)]
enum Mode {
    #[default]
    Idle,
    Replaying(CallLog),
    Recording(CallLog, Sandbox),
    /// Nothing is recorded. The spare interpreter is borrowed once it is needed.
    Looking(Option<Spare>),
}

#[derive(Clone, Debug)]
pub(crate) struct ScriptHost {
    pub script_state: Arc<ScriptState>,
    pub shared_log: Arc<SharedCallLog>,
    /// How many entries of the call log are in the past.
    pub position: usize,
    mode: Mode,
    pub(super) depth: usize,
    /// The calls of a look, while a debugger wants them. They follow on from `position`.
    pub(super) unlogged: Option<CallLog>,
    /// Those that the running hooks were given. A script can still name them as they die.
    pub creatures_in_call: Vec<CreatureId>,
    /// The cell that a pattern's function is being called for.
    pub pattern_cell: Option<Cell>,
    /// Code from the console is running.
    pub is_typed: bool,
    /// A scenario's function is running. In the game, these go on reading a creature that has died.
    pub reads_the_dead: bool,
    pub printed: Vec<String>,
    /// A replayed request has had another reply than the recorded one.
    pub has_diverged: bool,
    pub making: Option<Arc<Making>>,
    pub suggestions: Arc<Suggestions>,
    pub(super) quest_constants: Arc<OnceLock<BTreeMap<Name, Name>>>,
}

impl ScriptHost {
    pub(crate) fn new(
        script_state: Arc<ScriptState>,
        shared_log: Arc<SharedCallLog>,
        position: usize,
    ) -> Self {
        Self {
            script_state,
            shared_log,
            position,
            mode: Mode::Idle,
            depth: 0,
            unlogged: None,
            creatures_in_call: Vec::new(),
            pattern_cell: None,
            is_typed: false,
            reads_the_dead: false,
            printed: Vec::new(),
            has_diverged: false,
            making: None,
            suggestions: Arc::default(),
            quest_constants: Arc::default(),
        }
    }

    /// Forgets the future.
    pub(crate) fn cut(&mut self) {
        self.shared_log = self.shared_log.cut(self.position);
    }

    /// Marks an edit on the call log, parting from it unless the same edit was made here before.
    pub(crate) fn note_edit(&mut self, digest: u64) {
        let mark = Entry::Edit(digest);
        loop {
            let mut locked = self.shared_log.lock();
            match locked.call_log.get(self.position) {
                Some(next) if **next == mark => break,
                Some(_) => drop(locked),
                None => break locked.call_log.push(mark),
            }
            self.cut();
        }
        self.position += 1;
    }

    /// Lets `look` call scripts off the record, and says whether they may have changed Lua's state.
    pub(crate) fn look<T>(&self, look: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let mut copy = Self { mode: Mode::Looking(None), ..self.clone() };
        let seen = look(&mut copy);
        let Mode::Looking(Some(spare)) = copy.mode else { return (seen, false) };
        let restored = spare.take_back();
        if restored != Restored::Lost {
            copy.shared_log.lock().spare = Some(spare);
        }
        (seen, restored != Restored::Unchanged)
    }

    pub(crate) fn remark(&mut self, remark: Remark) -> bool {
        let remarks = &self.script_state.remarks;
        !self.is_typed
            && remarks.len() < MAX_REMARKS
            && !remarks.contains(&remark)
            && Arc::make_mut(&mut self.script_state).remarks.insert(remark)
    }

    pub(crate) fn invoke(&mut self, world: &mut World, log: &mut Log, call: &Call) -> Returned {
        match &mut self.mode {
            Mode::Idle => self.invoke_outermost(world, log, call),
            Mode::Replaying(_) => self.replay(world, log),
            Mode::Recording(call_log, sandbox) => {
                let sandbox = sandbox.clone();
                call_log.push(Entry::Call(call.clone()));
                let outcome = sandbox.call(call, budget_for(call), &mut |request| {
                    if let Mode::Recording(call_log, _) = &self.mode {
                        call_log.check_room()?;
                    }
                    self.serve_on_record(world, log, request)
                });
                self.record(&Entry::Return(outcome.clone()));
                outcome
            }
            Mode::Looking(Some(spare)) => {
                let sandbox = spare.sandbox.clone();
                self.unlogged
                    .iter_mut()
                    .for_each(|unlogged| unlogged.push(Entry::Call(call.clone())));
                let outcome = sandbox.call(call, budget_for(call), &mut |request| {
                    self.serve_on_record(world, log, request)
                });
                self.unlogged
                    .iter_mut()
                    .for_each(|unlogged| unlogged.push(Entry::Return(outcome.clone())));
                outcome
            }
            Mode::Looking(None) => {
                let spare = self.or_afresh(world, log, |host, locked| {
                    host.shared_log.spare_at(locked, host.position, 0, || host.fresh_sandbox())
                })?;
                self.mode = Mode::Looking(Some(spare));
                self.invoke(world, log, call)
            }
        }
    }

    /// Has an interpreter ready for the next call. Says so if the scripts had to start afresh.
    /// Once it is cancelled, the host is good for nothing.
    pub(crate) fn prepare(&mut self, world: &World, progress: &Progress) -> Option<Phrase> {
        let log = &mut Log::default().with_events();
        match self.or_afresh(world, log, |host, locked| host.runner(locked, progress)) {
            Ok(sandbox) => {
                self.shared_log.lock().runner =
                    Some(Interpreter { sandbox, position: self.position });
                log.events.pop().map(|event| event.text)
            }
            Err(error) => Some(say!["The save's scripts cannot be run: ", error.to_string()]),
        }
    }

    /// Gets an interpreter from the log. If that fails, it attaches the scripts afresh and tries again.
    fn or_afresh<T>(
        &mut self,
        world: &World,
        log: &mut Log,
        get: impl Fn(&Self, &mut LockedLog) -> Result<T, ScriptError>,
    ) -> Result<T, ScriptError> {
        let first_try = get(self, &mut self.shared_log.lock());
        first_try.or_else(|_| {
            self.attach_afresh(world, log)?;
            get(self, &mut self.shared_log.lock())
        })
    }

    fn runner(&self, locked: &mut LockedLog, progress: &Progress) -> Result<Sandbox, ScriptError> {
        self.shared_log.runner_at(locked, self.position, progress, || self.fresh_sandbox())
    }

    fn fresh_sandbox(&self) -> Result<Sandbox, ScriptError> {
        api::sandbox(self.script_state.preset_rules, self.script_state.dialect)
    }

    /// Begins a new log, for when this one cannot be matched because another release wrote it.
    fn attach_afresh(&mut self, world: &World, log: &mut Log) -> Result<(), ScriptError> {
        let fresh = load::define_again(world, &self.script_state)?;
        self.shared_log = fresh.shared_log;
        self.position = fresh.position;
        log.event(world.turn(), Topic::Script, None, || {
            say![
                "This release does not run the save's scripts as they were recorded, so they were \
                 attached afresh, as the game does when it loads a save. Hooks and quests go on; \
                 Lua's variables start again."
            ]
        });
        Ok(())
    }

    fn invoke_outermost(&mut self, world: &mut World, log: &mut Log, call: &Call) -> Returned {
        let shared_log = Arc::clone(&self.shared_log);
        let mut locked = shared_log.lock();
        self.mode = match locked.call_log.get(self.position).map(Arc::as_ref) {
            Some(Entry::Call(recorded)) if recorded == call => {
                Mode::Replaying(mem::take(&mut locked.call_log))
            }
            Some(_) => {
                drop(locked);
                self.cut();
                return self.invoke(world, log, call);
            }
            None => match self.runner(&mut locked, &Progress::default()) {
                Ok(sandbox) => Mode::Recording(mem::take(&mut locked.call_log), sandbox),
                Err(error) if self.position == 0 => return Err(error),
                Err(_) => {
                    drop(locked);
                    self.attach_afresh(world, log)?;
                    return self.invoke(world, log, call);
                }
            },
        };
        let outcome = self.invoke(world, log, call);
        match mem::take(&mut self.mode) {
            Mode::Replaying(call_log) => locked.call_log = call_log,
            Mode::Recording(call_log, sandbox) => {
                self.position = call_log.end();
                locked.call_log = call_log;
                locked.runner = Some(Interpreter { sandbox, position: self.position });
            }
            Mode::Idle | Mode::Looking(_) => {}
        }
        outcome
    }

    fn record(&mut self, entry: &Entry) {
        match (&mut self.mode, &mut self.unlogged) {
            (Mode::Recording(call_log, _), _) | (_, Some(call_log)) => call_log.push_copy(entry),
            _ => {}
        }
    }

    pub(super) fn is_looking(&self) -> bool {
        matches!(self.mode, Mode::Looking(_))
    }

    /// Most entries are in the log already, so they are lent to it and not copied.
    fn serve_on_record(&mut self, world: &mut World, log: &mut Log, request: Request) -> Reply {
        let entry = Entry::Request(request);
        self.record(&entry);
        let Entry::Request(request) = &entry else { return Err(out_of_step()) };
        let entry = Entry::Reply(self.serve(world, log, request));
        self.record(&entry);
        let Entry::Reply(reply) = entry else { return Err(out_of_step()) };
        reply
    }

    /// Does to the world again what the call at this position did, without Lua.
    fn replay(&mut self, world: &mut World, log: &mut Log) -> Returned {
        self.position += 1;
        let mut reply = None;
        loop {
            let Mode::Replaying(call_log) = &self.mode else { return Err(out_of_step()) };
            let entry = call_log
                .get(self.position)
                .filter(|_| self.depth <= MAX_NESTING)
                .cloned()
                .ok_or_else(out_of_step)?;
            self.position += 1;
            match &*entry {
                Entry::Request(request) => reply = Some(self.serve(world, log, request)),
                Entry::Reply(recorded) => self.has_diverged |= reply.as_ref() != Some(recorded),
                Entry::Return(outcome) => return outcome.clone(),
                Entry::Call(_) | Entry::Edit(_) => return Err(out_of_step()),
            }
        }
    }

    /// The tape of a world that is being built with one.
    fn tape(&mut self) -> Option<&mut super::DiceTape> {
        let making = self.making.as_mut()?;
        if !self.script_state.is_loading || making.tape.is_none() {
            return None;
        }
        Arc::make_mut(making).tape.as_mut()
    }

    fn serve(&mut self, world: &mut World, log: &mut Log, sent: &Request) -> Reply {
        let as_text = sent.args.iter().any(has_bytes).then(|| {
            let spellings = &mut Arc::make_mut(&mut self.script_state).spellings;
            Request {
                args: sent.args.iter().map(|arg| spellings.read(arg)).collect(),
                ..sent.clone()
            }
        });
        let request = as_text.as_ref().unwrap_or(sent);
        let location = self.script_state.current_location;
        let taped =
            self.tape().map(|tape| tape.begin((sent.function.clone(), location), world.rng()));
        self.depth += 1;
        let reply = api::Api { host: self, world, log, request, sent }.serve();
        self.depth -= 1;
        if let Some(call) = taped
            && let Some(tape) = self.tape()
        {
            tape.end(call, world.rng());
        }
        let mut values = reply?;
        // What is typed is UTF-8, as are the names of files.
        if !self.is_typed && sent.function.as_str() != DO_FILE {
            self.script_state.spellings.restore(&mut values);
        }
        Ok(values)
    }

    pub(crate) fn report(
        &mut self,
        world: &World,
        log: &mut Log,
        hook: Option<&Hook>,
        name: Name,
        error: &ScriptError,
    ) {
        let (subject, location) = (
            hook.and_then(|hook| parties(hook).next()),
            hook.and_then(|hook| location_of(hook, world)),
        );
        let place = error.origin.clone().map(|origin| say![origin, ": "]);
        let fate = if error.is_limit { " failed, and is switched off" } else { " failed" };
        log.event_on(
            location.map(|location| location.0),
            world.turn(),
            Topic::Error,
            subject.map(|id| id.guid),
            || say![&name, fate, ": ", place, error.message.as_str()],
        );
        if error.is_limit {
            Arc::make_mut(&mut self.script_state).switched_off.insert(name);
        }
    }
}

impl Hooks for ScriptHost {
    fn has_scripts(&self) -> bool {
        !self.script_state.sources.files.is_empty()
    }

    fn call(&mut self, world: &mut World, log: &mut Log, hook: Hook) -> Answer {
        if matches!(hook, Hook::Died { .. }) && self.script_state.dialect == Dialect::Older {
            return Answer::Unanswered;
        }
        let call = self.call_for(world, &hook);
        if !self.script_state.switched_off.is_empty()
            && self.script_state.switched_off.contains(&name_of(&call.callee))
        {
            return Answer::Unanswered;
        }
        let outer = self.creatures_in_call.len();
        self.creatures_in_call.extend(parties(&hook));
        let outcome = self.invoke_and_tell(world, log, &call, Some(&hook));
        self.creatures_in_call.truncate(outer);
        match outcome {
            Ok(Some(values)) => {
                if matches!((&hook, values.first()), (Hook::Timer { .. }, Some(Value::Number(_))))
                    && world.rules.has(sim::Switch::TimersNeedTrue)
                {
                    let subject = name_of(&call.callee);
                    self.remark(Remark {
                        kind: RemarkKind::NumberFromTimer,
                        subject,
                        origin: None,
                    });
                }
                return answer_in(&values);
            }
            // Some hooks are optional, and a save without its scripts has none.
            Ok(None)
                if matches!(hook, Hook::Ai { .. } | Hook::Died { .. }) || !self.has_scripts() => {}
            Ok(None) => {
                let remark = Remark {
                    kind: RemarkKind::MissingFunction,
                    subject: name_of(&call.callee),
                    origin: None,
                };
                if self.remark(remark.clone()) {
                    log.event_on(
                        location_of(&hook, world).map(|location| location.0),
                        world.turn(),
                        Topic::Error,
                        parties(&hook).next().map(|id| id.guid),
                        || remark.describe(),
                    );
                }
            }
            Err(error) if !error.is_a_fault() => {}
            Err(error) => {
                self.report(world, log, Some(&hook), name_of(&call.callee), &error);
            }
        }
        Answer::Unanswered
    }
}
