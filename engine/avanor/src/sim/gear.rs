//! What a creature carries and wears, and what that adds to it.

use super::{
    BodyPart, Item, ItemId, ItemKind, ItemSpec, KindRules, ResistanceId, Resistances, Stats,
    item::stow, narrow,
};

/// A part of the body, and what is worn on it.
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
        Self {
            // A shield's DV counts through the shield skill instead.
            dv: only(item.kind != ItemKind::SHIELD, item.dv),
            pv: item.pv,
            to_hit: only(item.kind_rules().contains(KindRules::TAKES_TO_HIT), item.to_hit),
            damage: only(!item.is(ItemKind::HAS_DICE), narrow(item.dice.bonus)),
            range: item.range,
            stats: item.stats,
            resistances: item.resistances,
        }
    }

    fn combine(&mut self, other: &Self, with: impl Fn(i32, i32) -> i32) {
        let each = |sums: &mut [i32], parts: &[i32]| {
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum = with(*sum, *part));
        };
        each(&mut self.stats.0, &other.stats.0);
        each(&mut self.resistances.0, &other.resistances.0);
        self.dv = with(self.dv, other.dv);
        self.pv = with(self.pv, other.pv);
        self.to_hit = with(self.to_hit, other.to_hit);
        self.damage = with(self.damage, other.damage);
        self.range = with(self.range, other.range);
    }

    pub(super) fn gain(&mut self, other: Self) {
        self.combine(&other, i32::saturating_add);
    }

    pub(super) fn lose(&mut self, other: Self) {
        self.combine(&other, i32::saturating_sub);
    }
}

/// What a creature wears and carries, and the bonuses that those give.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gear {
    pub slots: Vec<Slot>,
    /// Everything it has, worn items too, in order of kind.
    pub inventory: Vec<Item>,
    pub bonuses: Bonuses,
    /// The game's own running total, which can differ from the sum of the inventory.
    pub load: i32,
    /// The slots that held nothing when it was born. A creature from a save of the game's has none.
    pub empty_at_birth: Vec<usize>,
    /// Whether those slots give no bonuses, which follows the world's rules.
    pub empty_slots_are_dead: bool,
}

