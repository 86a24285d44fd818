//! Tools, meals, alchemy and gods: what scripts declare for the hero, and what comes of using it.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{Hash, Hasher},
    sync::Arc,
};

use watchpost_core::{name::Name, simulation::ActorId};

use crate::sim::{
    CreatureId, Item, ItemId, ItemKind, ItemSpec, ItemType, Place, Skill, World, narrow,
};

/// An offering on an altar is worth this many times more.
const ALTAR_FACTOR: i64 = 3;

/// What a world declares of an item that matters only when the hero uses it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ItemUse {
    /// This is its `Use`, `OnDrink` or `OnRead` function.
    pub function: Option<Name>,
    /// This is a scroll's effect, whether or not monsters read it.
    pub effect: Option<Name>,
    /// A food holds this much nutrition, of which he eats this much in one action.
    pub meal: Option<(i32, i32)>,
    /// A potion of one grade is mixed from two of the grade below.
    pub grade: i32,
}

/// What a world's scripts have declared that only the hero puts to use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// Each scripted object calls this function when it is used.
    pub objects: BTreeMap<Place, Name>,
    /// Each altar belongs to this god.
    pub altars: BTreeMap<Place, Name>,
    pub items: BTreeMap<(ItemKind, Name), ItemUse>,
    /// Each kind of plant distils into potions of these grades.
    pub plant_kinds: Vec<(Name, Vec<i32>)>,
    pub gods: Vec<Name>,
    /// The status of each quest, for a save of the game's that has no scripts to keep them.
    pub saved_quests: BTreeMap<Name, i32>,
}

/// These are declared with the objects and items, which a state's hash covers already.
impl Hash for Uses {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Two potions, and the one that they make.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Recipe {
    pub first: Name,
    pub second: Name,
    pub result: Name,
}

/// What has come of using tools, of alchemy and of offerings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Crafts {
    pub remembered: BTreeMap<(ItemId, Name), i32>,
    /// Each of these tools holds an item that it is working on.
    pub held: BTreeMap<ItemId, ItemId>,
    /// A script has changed the nutrition of these foods.
    pub nutrition: BTreeMap<ItemId, i32>,
    pub cooked: BTreeSet<ItemId>,
    /// The game deals these out anew for each game. Here that waits until a script asks for one.
    pub recipes: Vec<Recipe>,
    /// Each species is dealt its potion in the same way.
    pub distillates: BTreeMap<Name, Name>,
    pub known_recipes: BTreeSet<(ActorId, Recipe)>,
    pub favour: BTreeMap<(ActorId, Name), i32>,
    pub patrons: BTreeMap<ActorId, Name>,
}

impl World {
    pub(crate) fn uses_mut(&mut self) -> &mut Uses {
        Arc::make_mut(&mut self.state.uses)
    }

    pub(crate) fn crafts_mut(&mut self) -> &mut Crafts {
        Arc::make_mut(&mut self.state.crafts)
    }

    pub(crate) fn use_of(&self, item: &ItemSpec) -> Option<&ItemUse> {
        self.uses.items.get(&(item.kind, item.content_id.clone()))
    }

    /// How much nutrition a food holds, and how much of that the hero eats in one action.
    pub(crate) fn meal_in(&self, food: &Item) -> (i64, i64) {
        let by_weight = |whole: i64| (whole, whole * 20 / i64::from(food.weight).max(1));
        let stock = ItemType::all().find(|(_, sort)| *sort == food.sort).map(|(name, _)| name);
        let (whole, bite) = match (self.use_of(food).and_then(|declared| declared.meal), stock) {
            (Some((whole, 0)), _) => by_weight(whole.into()),
            (Some((whole, bite)), _) => (whole.into(), bite.into()),
            (_, Some("LARGERATION")) => by_weight(400),
            (_, Some("RATION")) => by_weight(250),
            (_, Some("SMALLRATION")) => by_weight(150),
            (_, Some("ELVISHWAYBREAD")) => by_weight(700),
            (_, Some("CORPSE")) => {
                (10 * i64::from(food.base_worth), 10 * i64::from(food.base_worth) / 3)
            }
            (_, Some("HERB")) => (15, 100),
            _ => (100, 100),
        };
        let whole = self.crafts.nutrition.get(&food.id).map_or(whole, |&set| set.into());
        (whole, bite.min(whole).max(1))
    }

