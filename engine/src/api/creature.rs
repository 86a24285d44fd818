//! Who is in a world, where, and with what figures.

use watchpost_avanor::{
    AvanorSimulation,
    sim::{self, formulas},
};
use watchpost_core::simulation::{ActorId, Simulation};
use watchpost_quake::sim::{self as quake, space::whole};

use super::{Game, World};

/// A living creature, monster or player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Creature {
    /// What the commands call its `guid`.
    pub id: ActorId,
    /// In Quake 2, its classname.
    pub name: String,
    /// What it was made from. In Quake 2, its classname again.
    pub template: String,
    /// Its hit points.
    pub hp: i64,
    /// The most hit points that it can have.
    pub max_hp: i64,
    /// The names of its AI flags, lowest bit first.
    pub flags: Vec<&'static str>,
    /// The id of its location. In Quake 2, the name of the level's file.
    pub location: String,
    /// Where it is in that location.
    pub position: Position,
    /// The rectangle that it was given to guard, if it was. Only Avanor has these.
    pub post: Option<Post>,
}

/// A cell in Avanor; a point in Quake 2, to the nearest unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Grows eastward.
    pub x: i32,
    /// Grows southward in Avanor, and northward in Quake 2.
    pub y: i32,
    /// The height in Quake 2, and 0 in Avanor.
    pub z: i32,
}

/// The cells that `GUARD_AREA` keeps a creature to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Post {
    /// The id of its location.
    pub location: String,
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// In cells.
    pub width: i32,
    /// In cells.
    pub height: i32,
}

/// One of a creature's numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// Such as `Toughness`, `max HP`, `DV` or `sight radius`, as `watchpost inspect` names it.
    pub name: String,
    /// With gear.
    pub value: i64,
    /// How it comes about, if it is derived, in words that may change between releases.
    pub working: Option<String>,
}

impl World {
    /// Everyone alive, in order of id.
    pub fn creatures(&self) -> Vec<Creature> {
        let mut creatures = match &self.game {
            Game::Avanor(run) => {
                run.world().living().map(|one| in_avanor(run.world(), one)).collect()
            }
            Game::Quake(level) => in_quake(level),
        };
        creatures.sort_by_key(|creature| creature.id);
        creatures
    }

    /// A living creature's stats, and all that is derived from them. `None` if there is no such creature.
    pub fn figures(&self, creature: ActorId) -> Option<Vec<Figure>> {
        let given = |name: &str, value| Figure { name: name.to_owned(), value, working: None };
        match &self.game {
            Game::Avanor(run) => {
                let creature = run.world().find(creature)?;
                let stats = sim::Stat::ALL.map(|stat| given(stat.name(), creature.stat(stat)));
                let current =
                    [("HP", creature.hp), ("PP", creature.pp), ("level", creature.level.into())];
                let derived = formulas::sheet(creature, run.world().rules).into_iter().map(
                    |(name, figure)| Figure {
                        name,
                        value: figure.value,
                        working: Some(figure.working),
                    },
                );
                let current = current.map(|(name, value)| given(name, value));
                Some(stats.into_iter().chain(current).chain(derived).collect())
            }
            Game::Quake(level) => {
                let vitals = level.vitals(creature)?;
                Some(vec![given("HP", vitals.hp), given("max HP", vitals.max_hp)])
            }
        }
    }
}

fn flag_names<S: Simulation>(bits: u32) -> Vec<&'static str> {
    let named = (0..).zip(S::FLAGS).filter(|(_, name)| !name.is_empty());
    named.filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name).collect()
}

fn in_avanor(world: &sim::World, creature: &sim::Creature) -> Creature {
    let sim::Creature { nature, mind, place, .. } = creature;
    let sim::Post { location, rect } = mind.post;
    Creature {
        id: creature.id.guid,
        name: nature.name.to_string(),
        template: nature.template.to_string(),
        hp: creature.hp,
        max_hp: creature.max_hp(),
        flags: flag_names::<AvanorSimulation>(mind.flags.bits()),
        location: world[place.location].id.to_string(),
        position: Position { x: place.cell.x, y: place.cell.y, z: 0 },
        post: mind.post.is_set().then(|| Post {
            location: world[location].id.to_string(),
            x: rect.left,
            y: rect.top,
            width: rect.width(),
            height: rect.height(),
        }),
    }
}

fn in_quake(level: &quake::World) -> Vec<Creature> {
    let mut creatures = Vec::new();
    level.for_each_actor(&mut |id, vitals| {
        let name = level.name(id).name.to_string();
        let [x, y, z] = level.body(id).map_or([0; 3], |body| body.origin.to_array().map(whole));
        creatures.push(Creature {
            id,
            template: name.clone(),
            name,
            hp: vitals.hp,
            max_hp: vitals.max_hp,
            flags: flag_names::<quake::World>(vitals.flags),
            location: level.scene().level.file.to_string(),
            position: Position { x, y, z },
            post: None,
        });
    });
    creatures
}
