//! Rooms, joined from west to east by corridors.

use std::collections::VecDeque;

use watchpost_core::rng::Rng;

use super::{Plan, inset};
use crate::sim::{Cell, Rect, TileId};

const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const TRIES_PER_ROOM: usize = 30;
/// Each room's corridors may search the whole map, so a huge map gets fewer rooms.
const MAX_ROOMS_TIMES_CELLS: usize = 20_000_000;

/// A hand-drawn room to leave space for.
#[derive(Clone, Debug)]
pub struct Vault {
    pub width: i32,
    pub height: i32,
    /// Where a corridor may meet it, from its own corner.
    pub exits: Vec<Cell>,
}

/// Pairs are the least and the most. Odds are one in so many, and 0 is never.
#[derive(Clone, Debug)]
pub struct Dungeon {
    pub wall: TileId,
    pub floor: TileId,
    pub cells_per_room: i32,
    pub door_odds: i32,
    pub widths: (i32, i32),
    pub heights: (i32, i32),
    pub exits: (i32, i32),
    pub trap_odds: i32,
    pub max_traps: i32,
    pub vault: Option<Vault>,
}

struct Chamber {
    /// With its walls.
    rect: Rect,
    /// The cells just outside its exits.
    porches: Vec<Cell>,
}

impl Dungeon {
    pub fn dig(&self, bounds: Rect, rng: &mut Rng) -> Plan {
        let mut plan = Plan::filled(bounds, self.wall);
        let mut chambers = Vec::new();
        if let Some(vault) = &self.vault
            && let Some(rect) = find_space(bounds, (vault.width, vault.height), &chambers, rng)
        {
            let exits = vault.exits.iter().map(|exit| exit.offset((rect.left, rect.top)));
            chambers.push(Chamber {
                rect,
                porches: exits.filter_map(|exit| porch(rect, exit)).collect(),
            });
            plan.vault = Some(rect);
        }
        let cells = plan.tiles.len().max(1);
        let wanted = (cells / self.cells_per_room.max(1).unsigned_abs() as usize)
            .min(MAX_ROOMS_TIMES_CELLS / cells)
            .max(2);
        for _ in chambers.len()..wanted {
            let size =
                [self.widths, self.heights].map(|(least, most)| rng.between(least, most).max(3));
            if let Some(rect) = find_space(bounds, size.into(), &chambers, rng) {
                chambers.push(self.furnish(&mut plan, rect, rng));
            }
        }
        if chambers.is_empty() {
            inset(bounds, 1).cells().for_each(|cell| plan.set(cell, self.floor));
        }
        self.join(&mut plan, chambers);
        plan
    }

    fn furnish(&self, plan: &mut Plan, rect: Rect, rng: &mut Rng) -> Chamber {
        let floor: Vec<_> = inset(rect, 1).cells().collect();
        for &cell in &floor {
            plan.set(cell, self.floor);
        }
        if self.trap_odds > 0 && rng.chance(1, self.trap_odds.into()) {
            let count = rng.between(1, self.max_traps.max(1)).min(self.max_traps);
            plan.traps.extend((0..count).filter_map(|_| rng.pick(&floor)));
        }
        let mut sites: Vec<_> =
            rect.cells().filter_map(|cell| Some((cell, porch(rect, cell)?))).collect();
        let mut porches = Vec::new();
        for _ in 0..rng.between(self.exits.0, self.exits.1).clamp(1, 8) {
            let Some(&(exit, porch)) = rng.pick(&sites) else { break };
            sites.retain(|(other, _)| other.steps_to(exit) > 2);
            plan.set(exit, self.floor);
            if self.door_odds > 0 && rng.chance(1, self.door_odds.into()) {
                plan.doors.push((exit, rng.chance(1, 2)));
            }
            porches.push(porch);
        }
        Chamber { rect, porches }
    }

    fn join(&self, plan: &mut Plan, mut chambers: Vec<Chamber>) {
        let mut open: Vec<_> =
            plan.bounds.cells().map(|cell| inset(plan.bounds, 1).contains(cell)).collect();
        for index in chambers
            .iter()
            .flat_map(|chamber| chamber.rect.cells())
            .filter_map(|cell| plan.index(cell))
        {
            open[index] = false;
        }
        chambers.retain(|chamber| !chamber.porches.is_empty());
        chambers.sort_by_key(|chamber| chamber.rect.left);
        for chamber in &mut chambers {
            chamber.porches.sort_by_key(|porch| porch.x);
        }
        for (index, chamber) in chambers.iter().enumerate() {
            for (nth, &from) in chamber.porches.iter().enumerate() {
                // Each room's westmost exit is joined to the west, so that all the rooms connect.
                let other = if nth == 0 { index.checked_sub(1) } else { Some(index + 1) };
                let goals = other
                    .and_then(|other| chambers.get(other))
                    .map_or(&chamber.porches, |it| &it.porches);
                for cell in corridor(plan, &open, from, goals) {
                    plan.set(cell, self.floor);
                }
            }
        }
    }
}

/// The cell outside `exit`, if that is in a wall of `rect` and not in a corner.
fn porch(rect: Rect, exit: Cell) -> Option<Cell> {
    let mut outside =
        SIDES.into_iter().map(|side| exit.offset(side)).filter(|&cell| !rect.contains(cell));
    outside.next().filter(|_| outside.next().is_none())
}

/// Leaves room for a corridor all the way round.
fn find_space(
    bounds: Rect,
    (width, height): (i32, i32),
    taken: &[Chamber],
    rng: &mut Rng,
) -> Option<Rect> {
    let allowed = inset(bounds, 2);
    let guess = || {
        Rect::sized(
            rng.between(2, allowed.right - width),
            rng.between(2, allowed.bottom - height),
            width,
            height,
        )
    };
    std::iter::repeat_with(guess).take(TRIES_PER_ROOM).find(|&rect| {
        rect.intersection(allowed) == rect
            && taken
                .iter()
                .all(|other| inset(other.rect, -1).intersection(rect).cells().next().is_none())
    })
}

/// The shortest way over `open` cells to the nearest other goal.
fn corridor(plan: &Plan, open: &[bool], from: Cell, goals: &[Cell]) -> Vec<Cell> {
    let mut came_from = vec![None; open.len()];
    let mut frontier = VecDeque::from([from]);
    while let Some(cell) = frontier.pop_front() {
        if cell != from && goals.contains(&cell) {
            return std::iter::successors(Some(cell), |&cell| came_from[plan.index(cell)?])
                .collect();
        }
        for next in SIDES.map(|side| cell.offset(side)) {
            if let Some(index) = plan
                .index(next)
                .filter(|&index| open[index] && came_from[index].is_none() && next != from)
            {
                came_from[index] = Some(cell);
                frontier.push_back(next);
            }
        }
    }
    vec![from]
}
