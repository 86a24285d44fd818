//! Rung 1: putting on something better, and giving away what is not worth carrying.

use super::{
    Sim, detail,
    ladder::{skip, take},
    report,
};
use crate::sim::{
    Action, ActionResult, AiFlags, Gear, Item, ItemKind, ItemType, Rung, Stat, Switch,
};

const WORTH_KEEPING: i64 = 800;

/// The first item worth more than what is in its slot, and that slot.
fn upgrade(gear: &Gear, wear_once: bool) -> Option<(&Item, usize)> {
    let worth_in = |slot: usize| gear.in_slot(slot).map_or(0, |worn| worn.worth());
    gear.inventory.iter().filter(|item| !(wear_once && gear.is_worn(item.id))).find_map(|item| {
        let part = item.part.filter(|part| item.is(part.accepts()))?;
        let slot = gear.slots_for(part).take(2).min_by_key(|&slot| worth_in(slot))?;
        (item.worth() > worth_in(slot)).then_some((item, slot))
    })
}

impl Item {
    /// Whether a creature with `ALLOW_WEAR_ITEM` gives it to its god, unless it is wearing it.
    pub(crate) fn is_junk(&self) -> bool {
        let kept = ItemKind::FOOD
            | ItemKind::SCROLL
            | ItemKind::BOOK
            | ItemKind::POTION
            | ItemKind::MISSILE
            | ItemKind::MONEY;
        self.worth() <= WORTH_KEEPING && (!self.is(kept) || self.sort == ItemType::CORPSE)
    }
}

fn junk(gear: &Gear) -> Option<&Item> {
    gear.inventory.iter().find(|item| !gear.is_worn(item.id) && item.is_junk())
}

impl Sim<'_> {
    pub(super) fn try_wear(&mut self, action: &mut Action) -> bool {
        let id = action.creature;
        let creature = &self.world[id];
        if !creature.mind.has(AiFlags::ALLOW_WEAR_ITEM) {
            return skip!(self, Wear, "no ALLOW_WEAR_ITEM");
        }
        if action.noticed.enemy.is_some_and(|(_, distance)| distance <= 1) {
            return skip!(self, Wear, "an enemy is beside it");
        }
        let (gear, dressed) = (&creature.gear, self.world.dressed[usize::from(id.slot)]);
        if !dressed
            && let Some((item, slot)) = upgrade(gear, self.world.rules.has(Switch::WearOnce))
        {
            match gear.in_slot(slot) {
                Some(old) => take!(
                    self,
                    Wear,
                    item.to_string(),
                    " (worth ",
                    item.worth(),
                    ") beats ",
                    old.to_string(),
                    " (",
                    old.worth(),
                    ")"
                ),
                None => take!(
                    self,
                    Wear,
                    item.to_string(),
                    " fits its empty ",
                    gear.slots[slot].part.keyword(),
                    " slot"
                ),
            }
            if gear.is_worn(item.id) {
                detail!(
                    self,
                    "it wears that already: under v85 one item can fill two slots, and counts twice"
                );
            }
            if gear.is_dead(slot) {
                detail!(
                    self,
                    "that slot was empty at birth, so the item adds nothing to its DV, PV, to-hit, damage, range, stats or resistances (the empty-slots-dead rule)"
                );
            }
            report!(self, Items, id, " puts on ", item.to_string());
            let item = item.id;
            self.world.gear_mut(id).put_on(slot, Some(item));
            action.outcome = ActionResult::Wore;
            return true;
        }
        let taken = skip!(self, Wear, "nothing better to put on");
        if !dressed && let Some(item) = junk(gear).cloned() {
            detail!(
                self,
                "gives away ",
                item.to_string(),
                ", worth only ",
                item.worth(),
                ", which takes no time"
            );
            report!(self, Items, id, " gives away ", item.to_string());
            self.world.gear_mut(id).remove(item.id);
            // The gods' reward takes no notice of a stat's cap.
            if self.world.rng().chance(1, 5)
                && let Some(&stat) = self.world.rng().pick(&Stat::ALL)
            {
                self.world[id].stats.add(stat, 1);
                detail!(self, "for that it gains a point of ", stat.name());
            }
        } else {
            self.world.dressed[usize::from(id.slot)] = true;
        }
        taken
    }
}
