//! Everything about a world that can change, and the checks that make one from a file safe to run.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use watchpost_core::{name::Name, rng::Rng};

use super::{
    Bestiary, Content, Corpse, Crafts, Creature, CreatureId, Death, FeatureKind, Generator,
    HashedIfSet, Location, LocationId, Place, Play, Rules, Runner, Schedule, ScriptStep, Tile,
    Uses,
};

/// Far above the real game, which has 30 locations, 97,000 cells and some 450 creatures.
pub mod limits {
    pub(crate) const LOCATIONS: usize = 2000;
    pub(crate) const MAP_SIDE: u16 = 2000;
    pub(crate) const CELLS: usize = 16_000_000;
    pub(crate) const CREATURES: usize = 30_000;
    /// That can be seen through at once.
    pub(crate) const FLOORS: usize = 16;
    pub(crate) const TILES: usize = 256;
    /// The scheduler's time is held below this, so that running on cannot overflow it.
    pub(crate) const TIME: u64 = 1 << 50;
}

/// Why a world cannot be as a file or a script would have it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidState(pub String);

/// Everything in a world that can change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub rules: Rules,
    pub rng: Rng,
    pub schedule: Schedule,
    /// Creature actions since the world was opened.
    pub actions: u64,
    pub next_guid: u32,
    pub tiles: Arc<Vec<Tile>>,
    /// This is empty without the world's scripts.
    pub bestiary: Arc<Bestiary>,
    pub content: Arc<Content>,
    /// The first is [`LocationId::NOWHERE`]. Some others may not [exist](Location::exists).
    pub locations: Vec<Location>,
    pub generators: Vec<Generator>,
    /// The living and, until their slots are used again, the dead.
    pub creatures: Vec<Creature>,
    /// The slots of the dead, and the time from which each may be used again.
    pub vacant: VecDeque<(u16, u64)>,
    /// The version of the game's save that it was read from, if no real file has confirmed its layout.
    pub untried_save: Option<u16>,
    /// What the hero has done and is to do. It is made when he first acts or is given a step.
    pub play: Option<Arc<Play>>,
    /// These are the deaths since the world was opened, earliest first.
    pub deaths: Arc<VecDeque<Arc<Death>>>,
    /// Those that are rotting.
    pub corpses: Vec<Corpse>,
    pub uses: Arc<Uses>,
    pub crafts: HashedIfSet<Arc<Crafts>>,
}

impl State {
    pub fn empty(rules: Rules, seed: u64) -> Self {
        Self {
            rules,
            rng: Rng::new(seed),
            schedule: Schedule::default(),
            actions: 0,
            next_guid: 1,
            tiles: Arc::default(),
            bestiary: Arc::default(),
            locations: vec![Location::missing(Name::default())],
            generators: Vec::new(),
            creatures: Vec::new(),
            vacant: VecDeque::new(),
            untried_save: None,
            play: None,
            uses: Arc::default(),
            crafts: HashedIfSet::default(),
            content: Arc::default(),
            deaths: Arc::default(),
            corpses: Vec::new(),
        }
    }

    pub fn find_location(&self, id: &str) -> Option<LocationId> {
        // A script most often names a location that it has just made.
        let index = self.locations.iter().rposition(|location| location.id.as_str() == id)?;
        index.try_into().ok().map(LocationId)
    }

    /// Lists a name that no location has yet.
    pub(super) fn add_location_name(&mut self, id: &str) -> Result<LocationId, InvalidState> {
        let index = u16::try_from(self.locations.len())
            .ok()
            .filter(|&it| usize::from(it) <= limits::LOCATIONS);
        let index = index.ok_or_else(|| {
            InvalidState(format!("there are over {} locations", limits::LOCATIONS))
        })?;
        self.locations.push(Location::missing(id.into()));
        Ok(LocationId(index))
    }

    /// The location whose cell is seen at `place`: its own, or through a hole one below it.
    pub fn floor_shown(&self, place: Place) -> LocationId {
        let lower = |floor: &LocationId| self.locations[floor.index()].seen_through(place.cell);
        // A file could stack floors in a ring.
        let floors = std::iter::successors(Some(place.location), lower).take(limits::FLOORS);
        floors.last().unwrap_or(place.location)
    }

