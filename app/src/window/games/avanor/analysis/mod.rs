//! The panels for tuning creatures and for seeing what is in a save.

mod all_stats;
pub(super) mod bestiary;
mod dice_box;
mod distribution;
mod flee;
mod narrowing;
mod over_time;
mod plot_data;
pub(super) mod plots;
mod population;
pub(super) mod raw;
pub(super) mod raw_view;
mod stat_curves;
mod table;
