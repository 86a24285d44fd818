//! What a creature carries and wears, and what that adds to it.

use super::{BodyPart, Item, ItemId, ItemKind, ItemSpec, Resistances, Stats, item::stow, narrow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub part: BodyPart,
    pub item: Option<ItemId>,
}

/// Running totals from worn items and ailments. The game saves the totals, so they are state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bonuses {
    pub dv: i32,
    pub pv: i32,
    pub to_hit: i32,
    pub damage: i32,
    pub range: i32,
    pub stats: Stats,
    pub resistances: Resistances,
}

impl Bonuses {
    fn of(item: &ItemSpec) -> Self {
        let only = |applies: bool, amount: i32| if applies { amount } else { 0 };
        let guides_blows = ItemKind::ARMOUR | ItemKind::NECK | ItemKind::RING | ItemKind::WEAPON;
        Self {
            // A shield's DV counts through the shield skill instead.
            dv: only(item.kind != ItemKind::SHIELD, item.dv),
            pv: item.pv,
            to_hit: only(item.is(guides_blows), item.to_hit),
            damage: only(!item.is(ItemKind::HAS_DICE), narrow(item.dice.bonus)),
            range: item.range,
            stats: item.stats,
            resistances: item.resistances,
        }
    }

    fn figures(&mut self) -> impl Iterator<Item = &mut i32> {
        [&mut self.dv, &mut self.pv, &mut self.to_hit, &mut self.damage, &mut self.range]
            .into_iter()
            .chain(&mut self.stats.0)
            .chain(&mut self.resistances.0)
    }

    pub(super) fn gain(&mut self, mut other: Self) {
        self.figures()
            .zip(other.figures())
            .for_each(|(sum, part)| *sum = sum.saturating_add(*part));
    }

    pub(super) fn lose(&mut self, mut other: Self) {
        self.figures()
            .zip(other.figures())
            .for_each(|(sum, part)| *sum = sum.saturating_sub(*part));
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gear {
    pub slots: Vec<Slot>,
    /// Everything it has, worn items too, in order of kind.
    pub inventory: Vec<Item>,
    pub bonuses: Bonuses,
    /// The game's own running total, which can differ from the sum of the inventory.
    pub load: i32,
}

impl Gear {
    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.inventory.iter().find(|item| item.id == id)
    }

    pub fn in_slot(&self, slot: usize) -> Option<&Item> {
        self.item(self.slots.get(slot)?.item?)
    }

    /// The indices of its slots of one sort: two for hands and rings.
    pub fn slots_for(&self, part: BodyPart) -> impl Iterator<Item = usize> {
        self.slots
            .iter()
            .enumerate()
            .filter(move |(_, slot)| slot.part == part)
            .map(|(index, _)| index)
    }

    pub fn worn_on(&self, part: BodyPart) -> impl Iterator<Item = &Item> {
        self.slots_for(part).filter_map(|slot| self.in_slot(slot))
    }

    pub fn is_worn(&self, id: ItemId) -> bool {
        self.slots.iter().any(|slot| slot.item == Some(id))
    }

    pub fn has_hand(&self) -> bool {
        self.slots_for(BodyPart::Hand).next().is_some()
    }

    /// Returns the stack that now holds the item.
    pub fn add(&mut self, item: Item) -> ItemId {
        self.load = self.load.saturating_add(narrow(item.total_weight()));
        stow(&mut self.inventory, item)
    }

    /// Takes a whole stack, off the body too.
    pub fn remove(&mut self, id: ItemId) -> Option<Item> {
        while let Some(slot) = self.slots.iter().position(|slot| slot.item == Some(id)) {
            self.put_on(slot, None);
        }
        let item = self.inventory.remove(self.inventory.iter().position(|item| item.id == id)?);
        self.load = self.load.saturating_sub(narrow(item.total_weight()));
        Some(item)
    }

    /// Uses up one of a stack.
    pub(super) fn consume(&mut self, id: ItemId) {
        match self.inventory.iter_mut().find(|item| item.id == id && item.quantity > 1) {
            Some(stack) => {
                stack.quantity -= 1;
                self.load = self.load.saturating_sub(stack.weight);
            }
            None => drop(self.remove(id)),
        }
    }

    /// Fills a slot from the inventory, or empties it.
    pub fn put_on(&mut self, slot: usize, id: Option<ItemId>) {
        if let Some(old) = self.in_slot(slot).map(|item| Bonuses::of(item)) {
            self.bonuses.lose(old);
        }
        if let Some(slot) = self.slots.get_mut(slot) {
            slot.item = id;
        }
        if let Some(new) = self.in_slot(slot).map(|item| Bonuses::of(item)) {
            self.bonuses.gain(new);
        }
    }

    /// Adds an item, and wears it if a slot for it is empty.
    pub fn equip(&mut self, item: Item) {
        let empty = |&slot: &usize| self.slots[slot].item.is_none();
        let slot = item.part.and_then(|part| self.slots_for(part).find(empty));
        let id = self.add(item);
        if let Some(slot) = slot.filter(|_| !self.is_worn(id)) {
            self.put_on(slot, Some(id));
        }
    }
}
