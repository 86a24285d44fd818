//! Writing a scenario as Lua.

use std::fmt::{self, Write as _};

use super::Scenario;
use crate::lua::Value;

/// These keys only qualify a step, so they are written after the one that says what it does.
const QUALIFIERS: [&str; 6] = ["to", "at", "near", "answers", "within", "at_least"];

/// A value as Lua that gives it, on one line.
pub fn to_lua(value: &Value) -> String {
    match value {
        Value::Table(entries) if entries.is_empty() => "{}".to_owned(),
        Value::Table(entries) => {
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_by_key(|(key, _)| QUALIFIERS.iter().position(|&late| *key == late.into()));
            let entries = entries.into_iter().map(|(key, value)| match key {
                Value::Number(_) => to_lua(value),
                Value::Text(key) if is_word(key) => format!("{key} = {}", to_lua(value)),
                key => format!("[{}] = {}", to_lua(key), to_lua(value)),
            });
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
        Value::Text(_) | Value::Bytes(_) => quoted(&value.text().unwrap_or_default()),
        other => other.to_string(),
    }
}

fn is_word(key: &str) -> bool {
    key.starts_with(|first: char| first.is_ascii_alphabetic())
        && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn quoted(text: &str) -> String {
    let mut lua = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => lua.extend(['\\', letter]),
            '\n' => lua.push_str("\\n"),
            _ if letter.is_control() => {
                letter.to_string().bytes().for_each(|byte| _ = write!(lua, "\\{byte:03}"));
            }
            _ => lua.push(letter),
        }
    }
    lua + "\""
}

/// This is the text of its file.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "return {{\n  name = {},", quoted(&self.name))?;
        for (key, value) in &self.cast {
            writeln!(f, "  {key} = {},", to_lua(value))?;
        }
        for step in &self.steps {
            writeln!(f, "  {},", to_lua(&step.fields))?;
        }
        writeln!(f, "}}")
    }
}
