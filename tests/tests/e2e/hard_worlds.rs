//! Large and awkward worlds.
