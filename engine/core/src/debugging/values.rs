//! Showing Lua's values, and telling what has changed among them.

use std::collections::BTreeMap;

use crate::{
    explanation::Phrase,
    lua::{Handle, Value, sandbox::Variable},
    name::{Name, Origin},
    say,
};

/// A call that changes more than this many values is said to have changed only the first.
const MOST_CHANGES: usize = 1000;

/// Names one of the game's objects, so that a creature can be a link.
pub type HandleNames<'a> = &'a dyn Fn(Handle) -> Phrase;

/// Some variables under one title: the quests, say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableGroup {
    pub title: &'static str,
    /// Its values are names such as `COMPLETE`, and are shown without quotes.
    pub holds_words: bool,
    pub variables: Vec<Variable>,
}

/// A change to one variable, or to one field inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    pub name: Name,
    pub old: Value,
    pub new: Value,
    /// The line that made it, where that is known.
    pub origin: Option<Origin>,
}

impl Write {
    /// `CampWarnings: 0 → 1`.
    pub fn describe(&self, names: HandleNames) -> Phrase {
        say![&self.name, ": ", describe(&self.old, names), " → ", describe(&self.new, names)]
    }

    /// Whether it changes the variable or field at `path`, or anything that holds it or lies in it.
    pub fn touches(&self, path: &str) -> bool {
        let holds = |outer: &str, inner: &str| {
            inner
                .strip_prefix(outer)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        holds(path, &self.name) || holds(&self.name, path)
    }
}

/// A value as Lua would write it, with the game's objects by name.
pub fn describe(value: &Value, names: HandleNames) -> Phrase {
    match value {
        Value::Handle(handle) => names(*handle),
        Value::Table(entries) => {
            let entries = (1_i64..).zip(entries.iter()).map(|(position, (key, value))| match key {
                Value::Elided => say!["…"],
                Value::Text(name) => say![name, " = ", describe(value, names)],
                _ if *key == position.into() => describe(value, names),
                _ => say!["[", describe(key, names), "] = ", describe(value, names)],
            });
            say!["{", Phrase::joined(entries, ", "), "}"]
        }
        other => say![other.to_string().replace("\\'", "'")],
    }
}

/// The path of a field of the table at `path`.
pub fn path_to(path: &str, key: &Value) -> String {
    match key {
        Value::Text(name)
            if name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') =>
        {
            format!("{path}.{name}")
        }
        key => format!("{path}[{key}]"),
    }
}

/// Each variable that differs, or for a table that is there both times, each field that does.
pub fn changes(before: &[Variable], after: &[Variable]) -> Vec<Write> {
    let named = |variable: &'_ Variable| (variable.name.to_string(), variable.value.clone());
    let mut writes = Vec::new();
    compare(before.iter().map(named), after.iter().map(named), &mut writes);
    writes
}

fn compare(
    before: impl Iterator<Item = (String, Value)>,
    after: impl Iterator<Item = (String, Value)>,
    writes: &mut Vec<Write>,
) {
    let mut both = BTreeMap::<String, (Value, Value)>::new();
    before.for_each(|(path, old)| both.entry(path).or_default().0 = old);
    after.for_each(|(path, new)| both.entry(path).or_default().1 = new);
    for (path, (old, new)) in both.into_iter().filter(|(_, (old, new))| old != new) {
        if writes.len() == MOST_CHANGES {
            return;
        }
        if let (Value::Table(old), Value::Table(new)) = (&old, &new) {
            let field = |(key, value): &(Value, Value)| (path_to(&path, key), value.clone());
            let [old, new] =
                [old, new].map(|entries| entries.iter().map(field).collect::<Vec<_>>().into_iter());
            compare(old, new, writes);
        } else {
            writes.push(Write { name: path.into(), old, new, origin: None });
        }
    }
}
