//! Each game's map, inspector and own tools. No game imports another.

mod avanor;
mod presenter;
mod quake;

pub(super) use presenter::{Presenter, RawFile};
