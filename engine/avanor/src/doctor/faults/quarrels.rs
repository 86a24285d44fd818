//! Who first went for whom, and why they were enemies.

use std::{collections::HashMap, sync::Arc};

use watchpost_core::{
    explanation::{Phrase, Who},
    name::Name,
    say,
    simulation::{ActorId, Turn},
};

use super::{bystanders, tracked::steps_from};
use crate::{
    doctor::script_calls::{Order, OrderLines},
    sim::{
        Action, ActionResult, AiFlags, Controller, Creature, FlagHistory, Hostility, Nature, Post,
        Rung, World,
    },
};

/// The creature that an action was aimed at, which it may have killed.
pub(super) fn target_of<'a>(world: &'a World, action: &Action) -> Option<&'a Creature> {
    let id = match (action.outcome, action.noticed.enemy) {
        (ActionResult::Melee(victim), _) => victim,
        (_, Some((enemy, _))) if action.rung == Some(Rung::Attack) && !action.fled => enemy,
        _ => return None,
    };
    Some(&world[id]).filter(|target| target.id == id)
}

/// The first time that one creature went for another.
pub(super) struct Quarrel {
    /// Earlier quarrels have lower numbers.
    number: usize,
    pub turn: Turn,
    pub attacker: Who,
    pub target: Who,
    pub involves_hero: bool,
    pub hostility: Hostility,
    /// The target had no quarrel with the attacker until then.
    pub was_harmless: bool,
    /// The attacker was at its own post, and the target was no guard with `PROTECT_AREA`.
    pub is_between_neighbours: bool,
    /// The guards who were there, and had no quarrel with either.
    pub bystanders: Vec<ActorId>,
    pub attacker_nature: Arc<Nature>,
    pub target_nature: Arc<Nature>,
    flag_history: FlagHistory,
    pub protected_area: Option<Post>,
}

#[derive(Default)]
pub(super) struct Quarrels {
    by_pair: HashMap<(ActorId, ActorId), Quarrel>,
    /// The first of each group that a creature went for.
    by_group: HashMap<(ActorId, Name), ActorId>,
}

impl Quarrels {
    pub(super) fn see(&mut self, world: &World, attacker: &Creature, target: &Creature) {
        let (pair, number) = ((attacker.id.guid, target.id.guid), self.by_pair.len());
        if self.by_pair.contains_key(&pair) {
            return;
        }
        let hostility = match world.hostility(attacker, target) {
            standard if standard.is_enemy() => standard,
            _ if matches!(attacker.mind.controller, Controller::Lua(_)) => {
                Hostility::Scripted(true)
            }
            standard => standard,
        };
        let quarrel = Quarrel {
            number,
            turn: world.turn(),
            attacker: attacker.who(),
            target: target.who(),
            involves_hero: attacker.is_hero() || target.is_hero(),
            hostility,
            was_harmless: !matches!(
                world.hostility(target, attacker),
                Hostility::ByClass | Hostility::Intruder | Hostility::Stranger
            ),
            is_between_neighbours: steps_from(attacker.mind.post, attacker.place)
                .is_some_and(|steps| steps <= 1)
                && target.protected_area().is_none(),
            bystanders: bystanders::at(world, attacker, target),
            attacker_nature: Arc::clone(&attacker.nature),
            target_nature: Arc::clone(&target.nature),
            flag_history: attacker.mind.flag_history.clone(),
            protected_area: attacker.protected_area(),
        };
        self.by_pair.insert(pair, quarrel);
        if !target.nature.group.is_empty() {
            self.by_group.entry((pair.0, target.nature.group.clone())).or_insert(pair.1);
        }
    }

    /// All of them, in the order in which they began.
    pub(super) fn in_order(&self) -> Vec<&Quarrel> {
        let mut all: Vec<_> = self.by_pair.values().collect();
        all.sort_by_key(|quarrel| quarrel.number);
        all
    }

    pub(super) fn of(&self, attacker: ActorId, target: ActorId) -> Option<&Quarrel> {
        self.by_pair.get(&(attacker, target))
    }

    /// What began the fight between two creatures, which may be an attack on a fellow of one of them.
    pub(crate) fn first_between(&self, one: ActorId, other: ActorId) -> Option<&Quarrel> {
        let both = [self.of(one, other), self.of(other, one)];
        let first = both.into_iter().flatten().min_by_key(|quarrel| quarrel.number);
        std::iter::successors(first, |quarrel| self.provocation(quarrel)).last()
    }

    fn provocation(&self, quarrel: &Quarrel) -> Option<&Quarrel> {
        let group = quarrel.attacker_nature.group.clone();
        let fellow = self.by_group.get(&(quarrel.target.id, group)).unwrap_or(&quarrel.attacker.id);
        self.of(quarrel.target.id, *fellow).filter(|earlier| {
            quarrel.hostility == Hostility::Personal && earlier.number < quarrel.number
        })
    }
}

impl Quarrel {
    /// Whether it would have attacked even if it had been left alone.
    pub(crate) fn is_unprovoked(&self) -> bool {
        self.hostility.is_enemy() && self.hostility != Hostility::Personal
    }

    /// `PEACEFUL (set by :AI() of farmer at world/a.lua:3)`.
    pub(super) fn flag(&self, flag: AiFlags) -> Phrase {
        let change = self.flag_history.of(flag).next_back();
        let source = change.map(|change| change.describe(flag, &self.attacker_nature.template));
        say![flag.to_string(), source.map(|source| say![" (", source, ")"])]
    }

    /// Why the attacker took the target for an enemy.
    pub(super) fn reason(&self, lines: &OrderLines) -> Phrase {
        let told =
            |order| lines.get(self.attacker.id, order).map(|line| say![" (", line.describe(), ")"]);
        match self.hostility {
            Hostility::ByClass => {
                let spawn = self.attacker_nature.spawn.as_ref();
                let inborn = spawn.and_then(|spawn| {
                    Some(say![
                        " (by default, from ",
                        &spawn.function,
                        "() at ",
                        spawn.origin.clone()?,
                        ")"
                    ])
                });
                say![
                    "it hates the class ",
                    self.target_nature.class.to_string(),
                    told(Order::HateClasses).or(inborn)
                ]
            }
            Hostility::Intruder => say![
                self.flag(AiFlags::PROTECT_AREA),
                " makes an enemy of any stranger inside its post"
            ],
            Hostility::Stranger => say![
                self.flag(AiFlags::PEACEFUL),
                " makes an enemy of any stranger that is not PEACEFUL"
            ],
            Hostility::Scripted(_) => say!["its isEnemy hook said so", told(Order::TakeAi)],
            Hostility::Personal => {
                say!["it held it a personal enemy", told(Order::Hate(self.target.id))]
            }
            Hostility::Companion | Hostility::FellowGuard | Hostility::NoQuarrel => {
                say!["it stumbled into it"]
            }
        }
    }
}
