//! A quest's flag or creature that is read, and never set.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    lua::syntax::{Kind, Node, Operator},
    name::Name,
    say,
};

use super::Reading;
use crate::{
    Edit,
    doctor::lints::{Lint, did_you_mean},
};

const MISSPELT: Lint = Lint {
    cause: Cause::new("flag-never-set", "A quest flag is read and never set"),
    severity: Severity::Error,
    many: "",
    advice: "",
};
const UNSET: Lint = Lint { severity: Severity::Warning, ..MISSPELT };

/// Version 85 counts these itself.
const SET_BY_THE_GAME: [&str; 2] = ["orcs_killed", "total_orcs_killed"];

/// Whether an expression that is no plain string may come to be this name.
fn may_give(reading: &Reading, expression: Node, name: &str, read: &str) -> bool {
    let is_joined = expression.kind() == Kind::Operation(Operator::Concatenate);
    if is_joined {
        return expression
            .child(0)
            .and_then(Node::string)
            .is_none_or(|prefix| name.starts_with(prefix.as_str()));
    }
    reading
        .text
        .strings(name)
        .any(|string| string.node.passed_to().is_none_or(|call| call.name() != read))
}

fn never_set<'a>(
    reading: &Reading,
    [read, write]: [&str; 2],
    held: impl Iterator<Item = &'a str>,
    outcome: &str,
) -> Vec<Finding<Edit>> {
    let written = reading.text.calls(write).filter_map(|call| call.argument(0));
    let (plain, computed): (Vec<_>, Vec<_>) = written.partition(|name| name.kind() == Kind::String);
    let set: BTreeSet<Name> =
        plain.into_iter().filter_map(Node::string).chain(held.map(Name::from)).collect();
    let mut unset = BTreeMap::<_, Vec<_>>::new();
    for call in reading.text.calls(read) {
        let name = call.argument(0).and_then(Node::string).filter(|name| !set.contains(name));
        if let Some(name) = name.filter(|name| {
            !computed.iter().any(|&expression| may_give(reading, expression, name, read))
        }) {
            unset.entry(name).or_default().push(call.origin());
        }
    }
    let finding = |(name, lines): (Name, _)| {
        let hint = did_you_mean(&name, set.iter().map(Name::as_str));
        let lint = if hint.is_some() { MISSPELT } else { UNSET };
        lint.alone(
            &name,
            say![read, "(\"", &name, "\") is always ", outcome, ", since nothing sets it.", hint],
            lines,
        )
    };
    unset.into_iter().map(finding).collect()
}

pub(super) fn find(reading: &Reading) -> Vec<Finding<Edit>> {
    let quests = &reading.scripts.quests;
    let flags = quests.flags.keys().map(Name::as_str).chain(SET_BY_THE_GAME);
    let creatures = quests.creatures.keys().map(Name::as_str);
    [
        never_set(reading, ["GetFlag", "SetFlag"], flags, "0"),
        never_set(reading, ["GetCreatureRef", "SetCreatureRef"], creatures, "nil"),
    ]
    .concat()
}
