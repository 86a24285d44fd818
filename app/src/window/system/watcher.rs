//! Noticing that files on disk have been written.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use notify::{EventKind, RecursiveMode, Watcher as _, event::ModifyKind};

/// Programs write in pieces, so a change counts only after this long without another.
const QUIET: Duration = Duration::from_millis(300);

/// Some of the files in a folder. The folder is watched because editors replace a file to save it.
pub struct Watched {
    pub folder: PathBuf,
    /// The folders inside it count too.
    pub is_deep: bool,
    pub matters: Box<dyn Fn(&Path) -> bool + Send>,
}

impl Watched {
    pub fn file(path: &Path) -> Option<Self> {
        let path = path.canonicalize().ok()?;
        let name = path.file_name()?.to_owned();
        let matters = Box::new(move |changed: &Path| changed.ends_with(&name));
        Some(Self { folder: path.parent()?.to_owned(), is_deep: false, matters })
    }
}

pub struct Watcher {
    _system: notify::RecommendedWatcher,
    last_write: Arc<Mutex<Option<Instant>>>,
}

impl Watcher {
    pub fn new(ctx: &egui::Context, watched: Watched) -> notify::Result<Self> {
        let Watched { folder, is_deep, matters } = watched;
        let last_write = Arc::new(Mutex::new(None));
        let ctx = ctx.clone();
        let shared = Arc::clone(&last_write);
        let mut system =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if let Ok(event) = event
                    && changes_contents(event.kind)
                    && event.paths.iter().any(|path| matters(path))
                    && let Ok(mut last_write) = shared.lock()
                {
                    *last_write = Some(Instant::now());
                    ctx.request_repaint();
                }
            })?;
        let depth = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        system.watch(&folder, depth)?;
        Ok(Self { _system: system, last_write })
    }

    /// True once after each burst of writes.
    pub fn take_change(&self, ctx: &egui::Context) -> bool {
        let Ok(mut last_write) = self.last_write.lock() else { return false };
        if last_write.is_some() {
            ctx.request_repaint_after(QUIET);
        }
        last_write.take_if(|at| at.elapsed() >= QUIET).is_some()
    }
}

fn changes_contents(kind: EventKind) -> bool {
    !matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)))
}
