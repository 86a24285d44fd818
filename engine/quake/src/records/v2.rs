//! A Quake 2 level in format version 2.
//!
//! A record that is declared here takes the place of its namesake in version 1.

pub use super::v1::*;
