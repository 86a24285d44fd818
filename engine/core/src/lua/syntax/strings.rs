//! The values of string literals, and where each of their bytes is written.

use std::ops::Range;

use super::lexemes;
use crate::name::Name;

/// One byte of a string's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letter {
    pub byte: u8,
    /// The character or the escape in the source that gives it.
    pub span: Range<usize>,
}

/// The values of the strings in any text, such as one line of a script. It need not parse.
pub fn string_literals(text: &str) -> impl Iterator<Item = Name> {
    let literals = lexemes(text).map(|lexeme| lexeme.text.as_bytes());
    let literals = literals.filter(|text| matches!(text, [b'"' | b'\'' | b'[', _, ..]));
    literals.map(|literal| value(literal, 0..literal.len()))
}

pub(super) fn value(source: &[u8], literal: Range<usize>) -> Name {
    let bytes: Vec<_> = letters(source, literal).map(|letter| letter.byte).collect();
    Name::from_bytes(&bytes)
}

/// `literal` is the span of a whole string, with its quotes or brackets.
pub(super) fn letters(source: &[u8], literal: Range<usize>) -> impl Iterator<Item = Letter> {
    let is_long = source[literal.start] == b'[';
    let quote =
        if is_long { 2 + run(&source[literal.start + 1..], |byte| byte == b'=') } else { 1 };
    let (mut at, end) = (literal.start + quote, literal.end - quote);
    if is_long {
        at += line_end(&source[at..end]).unwrap_or(0);
    }
    let next_piece = move || {
        let (bytes, length) = match &source[at..end] {
            [] => return None,
            [b'\\', escape @ ..] if !is_long => {
                let (bytes, length) = unescape(escape);
                (bytes, length + 1)
            }
            rest @ [byte, ..] => {
                line_end(rest).map_or((vec![*byte], 1), |length| (vec![b'\n'], length))
            }
        };
        let span = at..at + length;
        at += length;
        Some(bytes.into_iter().map(move |byte| Letter { byte, span: span.clone() }))
    };
    std::iter::from_fn(next_piece).flatten()
}

/// The length of the line end that `text` starts with.
fn line_end(text: &[u8]) -> Option<usize> {
    match text {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}

/// What the text after a backslash stands for, and how much of it the escape takes up.
fn unescape(text: &[u8]) -> (Vec<u8>, usize) {
    let number =
        |digits: &[u8], radix| u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
    let byte = |digits: &[u8], radix| {
        Vec::from_iter(number(digits, radix).and_then(|number| u8::try_from(number).ok()))
    };
    match text {
        [] => (Vec::new(), 0),
        _ if let Some(length) = line_end(text) => (vec![b'\n'], length),
        [b'z', rest @ ..] => (Vec::new(), 1 + rest.len() - rest.trim_ascii_start().len()),
        [b'x', high, low, ..] => (byte(&[*high, *low], 16), 3),
        [b'u', b'{', rest @ ..] => {
            let digits = run(rest, |byte| byte.is_ascii_hexdigit());
            let letter = number(&rest[..digits], 16).and_then(char::from_u32);
            (String::from_iter(letter).into_bytes(), text.len().min(digits + 3))
        }
        [b'0'..=b'9', ..] => {
            let digits = run(&text[..text.len().min(3)], |byte| byte.is_ascii_digit());
            (byte(&text[..digits], 10), digits)
        }
        [letter, ..] => {
            let control = b"abtnvfr".iter().zip(7..).find(|(name, _)| *name == letter);
            (vec![control.map_or(*letter, |(_, code)| code)], 1)
        }
    }
}
