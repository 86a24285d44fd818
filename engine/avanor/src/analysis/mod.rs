//! Figures about creatures: distributions, what a stat is worth, and what changed.
//!
//! No formula is written here. Each figure comes from [`crate::sim::formulas`], asked of a real
//! creature or of a copy with one input changed.

mod census;
mod diff;
mod distribution;
mod flag_scope;
mod flee;
mod forecast;
mod input;
mod measure;
mod population;
mod provenance;
mod stat_curves;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod view_tests;

pub use census::{Census, SplitCensus};
pub use diff::diff;
pub use distribution::Distribution;
pub use flag_scope::FlagScope;
pub use flee::{FleeOutlook, Threshold, present_enemy};
pub use forecast::{
    NoForecast, Standing, dice_template, forecast, forecast_table, impossible_rolls,
    impossible_table, levels_gained, standing, standing_table,
};
pub use input::Input;
pub use measure::Measure;
pub use population::{Histogram, Series, Split, Summary, figures_table, flag_usage, summary_table};
pub(crate) use provenance::provenance;
pub use stat_curves::{Curve, NextStep, StatCurve, next_steps, next_steps_table, tactics_table};
