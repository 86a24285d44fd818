//! Rebuilding Lua's state by making the logged calls again, with the logged replies.

use std::{ops::Range, sync::Arc};

use watchpost_core::lua::{
    Call, Callee, Reply, Request, ScriptError,
    sandbox::{Budget, Sandbox},
};

use super::call_log::{CallLog, Entry};

pub(crate) const DO_FILE: &str = "dofile";
pub(crate) const LOAD_SCRIPTS: &str = "LoadScripts";
pub(crate) const INIT_WORLD: &str = "InitWorld";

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

/// Makes up for the ways in which an earlier release logged calls otherwise than this one.
pub(crate) trait Allowance {
    /// Gives a fresh interpreter whatever that release's had, and this one's lacks.
    fn equip(&self, sandbox: &Sandbox) -> Result<(), ScriptError>;

    /// How many entries from `position` on are requests that Lua no longer has cause to make.
    fn obsolete(&mut self, log: &CallLog, position: usize, asked: Option<&Request>) -> usize;

    /// The reply to a request that the log lacks, if that release would have gone on without it.
    fn reply(&self, request: &Request) -> Option<Reply>;
}

/// The start of a call log, which an earlier release wrote.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherited {
    pub entries: usize,
    pub allowance: fn() -> Box<dyn Allowance>,
}

/// Takes an interpreter through a stretch of the log, and tells `after_call` where each call ends.
pub(crate) fn catch_up(
    sandbox: &Sandbox,
    log: &CallLog,
    stretch: Range<usize>,
    mut after_call: impl FnMut(usize) -> Result<(), ScriptError>,
) -> Result<(), ScriptError> {
    let mut reader = Reader { sandbox, log, position: stretch.start, allowance: None };
    if let Some(inherited) = log.inherited.filter(|inherited| stretch.start < inherited.entries) {
        let allowance = reader.allowance.insert((inherited.allowance)());
        if stretch.start == 0 {
            allowance.equip(sandbox)?;
        }
    }
    while reader.position < stretch.end {
        if let Some(Entry::Call(call)) = reader.next() {
            reader.repeat_call(call)?;
            after_call(reader.position)?;
        }
        if log.inherited.is_some_and(|inherited| reader.position >= inherited.entries) {
            reader.allowance = None;
        }
    }
    Ok(())
}

struct Reader<'a> {
    sandbox: &'a Sandbox,
    log: &'a CallLog,
    position: usize,
    /// This is set while it reads what an earlier release wrote.
    allowance: Option<Box<dyn Allowance>>,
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
            let reply = self.allowance.as_ref().and_then(|allowance| allowance.reply(request));
            return reply.unwrap_or_else(|| Err(out_of_step()));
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

    fn pass_obsolete(&mut self, asked: Option<&Request>) {
        if let Some(allowance) = &mut self.allowance {
            self.position += allowance.obsolete(self.log, self.position, asked);
        }
    }
}
