//! Nearly all of a save is cells with nothing on them, each written exactly like many before it.
//! Those are recognised by their text, and not parsed again.

use super::{
    lexer::{Excerpt, Lexer},
    location::BareCell,
    node::ByteSpan,
};

/// About how many kinds of tile one map has.
const REMEMBERED: usize = 16;

struct Known {
    text: Excerpt,
    cell: BareCell,
    start: u32,
}

/// The most recently met comes first.
#[derive(Default)]
pub(super) struct BareCells(Vec<Known>);

impl BareCells {
    /// `span` is that of the cell that the lexer has just read.
    pub(crate) fn remember(&mut self, lexer: &Lexer, span: ByteSpan, cell: BareCell) {
        if let Some(text) = lexer.excerpt_from(span.start) {
            self.0.truncate(REMEMBERED - 1);
            self.0.insert(0, Known { text, cell, start: span.start });
        }
    }

    /// Passes over the next value, if it is a cell that has been met.
    pub(super) fn recognise(&mut self, lexer: &mut Lexer) -> Option<BareCell> {
        lexer.peek();
        let here = lexer.offset();
        let found = self.0.iter().position(|known| lexer.skip(&known.text))?;
        self.0[..=found].rotate_right(1);
        let Known { cell, start, .. } = self.0[0];
        let moved = |offset: u32| offset.saturating_add(here - start);
        Some(BareCell {
            span: ByteSpan { start: moved(cell.span.start), end: moved(cell.span.end) },
            ..cell
        })
    }
}
