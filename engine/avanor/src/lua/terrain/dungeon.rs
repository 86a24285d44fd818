//! Rooms, each joined by a corridor to the next one made.

use std::{collections::VecDeque, ops::RangeInclusive};

use watchpost_core::rng::Rng;

use super::{CellMap, Floor, Plan, Surfaces, area, inset, regions, sides};
use crate::sim::{Cell, Rect};

/// This decides how crowded a level gets, and is set to give the floor measured in the game.
const TRIES_PER_ROOM: usize = 600;
/// Each room's corridor may search the whole map, so a huge map gets fewer rooms.
const MAX_ROOMS_TIMES_CELLS: i64 = 20_000_000;
const MAX_ROOMS: i64 = 500;

/// A hand-drawn room to leave space for.
#[derive(Clone, Debug)]
pub(crate) struct Vault {
    pub width: i32,
    pub height: i32,
    /// Where a corridor may meet it, from its own corner.
    pub exits: Vec<Cell>,
}

/// Odds are one in so many, and 0 is never.
#[derive(Clone, Debug)]
pub(crate) struct Dungeon {
    pub cells_per_room: i32,
    /// That a door is shut.
    pub door_odds: i32,
    /// A room's floor has one of these widths.
    pub widths: RangeInclusive<i32>,
    pub heights: RangeInclusive<i32>,
    pub trap_odds: i32,
    pub max_traps: i32,
    pub vault: Option<Vault>,
}

impl Dungeon {
    pub(crate) fn dig(&self, bounds: Rect, surfaces: Surfaces, rng: &mut Rng) -> Plan {
        let mut floor = Floor::filled(bounds, false);
        let vault = self.vault.as_ref().and_then(|vault| vault.place(bounds, rng));
        let (vault, porches) =
            vault.map_or((None, Vec::new()), |(rect, cells)| (Some(rect), cells));
        let may_dig = |cell| !vault.is_some_and(|vault| vault.contains(cell));
        let rooms = self.place_rooms(bounds, vault, rng);
        if rooms.is_empty() {
            floor.inside().cells().filter(|&cell| may_dig(cell)).for_each(|cell| floor.dig(cell));
        }
        for cell in rooms.iter().flat_map(|room| room.cells()).chain(porches.iter().copied()) {
            floor.dig(cell);
        }
        let mut start = rng.pick(&porches).copied();
        for &room in &rooms {
            if let Some(start) = start {
                dig_corridor(&mut floor, start, random_exit(room, rng), may_dig);
            }
            start = Some(random_exit(room, rng));
        }
        regions::join(&mut floor, may_dig);

        Plan {
            doors: self.doors(&floor, rng),
            traps: rooms.iter().flat_map(|&room| self.traps(room, rng)).collect(),
            vault,
            ..surfaces.cover(&floor)
        }
    }

    fn place_rooms(&self, bounds: Rect, vault: Option<Rect>, rng: &mut Rng) -> Vec<Rect> {
        let cells = area(bounds).max(1);
        let wanted = (cells / i64::from(self.cells_per_room.max(1)))
            .min(MAX_ROOMS_TIMES_CELLS / cells)
            .min(MAX_ROOMS);
        let mut rooms: Vec<Rect> = Vec::new();
        for _ in i64::from(vault.is_some())..wanted {
            let fits = |room: &Rect| {
                room.right < bounds.right - 2
                    && room.bottom < bounds.bottom - 2
                    && rooms.iter().chain(&vault).all(|&other| are_apart(*room, other))
            };
            let guesses = std::iter::repeat_with(|| self.random_room(bounds, rng));
            let room = guesses.take(TRIES_PER_ROOM).find(fits);
            rooms.extend(room);
        }
        rooms
    }

    fn random_room(&self, bounds: Rect, rng: &mut Rng) -> Rect {
        let [width, height] = [&self.widths, &self.heights]
            .map(|sizes| rng.between(*sizes.start(), *sizes.end()).max(1));
        let x = rng.between(1, bounds.right - self.widths.start() - 2);
        Rect::sized(x, rng.between(1, bounds.bottom - self.heights.start() - 2), width, height)
    }

