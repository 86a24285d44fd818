//! Where each field of a save is, and what it holds: a table for each version.
//!
//! A field's position is its place in its record. `base` is the base class, whose fields can be
//! asked of the record itself. A version's table lists only the records that changed in it.

mod v135;
mod v136;
mod v85;

use std::sync::LazyLock;

use crate::sim::SaveVersion;

pub(super) const CHECK_WORD: i64 = 162_254_319;

/// What a record is, whichever fields a version gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Kind {
    Save, SaveEnd, LocationEntry, Location, Map, SeenEntry, Cell, Object, MapObject, BaseObject,
    Dice, Rectangle, Stats, StatValues, Resistances, ResistanceValues, Ids, NumberEntry, TextEntry,
    CreatureEntry, Creature, BodyPart, Magic, Spell, Modifiers, Modifier, DelayedModifier, Skills,
    Skill, WeaponSkills, Religion, Ai, LuaAi, ScriptStep, Item, Potion, Scroll, Chest, Corpse, ContentItem,
    Place, Shop, Door, Way, Trap, Altar, Plant, HerbBush, OuterObject, LuaObject, Generator, Settler,
    Scheduler, Scheduled, Quests, Quest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// The type is not known, or of no use to Watchpost.
    Any,
    Int,
    /// The game writes some truths as numbers.
    Truth,
    Text,
    /// A list of numbers below 256, which may be very long.
    Bytes,
    Is(Kind),
    /// A unique pointer to this or to a subclass.
    Owned(Kind),
    /// A shared or weak pointer to this or to a subclass.
    Shared(Kind),
    List(&'static Shape),
    /// A C array.
    Array(usize, &'static Shape),
}

impl Shape {
    /// The record that it holds: itself, behind a pointer, or in each element.
    pub(super) fn holds(self) -> Option<Kind> {
        match self {
            Self::Is(kind) | Self::Owned(kind) | Self::Shared(kind) => Some(kind),
            Self::List(element) | Self::Array(_, element) => element.holds(),
            Self::Any | Self::Int | Self::Truth | Self::Text | Self::Bytes => None,
        }
    }

    /// What each element is, if it has elements.
    pub(crate) fn element(self) -> Self {
        match self {
            Self::List(element) | Self::Array(_, element) => *element,
            _ => Self::Any,
        }
    }
}

#[derive(Debug)]
pub(super) struct Field {
    pub name: &'static str,
    pub shape: Shape,
}

#[derive(Debug)]
pub(super) struct Record {
    pub kind: Kind,
    pub name: &'static str,
    pub fields: &'static [Field],
    /// What any further fields are.
    pub rest: Option<Field>,
}

impl Record {
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    pub(super) fn field(&self, position: usize) -> Option<&Field> {
        self.fields.get(position).or(self.rest.as_ref())
    }

    pub(super) fn fits(&self, field_count: usize) -> bool {
        field_count == self.fields.len() || self.rest.is_some() && field_count > self.fields.len()
    }

    /// Whether its further fields may lie among the named ones, and not only after them.
    pub(crate) fn is_interleaved(&self) -> bool {
        self.rest.as_ref().is_some_and(|rest| rest.name == "anywhere")
    }

    pub(super) fn base(&self) -> Option<Kind> {
        self.fields.first().filter(|field| field.name == "base")?.shape.holds()
    }
}

macro_rules! records {
    ($($kind:ident $title:literal {
        $($name:ident: $shape:expr),* $(; $rest:ident: $rest_shape:expr)?
    })*) => {
        pub(super) static RECORDS: &[$crate::save::layout::Record] = {
            use $crate::save::layout::{Field, Kind::*, Record, Shape::*};
            &[$(Record {
                kind: $kind,
                name: $title,
                fields: &[$(Field { name: stringify!($name), shape: $shape }),*],
                rest: records!(@option $(Field { name: stringify!($rest), shape: $rest_shape })?),
            }),*]
        };
    };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}
use records;

#[derive(Debug)]
pub(super) struct Layout {
    pub version: SaveVersion,
    /// A [`Kind`] is an index into this.
    records: Vec<Option<&'static Record>>,
}

static LAYOUTS: LazyLock<[Layout; 4]> = LazyLock::new(|| {
    [
        Layout::new(85, &[v85::RECORDS]),
        Layout::new(135, &[v85::RECORDS, v135::RECORDS]),
        Layout::new(136, &[v85::RECORDS, v135::RECORDS, v136::RECORDS]),
        // What changed in 137 is not known, so it lies in what is unread or it fails a check.
        Layout::new(137, &[v85::RECORDS, v135::RECORDS, v136::RECORDS]),
    ]
});

impl Layout {
    fn new(version: u16, tables: &[&'static [Record]]) -> Self {
        let mut records = Vec::new();
        for record in tables.iter().copied().flatten() {
            let index = record.kind as usize;
            records.resize(records.len().max(index + 1), None);
            records[index] = Some(record);
        }
        Self { version: SaveVersion(version), records }
    }

    pub(super) fn of(version: i64) -> Option<&'static Self> {
        LAYOUTS.iter().find(|layout| i64::from(layout.version.0) == version)
    }

    /// `85, 135, 136, 137`
    pub(crate) fn list_versions() -> String {
        LAYOUTS.each_ref().map(|layout| layout.version.0.to_string()).join(", ")
    }

    /// Whether it was drawn up from the game's source alone, so that everything is checked.
    pub(crate) fn is_untried(&self) -> bool {
        self.version != SaveVersion::TRIED
    }

    pub(super) fn record(&self, kind: Kind) -> Option<&'static Record> {
        *self.records.get(kind as usize)?
    }

    pub(crate) fn record_in(&self, shape: Shape) -> Option<&'static Record> {
        self.record(shape.holds()?)
    }

    /// Whether `kind` is `ancestor` or one of its subclasses.
    pub(crate) fn descends(&self, kind: Kind, ancestor: Kind) -> bool {
        let base = |&kind: &Kind| self.record(kind)?.base();
        std::iter::successors(Some(kind), base).any(|kind| kind == ancestor)
    }

    /// The record of a class, or of the base class that it wraps. Any other class is an item.
    pub(crate) fn kind_of(&self, class: &str) -> Kind {
        let kind = match class {
            "XAnyCreature" | "XHero" | "XShopkeeper" => Kind::Creature,
            "XStandardAI" | "XShopKeeperAI" => Kind::Ai,
            "XLuaAI" => Kind::LuaAi,
            "XModDelayed" => Kind::DelayedModifier,
            _ if class.starts_with("XMod") || class == "XBasicModifier" => Kind::Modifier,
            "XLocation" => Kind::Location,
            "XAnyPlace" => Kind::Place,
            "XShop" => Kind::Shop,
            "XDoor" => Kind::Door,
            "XStairWay" | "XTeleport" => Kind::Way,
            "XTrap" => Kind::Trap,
            "XOuterObject" => Kind::OuterObject,
            "XLuaObject" => Kind::LuaObject,
            "XHerbBush" => Kind::HerbBush,
            "XMushSpawn" => Kind::Plant,
            "XAltar" if self.record(Kind::Altar).is_some() => Kind::Altar,
            "XAltar" | "XGrave" | "XFurniture" => Kind::MapObject,
            "XUniversalGen" => Kind::Settler,
            "XPotion" => Kind::Potion,
            "XScroll" => Kind::Scroll,
            "XCorpse" => Kind::Corpse,
            "XChest" => Kind::Chest,
            "XLuaTool" | "XPlainItem" => Kind::ContentItem,
            _ if class.starts_with("XContent") => Kind::ContentItem,
            _ => Kind::Item,
        };
        if self.record(kind).is_some() { kind } else { Kind::Item }
    }
}
