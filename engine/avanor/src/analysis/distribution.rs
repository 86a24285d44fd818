//! Exact chances for whole numbers, by convolution. Nothing here throws a die.

use std::collections::BTreeMap;

use watchpost_core::{dice::Dice, table::Table};

use super::NoForecast;

/// The most values that one distribution may have.
pub(super) const MAX_OUTCOMES: i64 = 20_000;

/// It holds every value that can occur, even one whose chance is too small for an `f64`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution(BTreeMap<i64, f64>);

impl Distribution {
    pub fn of(dice: Dice) -> Result<Self, NoForecast> {
        Self::of_sum(&[dice])
    }

    pub(crate) fn of_sum(dice: &[Dice]) -> Result<Self, NoForecast> {
        let spread = |dice: &Dice| dice.thrown().saturating_mul(dice.sides - 1);
        if dice.iter().map(spread).fold(0, i64::saturating_add) >= MAX_OUTCOMES {
            return Err(NoForecast::TooWide);
        }
        let mut chances = vec![1.0];
        for dice in dice {
            let sides = usize::try_from(dice.sides).unwrap_or(1);
            for _ in 0..dice.thrown() {
                chances = with_one_more_die(&chances, sides);
            }
        }
        Ok(Self((dice.iter().map(|dice| dice.min()).sum()..).zip(chances).collect()))
    }

    /// Each possible value and its chance, lowest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (i64, f64)> + Clone {
        self.0.iter().map(|(&value, &chance)| (value, chance))
    }

    pub fn chance(&self, value: i64) -> f64 {
        self.0.get(&value).copied().unwrap_or(0.0)
    }

    pub fn is_possible(&self, value: i64) -> bool {
        self.0.contains_key(&value)
    }

    pub fn min(&self) -> i64 {
        self.0.first_key_value().map_or(0, |(&value, _)| value)
    }

    pub fn max(&self) -> i64 {
        self.0.last_key_value().map_or(0, |(&value, _)| value)
    }

    pub fn mean(&self) -> f64 {
        self.iter().map(|(value, chance)| value as f64 * chance).sum()
    }

    /// The per cent that are lower, counting half of those that are equal.
    pub fn percentile(&self, value: i64) -> f64 {
        let lower: f64 = self.0.range(..value).map(|(_, chance)| chance).sum();
        100.0 * (lower + self.chance(value) / 2.0)
    }

    pub fn table(&self) -> Table {
        let row = |(value, chance): (i64, f64)| [value.into(), (100.0 * chance).into()];
        Table::new(["value", "per_cent"], self.iter().map(row))
    }

    /// Adds to the chance of `value`.
    pub(super) fn add(&mut self, value: i64, chance: f64) {
        *self.0.entry(value).or_default() += chance;
    }
}

/// A sum of dice is symmetric. So only the rising half is worked out, where the running sum
/// never subtracts nearly equal numbers, and the falling half mirrors it.
fn with_one_more_die(chances: &[f64], sides: usize) -> Vec<f64> {
    let length = chances.len() + sides - 1;
    let (mut wider, mut window) = (vec![0.0; length], 0.0);
    for at in 0..length.div_ceil(2) {
        window += chances.get(at).unwrap_or(&0.0);
        window -= at.checked_sub(sides).map_or(0.0, |leaving| chances[leaving]);
        wider[at] = window / sides as f64;
        wider[length - 1 - at] = wider[at];
    }
    wider
}