    /// About how many bytes it holds that `earlier` does not share.
    pub(crate) fn weigh(&self, earlier: Option<&Self>) -> usize {
        fn unless_shared<T>(new: &Arc<T>, old: Option<&Arc<T>>, bytes: usize) -> usize {
            if old.is_some_and(|old| Arc::ptr_eq(old, new)) { 0 } else { size_of::<T>() + bytes }
        }
        let locations = self.locations.iter().enumerate().map(|(index, new)| {
            let old = earlier.and_then(|state| state.locations.get(index));
            size_of::<Location>()
                + unless_shared(&new.tiles, old.map(|it| &it.tiles), new.tiles.len())
                + unless_shared(&new.features, old.map(|it| &it.features), new.features.len() * 160)
                + unless_shared(
                    &new.explored,
                    old.map(|it| &it.explored),
                    new.explored.len() * new.tiles.len() / 8,
                )
                + unless_shared(&new.piles, old.map(|it| &it.piles), new.piles.len() * 120)
        });
        let creatures = self.creatures.iter().enumerate().map(|(index, new)| {
            let old = earlier.and_then(|state| state.creatures.get(index));
            size_of::<Creature>()
                + 32
                + new.mind.route.as_ref().map_or(0, |route| {
                    let earlier = old.and_then(|old| old.mind.route.as_ref());
                    unless_shared(route, earlier, route.cells.len() * 8)
                })
                + unless_shared(&new.nature, old.map(|it| &it.nature), 0)
                + unless_shared(&new.training, old.map(|it| &it.training), 0)
                + unless_shared(
                    &new.gear,
                    old.map(|it| &it.gear),
                    200 + new.gear.inventory.len() * 16,
                )
        });
        let play = self.play.as_ref().map_or(0, |play| {
            let earlier = earlier.and_then(|state| state.play.as_ref());
            unless_shared(play, earlier, play.task.route.len() * 12)
                + unless_shared(&play.steps, earlier.map(|play| &play.steps), play.steps.len() * 48)
        });
        4096 + play
            + unless_shared(&self.deaths, earlier.map(|state| &state.deaths), self.deaths.len() * 8)
            + locations.chain(creatures).sum::<usize>()
    }

    /// Checks every index and bound that stepping relies on.
    pub(super) fn validate(&self) -> Result<(), InvalidState> {
        let cells: usize = self.locations.iter().map(|location| location.tiles.len()).sum();
        for (what, count, limit) in [
            ("locations", self.locations.len().saturating_sub(1), limits::LOCATIONS),
            ("cells", cells, limits::CELLS),
            ("creatures", self.creatures.len(), limits::CREATURES),
            ("kinds of tile", self.tiles.len(), limits::TILES),
        ] {
            require(count <= limit, || format!("there are {count} {what}; the limit is {limit}"))?;
        }
        let nowhere = self.locations.first().is_some_and(|it| it.id.is_empty() && !it.exists());
        require(nowhere, || "the list of locations is damaged".to_owned())?;
        self.locations.iter().try_for_each(|location| self.validate_location(location))?;
        let died_somewhere =
            self.deaths.iter().all(|death| self.has_location(death.place.location));
        require(died_somewhere, || "the list of the dead is damaged".to_owned())?;
        let mut taken = (BTreeSet::new(), BTreeSet::new());
        for (slot, creature) in self.creatures.iter().enumerate() {
            let problem = self.problem_with(slot, creature).or_else(|| {
                let unique = !creature.alive
                    || (taken.0.insert(creature.place) && taken.1.insert(creature.id.guid));
                (!unique).then_some("shares its cell or its guid with another creature")
            });
            require(problem.is_none(), || {
                format!("{} {}", creature.who(), problem.unwrap_or_default())
            })?;
        }
        let is_sound = |play: &Arc<Play>| play.is_sound(|place| self.has_location(place.location));
        require(self.play.as_ref().is_none_or(is_sound), || "the scenario is damaged".to_owned())?;
        require(self.schedule_is_sound(), || "the scheduler is damaged".to_owned())
    }

