//! The Scenario panel: what the player has done, as steps to edit, save and test.

mod files;
mod panel;
mod steps;
mod testing;

pub(super) use panel::ScenarioTool;
