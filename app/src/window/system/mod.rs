//! The bottom layer: worker threads, watching files, and writing them.

mod job;
mod output_file;
mod watcher;

pub use job::{Job, JobPanic, progress_bar};
pub use output_file::OutputFile;
pub use watcher::{Watched, Watcher};
