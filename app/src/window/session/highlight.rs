//! What the pointer rests on in the inspector, so that every view can light it.

use std::cell::Cell;

/// Something about the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    /// An input of a formula, by the game's key for it.
    Term(&'static str),
    /// A flag, by the number of its bit.
    Flag(usize),
    Area,
    Sight,
}

/// Views are drawn in any order, so each sees what was pointed at in the frame before.
#[derive(Default)]
pub(crate) struct Highlights {
    lit: Option<Highlight>,
    pointed_at: Cell<Option<Highlight>>,
}

impl Highlights {
    pub(crate) fn lit(&self) -> Option<Highlight> {
        self.lit
    }

    pub(crate) fn is_lit(&self, highlight: Highlight) -> bool {
        self.lit == Some(highlight)
    }

    /// Lights it while the pointer is on the widget.
    pub(crate) fn follow(&self, widget: &egui::Response, highlight: Highlight) {
        if widget.contains_pointer() {
            self.pointed_at.set(Some(highlight));
        }
    }

    pub(crate) fn begin_frame(&mut self, ctx: &egui::Context) {
        let pointed_at = self.pointed_at.take();
        if std::mem::replace(&mut self.lit, pointed_at) != pointed_at {
            ctx.request_repaint();
        }
    }
}
