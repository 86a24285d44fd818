//! Files of format version 2 keep opening.
