//! Splits Lua source into tokens. It accepts anything, and leaves it to Lua to find fault.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string, with its quotes or brackets.
    Text,
    /// `::`, a run of dots, or any one other character.
    Symbol,
    Comment,
    Space,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Where it starts, counted from 1.
    pub line: u32,
    /// Where it starts, in bytes.
    pub offset: usize,
}

impl<'a> Token<'a> {
    /// What a string has between its quotes or brackets, with its escapes as they are written.
    pub fn unquoted(&self) -> Option<&'a str> {
        if self.kind != TokenKind::Text {
            return None;
        }
        let quote = match self.text.strip_prefix('[') {
            Some(rest) => rest.find('[')? + 2,
            None => 1,
        };
        self.text.get(quote..self.text.len().checked_sub(quote)?)
    }

    pub fn is_code(&self) -> bool {
        !matches!(self.kind, TokenKind::Comment | TokenKind::Space)
    }
}

/// Together, the tokens are the whole of `source`.
pub fn tokens(mut source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut line = 1_u32;
    let mut offset = 0;
    std::iter::from_fn(move || {
        let (kind, length) = first_token(source)?;
        let (text, rest) = source.split_at(length.unwrap_or(source.len()));
        let token = Token { kind, text, line, offset };
        offset += text.len();
        source = rest;
        line = text.matches('\n').fold(line, |line, _| line.saturating_add(1));
        Some(token)
    })
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || !letter.is_ascii()
}

/// No length means that it runs to the end.
fn first_token(source: &str) -> Option<(TokenKind, Option<usize>)> {
    Some(match source.as_bytes() {
        [] => return None,
        [b'-', b'-', ..] => {
            let long = long_bracket_length(&source[2..]).map(|length| length + 2);
            (TokenKind::Comment, long.or_else(|| source.find('\n')))
        }
        [b'"' | b'\'', ..] => (TokenKind::Text, quoted_length(source.as_bytes())),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, number_length(source)),
        [b':', b':', ..] => (TokenKind::Symbol, Some(2)),
        [b'.', ..] => (TokenKind::Symbol, source.find(|letter| letter != '.')),
        _ if source.starts_with(is_in_word) => {
            (TokenKind::Word, source.find(|letter| !is_in_word(letter)))
        }
        _ if source.starts_with(char::is_whitespace) => {
            (TokenKind::Space, source.find(|letter: char| !letter.is_whitespace()))
        }
        _ => match long_bracket_length(source) {
            Some(length) => (TokenKind::Text, Some(length)),
            None => (TokenKind::Symbol, Some(1)),
        },
    })
}

/// `None` unless `source` starts with `[[`, `[=[` or the like.
fn long_bracket_length(source: &str) -> Option<usize> {
    let level = source.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    source[1 + level..].starts_with('[').then(|| {
        let close = format!("]{}]", "=".repeat(level));
        source.find(&close).map_or(source.len(), |at| at + close.len())
    })
}

/// A string that is not closed ends with its line.
fn quoted_length(source: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += match *source.get(at..)? {
            [] => return None,
            [b'\n', ..] => return Some(at),
            [b'\\', b'z', ref rest @ ..] => 2 + rest.len() - rest.trim_ascii_start().len(),
            [b'\\', ..] => 2,
            [byte, ..] if byte == source[0] => return Some(at + 1),
            _ => 1,
        };
    }
}

fn number_length(source: &str) -> Option<usize> {
    let exponent = if source.starts_with("0x") || source.starts_with("0X") { 'p' } else { 'e' };
    let mut last = '0';
    source.find(|letter: char| {
        let is_sign = matches!(letter, '+' | '-') && last.eq_ignore_ascii_case(&exponent);
        last = letter;
        !(is_in_word(letter) || letter == '.' || is_sign)
    })
}
