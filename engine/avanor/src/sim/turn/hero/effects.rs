//! What potions, scrolls, spells and shots do for the hero.
//!
//! Other creatures use only what heals or attacks, so the rest of version 85's effects are here.

use std::sync::Arc;

use watchpost_core::name::is_named;

use super::Sim;
use crate::sim::{
    Action, ActionResult, Brands, CreatureId, Effect, EffectStep, Harm, Hook, Item, ItemKind,
    PowerDice, Stat, Target,
    formulas::{self, Shot},
    turn::fight::{POTION_POWER, SCROLL_POWER},
};

impl Item {
    /// Its id among version 85's potions, scrolls or books. One from a save has only its name.
    pub(super) fn stock_id(&self) -> String {
        if self.content_id.is_empty() {
            self.name.replace(' ', "_")
        } else {
            self.content_id.to_string()
        }
    }
}

/// The effect with this id in version 85, if no other creature uses it.
fn stock_effect(id: &str) -> Option<Effect> {
    let dice = |count, bonus| PowerDice { count, divisor: 1, bonus };
    let touch = |bonus, brands| {
        EffectStep::Touches(Harm {
            dice: dice(1, bonus),
            brands,
            name: id.replace('_', " ").into(),
        })
    };
    let steps = match id {
        "power" => vec![EffectStep::Restores(dice(3, 20))],
        "restoration" => vec![
            EffectStep::Heals(dice(5, 20)),
            EffectStep::Cures(dice(5, 20)),
            EffectStep::Restores(dice(5, 20)),
        ],
        "heroism" => vec![EffectStep::Inflicts("heroism".into(), dice(2, 5))],
        "cure_poison" => vec![EffectStep::Relieves("poison".into(), dice(1, 5))],
        "cure_disease" => vec![EffectStep::Relieves("disease".into(), dice(1, 3))],
        "see_invisible" => vec![EffectStep::Sustains(id.into())],
        "burning_hands" => vec![touch(5, Brands::FIRE)],
        "ice_touch" => vec![touch(7, Brands::COLD)],
        "drain_life" => vec![touch(9, Brands::DRAIN_LIFE)],
        _ => {
            vec![EffectStep::Sustains(format!("resist_{}", id.strip_suffix("_resistance")?).into())]
        }
    };
    Some(Effect { id: id.into(), steps, ..Effect::default() })
}

