//! Answers a hook without running it, when it has been called this way before.
//!
//! Until something changes Lua's state, the same call with the same replies does the same. The host
//! still gets every request, so it cannot tell.

use std::{
    collections::HashMap,
    sync::{Arc, MutexGuard, PoisonError},
};

use super::{
    Budget, Sandbox,
    meter::{Meter, Watch},
    undo,
};
use crate::lua::{Call, Outcome, Reply, Request};

const MOST_CALLS: usize = 4096;
const MOST_REQUESTS: usize = 16;
/// Learning a call is slower than just making it. After this many more misses than hits, the memo rests.
const PATIENCE: u32 = 400;
/// The globals are copied and compared for it.
const MISSES_FOR_A_WRITER: u32 = 20;
const CALLS_OF_REST: u32 = 20_000;

#[derive(Debug)]
struct Exchange {
    requests: Vec<(Request, Reply)>,
    outcome: Outcome,
}

#[derive(Debug, Default)]
pub struct Memo {
    known: HashMap<Call, Arc<Exchange>, foldhash::fast::RandomState>,
    misses: u32,
    resting: u32,
}

impl Memo {
    fn note_misses(&mut self, count: u32) {
        self.misses += count;
        if self.misses >= PATIENCE {
            (self.misses, self.resting) = (0, CALLS_OF_REST);
        }
    }
}

impl Exchange {
    /// Asks the host the same again. If a reply differs, it gives all of the replies so far.
    fn repeat(&self, host: &mut dyn FnMut(Request) -> Reply) -> Result<Outcome, Vec<Reply>> {
        for (index, (request, before)) in self.requests.iter().enumerate() {
            let reply = host(request.clone());
            if reply != *before {
                let earlier = self.requests[..index].iter().map(|(_, reply)| reply.clone());
                return Err(earlier.chain([reply]).collect());
            }
        }
        Ok(self.outcome.clone())
    }
}

impl Sandbox {
    fn memo(&self) -> MutexGuard<'_, Memo> {
        self.memo.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a call that may change anything.
    pub(super) fn forget_calls(&self) {
        self.memo().known.clear();
    }

    pub(super) fn call_hook(&self, call: &Call, host: &mut dyn FnMut(Request) -> Reply) -> Outcome {
        let mut memo = self.memo();
        if memo.resting > 0 {
            memo.resting -= 1;
            memo.known.clear();
            drop(memo);
            return self.run(call, Budget::HOOK, host);
        }
        let known = memo.known.get(call).cloned();
        drop(memo);
        match known.map_or(Err(Vec::new()), |known| known.repeat(host)) {
            Ok(outcome) => {
                let mut memo = self.memo();
                memo.misses = memo.misses.saturating_sub(1);
                outcome
            }
            Err(replies) => self.learn(call, replies, host),
        }
    }

    /// The host has already given `replies` to the call's first requests.
    fn learn(
        &self,
        call: &Call,
        replies: Vec<Reply>,
        host: &mut dyn FnMut(Request) -> Reply,
    ) -> Outcome {
        let mut replies = replies.into_iter();
        let mut requests = Some(Vec::new());
        self.start_watch(Watch::Globals);
        Meter::of(&self.lua).touched = undo::forget(&self.lua).is_err();
        let outcome = self.run(call, Budget::HOOK, &mut |request| {
            let is_plain = self.api.never_call_back.contains(&request.function.as_str());
            requests.take_if(|requests| !is_plain || requests.len() == MOST_REQUESTS);
            let reply = replies.next().unwrap_or_else(|| host(request.clone()));
            if let Some(requests) = &mut requests {
                requests.push((request, reply.clone()));
            }
            reply
        });
        // A function that can set a global mostly does so only for the hero.
        let is_read_only = self.is_untouched();
        let is_lost = Meter::of(&self.lua).touched;
        let is_untouched =
            is_read_only || !is_lost && undo::has_same_globals(&self.lua).unwrap_or(false);
        let mut memo = self.memo();
        memo.note_misses(if is_read_only { 1 } else { MISSES_FOR_A_WRITER });
        if !is_untouched || memo.known.len() == MOST_CALLS {
            memo.known.clear();
        } else if let Some(requests) = requests.filter(|_| outcome.is_ok()) {
            memo.known
                .insert(call.clone(), Arc::new(Exchange { requests, outcome: outcome.clone() }));
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::{super::HostApi, *};
    use crate::{
        lua::{Callee, Value},
        rng::Rng,
    };

    const HOOKS: &str = "Total = 0
        function Read() if Ask(1) > 0 then return Total + Ask(2) end return -Total end
        function Guard() if Ask(4) == 0 then Total = Total + 1 end return Total end
        function Write() Total = Total + Ask(3) end
        function Nest() return Total + CallBack() + Total end";

    /// Every request and outcome of many calls, which now and then write, or get other replies.
    fn transcript(budget: Budget) -> (Vec<String>, usize) {
        let setup =
            "local native = ... Ask, CallBack = native.bind('Ask'), native.bind('CallBack')";
        let api = HostApi { setup, never_call_back: &["Ask"], ..HostApi::default() };
        let sandbox = Sandbox::new(api, &Value::Nil).unwrap();
        let call = |callee| Call { callee, args: Vec::new() };
        let global = |name: &str| call(Callee::Global(name.into()));
        let chunk = call(Callee::Chunk { name: "hooks.lua".into(), text: HOOKS.into() });
        sandbox.call(&chunk, Budget::LOAD, &mut |_| Ok(Vec::new())).unwrap();

        let mut rng = Rng::new(1);
        let mut lines = Vec::new();
        let mut remembered = 0;
        for _ in 0..400 {
            let name = match rng.below(20) {
                0 => "Write",
                1 => "Nest",
                2..6 => "Guard",
                _ => "Read",
            };
            let outcome = sandbox.call(&global(name), budget, &mut |request| {
                lines.push(format!("{request:?}"));
                if request.function.as_str() == "CallBack" && rng.chance(1, 2) {
                    sandbox.call(&global("Write"), budget, &mut |_| Ok(vec![5.into()]))?;
                }
                Ok(vec![i32::from(!rng.chance(1, 8)).into()])
            });
            lines.push(format!("{outcome:?}"));
            sandbox.memo().resting = 0;
            remembered += sandbox.memo().known.len();
        }
        (lines, remembered)
    }

    #[test]
    fn the_host_cannot_tell_a_remembered_call_from_one_that_runs() {
        let (with_memo, remembered) = transcript(Budget::HOOK);
        let (without, none) = transcript(Budget::LOAD);
        assert_eq!(with_memo, without);
        assert!(remembered > 200 && none == 0, "{remembered}");
    }
}
