//! What the end-to-end tests, the benchmarks and the screenshots share.

#![expect(clippy::missing_panics_doc, reason = "a helper fails its test by panicking")]

pub mod driver;
pub mod samples;
pub mod support;

pub use watchpost_avanor::save::test_save;
