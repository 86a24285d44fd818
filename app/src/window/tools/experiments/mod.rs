//! The Experiments tab: setting one up, watching its results come in, and opening any of its runs.

mod comparison;
mod counts;
mod curve;
mod figures;
mod focus;
mod form;
mod histogram;
mod live_experiment;
mod opened_run;
mod overview;
mod plot;
mod ranking;
mod results;
mod runs;
mod snapshot;
mod survivors;
mod sweep;
mod tool;
mod variations;

pub(super) use tool::Experiments;
