//! What each brand of a weapon, missile or bolt does.

use std::sync::LazyLock;

use watchpost_core::name::Name;

use super::{Classes, Content, is_same_id, too_many};
use crate::sim::{Brands, InvalidState, Resistance, ResistanceId};

/// Version 85 gives meaning to bits below this one.
const FIRST_OWN_BIT: u32 = 24;

/// A property of a weapon or an attack, such as fire or slaying orcs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Brand {
    pub id: Name,
    pub bit: Brands,
    /// It adds the roll again, less this resistance.
    pub element: Option<ResistanceId>,
    /// It adds three times the roll against these.
    pub slays: Classes,
    /// The modifier that a blow which does damage lays on its victim.
    pub inflicts: Option<Name>,
    /// What it adds to an item's worth.
    pub worth: i32,
}

static STOCK: LazyLock<Vec<Brand>> = LazyLock::new(|| {
    let plain = |id: &str, bit, worth| Brand { id: id.into(), bit, worth, ..Brand::default() };
    let element = |id, bit, resistance: Resistance, worth| Brand {
        element: Some(resistance.into()),
        ..plain(id, bit, worth)
    };
    let inflicts = |id: &str, bit| Brand { inflicts: Some(id.into()), ..plain(id, bit, 0) };
    let slays = |id, bit, slays, worth| Brand { slays, ..plain(id, bit, worth) };
    vec![
        element("fire", Brands::FIRE, Resistance::Fire, 200),
        element("cold", Brands::COLD, Resistance::Cold, 150),
        element("lightning", Brands::LIGHTNING, Resistance::Air, 0),
        element("earth", Brands::EARTH, Resistance::Earth, 0),
        element("acid", Brands::ACID, Resistance::Acid, 0),
        inflicts("poison", Brands::POISON),
        inflicts("disease", Brands::DISEASE),
        inflicts("paralyse", Brands::PARALYSE),
        inflicts("stun", Brands::STUN),
        inflicts("confuse", Brands::CONFUSE),
        plain("drain_life", Brands::DRAIN_LIFE, 0),
        plain("undead_slayer", Brands::UNDEADSLAYER, 0),
        slays("orc_slayer", Brands::ORCSLAYER, Classes::ORC, 300),
        slays("demon_slayer", Brands::DEMONSLAYER, Classes::DEMON, 220),
    ]
});

impl Content {
    /// The rule of each of these brands that has one.
    pub(crate) fn brands_of(&self, brands: Brands) -> impl Iterator<Item = &Brand> {
        let declared: Brands = self.brands.iter().map(|brand| brand.bit).collect();
        let stock = STOCK.iter().filter(move |brand| !declared.intersects(brand.bit));
        self.brands.iter().chain(stock).filter(move |brand| brands.intersects(brand.bit))
    }

    pub(crate) fn brand_named(&self, id: &str) -> Option<Brands> {
        let mut known = self.brands.iter().chain(STOCK.iter());
        known.find(|brand| is_same_id(id, &brand.id)).map(|brand| brand.bit)
    }

    /// Adds a brand, or replaces the one with its id. Its bit is chosen here.
    pub(crate) fn declare_brand(&mut self, brand: Brand) -> Result<(), InvalidState> {
        let mut spare = (FIRST_OWN_BIT..u64::BITS).map(|bit| Brands::from_bits_retain(1 << bit));
        let is_free = |bit: &Brands| self.brands.iter().all(|known| known.bit != *bit);
        let bit = self.brand_named(&brand.id).or_else(|| spare.find(is_free));
        let bit = bit.ok_or_else(|| too_many("brands", (u64::BITS - FIRST_OWN_BIT) as usize))?;
        self.brands.retain(|known| known.bit != bit);
        self.brands.push(Brand { bit, ..brand });
        Ok(())
    }
}
