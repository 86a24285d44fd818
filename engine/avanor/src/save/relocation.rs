//! Moving creatures from cell to cell in the text of a save.
//!
//! The game's format defines each object, and the name of each class, where it is first mentioned.
//! A creature that moves may pass other mentions, so the definitions are then dealt out afresh.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use memchr::memmem;

const DEFINED_HERE: u32 = 1 << 31;
/// A class with this number is the pointer's own, and has no name.
const DECLARED_CLASS: u32 = 1 << 30;
const NOBODY: &[u8] = br#"{ "polymorphic_id": 0 }"#;

/// The JSON value that follows the first `"key":` at or after `from`.
fn value_after(text: &[u8], from: usize, key: &str) -> Option<Range<usize>> {
    let key = format!("\"{key}\"");
    let after_key = from + memmem::find(text.get(from..)?, key.as_bytes())? + key.len();
    let rest = text[after_key..].trim_ascii_start().strip_prefix(b":")?.trim_ascii_start();
    let start = text.len() - rest.len();
    Some(start..start + length_of_value(rest)?)
}

/// The game writes `NaN`, which no reader of JSON takes, so this only matches brackets and quotes.
fn length_of_value(text: &[u8]) -> Option<usize> {
    let (mut depth, mut is_quoted, mut bytes) = (0_usize, false, text.iter().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if is_quoted => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'{' | b'[' => depth += 1,
            b'}' | b']' | b',' if depth == 0 => return Some(text[..at].trim_ascii_end().len()),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// A mention of an object or a class: its number, and any definition that follows.
struct Mention {
    span: Range<usize>,
    /// This is the key that its definition has.
    key: &'static str,
    number: u32,
}

type Definitions = HashMap<(&'static str, u32), Range<usize>>;

fn mentions(text: &[u8]) -> Option<(Vec<Mention>, Definitions)> {
    let (mut all, mut definitions) = (Vec::new(), Definitions::new());
    for (number_key, key) in [("polymorphic_id", "polymorphic_name"), ("id", "data")] {
        for at in memmem::find_iter(text, &format!("\"{number_key}\":")) {
            let mut span = value_after(text, at, number_key)?;
            let written: u32 = str::from_utf8(&text[span.clone()]).ok()?.parse().ok()?;
            let number = written & !DEFINED_HERE;
            if written != number {
                let definition = value_after(text, span.end, key)?;
                span.end = definition.end;
                definitions.insert((key, number), definition);
            }
            if number != 0 && number != DECLARED_CLASS {
                all.push(Mention { span, key, number });
            }
        }
    }
    all.sort_by_key(|mention| mention.span.start);
    Some((all, definitions))
}

/// The same objects, with each defined at its first mention.
fn relinked(text: &[u8]) -> Option<Vec<u8>> {
    let (mentions, definitions) = mentions(text)?;
    let (mut written, mut defined) = (Vec::with_capacity(text.len()), HashSet::new());
    let mut waiting = vec![Range { start: 0, end: text.len() }];
    while let Some(part) = waiting.pop() {
        let next =
            mentions.get(mentions.partition_point(|mention| mention.span.start < part.start));
        let Some(Mention { span, key, number }) =
            next.filter(|mention| mention.span.start < part.end)
        else {
            written.extend_from_slice(&text[part]);
            continue;
        };
        written.extend_from_slice(&text[part.start..span.start]);
        waiting.push(span.end..part.end);
        if defined.insert((key, number)) {
            written.extend(format!("{}, \"{key}\": ", number | DEFINED_HERE).bytes());
            waiting.push(definitions.get(&(*key, *number))?.clone());
        } else {
            written.extend(number.to_string().bytes());
        }
    }
    Some(written)
}

/// Each move is from one cell to another, given by where its tile is written. It is `None` if the
/// text is not as the game writes it.
pub(super) fn with_moves(text: &[u8], moves: &[[usize; 2]]) -> Option<Vec<u8>> {
    let creature_of = |cell: usize| value_after(text, cell, "value5");
    let mut cells = std::collections::BTreeMap::new();
    for &[from, _] in moves {
        cells.insert(from, NOBODY);
    }
    for &[from, to] in moves {
        cells.insert(to, &text[creature_of(from)?]);
    }
    let (mut moved, mut copied) = (Vec::with_capacity(text.len()), 0);
    for (cell, creature) in cells {
        let old = creature_of(cell)?;
        moved.extend_from_slice(text.get(copied..old.start)?);
        moved.extend_from_slice(creature);
        copied = old.end;
    }
    moved.extend_from_slice(&text[copied..]);
    relinked(&moved)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn definitions_move_to_the_first_mentions() {
        let pointer = |class: &str, object: &str| {
            format!(r#"{{"polymorphic_id": {class}, "ptr_wrapper": {{"id": {object}}}}}"#)
        };
        let (defined, named) = (
            pointer(
                r#"2147483649, "polymorphic_name": "Rat""#,
                r#"2147483655, "data": {"hp": -NaN, "s": "\"}"}"#,
            ),
            pointer("1", "7"),
        );
        let text =
            format!(r#"[{{"value5": {defined}}}, {named}, {{"value5": {{"polymorphic_id": 0}}}}]"#);
        let moved = with_moves(text.as_bytes(), &[[0, text.rfind("\"value5\"").unwrap()]]).unwrap();
        assert_eq!(
            String::from_utf8(moved).unwrap(),
            format!(
                r#"[{{"value5": {{ "polymorphic_id": 0 }}}}, {defined}, {{"value5": {named}}}]"#
            )
        );
    }
}
