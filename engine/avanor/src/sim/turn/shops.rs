//! Shops: their keepers, and what the hero owes them.

use watchpost_core::{
    explanation::{Stage, Verdict},
    name::Name,
    say,
    simulation::ActorId,
};

use super::{Sim, detail, report};
use crate::sim::{
    Action, ActionResult, AiFlags, AreaKind, Bill, Cell, Controller, CreatureId, FeatureKind,
    FlagCause, Item, ItemKind, Place, Post, Rect, Wanted, World,
};

const SHOP: Stage = Stage::named("shop");
/// A keeper attacks a customer who leaves owing more than this.
const MOST_FORGIVEN: i64 = 150;

/// One shop, whose keeper is alive.
#[derive(Clone, Copy)]
pub(super) struct Shop {
    pub keeper: CreatureId,
    floor: Rect,
    stock: ItemKind,
    worth: Option<(i32, i32)>,
}

fn price(item: &Item) -> i64 {
    item.worth().saturating_mul(item.quantity.into())
}

impl World {
    /// The shop whose floor this is.
    pub(super) fn shop_at(&self, place: Place) -> Option<Shop> {
        let area = self[place.location].area_at(place.cell)?;
        let AreaKind::Shop { keeper, stock, worth, .. } = area.kind else { return None };
        Some(Shop { keeper: self.find(keeper?)?.id, floor: area.rect, stock, worth })
    }

    /// The shop that a creature keeps, if that is in the location that it is in.
    pub(super) fn shop_of(&self, id: CreatureId) -> Option<Shop> {
        self[self[id].place.location].areas.iter().find_map(|area| match area.kind {
            AreaKind::Shop { keeper, stock, worth, .. } if keeper == Some(id.guid) => {
                Some(Shop { keeper: id, floor: area.rect, stock, worth })
            }
            _ => None,
        })
    }

    /// A shop's door, and the cell of its floor that is just inside.
    fn doorway(&self, Shop { keeper, floor, .. }: Shop) -> Option<(Cell, Cell)> {
        let location = &self[self[keeper].place.location];
        floor.intersection(location.bounds()).cells().next()?;
        let inside = |cell: Cell| {
            Cell::new(
                cell.x.clamp(floor.left, floor.right - 1),
                cell.y.clamp(floor.top, floor.bottom - 1),
            )
        };
        let doors =
            location.features.iter().filter(|(_, it)| matches!(it.kind, FeatureKind::Door { .. }));
        doors.map(|(&door, _)| (door, inside(door))).find(|(door, step)| door.steps_to(*step) == 1)
    }

    fn bill(&self, keeper: CreatureId) -> Option<&Bill> {
        self.play.as_ref()?.bills.get(&keeper.guid)
    }

    fn bill_mut(&mut self, keeper: CreatureId) -> &mut Bill {
        self.play_mut().bills.entry(keeper.guid).or_default()
    }
}

