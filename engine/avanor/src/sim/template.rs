//! What `Monster.new(…)` describes: the dice that a kind of creature is rolled from.

use std::{collections::BTreeMap, sync::Arc};

use watchpost_core::{
    dice::Dice,
    name::{Name, Origin},
};

use super::{
    AiFlags, BodyPart, Brands, Class, FlagHistory, ItemKind, ItemType, Look, ResistanceId,
    Resistances, Skill, Spell, Stat,
};

/// A world's templates, by their ids.
pub type Bestiary = BTreeMap<Name, Template>;

/// How dangerous a template is, on the game's scale. Generators compare ranks as plain numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub u32);

impl Rank {
    pub(crate) const ANY: Self = Self(0xAB);
}

/// A template's value, and the line that gave it, which may be in an ancestor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sourced<T> {
    pub value: T,
    pub origin: Option<Origin>,
}

/// Gear that a template asks for at birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Equipment {
    pub kinds: ItemKind,
    pub sort: Option<ItemType>,
    /// This many tries, each with `chance` in a hundred.
    pub count: i32,
    pub chance: i32,
}

/// What creatures of one kind are made from, with inheritance resolved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Template {
    pub id: Name,
    pub parent: Option<Name>,
    pub origin: Option<Origin>,
    pub name: Name,
    pub look: Look,
    pub class: Class,
    pub rank: Rank,
    pub unique: bool,
    pub turn_length: Dice,
    /// The later dialect gives a speed, and the turn length is 100000 over it.
    pub speed: Option<Dice>,
    pub body: Vec<BodyPart>,
    /// Each empty slot has this chance in a hundred of being filled at birth.
    pub equip_chance: i32,
    pub never_equip: ItemKind,
    pub flags: AiFlags,
    pub flag_history: FlagHistory,
    pub stats: [Sourced<Dice>; Stat::COUNT],
    pub resistances: [Dice; Resistances::SLOTS],
    pub to_hit: Sourced<Dice>,
    pub damage: Sourced<Dice>,
    pub dv: Sourced<Dice>,
    pub pv: Sourced<Dice>,
    pub hp: Sourced<Dice>,
    pub pp: Sourced<Dice>,
    pub melee_brands: Vec<(Brands, i32)>,
    pub skills: Vec<(Skill, i32)>,
    pub spells: Vec<Arc<Spell>>,
    pub equipment: Vec<Equipment>,
    /// What it is born wearing is destroyed if it gives one of these.
    pub never_resists: Vec<ResistanceId>,
    /// It is born with a ring for each of these that it lacks.
    pub always_resists: Vec<ResistanceId>,
    /// Version 85's `SEE_INVIS`: its first ring, if it has one, sees the invisible.
    pub ring_sees_invisible: bool,
    pub weight: Dice,
    /// The age at which its corpse vanishes, if the template says.
    pub corpse_keeps_for: Option<i32>,
    /// Its place in the order of registration.
    pub number: u32,
}
