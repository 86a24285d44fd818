//! Joins a save's objects into one state, once every pointer can be followed.

use std::{collections::BTreeMap, sync::Arc};

use watchpost_core::name::Name;

use super::{
    ScriptMemory,
    creature::SavedCreature,
    cross_check,
    feature::SavedFeature,
    layout::Kind,
    location::{SavedArea, SavedLocation},
    mind::Memories,
    node::{Fit, ObjectId, View},
    notes::Gaps,
    objects::{Object, Objects, Table},
    parts,
    spans::SaveSpans,
};
use crate::sim::{
    Ailment, Area, AreaKind, CreatureId, Due, FeatureKind, Generator, Item, Mind, Place, Rank,
    Runner, Schedule, Slot, State, Tile, limits,
};

pub(super) struct Assembly {
    pub state: State,
    pub spans: SaveSpans,
    pub memory: ScriptMemory,
    pub gaps: Gaps,
    creature_ids: BTreeMap<ObjectId, CreatureId>,
    /// The cell that holds each creature and feature.
    places: BTreeMap<ObjectId, Place>,
}

pub(super) fn assemble(
    save: View,
    objects: Objects,
    state: State,
    tiles: &[Tile],
) -> Fit<Assembly> {
    let Objects { table, times, corpses, atlas, vocabulary } = objects;
    let (spans, memory, creature_ids, places) = Default::default();
    let gaps = Gaps { unknown_ids: vocabulary.unknown, ..Gaps::default() };
    let state = State {
        locations: atlas.locations,
        content: Arc::new(vocabulary.content),
        corpses,
        next_guid: save.int("next_guid")?,
        ..state
    };
    let mut assembly = Assembly { state, spans, memory, gaps, creature_ids, places };
    assembly.name_tiles(save.get("tile_names")?, tiles)?;

    let scheduler = save.ending(Kind::SaveEnd, "scheduler")?;
    assembly.state.schedule.time = scheduler.int("time")?;
    let list = save.get("locations")?;
    let locations = table.values().filter_map(Object::as_location);
    for location in locations.clone() {
        assembly.furnish(location, &table).map_err(|problem| list.misfit(problem))?;
    }
    assembly.add_creatures(&table).map_err(|problem| list.misfit(problem))?;
    locations.for_each(|location| assembly.add_areas(location));
    assembly.fill_schedule(scheduler, &table, &times)?;
    assembly.read_quests(save.get("quests")?)?;
    if save.layout.is_untried() {
        cross_check::check(list, &assembly.state, &table, &assembly.places)?;
    }
    Ok(assembly)
}

fn item(table: &Table, id: ObjectId) -> Option<Item> {
    if let Some(Object::Item(item)) = table.get(&id) { Some(item.clone()) } else { None }
}

impl Assembly {
    fn name_tiles(&mut self, names: View, defined: &[Tile]) -> Fit<()> {
        self.spans.tile_names = names.list()?.map(View::text).collect::<Fit<_>>()?;
        self.spans.tile_names_span = names.span();
        let describe = |name: &Name| {
            let known = defined.iter().find(|tile| tile.id == *name).cloned();
            known.or_else(|| Tile::stock(name)).unwrap_or_else(|| {
                self.gaps.unknown_tiles.push(name.clone());
                Tile::guessed(name)
            })
        };
        self.state.tiles = Arc::new(self.spans.tile_names.iter().map(describe).collect());
        Ok(())
    }

    /// Puts items and features on a location's cells, and notes where its creatures stand.
    fn furnish(&mut self, saved: &SavedLocation, table: &Table) -> Result<(), String> {
        let location = &self.state.locations[saved.id.index()];
        let name = location.id.clone();
        let cells: Vec<_> = location.window().cells().collect();
        let known = self.state.tiles.len();
        if let Some(at) = location.tiles.iter().position(|tile| usize::from(tile.0) >= known) {
            let tile = location.tiles[at].0;
            let cell = location.bounds().cells().nth(at).unwrap_or_default();
            return Err(format!("have tile {tile} at {name} {cell}, and only {known} are named"));
        }
        self.spans.tiles.insert(saved.id, saved.cells.tile_spans.clone());
        for &(index, id) in &saved.cells.contents {
            let place = saved.id.at(cells[index]);
            match table.get(&id) {
                Some(Object::Creature(_)) if self.places.insert(id, place).is_none() => {}
                Some(Object::Item(item)) => {
                    let piles = Arc::make_mut(&mut self.state.locations[saved.id.index()].piles);
                    piles.entry(place.cell).or_default().push(item.clone());
                }
                Some(Object::Feature(feature)) => {
                    self.places.insert(id, place);
                    self.add_feature(place, feature, table);
                }
                _ => {
                    return Err(format!(
                        "have object {} at {name} {}, where it cannot be",
                        id.0, place.cell
                    ));
                }
            }
        }
        let piles = Arc::make_mut(&mut self.state.locations[saved.id.index()].piles);
        for pile in piles.values_mut() {
            pile.sort_by_key(|item| item.kind);
        }
        Ok(())
    }

