//! The tokens of entity text. It is bytes, not UTF-8, and ends at the first NUL.

use super::{Damage, Position};

pub struct Lexer<'a> {
    rest: &'a [u8],
    pub line: u32,
    /// Where the text ends, in the bytes that were given.
    end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let text = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
        Self { rest: text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text), line: 1, end: text.len() }
    }

    /// How many bytes have been read.
    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        for _ in taken.iter().filter(|byte| **byte == b'\n') {
            self.line = self.line.saturating_add(1);
        }
        taken
    }

    fn length_until(&self, stop: impl Fn(&[u8]) -> bool) -> usize {
        (0..self.rest.len()).find(|at| stop(&self.rest[*at..])).unwrap_or(self.rest.len())
    }

    /// The first byte of the next token.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            self.take(self.length_until(|rest| rest[0] > b' '));
            if !self.rest.starts_with(b"//") {
                return self.rest.first().copied();
            }
            self.take(self.length_until(|rest| rest[0] == b'\n'));
        }
    }

    pub(crate) fn eat(&mut self, mark: u8) -> bool {
        let found = self.peek() == Some(mark);
        self.take(found.into());
        found
    }

    pub fn damage(&self, problem: impl Into<String>) -> Damage {
        Damage { at: Position::Line(self.line), problem: problem.into() }
    }

    pub fn unexpected(&mut self, wanted: &str) -> Damage {
        if self.peek().is_none() {
            return self.damage(format!(
                "the file ends where {wanted} should be; it may have been cut short"
            ));
        }
        let word = &self.rest[..self.length_until(|rest| rest[0] <= b' ').min(32)];
        self.damage(format!("expected {wanted}, but found `{}`", String::from_utf8_lossy(word)))
    }

    pub fn expect(&mut self, mark: u8) -> Result<(), Damage> {
        if self.eat(mark) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{}`", char::from(mark))))
        }
    }

    pub fn number(&mut self) -> Result<f64, Damage> {
        self.peek();
        let length = self.length_until(|rest| rest[0] <= b' ' || b"()[]}/".contains(&rest[0]));
        let number = std::str::from_utf8(&self.rest[..length])
            .ok()
            .and_then(|word| word.parse::<f64>().ok());
        let number = number.ok_or_else(|| self.unexpected("a number"))?;
        self.take(length);
        Ok(number)
    }

    /// A quoted string, or a bare word.
    pub fn string(&mut self, wanted: &str) -> Result<&'a [u8], Damage> {
        if self.peek().is_none() {
            return Err(self.unexpected(wanted));
        }
        if !self.eat(b'"') {
            return Ok(self.take(self.length_until(|rest| rest[0] <= b' ')));
        }
        let rest = self.rest;
        let end = (0..rest.len()).find(|at| rest[*at] == b'"' && !is_escaped(rest, *at));
        // A string may span lines, but not so as to end where the next line's key begins.
        let runs_on = |end: usize| {
            rest[..end].contains(&b'\n') && rest.get(end + 1).is_some_and(|next| *next > b' ')
        };
        let end = end
            .filter(|end| !runs_on(*end))
            .ok_or_else(|| self.damage("a quote is opened and never closed"))?;
        let text = self.take(end);
        self.take(1);
        Ok(text)
    }
}

/// The game has no escapes, so a value may end in a backslash. TrenchBroom does write `\"`, and then
/// the string goes on along the line.
fn is_escaped(text: &[u8], quote: usize) -> bool {
    if !text[..quote].ends_with(b"\\") {
        return false;
    }
    let after = &text[quote + 1..text.len().min(quote + 1024)];
    let line = after.split(|byte| *byte == b'\n').next().unwrap_or_default();
    let next = line.trim_ascii_start();
    let token_follows = next.starts_with(b"//")
        || next.starts_with(b"}")
        || (next.starts_with(b"\"") && next.len() < line.len());
    line.contains(&b'"') && !token_follows
}
