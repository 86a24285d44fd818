//! Comparing the world on screen with another turn, another branch or another file.

pub(super) mod panel;
mod table;