    fn add_feature(&mut self, place: Place, saved: &SavedFeature, table: &Table) {
        let mut feature = saved.feature.clone();
        if let FeatureKind::Trap(trap) = &mut feature.kind {
            trap.ammunition = saved.trap_item.and_then(|id| item(table, id));
        }
        self.spans.doors.extend(saved.door_spans.map(|spans| (place, spans)));
        Arc::make_mut(&mut self.state.uses)
            .objects
            .extend(saved.function.clone().map(|name| (place, name)));
        let location = &mut self.state.locations[place.location.index()];
        Arc::make_mut(&mut location.features).insert(place.cell, feature);
    }

    fn add_creatures(&mut self, table: &Table) -> Result<(), String> {
        let mut standing = Vec::new();
        for (id, object) in table {
            let Object::Creature(saved) = object else { continue };
            match self.places.get(id) {
                Some(&place) => standing.push((*id, place, saved)),
                None => self.gaps.unplaced.push(saved.creature.who()),
            }
        }
        if standing.len() > limits::CREATURES {
            return Err(format!("hold over {} creatures", limits::CREATURES));
        }
        standing.sort_by_key(|(.., saved)| saved.creature.id);
        for (slot, (id, _, saved)) in (0..).zip(&standing) {
            self.creature_ids.insert(*id, CreatureId { slot, ..saved.creature.id });
        }
        standing
            .into_iter()
            .try_for_each(|(id, place, saved)| self.add_creature(id, place, saved, table))
    }

    fn creature_id(&self, pointer: Option<ObjectId>) -> Option<CreatureId> {
        self.creature_ids.get(&pointer?).copied()
    }

    fn add_creature(
        &mut self,
        id: ObjectId,
        place: Place,
        saved: &SavedCreature,
        table: &Table,
    ) -> Result<(), String> {
        let mut creature = saved.creature.clone();
        let who = creature.who();
        (creature.id, creature.place) = (self.creature_ids[&id], place);
        creature.last_moved = self.state.schedule.turn();
        let owned = |id: ObjectId| {
            item(table, id)
                .ok_or_else(|| format!("hold {who}, who has object {}, which is no item", id.0))
        };
        let gear = Arc::make_mut(&mut creature.gear);
        gear.inventory = saved.inventory.iter().copied().map(owned).collect::<Result<_, _>>()?;
        for &(part, worn) in &saved.body {
            let worn = worn.map(owned).transpose()?;
            gear.slots.push(Slot { part, item: worn.as_ref().map(|item| item.id) });
            // Ours are worn from the inventory, so one that the game has only on the body joins it.
            let missing = worn.filter(|item| gear.item(item.id).is_none());
            gear.inventory.extend(missing);
        }
        gear.inventory.sort_by_key(|item| item.kind);
        for held in &saved.modifiers {
            let Some(modifier) = held.modifier.clone() else {
                self.gaps.enchanted.push(who.clone());
                continue;
            };
            // The game's turn length includes it, and ours adds it.
            if modifier.slower != 0 {
                let nature = creature.nature_mut();
                nature.turn_length = nature.turn_length.saturating_sub(modifier.slower);
            }
            let cause = self.creature_id(held.setter);
            creature.ailments.push(Ailment { modifier, strength: held.strength, cause });
        }
        self.recall(&mut creature.mind, &saved.memories);
        if saved.memories.has_order {
            self.gaps.ordered.push(who.clone());
        }
        if !saved.script_integers.is_empty() {
            self.memory.creature_integers.insert(who.id, saved.script_integers.clone());
        }
        self.spans.creatures.insert(who.id, saved.spans);
        self.spans.places.insert(who.id, place);
        self.state.creatures.push(creature);
        Ok(())
    }

