//! The words in which any simulation explains itself.

mod figure;
mod log;
mod phrase;

pub use figure::{Derivation, Figure, Piece};
pub use log::{Decision, Event, Focus, Injury, Line, Log, Stage, Topic, Verdict};
pub use phrase::{Part, Phrase, Span, Who};
