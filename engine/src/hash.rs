//! A fingerprint of a simulation's whole state.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use xxhash_rust::xxh3::Xxh3;

/// Equal for equal states. It compares runs of one release; a later release may hash differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(u64);

impl StateHash {
    pub(crate) fn of(state: &impl Hash) -> Self {
        let mut hasher = WordSizeFree(Xxh3::new());
        state.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Widens lengths and discriminants, so that 32-bit and 64-bit machines agree.
struct WordSizeFree(Xxh3);

impl Hasher for WordSizeFree {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn finish(&self) -> u64 {
        self.0.digest()
    }
}
