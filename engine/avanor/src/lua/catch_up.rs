//! Rebuilding Lua's state by making the logged calls again, with the logged replies.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use watchpost_core::{
    lua::{
        Call, Callee, Reply, Request, ScriptError, Value,
        sandbox::{Budget, Sandbox},
    },
    name::Name,
    progress::Progress,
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
/// The request that it makes for a name that has no value.
const UNDEFINED: &str = "(undefined)";
/// The request that it makes where the game would abort. Earlier releases made none.
const NOT_A_TABLE: &str = "(not a table)";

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

/// Takes an interpreter that has been through the log up to `position` on to `goal`.
pub fn catch_up(
    sandbox: &Sandbox,
    log: &CallLog,
    position: usize,
    goal: usize,
    progress: Option<&Progress>,
) -> Result<(), ScriptError> {
    if let Some(progress) = progress {
        progress.plan(goal.saturating_sub(position) as u64);
    }
    let mut reader = Reader { sandbox, log, position, once_unknown: HashMap::new() };
    // A call that left Lua as it was will do so again, until some other call changes something.
    let mut harmless = HashSet::new();
    while reader.position < goal {
        let start = reader.position;
        let Some(Entry::Call(call)) = reader.next() else { continue };
        let end = reader.end_of_call()?;
        let exchange: Vec<_> = (start..end).filter_map(|position| log.get(position)).collect();
        if !harmless.contains(&exchange) {
            sandbox.watch();
            reader.repeat_call(call)?;
            if sandbox.is_untouched() {
                harmless.insert(exchange);
            } else {
                harmless.clear();
            }
        }
        reader.position = end;
        if let Some(progress) = progress {
            let advanced = progress.advance((end - start) as u64);
            advanced.map_err(|cancelled| ScriptError::limit(cancelled.to_string()))?;
        }
    }
    Ok(())
}

struct Reader<'a> {
    sandbox: &'a Sandbox,
    log: &'a CallLog,
    position: usize,
    /// Functions that exist now, though the release that made the log did not know them, with what
    /// came of naming them then.
    once_unknown: HashMap<&'a Name, &'a Reply>,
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
            if request.function.as_str() == NOT_A_TABLE {
                return Ok(Vec::new());
            }
            let reply = self.once_unknown.get(&request.function).ok_or_else(out_of_step)?;
            // Calling an unknown function gave 0, where it was not an error.
            return Reply::clone(reply).map(|_| vec![0.into()]);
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
                UNKNOWN if api::has_function(name) => drop(self.once_unknown.insert(name, reply)),
                UNDEFINED if !is_asked => {}
                _ => return,
            }
            self.position += 2;
        }
    }
}
