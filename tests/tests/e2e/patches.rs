//! The doctor's patches to a world's scripts.
