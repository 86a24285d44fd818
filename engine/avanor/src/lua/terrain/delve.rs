//! Mazes and caverns that grow from the centre, a cell at a time, as a table of chances allows.

use std::{ops::RangeInclusive, str::FromStr};

use watchpost_core::rng::Rng;

use super::{Floor, area, attempts};
use crate::sim::{Cell, Rect};

/// East, and then clockwise: the order of the bits of a [`Surroundings`].
const AROUND: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const CERTAIN: u16 = 1000;

/// Which of a cell's eight neighbours are floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Surroundings(u8);

impl Surroundings {
    fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }

    fn of(floor: &Floor, cell: Cell) -> Self {
        let bits = AROUND.iter().rev().map(|&step| u8::from(floor.has(cell.offset(step))));
        Self(bits.fold(0, |all, bit| all << 1 | bit))
    }

    fn steps(self) -> impl Iterator<Item = (i32, i32)> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| AROUND[bit])
    }

    /// Whether the floor among them touches, so that digging the middle closes no loop.
    fn is_one_piece(self) -> bool {
        // Two sides touch across the corner between them, as if that were floor too.
        let corners = 0b1010_1010 & self.0.rotate_left(1) & self.0.rotate_right(1);
        let ring = self.0 | corners;
        ring == u8::MAX || (ring & !ring.rotate_left(1)).is_power_of_two()
    }
}

/// The chance in a thousand that a cell is dug, for each of its possible [`Surroundings`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chances([u16; 256]);

impl Chances {
    /// Any cell with so many floor neighbours; but one that closes a loop has only `loop_chance`.
    pub(crate) fn by_neighbours(counts: &RangeInclusive<i32>, loop_chance: u16) -> Self {
        let mut chances = Self([0; 256]);
        for around in Surroundings::all() {
            if counts.contains(&around.0.count_ones().cast_signed()) {
                chances.allow(around, if around.is_one_piece() { CERTAIN } else { loop_chance });
            }
        }
        chances
    }

    /// Makes up a table for a script that gives no table.
    fn invented(rng: &mut Rng) -> Self {
        let mut chances = Self([0; 256]);
        let mut allow = |highest, chance| {
            let bits = u8::try_from(rng.between(1, highest)).unwrap_or(1);
            chances.allow(Surroundings(bits), chance);
        };
        // One of the first three lets a passage grow at its tip.
        allow(3, CERTAIN);
        for chance in [CERTAIN, CERTAIN / 5].repeat(14) {
            allow(255, chance);
        }
        chances
    }

    /// Sets the chance in all four rotations.
    fn allow(&mut self, around: Surroundings, chance: u16) {
        for quarter in 0..4 {
            self.0[usize::from(around.0.rotate_left(2 * quarter))] = chance;
        }
    }

    fn of(&self, around: Surroundings) -> u16 {
        self.0[usize::from(around.0)]
    }

    /// The fullest surroundings that are allowed, which give the growth most to start from.
    fn start(&self, most_cells: i64, rng: &mut Rng) -> Option<Surroundings> {
        let size = |around: &Surroundings| i64::from(around.0.count_ones());
        let mut allowed: Vec<_> = Surroundings::all()
            .filter(|around| self.of(*around) > 0 && size(around) < most_cells)
            .collect();
        let fullest = allowed.iter().map(size).max()?;
        allowed.retain(|around| size(around) == fullest);
        rng.pick(&allowed).copied()
    }
}

/// Reads `index:chance` pairs, with spaces between them.
impl FromStr for Chances {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut chances = Self([0; 256]);
        for pair in text.split(|letter: char| letter.is_whitespace() || letter == ',') {
            let numbers = pair.split_once(':').and_then(|(index, chance)| {
                index.parse().ok().zip(chance.parse().ok().filter(|&chance| chance <= CERTAIN))
            });
            match numbers {
                Some((index, chance)) => chances.allow(Surroundings(index), chance),
                None if pair.is_empty() => {}
                None => {
                    return Err(format!(
                        "\"{pair}\" is not an index up to 255, a colon and a chance up to {CERTAIN}"
                    ));
                }
            }
        }
        Ok(chances)
    }
}

/// Which of the waiting cells is tried next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pull {
    /// One of the latest, of which there are 25 times the cube root of all.
    Recent,
    Any,
    First,
}

