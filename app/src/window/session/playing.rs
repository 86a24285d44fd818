//! The scenario that is being played, on each branch.

use std::{collections::BTreeMap, path::PathBuf};

use watchpost_core::{
    lua::Value,
    name::Name,
    scenario::Playthrough,
    timeline::{BranchId, Lineage},
};

/// What is being played.
pub(crate) struct Playing {
    pub name: Name,
    /// The file that the scenario was read from. What it names is found from there.
    pub path: Option<PathBuf>,
    /// All the steps of the branch on screen, as they stand at this moment.
    pub shown: Option<Playthrough>,
    /// Each branch's steps, as they last stood after all of its edits.
    pub(super) branches: BTreeMap<BranchId, Playthrough>,
    /// The step that the latest edit gave, and the lineage that this left its branch with.
    pub(super) last_order: Option<(Lineage, Value)>,
}

impl Default for Playing {
    fn default() -> Self {
        Self {
            name: "Playthrough".into(),
            path: None,
            shown: None,
            branches: BTreeMap::new(),
            last_order: None,
        }
    }
}
