//! Finding calls, statements and strings in a script, by the bytes that they take up.

use std::{collections::BTreeMap, ops::Range};

use watchpost_core::{
    findings::Splice,
    lua::TokenKind,
    name::{Name, Origin},
};

use crate::lua::{Sources, syntax::Code};

/// A run of a script's tokens of code.
pub type Tokens = Range<usize>;

/// Each script as ASCII of the same length, so that a token's offset is that of its bytes.
pub struct AsciiScripts(Vec<String>);

impl AsciiScripts {
    pub fn of(sources: &Sources) -> Self {
        Self(sources.files.values().map(|script| as_ascii(script.bytes())).collect())
    }

    pub fn read<'a>(&'a self, sources: &'a Sources) -> ScriptFiles<'a> {
        let files = sources.files.iter().zip(&self.0).map(|((name, script), text)| {
            let code = Code::new(text);
            let groups = (0..code.token_count()).filter(|&index| code.end(index) > index + 1);
            let openers = groups.map(|index| (code.end(index) - 1, index)).collect();
            (name, ScriptFile { name, bytes: script.bytes(), code, openers })
        });
        ScriptFiles(files.collect())
    }
}

fn as_ascii(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '_' };
    let text: String = bytes.iter().map(letter).collect();
    // A comment and a line then end where they do in the file.
    let mut text = text.replace("\r\n", "\n\x0C").replace('\r', "\n");
    if bytes.starts_with("\u{FEFF}".as_bytes()) {
        text.replace_range(..3, "   ");
    }
    text
}

pub struct ScriptFiles<'a>(pub BTreeMap<&'a Name, ScriptFile<'a>>);

impl<'a> ScriptFiles<'a> {
    /// The calls whose brackets open on a line.
    pub fn calls_on(&'a self, origin: &Origin) -> Vec<Call<'a>> {
        let Some(file) = self.0.get(&origin.file) else { return Vec::new() };
        file.calls_in(file.line(origin.line)).collect()
    }

    pub fn all_calls(&'a self) -> impl Iterator<Item = Call<'a>> {
        self.0.values().flat_map(|file| file.calls_in(0..file.code.token_count()))
    }
}

pub struct ScriptFile<'a> {
    pub name: &'a Name,
    pub bytes: &'a [u8],
    pub code: Code<'a>,
    /// For each token that closes a bracket or a block, the one that opened it.
    openers: BTreeMap<usize, usize>,
}

#[derive(Clone)]
pub struct Call<'a> {
    pub file: &'a ScriptFile<'a>,
    /// The last word of what is called.
    pub function: &'a str,
    pub tokens: Tokens,
    pub arguments: Vec<Tokens>,
}

/// A change to some bytes of one script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub file: Name,
    pub splice: Splice,
}

impl<'a> ScriptFile<'a> {
    pub fn line(&self, line: u32) -> Tokens {
        let first_from = |line| self.code.tokens().partition_point(|token| token.line < line);
        first_from(line)..first_from(line + 1)
    }

