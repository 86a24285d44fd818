//! Avanor's records in format version 2.
//!
//! A record that is named here takes the place of its namesake in version 1.

mod call_log;
mod content;
mod creatures;
mod item_tables;
mod items;
mod scripts;
mod world;

pub use call_log::{Call, CallLog, Entry, Request, Token, Value};
pub use content::{
    Brand, Brands, Class, ClassRule, Classes, CombatSkill, CombatSkills, CombatSkillsRef, Content,
    EachTurn, Effect, EffectRef, EffectStep, Harm, Modifier, ModifierRef, ObjectKind, PowerDice,
    Reach, SkillBonus, Spell, SpellRef, SpellUse, TrapHarm, TrapType,
};
pub use creatures::{Ailment, Creature, Exploring, KnownSpell, Mind, Nature, Training};
pub use item_tables::{
    Base, Design, Enchantment, Figures, FixedItem, Grants, Handler, ItemTables, Material, Plant,
    TrapLoad,
};
pub use items::{Corpse, Gear, Holder, Item, ItemSpec, ItemTerms, Template};
pub use scripts::{
    Dialect, Edit, EndReason, Ending, NamedBytes, Remark, RemarkKind, Scenario, ScenarioRun,
    ScriptState, Simulation, Sources, WorldEdit,
};
pub use world::{
    Area, AreaKind, Below, Death, DeathCause, Due, Feature, FeatureKind, Generator, Hazard,
    Location, ObjectScript, Rules, Runner, Schedule, State, Tile, Trap,
};

pub use super::v1::*;
