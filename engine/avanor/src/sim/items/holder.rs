//! Finding an item wherever it is, and taking or changing it there.

use crate::sim::{CreatureId, Item, ItemId, Place, World};

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Creature(CreatureId),
    Floor(Place),
    /// It is being made, and a script is having its say.
    Maker,
}

impl World {
    pub(crate) fn held_by(&self, holder: Holder, id: ItemId) -> Option<&Item> {
        let items = match holder {
            Holder::Creature(creature) => &self.get(creature)?.gear.inventory,
            Holder::Floor(place) => self.locations.get(place.location.index())?.pile(place.cell),
            Holder::Maker => &self.in_making,
        };
        items.iter().find(|item| item.id == id)
    }

    pub(crate) fn find_item(&self, id: ItemId) -> Option<(Holder, &Item)> {
        let creatures = self.living().map(|creature| Holder::Creature(creature.id));
        let floors = self.maps().flat_map(|(location, map)| {
            map.piles.keys().map(move |&cell| Holder::Floor(location.at(cell)))
        });
        let mut holders = [Holder::Maker].into_iter().chain(creatures).chain(floors);
        holders.find_map(|holder| Some((holder, self.held_by(holder, id)?)))
    }

    pub(crate) fn take_from(&mut self, holder: Holder, id: ItemId) -> Option<Item> {
        match holder {
            Holder::Creature(creature) => self.gear_mut(creature).remove(id),
            Holder::Floor(place) => self.take_item(place, id),
            Holder::Maker => {
                let index = self.in_making.iter().position(|item| item.id == id)?;
                Some(self.in_making.remove(index))
            }
        }
    }

    /// Takes one of a stack out of a creature's pack.
    pub(crate) fn take_one(&mut self, id: CreatureId, stack: &Item) -> Item {
        if stack.quantity <= 1 {
            self.gear_mut(id).remove(stack.id);
            return stack.clone();
        }
        self.gear_mut(id).replace(Item { quantity: stack.quantity - 1, ..stack.clone() });
        self.new_stack(stack.spec.clone(), 1)
    }

    /// Puts an item in the place of the one with its id.
    pub(crate) fn replace_item(&mut self, holder: Holder, item: Item) {
        if let Holder::Creature(creature) = holder {
            return self.gear_mut(creature).replace(item);
        }
        self.take_from(holder, item.id);
        match holder {
            Holder::Floor(place) => self.drop_item(place, item),
            _ => self.in_making.push(item),
        }
    }
}
