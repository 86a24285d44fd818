//! The game's scheduler: a ring of slices of time, each served first come, first served.

use std::collections::VecDeque;

use watchpost_core::{name::Origin, simulation::Turn};

use super::{Classes, CreatureId, LocationId, Place, Rank, Rect, TileId};

/// Adds a creature of a class that a location is short of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Generator {
    pub location: LocationId,
    pub classes: Classes,
    pub highest_rank: Rank,
    pub cap_per_class: i32,
    pub period: i32,
    /// Where they are born; anywhere, if `None`.
    pub area: Option<Rect>,
    /// The tiles that they are born on; any, if empty.
    pub born_on: Vec<TileId>,
    pub stays_on: Vec<TileId>,
    pub origin: Option<Origin>,
}

/// Anything that takes turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Runner {
    Creature(CreatureId),
    /// An index into [`super::State::generators`].
    Generator(u32),
    Timer(LocationId),
    /// The scripted object on this cell.
    Object(Place),
}

/// A runner in the scheduler's queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Due {
    pub runner: Runner,
    /// Time still to wait once its slice comes. It runs when this is negative.
    pub wait: i32,
}

/// The clock, and who is due when.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Schedule {
    /// 1000 is a turn.
    pub time: u64,
    /// [`Self::SLICES`] queues; the first is the present.
    pub slices: VecDeque<VecDeque<Due>>,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { time: 0, slices: vec![VecDeque::new(); Self::SLICES].into() }
    }
}

impl Schedule {
    pub(crate) const SLICES: usize = 100;
    const SLICE: i32 = 100;
    const TURN: u64 = 1000;

    pub fn turn(&self) -> Turn {
        Turn(self.time / Self::TURN)
    }

    /// Queues `runner` for the first slice after `wait` has passed.
    pub fn add(&mut self, runner: Runner, wait: i32) {
        // A turn length of 0 would make the game run it again at once, without end.
        let wait = wait.max(0);
        let ahead = (wait / Self::SLICE + 1).min(99);
        let due = Due { runner, wait: wait - ahead * Self::SLICE };
        self.slices[ahead.unsigned_abs() as usize].push_back(due);
    }

    /// Takes whoever is next, or stops at the start of a new turn.
    #[inline]
    pub(super) fn next(&mut self) -> Option<Due> {
        loop {
            match self.slices[0].pop_front() {
                Some(due) if due.wait < 0 => return Some(due),
                Some(due) => self.add(due.runner, due.wait),
                None => {
                    let turn = self.turn();
                    self.slices.rotate_left(1);
                    self.time += u64::from(Self::SLICE.unsigned_abs());
                    if self.turn() != turn {
                        return None;
                    }
                }
            }
        }
    }

    /// Who runs next, unless the turn ends first.
    pub(super) fn peek(&self) -> Option<Runner> {
        let slices_left =
            (Self::TURN - self.time % Self::TURN).div_ceil(Self::SLICE.unsigned_abs().into());
        let this_turn = self.slices.iter().zip(0..slices_left).flat_map(|(slice, _)| slice);
        this_turn.into_iter().find(|due| due.wait < 0).map(|due| due.runner)
    }

    pub(super) fn remove(&mut self, runner: Runner) {
        self.slices.iter_mut().for_each(|slice| slice.retain(|due| due.runner != runner));
    }

    pub fn entries(&self) -> impl Iterator<Item = &Due> {
        self.slices.iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time and number of each run in the first turns, for runners with these turn lengths.
    fn runs(lengths: &[i32], turns: u64) -> Vec<(u64, u32)> {
        let mut schedule = Schedule::default();
        for (number, &length) in (0..).zip(lengths) {
            schedule.add(Runner::Generator(number), length);
        }
        let mut runs = Vec::new();
        while schedule.turn() < Turn(turns) {
            if let Some(Due { runner: runner @ Runner::Generator(number), wait }) = schedule.next()
            {
                runs.push((schedule.time, number));
                schedule.add(runner, wait + lengths[number as usize]);
            }
        }
        runs
    }

    #[test]
    fn equals_act_in_the_order_they_came() {
        assert_eq!(runs(&[1000, 1000], 3), [(1100, 0), (1100, 1), (2100, 0), (2100, 1)]);
    }

    #[test]
    fn leftover_time_carries_over() {
        assert_eq!(runs(&[920], 93).len(), 100);
    }

    #[test]
    fn a_wait_longer_than_the_ring_goes_round() {
        assert_eq!(runs(&[25_000], 51), [(25_100, 0), (50_100, 0)]);
    }

    #[test]
    fn a_turn_length_of_zero_cannot_stop_the_clock() {
        assert_eq!(runs(&[0], 1).len(), 9);
    }
}