impl Sim<'_> {
    fn effect_of(&self, item: &Item) -> Option<Arc<Effect>> {
        let id = item.stock_id();
        let named = self.world.use_of(item).and_then(|declared| declared.effect.as_deref());
        let declared = || {
            self.world.content.effect(named.unwrap_or(if id == "healing" { "heal" } else { &id }))
        };
        let known = item.effect.clone().or_else(declared).filter(|effect| !effect.steps.is_empty());
        known.or_else(|| stock_effect(&id).map(Arc::new))
    }

    /// Uses up a potion or a scroll that a script gives its effect. Whether it is such a one.
    fn consume_by_script(&mut self, action: &mut Action, item: &Item) -> Result<bool, String> {
        let Some(function) = self.world.use_of(item).and_then(|declared| declared.function.clone())
        else {
            return Ok(false);
        };
        let potion = item.is(ItemKind::POTION).then(|| item.content_id.clone());
        let (verb, outcome) = if potion.is_some() {
            ("drinks", ActionResult::Drank)
        } else {
            ("reads", ActionResult::Read)
        };
        self.use_up(action.creature, item, verb);
        action.outcome = outcome;
        self.call_for_hero(Hook::Consume { function, potion, creature: action.creature })?;
        Ok(true)
    }

    pub(super) fn drink(&mut self, action: &mut Action, potion: &Item) -> Result<(), String> {
        if self.consume_by_script(action, potion)? {
            return Ok(());
        }
        let (hero, id) = (action.creature, potion.stock_id());
        let stat = |name: &str| Stat::named(name.strip_prefix("gain_")?);
        let stomach = self.world[hero].nature.stomach;
        match (id.as_str(), self.effect_of(potion)) {
            (_, Some(effect)) => _ = self.work_magic(hero, &effect, POTION_POWER, hero),
            ("water" | "apple_juice" | "orange_juice", _) => {}
            ("weakness", _) => self.world[hero].change_stat(Stat::Strength, -1),
            ("clumsiness", _) => self.world[hero].change_stat(Stat::Dexterity, -1),
            ("poison", _) => self.afflict(hero, "poison", 10, Some(hero)),
            ("bleeding", _) => self.afflict(hero, "wound", 30, Some(hero)),
            ("disease", _) => self.afflict(hero, "disease", 25, Some(hero)),
            ("starvation", _) => {
                self.world[hero].nature_mut().nutrition = stomach.saturating_mul(3);
            }
            ("satiation", _) => {
                let nutrition = &mut self.world[hero].nature_mut().nutrition;
                *nutrition = nutrition.saturating_add(stomach.saturating_mul(7));
            }
            (name, _) if let Some(stat) = stat(name) => self.world[hero].change_stat(stat, 1),
            _ => return Err(format!("what the {} does is not simulated", potion.title())),
        }
        self.use_up(hero, potion, "drinks");
        action.outcome = ActionResult::Drank;
        Ok(())
    }

    /// Whom an effect lands on. One that attacks needs a target, and any other is for himself.
    fn aim(
        &mut self,
        hero: CreatureId,
        effect: &Effect,
        at: Option<&Target>,
    ) -> Result<CreatureId, String> {
        match at {
            Some(target) => self.target(hero, target),
            None if effect.is_bolt() || effect.is_touch() => self
                .nearest_enemy_seen(hero)
                .ok_or_else(|| "he sees no enemy to aim at; name one with `at`".to_owned()),
            None => Ok(hero),
        }
    }

    pub(super) fn read_scroll(
        &mut self,
        action: &mut Action,
        scroll: &Item,
        at: Option<&Target>,
    ) -> Result<(), String> {
        if self.consume_by_script(action, scroll)? {
            return Ok(());
        }
        let hero = action.creature;
        match self.effect_of(scroll) {
            Some(effect) => {
                let target = self.aim(hero, &effect, at)?;
                self.use_up(hero, scroll, "reads");
                self.work_magic(hero, &effect, SCROLL_POWER, target);
            }
            None if scroll.stock_id() == "blink" => {
                self.use_up(hero, scroll, "reads");
                self.blink(hero);
            }
            None => return Err(format!("what the {} does is not simulated", scroll.title())),
        }
        (action.chosen, action.outcome) = (self.world[hero].place, ActionResult::Read);
        Ok(())
    }

    pub(super) fn cast_as_hero(
        &mut self,
        action: &mut Action,
        name: &str,
        at: Option<&Target>,
    ) -> Result<(), String> {
        let hero = action.creature;
        let spells = &self.world[hero].training.spells;
        let known = spells
            .iter()
            .find(|known| is_named(&known.spell.name, name) || is_named(&known.spell.id, name));
        let known = known.cloned().ok_or_else(|| format!("he knows no spell `{name}`"))?;
        let cost =
            formulas::spell_cost::<i64>(&known).filter(|_| !known.spell.effect.steps.is_empty());
        let cost =
            cost.ok_or_else(|| format!("the spell {} is not simulated", known.spell.name))?;
        if cost > self.world[hero].pp {
            return Err(format!(
                "{} takes {cost} PP, and he has {}",
                known.spell.name, self.world[hero].pp
            ));
        }
        let target = self.aim(hero, &known.spell.effect, at)?;
        self.cast(hero, &known, target);
        (action.chosen, action.outcome) = (self.world[hero].place, ActionResult::Cast);
        Ok(())
    }

    pub(super) fn shoot_as_hero(
        &mut self,
        action: &mut Action,
        target: CreatureId,
    ) -> Result<(), String> {
        let hero = &self.world[action.creature];
        let shot =
            Shot::of(hero, self.world.rules).ok_or("he has no missiles ready that he can shoot")?;
        if self.world[target].place.location != hero.place.location {
            return Err(format!("{} is in another location", self.world.who(target)));
        }
        self.shoot(action, &shot, target);
        Ok(())
    }
}