impl Gear {
    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.inventory.iter().find(|item| item.id == id)
    }

    pub fn in_slot(&self, slot: usize) -> Option<&Item> {
        self.item(self.slots.get(slot)?.item?)
    }

    /// The indices of its slots of one sort: two for hands and rings.
    pub(crate) fn slots_for(&self, part: BodyPart) -> impl Iterator<Item = usize> {
        self.slots
            .iter()
            .enumerate()
            .filter(move |(_, slot)| slot.part == part)
            .map(|(index, _)| index)
    }

    pub(crate) fn worn_on(&self, part: BodyPart) -> impl Iterator<Item = &Item> {
        self.slots_for(part).filter_map(|slot| self.in_slot(slot))
    }

    pub fn is_worn(&self, id: ItemId) -> bool {
        self.slots.iter().any(|slot| slot.item == Some(id))
    }

    /// Whether what is worn in this slot adds nothing to [`Self::bonuses`].
    pub fn is_dead(&self, slot: usize) -> bool {
        self.empty_slots_are_dead && self.empty_at_birth.contains(&slot)
    }

    pub(super) fn worn_in_dead_slot(&self, part: BodyPart) -> Option<&Item> {
        self.slots_for(part).filter(|&slot| self.is_dead(slot)).find_map(|slot| self.in_slot(slot))
    }

    /// A worn item that gives some of this resistance.
    pub(super) fn worn_granting(&self, resistance: ResistanceId) -> Option<ItemId> {
        let mut worn = (0..self.slots.len()).filter_map(|slot| self.in_slot(slot));
        worn.find(|item| item.resistances[resistance] > 0).map(|item| item.id)
    }

    pub(crate) fn empty_slot_for(&self, item: &ItemSpec) -> Option<usize> {
        self.slots_for(item.part?).find(|&slot| self.slots[slot].item.is_none())
    }

    /// The slot that the hero would put an item in: that of a weapon or a shield for another of its
    /// kind, or else an empty one, or else the first.
    pub(crate) fn slot_for(&self, item: &ItemSpec) -> Option<usize> {
        let slots =
            || self.slots_for(item.part.unwrap_or(BodyPart::Head)).filter(|_| item.part.is_some());
        let holds_its_like = |&slot: &usize| {
            item.is(ItemKind::HAND) && self.in_slot(slot).is_some_and(|worn| worn.kind == item.kind)
        };
        slots()
            .find(holds_its_like)
            .or_else(|| self.empty_slot_for(item))
            .or_else(|| slots().next())
    }

    pub(crate) fn has_hand(&self) -> bool {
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

    /// Uses up one of a stack. The game lightens the load only for the last of a stack of potions.
    pub(super) fn consume(&mut self, id: ItemId) {
        let load = self.load;
        match self.inventory.iter_mut().find(|item| item.id == id && item.quantity > 1) {
            Some(stack) => stack.quantity -= 1,
            None => {
                if self.remove(id).is_some_and(|item| !item.is(ItemKind::POTION)) {
                    self.load = load;
                }
            }
        }
    }

    /// Puts an item in the place of the one with its id.
    pub(super) fn replace(&mut self, item: Item) {
        let Some(index) = self.inventory.iter().position(|old| old.id == item.id) else { return };
        let heavier = item.total_weight() - self.inventory[index].total_weight();
        self.load = self.load.saturating_add(narrow(heavier));
        self.keeping_bonuses(|gear| gear.inventory[index] = item);
    }

    /// Fills a slot from the inventory, or empties it.
    pub(crate) fn put_on(&mut self, slot: usize, id: Option<ItemId>) {
        self.bonuses.lose(self.bonuses_from(slot));
        if let Some(slot) = self.slots.get_mut(slot) {
            slot.item = id;
        }
        self.bonuses.gain(self.bonuses_from(slot));
    }

    /// Adds an item, and wears it if a slot for it is empty.
    #[cfg(test)]
    pub(crate) fn equip(&mut self, item: Item) {
        let slot = self.empty_slot_for(&item);
        self.add_and_wear(item, slot);
    }

    /// An item that joins a stack which is worn already leaves `slot` empty.
    pub(super) fn add_and_wear(&mut self, item: Item, slot: Option<usize>) {
        let id = self.add(item);
        if let Some(slot) = slot.filter(|_| !self.is_worn(id)) {
            self.put_on(slot, Some(id));
        }
    }

    /// Makes every slot dead, for as long as a new creature is being dressed.
    pub(super) fn begin_outfit(&mut self) {
        self.empty_at_birth = (0..self.slots.len()).collect();
        self.empty_slots_are_dead = true;
    }

    pub(super) fn end_outfit(&mut self, empty_slots_are_dead: bool) {
        self.keeping_bonuses(|gear| {
            gear.empty_at_birth.retain(|&slot| gear.slots[slot].item.is_none());
            gear.empty_slots_are_dead = empty_slots_are_dead;
        });
    }

    pub(super) fn set_empty_slots_dead(&mut self, are_dead: bool) {
        self.keeping_bonuses(|gear| gear.empty_slots_are_dead = are_dead);
    }

    /// Makes a change to what the slots give, and keeps the totals in step with it.
    fn keeping_bonuses(&mut self, change: impl FnOnce(&mut Self)) {
        (0..self.slots.len()).for_each(|slot| self.bonuses.lose(self.bonuses_from(slot)));
        change(self);
        (0..self.slots.len()).for_each(|slot| self.bonuses.gain(self.bonuses_from(slot)));
    }

    fn bonuses_from(&self, slot: usize) -> Bonuses {
        match self.in_slot(slot) {
            Some(item) if !self.is_dead(slot) => Bonuses::of(item),
            _ => Bonuses::default(),
        }
    }
}
