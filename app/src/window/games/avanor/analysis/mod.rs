//! The panels for tuning creatures and for seeing what is in a save.

mod all_stats;
pub mod bestiary;
mod dice_box;
pub mod diff;
mod distribution;
mod flee;
mod narrowing;
mod over_time;
mod plot_data;
pub mod plots;
mod population;
pub mod raw;
pub mod raw_view;
mod stat_curves;
mod table;
