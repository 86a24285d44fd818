//! The sixteen bits that make up a creature's behaviour, and the presets built from them.

use std::fmt;

use super::{Rules, Switch};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AiFlags: u32 {
        const ALLOW_PICK_UP = 0x0001;
        const ALLOW_MOVE_WAY_UP = 0x0002;
        const ALLOW_MOVE_WAY_DOWN = 0x0004;
        const ALLOW_MOVE_OUT = 0x0008;
        const FIND_WAY = 0x0010;
        const PEACEFUL = 0x0020;
        const COWARD = 0x0040;
        const ALLOW_PACK = 0x0100;
        const ALLOW_WEAR_ITEM = 0x0200;
        const GUARD_AREA = 0x0400;
        const PROTECT_AREA = 0x0800;
        const RANDOM_MOVE = 0x1000;
        const EXPLORER_MOVE = 0x2000;
        const EXECUTE_SCRIPT = 0x4000;
        const NO_SWAP = 0x8000;
    }
}

#[rustfmt::skip]
const BITS: [(&str, &str); 16] = [
    ("ALLOW_PICK_UP", "Walks to the nearest item it sees, and picks it up."),
    ("ALLOW_MOVE_WAY_UP", "May take stairs that lead up."),
    ("ALLOW_MOVE_WAY_DOWN", "May take stairs that lead down."),
    ("ALLOW_MOVE_OUT", "May take stairs into a location closed to wanderers."),
    ("FIND_WAY", "Can follow stairs to a goal in another location."),
    ("PEACEFUL", "Is born with no enemy classes and never pursues. Still fights back, and attacks strangers that are not PEACEFUL."),
    ("COWARD", "Flees when outmatched or badly hurt, if there is somewhere to run."),
    ("", "No flag has this bit, and nothing reads it."),
    ("ALLOW_PACK", "When idle, drifts toward the middle of the non-enemies it sees."),
    ("ALLOW_WEAR_ITEM", "Spends a turn putting on something better, unless an enemy is beside it."),
    ("GUARD_AREA", "A step outside its post becomes a step toward the post's centre. Ignores stairs, and never fights its own group."),
    ("PROTECT_AREA", "Anyone of another group inside its post is an enemy."),
    ("RANDOM_MOVE", "Takes a random step when nothing else applies."),
    ("EXPLORER_MOVE", "Does nothing: the game declares it and never tests it."),
    ("EXECUTE_SCRIPT", "Runs the next step of its errand. Giving it an errand also clears GUARD_AREA."),
    ("NO_SWAP", "The hero cannot swap places with it."),
];

const EXPLORES: &str = "When idle, heads for the nearest cell that it, or its group, has not seen.";

/// A named combination of flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    pub flags: AiFlags,
}

impl Preset {
    pub fn all(rules: Rules) -> Vec<Self> {
        let free_way = AiFlags::STAIRS;
        let insect = free_way | AiFlags::RANDOM_MOVE;
        let lo_animal = insect | AiFlags::COWARD;
        let hi_animal = lo_animal | AiFlags::FIND_WAY;
        let creature = hi_animal | AiFlags::ALLOW_PICK_UP | AiFlags::ALLOW_WEAR_ITEM;
        let human = creature | AiFlags::ALLOW_MOVE_OUT;
        let mut presets = vec![
            ("FREE_WAY", free_way),
            ("FREE_MOVE", free_way | AiFlags::ALLOW_MOVE_OUT),
            ("INSECT", insect),
            ("LO_ANIMAL", lo_animal),
            ("HI_ANIMAL", hi_animal),
            ("CREATURE", creature),
        ];
        if rules.has(Switch::BraveHumans) {
            presets.push(("HUMAN", human - AiFlags::COWARD));
        } else {
            presets.extend([("HUMAN", human), ("GHOST", hi_animal)]);
        }
        presets.into_iter().map(|(name, flags)| Self { name, flags }).collect()
    }
}

impl AiFlags {
    pub(crate) const STAIRS: Self = Self::ALLOW_MOVE_WAY_UP.union(Self::ALLOW_MOVE_WAY_DOWN);

