//! Hands source to `full_moon` in a spelling that it reads as LuaJIT reads the original.

use std::{iter, ops::Range};

use full_moon::{
    LuaVersion,
    ast::Ast,
    tokenizer::{Lexer, LexerResult, Symbol, Token, TokenKind, TokenType, TokenizerError},
};

use super::{SyntaxError, is_lone_cr};
use crate::lua::script_file::BYTE_ORDER_MARK;

fn version() -> LuaVersion {
    LuaVersion::luajit().with_lua52()
}

/// Source as ASCII of the same length, so that a token's position is that of its bytes in the file.
/// The text of a name or a string is always taken from the file, and never from here.
pub(super) struct Spelling(String);

impl Spelling {
    pub(super) fn of(source: &[u8]) -> Self {
        let mut follows_z = false;
        let mut skips_line_ends = false;
        let letter = |(at, &byte): (usize, &u8)| {
            let letter = match byte {
                b'\r' if is_lone_cr(source, at) => '\n',
                b'\r' | 0x0B | 0x0C => ' ',
                // `full_moon` panics at a backtick, and reports any other stray character.
                b'`' => '$',
                // LuaJIT allows these in names.
                0x80.. => '_',
                _ => char::from(byte),
            };
            // `\z` skips any number of line ends in a string, where `full_moon` allows it one.
            if !letter.is_ascii_whitespace() {
                (follows_z, skips_line_ends) = (source[..=at].ends_with(b"\\z"), false);
            } else if letter == '\n' && follows_z {
                if skips_line_ends {
                    return ' ';
                }
                skips_line_ends = true;
            }
            letter
        };
        let mut text: String = source.iter().enumerate().map(letter).collect();
        let start = if source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        text.replace_range(..start, &" ".repeat(start));
        if text[start..].starts_with("#!") {
            text.replace_range(start..start + 2, "--");
        }
        Self(text)
    }

    /// Every token, blanks and comments too. It goes on after an error.
    pub(super) fn tokens(&self) -> impl Iterator<Item = Result<Token, TokenizerError>> + use<> {
        let mut lexer = Lexer::new_lazy(&self.0, version());
        iter::from_fn(move || lexer.process_next()).filter_map(|result| match result {
            LexerResult::Ok(token) => Some(Ok(token)),
            LexerResult::Fatal(errors) | LexerResult::Recovered(_, errors) => {
                errors.into_iter().next().map(Err)
            }
        })
    }

    /// `goto` is a keyword to LuaJIT only where it starts a jump, and always to `full_moon`.
    pub(crate) fn hide_names_spelt_goto(&mut self, tokens: &[Token]) {
        let code: Vec<_> = tokens.iter().filter(|token| !is_comment(token)).collect();
        for (index, token) in code.iter().enumerate() {
            if symbol(token) != Some(Symbol::Goto) {
                continue;
            }
            let before = index.checked_sub(1).and_then(|index| symbol(code[index]));
            let is_before_name =
                code.get(index + 1).is_some_and(|next| next.token_kind() == TokenKind::Identifier);
            if !is_before_name
                || matches!(before, Some(Symbol::Dot | Symbol::Equal | Symbol::Local))
            {
                self.0.replace_range(span(token), "____");
            }
        }
    }

    pub(super) fn parse(&self) -> Result<Ast, SyntaxError> {
        let parsed = full_moon::parse_fallible(&self.0, version());
        match parsed.errors().first() {
            Some(error) => Err(SyntaxError::new(error.range().0.line(), error.error_message())),
            None => Ok(parsed.into_ast()),
        }
    }
}

pub(super) fn span(token: &Token) -> Range<usize> {
    token.start_position().bytes()..token.end_position().bytes()
}

pub(super) fn symbol(token: &Token) -> Option<Symbol> {
    match token.token_type() {
        TokenType::Symbol { symbol } => Some(*symbol),
        _ => None,
    }
}

pub(super) fn is_comment(token: &Token) -> bool {
    matches!(token.token_kind(), TokenKind::SingleLineComment | TokenKind::MultiLineComment)
}

/// A comment or a token of code, for readers that need no grammar.
pub(crate) struct Lexeme<'a> {
    pub text: &'a str,
    /// Where it starts, counted from 1.
    pub line: u32,
    pub is_comment: bool,
}

/// Whatever is no token of Lua's is passed over.
pub(crate) fn lexemes(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let line_starts = super::line_starts(text.as_bytes());
    let tokens = Spelling::of(text.as_bytes()).tokens().flatten();
    tokens.filter_map(move |token| {
        if matches!(token.token_kind(), TokenKind::Whitespace | TokenKind::Eof) {
            return None;
        }
        let span = span(&token);
        let line = line_starts.partition_point(|&start| start <= span.start).try_into().ok()?;
        Some(Lexeme { text: text.get(span)?, line, is_comment: is_comment(&token) })
    })
}

/// What a stretch of source is, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    Comment,
    Keyword,
    String,
    Number,
}

/// The comments, keywords and literals of a text, each with its bytes.
pub fn colourings(text: &str) -> impl Iterator<Item = (Range<usize>, Colouring)> {
    Spelling::of(text.as_bytes()).tokens().flatten().filter_map(move |token| {
        let span = span(&token);
        let colouring = match token.token_kind() {
            _ if is_comment(&token) => Colouring::Comment,
            TokenKind::StringLiteral => Colouring::String,
            TokenKind::Number => Colouring::Number,
            TokenKind::Symbol if text.get(span.clone())?.starts_with(char::is_alphabetic) => {
                Colouring::Keyword
            }
            _ => return None,
        };
        Some((span, colouring))
    })
}
