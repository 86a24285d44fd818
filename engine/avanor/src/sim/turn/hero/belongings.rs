//! What the hero does with items: picking up, dropping, wearing, eating, drinking and reading.

use watchpost_core::name::is_named;

use super::{Attempt, Headway, Sim, report};
use crate::sim::{
    Action, ActionResult, Answer, Creature, CreatureId, FeatureKind, Handling, Hook, Item,
    ItemKind, ItemSpec, Place, Skill, Target, formulas, narrow,
};

/// He cannot begin a meal with more than this many times his stomach in him.
const FULL: i32 = 16;
/// This is `Result.CONTINUE`, with which a tool asks for another action.
const CONTINUE: i64 = 2;

/// The item whose name is `name`, or else the first whose name holds it. Underscores are spaces.
fn find_item<'a>(items: impl Iterator<Item = &'a Item> + Clone, name: &str) -> Option<&'a Item> {
    let wanted = name.trim().to_lowercase().replace('_', " ");
    let called = |item: &Item| item.title().to_lowercase();
    let mut holding = items
        .clone()
        .filter(|item| called(item).contains(&wanted) || is_named(&item.content_id, name));
    items.into_iter().find(|item| called(item) == wanted).or_else(|| holding.next())
}

impl Item {
    /// What a scenario calls it: its name without a count.
    pub fn title(&self) -> String {
        Self { quantity: 1, ..self.clone() }.to_string()
    }
}

impl Creature {
    /// An item of these kinds in his pack. One that he does not wear comes first.
    fn item_called(&self, name: &str, kinds: ItemKind) -> Result<Item, String> {
        let items = self.gear.inventory.iter().filter(|item| item.is(kinds));
        let spare = items.clone().filter(|item| !self.gear.is_worn(item.id));
        find_item(spare, name).or_else(|| find_item(items, name)).cloned().ok_or_else(|| {
            let own: Vec<_> = self.gear.inventory.iter().map(Item::title).collect();
            format!("he has no such `{name}`, but only: {}", own.join(", "))
        })
    }

    /// The same, for an item that he is to part with.
    pub(super) fn spare_item(&self, name: &str, kinds: ItemKind) -> Result<Item, String> {
        let item = self.item_called(name, kinds)?;
        if self.gear.is_worn(item.id) {
            Err(format!("he is wearing the {}; `take_off` comes first", item.title()))
        } else {
            Ok(item)
        }
    }
}

