//! End-to-end tests, in one binary so that they link once.

mod analysis;
mod attaching;
mod commands;
mod conformance;
mod destinations;
mod doctor;
mod edit;
mod experiments;
mod experiments_window;
mod frozen_saves;
mod game_faults;
mod game_names;
mod hard_worlds;
mod hero;
mod hero_crafts;
mod hero_window;
mod in_a_build;
mod inspector;
mod later_saves;
mod library;
mod live_reload;
mod map_window;
mod mistakes;
mod naming;
mod option_names;
mod ordinary_files;
mod patches;
mod quake;
mod quake_window;
mod samples;
mod scenarios;
mod script_debugging;
mod script_tab;
mod scripts_as_in_the_game;
mod scripts_window;
mod time_travel;
mod time_window;
mod todays_dialect;
mod version_1;
mod version_2;
mod version_3;
mod what_happened;
mod window;
mod window_layers;
mod window_recovery;
mod window_settings;
mod worlds;

/// The program uses this allocator too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