    /// What is on no cell is forgotten, as the dead are.
    fn recall(&self, mind: &mut Mind, saved: &Memories) {
        let place = |id: &ObjectId| self.places.get(id).copied();
        mind.companion = self.creature_id(saved.companion);
        mind.last_enemy = self.creature_id(saved.last_enemy);
        mind.personal_enemies =
            saved.personal_enemies.iter().filter_map(|&id| self.creature_id(Some(id))).collect();
        mind.known_traps = saved.known_traps.iter().filter_map(place).collect();
        mind.arrived_by = saved.last_stairs.as_ref().and_then(place);
    }

    fn add_areas(&mut self, saved: &SavedLocation) {
        let mut areas = Vec::new();
        for SavedArea { rect, owner, function, stock, worth, script_integers } in &saved.areas {
            if !script_integers.is_empty() {
                self.memory.area_integers.insert((saved.id, areas.len()), script_integers.clone());
            }
            let kind = match *stock {
                Some(stock) => {
                    let keeper = self.creature_id(*owner).map(|id| id.guid);
                    let handler = (!function.is_empty()).then(|| function.clone());
                    AreaKind::Shop { keeper, stock, worth: *worth, handler }
                }
                None => AreaKind::Event { function: function.clone() },
            };
            areas.push(Area { rect: *rect, kind });
        }
        self.state.locations[saved.id.index()].areas = Arc::new(areas);
    }

    fn fill_schedule(
        &mut self,
        scheduler: View,
        table: &Table,
        times: &BTreeMap<ObjectId, i32>,
    ) -> Fit<()> {
        let head: usize = scheduler.int("head")?;
        if scheduler.rest()?.len() != Schedule::SLICES || head >= Schedule::SLICES {
            let slots = Schedule::SLICES;
            return Err(scheduler
                .misfit(format_args!("should have {slots} slots, and its head among them")));
        }
        for (slot, entries) in scheduler.rest()?.enumerate() {
            for entry in entries.list()? {
                let Some(id) = entry.get("data")?.shared()? else { continue };
                let Some(runner) = self.runner(id, table) else { continue };
                let ahead = (slot + Schedule::SLICES - head) % Schedule::SLICES;
                self.state.schedule.slices[ahead].push_back(Due { runner, wait: times[&id] });
            }
        }
        Ok(())
    }

    /// `None` for what is not simulated: corpses that rot, and the plants of version 85.
    fn runner(&mut self, id: ObjectId, table: &Table) -> Option<Runner> {
        match table.get(&id)? {
            Object::Creature(_) => self.creature_id(Some(id)).map(Runner::Creature),
            Object::Location(saved) => self.state.locations[saved.id.index()]
                .timer
                .as_ref()
                .map(|_| Runner::Timer(saved.id)),
            Object::Generator(saved) => {
                let index = self.state.generators.len().try_into().ok()?;
                self.state.generators.push(Generator {
                    location: table.get(&saved.location?)?.as_location()?.id,
                    classes: saved.classes,
                    highest_rank: Rank(saved.highest_level),
                    cap_per_class: saved.cap_per_class,
                    period: saved.period,
                    ..Generator::default()
                });
                Some(Runner::Generator(index))
            }
            Object::Feature(saved) if saved.feature.script.is_some() => {
                self.places.get(&id).copied().map(Runner::Object)
            }
            Object::Item(_) | Object::Feature(_) => None,
        }
    }

    fn read_quests(&mut self, quests: View) -> Fit<()> {
        for (_, quest) in quests.get("list")?.owned_list()? {
            let id = quest.get("id")?;
            let id =
                if id.is_number() { id.number::<i64>()?.to_string().into() } else { id.text()? };
            self.spans
                .quests
                .insert(Name::clone(&id), (quest.int("status")?, quest.get("status")?.span()));
            self.memory.quests.push((id, quest.int("status")?));
        }
        self.spans.quest_flags =
            parts::entries(quests.get("flags")?, |value| Ok((value.number()?, value.span())))?;
        self.spans.quest_flags_span = quests.get("flags")?.span();
        self.memory.quest_flags = parts::entries(quests.get("flags")?, View::number)?;
        for entry in quests.get("creatures")?.list()? {
            if let Some(id) = self.creature_id(entry.get("value")?.shared()?) {
                self.memory.quest_creatures.insert(entry.get("key")?.text()?, id.guid);
            }
        }
        Ok(())
    }
}
