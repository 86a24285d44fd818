//! From one format version to the next. A new field gets the value that an old file implies.
//!
//! `to_v3` and `old_call_log` are the step from version 2. All the rest is the step from version 1.

mod creatures;
mod items;
mod old_call_log;
mod scripts;
mod to_v3;
mod world;

pub(crate) use old_call_log::allowance;
use watchpost_core::wpsave::{Loaded, Migrated, v1::Text};

use super::{v1, v2, v3};

/// Names the fields that stay as they were, and then gives the value of each other one.
macro_rules! migrate_struct {
    ($name:ident from $old:ident: keeps $($kept:ident),*; $($field:ident: $value:expr,)*) => {
        impl From<v1::$name> for v2::$name {
            fn from($old: v1::$name) -> Self {
                Self { $($field: $value,)* $($kept: $old.$kept),* }
            }
        }
    };
}
use migrate_struct;

impl Migrated for v3::Simulation {
    type V1 = v1::Simulation;
    type V2 = v2::Simulation;

    fn from_v1(old: v1::Simulation) -> Loaded<Self> {
        Self::from_v2(old.into())
    }

    fn from_v2(old: v2::Simulation) -> Loaded<Self> {
        to_v3::simulation(old)
    }
}

impl Migrated for v3::Edit {
    type V1 = v1::Edit;
    type V2 = v2::Edit;

    fn from_v1(old: v1::Edit) -> Loaded<Self> {
        Self::from_v2(old.into())
    }

    fn from_v2(old: v2::Edit) -> Loaded<Self> {
        to_v3::edit(old)
    }
}

fn each<Old: Into<New>, New>(list: Vec<Old>) -> Vec<New> {
    list.into_iter().map(Into::into).collect()
}

fn each_value<Key, Old: Into<New>, New>(map: Vec<(Key, Old)>) -> Vec<(Key, New)> {
    map.into_iter().map(|(key, value)| (key, value.into())).collect()
}

/// Version 2 has 32 slots for resistances and for weapon skills.
fn padded<T>(mut list: Vec<T>, spare: impl FnMut() -> T) -> Vec<T> {
    list.resize_with(32, spare);
    list
}

fn class(mask: v1::Classes) -> v2::Class {
    v2::Class { bit: mask.into(), name: "".into() }
}

/// What cannot be read becomes a key that no switch has, and so is refused on loading.
pub(super) fn rules(text: &str) -> v2::Rules {
    /// `v85` has always meant the real game, which has these two bugs.
    const V85_SWITCHES: [&str; 2] = ["empty-slots-dead", "traps-die-on-load"];
    let mut parts = text.split(',');
    let set: &[&str] = match parts.next() {
        Some("v85") => &V85_SWITCHES,
        Some("wiki") => &v1::WIKI_SWITCHES,
        _ => &[text],
    };
    let differences: Vec<_> = parts.collect();
    let left_on = set.iter().filter(|key| !differences.contains(key));
    let turned_on = differences.iter().filter(|key| !set.contains(key));
    v2::Rules { switches_on: left_on.chain(turned_on).map(|&key| Text::from(key)).collect() }
}

/// Version 1 stored the word on the screen. One that it never had is refused on loading.
fn modifier(word: &str) -> v2::ModifierRef {
    let id = match word {
        "bleeding" => "wound",
        "poisoned" => "poison",
        "confused" => "confuse",
        "stunned" => "stun",
        "heroic" => "heroism",
        "diseased" => "disease",
        "seeing the invisible" => "see_invisible",
        "resisting acid" => "resist_acid",
        "resisting fire" => "resist_fire",
        "resisting cold" => "resist_cold",
        "resisting poison" => "resist_poison",
        "paralysed" => "paralyse",
        _ => "",
    };
    v2::ModifierRef::Stock(id.into())
}
