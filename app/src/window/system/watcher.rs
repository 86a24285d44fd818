//! Noticing that files on disk have been written.
//!
//! The system's watch is tied to the folders that were there when it began, and it can lose events.
//! So whenever there is doubt, the watch is begun again and the files are compared with what they were.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, Sender, channel},
    },
    time::{Duration, Instant},
};

use notify::{EventKind, RecursiveMode, Watcher as _, event::ModifyKind};
use same_file::Handle;
use walkdir::WalkDir;
use watchpost_core::{authoring::Watched, files::real_path, hash::StateHash};

/// Programs write in pieces, so a change counts only after this long without another.
const QUIET: Duration = Duration::from_millis(300);
/// No event says that a folder above the watched one has moved, so its path is looked up this often.
const CHECK_EVERY: Duration = Duration::from_millis(500);

enum Signal {
    Written,
    /// Files may have changed with no event of their own, or the system's watch has failed.
    Doubt,
    Closed,
}

impl Signal {
    fn of(event: notify::Result<notify::Event>, watched: &Watched) -> Option<Self> {
        let Ok(event) = event else { return Some(Self::Doubt) };
        match event.kind {
            _ if event.need_rescan() => Some(Self::Doubt),
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)) => None,
            _ if event.paths.iter().any(|path| (watched.matters)(path)) => Some(Self::Written),
            // What has gone can no longer be asked whether it was a folder.
            EventKind::Create(_)
            | EventKind::Remove(_)
            | EventKind::Modify(ModifyKind::Name(_)) => watched.is_deep.then_some(Self::Doubt),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Status {
    has_changed: bool,
    stopped: Option<String>,
}

fn lock(status: &Mutex<Status>) -> MutexGuard<'_, Status> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Watcher {
    status: Arc<Mutex<Status>>,
    signals: Sender<Signal>,
    scope: (PathBuf, bool),
}

impl Watcher {
    pub(crate) fn new(ctx: &egui::Context, watched: Watched) -> Self {
        let (signals, received) = channel();
        let scope = (watched.folder.clone(), watched.is_deep);
        let mut worker = Worker {
            watched: Arc::new(watched),
            watch: None,
            status: Arc::default(),
            signals: signals.clone(),
            ctx: ctx.clone(),
        };
        let status = Arc::clone(&worker.status);
        worker.watch_again();
        std::thread::spawn(move || worker.run(&received));
        Self { status, signals, scope }
    }

    pub(crate) fn covers(&self, watched: &Watched) -> bool {
        self.scope.0 == watched.folder && self.scope.1 == watched.is_deep
    }

    /// Returns true once after each burst of writes.
    pub(crate) fn take_change(&self) -> bool {
        std::mem::take(&mut lock(&self.status).has_changed)
    }

    /// Why changes are not being noticed. It keeps trying.
    pub(crate) fn stopped(&self) -> Option<String> {
        lock(&self.status).stopped.clone()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.signals.send(Signal::Closed);
    }
}

/// The system's watch, with the folder that it is on.
struct Subscription {
    _system: notify::RecommendedWatcher,
    folder: Handle,
}

struct Worker {
    watched: Arc<Watched>,
    watch: Option<Subscription>,
    status: Arc<Mutex<Status>>,
    signals: Sender<Signal>,
    ctx: egui::Context,
}

