//! What the hero can be told to do at this moment, as steps that a front end can offer.

use watchpost_core::{lua::Value, name::Name};

use crate::sim::{COMPASS, Creature, FeatureKind, Item, ItemKind, Place, World};

/// A step, with the words that offer it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub step: Value,
}

impl Choice {
    fn new<'a>(
        label: impl Into<String>,
        fields: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Self {
        Self { label: label.into(), step: Value::record(fields) }
    }
}

/// Several choices under one title.
pub type ChoiceGroup = (&'static str, Vec<Choice>);

impl World {
    /// A cell as a scenario writes it.
    pub fn site_of(&self, place: Place) -> Value {
        Value::list([
            self[place.location].id.clone().into(),
            place.cell.x.into(),
            place.cell.y.into(),
        ])
    }

    /// What a scenario calls a creature.
    pub(super) fn name_for(&self, creature: &Creature) -> Name {
        let names = [&creature.nature.name, &creature.nature.template];
        let finds_it =
            |name: &&Name| self.creatures_called(name).iter().any(|other| other.id == creature.id);
        let usable = names.into_iter().filter(finds_it);
        usable.min_by_key(|name| self.creatures_called(name).len()).unwrap_or(names[0]).clone()
    }

    /// The fields that name `other` under `key`. They say where it is if a namesake is nearer.
    fn naming<'a>(&self, hero: &Creature, key: &'a str, other: &Creature) -> Vec<(&'a str, Value)> {
        let name = self.name_for(other);
        let is_nearest = self.nearest_called(&name, Some(hero.place)) == Some(other.id);
        let near = (!is_nearest).then(|| ("near", self.site_of(other.place)));
        [(key, name.into())].into_iter().chain(near).collect()
    }

    /// The step that talks to `chosen`, or else to someone beside him. One with a handler comes first.
    pub fn talk_step(&self, hero: &Creature, chosen: Option<&Creature>) -> Option<Value> {
        let cells = hero.place.cell.neighbours().map(|cell| hero.place.location.at(cell));
        let beside = cells.filter_map(|place| self.creature_at(place));
        let nearest = || beside.min_by_key(|other| other.nature.handler.is_none());
        let other = chosen.filter(|other| !other.is_hero()).or_else(nearest)?;
        Some(Value::record(self.naming(hero, "talk", other)))
    }

    /// What he can do with a cell, or with whoever or whatever is on it.
    pub fn choices_at(&self, hero: &Creature, place: Place) -> Vec<Choice> {
        let mut choices = Vec::new();
        let site = self.site_of(place);
        if let Some(other) = self.creature_at(place).filter(|other| !other.is_hero()) {
            let about = |words: &str, verb| {
                Choice::new(
                    format!("{words} {}", other.nature.name),
                    self.naming(hero, verb, other),
                )
            };
            choices.extend([
                about("Talk to", "talk"),
                about("Walk up to", "walk"),
                about("Fight", "fight"),
            ]);
            let is_beside = |(_, way): &(&str, (i32, i32))| {
                hero.place.location.at(hero.place.cell.offset(*way)) == place
            };
            let blow = COMPASS.into_iter().find(is_beside);
            choices
                .extend(blow.map(|(way, _)| Choice::new("Strike once", [("attack", way.into())])));
            if crate::sim::formulas::Shot::of(hero, self.rules).is_some() {
                choices.push(about("Shoot at", "shoot"));
            }
        } else if place != hero.place && (self.is_free(place) || self.feature(place).is_some()) {
            choices.push(Choice::new("Walk here", [("walk", site.clone())]));
        }
        if let Some(object) = self.feature(place) {
            let words = match object.kind {
                FeatureKind::Door { open: true } => Some("Go and shut the door".to_owned()),
                FeatureKind::Door { open: false } => Some("Go and open the door".to_owned()),
                FeatureKind::Stairs { .. } => Some("Take the stairs".to_owned()),
                _ => self.uses.objects.contains_key(&place).then(|| format!("Use {}", object.name)),
            };
            choices.extend(words.map(|words| Choice::new(words, [("use", site)])));
        }
        if place == hero.place {
            let lying = self.pile(place).iter();
            choices.extend(lying.map(|item| {
                Choice::new(format!("Pick up {item}"), [("pick_up", item.title().as_str().into())])
            }));
        }
        choices
    }

    /// What he can give to another creature, or cast or read at it.
    pub fn choices_for(&self, hero: &Creature, other: &Creature) -> [ChoiceGroup; 3] {
        let aimed = |label: String, verb, what: &str, key| {
            Choice::new(
                label,
                [(verb, what.into())].into_iter().chain(self.naming(hero, key, other)),
            )
        };
        let spare = || hero.gear.inventory.iter().filter(|item| !hero.gear.is_worn(item.id));
        let spells = hero.training.spells.iter().map(|known| &known.spell.name);
        let scrolls = spare().filter(|item| item.is(ItemKind::SCROLL));
        [
            (
                "Give",
                spare().map(|item| aimed(item.to_string(), "give", &item.title(), "to")).collect(),
            ),
            ("Cast", spells.map(|spell| aimed(spell.to_string(), "cast", spell, "at")).collect()),
            (
                "Read",
                scrolls.map(|item| aimed(item.to_string(), "read", &item.title(), "at")).collect(),
            ),
        ]
    }
}

impl Creature {
    /// What the hero can do with an item that he has.
    pub fn choices_with(&self, item: &Item) -> Vec<Choice> {
        let is_worn = self.gear.is_worn(item.id);
        let offered = [
            ("Eat", "eat", item.is(ItemKind::FOOD)),
            ("Drink", "drink", item.is(ItemKind::POTION)),
            ("Read", "read", item.is(ItemKind::SCROLL | ItemKind::BOOK)),
            ("Use", "use", item.is(ItemKind::TOOL)),
            ("Wear", "wear", !is_worn && self.gear.slot_for(item).is_some()),
            ("Take off", "take_off", is_worn),
            ("Drop", "drop", !is_worn),
            ("Sacrifice", "sacrifice", !is_worn),
        ];
        let possible = offered.into_iter().filter(|(.., is_possible)| *is_possible);
        possible
            .map(|(label, verb, _)| Choice::new(label, [(verb, item.title().as_str().into())]))
            .collect()
    }

    /// The spells that the hero can cast without naming a target.
    pub fn spell_choices(&self) -> Vec<Choice> {
        let names = self.training.spells.iter().map(|known| &known.spell.name);
        names.map(|name| Choice::new(name.as_str(), [("cast", name.clone().into())])).collect()
    }
}
