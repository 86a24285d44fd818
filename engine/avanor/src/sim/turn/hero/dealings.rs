//! The hero's dealings with creatures and objects, which is where a world's scripts answer him.

use watchpost_core::{
    explanation::Topic,
    name::{Name, is_named},
};

use super::{Attempt, Headway, Sim, report};
use crate::sim::{
    Action, ActionResult, Answer, CreatureId, FeatureKind, Holder, Hook, Item, ItemKind, LuaEvent,
    Place, Question, Target,
};

impl Sim<'_> {
    /// Calls a script on the hero's account. If it fails, so does his step.
    pub(super) fn call_for_hero(&mut self, hook: Hook) -> Result<Answer, String> {
        let (logged, what) = (self.log.events.len(), hook.describe(self.world));
        let answer = self.call(hook);
        if answer != Answer::Unanswered {
            return Ok(answer);
        }
        let error = self.log.events[logged..].iter().rfind(|event| event.topic == Topic::Error);
        Err(match error {
            Some(error) => error.text.to_string(),
            None if self.hooks.has_scripts() => {
                format!("{what} is not defined, or is switched off")
            }
            None => format!("{what} is in the world's scripts, which are not attached"),
        })
    }

    /// Calls the handler of a place that the hero's step takes him through.
    pub(in crate::sim::turn) fn call_as_hero_passes(&mut self, hook: Hook) {
        let step = self.world.play.as_ref().and_then(|play| play.answering);
        if let (Err(why), Some((index, _))) = (self.call_for_hero(hook), step)
            && !self.world.play_mut().is_stopped()
        {
            self.stop_step(index, &why);
        }
    }

    pub(super) fn talk(&mut self, action: &mut Action, target: &Target) -> Attempt {
        let hero = action.creature;
        let other = self.target(hero, target)?;
        if self.walk_up_to(action, other)? == Headway::Continues {
            return Ok(Headway::Continues);
        }
        report!(self, Script, hero, " talks to ", self.world.who(other));
        action.outcome = ActionResult::Did("talks");
        match self.world[other].nature.handler.clone() {
            Some(function) => {
                _ = self.call_for_hero(Hook::Event {
                    function,
                    event: LuaEvent::Chat,
                    creature: other,
                    other: Some(hero),
                })?;
            }
            None => {
                report!(
                    self,
                    Script,
                    other,
                    " has no event handler, and nothing of its own to say"
                );
            }
        }
        Ok(Headway::Finished)
    }

    pub(super) fn give(&mut self, action: &mut Action, name: &str, to: &Target) -> Attempt {
        let hero = action.creature;
        let (gift, other) =
            (self.world[hero].spare_item(name, ItemKind::all())?, self.target(hero, to)?);
        if self.walk_up_to(action, other)? == Headway::Continues {
            return Ok(Headway::Continues);
        }
        report!(self, Items, hero, " offers ", gift.to_string(), " to ", self.world.who(other));
        action.outcome = ActionResult::Did("gives");
        let is_gold = gift.is(ItemKind::MONEY);
        if let Some(shop) = self.world.shop_of(other) {
            if is_gold {
                self.pay(hero, other);
            } else if let Err(why) = self.sell(hero, shop, &gift) {
                report!(self, Items, hero, " keeps it: ", &why);
            } else if let Some(sold) = self.world.gear_mut(hero).remove(gift.id) {
                self.world.receive(other, sold, None);
            }
            return Ok(Headway::Finished);
        }
        let Some(function) = self.world[other].nature.handler.clone() else {
            report!(self, Items, other, " has no event handler, and does not take it");
            return Ok(Headway::Finished);
        };
        // Gold stays in his purse. Anything else is in nobody's hands while the handler runs.
        if !is_gold && let Some(offered) = self.world.gear_mut(hero).remove(gift.id) {
            self.world.in_making.push(offered);
        }
        let answer = self.call_for_hero(Hook::Gift {
            function,
            creature: other,
            giver: hero,
            item: gift.id,
        });
        if let Some(left) = self.world.take_from(Holder::Maker, gift.id)
            && !answer.as_ref().is_ok_and(|&answer| self.world.is_yes(answer))
        {
            report!(self, Items, other, " does not take it");
            self.hand_back(hero, left);
        }
        answer.map(|_| Headway::Finished)
    }

    fn hand_back(&mut self, hero: CreatureId, item: Item) {
        if self.world[hero].alive {
            self.world.gear_mut(hero).add(item);
        } else {
            self.world.drop_item(self.world[hero].place, item);
        }
    }

    /// Opens or shuts a door from beside it, or goes onto anything else and uses it.
    pub(super) fn use_object(&mut self, action: &mut Action, place: Place) -> Attempt {
        let hero = action.creature;
        let object = self.world.feature(place).cloned();
        let object = object.ok_or_else(|| {
            format!("there is nothing to use at {}", self.world.name_place(place))
        })?;
        if let FeatureKind::Door { open } = object.kind {
            if self.walk_beside(action, place)? == Headway::Continues {
                return Ok(Headway::Continues);
            }
            if open {
                self.shut_door(action, place);
            } else {
                _ = self.move_hero(action, place, false);
            }
            return Ok(Headway::Finished);
        }
        if self.walk_to(action, place)? == Headway::Continues {
            let is_teleported =
                matches!(object.kind, FeatureKind::Teleport { .. }) && action.chosen == place;
            return Ok(if is_teleported { Headway::Finished } else { Headway::Continues });
        }
        match (self.world.uses.objects.get(&place).cloned(), object.kind) {
            (_, FeatureKind::Stairs { .. }) => self.take_stairs(action),
            (_, FeatureKind::Teleport { .. }) => return Ok(Headway::Needless),
            (Some(function), _) => {
                report!(self, Script, hero, " uses ", &object.name, " at ", place);
                action.outcome = ActionResult::Did("uses an object");
                self.call_for_hero(Hook::Use { function, creature: hero, place })?;
            }
            (None, _) => {
                return Err(format!(
                    "the {} at {} has no script",
                    object.name,
                    self.world.name_place(place)
                ));
            }
        }
        Ok(Headway::Finished)
    }

    pub(super) fn pay_here(&mut self, action: &mut Action) {
        action.outcome = ActionResult::Did("pays");
        if let Some(shop) = self.world.shop_at(action.from) {
            self.pay(action.creature, shop.keeper);
        } else {
            report!(self, Items, action.creature, " can pay only in a shop");
        }
    }

    /// Gives a script's question the next answer of the hero's step. Outside a step it gets its first
    /// choice, as it does from any other key. A step that has no such answer stops.
    pub(crate) fn answer(&mut self, question: Question) -> Option<Name> {
        let Some((index, used)) = self.world.play.as_ref().and_then(|play| play.answering) else {
            return Some(question.choices.first().map(|(key, _)| key.clone()).unwrap_or_default());
        };
        let play = self.world.play_mut();
        let written = play.steps[index].answers.get(used).cloned();
        let chosen = written.as_ref().and_then(|written| {
            let choices = || question.choices.iter();
            let is_part = |(key, _): &&(Name, Name)| {
                key.contains(' ') && key.to_lowercase().contains(&written.to_lowercase())
            };
            let exact =
                choices().find(|(key, label)| is_named(key, written) || is_named(label, written));
            exact.or_else(|| choices().find(is_part).filter(|_| written.len() > 1))
        });
        if let Some((key, _)) = chosen {
            play.answering = Some((index, used + 1));
            return Some(key.clone());
        }
        let keys: Vec<_> = question.choices.iter().map(|(key, _)| format!("\"{key}\"")).collect();
        let lack = written.map_or("the step has no answer to it".to_owned(), |written| {
            format!("\"{written}\" is no answer to it")
        });
        let why = format!(
            "he is asked “{}”, and {lack}; `answers` may give {}",
            question.text,
            keys.join(" or ")
        );
        play.unanswered = Some(question);
        self.stop_step(index, &why);
        None
    }
}
