//! The text of something compiled, kept so that a running line can be read.

use crate::{lua::tokens, name::Name};

/// A longer line is generated code, in which a name tells nothing about where a call was written.
const LONGEST_LINE: usize = 4096;

#[derive(Debug)]
pub struct Chunk {
    text: Name,
    line_starts: Vec<usize>,
}

impl Chunk {
    pub fn new(text: Name) -> Self {
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { line_starts: [0].into_iter().chain(later).collect(), text }
    }

    /// Lines count from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        let end = self.line_starts.get(index + 1).map_or(self.text.len(), |next| next - 1);
        self.text.get(*self.line_starts.get(index)?..end)
    }

    /// Whether the line has `literal` in quotes.
    pub fn quotes(&self, line: u32, literal: &str) -> bool {
        self.line(line).is_some_and(|line| {
            line.len() <= LONGEST_LINE
                && line.contains(literal)
                && tokens(line).any(|token| token.unquoted() == Some(literal))
        })
    }
}
