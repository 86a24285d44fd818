//! A [`State`] together with the grids derived from it, and the changes that keep the two in step.

mod maps;
mod undo;

use std::{
    ops::{Deref, Index, IndexMut},
    sync::{Arc, OnceLock},
};

use watchpost_core::{
    hash::StateHash,
    rng::Rng,
    simulation::{ActorId, Turn},
};

use self::undo::{Changes, Touched};
use super::{
    Bestiary, Cell, Content, Creature, CreatureId, Feature, Gear, Grid, Ground, InvalidState, Item,
    ItemId, ItemSpec, Location, LocationId, Place, Rect, Rules, Runner, State, Switch, Tile,
    TileId, limits,
    path::{Scratch, StairMap},
    sight::Nearness,
};

/// A state, with the grids and indices that are derived from it.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) state: State,
    grids: Vec<Grid>,
    /// Those with a floor below, whose holes show what changes there.
    upper_floors: Vec<LocationId>,
    /// These are in order of guid, at most one for each slot. Every living creature is among them.
    by_guid: Vec<CreatureId>,
    pub(super) stair_map: OnceLock<Arc<StairMap>>,
    /// These are kept only by a copy that is to be undone.
    changes: Option<Box<Changes>>,
    /// A slot is marked if its creature found nothing to wear or give away, and its gear has not
    /// changed since.
    pub(super) dressed: Vec<bool>,
    pub(super) scratch: Scratch,
    /// Reused by each look: the creatures seen, and how far.
    pub(super) in_view: Vec<(CreatureId, Nearness)>,
    /// Those whose death hooks are running, which must not die a second time.
    pub(super) dying: Vec<CreatureId>,
    /// New items that a script is having its say in, before anyone holds them.
    pub(super) in_making: Vec<Item>,
}

impl Deref for World {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

/// The id must be current, as the acting creature's is. Otherwise use [`World::get`].
impl Index<CreatureId> for World {
    type Output = Creature;

    fn index(&self, id: CreatureId) -> &Creature {
        &self.state.creatures[usize::from(id.slot)]
    }
}

impl IndexMut<CreatureId> for World {
    #[inline]
    fn index_mut(&mut self, id: CreatureId) -> &mut Creature {
        self.note(Touched::Creature { slot: id.slot });
        &mut self.state.creatures[usize::from(id.slot)]
    }
}

impl Index<LocationId> for World {
    type Output = Location;

    fn index(&self, id: LocationId) -> &Location {
        &self.state.locations[id.index()]
    }
}

impl World {
    pub fn new(state: State) -> Result<Self, InvalidState> {
        state.validate()?;
        let mut world = Self::from_sound(state);
        world.share_combat_skills();
        Ok(world)
    }

    pub fn empty(rules: Rules, seed: u64) -> Self {
        Self::from_sound(State::empty(rules, seed))
    }

