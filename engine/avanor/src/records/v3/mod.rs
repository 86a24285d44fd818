//! Avanor's records in format version 3.
//!
//! A record that is named here takes the place of its namesake in version 2.
//! They are frozen: their order and their types are the format, and never change.

mod call_log;
mod content;
mod creatures;
mod item_tables;
mod items;
mod play;
mod scripts;
mod world;

pub use call_log::{Call, CallLog, Entry, Handle, HandleKind, Request, Token, Value};
pub use content::{Content, Effect, EffectRef, EffectStep, Spell, SpellRef, TrapHarm, TrapType};
pub use creatures::{Creature, KeptRoute, KnownSpell, Mind, Training};
pub use item_tables::{FixedItem, ItemTables};
pub use items::{Gear, Item, ItemSpec, Template};
pub use play::{
    Bill, Casting, Crafts, Edit, ItemUse, Play, Question, Recipe, StepState, Task, Uses, WorldEdit,
};
pub use scripts::{Remark, RemarkKind, ScriptState, Simulation};
pub use world::{Feature, FeatureKind, Location, State, Trap};

pub use super::v2::*;
