//! Creature classes. A creature has one, and a set of them that it attacks on sight.

use std::{fmt, ops::Deref, sync::LazyLock};

use watchpost_core::name::Name;

use super::{Content, is_same_id, too_many};
use crate::sim::InvalidState;

bitflags::bitflags! {
    /// The bits above these are for the classes that a world declares.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Classes: u128 {
        const RAT = 0x1;
        const FELINE = 0x2;
        const CANINE = 0x4;
        const REPTILE = 0x8;
        const INSECT = 0x10;
        const HUMAN = 0x20;
        const ORC = 0x40;
        const GIANT = 0x80;
        const KOBOLD = 0x100;
        const UNDEAD = 0x200;
        const GOBLIN = 0x400;
        const DEMON = 0x800;
        const HUMANOID = 0x1000;
        const BLOB = 0x2000;
        const OTHER = 0x4000;
    }
}

impl Classes {
    pub(crate) const DEFAULT_ENEMIES: Self = Self::from_bits_retain(0x173F);

    /// A mask as version 85 has it.
    pub(crate) fn from_mask(mask: u32) -> Self {
        Self::from_bits_retain(mask.into())
    }

    /// The part that fits a mask of version 85.
    pub fn mask(self) -> u32 {
        u32::try_from(self.bits() & u128::from(u32::MAX)).unwrap_or_default()
    }

    /// Gives each class by itself.
    pub fn each(self) -> impl Iterator<Item = Self> {
        let used = u128::BITS - self.bits().leading_zeros();
        (0..used).map(|bit| Self::from_bits_retain(1 << bit)).filter(move |&one| self.contains(one))
    }
}

/// A creature's own class, which knows its name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Class {
    pub bit: Classes,
    pub name: Name,
}

impl Deref for Class {
    type Target = Classes;

    fn deref(&self) -> &Classes {
        &self.bit
    }
}

impl From<Classes> for Class {
    fn from(bit: Classes) -> Self {
        Content::default().class(bit)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.name.is_empty() { "none" } else { &self.name })
    }
}

/// What `CreatureClass.new` declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClassRule {
    pub class: Class,
    /// A creature attacks it unless told otherwise.
    pub is_enemy: bool,
    /// `Guardian()` spares it.
    pub is_folk: bool,
    pub has_no_corpse: bool,
}

/// The classes that are built into version 85, as a world of today's would declare them.
static STOCK: LazyLock<Vec<ClassRule>> = LazyLock::new(|| {
    let rule = |(name, bit): (&str, Classes)| ClassRule {
        class: Class { bit, name: name.to_lowercase().into() },
        is_enemy: Classes::DEFAULT_ENEMIES.contains(bit),
        is_folk: (Classes::HUMAN | Classes::HUMANOID).contains(bit),
        has_no_corpse: bit == Classes::UNDEAD,
    };
    Classes::all().iter_names().map(rule).collect()
});

impl Content {
    /// The classes of this world: those that it declares, or else the stock ones.
    fn class_rules(&self) -> &[ClassRule] {
        if self.is_todays() { &self.classes } else { &STOCK }
    }

    pub fn all_classes(&self) -> Vec<Class> {
        self.class_rules().iter().map(|rule| rule.class.clone()).collect()
    }

    /// Only today's game minds the case of an id.
    pub(crate) fn class_named(&self, id: &str) -> Option<Classes> {
        let is_named = |name: &str| name == id || !self.is_todays() && is_same_id(id, name);
        let mut classes = self.class_rules().iter().map(|rule| &rule.class);
        classes.find(|class| is_named(&class.name)).map(|class| class.bit)
    }

    pub fn class(&self, bit: Classes) -> Class {
        Class { bit, name: self.class_names(bit).join(", ").into() }
    }

    /// `rat, orc`, or `none`.
    pub fn describe_classes(&self, classes: Classes) -> String {
        self.class(classes).to_string()
    }

    pub fn class_names(&self, classes: Classes) -> Vec<String> {
        let name = |one: Classes| {
            let mut rules = self.classes.iter().chain(&*STOCK);
            rules.find(|rule| rule.class.bit == one).map(|rule| rule.class.name.to_string())
        };
        classes.each().filter_map(name).collect()
    }

    /// The rule of the class with this id, which is added without marks if it is new.
    pub(crate) fn declare_class(&mut self, id: &Name) -> Result<&mut ClassRule, InvalidState> {
        let known = self.classes.iter().position(|rule| rule.class.name == *id);
        if let Some(index) = known {
            return Ok(&mut self.classes[index]);
        }
        let taken: Classes = self.classes.iter().map(|rule| rule.class.bit).collect();
        let spare = Classes::from_bits_retain(!Classes::all().bits());
        let bit = stock_class(id).into_iter().chain(spare.each()).find(|&bit| !taken.contains(bit));
        let bit = bit.ok_or_else(|| too_many("creature classes", spare.each().count()))?;
        Ok(self
            .classes
            .push_mut(ClassRule { class: Class { bit, name: id.clone() }, ..ClassRule::default() }))
    }

    /// Whom a creature attacks unless it is told otherwise.
    pub(crate) fn default_enemies(&self) -> Classes {
        self.marked(|rule| rule.is_enemy)
    }

    /// What `Guardian()` leaves a creature that is not `PEACEFUL`.
    pub(crate) fn guardian_enemies(&self) -> Classes {
        self.default_enemies().difference(self.marked(|rule| rule.is_folk))
    }

    pub(crate) fn leaves_corpse(&self, class: Classes) -> bool {
        !self.marked(|rule| rule.has_no_corpse).intersects(class)
    }

    fn marked(&self, has_mark: fn(&ClassRule) -> bool) -> Classes {
        self.class_rules().iter().filter(|rule| has_mark(rule)).map(|rule| rule.class.bit).collect()
    }
}

fn stock_class(id: &str) -> Option<Classes> {
    Content::default().class_named(id)
}
