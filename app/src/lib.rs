//! Watchpost's window and command line. It is a library so that tests can drive the real thing.

pub mod cli;
#[cfg(feature = "window")]
pub mod window;
