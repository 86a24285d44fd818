//! The roguelike Avanor: its creatures, their AI and their world. No I/O, and no Lua.

mod action;
mod content;
mod creature;
mod death;
mod edit;
mod flag_history;
mod flags;
pub mod formulas;
mod gear;
mod geometry;
mod grid;
mod hashed_if_set;
mod hero;
mod hooks;
mod item;
mod items;
mod location;
mod mind;
mod path;
mod reload;
#[cfg(test)]
mod room;
mod rules;
mod save_version;
mod schedule;
mod sight;
mod spawn;
mod state;
mod stats;
mod template;
mod tile;
mod training;
mod turn;
mod unsimulated;
mod world;

pub use action::{Action, ActionResult, Heading, Leash, Noticed, RouteUse, Rung};
pub use content::{
    AilmentKind, Brand, Class, ClassRule, Classes, CombatSkill, CombatSkillId, CombatSkills,
    Content, EachTurn, Effect, EffectStep, Harm, Modifier, ObjectKind, PowerDice, Reach,
    STOCK_SCHOOLS, SkillBonus, Spell, SpellUse, StockSpell, TrapHarm, TrapType, WeaponSkill,
    is_same_id,
};
pub use creature::{Ailment, Creature, CreatureId, Nature, Spawn};
pub use death::{Death, DeathCause};
pub use edit::Edit;
pub use flag_history::{FlagCause, FlagChange, FlagHistory};
pub use flags::{AiFlags, Preset};
pub use gear::{Bonuses, Gear, Slot};
pub use geometry::{Cell, DIRECTIONS, LocationId, Place, Rect};
pub use grid::{Grid, Ground};
pub use hashed_if_set::HashedIfSet;
pub use hero::{
    Bill, COMPASS, Crafts, Goal, Handling, HeroPlan, ItemUse, Order, Play, PlayStep, Profession,
    Question, Race, Recipe, Site, Target, Task, Uses,
};
pub use hooks::{AiHook, Answer, Hook, Hooks, LuaEvent, NoScripts};
pub use item::{BodyPart, Brands, Item, ItemId, ItemKind, ItemSpec, ItemType};
pub use items::{
    Base, Corpse, Design, Enchantment, Figures, FixedItem, Grants, Handler, Holder, ItemTables,
    ItemTerms, KindRules, Material, Plant, TrapLoad, Wanted,
};
pub use location::{
    Area, AreaKind, Below, Feature, FeatureKind, Location, ObjectScript, Slope, Timer, Trap,
    TrapKind,
};
pub use mind::{Callee, Controller, Errand, Exploring, KeptRoute, Mind, Post, ScriptStep};
pub use path::{NoRoute, Route};
#[cfg(test)]
pub(crate) use room::Room;
pub use rules::{RuleSet, Rules, Switch, SwitchText};
pub use save_version::SaveVersion;
pub use schedule::{Due, Generator, Runner, Schedule};
pub use sight::View;
pub use state::{InvalidState, State, limits};
pub use stats::{Resistance, ResistanceId, Resistances, Stat, Stats, Tactic, narrow};
pub use template::{Bestiary, Equipment, Rank, Sourced, Template};
pub use tile::{Colour, Hazard, Look, Movability, Tile, TileId};
pub use training::{KnownSpell, Proficiency, Skill, Training};
pub use turn::{Hostility, Sim};
pub use unsimulated::NOT_SIMULATED;
pub use world::World;