/// The order in which a dug cell's neighbours start to wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Store {
    Shuffled,
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Debug)]
pub(crate) struct Delve {
    /// Without these, each attempt invents its own.
    pub chances: Option<Chances>,
    /// The most to dig; 0 is a fifth of the map.
    pub cells: i32,
    pub pull: Pull,
    pub store: Store,
}

impl Delve {
    /// Growth can die young, so it is tried again; and at last with chances that cannot fail.
    pub(crate) fn dig(&self, bounds: Rect, rng: &mut Rng) -> Floor {
        let wanted = if self.cells > 0 { self.cells.into() } else { area(bounds) / 5 };
        let mut best = (Floor::filled(bounds, false), 0);
        // Each dug cell makes eight wait, and each of those looks at eight.
        for _ in 0..attempts(bounds, 64 * wanted.min(area(bounds))) {
            let chances = self.chances.clone().unwrap_or_else(|| Chances::invented(rng));
            let grown = self.grow(bounds, &chances, wanted, rng);
            best = std::cmp::max_by_key(best, grown, |(_, dug)| *dug);
            if best.1 >= wanted.min(area(bounds) / 3) {
                break;
            }
        }
        if best.1 < wanted.min(area(bounds) / 20).max(1) {
            best = self.grow(bounds, &Chances::by_neighbours(&(1..=8), CERTAIN), wanted, rng);
        }
        best.0
    }

    /// The floor, and how many cells it has.
    fn grow(&self, bounds: Rect, chances: &Chances, wanted: i64, rng: &mut Rng) -> (Floor, i64) {
        let mut floor = Floor::filled(bounds, false);
        let centre = bounds.centre();
        let steps = chances.start(wanted, rng).into_iter().flat_map(Surroundings::steps);
        let mut first = [(0, 0)].into_iter().chain(steps).map(|step| centre.offset(step));
        let mut waiting = Vec::new();
        let mut dug = 0;
        while dug < wanted {
            let given = first.next();
            let Some(cell) = given.or_else(|| self.pull.take(&mut waiting, rng)) else { break };
            if floor.has(cell) || !floor.inside().contains(cell) {
                continue;
            }
            let chance = chances.of(Surroundings::of(&floor, cell));
            if given.is_some() || rng.chance(chance.into(), CERTAIN.into()) {
                floor.dig(cell);
                dug += 1;
                let around = self.store.order(rng).map(|step| cell.offset(step));
                waiting.extend(around.into_iter().filter(|&next| !floor.has(next)));
            }
        }
        (floor, dug)
    }
}

impl Pull {
    fn take(self, waiting: &mut Vec<Cell>, rng: &mut Rng) -> Option<Cell> {
        let count = i64::try_from(waiting.len()).ok()?;
        let index = match self {
            Self::Recent => {
                let root = (1..=count).take_while(|root| root.pow(3) <= count).last()?;
                count - 1 - rng.below(count.min(25 * root))
            }
            Self::Any => rng.below(count),
            Self::First => 0,
        };
        let index = usize::try_from(index).ok()?;
        (index < waiting.len()).then(|| waiting.swap_remove(index))
    }
}

impl Store {
    fn order(self, rng: &mut Rng) -> [(i32, i32); 8] {
        let mut steps = AROUND;
        let mut up_to = |last: u8| rng.between(0, last.into()).unsigned_abs() as usize;
        match self {
            Self::Shuffled => (1..8).for_each(|last| steps.swap(last.into(), up_to(last))),
            Self::Clockwise => steps.rotate_left(up_to(7)),
            Self::Anticlockwise => {
                steps.reverse();
                steps.rotate_left(up_to(7));
            }
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_touch_across_a_corner_but_corners_do_not_touch_across_a_side() {
        let is_one_piece = |bits| Surroundings(bits).is_one_piece();
        assert!([1, 2, 3, 5, 21, 85, 127, 255].into_iter().all(is_one_piece));
        assert!(![0, 9, 10, 17, 34, 170].into_iter().any(is_one_piece));
    }

    #[test]
    fn a_description_holds_in_all_four_rotations() {
        assert_eq!("1:1000  2:1000 ".parse(), Ok(Chances::by_neighbours(&(1..=1), 0)));
        assert!("1:1000 256:5".parse::<Chances>().is_err_and(|error| error.contains("256:5")));
    }
}
