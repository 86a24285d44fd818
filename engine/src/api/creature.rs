//! Who is in a world, where, and with what figures.

use watchpost_core::simulation::ActorId;
use watchpost_games::with_game;

use super::{World, presenter::Presenter as _};

/// A living creature, monster or player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Creature {
    /// What the commands call its `guid`.
    pub id: ActorId,
    /// In Quake 2, this is its classname.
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
    /// This is in cells.
    pub width: i32,
    /// This is in cells.
    pub height: i32,
}

/// One of a creature's numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// Such as `Toughness`, `max HP`, `DV` or `sight radius`, as `watchpost inspect` names it.
    pub name: String,
    /// This includes what its gear adds.
    pub value: i64,
    /// How it comes about, if it is derived, in words that may change between releases.
    pub working: Option<String>,
}

impl World {
    /// Everyone alive, in order of id.
    pub fn creatures(&self) -> Vec<Creature> {
        let mut creatures = with_game!(&self.document, opened => opened.game.creatures());
        creatures.sort_by_key(|creature| creature.id);
        creatures
    }

    /// A living creature's stats, and all that is derived from them. `None` if there is no such creature.
    pub fn figures(&self, creature: ActorId) -> Option<Vec<Figure>> {
        with_game!(&self.document, opened => opened.game.figures(creature))
    }
}