    fn from_sound(state: State) -> Self {
        let mut world = Self {
            state,
            grids: Vec::new(),
            upper_floors: Vec::new(),
            by_guid: Vec::new(),
            stair_map: OnceLock::new(),
            changes: None,
            dressed: Vec::new(),
            scratch: Scratch::default(),
            in_view: Vec::new(),
            dying: Vec::new(),
            in_making: Vec::new(),
        };
        world.derive();
        world
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Lends the state, for a change that [`Self::undo`] has no quick way to take back.
    fn state_mut(&mut self) -> &mut State {
        self.note(Touched::Anything);
        &mut self.state
    }

    /// Goes to a state that a world has been in.
    pub(crate) fn restore(&mut self, state: &State) {
        self.state.clone_from(state);
        self.derive();
    }

    fn derive(&mut self) {
        self.note(Touched::Anything);
        self.stair_map.take();
        self.by_guid = self.living().map(|creature| creature.id).collect();
        self.by_guid.sort_unstable();
        let State { locations, creatures, .. } = &self.state;
        self.grids =
            (0..).zip(locations).map(|(id, _)| Grid::new(&self.state, LocationId(id))).collect();
        let upper =
            (0..).map(LocationId).zip(locations).filter(|(_, location)| location.below.is_some());
        self.upper_floors = upper.map(|(id, _)| id).collect();
        self.dressed = vec![false; creatures.len()];
        for Creature { id, place, .. } in creatures.iter().filter(|creature| creature.alive) {
            self.grids[place.location.index()].set_occupant(place.cell, Some(id.slot));
        }
    }

    pub fn state_hash(&self) -> StateHash {
        StateHash::of(&self.state)
    }

    pub fn turn(&self) -> Turn {
        self.schedule.turn()
    }

    pub fn rng(&mut self) -> &mut Rng {
        &mut self.state.rng
    }

    pub(crate) fn set_rules(&mut self, rules: Rules) {
        self.state.rules = rules;
        let are_dead = rules.has(Switch::EmptySlotsDead);
        for Creature { gear, .. } in &mut self.state.creatures {
            if !gear.empty_at_birth.is_empty() {
                Arc::make_mut(gear).set_empty_slots_dead(are_dead);
            }
        }
        self.derive();
    }

    pub(crate) fn bestiary_mut(&mut self) -> &mut Bestiary {
        Arc::make_mut(&mut self.state_mut().bestiary)
    }

    pub(crate) fn change_content<R>(&mut self, change: impl FnOnce(&mut Content) -> R) -> R {
        let result = change(Arc::make_mut(&mut self.state_mut().content));
        self.share_combat_skills();
        result
    }

    fn share_combat_skills(&mut self) {
        let table = &self.state.content.combat_skills;
        for creature in &mut self.state.creatures {
            if !Arc::ptr_eq(&creature.training.combat_skills, table) {
                creature.training_mut().combat_skills = Arc::clone(table);
            }
        }
    }

    /// The creature, if it is still alive.
    pub fn get(&self, id: CreatureId) -> Option<&Creature> {
        self.state.creatures.get(usize::from(id.slot)).filter(|it| it.alive && it.id == id)
    }

    pub fn find(&self, guid: ActorId) -> Option<&Creature> {
        let from = &self.by_guid[self.by_guid.partition_point(|id| id.guid < guid)..];
        from.iter().take_while(|id| id.guid == guid).find_map(|&id| self.get(id))
    }

    /// Goes through the living in no useful order.
    pub fn living(&self) -> impl Iterator<Item = &Creature> {
        self.state.creatures.iter().filter(|creature| creature.alive)
    }

    pub fn hero(&self) -> Option<&Creature> {
        self.living().find(|creature| creature.is_hero())
    }

    #[inline]
    pub fn creature_at(&self, place: Place) -> Option<&Creature> {
        let slot = self.grid(place.location).occupant(place.cell)?;
        Some(&self.state.creatures[usize::from(slot)])
    }

    /// The locations that exist.
    pub fn maps(&self) -> impl Iterator<Item = (LocationId, &Location)> {
        (0..).map(LocationId).zip(&self.state.locations).filter(|(_, location)| location.exists())
    }

    #[inline]
    pub fn grid(&self, location: LocationId) -> &Grid {
        &self.grids[location.index()]
    }

    pub(super) fn grid_mut(&mut self, location: LocationId) -> &mut Grid {
        &mut self.grids[location.index()]
    }

    #[inline]
    pub fn ground(&self, place: Place) -> Ground {
        self.grid(place.location).at(place.cell)
    }

    #[inline]
    pub fn is_free(&self, place: Place) -> bool {
        self.grid(place.location).is_free(place.cell)
    }

    /// Whether `place` is a cell of this world. Check one that comes from outside.
    pub fn has_place(&self, place: Place) -> bool {
        self.grids.get(place.location.index()).is_some_and(|grid| grid.index(place.cell).is_some())
    }

    /// Gives the tile at a place. Through a hole, that is the tile of the floor below.
    pub(crate) fn tile_id(&self, place: Place) -> Option<TileId> {
        self[self.floor_shown(place)].tile(place.cell)
    }

    pub fn tile(&self, place: Place) -> Option<&Tile> {
        self.tiles.get(usize::from(self.tile_id(place)?.0))
    }

    #[inline]
    pub fn feature(&self, place: Place) -> Option<&Feature> {
        let present = self.ground(place).contains(Ground::FEATURE);
        present.then(|| self[place.location].features.get(&place.cell)).flatten()
    }

    pub fn pile(&self, place: Place) -> &[Item] {
        self[place.location].pile(place.cell)
    }

    /// A random free cell of `rect` with no door, stairs, trap or other object on it.
    pub(crate) fn random_free_place(&mut self, location: LocationId, rect: Rect) -> Option<Place> {
        let rect = rect.intersection(self[location].window());
        let (grid, rng) = (&self.grids[location.index()], &mut self.state.rng);
        let is_clear =
            |cell: &Cell| !grid.at(*cell).intersects(Ground::OBSTRUCTED | Ground::FEATURE);
        let guess = || {
            Cell::new(
                rng.between(rect.left, rect.right - 1),
                rng.between(rect.top, rect.bottom - 1),
            )
        };
        rect.cells().next()?;
        let guessed = std::iter::repeat_with(guess).take(100).find(is_clear);
        let cell = guessed
            .or_else(|| rng.pick(&rect.cells().filter(is_clear).collect::<Vec<_>>()).copied());
        cell.map(|cell| location.at(cell))
    }

    /// The same, on one of these tiles if any are given.
    pub(crate) fn random_place_on(
        &mut self,
        location: LocationId,
        rect: Rect,
        tiles: &[TileId],
    ) -> Option<Place> {
        if tiles.is_empty() {
            return self.random_free_place(location, rect);
        }
        let suits = |&place: &Place| {
            !self.ground(place).intersects(Ground::OBSTRUCTED | Ground::FEATURE)
                && self.tile_id(place).is_some_and(|tile| tiles.contains(&tile))
        };
        let cells = rect.intersection(self[location].window()).cells();
        let places: Vec<_> = cells.map(|cell| location.at(cell)).filter(suits).collect();
        self.rng().pick(&places).copied()
    }

    pub(crate) fn gear_mut(&mut self, id: CreatureId) -> &mut Gear {
        self.dressed[usize::from(id.slot)] = false;
        Arc::make_mut(&mut self[id].gear)
    }

    /// Moves a creature to a cell of this world, unless another is there.
    #[inline]
    pub(crate) fn relocate(&mut self, id: CreatureId, to: Place) {
        let (from, turn) = (self[id].place, self.turn());
        // A script may have killed it, or filled the cell, since the move was chosen.
        if !self[id].alive || self.creature_at(to).is_some() {
            return;
        }
        self.grids[from.location.index()].set_occupant(from.cell, None);
        self.grids[to.location.index()].set_occupant(to.cell, Some(id.slot));
        let creature = &mut self[id];
        (creature.place, creature.last_moved) = (to, turn);
    }

    pub(super) fn swap_places(&mut self, first: CreatureId, second: CreatureId) {
        let (here, there, turn) = (self[first].place, self[second].place, self.turn());
        for (id, to) in [(first, there), (second, here)] {
            self.grids[to.location.index()].set_occupant(to.cell, Some(id.slot));
            (self[id].place, self[id].last_moved) = (to, turn);
        }
    }

    /// Puts a creature on `creature.place`, gives it its id, and schedules it.
    pub(crate) fn admit(&mut self, mut creature: Creature) -> Result<CreatureId, InvalidState> {
        let place = creature.place;
        if !self.has_place(place) || self.creature_at(place).is_some() {
            return Err(InvalidState(format!("there is no room for a creature at {}", place.cell)));
        }
        let now = self.schedule.time;
        let reused =
            self.state_mut().vacant.pop_front_if(|(_, from)| *from <= now).map(|(slot, _)| slot);
        let fresh = u16::try_from(self.creatures.len())
            .ok()
            .filter(|&it| usize::from(it) < limits::CREATURES);
        let slot = reused.or(fresh).ok_or_else(|| {
            InvalidState(format!("there are over {} creatures", limits::CREATURES))
        })?;
        let id = CreatureId { guid: ActorId(self.new_guid()), slot };
        (creature.id, creature.last_moved) = (id, self.turn());
        self.state.schedule.add(Runner::Creature(id), creature.nature.turn_length);
        if reused.is_some() {
            if let Ok(position) = self.by_guid.binary_search(&self[id].id) {
                self.by_guid.remove(position);
            }
            self[id] = creature;
            self.dressed[usize::from(slot)] = false;
        } else {
            self.state.creatures.push(creature);
            self.dressed.push(false);
        }
        self.grids[place.location.index()].set_occupant(place.cell, Some(slot));
        self.by_guid.insert(self.by_guid.partition_point(|&known| known < id), id);
        Ok(id)
    }

    /// Takes a creature off the map. Its slot stays readable until the scheduler's slice ends.
    pub(super) fn bury(&mut self, id: CreatureId) {
        let place = self[id].place;
        self[id].alive = false;
        self.grids[place.location.index()].set_occupant(place.cell, None);
        let from = self.schedule.time + 1;
        self.state.vacant.push_back((id.slot, from));
    }

    fn new_guid(&mut self) -> u32 {
        let guid = self.next_guid;
        self.state.next_guid = guid.wrapping_add(1);
        guid
    }

    pub(crate) fn new_item(&mut self, spec: ItemSpec, quantity: i32) -> Item {
        self.new_stack(Arc::new(spec), quantity)
    }

    pub(super) fn new_stack(&mut self, spec: Arc<ItemSpec>, quantity: i32) -> Item {
        Item { id: ItemId(self.new_guid()), quantity, spec }
    }
}
