//! A pull tokenizer for JSON. It holds a small window of the text, and knows where it is.

use std::{fmt::Write as _, io::Read};

use watchpost_core::name::Name;

use super::error::{Parsed, SaveError, SavePlace};

/// A usual save is 78 MB.
pub(super) const MAX_TEXT_BYTES: usize = watchpost_core::game::MAX_FILE_BYTES;
/// A usual save nests about 50 deep.
const USUAL_MAX_DEPTH: usize = 400;
const MAX_TOKEN_BYTES: usize = 32 << 10;
const MAX_WORDS: usize = 1024;
const WINDOW_BYTES: usize = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// What a value is called within its container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    /// `value7`.
    Position(u32),
    /// The index of an array's element.
    Index(u32),
    /// Any other key, as an index into [`Lexer::words`].
    Word(u32),
}

macro_rules! known_words {
    ($($index:literal $name:ident $text:literal),* $(,)?) => {
        const KNOWN_WORDS: &[&str] = &[$($text),*];
        impl Key { $(pub(super) const $name: Self = Self::Word($index);)* }
    };
}
known_words!(
    0 CLASS_ID "polymorphic_id", 1 CLASS_NAME "polymorphic_name", 2 POINTER "ptr_wrapper",
    3 ID "id", 4 VALID "valid", 5 DATA "data", 6 WEAK "locked_ptr", 7 GUID "guid",
    8 KEY "key", 9 VALUE "value", 10 INDEX "index",
);

impl Key {
    pub(super) fn text(self, words: &[Name]) -> String {
        match self {
            Self::Position(position) => format!("value{position}"),
            Self::Index(index) => format!("[{index}]"),
            Self::Word(word) => words[word as usize].to_string(),
        }
    }
}

/// The start of a value. After `Object` or `Array`, call [`Lexer::next_key`] until it gives `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Object,
    Array,
    Integer(i64),
    Boolean(bool),
    Text(Name),
    /// A fraction, a huge number or `null`, as written. No field that is used holds one.
    Literal(Name),
}

/// The text of a whole object, by which to know it again.
pub(super) struct Excerpt {
    text: Box<[u8]>,
    line_breaks: u32,
}

struct Container {
    closer: u8,
    key: Option<Key>,
}

