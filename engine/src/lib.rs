//! The engine of Watchpost: it loads game worlds, steps them, and explains what their creatures do.

// These modules serve the `watchpost` binary and change with it. The stable API is what is
// exported from this file.
#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod avanor;
#[doc(hidden)]
pub mod dice;
#[doc(hidden)]
pub mod doctor;
#[doc(hidden)]
pub mod explanation;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod hash;
#[doc(hidden)]
pub mod name;
#[doc(hidden)]
pub mod open;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod quake;
#[doc(hidden)]
pub mod rng;
#[doc(hidden)]
pub mod scripting;
#[doc(hidden)]
pub mod simulation;
#[doc(hidden)]
pub mod timeline;
