//! Fighting for the hero. This is Watchpost's own way to fight, as the game leaves that to the player.

use super::{Attempt, Headway, Sim, travel::is_beside};
use crate::sim::{
    Action, ActionResult, Creature, CreatureId, ItemKind, SpellUse, Target, World,
    formulas::{Shot, effect_range, spell_power},
};

/// An enemy that he cannot see is in reach if he can walk up to it in this many steps.
const REACH: u8 = 12;
/// One that he can see is out of reach if he cannot hit it from here, nor walk up to it in this many.
const LONGEST_CHASE: u8 = 60;

impl World {
    /// Whether one creature can see another.
    pub fn sees(&self, viewer: &Creature, other: &Creature) -> bool {
        viewer.place.location == other.place.location
            && self.notices(viewer, other)
            && self.view(viewer).sees(other.place.cell)
    }
}

impl Sim<'_> {
    /// Those within this many steps who hold the hero an enemy, nearest first.
    fn enemies_within(&mut self, hero: CreatureId, steps: i64) -> Vec<CreatureId> {
        let here = self.world[hero].place;
        let others = self
            .world
            .living()
            .filter(|other| other.id != hero && other.place.location == here.location);
        let others =
            others.map(|other| (i64::from(here.cell.steps_to(other.place.cell)), other.id));
        let mut near: Vec<_> = others.filter(|&(distance, _)| distance <= steps).collect();
        near.sort_unstable();
        near.into_iter()
            .map(|(_, other)| other)
            .filter(|&other| self.hostility(other, hero).is_enemy())
            .collect()
    }

    pub(super) fn nearest_enemy_seen(&mut self, hero: CreatureId) -> Option<CreatureId> {
        let enemies = self.enemies_within(hero, self.world[hero].sight_radius());
        enemies.into_iter().find(|&enemy| self.world.sees(&self.world[hero], &self.world[enemy]))
    }

    pub(super) fn nearest_enemy_in_reach(&mut self, hero: CreatureId) -> Option<CreatureId> {
        let enemies = self.enemies_within(hero, self.world[hero].sight_radius().max(REACH.into()));
        let (world, hero) = (&*self.world, &self.world[hero]);
        enemies.into_iter().find(|&enemy| {
            let (is_seen, goal) = (world.sees(hero, &world[enemy]), world[enemy].place);
            let most = if is_seen { LONGEST_CHASE } else { REACH };
            is_seen && shot_at(world, hero, &world[enemy]).is_some()
                || world
                    .way_for_hero(hero.place, |place| is_beside(place, goal), most.into(), true)
                    .is_some()
        })
    }

    /// Takes one action in a fight with `target`, or with none against the nearest enemy in reach.
    pub(super) fn autopilot(&mut self, action: &mut Action, target: Option<&Target>) -> Attempt {
        let hero = action.creature;
        let chosen = self.world.play_mut().task.target;
        let enemy = match (target, chosen) {
            (Some(_), Some(guid)) => self.world.find(guid).map(|enemy| enemy.id),
            (Some(target), None) => Some(self.target(hero, target)?),
            (None, _) => self.nearest_enemy_in_reach(hero),
        };
        let Some(enemy) = enemy else { return Ok(Headway::Needless) };
        if self.world[hero].needs_healing() && self.heal_hero(action)? {
            return Ok(Headway::Continues);
        }
        let (own, other) = (&self.world[hero], &self.world[enemy]);
        let (goal, is_seen) = (other.place, self.world.sees(own, other));
        let shot = shot_at(self.world, own, other).filter(|_| is_seen);
        if is_seen && self.cast_in_range(action, enemy) {
            return Ok(Headway::Continues);
        }
        if is_beside(action.from, goal) {
            if !self.move_hero(action, goal, true) {
                return Err("he is too burdened to fight".to_owned());
            }
        } else if let Some(shot) = shot {
            self.shoot(action, &shot, enemy);
        } else {
            self.walk_up_to(action, enemy)?;
        }
        Ok(Headway::Continues)
    }

    /// Drinks a potion that heals, or else casts a spell that does. Whether he could.
    fn heal_hero(&mut self, action: &mut Action) -> Result<bool, String> {
        let hero = action.creature;
        match self.world[hero].usable(ItemKind::POTION) {
            Some((potion, _)) => self.drink(action, &potion).map(|()| true),
            None => Ok(self.cast_first(action, SpellUse::Healing, hero)),
        }
    }

    /// Casts the first attack spell that he can afford and that reaches. Whether there was one.
    fn cast_in_range(&mut self, action: &mut Action, enemy: CreatureId) -> bool {
        let hero = &self.world[action.creature];
        let distance = hero.place.cell.distance_to(self.world[enemy].place.cell);
        let spell = hero.training.spells.iter().find(|known| {
            let range: i64 =
                effect_range(&known.spell.effect, spell_power(hero, known, self.world.rules));
            hero.can_cast(known, SpellUse::Attack) && distance <= range
        });
        let Some(known) = spell.cloned() else { return false };
        self.cast(action.creature, &known, enemy);
        action.outcome = ActionResult::Cast;
        true
    }
}

/// The shot that he has ready, if it carries as far as `enemy`.
fn shot_at(world: &World, hero: &Creature, enemy: &Creature) -> Option<Shot> {
    Shot::of(hero, world.rules)
        .filter(|shot| hero.place.cell.distance_to(enemy.place.cell) <= shot.range)
}
