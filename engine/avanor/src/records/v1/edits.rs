//! A user's edits in format version 1.
//!
//! Frozen: the order and the types here are the format, and never change.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v1::{ActorId, Text};

use super::{AiFlags, Classes, HeroOrder, ItemId, Place, Post, Stat, Tactic, TileId};

#[derive(Serialize, Deserialize)]
pub enum LuaEvent {
    Move,
    MoveIn,
    MoveOut,
    AiTurn,
    PreMove,
    Chat,
    GiveItem,
    Die,
    Save,
    Load,
}

#[derive(Serialize, Deserialize)]
pub enum Edit {
    World(WorldEdit),
    Console(Text),
    Fire { creature: ActorId, event: LuaEvent, other: Option<ActorId> },
}

#[derive(Serialize, Deserialize)]
pub enum WorldEdit {
    Flags(ActorId, AiFlags),
    EnemyClasses(ActorId, Classes),
    Stat(ActorId, Stat, i32),
    Hp(ActorId, i32),
    Pp(ActorId, i32),
    Tactic(ActorId, Tactic),
    Post(ActorId, Post),
    Move(ActorId, Place),
    Door(Place, bool),
    Tile(Place, TileId),
    RemoveItem(Place, ItemId),
    Rules(Text),
    Hero(HeroOrder),
}
