//! The differences between the game that writes version 85 saves and the game that the wiki describes.

use std::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

/// One rule that can be switched alone. Off is `v85`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    BraveHumans,
    IdleHealing,
    ScriptCalls,
    CheapestRoute,
    NoRouteFails,
    OpenDoors,
    RouseWholeGroup,
    SeeThroughFences,
    SchoolPower,
    WearOnce,
    /// In neither game: a change to propose.
    PickUpFallsThrough,
}

/// How a [`Switch`] is put to the user.
#[derive(Clone, Copy, Debug)]
pub struct SwitchText {
    /// For `--rules` and for saves, so it never changes.
    pub key: &'static str,
    pub title: &'static str,
    pub off: &'static str,
    pub on: &'static str,
}

impl Switch {
    pub const ALL: [Self; 11] = [
        Self::BraveHumans,
        Self::IdleHealing,
        Self::ScriptCalls,
        Self::CheapestRoute,
        Self::NoRouteFails,
        Self::OpenDoors,
        Self::RouseWholeGroup,
        Self::SeeThroughFences,
        Self::SchoolPower,
        Self::WearOnce,
        Self::PickUpFallsThrough,
    ];

    #[rustfmt::skip]
    pub fn text(self) -> SwitchText {
        let (key, title, off, on) = match self {
            Self::BraveHumans => ("brave-humans", "HUMAN without COWARD", "HUMAN includes COWARD, and GHOST exists", "HUMAN lacks COWARD"),
            Self::IdleHealing => ("idle-healing", "Heal with no enemy", "nobody heals outside a fight", "a caster heals itself or an ally beside it"),
            Self::ScriptCalls => ("script-calls", "Scripts have CALL", "scripts have COLLECT_MUSHROOM", "scripts have CALL"),
            Self::CheapestRoute => ("cheapest-route", "Cheapest route", "paths flood from the target, through free cells", "paths take the cheapest route"),
            Self::NoRouteFails => ("no-route-fails", "No route fails the move", "with no route a creature freezes", "with no route the move fails"),
            Self::OpenDoors => ("open-doors", "Hands open doors", "a shut door is a wall", "a creature with a hand opens it"),
            Self::RouseWholeGroup => ("rouse-whole-group", "Rouse the whole group", "only the first member is roused, and loses GUARD_AREA", "every member is roused, and keeps GUARD_AREA"),
            Self::SeeThroughFences => ("see-through-fences", "See through fences", "windows and fences block sight", "only walls and shut doors block sight"),
            Self::SchoolPower => ("school-power", "School adds to spell power", "spell power ignores the school level", "spell power includes the school level"),
            Self::WearOnce => ("wear-once", "Wear an item once", "one sword can fill both hands", "an item fills one slot"),
            Self::PickUpFallsThrough => ("pick-up-falls-through", "A failed pick-up falls through", "a failed pick-up uses the turn", "what cannot be lifted is ignored (in neither game)"),
        };
        SwitchText { key, title, off, on }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|switch| switch.text().key == key)
    }

    const fn bit(self) -> u64 {
        1 << self as u64
    }
}

/// The rules in force: `v85`, `wiki`, or a mixture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules(u64);

/// High bits that are clear are left out, so that room for more switches changes no state hash.
impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let used = (u64::BITS - self.0.leading_zeros()).div_ceil(8).max(2);
        state.write(&self.0.to_le_bytes()[..used as usize]);
    }
}

impl Rules {
    pub const ALL_OFF: Self = Self(0);
    pub const V85: Self = Self::ALL_OFF;
    pub const WIKI: Self = Self::of(&[
        Switch::BraveHumans,
        Switch::IdleHealing,
        Switch::ScriptCalls,
        Switch::CheapestRoute,
        Switch::NoRouteFails,
        Switch::OpenDoors,
        Switch::RouseWholeGroup,
        Switch::SeeThroughFences,
        Switch::SchoolPower,
        Switch::WearOnce,
    ]);

    const fn of(on: &[Switch]) -> Self {
        match on {
            [] => Self::ALL_OFF,
            [first, rest @ ..] => Self(first.bit() | Self::of(rest).0),
        }
    }

    pub fn has(self, switch: Switch) -> bool {
        self.0 & switch.bit() != 0
    }

    pub fn with(self, switch: Switch, on: bool) -> Self {
        Self(if on { self.0 | switch.bit() } else { self.0 & !switch.bit() })
    }

    /// The named set that is nearest, and the switches that differ from it.
    pub fn nearest_set(self) -> (&'static str, Vec<Switch>) {
        let nearer_wiki = (self.0 ^ Self::WIKI.0).count_ones() < self.0.count_ones();
        let (name, set) = if nearer_wiki { ("wiki", Self::WIKI) } else { ("v85", Self::V85) };
        (name, Switch::ALL.into_iter().filter(|&s| self.has(s) != set.has(s)).collect())
    }
}

/// `v85`, `wiki`, or a set followed by the switches that differ from it: `v85,open-doors`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, differences) = self.nearest_set();
        f.write_str(name)?;
        differences.iter().try_for_each(|switch| write!(f, ",{}", switch.text().key))
    }
}

impl FromStr for Rules {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(',');
        let set = match parts.next() {
            Some("v85") => Self::V85,
            Some("wiki") => Self::WIKI,
            _ => return Err("the rule sets are `v85` and `wiki`".to_owned()),
        };
        parts.try_fold(set, |rules, key| match Switch::from_key(key) {
            Some(switch) => Ok(rules.with(switch, !set.has(switch))),
            None => Err(format!(
                "`{key}` is not one of {}",
                Switch::ALL.map(|switch| switch.text().key).join(", ")
            )),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_read_back_what_they_print() {
        for text in ["v85", "wiki", "v85,open-doors", "wiki,wear-once,pick-up-falls-through"] {
            assert_eq!(text.parse::<Rules>().unwrap().to_string(), text);
        }
        assert!("v86".parse::<Rules>().is_err() && "v85,doors".parse::<Rules>().is_err());
    }

    #[test]
    fn the_wiki_differs_in_all_but_the_proposed_rule() {
        for switch in Switch::ALL {
            assert_eq!(Rules::WIKI.has(switch), switch != Switch::PickUpFallsThrough);
        }
    }
}
