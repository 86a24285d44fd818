//! The `experiment` command.
