//! The one source of chance. It is part of the state, and gives the same numbers on every machine.

use std::hash::{Hash, Hasher};

use rand_core::Rng as _;
use rand_pcg::Pcg64Mcg;

/// The seeded dice of a run. They fall the same way on every system.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    pub fn new(seed: u64) -> Self {
        // Hashed, so that seeds 1, 2, 3 start far apart.
        Self::from_state(xxhash_rust::xxh3::xxh3_128(&seed.to_le_bytes()))
    }

    pub(crate) fn from_state(state: u128) -> Self {
        Self(Pcg64Mcg::new(state))
    }

    pub fn state(&self) -> u128 {
        self.0.state()
    }

    /// A number in `0..bound`, or 0 if there is none. Our own scaling: `rand`'s changes between releases.
    #[inline]
    pub fn below(&mut self, bound: i64) -> i64 {
        let scaled = (i128::from(self.0.next_u64()) * i128::from(bound.max(0))) >> 64;
        i64::try_from(scaled).unwrap_or(0)
    }

    /// A number in `low..=high`.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let offset = self.below(i64::from(high) - i64::from(low) + 1);
        i32::try_from(i64::from(low) + offset).unwrap_or(low)
    }

    /// Returns true `times` in `of`.
    #[inline]
    pub fn chance(&mut self, times: i64, of: i64) -> bool {
        self.below(of) < times
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        let index = self.below(i64::try_from(choices.len()).ok()?);
        choices.get(usize::try_from(index).ok()?)
    }
}

impl Hash for Rng {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state().hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saved runs replay only while these hold.
    #[test]
    fn the_sequence_is_pinned() {
        let mut rng = Rng::new(1);
        assert_eq!([(); 6].map(|()| rng.below(1000)), [454, 298, 817, 463, 333, 667]);
    }

    #[test]
    fn a_restored_state_continues_the_sequence() {
        let mut rng = Rng::new(7);
        rng.below(10);
        assert_eq!(Rng::from_state(rng.state()).below(1 << 40), rng.below(1 << 40));
    }

    #[test]
    fn empty_ranges_are_harmless() {
        let mut rng = Rng::new(1);
        assert_eq!((rng.below(0), rng.below(-5), rng.between(3, 1)), (0, 0, 3));
        assert_eq!(rng.pick::<u8>(&[]), None);
    }
}
