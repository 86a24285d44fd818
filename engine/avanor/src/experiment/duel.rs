//! Two sides in a plain room, with nothing else of their world but what its scripts declare.

use std::sync::Arc;

use watchpost_core::{
    experiment::{SetupError, known_name},
    explanation::Log,
    lua::Value,
    name::Name,
    rng::Rng,
    simulation::Simulation as _,
};

use super::template_change::TemplateChange;
use crate::{
    AvanorSimulation,
    lua::{Quests, Sources},
    play::read_step,
    sim::{
        AiFlags, Cell, Classes, CreatureId, HeroPlan, Hooks, InvalidState, LocationId, NoScripts,
        Place, Post, Rect, Rules, Sim, Tile, World,
    },
};

/// What stands for the hero where a template is named.
pub(super) const HERO: &str = "hero";
const ARENA: &str = "DUEL";
const MOST_A_SIDE: u16 = 1000;
/// The front ranks are this far apart.
const DISTANCE: i32 = 4;
/// This much room is left behind a side, so that there is somewhere to run.
const MARGIN: i32 = 2;

struct Side {
    /// This is also its group.
    name: Name,
    /// The template of each, front rank first. It may be [`HERO`].
    members: Vec<Name>,
}

pub(super) struct Duel {
    /// The empty arena. Its scripts have declared their content, and built nothing.
    pub(super) empty: AvanorSimulation,
    arena: Post,
    sides: [Side; 2],
    /// How many stand abreast.
    frontage: i32,
    pub(super) hero: HeroPlan,
}

impl Side {
    /// Reads parts such as `3*orc` or `hero`, which are joined by `+`.
    fn parse(text: &str, world: &World) -> Result<Self, SetupError> {
        let refuse = || {
            format!(
                "`{text}` is not a side; write a template, or from 1 to {MOST_A_SIDE} of one, as in 3*orc"
            )
        };
        let (mut members, mut names) = (Vec::new(), Vec::new());
        for part in text.split('+') {
            let (count, template) = match part.split_once(['*', '×']) {
                Some((template, count)) if count.trim().parse::<i64>().is_ok() => (count, template),
                Some(parts) => parts,
                None => ("1", part),
            };
            let room = usize::from(MOST_A_SIDE) - members.len();
            let count = count
                .trim()
                .parse()
                .ok()
                .filter(|count| (1..=room).contains(count))
                .ok_or_else(refuse)?;
            let known = world.bestiary.keys().map(Name::as_str).chain([HERO]);
            let template = known_name("template", template, known)?;
            members.extend(std::iter::repeat_n(Name::from(template), count));
            names.push(template);
        }
        names.dedup();
        Ok(Self { name: names.join("+").into(), members })
    }

    fn count(&self) -> i32 {
        self.members.len().try_into().unwrap_or(i32::MAX)
    }

    fn ranks(&self, frontage: i32) -> i32 {
        (self.count() + frontage - 1) / frontage
    }
}

impl Duel {
    /// `world` has the templates, some of which its scripts may register only as they build it.
    pub(super) fn new(
        world: &World,
        sources: &Sources,
        rules: Rules,
        sides: &[String; 2],
    ) -> Result<Self, SetupError> {
        let mut sides = [Side::parse(&sides[0], world)?, Side::parse(&sides[1], world)?];
        if sides.iter().flat_map(|side| &side.members).filter(|id| id.as_str() == HERO).count() > 1
        {
            return Err("there is only one hero".into());
        }
        if sides[0].name == sides[1].name {
            for (side, which) in sides.iter_mut().zip(["first", "second"]) {
                side.name = format!("{} ({which})", side.name).into();
            }
        }
        let mut empty =
            AvanorSimulation::attach(&World::empty(rules, 1), sources, &Quests::default(), &[])
                .map_err(|error| error.to_string())?;
        if rules == world.rules {
            empty.world.bestiary_mut().extend((*world.bestiary).clone());
        } else {
            // Its own reading of the scripts has the presets of its own rules.
            for (id, template) in world.bestiary.iter() {
                empty.world.bestiary_mut().entry(id.clone()).or_insert_with(|| template.clone());
            }
        }
        let most = sides[0].count().max(sides[1].count());
        let frontage = most.min((3 * most).isqrt() + 1);
        let width = sides[0].ranks(frontage) + sides[1].ranks(frontage) + DISTANCE - 1;
        let floor = Rect::sized(1, 1, width + 2 * MARGIN, frontage + 2 * MARGIN);
        let location = dig(&mut empty.world, floor).map_err(|error| error.0)?;
        if let Some(host) = &mut empty.host {
            let script_state = Arc::make_mut(&mut host.script_state);
            script_state.current_location = Some(location);
            // It keeps the books of quests, in a world that is not here.
            script_state.switched_off.insert("OnCreatureDie".into());
        }
        Ok(Self {
            empty,
            arena: Post { location, rect: floor },
            sides,
            frontage,
            hero: HeroPlan::default(),
        })
    }

    pub(crate) fn change_templates(&mut self, changes: &[TemplateChange]) {
        for change in changes {
            change.apply(&mut self.empty.world);
        }
    }

    pub(super) fn has_hero(&self) -> bool {
        self.sides.iter().flat_map(|side| &side.members).any(|id| id.as_str() == HERO)
    }

    /// The groups of its sides, in the order that they were given.
    pub(super) fn groups(&self) -> [&Name; 2] {
        [&self.sides[0].name, &self.sides[1].name]
    }

