//! What each edition of the game has: its classes, keys, spawnflags and limits.
//!
//! Each edition has all that the one before has. The text files list the classes that do not think.

mod detection;

pub use detection::{Detection, detect};

use super::{level::Entity, rules::Rulings, stock};

/// A monster of the rerelease with this spawnflag starts as a corpse.
pub(crate) const STARTS_DEAD: i32 = 1 << 16;
/// A monster of the rerelease with this spawnflag climbs steps of 64.
pub(crate) const SUPER_STEP: i32 = 1 << 17;
/// A monster of the rerelease with this spawnflag is scenery, and is not counted.
pub(crate) const SCENIC: i32 = 1 << 19;
const COOP_ONLY: i32 = 1 << 14;

const RETAIL_KEYS: &str = "accel angle angles attenuation classname combattarget count deathtarget \
    decel delay distance dmg gravity health height item killtarget light lip map mapversion mass \
    maxpitch maxyaw message minpitch minyaw model move_angles move_origin nextmap noise origin \
    pathtarget pausetime random sky skyaxis skyrotate sounds spawnflags speed style target \
    targetname team volume wait";
/// No other edition, and no common mod, has these.
const RERELEASE_OWN_KEYS: &str = "achievement bmodel_anim_end bmodel_anim_start crosslevel_flags \
    dead_frame hackflags health_multiplier healthtarget heightfog_density hub_map instantitems \
    itemtarget monster_slots power_armor_power power_armor_type reinforcements shadowlightradius \
    start_items";
const RERELEASE_OTHER_KEYS: &str = "alpha effects frame goals image maxs message2 mins music \
    noise_end noise_middle noise_start radius renderfx scale";

impl Rulings {
    /// The editions, each after those whose content it includes.
    pub(crate) const EDITIONS: [Self; 3] = [Self::Retail, Self::Packs, Self::Rerelease];

    /// Whether it has all that `edition` has.
    pub(crate) fn includes(self, edition: Self) -> bool {
        let rank = |rulings| Self::EDITIONS.iter().position(|known| *known == rulings).unwrap_or(0);
        rank(self) >= rank(edition)
    }

    /// How many entities the game can hold at once.
    pub(crate) fn most_entities(self) -> usize {
        if self == Self::Rerelease { 8192 } else { 1024 }
    }

    /// How many models it can hold, of which the world and each brush entity take one.
    pub(crate) fn most_models(self) -> usize {
        if self == Self::Rerelease { 8191 } else { 255 }
    }

    /// How far from the middle of the map it can place anything, if there is a limit.
    pub(crate) fn furthest_coordinate(self) -> Option<f64> {
        (self != Self::Rerelease).then_some(4096.0)
    }

    /// Whether a monster that a `killtarget` removes counts as killed.
    pub(crate) fn counts_removals(self) -> bool {
        self.includes(Self::Packs)
    }

    /// Whether a game for one player leaves the entity out, whatever the skill.
    pub(super) fn is_for_coop(self, entity: &Entity) -> bool {
        self == Self::Rerelease && entity.has_spawnflag(COOP_ONLY)
    }
}

/// Every class that any edition has, with the first edition to have it.
pub(crate) fn classes() -> impl Iterator<Item = (&'static str, Rulings)> {
    let lists =
        [include_str!("retail.txt"), include_str!("packs.txt"), include_str!("rerelease.txt")];
    let things = lists.into_iter().zip(Rulings::EDITIONS);
    things
        .flat_map(|(list, edition)| list.lines().map(move |name| (name, edition)))
        .chain(stock::names())
}

/// Every key that any edition reads, but for the rerelease's many keys of fog and shadow.
pub(crate) fn keys() -> impl Iterator<Item = &'static str> {
    [RETAIL_KEYS, RERELEASE_OWN_KEYS, RERELEASE_OTHER_KEYS]
        .into_iter()
        .flat_map(str::split_whitespace)
}

/// Whether a player picks up an entity of this class.
pub(crate) fn is_item(classname: &str) -> bool {
    ["item_", "weapon_", "ammo_", "key_"].iter().any(|kind| classname.starts_with(kind))
}
