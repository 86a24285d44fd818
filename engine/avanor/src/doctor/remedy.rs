//! The changes that might free a guard, as edits of the running world.

use watchpost_core::{explanation::Phrase, name::Origin, say};

use super::{
    observed_guard::ObservedGuard,
    way::{Obstacle, Way, keeps_off},
};
use crate::sim::{AiFlags, Cell, Creature, Edit, Ground, Place, Post, Rect, World};

/// Digging more cells than this is a bigger change than moving the guard.
const SMALL_BREACH: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Remedy {
    pub summary: Phrase,
    pub edits: Vec<Edit>,
}

pub(super) fn spawn_line(creature: &Creature) -> Option<Origin> {
    creature.nature.spawn.as_ref()?.origin.clone()
}

fn is_clear(world: &World, place: Place) -> bool {
    !world.ground(place).intersects(Ground::OBSTRUCTED | Ground::FEATURE | Ground::ITEMS)
}

impl Remedy {
    pub(super) fn new(summary: Phrase, edit: Edit) -> Self {
        Self { summary, edits: vec![edit] }
    }

    pub(super) fn then(mut self, next: Self) -> Self {
        self.summary = say![self.summary, ", and ", next.summary];
        self.edits.extend(next.edits);
        self
    }

    pub(crate) fn add_flags(guard: &Creature, flags: AiFlags) -> Self {
        let edit = Edit::Flags(guard.id.guid, guard.mind.flags | flags);
        Self::new(say!["give it ", flags.to_string()], edit)
    }

    pub(crate) fn clear_flags(guard: &Creature, flags: AiFlags) -> Self {
        let edit = Edit::Flags(guard.id.guid, guard.mind.flags - flags);
        Self::new(say!["take away its ", flags.to_string()], edit)
    }

    pub(crate) fn set_post(world: &World, guard: &Creature, verb: &str, post: Post) -> Self {
        Self::new(
            say![verb, " ", post.rect.to_string(), " in ", &world[post.location].id],
            Edit::Post(guard.id.guid, post),
        )
    }

    /// Moves someone other than the guard. If it is at a post that would pull it back, that moves too.
    pub(crate) fn move_other(other: &Creature, to: Place) -> Self {
        let mut edits = vec![Edit::Move(other.id.guid, to)];
        let post = other.mind.post;
        let is_posted =
            other.mind.has(AiFlags::GUARD_AREA) && post.contains(other.place) && !post.contains(to);
        if is_posted {
            let post =
                Post { location: to.location, rect: Rect::sized(to.cell.x, to.cell.y, 1, 1) };
            edits.push(Edit::Post(other.id.guid, post));
        }
        let verb = if is_posted { "post " } else { "put " };
        Self { summary: say![verb, other.who(), " at ", to], edits }
    }

    /// Puts the guard in the open part of its post, which stays as it is.
    pub(crate) fn move_home(observed: &ObservedGuard) -> Option<Self> {
        let (world, guard, post) = (observed.world, observed.guard, observed.post());
        let room = |place: Place| {
            let beside = place.cell.neighbours().map(|cell| place.location.at(cell));
            beside
                .filter(|&next| {
                    post.contains(next) && world.is_free(next) && !keeps_off(world, guard, next)
                })
                .count()
        };
        let cells = post.rect.intersection(world[post.location].bounds()).cells();
        let to = cells
            .map(|cell| post.location.at(cell))
            .filter(|&place| is_clear(world, place) && !keeps_off(world, guard, place))
            .min_by_key(|&place| (8 - room(place), place.cell.steps_to(post.rect.centre())))?;
        Some(Self::new(say!["start it inside its post, at ", to], Edit::Move(guard.id.guid, to)))
    }

    /// Takes one thing out of the way. A creature is moved off `keep_clear`.
    pub(super) fn remove(
        observed: &ObservedGuard,
        obstacle: Obstacle,
        keep_clear: &[Place],
    ) -> Option<Self> {
        let (world, place) = (observed.world, obstacle.place());
        match obstacle {
            Obstacle::Door(_) => {
                Some(Self::new(say!["open the door at ", place], Edit::Door(place, true)))
            }
            Obstacle::Terrain(_) => {
                let here = observed.guard.place;
                let is_hole = world[place.location].seen_through(place.cell).is_some();
                let old = if is_hole { "hole".to_owned() } else { world.tile(place)?.name() };
                let (floor, id) = (world.tile(here)?, world[here.location].tile(here.cell)?);
                Some(Self::new(
                    say!["turn the ", old, " at ", place, " into ", floor.name()],
                    Edit::Tile(place, id),
                ))
            }
            Obstacle::Creature(_, id) => {
                let to = clear_place_near(world, place, |it| !keep_clear.contains(&it))?;
                Some(Self::move_other(&world[id], to))
            }
        }
    }

    /// Takes everything out of the way.
    pub(super) fn clear(observed: &ObservedGuard, way: &Way) -> Option<Self> {
        let mut taken = way.path.clone();
        let steps = way.obstacles.iter().map(|&obstacle| {
            let step = Self::remove(observed, obstacle, &taken)?;
            taken.extend(step.edits.iter().filter_map(|edit| match edit {
                Edit::Move(_, to) => Some(*to),
                _ => None,
            }));
            Some(step)
        });
        steps.collect::<Option<Vec<_>>>()?.into_iter().reduce(Self::then)
    }

    /// Clearing the way and `other`, the smaller change first.
    pub(crate) fn clear_or(
        observed: &ObservedGuard,
        way: &Way,
        other: Option<Self>,
    ) -> impl Iterator<Item = Self> + use<> {
        let dug = way.obstacles.iter().filter(|it| matches!(it, Obstacle::Terrain(_))).count();
        let clear = (dug <= 4 * SMALL_BREACH).then(|| Self::clear(observed, way)).flatten();
        if dug <= SMALL_BREACH { [clear, other] } else { [other, clear] }.into_iter().flatten()
    }
}

/// The nearest cell with nothing on it, preferring open ground, where nobody is in the way.
pub(super) fn clear_place_near(
    world: &World,
    near: Place,
    suits: impl Fn(Place) -> bool,
) -> Option<Place> {
    const REACH: i32 = 12;
    let square = Rect::around(near.cell, REACH, REACH);
    let walls = |place: Place| {
        let is_wall =
            |&cell: &Cell| world.ground(place.location.at(cell)).contains(Ground::UNWALKABLE);
        place.cell.neighbours().filter(is_wall).count()
    };
    let places = square.cells().map(|cell| near.location.at(cell));
    places
        .filter(|&place| is_clear(world, place) && suits(place))
        .min_by_key(|&place| (walls(place) > 5, place.cell.distance_to(near.cell)))
}
