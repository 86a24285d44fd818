//! Making a hero as the game does, and changing him as a scenario asks.

use std::sync::Arc;

use watchpost_core::{dice::Dice, name::Name, simulation::ActorId};

use super::{Profession, Race, Site, kits};
use crate::sim::{
    AiFlags, BodyPart, Classes, Controller, Creature, CreatureId, FlagCause, Item, ItemKind, Look,
    Mind, Place, Proficiency, Rect, Sim, Skill, Slot, Stat, Switch, Wanted, World, formulas,
    narrow,
};

const BODY: [BodyPart; 14] = {
    use BodyPart::{
        Body, Boots, Cloak, Gloves, Hand, Head, Launcher, LightSource, Missile, Neck, Ring, Tool,
    };
    [
        Head,
        Neck,
        Body,
        Cloak,
        Hand,
        Hand,
        Ring,
        Ring,
        Gloves,
        Boots,
        LightSource,
        Tool,
        Launcher,
        Missile,
    ]
};
const SKILLS_OF_ALL: [Skill; 4] =
    [Skill::FirstAid, Skill::DetectTrap, Skill::CreateTrap, Skill::Climbing];
/// The template of the bard's companion.
const DOG: &str = "dog";

/// Who is to play a scenario. What is `None` is left as the game, or the save, has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeroPlan {
    pub race: Option<Race>,
    pub profession: Option<Profession>,
    pub is_female: bool,
    /// The hero of a save, who takes the place of a new one.
    pub brought: Option<Arc<Creature>>,
    pub name: Option<Name>,
    pub level: Option<i32>,
    pub gold: Option<i32>,
    /// This is his pool of HP before Toughness scales it.
    pub hp: Option<i32>,
    pub stats: Vec<(Stat, i32)>,
    /// These are the ids of more items. He wears each that can be worn, in place of what he had.
    pub gear: Vec<Name>,
    pub at: Option<Site>,
}

impl HeroPlan {
    /// Whether it asks for somebody other than a hero that the world has already.
    fn wants_another(&self) -> bool {
        self.race.is_some() || self.profession.is_some() || self.brought.is_some()
    }
}

impl Creature {
    /// How the hero's stomach feels.
    pub fn hunger(&self) -> &'static str {
        match (self.nature.nutrition - 1) / self.nature.stomach.max(1) {
            14.. => "overfed",
            10.. => "satiated",
            8.. => "fed",
            6.. => "hungry",
            4.. => "very hungry",
            _ => "starving",
        }
    }

    pub fn gold(&self) -> i64 {
        let purses = self.gear.inventory.iter().filter(|item| item.is(ItemKind::MONEY));
        purses.map(|purse| i64::from(purse.quantity)).sum()
    }
}

impl World {
    /// Makes a creature's gold this much. Ten of the hero's coins weigh one unit.
    pub(crate) fn set_gold(&mut self, id: CreatureId, amount: i64) {
        let before = self[id].gold();
        while let Some(purse) = self[id].gear.inventory.iter().find(|item| item.is(ItemKind::MONEY))
        {
            let purse = purse.id;
            self.gear_mut(id).remove(purse);
        }
        if amount > 0 {
            let purse = self.make_gold(narrow(amount));
            self.gear_mut(id).add(purse);
        }
        if self[id].is_hero() {
            let gear = self.gear_mut(id);
            gear.load = narrow(i64::from(gear.load) + amount / 10 - before / 10);
        }
    }

    /// Takes a creature up to a level, as if it had earned the experience.
    pub(crate) fn raise_to_level(&mut self, id: CreatureId, level: i32) {
        while self[id].level < level {
            self[id].experience = narrow(formulas::next_level_at::<i64>(&self[id])).into();
            let mut rng = self.rng().clone();
            self[id].gain_level(&mut rng);
            *self.rng() = rng;
        }
    }
}

