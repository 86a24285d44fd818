//! A brush as a map source writes it: in Quake 2's format, Valve 220, or as a `brushDef`.

use super::{Damage, Position, lexer::Lexer};
use crate::sim::space::{Plane, Vec3, WORLD_EXTENT, whole};

/// The compilers stop at 128.
const MAX_FACES: usize = 512;

pub(super) struct Face<'a> {
    /// `None` if its points are in line.
    pub plane: Option<Plane>,
    pub texture: &'a [u8],
    /// Its contents and surface flags, if they are written out.
    pub numbers: Option<(u32, u32)>,
}

pub(super) struct DrawnBrush<'a> {
    pub line: u32,
    pub faces: Vec<Face<'a>>,
}

/// Reads on from an opening brace. `None` for a curved patch, which Quake 2 lacks.
pub(super) fn brush<'a>(lexer: &mut Lexer<'a>) -> Result<Option<DrawnBrush<'a>>, Damage> {
    let line = lexer.line;
    match lexer.peek_word() {
        b"brushDef" => {
            lexer.take_word();
            lexer.expect(b'{')?;
            let faces = faces(lexer)?;
            lexer.expect(b'}')?;
            Ok(Some(DrawnBrush { line, faces }))
        }
        b"brushDef2" | b"brushDef3" => Err(lexer.damage(
            "this brush is in the format of Doom 3 or Quake 4; export the map in Quake 2's",
        )),
        word if word.starts_with(b"patchDef") => skip_patch(lexer).map(|()| None),
        _ => Ok(Some(DrawnBrush { line, faces: faces(lexer)? })),
    }
}

fn skip_patch(lexer: &mut Lexer<'_>) -> Result<(), Damage> {
    lexer.take_word();
    lexer.expect(b'{')?;
    lexer.string("a texture name")?;
    while !lexer.eat(b'}') {
        if !lexer.eat(b'(') && !lexer.eat(b')') {
            lexer.skip_number()?;
        }
    }
    lexer.expect(b'}')
}

/// Reads up to and past the closing brace.
fn faces<'a>(lexer: &mut Lexer<'a>) -> Result<Vec<Face<'a>>, Damage> {
    let mut faces = Vec::new();
    while !lexer.eat(b'}') {
        match lexer.peek() {
            Some(b'(') if faces.len() < MAX_FACES => {
                // A face that stops short is noticed only on the next line.
                let at = Position::Line(lexer.line);
                faces.push(face(lexer).map_err(|damage| Damage { at, ..damage })?);
            }
            Some(b'(') => {
                return Err(lexer.damage(format!("a brush may have {MAX_FACES} faces at most")));
            }
            Some(b'"') => {
                return Err(lexer.damage("a key inside a brush: a `}` is missing above this line"));
            }
            _ => return Err(lexer.unexpected("the `(` of a face, or `}`")),
        }
    }
    Ok(faces)
}

fn face<'a>(lexer: &mut Lexer<'a>) -> Result<Face<'a>, Damage> {
    let plane = Plane::through([point(lexer)?, point(lexer)?, point(lexer)?]);
    let has_matrix = lexer.peek_name() == Some(b'(');
    if has_matrix {
        lexer.expect(b'(')?;
        skip_axes(lexer, *b"()", 3)?;
        lexer.expect(b')')?;
    }
    let texture = lexer.string("a texture name")?;
    let placement = if has_matrix { Ok(()) } else { skip_placement(lexer) };
    let numbers = placement.and_then(|()| closing_numbers(lexer)).map_err(|damage| {
        if Lexer::new(texture).number().is_ok() {
            lexer.damage("this face has no texture name; give it one in the editor")
        } else {
            damage
        }
    })?;
    Ok(Face { plane, texture, numbers })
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

/// Passes a texture's offsets or axes, its rotation and its scales.
fn skip_placement(lexer: &mut Lexer<'_>) -> Result<(), Damage> {
    if lexer.peek() == Some(b'[') {
        skip_axes(lexer, *b"[]", 4)?;
    } else {
        skip_numbers(lexer, 2)?;
    }
    skip_numbers(lexer, 3)
}

/// Passes two lists of `count` numbers, each in these brackets.
fn skip_axes(lexer: &mut Lexer<'_>, [open, close]: [u8; 2], count: usize) -> Result<(), Damage> {
    (0..2).try_for_each(|_| {
        lexer.expect(open)?;
        skip_numbers(lexer, count)?;
        lexer.expect(close)
    })
}

fn skip_numbers(lexer: &mut Lexer<'_>, count: usize) -> Result<(), Damage> {
    (0..count).try_for_each(|_| lexer.skip_number())
}

/// The contents and surface flags. A value follows them, and in Daikatana's format a colour.
fn closing_numbers(lexer: &mut Lexer<'_>) -> Result<Option<(u32, u32)>, Damage> {
    let mut bits = [0; 2];
    let mut count = 0;
    while !matches!(lexer.peek(), Some(b'(' | b'}') | None) {
        match bits.get_mut(count) {
            Some(bits) => *bits = low_bits(lexer.number()?),
            None => lexer.skip_number()?,
        }
        count += 1;
    }
    match count {
        0 => Ok(None),
        3 | 6 => Ok(Some(bits.into())),
        _ if lexer.peek().is_none() => Err(lexer.unexpected("a number")),
        1 => Err(lexer.damage(
            "this face has one number after its scales, as in Hexen II; Quake 2's have three or none",
        )),
        _ => Err(lexer.damage(format!(
            "this face has {count} numbers after its scales; Quake 2's have three or none"
        ))),
    }
}

/// Bit 31 is written either way, as a negative number or a large one.
fn low_bits(number: f64) -> u32 {
    const SPAN: f64 = 4_294_967_296.0;
    whole(number - (number / SPAN).round() * SPAN).cast_unsigned()
}
