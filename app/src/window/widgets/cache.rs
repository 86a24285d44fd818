//! A cache of one value.

/// The last value worked out, kept until its key changes.
pub(crate) struct Cache<K, V>(Option<(K, V)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cache<K, V> {
    pub(crate) fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, compute())).1
    }
}
