//! Making an item to order: of some kinds, perhaps of one type, and within a range of worth.

use std::{ops::RangeInclusive, sync::Arc};

use watchpost_core::name::Name;

use super::{Design, FixedItem, Handler, roll::draw};
use crate::sim::{
    CreatureId, Hook, Item, ItemKind, ItemSpec, ItemType, Sim, Trap, TrapKind, World,
};

/// After this many items outside the range of worth, any will do.
const TRIES: usize = 100;
const MOST_COINS: i32 = 40;

/// What a new item must be like.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub kinds: ItemKind,
    pub sort: Option<ItemType>,
    pub worth: RangeInclusive<i64>,
}

impl Wanted {
    /// What the game makes when it is told only the kinds.
    pub(crate) fn ordinary(kinds: ItemKind) -> Self {
        Self { kinds, sort: None, worth: 0..=10_000 }
    }

    pub(crate) fn at_any_price(kinds: ItemKind, sort: Option<ItemType>) -> Self {
        Self { kinds, sort, worth: 0..=i64::MAX }
    }

    /// A shop's goods.
    pub fn stock(kinds: ItemKind, worth: Option<(i32, i32)>) -> Self {
        match worth {
            Some((least, most)) => Self { kinds, sort: None, worth: least.into()..=most.into() },
            None => Self::ordinary(kinds),
        }
    }
}

impl World {
    pub(crate) fn make_fixed(&mut self, fixed: &FixedItem) -> Item {
        let spec = fixed.roll(&self.state.content, &mut self.state.rng);
        self.make_stack(spec, 1)
    }

    pub(crate) fn make_gold(&mut self, amount: i32) -> Item {
        let spec =
            ItemSpec { sort: ItemType::MONEY, weight: 0, ..ItemSpec::plain(ItemKind::MONEY, "") };
        self.new_item(spec, amount.max(1))
    }

    pub(super) fn make_stack(&mut self, mut spec: ItemSpec, quantity: i32) -> Item {
        self.content.set_terms(&mut spec);
        self.new_item(spec, quantity)
    }
}

impl Sim<'_> {
    /// `None` if no kind is wanted.
    pub(crate) fn make_item(&mut self, wanted: &Wanted) -> Option<Item> {
        for _ in 0..TRIES {
            let item = self.make_one(wanted.kinds, wanted.sort)?;
            if wanted.worth.contains(&item.worth()) {
                return Some(item);
            }
        }
        self.make_one(wanted.kinds, wanted.sort)
    }

    fn make_one(&mut self, kinds: ItemKind, sort: Option<ItemType>) -> Option<Item> {
        let content = Arc::clone(&self.world.content);
        let tables = &content.items;
        if let Some(design) = sort.and_then(|sort| tables.design(kinds, sort)) {
            return self.make_from(design);
        }
        let rng = self.world.rng();
        let bits = (0..u32::BITS).map(|bit| ItemKind::from_bits_retain(1 << bit));
        let kind = draw(rng, bits.filter(|&bit| kinds.contains(bit)), |_| 1)?;
        if let Some(design) = draw(rng, tables.designs_of(kind), |design| design.chance) {
            return self.make_from(design);
        }
        let drawn = |kind, rng: &mut _| draw(rng, tables.fixed_of(kind), |fixed| fixed.chance);
        let fixed = match kind {
            ItemKind::NECK | ItemKind::RING => {
                let spec = rng.pick(tables.ring_enchantments())?.roll_jewel(kind, rng);
                return Some(self.world.make_stack(spec, 1));
            }
            ItemKind::WAND | ItemKind::TOOL | ItemKind::GEM | ItemKind::FOOD => tables
                .all_fixed()
                .find(|fixed| fixed.spec.kind == kind && Some(fixed.spec.sort) == sort)
                .or_else(|| drawn(kind, rng))
                .or_else(|| drawn(ItemKind::FOOD, rng)),
            _ => drawn(kind, rng),
        };
        Some(if let Some(fixed) = fixed {
            self.world.make_fixed(fixed)
        } else {
            let amount = rng.between(1, MOST_COINS);
            self.world.make_gold(amount)
        })
    }

    fn make_from(&mut self, design: &Design) -> Option<Item> {
        let state = &mut self.world.state;
        let (spec, quantity) = design.roll(&state.content, &mut state.rng);
        let item = self.world.make_stack(spec, quantity);
        match &design.on_create {
            Handler::Script(function) => self.show_to_script(function, item, None),
            Handler::Nobody | Handler::BuiltIn => Some(item),
        }
    }

    /// Lets a script change an item that nobody holds yet. `None` if the script took it.
    pub(super) fn show_to_script(
        &mut self,
        function: &Name,
        item: Item,
        creature: Option<CreatureId>,
    ) -> Option<Item> {
        let id = item.id;
        self.world.in_making.push(item);
        self.hooks.call(
            self.world,
            self.log,
            Hook::Item { function: function.clone(), item: id, creature },
        );
        self.world.take_from(super::Holder::Maker, id)
    }

    /// The arrows or spears that a new trap holds.
    pub(crate) fn make_ammunition(&mut self, trap: &Trap) -> Option<Item> {
        let trap_type = match (&trap.declared, trap.kind) {
            (Some(declared), _) => declared.id.as_str(),
            (None, TrapKind::Arrow) => "arrow",
            (None, TrapKind::SpearPit) => "spear_pit",
            (None, _) => return None,
        };
        let load = self.world.content.items.trap_load(trap_type)?.clone();
        let sort = self.world.rng().pick(&load.sorts).copied();
        let item = self.make_item(&Wanted::at_any_price(load.kind, sort))?;
        Some(Item { quantity: self.world.rng().between(load.count.0, load.count.1).max(1), ..item })
    }
}
