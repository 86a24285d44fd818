//! The games that Watchpost knows, and opening any of their files.
//!
//! This crate changes with the `watchpost` binary. The stable API is in `watchpost-engine`.

mod destination;
mod list;
mod open;

pub use destination::{Loss, OutputKind, loss};
pub use list::*;
pub use open::{OpenError, check_rules, input_in, open, open_as, open_wpsave};
