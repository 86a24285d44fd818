//! Finds the file, line and message in whatever Lua throws.

use mlua::{Error, Lua, Value as Raw};

use super::{memory, meter::Meter};
use crate::{
    lua::ScriptError,
    name::{Origin, decode_text},
};

const MAX_MESSAGE_CHARS: usize = 1000;
pub(super) const OVERFLOW: &str = "stack overflow; is this endless recursion?";

pub(super) fn from_value(lua: &Lua, error: &Raw) -> ScriptError {
    match error {
        Raw::Error(error) => from_error(lua, error),
        Raw::String(text) => from_text(lua, &decode_text(&text.as_bytes())),
        Raw::Integer(number) => from_text(lua, &number.to_string()),
        other => from_text(lua, &format!("error raised with a {} value", other.type_name())),
    }
}

pub(crate) fn from_error(lua: &Lua, error: &Error) -> ScriptError {
    match error {
        Error::CallbackError { cause, .. } => from_error(lua, cause),
        Error::MemoryError(_) => failed_allocation(&Meter::of(lua)),
        Error::SyntaxError { message, .. } | Error::RuntimeError(message) => {
            from_text(lua, message)
        }
        other => {
            other.downcast_ref().cloned().unwrap_or_else(|| from_text(lua, &other.to_string()))
        }
    }
}

fn from_text(lua: &Lua, text: &str) -> ScriptError {
    let meter = Meter::of(lua);
    let text = text.split("\nstack traceback:").next().unwrap_or(text);
    let (origin, message) = match split_place(text) {
        Some(("sandbox", _, message)) => (None, message),
        Some((shown, line, message)) => {
            // Lua shortens a long file name from the front.
            let is_meant = |name: &str| {
                name == shown || shown.strip_prefix("...").is_some_and(|end| name.ends_with(end))
            };
            let file = meter.chunks.keys().find(|name| is_meant(name));
            file.map_or((None, text), |file| (Some(Origin { file: file.clone(), line }), message))
        }
        None => (None, text),
    };
    let problem = match message {
        "not enough memory" => failed_allocation(&meter),
        "stack overflow" => ScriptError::limit(OVERFLOW),
        _ => ScriptError::new(message.chars().take(MAX_MESSAGE_CHARS).collect::<String>()),
    };
    problem.at(origin).at(meter.last_line.clone())
}

fn failed_allocation(meter: &Meter) -> ScriptError {
    let mut problem = memory::exhausted().at(meter.last_line.clone());
    if !meter.is_tracing() {
        problem.message.push_str(", at this line or soon after it");
    }
    problem
}

/// The message of an error that Lua placed in the library, whose lines mean nothing to a script.
pub(super) fn without_library_line(error: &[u8]) -> Option<&[u8]> {
    let rest = error.strip_prefix(b"sandbox:")?;
    rest[rest.iter().position(|byte| !byte.is_ascii_digit())?..].strip_prefix(b": ")
}

/// Splits `file:line: message`.
fn split_place(text: &str) -> Option<(&str, u32, &str)> {
    let (place, message) = text.split_once(": ")?;
    let (file, line) = place.rsplit_once(':')?;
    Some((file, line.parse().ok()?, message))
}