    pub(super) fn start(&self, seed: u64) -> Result<AvanorSimulation, String> {
        let Some(host) = &self.empty.host else {
            return self.manned(&mut NoScripts, seed).map(AvanorSimulation::new);
        };
        // Scripts may have a say in new gear. Off the record, runs can share an interpreter for it.
        let ((world, is_state_kept), has_touched_lua) = host.look(|copy| {
            let world = self.manned(copy, seed);
            (world, Arc::ptr_eq(&copy.script_state, &host.script_state))
        });
        let mut host = self.empty.fork().host.unwrap_or_else(|| host.clone());
        let world =
            if is_state_kept && !has_touched_lua { world } else { self.manned(&mut host, seed) };
        Ok(AvanorSimulation { world: world?, host: Some(host) })
    }

    fn manned(&self, hooks: &mut dyn Hooks, seed: u64) -> Result<World, String> {
        let mut world = self.empty.world.clone();
        *world.rng() = Rng::new(seed);
        // Of two who are equally quick, the first to be made acts first.
        let order = if world.rng().chance(1, 2) { [0, 1] } else { [1, 0] };
        let mut members = [Vec::new(), Vec::new()];
        let log = &mut Log::default();
        for index in order {
            let side = &self.sides[index];
            let places = (0..).map(|number| self.arena.location.at(self.cell_of(index, number)));
            // The hero comes last, so that a bard's dog takes nobody's cell.
            let mut placed: Vec<_> = side.members.iter().zip(places).collect();
            placed.sort_by_key(|(id, _)| id.as_str() == HERO);
            for (id, place) in placed {
                let mut sim = Sim::new(&mut world, hooks, log);
                if id.as_str() == HERO {
                    members[index].extend(self.enter_hero(&mut sim, place, &side.name)?);
                } else {
                    let made = sim.spawn(&self.empty.world.bestiary[id], place, &side.name);
                    members[index].push(made.map_err(|error| error.0)?);
                }
            }
        }
        self.set_against(&mut world, &members);
        Ok(world)
    }

    /// Makes the hero, who fights on autopilot. Returns him and any companion.
    fn enter_hero(
        &self,
        sim: &mut Sim,
        place: Place,
        side: &Name,
    ) -> Result<Vec<CreatureId>, String> {
        let hero = sim.cast_hero(&self.hero, Some(place))?;
        sim.world.play_mut().extend([read_step(&Value::record([("fight", true.into())]))?.into()]);
        let party = sim
            .world
            .living()
            .filter(|creature| creature.id == hero || creature.mind.companion == Some(hero));
        let party: Vec<_> = party.map(|creature| creature.id).collect();
        for &id in &party {
            sim.world[id].nature_mut().group = side.clone();
        }
        Ok(party)
    }

    /// Ranks fill from the front, and each from its middle outward.
    fn cell_of(&self, side: usize, number: i32) -> Cell {
        let (rank, file) = (number / self.frontage, number % self.frontage);
        let front = MARGIN + self.sides[0].ranks(self.frontage);
        let x = if side == 0 { front - rank } else { front + DISTANCE + rank };
        let sideways = if file % 2 == 0 { -file / 2 } else { file / 2 + 1 };
        Cell::new(x, 1 + MARGIN + (self.frontage - 1) / 2 + sideways)
    }

    /// A creature attacks a class that it hates, unless the other has its own glyph. So everyone
    /// hates both classes, and the two sides get different glyphs.
    fn set_against(&self, world: &mut World, members: &[Vec<CreatureId>; 2]) {
        let classes = members.iter().flatten().map(|&id| world[id].nature.class.bit);
        let everyone = classes.fold(Classes::OTHER, Classes::union);
        // Nobody attacks one who looks like itself, so all of a side take one glyph.
        for side in members {
            let glyph = world[side[0]].nature.look.glyph;
            for &id in side {
                world[id].nature_mut().look.glyph = glyph;
            }
        }
        let first_glyph = world[members[0][0]].nature.look.glyph;
        for (index, own) in members.iter().enumerate() {
            for (&id, &foe) in own.iter().zip(members[1 - index].iter().cycle()) {
                // One with poor sight would otherwise never find the other.
                world[id].mind.last_enemy = world.notices(&world[id], &world[foe]).then_some(foe);
                let creature = &mut world[id];
                creature.mind.enemy_classes = everyone;
                if creature.mind.has(AiFlags::GUARD_AREA | AiFlags::PROTECT_AREA) {
                    creature.mind.post = self.arena;
                }
                if creature.nature.class.is_empty() {
                    creature.nature_mut().class = Classes::OTHER.into();
                }
                if index == 1 && creature.nature.look.glyph == first_glyph {
                    creature.nature_mut().look.glyph = if first_glyph == '2' { '3' } else { '2' };
                }
            }
        }
    }
}

fn dig(world: &mut World, floor: Rect) -> Result<LocationId, InvalidState> {
    let mut plain = |stock: &str, id: &str| {
        let tile = Tile::stock(stock).unwrap_or_else(|| Tile::guessed(stock));
        world.define_tile(Tile { id: id.into(), ..tile })
    };
    let (wall, ground) = (plain("STONE_WALL", "ARENA_WALL")?, plain("SAND", "ARENA_FLOOR")?);
    let [width, height] =
        [floor.width(), floor.height()].map(|side| u16::try_from(side + 2).unwrap_or(u16::MAX));
    let location = world.add_location(ARENA, "The arena", (width, height), wall)?;
    floor.cells().for_each(|cell| world.set_tile(location.at(cell), ground));
    Ok(location)
}

/// Whether at most one side is left.
pub(super) fn is_decided(world: &World) -> bool {
    let arena = world.find_location(ARENA);
    let fighters = world.living().filter(|creature| Some(creature.place.location) == arena);
    let mut groups = fighters.map(|creature| &creature.nature.group);
    groups.next().is_none_or(|first| groups.all(|group| group == first))
}
