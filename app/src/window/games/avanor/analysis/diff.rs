//! What the Diff panel compares in an Avanor world.

use watchpost_avanor::{AvanorSimulation, analysis};
use watchpost_core::diff::Diff;

use crate::window::tools::{self, Comparable};

pub type DiffPanel = tools::DiffPanel<AvanorSimulation>;

impl Comparable for AvanorSimulation {
    fn diff(&self, later: &Self) -> Diff {
        analysis::diff(self.world(), later.world())
    }
}