pub(super) struct Lexer<'a> {
    source: Box<dyn Read + 'a>,
    window: Vec<u8>,
    /// The unread part of the window.
    start: usize,
    end: usize,
    /// Bytes that have left the window.
    passed: usize,
    /// Why no more can be read. A failure waits here until the text before it is used up.
    exhausted: Option<Result<(), String>>,
    line: u32,
    open: Vec<Container>,
    pub max_depth: usize,
    pub words: Vec<Name>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        let mut lexer = Self {
            source,
            window: vec![0; WINDOW_BYTES],
            start: 0,
            end: 0,
            passed: 0,
            exhausted: None,
            line: 1,
            open: Vec::new(),
            max_depth: USUAL_MAX_DEPTH,
            words: KNOWN_WORDS.iter().map(|&word| word.into()).collect(),
        };
        lexer.refill();
        if lexer.unread().starts_with(BYTE_ORDER_MARK) {
            lexer.start = BYTE_ORDER_MARK.len();
        }
        lexer
    }

    pub(super) fn offset(&self) -> u32 {
        u32::try_from(self.passed + self.start).unwrap_or(u32::MAX)
    }

    pub(super) fn line(&self) -> u32 {
        self.line
    }

    pub(super) fn place(&self) -> SavePlace {
        let mut path = String::new();
        for key in self.open.iter().filter_map(|container| container.key) {
            let dot = if path.is_empty() || matches!(key, Key::Index(_)) { "" } else { "." };
            let _ = write!(path, "{dot}{}", key.text(&self.words));
        }
        SavePlace { path, line: self.line, offset: self.offset() }
    }

    #[cold]
    pub(super) fn damaged(&self, cause: impl Into<String>) -> SaveError {
        SaveError::Damaged { cause: cause.into(), place: self.place().into() }
    }

    #[cold]
    fn expected(&self, what: &str) -> SaveError {
        match self.unread().first() {
            Some(found) => {
                self.damaged(format!("expected {what} but found `{}`", found.escape_ascii()))
            }
            None => self.cut_short(),
        }
    }

    fn cut_short(&self) -> SaveError {
        match &self.exhausted {
            Some(Err(failure)) => self.damaged(failure),
            _ => self.damaged("the save is cut short"),
        }
    }

    fn unread(&self) -> &[u8] {
        &self.window[self.start..self.end]
    }

    #[cold]
    fn refill(&mut self) {
        self.window.copy_within(self.start..self.end, 0);
        self.passed += self.start;
        self.end -= self.start;
        self.start = 0;
        while self.end < WINDOW_BYTES && self.exhausted.is_none() {
            match self.source.read(&mut self.window[self.end..]) {
                Ok(0) => self.exhausted = Some(Ok(())),
                Ok(count) => self.end += count,
                Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
                    self.exhausted = Some(Err("the compressed save is cut short".to_owned()));
                }
                Err(error) => {
                    self.exhausted = Some(Err(format!("the compressed data is damaged ({error})")));
                }
            }
        }
        if self.passed > MAX_TEXT_BYTES {
            let limit = MAX_TEXT_BYTES >> 20;
            self.exhausted = Some(Err(format!("the save unpacks to more than {limit} MB")));
        }
    }

    /// Skips white space, and leaves the whole of the next token in the window.
    #[inline]
    pub(super) fn peek(&mut self) -> Option<u8> {
        match self.window.get(self.start) {
            Some(&byte) if byte > b' ' && self.end - self.start >= MAX_TOKEN_BYTES => Some(byte),
            _ => self.pass_white_space(),
        }
    }

    fn pass_white_space(&mut self) -> Option<u8> {
        loop {
            if self.end - self.start < MAX_TOKEN_BYTES && self.exhausted.is_none() {
                self.refill();
            }
            match *self.unread().first()? {
                b'\n' => self.line += 1,
                b' ' | b'\r' | b'\t' => {}
                byte => return Some(byte),
            }
            self.start += 1;
            self.start += leading_spaces(self.unread());
        }
    }

    /// What has been read since `offset`, if that is short and still in the window.
    pub(crate) fn excerpt_from(&self, offset: u32) -> Option<Excerpt> {
        let text = self.window.get((offset as usize).checked_sub(self.passed)?..self.start)?;
        let line_breaks = text.iter().map(|&byte| u32::from(byte == b'\n')).sum();
        (text.len() < MAX_TOKEN_BYTES).then(|| Excerpt { text: text.into(), line_breaks })
    }

    /// Passes over `excerpt`, if that comes next.
    #[inline]
    pub(super) fn skip(&mut self, excerpt: &Excerpt) -> bool {
        let is_next = self.unread().starts_with(&excerpt.text);
        if is_next {
            self.start += excerpt.text.len();
            self.line += excerpt.line_breaks;
        }
        is_next
    }

    /// Moves to the next value of the innermost container, or else closes it.
    #[inline]
    pub(crate) fn next_key(&mut self) -> Parsed<Option<Key>> {
        let Some(&Container { closer, key: previous }) = self.open.last() else { return Ok(None) };
        if closer == b'}'
            && let Some((key, length)) = key_on_next_line(self.unread(), previous.is_some())
            && let Some(container) = self.open.last_mut()
        {
            container.key = Some(key);
            (self.start, self.line) = (self.start + length, self.line + 1);
            return Ok(Some(key));
        }
        self.next_key_however_written(closer, previous)
    }

    fn next_key_however_written(
        &mut self,
        closer: u8,
        previous: Option<Key>,
    ) -> Parsed<Option<Key>> {
        let byte = self.peek();
        if byte == Some(closer) {
            self.start += 1;
            self.open.pop();
            return Ok(None);
        }
        if previous.is_some() {
            self.punctuation(b',', "`,` or a closing bracket")?;
        }
        let key = match previous {
            _ if closer == b'}' => self.key()?,
            Some(Key::Index(index)) => Key::Index(index + 1),
            _ => Key::Index(0),
        };
        if let Some(container) = self.open.last_mut() {
            container.key = Some(key);
        }
        Ok(Some(key))
    }

    #[inline]
    fn punctuation(&mut self, mark: u8, what: &str) -> Parsed<()> {
        if self.peek() != Some(mark) {
            return Err(self.expected(what));
        }
        self.start += 1;
        Ok(())
    }

    #[inline]
    fn key(&mut self) -> Parsed<Key> {
        if self.peek() != Some(b'"') {
            return Err(self.expected("a key"));
        }
        let key = match common_key(&self.unread()[1..]) {
            Some((key, length)) => {
                self.start += length + 2;
                key
            }
            None => self.rare_key()?,
        };
        self.punctuation(b':', "`:`")?;
        Ok(key)
    }

    #[cold]
    fn rare_key(&mut self) -> Parsed<Key> {
        let word = self.text()?;
        if !self.words.contains(&word) {
            if self.words.len() == MAX_WORDS {
                return Err(self.damaged(format!("there are over {MAX_WORDS} different keys")));
            }
            self.words.push(word.clone());
        }
        let index = (0..).zip(&self.words).find(|(_, known)| **known == word);
        Ok(Key::Word(index.map_or(0, |(index, _)| index)))
    }

    #[inline]
    pub(super) fn value(&mut self) -> Parsed<Token> {
        match self.peek() {
            Some(b'{') => self.enter(b'}').map(|()| Token::Object),
            Some(b'[') => self.enter(b']').map(|()| Token::Array),
            Some(b'"') => self.text().map(Token::Text),
            _ => self.literal(),
        }
    }

    /// The next value, if it is a whole number as the game writes one. Most values are.
    #[inline]
    pub(crate) fn plain_integer(&mut self) -> Option<i64> {
        let unread = self.unread();
        let length = unread.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b'-'))?;
        let number =
            integer(&unread[..length]).filter(|_| matches!(unread[length], b',' | b'\n'))?;
        self.start += length;
        Some(number)
    }

    fn enter(&mut self, closer: u8) -> Parsed<()> {
        if self.open.len() == self.max_depth {
            let place = SavePlace { path: "its deepest value".to_owned(), ..self.place() };
            let cause = format!("the save nests more than {} deep", self.max_depth);
            return Err(SaveError::Damaged { cause, place: place.into() });
        }
        self.start += 1;
        self.open.push(Container { closer, key: None });
        Ok(())
    }

    #[inline]
    fn literal(&mut self) -> Parsed<Token> {
        let unread = self.unread();
        let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let Some(length) = unread.iter().position(|byte| !in_word(byte)) else {
            return Err(self.unfinished("a number"));
        };
        let token = match &unread[..length] {
            b"true" => Token::Boolean(true),
            b"false" => Token::Boolean(false),
            word => match integer(word) {
                Some(number) => Token::Integer(number),
                None => other_literal(word).ok_or_else(|| self.expected("a value"))?,
            },
        };
        self.start += length;
        Ok(token)
    }

    #[cold]
    fn unfinished(&self, what: &str) -> SaveError {
        if self.unread().len() < MAX_TOKEN_BYTES {
            return self.cut_short();
        }
        self.damaged(format!("{what} is longer than {MAX_TOKEN_BYTES} bytes"))
    }

    fn text(&mut self) -> Parsed<Name> {
        let unread = self.unread();
        let body = &unread[1..unread.len().min(MAX_TOKEN_BYTES)];
        let mut length = 0;
        loop {
            match body.get(length) {
                Some(b'"') => break,
                Some(b'\\') => length += 2,
                Some(b'\n') => return Err(self.damaged("a string has no closing quote")),
                Some(_) => length += 1,
                None => return Err(self.unfinished("a string")),
            }
        }
        let written = Name::from_bytes(&body[..length]);
        let text = if written.contains('\\') { unescape(&written) } else { Some(written) };
        let text = text.ok_or_else(|| self.damaged("a string has a bad `\\` escape"))?;
        self.start += length + 2;
        Ok(text)
    }

    /// Checks that nothing follows the document, which also makes zstd verify its last block.
    pub(super) fn finish(&mut self) -> Parsed<()> {
        match (self.peek(), &self.exhausted) {
            (None, Some(Ok(()))) => Ok(()),
            _ => Err(self.expected("the end of the file")),
        }
    }
}

