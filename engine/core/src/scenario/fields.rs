//! Reading the fields of one table in a scenario, so that a misspelt one is never passed over.

use std::ops::RangeInclusive;

use super::to_lua;
use crate::{
    lua::Value,
    name::{Name, meant_by},
};

/// A table whose keys are all known.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a>(&'a Value);

impl<'a> Fields<'a> {
    /// Fails if `table` is no table, or has a key that is not one of `known`. `what` names the table.
    pub fn of(table: &'a Value, what: &str, known: &[&str]) -> Result<Self, String> {
        if !matches!(table, Value::Table(_)) {
            return Err(format!("{what} must be a table, and not {}", to_lua(table)));
        }
        for (key, value) in table.entries() {
            let Value::Text(key) = key else {
                return Err(format!("{what} has {} with no name before it", to_lua(value)));
            };
            if !known.contains(&key.as_str()) {
                let help = match meant_by(key, known.iter().copied()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("it takes {}", known.join(", ")),
                };
                return Err(format!("{what} has no `{key}`; {help}"));
            }
        }
        Ok(Self(table))
    }

    pub fn get(self, key: &str) -> Option<&'a Value> {
        Some(self.0.field(key)).filter(|value| **value != Value::Nil)
    }

    /// The error for a field whose value is not `wanted`.
    pub fn wrong(self, key: &str, wanted: &str) -> String {
        format!("`{key}` must be {wanted}, and not {}", to_lua(self.0.field(key)))
    }

    /// Reads a field that may be left out. `read` gives `None` for a value that is not `wanted`.
    pub fn optional<T>(
        self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, String> {
        self.get(key).map(|value| read(value).ok_or_else(|| self.wrong(key, wanted))).transpose()
    }

    pub fn text(self, key: &str) -> Result<Option<Name>, String> {
        self.optional(key, "some text in quotes", Self::words)
    }

    /// Reads a list of strings. One string stands for a list of one.
    pub fn texts(self, key: &str) -> Result<Vec<Name>, String> {
        let read = |value: &Value| match value {
            Value::Table(entries) => entries.iter().map(|(_, item)| Self::words(item)).collect(),
            one => Some(vec![Self::words(one)?]),
        };
        Ok(self.optional(key, "a list of strings", read)?.unwrap_or_default())
    }

    pub fn whole(self, key: &str, range: RangeInclusive<i32>) -> Result<Option<i32>, String> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.optional(key, &wanted, |value| {
            Self::integer(value).filter(|number| range.contains(number))
        })
    }

    /// A string that is not blank.
    pub fn words(value: &Value) -> Option<Name> {
        value.bytes().map(Name::from_bytes).filter(|text| !text.trim().is_empty())
    }

    /// A number that is whole, and fits in 32 bits.
    pub fn integer(value: &Value) -> Option<i32> {
        match value {
            Value::Number(number) if number.get().fract() == 0.0 => number.whole().try_into().ok(),
            _ => None,
        }
    }
}
