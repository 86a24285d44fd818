//! Carrying changed entities back into the text that they were read from.

use std::{ops::Range, sync::Arc};

use watchpost_core::findings::{FileAsRead, Patch, Splice};

use super::{lexer::first_line, text};
use crate::sim::level::Entity;

/// Where each entity's values are in a `.map` or `.ent`.
pub(crate) struct Layout {
    file: Arc<FileAsRead>,
    /// Each entity as it is written, and the place of each of its values.
    entities: Vec<(Entity, Vec<Range<usize>>)>,
    /// This offset is just past the last entity.
    end: usize,
}

/// Writes text in the file's encoding, which is Latin-1 unless it is UTF-8.
fn encoded(text: &str, file: &[u8]) -> Option<Vec<u8>> {
    if std::str::from_utf8(file).is_ok() {
        return Some(text.into());
    }
    text.chars().map(|letter| u8::try_from(letter).ok()).collect()
}

/// A key or a value as a file has it. The reader turns `\n` into a line break, and this turns it back.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\n', "\\n"))
}

/// A point entity as a file has it, from brace to brace.
pub(crate) fn text_of(entity: &Entity, line_end: &str) -> String {
    let pairs = entity.pairs.iter().map(|(key, value)| [quoted(key), quoted(value)].join(" "));
    let lines: Vec<_> = ["{".to_owned()].into_iter().chain(pairs).chain(["}".to_owned()]).collect();
    lines.join(line_end)
}

impl Layout {
    pub(crate) fn of(file: &Arc<FileAsRead>) -> Option<Self> {
        let blocks = text::parse(&file.bytes).ok()?.blocks;
        let end = blocks.last()?.end;
        let entities = blocks.into_iter().map(|block| (block.entity, block.values)).collect();
        Some(Self { file: Arc::clone(file), entities, end })
    }

    /// Changed values are replaced where they stand. New entities go last, so that no entity's number changes.
    pub(crate) fn patch(&self, before: &[Entity], after: &[Entity]) -> Option<Patch> {
        let bytes = &self.file.bytes;
        let mut splices = Vec::new();
        for ((old, new), (written, places)) in before.iter().zip(after).zip(&self.entities) {
            for (key, value) in new.pairs.iter().filter(|(key, _)| old.text(key) != new.text(key)) {
                let index =
                    written.pairs.iter().rposition(|(name, _)| name.trim_end() == key.as_str())?;
                splices.push(Splice {
                    range: places[index].clone(),
                    text: encoded(&quoted(value), bytes)?,
                });
            }
        }
        let line_end = match bytes[first_line(bytes).len()..] {
            [b'\r', b'\n', ..] => "\r\n",
            [b'\r', ..] => "\r",
            _ => "\n",
        };
        for entity in after.iter().skip(before.len()) {
            let text = encoded(&format!("{line_end}{}", text_of(entity, line_end)), bytes)?;
            splices.push(Splice { range: self.end..self.end, text });
        }
        Patch::new(Arc::clone(&self.file), splices)
    }
}
