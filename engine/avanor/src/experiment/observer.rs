//! Following one run: who is on which side, what they do, and what becomes of them.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use watchpost_core::{
    experiment::{Grouping, Metric, Outcome, SideName, SideOutcome, Tally, is_census_turn},
    explanation::{Injury, Log},
    name::Name,
    simulation::{ActorId, Step, Turn},
};

use super::{
    deciding_flags::deciding_flags,
    recipe::{Recipe, Start},
};
use crate::sim::{Action, AiFlags, Creature, Death, LocationId, Rung, World};

/// Where a creature's doings are counted, for as long as it stays in one location.
#[derive(Clone, Copy)]
struct Member {
    guid: ActorId,
    location: LocationId,
    side: usize,
    template: usize,
}

#[derive(Default)]
struct SideCounts {
    outcome: SideOutcome,
    dealt: i64,
    taken: i64,
}

#[derive(Default)]
struct TemplateCounts {
    choices: [u64; Rung::CHOICES.len()],
    /// There is a count for each bit.
    flags: [u64; 16],
    had: AiFlags,
}

pub(super) struct Observer<'a> {
    recipe: &'a Recipe,
    only: Option<LocationId>,
    began: Turn,
    censuses: usize,
    /// A creature's slot is its index here.
    members: Vec<Option<Member>>,
    /// An injury names its parties by guid, and one of them may be long dead.
    sides_by_guid: HashMap<ActorId, usize>,
    side_indices: BTreeMap<(LocationId, Name), usize>,
    sides: Vec<SideCounts>,
    template_indices: BTreeMap<Name, usize>,
    templates: Vec<TemplateCounts>,
    latest_death: Option<Arc<Death>>,
    last_death_in: BTreeMap<LocationId, Turn>,
}

/// The index of `key`, which is given a new entry if it has none.
fn index_of<K: Ord, T: Default>(
    indices: &mut BTreeMap<K, usize>,
    list: &mut Vec<T>,
    key: K,
) -> usize {
    *indices.entry(key).or_insert_with(|| {
        list.push(T::default());
        list.len() - 1
    })
}

impl<'a> Observer<'a> {
    pub(super) fn new(world: &World, recipe: &'a Recipe) -> Self {
        let mut observer = Self {
            recipe,
            only: recipe.location.as_deref().and_then(|id| world.find_location(id)),
            began: world.turn(),
            censuses: 0,
            members: Vec::new(),
            sides_by_guid: HashMap::new(),
            side_indices: BTreeMap::new(),
            sides: Vec::new(),
            template_indices: BTreeMap::new(),
            templates: Vec::new(),
            latest_death: world.deaths.back().cloned(),
            last_death_in: BTreeMap::new(),
        };
        observer.take_census(world);
        for side in &mut observer.sides {
            side.outcome.started = side.outcome.alive[0];
        }
        observer
    }

    #[inline]
    fn member(&mut self, creature: &Creature) -> Member {
        let is_current = |member: &Member| {
            member.guid == creature.id.guid && member.location == creature.place.location
        };
        let known = self.members.get(usize::from(creature.id.slot)).copied().flatten();
        known.filter(is_current).unwrap_or_else(|| self.enrol(creature))
    }

    fn enrol(&mut self, creature: &Creature) -> Member {
        let Creature { id, nature, place, .. } = creature;
        let template = if nature.template.is_empty() { &nature.name } else { &nature.template };
        let by_group = self.recipe.by == Grouping::Group && !nature.group.is_empty();
        let key = (place.location, if by_group { &nature.group } else { template }.clone());
        let member = Member {
            guid: id.guid,
            location: place.location,
            side: index_of(&mut self.side_indices, &mut self.sides, key),
            template: index_of(&mut self.template_indices, &mut self.templates, template.clone()),
        };
        let slot = usize::from(id.slot);
        self.members.resize(self.members.len().max(slot + 1), None);
        self.members[slot] = Some(member);
        self.sides_by_guid.insert(id.guid, member.side);
        member
    }

    fn side_of(&mut self, world: &World, guid: ActorId) -> Option<&mut SideCounts> {
        let index = self.sides_by_guid.get(&guid).copied().or_else(|| {
            let newborn = world.creatures.iter().find(|creature| creature.id.guid == guid)?;
            Some(self.member(newborn).side)
        })?;
        self.sides.get_mut(index)
    }

    fn take_census(&mut self, world: &World) {
        self.censuses += 1;
        for creature in world.living() {
            let side = self.member(creature).side;
            let alive = &mut self.sides[side].outcome.alive;
            alive.resize(self.censuses, 0);
            alive[self.censuses - 1] += 1;
        }
    }

