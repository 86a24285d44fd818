//! The bottom layer: worker threads, watching and writing files, and the desktop.

mod desktop;
mod editor;
mod job;
mod output_file;
mod watched;
mod watcher;

pub use desktop::{DialogOutcome, games_own_save, takes_dropped_files};
pub use editor::open_in_editor;
pub use job::{Job, JobPanic, progress_bar};
pub use output_file::OutputFile;
pub use watched::Watched;
pub use watcher::Watcher;
