//! Call logs from before format version 3, whose scripts ran with another API.
//!
//! What can be told from the records alone is rewritten in them. The rest shows only as Lua is taken
//! through the log again, and [`allowance`] makes up for it then.

use std::collections::HashMap;

use watchpost_core::{
    lua::{
        Call, Callee, Reply, Request, ScriptError, Value,
        sandbox::{Budget, Sandbox},
    },
    name::Name,
    wpsave::{Loaded, Stored as _, v2::Text},
};

use crate::{
    lua::{
        TypedCode,
        call_log::{CallLog, Entry},
        catch_up::Allowance,
        has_function,
    },
    records::v3,
};

/// This gives back two names that those releases had, and no game has.
const RETIRED_NAMES: &str = "ResAIFlag, CreatureAI.SetAIFlag, XCreature.SetAIFlag = CreatureAI.ResAIFlag, SetAIFlag, SetAIFlag;";
/// The request that Lua makes for a name that it does not know.
const UNKNOWN: &str = "(unknown)";
/// The request that it makes when such a name is called, in today's dialect.
const NO_ANSWER: &str = "(no answer)";
/// The request that it makes for a name that has no value.
const UNDEFINED: &str = "(undefined)";
/// Those releases made neither of these requests, and went on as if the answer were yes.
const NEVER_ASKED: [&str; 2] = ["(not a table)", "(lacked)"];
/// In those releases `hero` was a name like any other.
const HERO: &str = "(hero)";
/// They made this one when a script used `math`, and it changed nothing.
const FOREIGN: &str = "(foreign)";

/// Rewrites each request as this release would take it.
pub(super) fn rewrite(log: &mut v3::CallLog) -> Loaded<()> {
    let mut is_foreign = Vec::new();
    for entry in &mut log.distinct {
        let v3::Entry::Request(request) = entry else {
            is_foreign.push(false);
            continue;
        };
        is_foreign.push(request.function.0 == FOREIGN);
        match request.function.0.as_str() {
            "ResAIFlag" => request.function = ":ResAIFlag".into(),
            ":SetAIFlag" => request.function = "SetAIFlag".into(),
            "Creature" | "Guardian" | "GuardianClass" | "Settle" => {
                if let Some(options) = request.args.pop() {
                    request.args.push(with_tiles_to_stay_on(Value::load(options)?).store());
                }
            }
            _ => {}
        }
    }
    let mut is_its_reply = false;
    log.order.retain(|&index| {
        let is_request =
            usize::try_from(index).is_ok_and(|index| is_foreign.get(index) == Some(&true));
        !(std::mem::replace(&mut is_its_reply, is_request) || is_request)
    });
    Ok(())
}

/// `stays_on` could be a boolean, which said whether to keep to the tiles of `on`.
fn with_tiles_to_stay_on(options: Value) -> Value {
    let Value::Table(entries) = &options else { return options };
    let is_key = |key: &Value, name: &str| *key == Value::from(name);
    let on = entries.iter().find(|(key, _)| is_key(key, "on")).map(|(_, tiles)| tiles);
    let entry = |(key, value): &(Value, Value)| match value {
        Value::Bool(stays) if is_key(key, "stays_on") => {
            Some((key.clone(), on.filter(|_| *stays)?.clone()))
        }
        _ => Some((key.clone(), value.clone())),
    };
    Value::Table(entries.iter().filter_map(entry).collect())
}

/// Typed code is run again when its history is replayed, perhaps in a world with no log at all.
pub(super) fn typed_code(text: Text) -> Text {
    let typed = TypedCode::read(&text.0);
    let clears = typed.code.matches("ResAIFlag").count() > typed.code.matches(":ResAIFlag").count();
    if !clears && !typed.code.contains(":SetAIFlag") {
        return text;
    }
    let code = format!("{RETIRED_NAMES} {}", typed.code);
    TypedCode { code: &code, ..typed }.write().as_str().into()
}

pub(crate) fn allowance() -> Box<dyn Allowance> {
    Box::new(OldReleases::default())
}

#[derive(Default)]
struct OldReleases {
    /// Functions that exist now, though the release that made the log did not know them, with what
    /// came of calling them then.
    once_unknown: HashMap<Name, Reply>,
}

impl Allowance for OldReleases {
    fn equip(&self, sandbox: &Sandbox) -> Result<(), ScriptError> {
        let call = Call { callee: Callee::Typed(RETIRED_NAMES.into()), args: Vec::new() };
        sandbox.call(&call, Budget::LOAD, &mut |_| Ok(vec![true.into()])).map(drop)
    }

    fn obsolete(&mut self, log: &CallLog, position: usize, asked: Option<&Request>) -> usize {
        let exchange = |passed: usize| match (
            &**log.get(position + passed)?,
            &**log.get(position + passed + 1)?,
        ) {
            (Entry::Request(request), Entry::Reply(reply)) => Some((request, reply)),
            _ => None,
        };
        let mut passed = 0;
        while let Some((logged, reply)) = exchange(passed)
            && let [Value::Text(name)] = &logged.args[..]
            && asked.is_none_or(|asked| {
                (&asked.function, &asked.args) != (&logged.function, &logged.args)
            })
        {
            match logged.function.as_str() {
                UNKNOWN if has_function(name) => {
                    let answer = match exchange(passed + 2) {
                        Some((next, answer)) if next.function.as_str() == NO_ANSWER => {
                            passed += 2;
                            answer.clone()
                        }
                        _ => reply.clone().map(|_| vec![0.into()]),
                    };
                    self.once_unknown.insert(name.clone(), answer);
                }
                UNDEFINED => {}
                _ => break,
            }
            passed += 2;
        }
        passed
    }

    fn reply(&self, request: &Request) -> Option<Reply> {
        if NEVER_ASKED.contains(&request.function.as_str()) {
            return Some(Ok(vec![true.into()]));
        }
        if request.function.as_str() == HERO {
            return Some(Ok(Vec::new()));
        }
        self.once_unknown.get(&request.function).cloned()
    }
}

#[cfg(test)]
mod tests {
    use watchpost_core::{explanation::Log, simulation::Simulation as _, wpsave::Migrated as _};

    use super::*;
    use crate::{
        AvanorSimulation, Edit,
        sim::{AiFlags, Room, Rules},
    };

    #[test]
    fn old_console_edits_that_use_the_retired_names_still_do_what_they_did() {
        let mut room = Room::new(Rules::V85, "a.");
        room.flags('a', AiFlags::COWARD);
        let id = room.id('a');
        let mut run = AvanorSimulation::new(room.world);
        for (code, flags) in [
            (
                "AsCreature(ID).xai:SetAIFlag(XStandardAI.NO_SWAP)",
                AiFlags::COWARD | AiFlags::NO_SWAP,
            ),
            ("ResAIFlag(ID, XStandardAI.COWARD)", AiFlags::NO_SWAP),
        ] {
            let old = crate::records::v2::Edit::Console(
                code.replace("ID", &id.guid.0.to_string()).as_str().into(),
            );
            let edit = Edit::load(v3::Edit::from_v2(old).unwrap()).unwrap();
            run.apply(&edit, &mut Log::default()).unwrap();
            assert_eq!(run.world()[id].mind.flags, flags);
        }
    }
}
