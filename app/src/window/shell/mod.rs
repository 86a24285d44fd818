//! The top layer: the frame, the layout, the menus, and opening and closing documents.
//!
//! Only the shell borrows a session mutably.

mod app;
mod confirm_close;
mod decision;
mod document;
mod documents;
mod export_dialog;
mod first_view;
mod hook_rows;
mod inspector;
mod launch;
mod layout;
mod map;
mod menu;
mod notice_bar;
mod opening;
mod palette;
mod playback;
mod raw_document;
mod recovery;
mod recovery_file;
mod settings;
mod welcome;
mod world_summary;

pub use app::App;
pub use launch::run;
