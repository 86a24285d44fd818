//! Notices when the game writes the open save again.

use std::{
    path::Path,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use notify::{EventKind, RecursiveMode, Watcher as _};
use watchpost_engine::{formats::avanor_save::SaveBytes, open::read_file};

/// The game writes in pieces, so a file is looked at only after this long without a write.
const QUIET: Duration = Duration::from_millis(400);

pub struct SaveWatcher {
    _watcher: notify::RecommendedWatcher,
    last_write: Arc<Mutex<Option<Instant>>>,
}

impl SaveWatcher {
    pub fn new(ctx: &egui::Context, path: &Path) -> notify::Result<Self> {
        let path = path.canonicalize()?;
        let last_write = Arc::new(Mutex::new(None));
        let (ctx, shared, name) =
            (ctx.clone(), Arc::clone(&last_write), path.file_name().map(ToOwned::to_owned));
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if let Ok(event) = event
                    && matches!(event.kind, EventKind::Create(_) | EventKind::Modify(_))
                    && event.paths.iter().any(|path| path.file_name() == name.as_deref())
                    && let Ok(mut last_write) = shared.lock()
                {
                    *last_write = Some(Instant::now());
                    ctx.request_repaint();
                }
            })?;
        // The folder, as the file itself may be replaced.
        watcher.watch(path.parent().unwrap_or(&path), RecursiveMode::NonRecursive)?;
        Ok(Self { _watcher: watcher, last_write })
    }

    /// Once after each burst of writes: whether the file now differs from the one that was opened.
    pub fn differs(&self, ctx: &egui::Context, path: &Path, opened: &SaveBytes) -> Option<bool> {
        let mut last_write = self.last_write.lock().ok()?;
        if last_write.is_some() {
            ctx.request_repaint_after(QUIET);
        }
        last_write.take_if(|at| at.elapsed() >= QUIET)?;
        Some(read_file(path).is_ok_and(|file| file != opened.file()))
    }
}
