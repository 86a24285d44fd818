//! An Avanor world in format version 1.
//!
//! Frozen: the order and the types here are the format, and never change.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v1::{ActorId, Dice, Origin, Text, Turn};

pub type ItemId = u32;
pub type LocationId = u16;
pub type TileId = u8;
pub type Stats = Vec<i32>;
pub type Resistances = Vec<i32>;

// These hold the game's own bits and numbers.
pub type AiFlags = u32;
pub type BodyPart = u8;
pub type Brands = u32;
pub type Classes = u32;
pub type Colour = u8;
pub type ItemKind = u32;
pub type ItemType = i32;
pub type Movability = i32;
pub type Rank = u32;
pub type Skill = u8;
pub type Spell = u8;
pub type Stat = u8;
pub type Tactic = u8;
pub type TrapKind = u8;
pub type WeaponSkill = u8;

#[derive(Serialize, Deserialize)]
pub struct State {
    pub rules: Text,
    pub rng: u128,
    pub schedule: Schedule,
    pub actions: u64,
    pub next_guid: u32,
    pub tiles: Vec<Tile>,
    pub bestiary: Vec<(Text, Template)>,
    pub locations: Vec<Location>,
    pub generators: Vec<Generator>,
    pub creatures: Vec<Creature>,
    pub vacant: Vec<(u16, u64)>,
    pub hero_order: Option<HeroOrder>,
}

#[derive(Serialize, Deserialize)]
pub struct Schedule {
    pub time: u64,
    pub slices: Vec<Vec<Due>>,
}

