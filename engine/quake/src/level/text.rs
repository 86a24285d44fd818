//! Entity text: blocks of keys and values, with brushes among them in a map source.

use std::ops::Range;

use watchpost_core::name::{decode_text, is_utf_16};

use super::{
    Damage, Position,
    drawn::{self, DrawnBrush},
    lexer::Lexer,
};
use crate::sim::{
    level::{Entity, Level},
    space::WORLD_EXTENT,
};

pub(super) struct Text<'a> {
    pub blocks: Vec<Block<'a>>,
}

pub(super) struct Block<'a> {
    pub entity: Entity,
    pub brushes: Vec<DrawnBrush<'a>>,
    /// The line of each curved patch.
    pub patches: Vec<u32>,
    /// Where each pair's value is in the text, with its quotes.
    pub values: Vec<Range<usize>>,
    /// The offset just past its closing brace.
    pub end: usize,
}

/// A brace, then a key and a value with no colon between them, as JSON would have.
pub(super) fn recognises(start: &[u8]) -> bool {
    let mut lexer = Lexer::new(start);
    let has_header = start.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(start).starts_with(b"// Game:");
    if has_header || !lexer.eat(b'{') {
        return has_header;
    }
    let is_quoted = lexer.peek() == Some(b'"');
    let Ok(key) = lexer.string("a key") else { return false };
    match lexer.peek() {
        Some(b'"') if is_quoted => true,
        next => key.eq_ignore_ascii_case(b"classname") && matches!(next, Some(b'"' | b'w')),
    }
}

/// Reads a map source as a compiler does.
pub(super) fn parse(bytes: &[u8]) -> Result<Text<'_>, Damage> {
    blocks(&mut Lexer::new(bytes), bytes)
}

/// Reads an entity file as the game does, which knows no escapes, and no comments but `//`.
pub(super) fn parse_as_the_game(bytes: &[u8]) -> Result<Text<'_>, Damage> {
    let mut lexer = Lexer::new(bytes);
    lexer.has_escapes = false;
    let fatal =
        |line, problem: &str| Damage { at: Position::Line(line), problem: problem.to_owned() };
    match (blocks(&mut lexer, bytes), lexer.compiler_comment, lexer.broken_escape) {
        (_, Some(line), _) => Err(fatal(
            line,
            "the game stops at this comment, since it knows only those that begin with `//`",
        )),
        (Err(_), _, Some(line)) => Err(fatal(
            line,
            "the game stops at this entity, since a `\\\"` ends a string there; use `'` instead",
        )),
        (text, ..) => text,
    }
}

fn blocks<'a>(lexer: &mut Lexer<'a>, bytes: &[u8]) -> Result<Text<'a>, Damage> {
    if is_utf_16(bytes) {
        return Err(lexer.damage("it is UTF-16, which no compiler reads; save it as UTF-8"));
    }
    if lexer.peek_word() == b"Version" {
        return Err(lexer.damage(
            "a `Version` line begins a map for Doom 3 or Quake 4; export it in Quake 2's format",
        ));
    }
    let mut blocks = Vec::new();
    while lexer.peek().is_some() || blocks.is_empty() {
        if blocks.len() == Level::MAX_ENTITIES {
            return Err(
                lexer.damage(format!("a level may have {} entities at most", Level::MAX_ENTITIES))
            );
        }
        blocks.push(block(lexer)?);
    }
    Ok(Text { blocks })
}

fn block<'a>(lexer: &mut Lexer<'a>) -> Result<Block<'a>, Damage> {
    lexer.expect(b'{')?;
    let mut entity = Entity { line: lexer.line, ..Entity::default() };
    let mut brushes = Vec::new();
    let mut patches = Vec::new();
    let mut values = Vec::new();
    // A value may be on the line after its key. If the pairs then come out uneven, that key had none.
    let mut first_split = None;
    while !lexer.eat(b'}') {
        if lexer.eat(b'{') {
            let line = lexer.line;
            match drawn::brush(lexer)? {
                Some(brush) => brushes.push(brush),
                None => patches.push(line),
            }
            continue;
        }
        if matches!(lexer.peek(), None | Some(b'(')) {
            return Err(lexer.unexpected(&format!(
                "a key or the `}}` of the entity from line {}",
                entity.line
            )));
        }
        let key = decode_text(lexer.string("a key")?);
        let line = lexer.line;
        let next = lexer.peek_name();
        if matches!(next, Some(b'}' | b'{')) {
            let (key, line) = first_split.unwrap_or((key, line));
            return Err(Damage {
                at: Position::Line(line),
                problem: format!("the key \"{key}\" has no value"),
            });
        }
        if lexer.line != line {
            first_split.get_or_insert_with(|| (key.clone(), line));
        }
        let start = lexer.offset();
        let value = decode_text(lexer.string("a value")?).replace("\\n", "\n");
        values.push(start..lexer.offset());
        entity.pairs.push((key.to_ascii_lowercase().into(), value.into()));
        if key.eq_ignore_ascii_case("origin") && !entity.origin().is_in_world() {
            return Err(lexer.damage(format!("this origin is more than {WORLD_EXTENT} units out")));
        }
    }
    Ok(Block { entity, brushes, patches, values, end: lexer.offset() })
}
