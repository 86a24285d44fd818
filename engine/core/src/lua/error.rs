//! What goes wrong in a script.

use std::fmt;

use crate::name::Origin;

/// Why a script failed, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub struct ScriptError {
    pub origin: Option<Origin>,
    pub message: String,
    /// The script ran into a limit of the sandbox, which `pcall` cannot catch.
    pub is_limit: bool,
}

const UNANSWERED: &str = "the player has not answered";

impl ScriptError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { origin: None, message: message.into(), is_limit: false }
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self { is_limit: true, ..Self::new(message) }
    }

    /// Ends a call that has asked the player something, when there is no answer to give it.
    pub fn unanswered() -> Self {
        Self::new(UNANSWERED)
    }

    /// Whether the script did wrong, and was not merely left waiting for the player.
    pub fn is_a_fault(&self) -> bool {
        self.message != UNANSWERED
    }

    /// Places the error, unless it has a place already.
    pub fn at(self, origin: Option<Origin>) -> Self {
        Self { origin: self.origin.or(origin), ..self }
    }
}

impl From<String> for ScriptError {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<&str> for ScriptError {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Some(origin) => write!(f, "{origin}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}
