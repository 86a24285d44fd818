//! A hook under a name that the game never calls.

use std::collections::BTreeSet;

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    lua::syntax::Node,
    name::meant_by,
    say,
};

use super::Reading;
use crate::{
    Edit,
    doctor::lints::{Lint, did_you_mean},
    lua::Dialect,
};

const MISSPELT: Lint = Lint {
    cause: Cause::new("unknown-hook", "A hook's name that the game never calls"),
    severity: Severity::Error,
    many: "",
    advice: "",
};
const UNCALLED: Lint = Lint { severity: Severity::Warning, ..MISSPELT };

/// What the game looks for in the table that `SetCreatureAI` names.
const AI_HOOKS: [&str; 4] = ["isEnemy", "onDie", "onSteal", "onWasAttacked"];
/// The globals that the later games call if they are there.
const GLOBAL_HOOKS: [&str; 3] = ["InitHero", "OnCreatureDie", "OnSenseUnseen"];

fn of_ai_tables(reading: &Reading) -> Vec<Finding<Edit>> {
    let text = &reading.text;
    let tables: BTreeSet<_> =
        text.calls("SetCreatureAI").filter_map(|call| call.argument(1)?.string()).collect();
    let mut found = Vec::new();
    for table in tables {
        for function in text.functions.get(table.as_str()).into_iter().flatten() {
            let name = function
                .node
                .assigned_to()
                .and_then(Node::name)
                .filter(|&name| name != table.as_str());
            let Some(name) =
                name.filter(|name| !AI_HOOKS.contains(name) && !text.reads_member(name))
            else {
                continue;
            };
            let hint = did_you_mean(name, AI_HOOKS);
            let lint = if hint.is_some() { MISSPELT } else { UNCALLED };
            let hint = hint.unwrap_or_else(|| say![" Its hooks are ", AI_HOOKS.join(", "), "."]);
            let path = format!("{table}.{name}");
            found.push(lint.alone(
                &path,
                say!["The game never calls ", path.as_str(), ", and nor does any script.", hint],
                [function.origin()],
            ));
        }
    }
    found
}

pub(super) fn find(reading: &Reading) -> Vec<Finding<Edit>> {
    let text = &reading.text;
    let mut found = of_ai_tables(reading);
    if reading.scripts.dialect == Dialect::Older {
        return found;
    }
    let absent = || GLOBAL_HOOKS.into_iter().filter(|&hook| !text.functions.contains_key(hook));
    for (name, functions) in text.functions.iter().filter(|(name, _)| !text.mentions(name)) {
        if let Some(meant) =
            meant_by(name, absent()).filter(|meant| meant.len().abs_diff(name.len()) <= 1)
        {
            let message = say![
                "The game never calls ",
                name.as_str(),
                ", and nor does any script. Did you mean `",
                meant,
                "`?"
            ];
            found.push(UNCALLED.alone(name, message, [functions[0].origin()]));
        }
    }
    found
}