/// Nine tenths of a save is indentation, so this takes many bytes at a time. It may stop short.
#[inline]
fn leading_spaces(mut text: &[u8]) -> usize {
    const LONG_RUN: [u8; 32] = [b' '; 32];
    let mut count = 0;
    while let Some((&LONG_RUN, rest)) = text.split_first_chunk() {
        count += LONG_RUN.len();
        text = rest;
    }
    while let Some((chunk, rest)) = text.split_first_chunk() {
        let others = u64::from_le_bytes(*chunk) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return count + others.trailing_zeros() as usize / 8;
        }
        count += 8;
        text = rest;
    }
    count
}

/// A key as the game writes it, on a line of its own, and how far it is to its value.
#[inline]
fn key_on_next_line(text: &[u8], follows_a_value: bool) -> Option<(Key, usize)> {
    let line = if follows_a_value { text.strip_prefix(b",\n") } else { text.strip_prefix(b"\n") }?;
    let quoted = line[leading_spaces(line)..].strip_prefix(b"\"")?;
    let (key, length) = common_key(quoted)?;
    let value = quoted[length..].strip_prefix(b"\": ")?;
    Some((key, text.len() - value.len()))
}

/// One of cereal's own keys and its length, from the text after an opening quote.
#[inline]
fn common_key(text: &[u8]) -> Option<(Key, usize)> {
    if let Some(digits) = text.strip_prefix(b"value") {
        if let [digit @ b'0'..=b'9', b'"', ..] = digits {
            return Some((Key::Position((digit - b'0').into()), "value0".len()));
        }
        let length = digits.iter().take(10).position(|byte| !byte.is_ascii_digit())?;
        if length > 0 && digits[length] == b'"' {
            let position = integer(&digits[..length])?.try_into().ok()?;
            return Some((Key::Position(position), "value".len() + length));
        }
    }
    (0..).zip(KNOWN_WORDS).find_map(|(index, word)| {
        let closed = text.strip_prefix(word.as_bytes())?.starts_with(b"\"");
        closed.then_some((Key::Word(index), word.len()))
    })
}

