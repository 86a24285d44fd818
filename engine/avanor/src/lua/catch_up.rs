//! Rebuilding Lua's state by making the logged calls again, with the logged replies.

use std::{collections::HashMap, ops::Range, sync::Arc};

use watchpost_core::{
    lua::{
        Call, Callee, Reply, Request, ScriptError, Value,
        sandbox::{Budget, Sandbox},
    },
    name::Name,
};

use super::{
    api,
    call_log::{CallLog, Entry},
};

pub(crate) const DO_FILE: &str = "dofile";
pub(crate) const LOAD_SCRIPTS: &str = "LoadScripts";
pub(crate) const INIT_WORLD: &str = "InitWorld";
/// The request that `setup.lua` makes for a name that it does not know.
const UNKNOWN: &str = "(unknown)";
/// The request that it makes when such a name is called, in today's dialect.
const NO_ANSWER: &str = "(no answer)";
/// The request that it makes for a name that has no value.
const UNDEFINED: &str = "(undefined)";
/// The request that it makes where the game would abort. Earlier releases made none.
const NOT_A_TABLE: &str = "(not a table)";
/// Asks whether a script may have something that its game lacks. Earlier releases always gave it.
const LACKED: &str = "(lacked)";
/// What earlier releases requested instead, for `math` alone.
const FOREIGN: &str = "(foreign)";

pub(crate) fn budget_for(call: &Call) -> Budget {
    match &call.callee {
        Callee::Chunk { .. } | Callee::Typed(_) => Budget::LOAD,
        Callee::Global(name) if [DO_FILE, LOAD_SCRIPTS, INIT_WORLD].contains(&name.as_str()) => {
            Budget::LOAD
        }
        _ => Budget::HOOK,
    }
}

pub(crate) fn out_of_step() -> ScriptError {
    ScriptError::limit("the scripts no longer do what was recorded of them")
}

/// Takes an interpreter through a stretch of the log, and tells `after_call` where each call ends.
pub fn catch_up(
    sandbox: &Sandbox,
    log: &CallLog,
    stretch: Range<usize>,
    mut after_call: impl FnMut(usize) -> Result<(), ScriptError>,
) -> Result<(), ScriptError> {
    let mut reader = Reader { sandbox, log, position: stretch.start, once_unknown: HashMap::new() };
    while reader.position < stretch.end {
        if let Some(Entry::Call(call)) = reader.next() {
            reader.repeat_call(call)?;
            after_call(reader.position)?;
        }
    }
    Ok(())
}

struct Reader<'a> {
    sandbox: &'a Sandbox,
    log: &'a CallLog,
    position: usize,
    /// Functions that exist now, though the release that made the log did not know them, with what
    /// came of calling them then.
    once_unknown: HashMap<&'a Name, Reply>,
}

impl<'a> Reader<'a> {
    fn peek(&self, ahead: usize) -> Option<&'a Entry> {
        self.log.get(self.position + ahead).map(Arc::as_ref)
    }

    fn next(&mut self) -> Option<&'a Entry> {
        let entry = self.peek(0);
        self.position += 1;
        entry
    }

    /// The position after the return of the call that the reader is inside.
    fn end_of_call(&self) -> Result<usize, ScriptError> {
        let mut open_calls = 1;
        let mut length = 0;
        while open_calls > 0 {
            match self.peek(length).ok_or_else(out_of_step)? {
                Entry::Call(_) => open_calls += 1,
                Entry::Return(_) => open_calls -= 1,
                _ => {}
            }
            length += 1;
        }
        Ok(self.position + length)
    }

    /// Makes a logged call again. The reader moves from after the call to after its return.
    fn repeat_call(&mut self, call: &Call) -> Result<(), ScriptError> {
        let sandbox = self.sandbox;
        let outcome = sandbox.call(call, budget_for(call), &mut |request| self.answer(&request));
        self.pass_obsolete(None);
        let asked_all = matches!(self.peek(0), Some(Entry::Return(_)));
        self.position = self.end_of_call()? - 1;
        match self.next() {
            // A call that ran out of time need not stop at the same place twice.
            Some(Entry::Return(Err(error))) if error.is_limit => Ok(()),
            Some(Entry::Return(logged)) if asked_all && logged.is_ok() == outcome.is_ok() => Ok(()),
            _ => Err(out_of_step()),
        }
    }

    fn answer(&mut self, request: &Request) -> Reply {
        self.pass_obsolete(Some(request));
        if !matches!(self.peek(0), Some(Entry::Request(logged)) if logged.function == request.function)
        {
            if [NOT_A_TABLE, LACKED].contains(&request.function.as_str()) {
                return Ok(vec![true.into()]);
            }
            let reply = self.once_unknown.get(&request.function).ok_or_else(out_of_step)?;
            return reply.clone();
        }
        self.position += 1;
        loop {
            match self.next() {
                Some(Entry::Call(inner)) => self.repeat_call(inner)?,
                Some(Entry::Reply(reply)) => return reply.clone(),
                _ => return Err(out_of_step()),
            }
        }
    }

    /// Passes over the reports of missing names that Lua no longer has cause to make.
    fn pass_obsolete(&mut self, asked: Option<&Request>) {
        while let (Some(Entry::Request(logged)), Some(Entry::Reply(reply))) =
            (self.peek(0), self.peek(1))
            && let [Value::Text(name)] = &logged.args[..]
        {
            let is_asked = asked.is_some_and(|asked| {
                (&asked.function, &asked.args) == (&logged.function, &logged.args)
            });
            match logged.function.as_str() {
                UNKNOWN if api::has_function(name) && !is_asked => {
                    let answer = match (self.peek(2), self.peek(3)) {
                        (Some(Entry::Request(next)), Some(Entry::Reply(answer)))
                            if next.function.as_str() == NO_ANSWER =>
                        {
                            self.position += 2;
                            answer.clone()
                        }
                        _ => reply.clone().map(|_| vec![0.into()]),
                    };
                    self.once_unknown.insert(name, answer);
                }
                UNDEFINED | FOREIGN if !is_asked => {}
                _ => return,
            }
            self.position += 2;
        }
    }
}
