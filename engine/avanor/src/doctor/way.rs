//! The way a guard would go if the least were taken out of it.

use std::{cmp::Reverse, collections::BTreeMap};

use watchpost_core::{explanation::Phrase, say};

use crate::sim::{Cell, Creature, CreatureId, Ground, Place, Rect, Switch, Tile, World};

/// The easiest to be rid of comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    Creature(Place, CreatureId),
    Door(Place),
    Terrain(Place),
}

impl Obstacle {
    /// Longer than any path, so that a detour is always preferred.
    const LEAST_COST: u64 = 1 << 26;

    pub(super) fn at(world: &World, guard: &Creature, place: Place) -> Option<Self> {
        let ground = world.ground(place);
        if ground.contains(Ground::UNWALKABLE) || keeps_off(world, guard, place) {
            Some(Self::Terrain(place))
        } else if ground.contains(Ground::SHUT_DOOR) {
            (!world.opens_doors(guard)).then_some(Self::Door(place))
        } else {
            let other = world.creature_at(place).filter(|other| other.id != guard.id)?;
            Some(Self::Creature(place, other.id))
        }
    }

    pub(super) fn place(&self) -> Place {
        let (Self::Creature(place, _) | Self::Door(place) | Self::Terrain(place)) = *self;
        place
    }

    fn cost(self) -> u64 {
        Self::LEAST_COST
            << match self {
                Self::Creature(..) => 0,
                Self::Door(_) => 10,
                Self::Terrain(_) => 20,
            }
    }

    pub(super) fn name(self, world: &World) -> Phrase {
        match self {
            Self::Creature(_, id) => say![world[id].who()],
            Self::Door(_) => say!["a shut door"],
            Self::Terrain(place) if world[place.location].seen_through(place.cell).is_some() => {
                say!["a hole in the floor"]
            }
            Self::Terrain(place) => {
                let tile = world.tile(place);
                let why = tile
                    .is_some_and(Tile::is_walkable)
                    .then_some(" (not among its stays_on tiles)");
                say![tile.map_or_else(|| "the map's edge".to_owned(), Tile::name), why]
            }
        }
    }

    pub(super) fn describe(self, world: &World) -> Phrase {
        say![self.name(world), " at ", self.place()]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Way {
    /// The cells that it can reach as things are. Empty if the target is one of them.
    pub region: Vec<Place>,
    pub path: Vec<Place>,
    /// What is on the path, nearest first.
    pub obstacles: Vec<Obstacle>,
    /// The worst thing between it and the easiest cell of the area.
    pub barrier: Option<Obstacle>,
}

impl Way {
    /// Searches the guard's location without limit. `None` if `target` is off the map.
    pub(super) fn survey(
        world: &World,
        guard: &Creature,
        target: Cell,
        area: Rect,
        blocks: &dyn Fn(&Creature) -> bool,
    ) -> Option<Self> {
        let Place { location, cell: start } = guard.place;
        let grid = world.grid(location);
        let obstacle = |cell| {
            Obstacle::at(world, guard, location.at(cell)).filter(|obstacle| match *obstacle {
                Obstacle::Creature(_, id) => blocks(&world[id]),
                _ => true,
            })
        };
        grid.index(target)?;
        let slack = u32::from(obstacle(target).is_some());
        let mut best = vec![(u64::MAX, start); grid.cell_count()];
        best[grid.index(start)?].0 = 0;
        // Many cells cost the same, so they wait together, which is far quicker than in a heap.
        let mut waiting = BTreeMap::from([(0, vec![start])]);
        let (mut region, mut entrance) = (Vec::new(), None);
        let minds_tiles = !guard.nature.stays_on.is_empty();
        let last = 'search: loop {
            let (cost, mut cells) = waiting.pop_first()?;
            cells.sort_unstable();
            for cell in cells {
                if cost > best[grid.index(cell)?].0 {
                    continue;
                }
                if cost < Obstacle::LEAST_COST {
                    region.push(location.at(cell));
                }
                entrance = entrance.or(area.contains(cell).then_some(cell));
                if cell == target || (area.contains(cell) && cell.steps_to(target) <= slack) {
                    break 'search cell;
                }
                for next in cell.neighbours() {
                    let mut cost = cost + if next.x == cell.x || next.y == cell.y { 2 } else { 3 };
                    let Some(index) = grid.index(next).filter(|&index| cost < best[index].0) else {
                        continue;
                    };
                    if minds_tiles || !grid.is_free(next) {
                        cost += obstacle(next).map_or(0, Obstacle::cost);
                    }
                    if cost < best[index].0 {
                        best[index] = (cost, cell);
                        waiting.entry(cost).or_default().push(next);
                    }
                }
            }
        };
        let path_to = |end| {
            let back = std::iter::successors(Some(end), |&cell| Some(best[grid.index(cell)?].1));
            let mut path: Vec<_> = back.take_while(|&cell| cell != start).collect();
            path.reverse();
            path
        };
        let path = path_to(last);
        let obstacles: Vec<_> = path.iter().copied().filter_map(obstacle).collect();
        if obstacles.is_empty() {
            region.clear();
        }
        Some(Self {
            region,
            obstacles,
            barrier: worst(path_to(entrance.unwrap_or(last)).into_iter().filter_map(obstacle)),
            path: path.into_iter().map(|cell| location.at(cell)).collect(),
        })
    }
}

/// Whether `stays_on` bars `place` to it. One that is off its tiles already moves freely.
pub(super) fn keeps_off(world: &World, guard: &Creature, place: Place) -> bool {
    let is_its_own =
        |place| world.tile_id(place).is_some_and(|tile| guard.nature.stays_on.contains(&tile));
    world.rules.has(Switch::StaysOn) && is_its_own(guard.place) && !is_its_own(place)
}

/// The first of the hardest kind.
pub(super) fn worst(obstacles: impl IntoIterator<Item = Obstacle>) -> Option<Obstacle> {
    obstacles.into_iter().min_by_key(|obstacle| Reverse(obstacle.cost()))
}

/// The square of nine cells round `cell`.
pub(super) fn around(cell: Cell) -> Rect {
    Rect::sized(cell.x.saturating_sub(1), cell.y.saturating_sub(1), 3, 3)
}
