//! Items: their kinds, types, figures and stacks.

use std::{fmt, ops::Deref, sync::Arc};

use watchpost_core::{dice::Dice, name::Name};

use super::{
    CombatSkillId, Effect, ItemTerms, Look, Resistances, Stats, StockSpell, narrow, stats::numbered,
};

bitflags::bitflags! {
    /// An item has one kind; masks of several select items.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct ItemKind: u32 {
        const HAT = 0x100;
        const NECK = 0x200;
        const BODY = 0x400;
        const CLOAK = 0x800;
        const WEAPON = 0x1000;
        const SHIELD = 0x2000;
        const GLOVES = 0x4000;
        const RING = 0x8000;
        const BOOTS = 0x1_0000;
        const MISSILEW = 0x2_0000;
        const MISSILE = 0x4_0000;
        const POTION = 0x10_0000;
        const SCROLL = 0x20_0000;
        const BOOK = 0x40_0000;
        const WAND = 0x80_0000;
        const FOOD = 0x100_0000;
        const OTHER = 0x200_0000;
        const LIGHTSOURCE = 0x400_0000;
        const TOOL = 0x800_0000;
        const GEM = 0x1000_0000;
        const MONEY = 0x2000_0000;
        const STACKABLE = 0x4000_0000;
        const CHEST = 0x8000_0000;
    }

    /// What a blow does besides its damage.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Brands: u64 {
        const FIRE = 0x1;
        const COLD = 0x4;
        const LIGHTNING = 0x10;
        const EARTH = 0x20;
        const ACID = 0x100;
        const POISON = 0x200;
        const DISEASE = 0x800;
        const PARALYSE = 0x1000;
        const STUN = 0x2000;
        const CONFUSE = 0x4000;
        const DRAIN_LIFE = 0x8000;
        const UNDEADSLAYER = 0x1_0000;
        const ORCSLAYER = 0x20_0000;
        const DEMONSLAYER = 0x80_0000;
    }
}

impl ItemKind {
    pub(crate) const HAND: Self = Self::WEAPON.union(Self::SHIELD);
    pub(crate) const ARMOUR: Self = Self::from_bits_retain(0x1_6D00);
    pub(crate) const ITEM: Self = Self::from_bits_retain(0x2FFF_FF00);
    pub(super) const HAS_DICE: Self = Self::WEAPON.union(Self::MISSILEW).union(Self::MISSILE);
}

numbered!(BodyPart {
    Head "head", Neck "neck", Body "body", Cloak "cloak", Hand "hand", Ring "ring",
    Gloves "gloves", Boots "boots", LightSource "light_source", Tool "tool",
    Launcher "missile_weapon", Missile "missile",
});

impl BodyPart {
    /// The game numbers them from 1.
    pub(crate) fn from_game(number: i64) -> Option<Self> {
        Self::from_number(number.checked_sub(1)?)
    }

    pub fn accepts(self) -> ItemKind {
        match self {
            Self::Head => ItemKind::HAT,
            Self::Neck => ItemKind::NECK,
            Self::Body => ItemKind::BODY,
            Self::Cloak => ItemKind::CLOAK,
            Self::Hand => ItemKind::HAND,
            Self::Ring => ItemKind::RING,
            Self::Gloves => ItemKind::GLOVES,
            Self::Boots => ItemKind::BOOTS,
            Self::LightSource => ItemKind::LIGHTSOURCE,
            Self::Tool => ItemKind::TOOL,
            Self::Launcher => ItemKind::MISSILEW,
            Self::Missile => ItemKind::MISSILE,
        }
    }

    /// How likely a blow is to land on it, beside the others.
    pub(super) fn exposure(self) -> i64 {
        match self {
            Self::Body => 100,
            Self::Gloves | Self::Boots => 20,
            Self::Head => 10,
            _ => 0,
        }
    }
}

/// The game's number for a sort of item: a long sword, an arrow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemType(pub i32);

