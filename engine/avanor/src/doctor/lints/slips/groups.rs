//! A group that is searched for, and never spawned.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    lua::syntax::Node,
    name::Name,
    say,
};

use super::Reading;
use crate::{
    Edit,
    doctor::{
        lints::{Lint, did_you_mean},
        script_text::Written,
    },
    lua::SPAWNS,
};

const EMPTY: Lint = Lint {
    cause: Cause::new("group-never-spawned", "A group is searched for and never spawned"),
    severity: Severity::Warning,
    many: "",
    advice: "",
};
const SEARCHES: [&str; 2] = ["FindCreature", "FindCreatures"];
/// The game calls these by their names.
const ENTRIES: [&str; 4] = ["InitHero", "InitWorld", "LoadScripts", "OnCreatureDie"];

pub(super) fn find(reading: &Reading) -> Vec<Finding<Edit>> {
    let text = &reading.text;
    let mut searched = BTreeMap::<Name, Vec<Written>>::new();
    for call in SEARCHES.into_iter().flat_map(|function| text.calls(function)) {
        let group = call.argument(1).and_then(Node::string).filter(|group| !group.is_empty());
        if let Some(group) = group {
            searched.entry(group).or_default().push(call);
        }
    }
    let peopled: BTreeSet<_> =
        reading.subject.world.living().map(|creature| creature.nature.group.as_str()).collect();
    // A name that is put together may come to be any that begins as it does.
    let spawns = SPAWNS.iter().flat_map(|function| text.calls(function));
    let prefixes: Vec<_> = spawns.filter_map(|call| call.argument(1)?.child(0)?.string()).collect();
    let is_never_called = |written: &Written| {
        written
            .owner()
            .is_some_and(|owner| !text.mentions(&owner) && !ENTRIES.contains(&owner.as_str()))
    };
    let finding = |(group, searches): (Name, Vec<Written>)| {
        let is_a_search = |string: &Written| {
            string.node.passed_to().is_some_and(|call| SEARCHES.contains(&call.name()))
        };
        let (unused, used): (Vec<_>, Vec<_>) =
            text.strings(&group).filter(|string| !is_a_search(string)).partition(is_never_called);
        if !used.is_empty()
            || peopled.contains(group.as_str())
            || prefixes.iter().any(|prefix| group.starts_with(prefix.as_str()))
            || searches.iter().all(is_never_called)
        {
            return None;
        }
        let why = match unused.first().and_then(|string| Some((string.owner()?, string.origin()))) {
            Some((function, line)) => {
                say![" It is named at ", line, ", in ", function, "(), which nothing calls."]
            }
            None => did_you_mean(&group, peopled.iter().copied()).unwrap_or_default(),
        };
        let hooked_at = searches
            .iter()
            .filter_map(|search| search.owner())
            .flat_map(|function| text.strings(&function).collect::<Vec<_>>());
        let lines = searches.iter().copied().chain(unused).chain(hooked_at).map(Written::origin);
        Some(EMPTY.alone(
            &group,
            say![
                "The group \"",
                &group,
                "\" is searched for, but nobody is ever spawned in it.",
                why
            ],
            lines,
        ))
    };
    searched.into_iter().filter_map(finding).collect()
}