    pub fn calls_in(&'a self, tokens: Tokens) -> impl Iterator<Item = Call<'a>> {
        let code = &self.code;
        let opens_call = move |&open: &usize| {
            code.text(open) == "("
                && open > 0
                && code.is_name(open - 1)
                && !self.opens_parameters(open)
        };
        tokens.filter(opens_call).map(move |open| Call {
            file: self,
            function: code.before(open),
            tokens: self.path_start(open - 1)..code.end(open),
            arguments: code.arguments(open).into_iter().map(|(start, end)| start..end).collect(),
        })
    }

    /// Where `a.b:c` starts, given its last word.
    fn path_start(&self, mut word: usize) -> usize {
        while word >= 2
            && matches!(self.code.before(word), "." | ":")
            && self.code.is_name(word - 2)
        {
            word -= 2;
        }
        word
    }

    fn opens_parameters(&self, open: usize) -> bool {
        let code = &self.code;
        let is_named = open > 0 && code.is_name(open - 1);
        code.before(if is_named { self.path_start(open - 1) } else { open }) == "function"
    }

    /// The bracket that opens the parameters of the function with this name.
    pub fn parameters_of(&self, name: &str) -> Option<usize> {
        let code = &self.code;
        let is_assigned =
            |open: usize| open > 2 && code.before(open - 1) == "=" && code.before(open - 2) == name;
        (0..code.token_count()).find(|&open| {
            code.text(open) == "("
                && self.opens_parameters(open)
                && (code.before(open) == name || is_assigned(open))
        })
    }

    /// Whether a statement starts at this token. It is asked only within an expression's own block.
    fn starts_statement(&self, index: usize) -> bool {
        let code = &self.code;
        let (Some(last), Some(token)) = (index.checked_sub(1), code.tokens().get(index)) else {
            return true;
        };
        let ends_expression = code.is_name(last)
            || matches!(code.tokens()[last].kind, TokenKind::Number | TokenKind::Text)
            || matches!(
                code.text(last),
                ")" | "]" | "}" | "end" | "nil" | "true" | "false" | "..."
            );
        let is_word = token.kind == TokenKind::Word && !matches!(token.text, "and" | "or" | "in");
        matches!(code.text(last), "then" | "do" | "else" | "repeat" | ";" | "::")
            || matches!(token.text, ";" | "::")
            || ends_expression && is_word
    }

    /// The statement that holds these tokens, or its head if it has a block.
    pub fn statement_around(&self, tokens: &Tokens) -> Tokens {
        let mut start = tokens.start;
        while !self.starts_statement(start) {
            start = self.openers.get(&(start - 1)).copied().unwrap_or(start - 1);
        }
        let mut end = start + 1;
        while end < tokens.end || !self.starts_statement(end) {
            end = self.code.end(end);
        }
        start..end
    }

    /// The innermost function that holds a token.
    pub fn function_around(&self, index: usize) -> Option<Tokens> {
        let code = &self.code;
        let start = (0..index).rfind(|&at| code.text(at) == "function" && code.end(at) > index)?;
        Some(start..code.end(start))
    }

    pub fn span(&self, tokens: &Tokens) -> Range<usize> {
        let all = self.code.tokens();
        let offset = |index: usize| all.get(index).map_or(self.bytes.len(), |token| token.offset);
        let start = offset(tokens.start);
        let last = tokens.clone().next_back();
        start..last.map_or(start, |last| offset(last) + self.code.text(last).len())
    }

    pub fn number(&self, tokens: &Tokens) -> Option<i32> {
        tokens.clone().map(|index| self.code.text(index)).collect::<String>().parse().ok()
    }

    /// Each byte of a string's value, with where it is written. Empty for any other token.
    pub fn letters(&self, index: usize) -> Vec<(u8, Range<usize>)> {
        let Some(token) =
            self.code.tokens().get(index).filter(|token| token.kind == TokenKind::Text)
        else {
            return Vec::new();
        };
        let is_long = token.text.starts_with('[');
        let quote =
            if is_long { token.text[1..].find('[').map_or(0, |level| level + 2) } else { 1 };
        let end = (token.offset + token.text.len()).saturating_sub(quote);
        let mut letters = Vec::new();
        let mut at = token.offset + quote;
        while at < end {
            // A pattern has no escapes but those of quotes and backslashes.
            let length = 1 + usize::from(!is_long && self.bytes[at] == b'\\' && at + 1 < end);
            letters.push((self.bytes[at + length - 1], at..at + length));
            at += length;
        }
        letters
    }

    pub fn string(&self, tokens: &Tokens) -> Option<Name> {
        let is_string =
            tokens.len() == 1 && self.code.tokens()[tokens.start].kind == TokenKind::Text;
        let value = || self.letters(tokens.start).into_iter().map(|(byte, _)| byte);
        is_string.then(|| Name::from_bytes(&value().collect::<Vec<_>>()))
    }

    /// `text` gets the file's own line ends.
    pub fn edit(&self, range: Range<usize>, text: impl AsRef<[u8]>) -> TextEdit {
        let first_end = self.bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let line_end: &[u8] = match first_end.map(|at| &self.bytes[at..]) {
            Some([b'\r', b'\n', ..]) => b"\r\n",
            Some([b'\r', ..]) => b"\r",
            _ => b"\n",
        };
        let lines = text.as_ref().split(|byte| *byte == b'\n');
        let lines: Vec<_> = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
        TextEdit { file: self.name.clone(), splice: Splice { range, text: lines.join(line_end) } }
    }

    pub fn replace(&self, tokens: &Tokens, text: impl AsRef<[u8]>) -> TextEdit {
        self.edit(self.span(tokens), text)
    }

    pub fn prepend(&self, tokens: &Tokens, text: impl AsRef<[u8]>) -> TextEdit {
        self.replace(&(tokens.start..tokens.start), text)
    }

    pub fn append(&self, tokens: &Tokens, text: impl AsRef<[u8]>) -> TextEdit {
        let end = self.span(tokens).end;
        self.edit(end..end, text)
    }
}

impl Call<'_> {
    pub fn string(&self, argument: usize) -> Option<Name> {
        self.file.string(self.arguments.get(argument)?)
    }

    pub fn number(&self, argument: usize) -> Option<i32> {
        self.file.number(self.arguments.get(argument)?)
    }

    pub fn names(&self, name: &Name) -> bool {
        (0..self.arguments.len()).any(|argument| self.string(argument).as_ref() == Some(name))
    }

    /// Its tokens between the brackets.
    pub fn inside(&self) -> Tokens {
        self.arguments.first().map_or(self.tokens.end, |first| first.start)..self.tokens.end
    }

    pub fn add_arguments(&self, text: &str) -> Option<TextEdit> {
        Some(self.file.append(self.arguments.last()?, format!(", {text}")))
    }
}