    /// Lowest bit first. The unassigned bit has an empty name.
    pub const BIT_NAMES: [&'static str; 16] = {
        let mut names = [""; 16];
        let mut bit = 0;
        while bit < 16 {
            names[bit] = BITS[bit].0;
            bit += 1;
        }
        names
    };

    /// Each of the sixteen bits, with its name and what it does under these rules.
    pub fn glossary(rules: Rules) -> impl Iterator<Item = (Self, &'static str, &'static str)> {
        BITS.iter().enumerate().map(move |(bit, &(name, does))| {
            let flag = Self::from_bits_retain(1 << bit);
            let explores = flag == Self::EXPLORER_MOVE && rules.has(Switch::Explore);
            (flag, name, if explores { EXPLORES } else { does })
        })
    }

    pub fn unassigned(self) -> Self {
        Self::from_bits_retain(self.bits() & !Self::all().bits())
    }

    pub fn hex(self) -> String {
        format!("0x{:04X}", self.bits())
    }

    /// The preset that makes the shortest description, if any shortens it.
    pub(crate) fn nearest_preset(self, rules: Rules) -> Option<Preset> {
        let words = |preset: &Preset| 1 + (self ^ preset.flags).bits().count_ones();
        let nearest = Preset::all(rules).into_iter().min_by_key(words)?;
        (words(&nearest) < self.bits().count_ones()).then_some(nearest)
    }

    /// Writes the flags as an author would: `HUMAN + PEACEFUL − COWARD`.
    pub fn shorthand(self, rules: Rules) -> String {
        let Some(preset) = self.nearest_preset(rules) else { return self.to_string() };
        let added = (self - preset.flags).words().map(|word| format!(" + {word}"));
        let removed = (preset.flags - self).words().map(|word| format!(" − {word}"));
        std::iter::once(preset.name.to_owned()).chain(added).chain(removed).collect()
    }

    fn words(self) -> impl Iterator<Item = String> {
        let stray = Some(self.unassigned()).filter(|stray| !stray.is_empty());
        self.iter_names().map(|(name, _)| name.to_owned()).chain(stray.map(Self::hex))
    }
}

impl fmt::Display for AiFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("no flags");
        }
        f.write_str(&self.words().collect::<Vec<_>>().join(" + "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(rules: Rules) -> Vec<(&'static str, u32)> {
        Preset::all(rules).iter().map(|preset| (preset.name, preset.flags.bits())).collect()
    }

    #[test]
    fn presets_have_the_values_of_the_page() {
        let page = [
            ("FREE_WAY", 6),
            ("FREE_MOVE", 14),
            ("INSECT", 4102),
            ("LO_ANIMAL", 4166),
            ("HI_ANIMAL", 4182),
            ("CREATURE", 4695),
            ("HUMAN", 4639),
        ];
        assert_eq!(values(Rules::WIKI), page);
        assert_eq!(values(Rules::V85)[6..], [("HUMAN", 0x125F), ("GHOST", 4182)]);
    }

    #[test]
    fn the_glossary_names_all_fifteen_flags_at_their_bits() {
        let named: Vec<_> =
            AiFlags::glossary(Rules::V85).filter(|(_, name, _)| !name.is_empty()).collect();
        assert_eq!(named.len(), 15);
        assert!(named.iter().all(|(flag, name, _)| AiFlags::from_name(name) == Some(*flag)));
    }

    #[test]
    fn shorthand_starts_from_the_nearest_preset() {
        let shorthand = |bits, rules| AiFlags::from_bits_retain(bits).shorthand(rules);
        assert_eq!(shorthand(0x167F, Rules::V85), "HUMAN + PEACEFUL + GUARD_AREA");
        assert_eq!(shorthand(0x121F, Rules::V85), "HUMAN − COWARD");
        assert_eq!(shorthand(0x1480, Rules::WIKI), "GUARD_AREA + RANDOM_MOVE + 0x0080");
        assert_eq!(shorthand(0, Rules::WIKI), "no flags");
    }

    #[test]
    fn adding_a_flag_that_a_preset_has_carries_into_the_next_bit() {
        let sum = AiFlags::from_bits_retain(4102 + AiFlags::RANDOM_MOVE.bits());
        assert_eq!(sum, AiFlags::STAIRS | AiFlags::EXPLORER_MOVE);
    }
}
