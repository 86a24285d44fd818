//! What the window remembers between starts.
//!
//! Each setting has its own key, so that one that cannot be read or written costs no other.

use std::{ffi::OsString, path::PathBuf};

use eframe::{APP_KEY, Storage, get_value, set_value};
use serde::Deserialize;

use super::layout::Layout;

const RECENT_FILES: usize = 8;

const LAYOUT_KEY: &str = "layout";
const RECENT_KEY: &str = "recent";
const LAST_WORLD_KEY: &str = "last_world";
const NARROW_KEY: &str = "keeps_panels_beside_experiments";
const STARTED_KEY: &str = "has_started_before";

#[derive(Default)]
pub(super) struct Settings {
    pub layout: Layout,
    /// Latest first.
    pub recent: Vec<PathBuf>,
    /// The world folder that was last opened or attached, which is tried for the next save.
    pub last_world: Option<PathBuf>,
    pub has_started_before: bool,
    pub keeps_panels_beside_experiments: bool,
}

/// One field of the record in which release 0.1 kept all its settings.
macro_rules! released_setting {
    ($storage:expr, $field:ident: $type:ty) => {{
        #[derive(Deserialize)]
        struct Record {
            $field: $type,
        }
        get_value::<Record>($storage, APP_KEY).map(|record| record.$field)
    }};
}

impl Settings {
    pub(super) fn load(storage: &dyn Storage) -> Self {
        let layout =
            get_value(storage, LAYOUT_KEY).or_else(|| released_setting!(storage, layout: Layout));
        let recent = get_value::<Vec<OsString>>(storage, RECENT_KEY)
            .map(|paths| paths.into_iter().map(PathBuf::from).collect())
            .or_else(|| released_setting!(storage, recent: Vec<PathBuf>));
        let has_started_before = get_value(storage, STARTED_KEY)
            .or_else(|| released_setting!(storage, has_started_before: bool));
        Self {
            layout: layout.map(Layout::repaired).unwrap_or_default(),
            recent: recent.unwrap_or_default(),
            last_world: get_value::<OsString>(storage, LAST_WORLD_KEY).map(PathBuf::from),
            has_started_before: has_started_before.unwrap_or_default(),
            keeps_panels_beside_experiments: get_value(storage, NARROW_KEY).unwrap_or_default(),
        }
    }

    pub(super) fn save(&self, storage: &mut dyn Storage) {
        // serde refuses a `Path` that is not UTF-8, but takes any `OsStr`.
        let recent: Vec<_> = self.recent.iter().map(|path| path.as_os_str()).collect();
        set_value(storage, LAYOUT_KEY, &self.layout);
        set_value(storage, RECENT_KEY, &recent);
        if let Some(folder) = &self.last_world {
            set_value(storage, LAST_WORLD_KEY, &folder.as_os_str());
        }
        set_value(storage, STARTED_KEY, &self.has_started_before);
        set_value(storage, NARROW_KEY, &self.keeps_panels_beside_experiments);
    }

    pub(super) fn add_recent(&mut self, path: PathBuf) {
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(RECENT_FILES);
    }
}
