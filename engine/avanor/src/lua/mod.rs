//! Avanor's world scripts: the game's API over a world, and a log of calls that replays both.

mod api;
pub(crate) mod call_log;
pub(crate) mod catch_up;
#[cfg(test)]
mod catch_up_tests;
mod condition;
mod debugging;
#[cfg(test)]
mod declared_tests;
pub(crate) mod dialect_check;
mod dice_tape;
#[cfg(test)]
mod globals_tests;
pub(crate) mod handles;
mod hook_calls;
pub(crate) mod host;
#[cfg(test)]
mod item_tests;
#[cfg(test)]
mod later_rules_tests;
mod load;
#[cfg(test)]
mod looking_tests;
mod making;
mod quest_names;
mod remark;
mod scenario;
#[cfg(test)]
mod scenario_tests;
mod script_state;
pub(crate) mod shared_log;
mod sources;
mod spare;
mod spellings;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod typed;

pub(crate) use api::SPAWNS;
pub(crate) use api::has_function;
pub(crate) use dice_tape::DiceTape;
pub use load::StoredInts;
pub(crate) use making::{Drawing, Making};
pub use quest_names::{Quest, status_name};
pub use remark::{Remark, RemarkKind, SpawnLine};
pub use scenario::{EndReason, Ending, Scenario, ScenarioRun};
pub use script_state::{Dialect, Palette, Pattern, Quests, RoomDesign, ScriptState, Translation};
pub use sources::Sources;
pub use spellings::Spellings;
pub use typed::TypedCode;
pub(crate) use typed::quoted;
