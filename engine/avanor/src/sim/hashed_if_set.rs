//! A wrapper for the parts of a state that only some rules use.

use std::{
    hash::{Hash, Hasher},
    ops::{Deref, DerefMut},
};

/// A value that adds nothing to a state's hash while it is at its default. A run under rules that
/// never set it therefore has the hash that it would have without the field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HashedIfSet<T>(pub T);

impl<T: Default + PartialEq + Hash> Hash for HashedIfSet<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if self.0 != T::default() {
            self.0.hash(state);
        }
    }
}

impl<T> Deref for HashedIfSet<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for HashedIfSet<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use watchpost_core::hash::StateHash;

    use super::HashedIfSet;

    #[test]
    fn only_a_value_that_is_set_changes_the_hash() {
        let with = |value: Option<u8>| StateHash::of(&(7, HashedIfSet(value)));
        assert_eq!(with(None), StateHash::of(&7));
        assert_ne!(with(Some(0)), with(None));
    }
}