impl Worker {
    fn run(mut self, signals: &Receiver<Signal>) {
        let mut known = contents(&self.watched);
        let mut is_written = false;
        let mut due = Instant::now() + CHECK_EVERY;
        loop {
            match signals.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(Signal::Closed) => return,
                Ok(Signal::Written) => (is_written, due) = (true, Instant::now() + QUIET),
                // The watch ends now, since on Windows it would keep a deleted folder in being.
                Ok(Signal::Doubt) => (self.watch, due) = (None, Instant::now() + QUIET),
                Err(_) => {}
            }
            if Instant::now() < due {
                continue;
            }
            due = Instant::now() + CHECK_EVERY;
            if !self.is_on_the_folder() {
                if !self.watch_again() {
                    continue;
                }
                let contents = contents(&self.watched);
                if contents != known {
                    known = contents;
                    // A copy may still be under way.
                    (is_written, due) = (true, Instant::now() + QUIET);
                    continue;
                }
            }
            if std::mem::take(&mut is_written) {
                known = contents(&self.watched);
                lock(&self.status).has_changed = true;
                self.ctx.request_repaint();
            }
        }
    }

    fn is_on_the_folder(&self) -> bool {
        let folder = Handle::from_path(&self.watched.folder).ok();
        self.watch.as_ref().is_some_and(|watch| Some(&watch.folder) == folder.as_ref())
    }

    /// Begins the watch afresh, and returns whether it could.
    fn watch_again(&mut self) -> bool {
        let watch = self.begin_watch();
        let path = self.watched.folder.display();
        let stopped = watch.as_ref().err().map(|error| match &error.kind {
            _ if !self.watched.folder.is_dir() => format!("the folder {path} is gone"),
            notify::ErrorKind::MaxFilesWatch => {
                format!("the system's limit on watched folders leaves no room for {path}")
            }
            _ => format!("{path} cannot be watched ({error})"),
        });
        self.watch = watch.ok();
        let mut status = lock(&self.status);
        if status.stopped != stopped {
            status.stopped = stopped;
            self.ctx.request_repaint();
        }
        self.watch.is_some()
    }

    fn begin_watch(&self) -> notify::Result<Subscription> {
        let folder = Handle::from_path(&self.watched.folder)?;
        let watched = Arc::clone(&self.watched);
        let signals = self.signals.clone();
        let mut system = notify::recommended_watcher(move |event| {
            if let Some(signal) = Signal::of(event, &watched) {
                _ = signals.send(signal);
            }
        })?;
        let is_deep = self.watched.is_deep;
        let depth = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        system.watch(&real_path(&self.watched.folder)?, depth)?;
        Ok(Subscription { _system: system, folder })
    }
}

/// A hash of the name and the bytes of each file that matters.
fn contents(files: &Watched) -> Vec<StateHash> {
    let depth = if files.is_deep { usize::MAX } else { 1 };
    let walk = WalkDir::new(&files.folder).max_depth(depth).follow_links(true);
    (walk.sort_by_file_name().into_iter().flatten())
        .filter(|entry| entry.file_type().is_file() && (files.matters)(entry.path()))
        .map(|entry| StateHash::of(&(entry.path(), std::fs::read(entry.path()).ok())))
        .collect()
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use std::fs;

    use notify::event::Flag;

    use super::*;

    /// The system has no event for a write that goes through a hard link in another folder.
    #[test]
    fn a_write_that_was_missed_is_found_after_a_rescan_and_after_an_error() {
        let root = tempfile::tempdir().unwrap();
        let script = root.path().join("world/init.lua");
        let link = root.path().join("link");
        fs::create_dir(root.path().join("world")).unwrap();
        fs::write(&script, "").unwrap();
        fs::hard_link(&script, &link).unwrap();
        let target = || Watched::file(&script).unwrap();
        let watcher = Watcher::new(&egui::Context::default(), target());
        let notices_a_change = || {
            (0..1000).any(|_| {
                std::thread::sleep(Duration::from_millis(20));
                watcher.take_change()
            })
        };
        fs::write(&script, "first").unwrap();
        assert!(notices_a_change());

        let rescan = Ok(notify::Event::new(EventKind::Other).set_flag(Flag::Rescan));
        for (text, event) in [("second", rescan), ("third", Err(notify::Error::generic("lost")))] {
            fs::write(&link, text).unwrap();
            watcher.signals.send(Signal::of(event, &target()).unwrap()).unwrap();
            assert!(notices_a_change(), "{text}");
        }
        assert_eq!(watcher.stopped(), None);
    }
}
