//! Creature classes. A creature has one, and a set of them that it attacks on sight.

use std::fmt;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Classes: u32 {
        const RAT = 0x1;
        const FELINE = 0x2;
        const CANINE = 0x4;
        const REPTILE = 0x8;
        const INSECT = 0x10;
        const HUMAN = 0x20;
        const ORC = 0x40;
        const GIANT = 0x80;
        const KOBOLD = 0x100;
        const UNDEAD = 0x200;
        const GOBLIN = 0x400;
        const DEMON = 0x800;
        const HUMANOID = 0x1000;
        const BLOB = 0x2000;
        const OTHER = 0x4000;
    }
}

impl Classes {
    pub const DEFAULT_ENEMIES: Self = Self::from_bits_retain(0x173F);
    /// What `Guardian()` leaves a creature that is not `PEACEFUL`.
    pub const GUARDIAN_ENEMIES: Self =
        Self::DEFAULT_ENEMIES.difference(Self::HUMAN.union(Self::HUMANOID));
}

impl fmt::Display for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        f.pad(&if names.is_empty() { "none".to_owned() } else { names.join(", ") })
    }
}
