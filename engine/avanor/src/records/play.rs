//! Converts the hero's scenario to and from the newest records.

use std::sync::Arc;

use watchpost_core::{
    lua::Value,
    scenario::StepState,
    stored_enums, stored_structs,
    wpsave::{Loaded, Stored, WpsaveError},
};

use super::v3;
use crate::{
    Casting,
    play::{read_hero, read_step},
    sim::{Bill, Crafts, ItemUse, Play, PlayStep, Question, Recipe, Task, Uses},
};

stored_structs! {
    v3;
    Play { hero, steps, results, task, idle, answering, unanswered, hero_has_died, bills }
    Task { began, actions, hindered, target, route, work }
    Question { text, choices }
    Uses { objects, altars, items, plant_kinds, gods, saved_quests }
    ItemUse { function, effect, meal, grade }
    Recipe { first, second, result }
    Crafts { remembered, held, nutrition, cooked, recipes, distillates, known_recipes, favour, patrons }
    Bill { unpaid, debt, interest, has_left_owing }
}

stored_enums! {
    v3;
    StepState { Pending, Done, Failed(why), Stopped(why) }
}

impl Stored<v3::Value> for PlayStep {
    fn store(&self) -> v3::Value {
        self.fields.store()
    }

    fn load(record: v3::Value) -> Loaded<Self> {
        read_step(&Value::load(record)?).map_err(WpsaveError::damaged)
    }
}

impl Stored<v3::Casting> for Box<Casting> {
    fn store(&self) -> v3::Casting {
        let brought = self.hero.iter().filter_map(|(_, plan)| plan.brought.as_ref());
        v3::Casting {
            hero: self.hero.as_ref().map(|(fields, _)| fields.store()),
            brought: brought.map(Arc::store).collect(),
            steps: self.steps.store(),
        }
    }

    fn load(mut record: v3::Casting) -> Loaded<Self> {
        let mut hero = None;
        if let Some(fields) = Option::<Value>::load(record.hero)? {
            let mut plan = read_hero(&fields).map_err(WpsaveError::damaged)?;
            plan.brought = Stored::load(record.brought.pop())?;
            hero = Some((fields, plan));
        }
        Ok(Self::new(Casting { hero, steps: Stored::load(record.steps)? }))
    }
}
