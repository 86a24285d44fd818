//! What the inspector last showed, so that a value that has just changed can be highlighted.

use std::collections::BTreeMap;

use watchpost_core::simulation::ActorId;

struct Shown {
    value: String,
    revision: u64,
    is_changed: bool,
}

/// The values that are on screen, by actor and by name.
#[derive(Default)]
pub(super) struct ShownValues(BTreeMap<(Option<ActorId>, String), Shown>);

impl ShownValues {
    /// Records the value, and returns whether it has just changed.
    pub(super) fn note(
        &mut self,
        key: (Option<ActorId>, String),
        value: &str,
        revision: u64,
    ) -> bool {
        let is_changed = self.0.get(&key).is_some_and(|shown| match revision - shown.revision {
            0 => shown.is_changed,
            1 | 2 => shown.value != value,
            // A larger gap means that it was out of sight meanwhile.
            _ => false,
        });
        self.0.insert(key, Shown { value: value.to_owned(), revision, is_changed });
        is_changed
    }
}
