//! The AI flag word.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AiFlags: u32 {
        const STAND_GROUND = 0x1;
        const TEMP_STAND_GROUND = 0x2;
        const SOUND_TARGET = 0x4;
        const LOST_SIGHT = 0x8;
        const PURSUIT_LAST_SEEN = 0x10;
        const PURSUE_NEXT = 0x20;
        const PURSUE_TEMP = 0x40;
        const HOLD_FRAME = 0x80;
        const GOOD_GUY = 0x100;
        const BRUTAL = 0x200;
        const NOSTEP = 0x400;
        const DUCKED = 0x800;
        const COMBAT_POINT = 0x1000;
        const MEDIC = 0x2000;
        const RESURRECTING = 0x4000;
    }
}

/// Each bit's name and effect, lowest first.
const BITS: [(&str, &str); 15] = [
    (
        "STAND_GROUND",
        "Turns and attacks from where it stands. Under the retail rules, a patrol that is under way walks on.",
    ),
    ("TEMP_STAND_GROUND", "Stationary for now: it has come close to a noise."),
    ("SOUND_TARGET", "Heading for a noise, which it does not attack."),
    ("LOST_SIGHT", "Cannot see its enemy."),
    ("PURSUIT_LAST_SEEN", "Heading for where it last saw its enemy."),
    (
        "PURSUE_NEXT",
        "Has finished one leg of a pursuit. Only the retail rules have a trail to follow.",
    ),
    ("PURSUE_TEMP", "On a detour round a corner, in a pursuit under the retail rules."),
    ("HOLD_FRAME", "The frame repeats with distance 0, and its action still runs."),
    ("GOOD_GUY", "Finds no target, is never alerted, and forgives players."),
    ("BRUTAL", "Keeps attacking its enemy's corpse."),
    ("NOSTEP", "Climbs and descends only the slightest step."),
    ("DUCKED", "Damage neither makes it flinch nor starts a hunt."),
    ("COMBAT_POINT", "Running to a combat point: it neither looks nor attacks."),
    ("MEDIC", "Inert: healing is not simulated."),
    ("RESURRECTING", "Inert: reviving is not simulated."),
];

impl AiFlags {
    /// Bits that are kept and shown, but change nothing.
    pub const INERT: Self = Self::MEDIC.union(Self::RESURRECTING);
    /// Either of these keeps a monster where it is.
    pub(crate) const ROOTED: Self = Self::STAND_GROUND.union(Self::TEMP_STAND_GROUND);

    pub(crate) const NAMES: [&str; 16] = {
        let mut names = [""; 16];
        let mut bit = 0;
        while bit < BITS.len() {
            names[bit] = BITS[bit].0;
            bit += 1;
        }
        names
    };

    /// Every bit, with its name and what it does.
    pub fn described() -> impl Iterator<Item = (Self, &'static str, &'static str)> {
        Self::all().iter().zip(BITS).map(|(flag, (name, effect))| (flag, name, effect))
    }
}
