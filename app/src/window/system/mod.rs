//! The bottom layer: worker threads, watching and writing files, and the desktop.

mod desktop;
mod editor;
mod job;
mod output_file;
mod watcher;
#[cfg(windows)]
mod windows;

pub(super) use desktop::{has_file_dialog, takes_dropped_files};
pub(super) use editor::open_in_editor;
pub(super) use job::{Job, JobPanic, progress_bar};
pub(super) use output_file::OutputFile;
pub(super) use watcher::Watcher;
#[cfg(windows)]
pub(super) use windows::close_own_console;
