//! Figures about creatures: distributions, what a stat is worth, and what changed.
//!
//! No formula is written here. Each figure comes from [`crate::avanor::formulas`], asked of a real
//! creature or of a copy with one input changed.

mod census;
mod diff;
mod distribution;
mod forecast;
mod measure;
mod monsters;
mod nerve;
mod population;
mod table;
#[cfg(test)]
mod tests;
mod worth;

pub use census::Census;
pub use diff::{Aspect, Change, Diff};
pub use distribution::Distribution;
pub use forecast::{
    NoForecast, Standing, dice_template, forecast, forecast_table, impossible_rolls,
    impossible_table, standing, standing_table,
};
pub use measure::Measure;
pub use monsters::{class_table, monster_flag_usage};
pub use nerve::{Flight, Threshold, present_enemy};
pub use population::{Histogram, Series, Split, Summary, figures_table, flag_usage, summary_table};
pub use table::{Datum, Table};
pub use worth::{Curve, NextStep, Worth, next_steps, next_steps_table, tactics_table};
