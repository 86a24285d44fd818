//! Rewrites `LuaJIT`'s additions to the language as Lua 5.1. Everything stays on its line.

mod jumps;
mod literals;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, collections::BTreeMap};

use crate::lua::{Token, TokenKind, tokens};

#[derive(Debug)]
pub struct SyntaxError {
    pub line: u32,
    pub message: String,
}

impl SyntaxError {
    fn at(token: Token, message: impl Into<String>) -> Self {
        Self { line: token.line, message: message.into() }
    }
}

/// What is written in place of a token of code, and around it.
#[derive(Default)]
struct Rewrite {
    before: Vec<&'static str>,
    text: Option<String>,
    after: Vec<String>,
}

/// By the token's place among those that are code.
type Rewrites = BTreeMap<usize, Rewrite>;

pub(crate) fn to_lua_51(source: &str) -> Result<String, SyntaxError> {
    let mut rewrites = Rewrites::new();
    if source.contains("::") || source.contains("goto") {
        rewrites = jumps::rewrite(&tokens(source).filter(Token::is_code).collect::<Vec<_>>())?;
    }
    let mut written = String::with_capacity(source.len());
    let mut index = 0;
    for token in tokens(source) {
        let rewrite = if token.is_code() { rewrites.remove(&index) } else { None };
        index += usize::from(token.is_code());
        let text = literal(token).map_err(|message| SyntaxError::at(token, message))?;
        let Some(Rewrite { before, text: new, after }) = rewrite else {
            written.push_str(&text);
            continue;
        };
        let parts = before.into_iter().rev().chain([new.as_deref().unwrap_or(&text)]);
        written.extend(
            parts.chain(after.iter().map(String::as_str)).flat_map(|part| [" ", part, " "]),
        );
    }
    Ok(written)
}

fn literal(token: Token<'_>) -> Result<Cow<'_, str>, String> {
    let text = token.text;
    Ok(match token.kind {
        TokenKind::Word if !text.is_ascii() => {
            return Err(format!("Watchpost allows only ASCII in names, and `{text}` has more"));
        }
        TokenKind::Number => literals::number(text)?,
        TokenKind::Text if text.starts_with('[') => literals::long_bracket(text),
        TokenKind::Text if text.contains('\\') => literals::quoted(text)?.into(),
        TokenKind::Comment if text.starts_with("--[[") => {
            format!("--{}", literals::long_bracket(&text[2..])).into()
        }
        _ => text.into(),
    })
}
