//! Short values that tell states apart.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use xxhash_rust::xxh3::Xxh3;

use crate::simulation::{ActorId, Spot};

/// Equal for equal states. It compares runs of one release; a later release may hash differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(u64);

impl StateHash {
    #[doc(hidden)]
    pub fn of(state: &impl Hash) -> Self {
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

/// What can be seen of a state: who is where, with what HP and flags.
///
/// Saves hold these, so unlike a [`StateHash`] it is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub(crate) u32);

impl Fingerprint {
    /// Hashes a world with nobody in it, after this many actions.
    pub fn after(actions: u64) -> Self {
        Self(mix(actions))
    }

    /// The order in which actors are added does not matter.
    #[inline]
    pub fn add(&mut self, id: ActorId, spot: Spot, hp: i64, flags: u32) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let place = mix(pair(spot.x.cast_unsigned(), spot.y.cast_unsigned()));
        let condition = mix(hp.cast_unsigned() ^ pair(flags, 0) ^ u64::from(spot.map) << 16);
        self.0 = self.0.wrapping_add(mix(pair(place, condition) ^ u64::from(id.0).rotate_left(20)));
    }
}

#[inline]
fn mix(bits: u64) -> u32 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let spread = bits.wrapping_mul(ODD);
    ((spread ^ spread >> 29).wrapping_mul(ODD) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_is_the_same_in_every_release() {
        let mut fingerprint = Fingerprint::after(1000);
        fingerprint.add(ActorId(7), Spot { map: 2, x: -3, y: 40 }, 19, 0x1440);
        assert_eq!(fingerprint, Fingerprint(0x3853_FE77));
    }
}