impl ItemType {
    /// The names that scripts use, in the order of their numbers.
    const NAMES: &str = "UNKNOWN HAT CAP HELMET AMULET NECKLACE RING CLUB WARHAMMER DAGGER KNIFE \
        ORCISHDAGGER LONGDAGGER SHORTSWORD LONGSWORD BROADSWORD RAPIER SCIMITAR KATANA WAKIZASHI \
        SMALLAXE WARAXE BATTLEAXE GREATAXE ORCISHAXE MACE FLAIL SHORTSPEAR LONGSPEAR PITCHFORK PIKE \
        HALBERD STAFF SHORTBOW LONGBOW LIGHTCROSSBOW CROSSBOW HEAVYCROSSBOW SLING GLOVES GAUNTLETS \
        KNUCKLES SMALLSHIELD MEDIUMSHIELD LARGESHIELD TOWERSHIELD SANDALS LIGHTBOOTS SOFTBOOTS \
        HARDBOOTS CLOTHES DRESS ROBE LIGHTMAIL SCALEMAIL PLATEMAIL CHAINMAIL RINGMAIL CLOAK \
        SHADOWCLOAK CAPE LIGHTCLOAK FORESTBROTHERCLOAK TORCH SCROLL BOOK POTION HERB LARGERATION \
        RATION SMALLRATION ELVISHWAYBREAD CORPSE BONE RATTAIL BATWING ARROW QUARREL SLINGBULLET ROCK \
        SHURIKEN COOKINGSET PICKAXE ANCIENTMACHINEPART EYEOFRAA ALCHEMYSET CHEST MONEY GEM";

    pub(crate) const AMULET: Self = Self(4);
    pub(crate) const RING: Self = Self(6);
    pub(crate) const SCROLL: Self = Self(64);
    pub(crate) const BOOK: Self = Self(65);
    pub(crate) const POTION: Self = Self(66);
    pub(crate) const HERB: Self = Self(67);
    pub(crate) const CORPSE: Self = Self(72);
    pub(crate) const ARROW: Self = Self(76);
    pub(crate) const QUARREL: Self = Self(77);
    pub(crate) const SLING_BULLET: Self = Self(78);
    pub(crate) const ROCK: Self = Self(79);
    pub(crate) const CHEST: Self = Self(86);
    pub(crate) const MONEY: Self = Self(87);

    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        Self::NAMES.split_whitespace().zip((0..).map(Self))
    }

    /// Reads `LONGSWORD` and `long_sword` alike.
    pub fn from_name(name: &str) -> Option<Self> {
        let squeezed = name.replace(['_', ' '], "");
        Self::all().find(|(known, _)| known.eq_ignore_ascii_case(&squeezed)).map(|(_, sort)| sort)
    }
}

/// An item's guid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub u32);

/// What the items of one stack have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemSpec {
    pub name: Name,
    pub look: Look,
    pub kind: ItemKind,
    pub sort: ItemType,
    pub part: Option<BodyPart>,
    pub skill: Option<CombatSkillId>,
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
    /// What a potion or a scroll does, if it is one that the AI uses in a fight.
    pub effect: Option<Arc<Effect>>,
    /// A missile is shot by the launchers of this skill. With `None`, its sort decides.
    pub launcher: Option<CombatSkillId>,
    /// Collectors walk to it, and leave it lying.
    pub is_artifact: bool,
    /// It never joins a stack.
    pub is_unique: bool,
    /// The id that it was declared under, if it is always the same.
    pub content_id: Name,
    /// `None` for those of version 85.
    pub terms: Option<ItemTerms>,
}

impl ItemSpec {
    /// An item of this kind that does nothing, with the kind's usual glyph and slot.
    pub fn plain(kind: ItemKind, name: &str) -> Self {
        let (glyph, colour) = match kind {
            ItemKind::WEAPON => ('(', 7),
            ItemKind::MISSILEW | ItemKind::MISSILE => ('}', 6),
            ItemKind::POTION => ('!', 13),
            ItemKind::SCROLL | ItemKind::BOOK => ('?', 15),
            ItemKind::FOOD => ('%', 6),
            ItemKind::MONEY => ('$', 14),
            ItemKind::CHEST => ('~', 6),
            _ if kind.intersects(ItemKind::ARMOUR) => ('[', 7),
            _ => ('*', 11),
        };
        let part = BodyPart::ALL.into_iter().find(|part| part.accepts().intersects(kind));
        Self {
            name: name.into(),
            look: Look::new(glyph, colour),
            kind,
            part,
            base_worth: 1,
            weight: 1,
            ..Self::default()
        }
    }

