//! The panels for tuning creatures and for seeing what is in a save.

pub mod bestiary;
mod cache;
mod dice_box;
pub mod diff;
mod distribution;
mod flee;
mod over_time;
mod plot_data;
pub mod plots;
mod population;
pub mod raw;
pub mod raw_view;
mod stat_curves;
mod table;
