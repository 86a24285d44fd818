//! The hero's scenario, and the edits that add to it, in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{ActorId, Text};

use super::{
    AiFlags, Classes, Creature, Item, ItemId, ItemKind, LuaEvent, Place, Post, Rules, Stat, Tactic,
    TileId, Value,
};

/// A stored edit of an Avanor run.
#[derive(Serialize, Deserialize)]
pub enum Edit {
    World(WorldEdit),
    Console(Text),
    Fire { creature: ActorId, event: LuaEvent, other: Option<ActorId> },
    Play(Casting),
}

/// A stored edit that needs no scripts.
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
    Rules(Rules),
}

/// The hero and each step are the tables that a scenario's file has for them.
#[derive(Serialize, Deserialize)]
pub struct Casting {
    pub hero: Option<Value>,
    /// This is empty, or holds the hero who was brought from a save.
    pub brought: Vec<Creature>,
    pub steps: Vec<Value>,
}

/// A stored scenario in progress.
#[derive(Default, Serialize, Deserialize)]
pub struct Play {
    pub hero: Option<Value>,
    pub steps: Vec<Value>,
    pub results: Vec<(StepState, u64)>,
    pub task: Task,
    pub idle: u32,
    pub answering: Option<(u64, u64)>,
    pub unanswered: Option<Question>,
    pub hero_has_died: bool,
    pub bills: Vec<(ActorId, Bill)>,
}

/// What came of one stored step.
#[derive(Serialize, Deserialize)]
pub enum StepState {
    Pending,
    Done,
    Failed(Text),
    Stopped(Text),
}

/// How far the hero is with a stored step.
#[derive(Default, Serialize, Deserialize)]
pub struct Task {
    pub began: Option<u64>,
    pub actions: u32,
    pub hindered: u32,
    pub target: Option<ActorId>,
    pub route: Vec<Place>,
    pub work: i64,
}

/// A stored question that a script has asked the hero.
#[derive(Serialize, Deserialize)]
pub struct Question {
    pub text: Text,
    pub choices: Vec<(Text, Text)>,
}

/// What the hero owes in one shop, as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Bill {
    pub unpaid: Vec<Item>,
    pub debt: i64,
    pub interest: i64,
    pub has_left_owing: bool,
}

/// The stored uses that scripts have given to objects and items.
#[derive(Default, Serialize, Deserialize)]
pub struct Uses {
    pub objects: Vec<(Place, Text)>,
    pub altars: Vec<(Place, Text)>,
    pub items: Vec<((ItemKind, Text), ItemUse)>,
    pub plant_kinds: Vec<(Text, Vec<i32>)>,
    pub gods: Vec<Text>,
    pub saved_quests: Vec<(Text, i32)>,
}

/// What using a stored kind of item does.
#[derive(Serialize, Deserialize)]
pub struct ItemUse {
    pub function: Option<Text>,
    pub effect: Option<Text>,
    pub meal: Option<(i32, i32)>,
    pub grade: i32,
}

/// A stored recipe of alchemy.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub first: Text,
    pub second: Text,
    pub result: Text,
}

/// The stored state of the hero's tools, cooking and alchemy.
#[derive(Default, Serialize, Deserialize)]
pub struct Crafts {
    pub remembered: Vec<((ItemId, Text), i32)>,
    pub held: Vec<(ItemId, ItemId)>,
    pub nutrition: Vec<(ItemId, i32)>,
    pub cooked: Vec<ItemId>,
    pub recipes: Vec<Recipe>,
    pub distillates: Vec<(Text, Text)>,
    pub known_recipes: Vec<(ActorId, Recipe)>,
    pub favour: Vec<((ActorId, Text), i32)>,
    pub patrons: Vec<(ActorId, Text)>,
}