#[derive(Serialize, Deserialize)]
pub struct Due {
    pub runner: Runner,
    pub wait: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Generator {
    pub location: LocationId,
    pub classes: Classes,
    pub highest_rank: Rank,
    pub cap_per_class: i32,
    pub period: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Place {
    pub location: LocationId,
    pub cell: Cell,
}

#[derive(Serialize, Deserialize)]
pub struct Look {
    pub glyph: char,
    pub colour: Colour,
}

#[derive(Serialize, Deserialize)]
pub struct Tile {
    pub id: Text,
    pub look: Look,
    pub movability: Movability,
    pub opaque: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Location {
    pub id: Text,
    pub title: Text,
    pub width: u16,
    pub height: u16,
    pub open_to_wanderers: bool,
    pub tiles: Vec<TileId>,
    pub features: Vec<(Cell, Feature)>,
    pub piles: Vec<(Cell, Vec<Item>)>,
    pub areas: Vec<Area>,
    pub timer: Option<Timer>,
}

#[derive(Serialize, Deserialize)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: Text,
    pub look: Look,
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
pub struct Trap {
    pub kind: TrapKind,
    pub level: i32,
    pub ammunition: Option<Item>,
    pub seen_by_hero: bool,
    pub victim: Option<ActorId>,
    pub uses_left: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Area {
    pub rect: Rect,
    pub kind: AreaKind,
}

#[derive(Serialize, Deserialize)]
pub struct Timer {
    pub function: Text,
    pub period: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub id: ItemId,
    pub quantity: i32,
    pub spec: ItemSpec,
}

#[derive(Serialize, Deserialize)]
pub struct ItemSpec {
    pub name: Text,
    pub look: Look,
    pub kind: ItemKind,
    pub sort: ItemType,
    pub part: Option<BodyPart>,
    pub skill: Option<WeaponSkill>,
    pub base_worth: i32,
    pub weight: i32,
    pub dv: i32,
    pub pv: i32,
    pub to_hit: i32,
    pub range: i32,
    pub dice: Dice,
    pub brands: Brands,
    pub stats: Stats,
    pub resistances: Resistances,
    pub spell: Option<Spell>,
}

#[derive(Serialize, Deserialize)]
pub struct CreatureId {
    pub guid: ActorId,
    pub slot: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Creature {
    pub id: CreatureId,
    pub alive: bool,
    pub place: Place,
    pub last_moved: Turn,
    pub hp: i64,
    pub pp: i64,
    pub rolled_hp: i32,
    pub rolled_pp: i32,
    pub experience: i64,
    pub level: i32,
    pub tactic: Tactic,
    pub stats: Stats,
    pub ailments: Vec<Ailment>,
    pub nature: Nature,
    pub training: Training,
    pub gear: Gear,
    pub mind: Mind,
}

#[derive(Serialize, Deserialize)]
pub struct Ailment {
    pub kind: Text,
    pub strength: i32,
    pub cause: Option<CreatureId>,
}

#[derive(Serialize, Deserialize)]
pub struct Nature {
    pub name: Text,
    pub template: Text,
    pub group: Text,
    pub look: Look,
    pub class: Classes,
    pub dv: i32,
    pub pv: i32,
    pub to_hit: i32,
    pub throwing_range: i32,
    pub dice: Dice,
    pub melee_brands: Vec<(Brands, i32)>,
    pub resistances: Resistances,
    pub stat_caps: Stats,
    pub turn_length: i32,
    pub stomach: i32,
    pub nutrition: i32,
    pub base_exp: i64,
    pub handler: Option<Text>,
    pub handles_moves: bool,
    pub spawn: Option<Spawn>,
}

#[derive(Serialize, Deserialize)]
pub struct Spawn {
    pub function: Text,
    pub origin: Option<Origin>,
    pub rect: Rect,
    pub place: Place,
}

#[derive(Serialize, Deserialize)]
pub struct Training {
    pub skills: Vec<Option<i32>>,
    pub weapons: Vec<Proficiency>,
    pub schools: Vec<i32>,
    pub spells: Vec<KnownSpell>,
}

#[derive(Serialize, Deserialize)]
pub struct Proficiency {
    pub level: u8,
    pub marks: i32,
}

#[derive(Serialize, Deserialize)]
pub struct KnownSpell {
    pub spell: Spell,
    pub effectivity: i32,
    pub casts: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Gear {
    pub slots: Vec<Slot>,
    pub inventory: Vec<Item>,
    pub bonuses: Bonuses,
    pub load: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Slot {
    pub part: BodyPart,
    pub item: Option<ItemId>,
}

#[derive(Serialize, Deserialize)]
pub struct Bonuses {
    pub dv: i32,
    pub pv: i32,
    pub to_hit: i32,
    pub damage: i32,
    pub range: i32,
    pub stats: Stats,
    pub resistances: Resistances,
}

#[derive(Serialize, Deserialize)]
pub struct Mind {
    pub controller: Controller,
    pub flags: AiFlags,
    pub flag_history: Vec<FlagChange>,
    pub enemy_classes: Classes,
    pub post: Post,
    pub post_origin: Option<Origin>,
    pub sleep_well: u8,
    pub friends: u16,
    pub pack_centre: Cell,
    pub personal_enemies: Vec<CreatureId>,
    pub last_enemy: Option<CreatureId>,
    pub hunting: Option<Cell>,
    pub companion: Option<CreatureId>,
    pub arrived_by: Option<Place>,
    pub known_traps: Vec<Place>,
    pub errand: Option<Errand>,
    pub heads_group: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Post {
    pub location: LocationId,
    pub rect: Rect,
}

#[derive(Serialize, Deserialize)]
pub struct Errand {
    pub steps: Vec<ScriptStep>,
    pub next: u64,
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
pub struct FlagChange {
    pub before: AiFlags,
    pub after: AiFlags,
    pub cause: FlagCause,
    pub turn: Option<Turn>,
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
pub struct Template {
    pub id: Text,
    pub parent: Option<Text>,
    pub origin: Option<Origin>,
    pub name: Text,
    pub look: Look,
    pub class: Classes,
    pub rank: Rank,
    pub unique: bool,
    pub turn_length: Dice,
    pub speed: Option<Dice>,
    pub body: Vec<BodyPart>,
    pub equip_chance: i32,
    pub never_equip: ItemKind,
    pub flags: AiFlags,
    pub flag_history: Vec<FlagChange>,
    pub stats: Vec<SourcedDice>,
    pub resistances: Vec<Dice>,
    pub to_hit: SourcedDice,
    pub damage: SourcedDice,
    pub dv: SourcedDice,
    pub pv: SourcedDice,
    pub hp: SourcedDice,
    pub pp: SourcedDice,
    pub melee_brands: Vec<(Brands, i32)>,
    pub skills: Vec<(Skill, i32)>,
    pub spells: Vec<Spell>,
    pub equipment: Vec<Equipment>,
}

#[derive(Serialize, Deserialize)]
pub struct SourcedDice {
    pub value: Dice,
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
pub struct Equipment {
    pub kinds: ItemKind,
    pub sort: Option<ItemType>,
    pub count: i32,
    pub chance: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Runner {
    Creature(CreatureId),
    Generator(u32),
    Timer(LocationId),
}

#[derive(Serialize, Deserialize)]
pub enum HeroOrder {
    Step((i32, i32)),
    Attack((i32, i32)),
    TakeStairs,
}

#[derive(Serialize, Deserialize)]
pub enum Slope {
    Up,
    Down,
}

#[derive(Serialize, Deserialize)]
pub enum FeatureKind {
    Door { open: bool },
    Stairs { slope: Slope, to: Place },
    Teleport { to: Place },
    Trap(Trap),
    Plant { harvests: i32 },
    Scenery,
}

#[derive(Serialize, Deserialize)]
pub enum AreaKind {
    Shop { keeper: Option<ActorId>, stock: ItemKind },
    Event { function: Text },
}

#[derive(Serialize, Deserialize)]
pub enum Controller {
    Standard,
    Lua(Text),
    Shopkeeper { settled: bool },
    Hero,
}

#[derive(Serialize, Deserialize)]
pub enum ErrandCallee {
    Global(Text),
    Value(u32),
}

#[derive(Serialize, Deserialize)]
pub enum ScriptStep {
    MovePoint(Place),
    DropItem(ItemKind),
    CollectMushroom,
    Call(ErrandCallee),
    Unknown,
}

#[derive(Serialize, Deserialize)]
pub enum FlagCause {
    Template(Text),
    Call(Text),
    Errand,
    Roused,
    Generator,
    Shop,
    Edit,
}
