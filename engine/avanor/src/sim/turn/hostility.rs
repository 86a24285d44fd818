//! Who is an enemy, and how enemies are made.

use super::{Sim, report};
use crate::sim::{
    AiFlags, AiHook, Answer, Controller, Creature, CreatureId, FlagCause, Hook, Mind, Switch, World,
};

/// The first match of the enemy test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hostility {
    Companion,
    FellowGuard,
    ByClass,
    Intruder,
    Stranger,
    Personal,
    NoQuarrel,
    /// Its Lua `isEnemy` hook answered.
    Scripted(bool),
}

impl Hostility {
    pub fn is_enemy(self) -> bool {
        matches!(
            self,
            Self::ByClass | Self::Intruder | Self::Stranger | Self::Personal | Self::Scripted(true)
        )
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Companion => "its companion",
            Self::FellowGuard => "of its own group, and it has GUARD_AREA",
            Self::ByClass => "of a class that it hates",
            Self::Intruder => "of another group, inside the post that it protects",
            Self::Stranger => "of another group and not PEACEFUL, while it is",
            Self::Personal => "a personal enemy",
            Self::NoQuarrel => "no enemy of its",
            Self::Scripted(true) => "an enemy by its Lua isEnemy hook",
            Self::Scripted(false) => "no enemy by its Lua isEnemy hook",
        }
    }
}

impl World {
    /// The standard enemy test, without any Lua hook.
    pub fn hostility(&self, creature: &Creature, other: &Creature) -> Hostility {
        let mind = &creature.mind;
        let same_group = || creature.nature.group == other.nature.group;
        if mind.companion == Some(other.id) {
            Hostility::Companion
        } else if mind.has(AiFlags::GUARD_AREA) && same_group() {
            Hostility::FellowGuard
        } else if mind.enemy_classes.intersects(other.nature.class.bit)
            && creature.nature.look.glyph != other.nature.look.glyph
        {
            Hostility::ByClass
        } else if creature.protected_area().is_some_and(|area| area.rect.contains(other.place.cell))
            && !same_group()
        {
            Hostility::Intruder
        } else if mind.has(AiFlags::PEACEFUL)
            && !other.mind.has(AiFlags::PEACEFUL)
            && !other.is_hero()
            && self.companion(creature).is_none()
            && !same_group()
        {
            Hostility::Stranger
        } else if mind.personal_enemies.contains(&other.id) {
            Hostility::Personal
        } else {
            Hostility::NoQuarrel
        }
    }

    pub fn companion(&self, creature: &Creature) -> Option<&Creature> {
        self.get(creature.mind.companion?)
    }
}

impl Sim<'_> {
    pub fn hostility(&mut self, id: CreatureId, other: CreatureId) -> Hostility {
        match self.ask_ai(id, AiHook::IsEnemy, other) {
            Answer::Bool(verdict) => Hostility::Scripted(verdict),
            _ => self.world.hostility(&self.world[id], &self.world[other]),
        }
    }

    #[inline]
    pub(super) fn ask_ai(
        &mut self,
        creature: CreatureId,
        hook: AiHook,
        other: CreatureId,
    ) -> Answer {
        match &self.world[creature].mind.controller {
            Controller::Lua(class) => {
                self.call(Hook::Ai { class: class.clone(), hook, creature, other })
            }
            _ => Answer::Unanswered,
        }
    }

    pub(crate) fn add_personal_enemy(&mut self, id: CreatureId, enemy: CreatureId) {
        let mut enemies = std::mem::take(&mut self.world[id].mind.personal_enemies);
        enemies.retain(|&known| self.world.get(known).is_some());
        // In a brawl enemies push each other off this short list at every blow, which is no news.
        let is_news = enemies.len() < Mind::MAX_PERSONAL_ENEMIES && !enemies.contains(&enemy);
        if is_news && !self.world.hostility(&self.world[id], &self.world[enemy]).is_enemy() {
            report!(self, Mind, id, " takes ", self.world.who(enemy), " for a personal enemy");
        }
        if enemies.len() >= Mind::MAX_PERSONAL_ENEMIES {
            enemies.remove(0);
        }
        enemies.push(enemy);
        let mind = &mut self.world[id].mind;
        (mind.personal_enemies, mind.sleep_well) = (enemies, 0);
    }

    /// Turns the group of `id` against `enemy`.
    pub(crate) fn rouse_group(&mut self, id: CreatureId, enemy: CreatureId) {
        let (group, everyone) =
            (&self.world[id].nature.group, self.world.rules.has(Switch::RouseWholeGroup));
        if group.is_empty() {
            return;
        }
        let roused = self
            .world
            .living()
            .filter(|it| (everyone || it.mind.heads_group) && it.nature.group == *group);
        for member in roused.map(|it| it.id).collect::<Vec<_>>() {
            if member != enemy {
                self.add_personal_enemy(member, enemy);
            }
            if !everyone {
                let flags = self.world[member].mind.flags - AiFlags::GUARD_AREA;
                self.set_flags(member, flags, FlagCause::Roused, None);
            }
        }
    }

    /// The standard answer to being attacked.
    pub(crate) fn react_to_attacker(&mut self, id: CreatureId, attacker: CreatureId) {
        self.add_personal_enemy(id, attacker);
        self.rouse_group(id, attacker);
        if !self.world[id].mind.has(AiFlags::PEACEFUL) {
            let (seen, cell) = (
                self.world.notices(&self.world[id], &self.world[attacker]),
                self.world[attacker].place.cell,
            );
            let mind = &mut self.world[id].mind;
            mind.hunting = Some(cell);
            if seen {
                mind.last_enemy = Some(attacker);
            }
        }
    }
}
