//! The Experiments tab.