impl Sim<'_> {
    /// Gives the world the hero that `plan` describes. `start` is where a new one begins, if the
    /// plan does not say.
    pub(crate) fn cast_hero(
        &mut self,
        plan: &HeroPlan,
        start: Option<Place>,
    ) -> Result<CreatureId, String> {
        let own = self.world.hero().map(|hero| (hero.id, hero.place));
        let asked = plan.at.as_ref().map(|site| site.find(self.world)).transpose()?;
        let id = match own {
            Some((id, here)) if !plan.wants_another() => {
                if let Some(place) = asked.filter(|&place| place != here) {
                    let free = self.room_at(place)?;
                    self.world.relocate(id, free);
                }
                id
            }
            _ => {
                if let Some((id, _)) = own {
                    self.world.bury(id);
                }
                let place = asked.or(own.map(|(_, place)| place)).or(start);
                let place =
                    self.room_at(place.ok_or(
                        "there is no free cell for the hero to start on; give him an `at`",
                    )?)?;
                match &plan.brought {
                    Some(hero) => self.bring(hero, place)?,
                    None => self.bear(plan, place)?,
                }
            }
        };
        self.adjust(id, plan)?;
        Ok(id)
    }

    /// Somebody may stand on a cell in one seed and not in another, so one beside it will do.
    fn room_at(&self, place: Place) -> Result<Place, String> {
        let is_taken = self.world.creature_at(place).is_some();
        let beside =
            place.cell.neighbours().map(|cell| place.location.at(cell)).filter(|_| is_taken);
        let free = std::iter::once(place)
            .chain(beside)
            .find(|&place| self.world.has_place(place) && self.world.is_free(place));
        free.ok_or_else(|| {
            format!("the hero cannot stand at {} in {}", place.cell, self.world[place.location].id)
        })
    }

    fn bear(&mut self, plan: &HeroPlan, place: Place) -> Result<CreatureId, String> {
        let (race, profession) =
            (plan.race.unwrap_or_default(), plan.profession.unwrap_or_default());
        let mut hero = Creature::blank(CreatureId { guid: ActorId(0), slot: 0 }, place);
        hero.mind.controller = Controller::Hero;
        let class = self
            .world
            .content
            .class(self.world.content.class_named("human").unwrap_or(Classes::HUMAN));
        let rng = self.world.rng();
        let favoured = if plan.is_female { Stat::Dexterity } else { Stat::Strength };
        for stat in Stat::ALL {
            let [born, trained] =
                [race.stats(), profession.stats()].map(|stats| stats[stat as usize]);
            let rolled = Dice::new(1, 4, born + trained + i64::from(stat == favoured)).roll(rng);
            hero.stats.set(stat, rolled.max(1));
            let sides = if (race, stat) == (Race::HalfOrc, Stat::Willpower) { 4 } else { 8 };
            hero.nature_mut().stat_caps.set(stat, Dice::new(1, sides, born + 10).roll(rng));
        }
        let nature = hero.nature_mut();
        (nature.name, nature.look, nature.class) = ("hero".into(), Look::new('@', 15), class);
        (nature.dv, nature.pv, nature.to_hit) =
            (rng.between(1, 3), rng.between(0, 1), rng.between(1, 4));
        (nature.dice, nature.throwing_range, nature.weight) = (Dice::new(1, 2, 0), 5, 1000);
        (nature.stomach, nature.nutrition) = (1000, 10_000);
        hero.rolled_hp = narrow(formulas::hero_starting_hp(&hero));
        hero.rolled_pp = narrow(formulas::hero_starting_pp(&hero));
        let training = hero.training_mut();
        training.combat_skills = Arc::clone(&self.world.content.combat_skills);
        for &skill in SKILLS_OF_ALL.iter().chain(race.skills()).chain(profession.skills()) {
            training.skills[skill as usize] = Some(1);
        }
        Arc::make_mut(&mut hero.gear).slots = BODY.map(|part| Slot { part, item: None }).into();
        let id = self.world.admit(hero).map_err(|error| error.0)?;
        self.outfit_hero(id, race, profession);
        if profession == Profession::Bard {
            self.give_dog(id);
        }
        Ok(id)
    }

    fn outfit_hero(&mut self, id: CreatureId, race: Race, profession: Profession) {
        self.world.gear_mut(id).begin_outfit();
        let clothes = if self.world.rng().chance(1, 2) { "clothes" } else { "robe" };
        for sort in kits::worn(race, profession).split(' ').chain([clothes]) {
            let Some(mut item) = self.item_named(sort, kits::worth(profession, sort)) else {
                continue;
            };
            if item.is(ItemKind::MISSILE) {
                item.quantity = self.world.rng().between(10, 19);
            }
            if let Some(skill) = item.skill.filter(|_| item.is(ItemKind::WEAPON)) {
                *self.world[id].training_mut().proficiency_mut(skill) = Proficiency::at_level(2);
            }
            let slot = self.world[id].gear.empty_slot_for(&item);
            self.world.receive(id, item, slot);
        }
        for (kind, name) in kits::carried(profession, self.world.rng()) {
            let item = match self.world.content.items.fixed_named(kind, name).cloned() {
                Some(fixed) => Some(self.world.make_fixed(&fixed)),
                None if name.is_empty() => self.make_item(&Wanted::ordinary(kind)),
                None => None,
            };
            if let Some(item) = item {
                _ = self.world.receive(id, item, None);
            }
        }
        // The game works these out before what he wears counts.
        let hero = &mut self.world[id];
        (hero.hp, hero.pp) = (hero.max_hp(), hero.max_pp());
        hero.nature_mut().base_exp = formulas::birth_exp(hero) * 6 / 10;
        let are_dead = self.world.rules.has(Switch::EmptySlotsDead);
        self.world.gear_mut(id).end_outfit(are_dead);
        let gold = 2000 + self.world.rng().between(15, 24);
        self.world.set_gold(id, gold.into());
    }

    /// Makes an item by its type or its id, as in `long_sword` or `potion of heroism`.
    fn item_named(&mut self, name: &str, worth: std::ops::RangeInclusive<i64>) -> Option<Item> {
        let tables = &self.world.content.items;
        let prefixes = [
            ("potion of ", ItemKind::POTION),
            ("scroll of ", ItemKind::SCROLL),
            ("book of ", ItemKind::BOOK),
        ];
        let prefixed = prefixes
            .into_iter()
            .find_map(|(prefix, kind)| Some((name.strip_prefix(prefix)?, kind)));
        let (id, kinds) = prefixed.unwrap_or((name, ItemKind::all()));
        let id = id.trim().replace(' ', "_");
        let sort = tables.type_named(&id);
        if let Some(design) = sort.and_then(|sort| tables.design(kinds, sort)) {
            return self.make_item(&Wanted { kinds: design.kind, sort, worth });
        }
        // Version 85's scripts name an item by its class, as in `XGlamdring`.
        let by_class = || tables.fixed_named(kinds, id.strip_prefix('x')?);
        let fixed = tables.fixed_named(kinds, &id).or_else(by_class)?.clone();
        Some(self.world.make_fixed(&fixed))
    }

    fn give_dog(&mut self, master: CreatureId) {
        let Place { location, cell } = self.world[master].place;
        let Some(template) = self.world.bestiary.get(DOG).cloned() else { return };
        let Some(place) =
            self.world.random_free_place(location, Rect::sized(cell.x - 1, cell.y - 1, 2, 2))
        else {
            return;
        };
        let Ok(dog) = self.spawn(&template, place, &Name::default()) else { return };
        let prey = "kobold goblin undead insect blob canine feline rat reptile orc".split(' ');
        let enemies = prey.filter_map(|class| self.world.content.class_named(class)).collect();
        let mind = &mut self.world[dog].mind;
        (mind.companion, mind.enemy_classes) = (Some(master), enemies);
        let flags = mind.flags | AiFlags::ALLOW_MOVE_OUT | AiFlags::PEACEFUL;
        self.set_flags(dog, flags, FlagCause::Call("a new bard's game".into()), None);
    }

    /// His items get ids of this world, and he forgets whom he knew in the other.
    fn bring(&mut self, saved: &Creature, place: Place) -> Result<CreatureId, String> {
        let mut hero = Creature {
            place,
            mind: Mind::new(Controller::Hero, saved.mind.flags),
            ..saved.clone()
        };
        hero.ailments.iter_mut().for_each(|ailment| ailment.cause = None);
        hero.nature_mut().spawn = None;
        hero.training_mut().combat_skills = Arc::clone(&self.world.content.combat_skills);
        let gear = Arc::make_mut(&mut hero.gear);
        for (item, old) in gear.inventory.iter_mut().zip(&saved.gear.inventory) {
            *item = self.world.new_stack(Arc::clone(&old.spec), old.quantity);
            let slots = gear.slots.iter_mut().zip(&saved.gear.slots);
            slots
                .filter(|(_, before)| before.item == Some(old.id))
                .for_each(|(slot, _)| slot.item = Some(item.id));
        }
        self.world.admit(hero).map_err(|error| error.0)
    }

    fn adjust(&mut self, id: CreatureId, plan: &HeroPlan) -> Result<(), String> {
        let hero = &mut self.world[id];
        if plan.level.is_some_and(|level| level < hero.level) {
            return Err(format!("the hero is of level {} already", hero.level));
        }
        let pools = (hero.max_hp(), hero.max_pp());
        if let Some(name) = &plan.name {
            hero.nature_mut().name = name.clone();
        }
        for &(stat, points) in &plan.stats {
            hero.stats.set(stat, points.into());
        }
        hero.rolled_hp = plan.hp.unwrap_or(hero.rolled_hp);
        self.world.raise_to_level(id, plan.level.unwrap_or(0));
        if let Some(gold) = plan.gold {
            self.world.set_gold(id, gold.into());
        }
        for name in &plan.gear {
            let item = self.item_named(&name.to_lowercase(), 1..=1000);
            let item = item.ok_or_else(|| format!("there is no item `{name}` to give the hero"))?;
            let gear = self.world.gear_mut(id);
            let slot = gear.slot_for(&item);
            // He is born with it, so the slot is not one that was empty at his birth.
            if let Some(slot) = slot {
                gear.put_on(slot, None);
                gear.empty_at_birth.retain(|&empty| empty != slot);
            }
            gear.add_and_wear(item, slot);
        }
        let hero = &mut self.world[id];
        if pools != (hero.max_hp(), hero.max_pp()) {
            (hero.hp, hero.pp) = (hero.max_hp(), hero.max_pp());
        }
        Ok(())
    }
}
