//! Entity text, and the brushes that a map source has within it.

use std::ops::Range;

use watchpost_core::name::decode_text;

use super::{Damage, Position, lexer::Lexer};
use crate::sim::{
    level::{Entity, Level},
    space::{Plane, Vec3, WORLD_EXTENT, whole},
};

/// The compilers stop at 128.
const MAX_FACES: usize = 512;

pub struct Face<'a> {
    /// `None` if its points are in line.
    pub plane: Option<Plane>,
    pub texture: &'a [u8],
    /// Its contents and surface flags, if they are written out.
    pub numbers: Option<(u32, u32)>,
}

pub struct DrawnBrush<'a> {
    pub line: u32,
    pub faces: Vec<Face<'a>>,
}

pub struct Block<'a> {
    pub entity: Entity,
    pub brushes: Vec<DrawnBrush<'a>>,
    /// Where each pair's value is in the text, with its quotes.
    pub values: Vec<Range<usize>>,
    /// The offset just past its closing brace.
    pub end: usize,
}

/// A brace, then a key and a value with no colon between them, as JSON would have.
pub fn recognises(start: &[u8]) -> bool {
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

pub fn parse(bytes: &[u8]) -> Result<Vec<Block<'_>>, Damage> {
    let (mut lexer, mut blocks) = (Lexer::new(bytes), Vec::new());
    while lexer.peek().is_some() || blocks.is_empty() {
        if blocks.len() == Level::MAX_ENTITIES {
            return Err(
                lexer.damage(format!("a level may have {} entities at most", Level::MAX_ENTITIES))
            );
        }
        blocks.push(block(&mut lexer)?);
    }
    Ok(blocks)
}

fn block<'a>(lexer: &mut Lexer<'a>) -> Result<Block<'a>, Damage> {
    lexer.expect(b'{')?;
    let mut entity = Entity { line: lexer.line, ..Entity::default() };
    let mut brushes = Vec::new();
    let mut values = Vec::new();
    // A value may be on the line after its key. If the pairs then come out uneven, that key had none.
    let mut first_split = None;
    while !lexer.eat(b'}') {
        if lexer.eat(b'{') {
            brushes.push(brush(lexer)?);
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
        let next = lexer.peek();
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
    Ok(Block { entity, brushes, values, end: lexer.offset() })
}

fn brush<'a>(lexer: &mut Lexer<'a>) -> Result<DrawnBrush<'a>, Damage> {
    let mut brush = DrawnBrush { line: lexer.line, faces: Vec::new() };
    while !lexer.eat(b'}') {
        match lexer.peek() {
            Some(b'(') if brush.faces.len() < MAX_FACES => brush.faces.push(face(lexer)?),
            Some(b'(') => {
                return Err(lexer.damage(format!("a brush may have {MAX_FACES} faces at most")));
            }
            Some(b'"') => {
                return Err(lexer.damage("a key inside a brush: a `}` is missing above this line"));
            }
            _ => return Err(lexer.unexpected("the `(` of a Quake 2 or Valve 220 face, or `}`")),
        }
    }
    Ok(brush)
}

fn skip_numbers(lexer: &mut Lexer<'_>, count: usize) -> Result<(), Damage> {
    (0..count).try_for_each(|_| lexer.number().map(drop))
}

fn point(lexer: &mut Lexer<'_>) -> Result<Vec3, Damage> {
    lexer.expect(b'(')?;
    let point = Vec3::new(lexer.number()?, lexer.number()?, lexer.number()?);
    if !point.is_in_world() {
        return Err(lexer.damage(format!(
            "a point must be a number within {WORLD_EXTENT} units of the origin"
        )));
    }
    lexer.expect(b')')?;
    Ok(point)
}

fn face<'a>(lexer: &mut Lexer<'a>) -> Result<Face<'a>, Damage> {
    let line = lexer.line;
    let mut rest = || {
        let plane = Plane::through([point(lexer)?, point(lexer)?, point(lexer)?]);
        let texture = lexer.string("a texture name")?;
        if lexer.peek() == Some(b'[') {
            for _ in 0..2 {
                lexer.expect(b'[')?;
                skip_numbers(lexer, 4)?;
                lexer.expect(b']')?;
            }
        } else {
            skip_numbers(lexer, 2)?;
        }
        skip_numbers(lexer, 3)?;
        let mut numbers = None;
        if !matches!(lexer.peek(), Some(b'(' | b'}') | None) {
            // Bit 31 is written either way, as a negative number or a large one.
            let bits = |number: f64| {
                whole(number - (number / 4_294_967_296.0).round() * 4_294_967_296.0).cast_unsigned()
            };
            numbers = Some((bits(lexer.number()?), bits(lexer.number()?)));
            lexer.number()?;
        }
        Ok(Face { plane, texture, numbers })
    };
    // A face that stops short is noticed only on the next line.
    rest().map_err(|damage: Damage| Damage { at: Position::Line(line), ..damage })
}
