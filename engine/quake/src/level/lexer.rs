//! The tokens of entity text. It is bytes, not UTF-8, and ends at the first NUL.

use super::{Damage, Position};

pub(super) struct Lexer<'a> {
    rest: &'a [u8],
    pub line: u32,
    /// Where the text ends, in the bytes that were given.
    end: usize,
    /// The line of the first comment of a kind that the compilers skip and the game does not.
    pub compiler_comment: Option<u32>,
    /// Editors and compilers take `\"` for a quote within a string. The game does not.
    pub has_escapes: bool,
    /// The line of the first `\"` that ended a string, though it was meant not to.
    pub broken_escape: Option<u32>,
}

/// Lines end in LF, CR LF or a bare CR.
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn first_line(text: &[u8]) -> &[u8] {
    text.split(|byte| is_line_end(*byte)).next().unwrap_or_default()
}

impl<'a> Lexer<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let text = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
        let rest = text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text);
        Self {
            rest,
            line: 1,
            end: text.len(),
            compiler_comment: None,
            has_escapes: true,
            broken_escape: None,
        }
    }

    /// How many bytes have been read.
    pub(super) fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        for at in 0..length {
            if is_line_end(self.rest[at]) && !self.rest[at..].starts_with(b"\r\n") {
                self.line = self.line.saturating_add(1);
            }
        }
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn length_until(&self, stop: impl Fn(&[u8]) -> bool) -> usize {
        (0..self.rest.len()).find(|at| stop(&self.rest[*at..])).unwrap_or(self.rest.len())
    }

    /// The first byte of the next token.
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            self.take(self.length_until(|rest| rest[0] > b' '));
            let length = match self.rest {
                [b'/', b'/', ..] | [b';' | b'#', ..] => Some(first_line(self.rest).len()),
                [b'/', b'*', inside @ ..] => {
                    inside.windows(2).position(|pair| pair == b"*/").map(|length| length + 4)
                }
                _ => None,
            };
            let Some(length) = length else { return self.rest.first().copied() };
            if !self.rest.starts_with(b"//") {
                self.compiler_comment.get_or_insert(self.line);
            }
            self.take(length);
        }
    }

    /// The same where a value or a texture's name is due, which may itself begin with `#` or `;`.
    pub(crate) fn peek_name(&mut self) -> Option<u8> {
        self.take(self.length_until(|rest| rest[0] > b' ' || is_line_end(rest[0])));
        match self.rest {
            [mark @ (b';' | b'#'), next, ..] if *next > b' ' => Some(*mark),
            _ => self.peek(),
        }
    }

    /// The next token, if it is bare. It is not passed.
    pub(crate) fn peek_word(&mut self) -> &'a [u8] {
        self.peek();
        &self.rest[..self.length_until(|rest| rest[0] <= b' ' || b"()[]{}/;".contains(&rest[0]))]
    }

    pub(crate) fn take_word(&mut self) -> &'a [u8] {
        let word = self.peek_word();
        self.take(word.len())
    }

    pub(crate) fn eat(&mut self, mark: u8) -> bool {
        let found = self.peek() == Some(mark);
        self.take(found.into());
        found
    }

    pub(super) fn damage(&self, problem: impl Into<String>) -> Damage {
        Damage { at: Position::Line(self.line), problem: problem.into() }
    }

    pub(super) fn unexpected(&mut self, wanted: &str) -> Damage {
        if self.peek().is_none() {
            return self.damage(format!(
                "the file ends where {wanted} should be; it may have been cut short"
            ));
        }
        if self.rest.starts_with(b"/*") {
            return self.damage("a comment is opened with `/*` and never closed");
        }
        let word = &self.rest[..self.length_until(|rest| rest[0] <= b' ').min(32)];
        self.damage(format!("expected {wanted}, but found `{}`", String::from_utf8_lossy(word)))
    }

    pub(super) fn expect(&mut self, mark: u8) -> Result<(), Damage> {
        if self.eat(mark) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{}`", char::from(mark))))
        }
    }

    pub(super) fn number(&mut self) -> Result<f64, Damage> {
        let word = std::str::from_utf8(self.peek_word()).unwrap_or_default();
        match word.parse() {
            Ok(number) => {
                self.take(word.len());
                Ok(number)
            }
            Err(_) if word.replace(',', ".").parse::<f64>().is_ok() => Err(self.damage(format!(
                "`{word}` has a comma for its decimal point, which the compilers would cut off"
            ))),
            Err(_) => Err(self.unexpected("a number")),
        }
    }

    /// Passes a number whose value is not needed, however C printed it: `-nan(ind)`, `1.#INF`, `1,5`.
    pub(crate) fn skip_number(&mut self) -> Result<(), Damage> {
        let word = self.peek_word();
        let unsigned = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
        let is_named = |name: &[u8]| unsigned.eq_ignore_ascii_case(name);
        if !matches!(unsigned, [b'0'..=b'9' | b'.', ..]) && !is_named(b"nan") && !is_named(b"inf") {
            return Err(self.unexpected("a number"));
        }
        self.take(word.len());
        let kinds: [&[u8]; 2] = [b"(ind)", b"(snan)"];
        let kind = kinds.into_iter().find(|kind| self.rest.starts_with(kind));
        self.take(kind.map_or(0, <[u8]>::len));
        Ok(())
    }

    /// A quoted string, or a bare word.
    pub(super) fn string(&mut self, wanted: &str) -> Result<&'a [u8], Damage> {
        match self.peek_name() {
            Some(b'"') => self.take(1),
            Some(_) if !self.rest.starts_with(b"/*") => {
                return Ok(self.take(self.length_until(|rest| rest[0] <= b' ')));
            }
            _ => return Err(self.unexpected(wanted)),
        };
        let rest = self.rest;
        let end = (0..rest.len())
            .find(|at| rest[*at] == b'"' && !(self.has_escapes && is_escaped(rest, *at)));
        if end.is_some_and(|end| is_escaped(rest, end)) {
            self.broken_escape.get_or_insert(self.line);
        }
        // A string may span lines, but not so as to end where the next line's key begins.
        let runs_on = |end: usize| {
            first_line(&rest[..end]).len() < end
                && rest.get(end + 1).is_some_and(|next| *next > b' ')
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
    let line = first_line(after);
    let next = line.trim_ascii_start();
    let token_follows = next.starts_with(b"//")
        || next.starts_with(b"}")
        || (next.starts_with(b"\"") && next.len() < line.len());
    line.contains(&b'"') && !token_follows
}