    fn has_location(&self, id: LocationId) -> bool {
        id.index() < self.locations.len()
    }

    fn validate_location(&self, location: &Location) -> Result<(), InvalidState> {
        let Location { id, width, height, .. } = location;
        let side = limits::MAP_SIDE;
        require(*width <= side && *height <= side, || {
            format!("{id} is {width}×{height}; the limit is {side} a side")
        })?;
        require(location.tiles.len() == usize::from(*width) * usize::from(*height), || {
            format!("{id} is {width}×{height} but has {} cells", location.tiles.len())
        })?;
        require(location.tiles.iter().all(|tile| usize::from(tile.0) < self.tiles.len()), || {
            format!("{id} uses a tile that is not defined")
        })?;
        let leads_somewhere = location.features.values().all(|feature| match feature.kind {
            FeatureKind::Stairs { to, .. } | FeatureKind::Teleport { to } => {
                self.has_location(to.location)
            }
            _ => true,
        });
        let on_map = location
            .features
            .keys()
            .chain(location.piles.keys())
            .all(|&cell| location.index_of(cell).is_some());
        let has_lower_floor = location.below.is_none_or(|below| {
            let lower = self.locations.get(below.location.index());
            lower.is_some_and(|lower| (lower.width, lower.height) == (*width, *height))
        });
        let words = location.tiles.len().div_ceil(64);
        require(
            has_lower_floor && location.explored.values().all(|seen| seen.len() == words),
            || format!("the floor below {id}, or what has been explored of it, does not fit it"),
        )?;
        let no_empty_pile = location.piles.values().all(|pile| !pile.is_empty());
        require(leads_somewhere && on_map && no_empty_pile, || {
            format!("the objects of {id} are damaged")
        })
    }

    fn problem_with(&self, slot: usize, creature: &Creature) -> Option<&'static str> {
        let Creature { place, mind, nature, .. } = creature;
        let home = self.locations.get(place.location.index());
        let steps = mind.errand.iter().flat_map(|errand| errand.steps.iter());
        let mut named = steps
            .filter_map(
                |step| if let ScriptStep::MovePoint(to) = step { Some(to.location) } else { None },
            )
            .chain([mind.post.location])
            .chain(nature.spawn.iter().map(|spawn| spawn.place.location));
        let figures = [creature.hp, creature.pp, creature.experience, nature.base_exp];
        let dice = creature.gear.inventory.iter().map(|item| item.dice).chain([nature.dice]);
        let dice_figures = dice.flat_map(|dice| [dice.count, dice.sides, dice.bonus]);
        if usize::from(creature.id.slot) != slot {
            Some("is in the wrong slot")
        } else if home.and_then(|location| location.index_of(place.cell)).is_none() {
            Some("is off the map")
        } else if !named.all(|location| self.has_location(location)) {
            Some("names a location that the world does not list")
        } else if figures.iter().any(|it| it.unsigned_abs() > 1 << 60)
            || dice_figures.into_iter().any(|it| i32::try_from(it).is_err())
        {
            Some("has a figure too large for the game to have held")
        } else {
            None
        }
    }

    fn schedule_is_sound(&self) -> bool {
        let is_slot = |CreatureId { slot, .. }| usize::from(slot) < self.creatures.len();
        let mut vacant = BTreeSet::new();
        self.schedule.slices.len() == Schedule::SLICES
            && self.schedule.time < limits::TIME
            && self.actions < limits::TIME
            && self.generators.iter().all(|generator| self.has_location(generator.location))
            && self.vacant.iter().all(|&(slot, _)| {
                vacant.insert(slot)
                    && self.creatures.get(usize::from(slot)).is_some_and(|it| !it.alive)
            })
            && self.schedule.entries().all(|due| match due.runner {
                Runner::Creature(id) => is_slot(id),
                Runner::Generator(index) => (index as usize) < self.generators.len(),
                Runner::Timer(location) => self.has_location(location),
                Runner::Object(place) => self.has_location(place.location),
            })
    }
}

fn require(holds: bool, problem: impl FnOnce() -> String) -> Result<(), InvalidState> {
    if holds { Ok(()) } else { Err(InvalidState(problem())) }
}