    /// Takes note of a step, and says whether anyone died in it.
    #[inline]
    pub(super) fn see(&mut self, world: &World, step: &Step<Action>, log: &mut Log) -> bool {
        match step {
            Step::Acted(action) => self.count_action(world, action),
            Step::NewTurn if is_census_turn(world.turn().since(self.began)) => {
                self.take_census(world);
            }
            Step::NewTurn | Step::Upkeep => {}
        }
        while let Some(Injury { victim, by, amount }) = log.injuries.as_mut().and_then(Vec::pop) {
            if let Some(side) = self.side_of(world, victim) {
                side.taken = side.taken.saturating_add(amount);
            }
            if let Some(side) = by.and_then(|attacker| self.side_of(world, attacker)) {
                side.dealt = side.dealt.saturating_add(amount);
            }
        }
        let has_death =
            world.deaths.back().map(Arc::as_ptr) != self.latest_death.as_ref().map(Arc::as_ptr);
        if has_death {
            self.count_deaths(world);
        }
        has_death
    }

    #[inline]
    fn count_action(&mut self, world: &World, action: &Action) {
        let creature = &world[action.creature];
        let template = self.member(creature).template;
        // The hero follows orders, and has no ladder to choose from.
        if creature.is_hero() || self.only.is_some_and(|only| only != action.from.location) {
            return;
        }
        let counts = &mut self.templates[template];
        counts.choices[usize::from(action.choice().0)] += 1;
        counts.had |= creature.mind.flags;
        let mut bits = (deciding_flags(world, action) & counts.had).bits();
        while bits != 0 {
            counts.flags[bits.trailing_zeros() as usize] += 1;
            bits &= bits - 1;
        }
    }

    fn count_deaths(&mut self, world: &World) {
        let counted = std::mem::replace(&mut self.latest_death, world.deaths.back().cloned());
        let is_new =
            |death: &&Arc<Death>| counted.as_ref().is_none_or(|old| !Arc::ptr_eq(old, death));
        for death in world.deaths.iter().rev().take_while(is_new) {
            self.last_death_in.insert(death.place.location, death.turn);
            if let Some(side) = self.side_of(world, death.who.id) {
                *side.outcome.deaths.entry(death.cause.name().into()).or_default() += 1;
            }
        }
    }

    pub(super) fn finish(mut self, world: &World) -> Outcome {
        let turns = world.turn().since(self.began);
        let mut left = BTreeMap::<usize, (u32, i64)>::new();
        let mut sides_left = BTreeMap::<LocationId, u32>::new();
        for creature in world.living() {
            // A script may have changed its group.
            let (alive, hp) = left.entry(self.enrol(creature).side).or_default();
            *sides_left.entry(creature.place.location).or_default() += u32::from(*alive == 0);
            *alive += 1;
            *hp += creature.hp;
        }
        let is_reported = |location: LocationId| self.only.is_none_or(|only| only == location);
        let mut outcome = Outcome { turns, ..Outcome::default() };
        for (&(location, ref side), &index) in &self.side_indices {
            if !is_reported(location) {
                continue;
            }
            let SideCounts { outcome: mut seen, dealt, taken } =
                std::mem::take(&mut self.sides[index]);
            let (alive, hp) = left.get(&index).copied().unwrap_or_default();
            let is_settled = sides_left.get(&location).is_none_or(|&count| count == 1);
            let last_death = self.last_death_in.get(&location).map_or(0, |at| at.since(self.began));
            seen.alive.resize(self.censuses, 0);
            seen.metrics = BTreeMap::from([
                (Metric::Wins, (is_settled && alive > 0).into()),
                (Metric::Survivors, alive.into()),
                (Metric::HpLeft, hp as f64),
                (Metric::Turns, if is_settled { last_death } else { turns } as f64),
                (Metric::DamageDealt, dealt as f64),
                (Metric::DamageTaken, taken as f64),
            ]);
            let rank =
                matches!(&self.recipe.start, Start::Duel(duel) if duel.groups()[0] != side).into();
            let location = world[location].id.clone();
            outcome.sides.insert(SideName { location, rank, side: side.clone() }, seen);
        }
        let tallies = self.template_indices.iter();
        let tallies = tallies.map(|(name, &index)| (name.clone(), self.templates[index].tally()));
        outcome.decisions = tallies.filter(|(_, tally)| tally.actions > 0).collect();
        outcome
    }
}

impl TemplateCounts {
    fn tally(&self) -> Tally {
        let choices = Rung::CHOICES.iter().copied().zip(self.choices);
        let flags = AiFlags::BIT_NAMES.into_iter().zip(self.flags).filter(|&(name, count)| {
            // PEACEFUL works mostly by the fights that it prevents, so no count shows it idle.
            let flag = AiFlags::from_name(name).unwrap_or_default();
            count > 0 || (self.had - AiFlags::PEACEFUL).intersects(flag)
        });
        Tally {
            actions: self.choices.iter().sum(),
            choices: choices.filter(|(_, count)| *count > 0).collect(),
            flags: flags.collect(),
        }
    }
}
