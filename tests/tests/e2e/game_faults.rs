//! What would end the real game, and faults that are not a stuck guard.