impl Sim<'_> {
    /// Now and then, a keeper puts something new on an empty cell of its floor.
    pub(super) fn stock_shop(&mut self, id: CreatureId) {
        let (here, Some(shop)) = (self.world[id].place, self.world.shop_of(id)) else { return };
        if self.world.pile(here).is_empty()
            && self.world.rng().chance(1, 50)
            && shop.floor.contains(here.cell)
            && let Some(item) = self.make_item(&Wanted::stock(shop.stock, shop.worth))
        {
            self.world.drop_item(here, item);
        }
    }

    /// In its first free turn, a keeper takes the cells around its threshold as its post.
    pub(super) fn settle_by_the_door(&mut self, id: CreatureId) {
        if self.world[id].mind.controller != (Controller::Shopkeeper { settled: false }) {
            return;
        }
        let Some(shop) = self.world.shop_of(id) else { return };
        self.world[id].mind.controller = Controller::Shopkeeper { settled: true };
        if let Some((_, Cell { x, y })) = self.world.doorway(shop) {
            let location = self.world[id].place.location;
            self.world[id].mind.post = Post { location, rect: Rect::sized(x - 1, y - 1, 3, 3) };
        }
    }

    /// While goods are unpaid, a keeper makes for its door and does nothing else. Returns whether it
    /// did.
    pub(super) fn bar_the_door(&mut self, action: &mut Action) -> bool {
        let (id, here) = (action.creature, action.from);
        let Some(bill) = self.world.bill(id) else { return false };
        let is_wary = !bill.unpaid.is_empty();
        let mut flags = self.world[id].mind.flags;
        flags.set(AiFlags::NO_SWAP, is_wary);
        self.set_flags(id, flags, FlagCause::Call("the shop's bill".into()), None);
        let doorway =
            self.world.shop_of(id).filter(|_| is_wary).and_then(|shop| self.world.doorway(shop));
        let Some((door, _)) = doorway else { return false };
        let door = here.location.at(door);
        self.log.line(SHOP, Verdict::Taken, || {
            say!["the hero has goods that are not paid for, so it bars the door at ", door]
        });
        if door != here {
            self.head_for(action, door);
        }
        if let Some(other) =
            self.world.creature_at(action.chosen).map(|it| it.id).filter(|&it| it != id)
            && !self.hostility(id, other).is_enemy()
        {
            if self.world[other].is_hero() {
                detail!(self, "the hero is in the way, so it waits");
                action.chosen = here;
            } else {
                self.world.swap_places(id, other);
                action.outcome = ActionResult::Swapped(other);
            }
        }
        true
    }

    pub(super) fn charge_interest(&mut self, keeper: CreatureId) {
        if self.world.bill(keeper).is_some_and(|bill| bill.interest > 0 && bill.has_left_owing) {
            let bill = self.world.bill_mut(keeper);
            bill.debt = bill.debt.saturating_add(bill.interest);
        }
    }

    /// Puts what the hero has picked up on his bill, if the shop deals in it.
    pub(super) fn charge(&mut self, hero: CreatureId, shop: Shop, item: &Item) {
        if !item.is(shop.stock) {
            return;
        }
        report!(self, Items, hero, " owes ", price(item), " gold for ", item.to_string());
        let bill = self.world.bill_mut(shop.keeper);
        bill.unpaid.push(item.clone());
        if bill.has_left_owing {
            self.add_personal_enemy(shop.keeper, hero);
        }
    }

    /// Unpaid goods become a debt, which grows by a thousandth in each of the keeper's turns.
    pub(super) fn leave_shop(&mut self, hero: CreatureId, keeper: ActorId) {
        let Some(keeper) = self.world.find(keeper).map(|keeper| keeper.id) else { return };
        if self.world.bill(keeper).is_none() {
            return;
        }
        let bill = self.world.bill_mut(keeper);
        let taken = bill.unpaid.drain(..).map(|item| price(&item)).fold(0, i64::saturating_add);
        bill.debt = bill.debt.saturating_add(taken.saturating_mul(Bill::PER_COIN));
        bill.interest = bill.debt / 1000;
        bill.has_left_owing |= bill.debt > 0;
        let owed = bill.owed();
        if owed > 0 {
            report!(self, Items, hero, " leaves the shop owing ", owed, " gold");
        }
        if owed > MOST_FORGIVEN && !self.hostility(keeper, hero).is_enemy() {
            self.add_personal_enemy(keeper, hero);
        }
    }

    /// Pays for each item that he can afford, and then his debt if he can afford all of it.
    pub(super) fn pay(&mut self, hero: CreatureId, keeper: CreatureId) {
        let before = self.world[hero].gold();
        let mut gold = before;
        let mut spend = |amount: i64| (amount <= gold).then(|| gold -= amount).is_some();
        let bill = self.world.bill_mut(keeper);
        bill.unpaid.retain(|item| !spend(price(item)));
        if bill.unpaid.is_empty() && spend(bill.owed()) {
            bill.debt = 0;
        }
        let left = bill.unpaid.iter().map(price).fold(bill.owed(), i64::saturating_add);
        self.world.set_gold(hero, gold);
        report!(
            self,
            Items,
            hero,
            " pays ",
            self.world.who(keeper),
            " ",
            before - gold,
            " gold, and owes ",
            left
        );
    }

    /// The hero puts an item down in a shop, or gives it to the keeper. Unpaid goods come off his
    /// bill, and others are bought for a quarter of their worth. The error is why it is not taken.
    pub(super) fn sell(&mut self, hero: CreatureId, shop: Shop, item: &Item) -> Result<(), Name> {
        if !item.is(shop.stock) {
            return Err(format!("{} does not deal in {item}", self.world.who(shop.keeper)).into());
        }
        let bill = self.world.bill_mut(shop.keeper);
        let mut own = item.quantity;
        bill.unpaid.retain_mut(|unpaid| {
            let returned = if unpaid.spec == item.spec { unpaid.quantity.min(own) } else { 0 };
            own -= returned;
            unpaid.quantity -= returned;
            unpaid.quantity > 0
        });
        if own == 0 {
            return Ok(());
        }
        let offer = (item.worth() / 4 + 1).saturating_mul(own.into());
        let settled = offer.min(bill.owed());
        bill.debt -= settled * Bill::PER_COIN;
        if bill.has_left_owing && bill.owed() == 0 {
            *bill = Bill { unpaid: std::mem::take(&mut bill.unpaid), ..Bill::default() };
            self.world[shop.keeper].mind.personal_enemies.retain(|&enemy| enemy != hero);
        }
        self.world.set_gold(hero, self.world[hero].gold().saturating_add(offer - settled));
        report!(self, Items, hero, " sells ", item.to_string(), " for ", offer, " gold");
        Ok(())
    }
}
