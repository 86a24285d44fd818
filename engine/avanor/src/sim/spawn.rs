//! Rolling a creature from its template, and posting it.

use std::sync::Arc;

use watchpost_core::{explanation::Log, name::Name, rng::Rng, simulation::ActorId};

use super::{
    AiFlags, Classes, Controller, Creature, CreatureId, FeatureKind, InvalidState, NoScripts,
    Place, Post, Rank, Sim, Slot, Stat, Template, World, formulas, narrow,
};

impl Template {
    /// A creature as it is born, before it has any gear or an id.
    pub fn roll(&self, place: Place, rng: &mut Rng) -> Creature {
        let mut creature = Creature::blank(CreatureId { guid: ActorId(0), slot: 0 }, place);
        for stat in Stat::ALL {
            creature.stats.set(stat, self.stats[stat as usize].value.roll(rng));
        }
        let (stats, nature) = (creature.stats, creature.nature_mut());
        (nature.name, nature.template) = (self.name.clone(), self.id.clone());
        (nature.look, nature.class, nature.dice) =
            (self.look, self.class.clone(), self.damage.value);
        nature.melee_brands.clone_from(&self.melee_brands);
        nature.stat_caps = stats;
        nature.weight = narrow(self.weight.roll(rng));
        nature.resistances.0 = self.resistances.map(|dice| narrow(dice.roll(rng)));
        nature.turn_length = narrow(match self.speed {
            Some(speed) => match speed.roll(rng) {
                ..=0 => 1000,
                speed => 100_000 / speed,
            },
            None => self.turn_length.roll(rng),
        });
        let [dv, pv, to_hit, hp, pp] = [&self.dv, &self.pv, &self.to_hit, &self.hp, &self.pp]
            .map(|dice| narrow(dice.value.roll(rng)));
        (nature.dv, nature.pv, nature.to_hit) = (dv, pv, to_hit);
        (creature.rolled_hp, creature.rolled_pp) = (hp, pp);
        // Full health, but only the unscaled power.
        (creature.hp, creature.pp) = (creature.max_hp(), pp.into());
        creature.nature_mut().base_exp = formulas::birth_exp(&creature);

        let training = creature.training_mut();
        for &(skill, level) in &self.skills {
            training.skills[skill as usize] = Some(level);
        }
        self.spells.iter().for_each(|spell| training.learn_spell(spell));
        Arc::make_mut(&mut creature.gear).slots =
            self.body.iter().map(|&part| Slot { part, item: None }).collect();
        (creature.mind.flags, creature.mind.flag_history) = (self.flags, self.flag_history.clone());
        creature
    }
}

impl Sim<'_> {
    /// Makes and equips a creature on a free cell. An empty `group` is no group.
    pub fn spawn(
        &mut self,
        template: &Template,
        place: Place,
        group: &Name,
    ) -> Result<CreatureId, InvalidState> {
        let id = self.world.admit_bare(template, place, group)?;
        self.outfit(id, template);
        self.world.share_with_siblings(id);
        Ok(id)
    }
}

impl World {
    /// Does what [`Sim::spawn`] does, but no script has a say in the gear.
    pub fn spawn(
        &mut self,
        template: &Template,
        place: Place,
        group: &Name,
    ) -> Result<CreatureId, InvalidState> {
        Sim::new(self, &mut NoScripts, &mut Log::default()).spawn(template, place, group)
    }

    fn admit_bare(
        &mut self,
        template: &Template,
        place: Place,
        group: &Name,
    ) -> Result<CreatureId, InvalidState> {
        let mut creature = template.roll(place, self.rng());
        creature.nature_mut().group = group.clone();
        creature.mind.heads_group = !group.is_empty()
            && !self.living().any(|it| it.mind.heads_group && it.nature.group == *group);
        creature.mind.enemy_classes = if creature.mind.has(AiFlags::PEACEFUL) {
            Classes::empty()
        } else {
            self.content.default_enemies()
        };
        creature.training_mut().combat_skills = Arc::clone(&self.content.combat_skills);
        self.admit(creature)
    }

    /// Creatures come in batches that are much alike. One copy of what they have in common lets a
    /// larger crowd fit in the processor's cache.
    fn share_with_siblings(&mut self, id: CreatureId) {
        const RECENT: usize = 8;
        let (earlier, rest) = self.state.creatures.split_at_mut(id.slot.into());
        let newborn = &mut rest[0];
        for sibling in earlier.iter().rev().take(RECENT) {
            if sibling.training == newborn.training {
                newborn.training = Arc::clone(&sibling.training);
            }
            if sibling.gear == newborn.gear {
                newborn.gear = Arc::clone(&sibling.gear);
            }
            if sibling.nature.group == newborn.nature.group {
                newborn.nature_mut().group = sibling.nature.group.clone();
            }
        }
    }

    /// Gives a creature a post, and tells it of the traps there. Its flags do not change.
    pub(crate) fn station(&mut self, id: CreatureId, post: Post) {
        let traps = self[post.location].features.iter().filter(|(cell, feature)| {
            post.rect.contains(**cell) && matches!(feature.kind, FeatureKind::Trap(_))
        });
        let traps = traps.map(|(&cell, _)| post.location.at(cell)).collect();
        let mind = &mut self[id].mind;
        (mind.post, mind.known_traps) = (post, traps);
    }

    /// Gives a creature the AI of a shop's keeper, and returns the flags that it should now have.
    pub(crate) fn make_shopkeeper(&mut self, id: CreatureId, shop: Post) -> AiFlags {
        let mind = &mut self[id].mind;
        mind.controller = Controller::Shopkeeper { settled: false };
        (mind.post, mind.enemy_classes) = (shop, Classes::empty());
        AiFlags::GUARD_AREA | AiFlags::COWARD | AiFlags::RANDOM_MOVE | AiFlags::PEACEFUL
    }

    /// Adds a template, or replaces the one with its id.
    pub(crate) fn register(&mut self, template: Template) {
        let known = self.bestiary.get(&template.id).map(|known| known.number);
        let number = known.unwrap_or(u32::try_from(self.bestiary.len()).unwrap_or(u32::MAX));
        self.bestiary_mut().insert(template.id.clone(), Template { number, ..template });
    }

    pub(crate) fn templates_of(&self, class: Classes) -> impl Iterator<Item = &Template> {
        self.bestiary.values().filter(move |template| template.class.bit == class)
    }

    /// What is made of a class that has no template of low enough rank. The game takes the first
    /// in a hash table, which tends to be the last one registered.
    pub(crate) fn fallback_template(&self, class: Classes) -> Option<&Template> {
        self.templates_of(class).max_by_key(|template| template.number)
    }

    /// One of `classes` at random, then one of its templates of at most this rank.
    pub(crate) fn pick_template(&mut self, classes: Classes, highest: Rank) -> Option<Template> {
        let stocked: Vec<_> =
            classes.each().filter(|&class| self.templates_of(class).next().is_some()).collect();
        let class = *self.rng().pick(&stocked)?;
        let fitting = self.templates_of(class).filter(|template| template.rank <= highest);
        let fitting: Vec<_> = fitting.map(|template| template.id.clone()).collect();
        let picked = self.rng().pick(&fitting).and_then(|id| self.bestiary.get(id));
        picked.or_else(|| self.fallback_template(class)).cloned()
    }
}