impl Sim<'_> {
    pub(super) fn pick_up_as_hero(
        &mut self,
        action: &mut Action,
        name: Option<&str>,
    ) -> Result<(), String> {
        let (hero, here) = (action.creature, action.from);
        if self.world.pile(here).is_empty() {
            self.harvest(here);
        }
        let pile = self.world.pile(here);
        let wanted = match name {
            Some(name) => vec![
                find_item(pile.iter(), name)
                    .cloned()
                    .ok_or_else(|| format!("there is no `{name}` underfoot"))?,
            ],
            None => pile.to_vec(),
        };
        action.outcome = ActionResult::PickedUp;
        if wanted.is_empty() {
            report!(self, Items, hero, " finds nothing to pick up");
        }
        for item in wanted {
            if !self.world[hero].can_bear(&item) {
                report!(self, Items, hero, " cannot lift ", item.to_string());
                continue;
            }
            report!(self, Items, hero, " picks up ", item.to_string());
            if let Some(shop) = self.world.shop_at(here) {
                self.charge(hero, shop, &item);
            }
            self.world.take_item(here, item.id);
            self.world.gear_mut(hero).add(item);
        }
        Ok(())
    }

    /// Puts one crop of the plant at `place` on the ground there.
    fn harvest(&mut self, place: Place) {
        let Some(mut plant) = self.world.feature(place).cloned() else { return };
        let FeatureKind::Plant { harvests } = plant.kind else { return };
        let crop = self.world.new_item(ItemSpec::herb(&plant.name), 1);
        plant.kind = FeatureKind::Plant { harvests: harvests.saturating_sub(1) };
        self.world.set_feature(place, (harvests > 1).then_some(plant));
        self.world.drop_item(place, crop);
    }

    pub(crate) fn wear(&mut self, hero: CreatureId, name: &str) -> Result<(), String> {
        let item = self.world[hero].item_called(name, ItemKind::all())?;
        let gear = self.world.gear_mut(hero);
        if !gear.is_worn(item.id) {
            let slot = gear
                .slot_for(&item)
                .ok_or_else(|| format!("the {} cannot be worn", item.title()))?;
            gear.put_on(slot, Some(item.id));
            report!(self, Items, hero, " puts on ", item.to_string());
        }
        Ok(())
    }

    pub(crate) fn take_off(&mut self, hero: CreatureId, name: &str) -> Result<(), String> {
        let gear = &self.world[hero].gear;
        let worn =
            find_item(gear.inventory.iter().filter(|item| gear.is_worn(item.id)), name).cloned();
        let item = worn.ok_or_else(|| format!("he wears no `{name}`"))?;
        let gear = self.world.gear_mut(hero);
        while let Some(slot) = gear.slots.iter().position(|slot| slot.item == Some(item.id)) {
            gear.put_on(slot, None);
        }
        report!(self, Items, hero, " takes off ", item.to_string());
        Ok(())
    }

    pub(super) fn handle(
        &mut self,
        action: &mut Action,
        how: Handling,
        name: &str,
        at: Option<&Target>,
    ) -> Attempt {
        let hero = action.creature;
        if let Handling::Drop | Handling::Sacrifice = how {
            let item = self.world[hero].spare_item(name, how.kinds())?;
            self.part_with(action, item, how == Handling::Sacrifice);
            return Ok(Headway::Finished);
        }
        let item = self.world[hero].item_called(name, how.kinds())?;
        let is_literate = self.world[hero].training.mastery(Skill::Literacy).is_some();
        match item.kind {
            ItemKind::FOOD => return self.eat(action, &item),
            ItemKind::POTION => self.drink(action, &item)?,
            ItemKind::SCROLL | ItemKind::BOOK if !is_literate => {
                return Err("he cannot read".to_owned());
            }
            ItemKind::SCROLL => self.read_scroll(action, &item, at)?,
            ItemKind::BOOK => return self.study(action, &item),
            ItemKind::TOOL => return self.use_tool(action, &item),
            _ => return self.wear(hero, name).map(|()| Headway::Needless),
        }
        Ok(Headway::Finished)
    }

    fn part_with(&mut self, action: &mut Action, item: Item, is_sacrifice: bool) {
        let (hero, here) = (action.creature, action.from);
        action.outcome =
            ActionResult::Did(if is_sacrifice { "makes a sacrifice" } else { "drops something" });
        if let Some(shop) = self.world.shop_at(here).filter(|_| !is_sacrifice)
            && let Err(why) = self.sell(hero, shop, &item)
        {
            return report!(self, Items, hero, " keeps it: ", &why);
        }
        report!(
            self,
            Items,
            hero,
            if is_sacrifice { " sacrifices " } else { " drops " },
            item.to_string()
        );
        self.world.gear_mut(hero).remove(item.id);
        if !is_sacrifice {
            self.world.drop_item(here, item);
        } else if let Some(god) = self.world.god_for(hero, None) {
            self.world.offer(hero, &item, god);
        }
    }

    /// Takes the tool in hand, and calls its function once in each action for as long as that asks.
    fn use_tool(&mut self, action: &mut Action, tool: &Item) -> Attempt {
        let hero = action.creature;
        let function = self.world.use_of(tool).and_then(|declared| declared.function.clone());
        let function =
            function.ok_or_else(|| format!("the {} has no `Use` function", tool.title()))?;
        let has_started = std::mem::replace(&mut self.world.play_mut().task.work, 1) > 0;
        if !has_started {
            self.wear(hero, &tool.title())?;
            report!(self, Items, hero, " uses ", tool.to_string());
        }
        action.outcome = ActionResult::Did("uses a tool");
        let answer = self.call_for_hero(Hook::Tool {
            function,
            has_started,
            tool: tool.id,
            creature: hero,
        })?;
        Ok(if answer == Answer::Number(CONTINUE) { Headway::Continues } else { Headway::Finished })
    }

    /// Adds to the work that he has done on the step in hand. Whether that makes `needed`.
    fn toil(&mut self, amount: i64, needed: i64) -> bool {
        let work = &mut self.world.play_mut().task.work;
        *work = work.saturating_add(amount);
        *work >= needed
    }

    fn eat(&mut self, action: &mut Action, food: &Item) -> Attempt {
        let hero = action.creature;
        let has_begun = self.world.play_mut().task.work > 0;
        let (whole, bite) = self.world.meal_in(food);
        let nature = self.world[hero].nature_mut();
        if !has_begun && nature.nutrition > nature.stomach.saturating_mul(FULL) {
            return Err("he is too full to eat".to_owned());
        }
        nature.nutrition = narrow(i64::from(nature.nutrition) + 10 * bite);
        action.outcome = ActionResult::Did("eats");
        if !self.toil(bite, whole) {
            return Ok(Headway::Continues);
        }
        report!(self, Items, hero, " eats a ", food.title());
        self.world.take_one(hero, food);
        Ok(Headway::Finished)
    }

    /// A book takes twenty times its worth in work, and each action does his Learning and Literacy.
    fn study(&mut self, action: &mut Action, book: &Item) -> Attempt {
        let hero = action.creature;
        let spell = self.world.content.spell(&book.stock_id());
        let spell =
            spell.ok_or_else(|| format!("the spell of the {} is not known", book.title()))?;
        let pace: i64 = formulas::reading_speed(&self.world[hero]);
        action.outcome = ActionResult::Did("reads a book");
        if !self.toil(pace.max(1), 20 * i64::from(book.base_worth)) {
            return Ok(Headway::Continues);
        }
        report!(self, Magic, hero, " learns ", &spell.name, " from a book");
        self.world[hero].training_mut().learn_spell(&spell);
        self.world.take_one(hero, book);
        Ok(Headway::Finished)
    }
}