#[inline]
fn integer(word: &[u8]) -> Option<i64> {
    let (sign, digits) = word.strip_prefix(b"-").map_or((1, word), |digits| (-1, digits));
    if digits.is_empty() || digits.len() > 18 {
        return None;
    }
    digits.iter().try_fold(0, |number, digit| {
        digit.is_ascii_digit().then(|| number * 10 + sign * i64::from(digit - b'0'))
    })
}

/// cereal also writes `NaN` and `Infinity`, which uninitialised fields can hold.
#[cold]
fn other_literal(word: &[u8]) -> Option<Token> {
    let word = Name::from_bytes(word);
    (word.as_str() == "null" || word.parse::<f64>().is_ok()).then_some(Token::Literal(word))
}

fn unescape(written: &str) -> Option<Name> {
    let mut units = Vec::new();
    let mut rest = written;
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, length) = match *escape.as_bytes().first()? {
            b'u' => (u16::from_str_radix(escape.get(1..5)?, 16).ok()?, 5),
            b'b' => (0x8, 1),
            b't' => (0x9, 1),
            b'n' => (0xA, 1),
            b'f' => (0xC, 1),
            b'r' => (0xD, 1),
            byte @ (b'"' | b'\\' | b'/') => (byte.into(), 1),
            _ => return None,
        };
        units.push(unit);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    Some(String::from_utf16_lossy(&units).into())
}
