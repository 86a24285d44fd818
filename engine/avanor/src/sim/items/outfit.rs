//! What a creature is born with.

use std::sync::Arc;

use super::{Handler, Wanted};
use crate::sim::{
    BodyPart, CreatureId, Equipment, Item, ItemKind, ItemType, Proficiency, Resistance,
    ResistanceId, Sim, Switch, Template, World,
};

/// The level of skill that a creature gets with what it is handed.
const COMPETENT: u8 = 2;

impl Sim<'_> {
    pub(in crate::sim) fn outfit(&mut self, id: CreatureId, template: &Template) {
        // Nothing that it wears makes it stronger until it is fully dressed.
        self.world.gear_mut(id).begin_outfit();
        for equipment in &template.equipment {
            for _ in 0..equipment.count.min(100) {
                if self.world.rng().chance(equipment.chance.into(), 100) {
                    self.hand_out(id, equipment);
                }
            }
        }
        self.fill_slots(id, template);
        self.world.settle_rings(id, template);
        if template.body.len() > 2 && self.world.rng().chance(1, 3) {
            for _ in 0..=template.rank.0.checked_ilog2().unwrap_or(0) {
                if let Some(coins) = self.make_item(&Wanted::ordinary(ItemKind::MONEY)) {
                    self.world.receive(id, coins, None);
                }
            }
        }
        let are_dead = self.world.rules.has(Switch::EmptySlotsDead);
        self.world.gear_mut(id).end_outfit(are_dead);
    }

    fn hand_out(&mut self, id: CreatureId, equipment: &Equipment) -> Option<()> {
        let mut item = self.make_item(&equipment.wanted())?;
        if self.world[id].gear.empty_slot_for(&item).is_some() {
            let design = self.world.content.items.design(item.kind, item.sort);
            match design.map(|design| design.on_outfit.clone()).unwrap_or_default() {
                Handler::Nobody => {}
                Handler::BuiltIn => {
                    let arrows = self.make_item(&Wanted::at_any_price(
                        ItemKind::MISSILE,
                        Some(ItemType::ARROW),
                    ))?;
                    self.world.receive(id, arrows, None);
                }
                Handler::Script(function) => {
                    item = self.show_to_script(&function, item, Some(id))?;
                }
            }
            if self.world.content.is_todays() {
                self.world.make_competent(id, &item);
            }
        }
        let slot = self.world[id].gear.empty_slot_for(&item);
        self.world.receive(id, item, slot);
        Some(())
    }

    /// Each slot that is still empty is filled by chance. Of the hands, the first gets a weapon and the last a shield.
    fn fill_slots(&mut self, id: CreatureId, template: &Template) {
        let mut hands = Vec::new();
        let mut orders = Vec::new();
        for (slot, &part) in template.body.iter().enumerate() {
            if self.world[id].gear.in_slot(slot).is_none()
                && self.world.rng().chance(template.equip_chance.into(), 100)
            {
                match part {
                    BodyPart::Hand => hands.push(slot),
                    BodyPart::Missile | BodyPart::LightSource | BodyPart::Tool => {}
                    _ => orders.push((slot, part.accepts())),
                }
            }
        }
        if let Some((&first, others)) = hands.split_first() {
            orders.push((first, ItemKind::WEAPON));
            orders.extend(others.last().map(|&last| (last, ItemKind::SHIELD)));
        }
        for (slot, kind) in orders {
            let Some(item) =
                self.make_item(&Wanted::at_any_price(kind - template.never_equip, None))
            else {
                continue;
            };
            if kind == ItemKind::WEAPON
                || kind == ItemKind::SHIELD && self.world.content.is_todays()
            {
                self.world.make_competent(id, &item);
            }
            self.world.receive(id, item, Some(slot));
        }
    }
}

impl Equipment {
    fn wanted(&self) -> Wanted {
        match self.sort {
            Some(_) => Wanted::at_any_price(self.kinds, self.sort),
            None => Wanted::ordinary(self.kinds),
        }
    }
}

impl World {
    /// Gives a creature an item, to wear in `slot` if there is one. False if it is too heavy to be received.
    pub fn receive(&mut self, id: CreatureId, item: Item, slot: Option<usize>) -> bool {
        let can_bear = self[id].can_bear(&item);
        if can_bear {
            self.gear_mut(id).add_and_wear(item, slot);
        }
        can_bear
    }

    fn make_competent(&mut self, id: CreatureId, item: &Item) {
        if let Some(skill) = item.skill
            && self[id].training.weapons[skill.index()].level < COMPETENT
        {
            *self[id].training_mut().proficiency_mut(skill) = Proficiency::at_level(COMPETENT);
        }
    }

    /// Takes off what the template forbids, and puts on the rings that it calls for.
    fn settle_rings(&mut self, id: CreatureId, template: &Template) {
        for &resistance in &template.never_resists {
            while let Some(item) = self[id].gear.worn_granting(resistance) {
                self.gear_mut(id).remove(item);
            }
        }
        let gear = &self[id].gear;
        let sight = Resistance::SeeInvisible.into();
        let first_finger = gear.slots_for(BodyPart::Ring).next();
        if template.ring_sees_invisible
            && gear.worn_granting(sight).is_none()
            && let Some(finger) = first_finger
            && gear.in_slot(finger).is_some()
        {
            self.give_ring(id, finger, sight);
        }
        for &resistance in &template.always_resists {
            let gear = &self[id].gear;
            let fingers = || gear.slots_for(BodyPart::Ring);
            let finger =
                fingers().find(|&finger| gear.in_slot(finger).is_none()).or(fingers().next());
            if self[id].nature.resistances[resistance] <= 0
                && gear.worn_granting(resistance).is_none()
                && let Some(finger) = finger
            {
                self.give_ring(id, finger, resistance);
            }
        }
    }

    fn give_ring(&mut self, id: CreatureId, finger: usize, granting: ResistanceId) {
        let content = Arc::clone(&self.content);
        let Some(enchantment) = content.items.ring_granting(granting) else { return };
        let spec = enchantment.roll_jewel(ItemKind::RING, self.rng());
        let ring = self.make_stack(spec, 1);
        if let Some(old) = self[id].gear.slots[finger].item {
            self.gear_mut(id).remove(old);
        }
        self.receive(id, ring, Some(finger));
    }
}