    pub(crate) fn grade_of(&self, potion: &Name) -> i32 {
        self.uses.items.get(&(ItemKind::POTION, potion.clone())).map_or(0, |potion| potion.grade)
    }

    fn potions_of_grades(&self, is_wanted: impl Fn(i32) -> bool) -> Vec<Name> {
        let potions = self.uses.items.iter().filter(|((kind, _), _)| *kind == ItemKind::POTION);
        potions
            .filter(|(_, potion)| is_wanted(potion.grade))
            .map(|((_, id), _)| id.clone())
            .collect()
    }

    /// Each potion above the first grade has one recipe, while there are unused pairs to make it from.
    pub(crate) fn recipes(&mut self) -> &[Recipe] {
        if self.crafts.recipes.is_empty() {
            for result in self.potions_of_grades(|grade| grade > 1) {
                let below = self.grade_of(&result) - 1;
                let parts = self.potions_of_grades(|grade| grade == below);
                let pairs =
                    parts.iter().flat_map(|first| parts.iter().map(move |second| (first, second)));
                let is_free = |&(first, second): &(&Name, &Name)| {
                    let mut dealt = self.crafts.recipes.iter();
                    first != second
                        && !dealt.any(|other| (&other.first, &other.second) == (first, second))
                };
                let free: Vec<_> = pairs.filter(is_free).collect();
                if let Some(&(first, second)) = self.rng().pick(&free) {
                    let recipe = Recipe { first: first.clone(), second: second.clone(), result };
                    self.crafts_mut().recipes.push(recipe);
                }
            }
        }
        &self.crafts.recipes
    }

    /// The potion that a species of plant distils into. No two species give the same one.
    pub(crate) fn distillate(&mut self, species: &Name) -> Option<Name> {
        if let Some(potion) = self.crafts.distillates.get(species) {
            return Some(potion.clone());
        }
        let plant = self.content.items.plants.iter().find(|plant| plant.id == *species)?;
        let mut kinds = self.uses.plant_kinds.iter();
        let (_, grades) = kinds.find(|(id, _)| *id == plant.kind || plant.kind.is_empty())?;
        let mut potions = self.potions_of_grades(|grade| grades.contains(&grade));
        potions.retain(|potion| !self.crafts.distillates.values().any(|taken| taken == potion));
        let potion = self.rng().pick(&potions)?.clone();
        self.crafts_mut().distillates.insert(species.clone(), potion.clone());
        Some(potion)
    }

    pub(crate) fn favour(&self, who: ActorId, god: &Name) -> i32 {
        self.crafts.favour.get(&(who, god.clone())).copied().unwrap_or(0)
    }

    pub(crate) fn set_favour(&mut self, who: ActorId, god: Name, favour: i64) {
        self.crafts_mut().favour.insert((who, god), narrow(favour));
    }

    /// The god who would get an offering: the altar's, the one named, the giver's patron, or else the
    /// one who likes the giver best.
    pub(crate) fn god_for(&self, giver: CreatureId, named: Option<Name>) -> Option<Name> {
        let fondest = || self.uses.gods.iter().rev().max_by_key(|god| self.favour(giver.guid, god));
        let chosen =
            named.or_else(|| self.crafts.patrons.get(&giver.guid).or_else(fondest).cloned());
        self.uses.altars.get(&self[giver].place).cloned().or(chosen)
    }

    /// Adds the favour that an offering earns.
    pub(crate) fn offer(&mut self, giver: CreatureId, item: &Item, god: Name) {
        let each = if item.is(ItemKind::MONEY) { 1 } else { item.worth() };
        let worth = each.saturating_mul(item.quantity.into()).max(0).isqrt() + 1;
        let piety = self[giver].training.level(Skill::Religion) / 4 + 1;
        let factor =
            if self.uses.altars.contains_key(&self[giver].place) { ALTAR_FACTOR } else { 1 };
        let favour = i64::from(self.favour(giver.guid, &god)) + worth * piety * factor;
        self.set_favour(giver.guid, god, favour);
    }
}