    pub(crate) fn herb(name: &str) -> Self {
        Self { sort: ItemType::HERB, weight: 3, ..Self::plain(ItemKind::FOOD, name) }
    }

    /// Adds to its count, sides and bonus, as far as the game's fields go.
    pub(crate) fn add_dice(&mut self, more: Dice) {
        let sum = |own: i64, more: i64| narrow(own.saturating_add(more)).into();
        let Dice { count, sides, bonus } = self.dice;
        self.dice =
            Dice::new(sum(count, more.count), sum(sides, more.sides), sum(bonus, more.bonus));
    }

    /// The effect of potion number `potion`, if it heals.
    pub(crate) fn potion_effect(potion: i64) -> Option<Arc<Effect>> {
        match potion {
            3 => Some(StockSpell::Heal.effect()),
            4..=7 => StockSpell::from_number(potion - 4).map(StockSpell::effect),
            _ => None,
        }
    }

    /// The effect of scroll number `scroll`, if it attacks.
    pub(crate) fn scroll_effect(scroll: i64) -> Option<Arc<Effect>> {
        (6..=10)
            .contains(&scroll)
            .then(|| StockSpell::from_number(scroll + 4))
            .flatten()
            .map(StockSpell::effect)
    }

    pub fn is(&self, kinds: ItemKind) -> bool {
        self.kind.intersects(kinds)
    }
}

/// A stack of like items.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub id: ItemId,
    pub quantity: i32,
    pub spec: Arc<ItemSpec>,
}

impl Item {
    pub fn total_weight(&self) -> i64 {
        i64::from(self.weight) * i64::from(self.quantity)
    }
}

impl Deref for Item {
    type Target = ItemSpec;

    fn deref(&self) -> &ItemSpec {
        &self.spec
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.quantity != 1 {
            write!(f, "{} × ", self.quantity)?;
        }
        // The game names these by their contents alone, and money not at all.
        let prefix = match self.kind {
            ItemKind::POTION => "potion of ",
            ItemKind::SCROLL => "scroll of ",
            ItemKind::BOOK => "book of ",
            ItemKind::MONEY if self.name.is_empty() => "gold",
            _ => "",
        };
        write!(f, "{prefix}{}", self.name)
    }
}

/// Adds to a pile or a pack, which the game keeps in order of kind, and merges like stacks.
/// Returns the stack that now holds the item.
pub(super) fn stow(items: &mut Vec<Item>, item: Item) -> ItemId {
    let is_single = item.is_unique || matches!(item.sort, ItemType::CORPSE | ItemType::CHEST);
    if !is_single && let Some(stack) = items.iter_mut().find(|stack| stack.spec == item.spec) {
        stack.quantity = stack.quantity.saturating_add(item.quantity);
        return stack.id;
    }
    let id = item.id;
    items.insert(items.partition_point(|other| other.kind <= item.kind), item);
    id
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn item_type_names_line_up_with_the_numbers_in_use() {
        let numbered = [
            ("amulet", ItemType::AMULET),
            ("ring", ItemType::RING),
            ("scroll", ItemType::SCROLL),
            ("book", ItemType::BOOK),
            ("potion", ItemType::POTION),
            ("herb", ItemType::HERB),
            ("corpse", ItemType::CORPSE),
            ("ARROW", ItemType::ARROW),
            ("quarrel", ItemType::QUARREL),
            ("sling_bullet", ItemType::SLING_BULLET),
            ("rock", ItemType::ROCK),
            ("chest", ItemType::CHEST),
            ("money", ItemType::MONEY),
        ];
        for (name, sort) in numbered {
            assert_eq!(ItemType::from_name(name), Some(sort), "{name}");
        }
    }
}
