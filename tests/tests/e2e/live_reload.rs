//! Following scripts as they change on disk.
