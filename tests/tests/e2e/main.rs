//! End-to-end tests, in one binary so that they link once.

mod analysis;
mod commands;
mod conformance;
mod destinations;
mod doctor;
mod edit;
mod inspector;
mod later_saves;
mod library;
mod map_window;
mod naming;
mod quake;
mod quake_window;
mod samples;
mod scripts_window;
mod time_travel;
mod time_window;
mod todays_dialect;
mod version_1;
mod what_happened;
mod window;
mod window_layers;
mod window_recovery;
mod window_settings;
mod worlds;