    /// A shut door counts as a wall for the doorways that come after it.
    fn doors(&self, floor: &Floor, rng: &mut Rng) -> Vec<(Cell, bool)> {
        let mut passable = floor.clone();
        let mut doors = Vec::new();
        for cell in floor.cells() {
            if is_doorway(&passable, cell) {
                let is_open = !one_in(self.door_odds, rng);
                passable.set(cell, is_open);
                doors.push((cell, is_open));
            }
        }
        doors
    }

    fn traps(&self, room: Rect, rng: &mut Rng) -> Vec<Cell> {
        let mut traps = Vec::new();
        if one_in(self.trap_odds, rng) {
            // The limit is drawn afresh for each trap, so many traps are rare.
            while traps.len() < usize::try_from(rng.below(self.max_traps.into())).unwrap_or(0) {
                let x = rng.between(room.left, room.right - 1);
                traps.push(Cell::new(x, rng.between(room.top, room.bottom - 1)));
            }
        }
        traps
    }
}

impl Vault {
    /// Where it goes, and the cells just outside its exits. It leaves room for a corridor all round.
    fn place(&self, bounds: Rect, rng: &mut Rng) -> Option<(Rect, Vec<Cell>)> {
        let allowed = inset(bounds, 2);
        let x = rng.between(3, allowed.right - self.width - 2);
        let y = rng.between(3, allowed.bottom - self.height - 2);
        let rect = Rect::sized(x, y, self.width, self.height);
        let porches = self
            .exits
            .iter()
            .filter_map(|exit| sides(exit.offset((x, y))).find(|&cell| !rect.contains(cell)));
        (rect.intersection(allowed) == rect).then(|| (rect, porches.collect()))
    }
}

fn one_in(odds: i32, rng: &mut Rng) -> bool {
    odds > 0 && rng.chance(1, odds.into())
}

/// The game keeps two rooms' centres as far apart as their sizes together, on one axis at least.
fn are_apart(first: Rect, second: Rect) -> bool {
    (first.centre().x - second.centre().x).abs() >= first.width() + second.width()
        || (first.centre().y - second.centre().y).abs() >= first.height() + second.height()
}

/// A cell on the edge of a room's floor, away from its corners.
fn random_exit(room: Rect, rng: &mut Rng) -> Cell {
    let x = rng.between(room.left + 1, room.right - 3).min(room.right - 1);
    let y = rng.between(room.top + 1, room.bottom - 3).min(room.bottom - 1);
    let exits = [(x, room.top), (x, room.bottom - 1), (room.left, y), (room.right - 1, y)];
    rng.pick(&exits).map_or(room.centre(), |&(x, y)| Cell::new(x, y))
}

/// Digs a shortest way. Where nothing is in that way, it turns once.
fn dig_corridor(floor: &mut Floor, start: Cell, end: Cell, may_dig: impl Fn(Cell) -> bool) {
    // The search would find this way first, since it tries north and south before east and west.
    let toward_end = |cell: &Cell| match cell.direction_to(end) {
        (0, 0) => None,
        (dx, 0) => Some(cell.offset((dx, 0))),
        (_, dy) => Some(cell.offset((0, dy))),
    };
    let direct = std::iter::successors(Some(start), toward_end);
    if direct.clone().skip(1).all(|cell| floor.inside().contains(cell) && may_dig(cell)) {
        return direct.for_each(|cell| floor.dig(cell));
    }
    let mut reached_from = CellMap::filled(floor.bounds(), None);
    let mut frontier = VecDeque::from([start]);
    while let Some(cell) = frontier.pop_front().filter(|&cell| cell != end) {
        for next in sides(cell) {
            let is_new = next != start && reached_from.get(next) == Some(None);
            if is_new && floor.inside().contains(next) && may_dig(next) {
                reached_from.set(next, Some(cell));
                frontier.push_back(next);
            }
        }
    }
    for cell in std::iter::successors(Some(end), |&cell| reached_from.get(cell)?) {
        floor.dig(cell);
    }
}

/// A passage between two walls that opens out on both sides at one of its ends.
fn is_doorway(floor: &Floor, cell: Cell) -> bool {
    sides(cell).any(|ahead| {
        let (dx, dy) = cell.direction_to(ahead);
        floor.has(ahead)
            && floor.has(cell.offset((-dx, -dy)))
            && [(dy, dx), (-dy, -dx)]
                .into_iter()
                .all(|aside| !floor.has(cell.offset(aside)) && floor.has(ahead.offset(aside)))
    })
}
