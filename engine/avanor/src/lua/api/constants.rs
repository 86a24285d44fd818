//! The game's enums, as scripts see them.

use std::sync::LazyLock;

use watchpost_core::lua::Value;

use crate::{
    lua::Dialect,
    sim::{
        AiFlags, BodyPart, Classes, ItemKind, ItemType, Preset, Resistance, Rules, Skill, Switch,
        WeaponSkill,
    },
};

/// A member is one more than the last, unless it is given a number.
const ENUMS: &[(&str, &str)] = &[
    (
        "AttackEffectType",
        "NONE FIRE HELLFIRE COLD=4 ULTIMATECOLD=8 LIGHTNING=10 EARTH=20 ELEMENTAL_MASK=FF ACID POISON=200 \
         DEATH=400 DISEASE=800 PARALYSE=1000 STUN=2000 CONFUSE=4000 DRAIN_LIFE=8000 BLACK_MASK=FF00 ANY=FFFF \
         UNDEADSLAYER HUMANOIDSLAYER=20000 ANIMALSLAYER=40000 DRAGONSLAYER=80000 GIANTSLAYER=100000 \
         ORCSLAYER=200000 TROLLSLAYER=400000 DEMONSLAYER=800000 SLAYER_MASK=FF0000 HOLYSLAYER=810000 \
         EVILSLAYER=780000",
    ),
    ("CreatureSize", "VERY_SMALL=1 SMALL NORMAL LARGE VERY_LARGE"),
    (
        "CreatureTemplate",
        "SUPPRESS_INVIS=1 SEE_INVIS VERY_LOW=1 LOW VL ABOVE_LOW AVG=8 LA=A ABOVE_AVG=10 HI=20 AH=28 ABOVE_HI=40 \
         VERY_HI=80 HVH=A0 ANY=AB EXTREM_HI=100 UNIQUE=200",
    ),
    (
        "LuaEvent",
        "MOVE=1 MOVE_IN MOVE_OUT OUTER_USE AI_TURN PRE_MOVE CHAT=A GIVE_ITEM DIE EVENT_SET=61 SAVE LOAD",
    ),
    (
        "Movability",
        "UNKNOWN NORMAL SHARD AHARD HARD VHARD UNWALKABLE WATER DEEPWATER WALL=50 MOUNTAIN",
    ),
    ("PersonType", "IT HE SHE NAMED_IT=10 NAMED_HE NAMED_SHE"),
    ("PotionName", POTIONS),
    ("Result", "FAIL SUCCESS CONTINUE ABORT"),
    ("ShopDoor", "UP LEFT DOWN RIGHT BUILT_IN"),
    ("SpecialProperty", "NONE FAST_DIGESTION SLOW_DIGESTION INVISIBLE=4 REGENERATION=8"),
    ("Visibility", "UNKNOWN NORMAL SHARD AHARD HARD VHARD WALL=50"),
    ("XDeity", "LIFE DEATH"),
    (
        "XEffect",
        "CURE_LIGHT_WOUNDS CURE_SERIOUS_WOUNDS CURE_CRITICAL_WOUNDS CURE_MORTAL_WOUNDS HEAL ULTRAHEAL POWER \
         ULTRAPOWER RESTORATION CURE_POISON CURE_DISEASE BURNING_HANDS ICE_TOUCH DRAIN_LIFE MAGIC_ARROW FIRE_BOLT \
         ICE_BOLT LIGHTNING_BOLT ACID_BOLT HEROISM IDENTIFY GREAT_IDENTIFY SUMMON_MONSTER CREATE_ITEM BLINK \
         TELEPORT SELF_KNOWLEDGE SEE_INVISIBLE ACID_RESISTANCE FIRE_RESISTANCE COLD_RESISTANCE POISON_RESISTANCE",
    ),
    ("XLocation", "CAVE DUNGEON PLAIN"),
    ("XQuest", "UNKNOWN KNOWN COMPLETE CLOSED FAIL"),
    ("XStairWay", "UP=1 DOWN"),
    ("XStats", "STR DEX TOU LEN WIL MAN PER CHR COUNT"),
    ("XTileType", ""),
    (
        "xColor",
        "xBLACK xBLUE xGREEN xCYAN xRED xMAGENTA xBROWN xLIGHTGRAY xDARKGRAY xLIGHTBLUE xLIGHTGREEN xLIGHTCYAN \
         xLIGHTRED xLIGHTMAGENTA xYELLOW xWHITE",
    ),
];

/// What the game has added to those tables since version 85.
const LATER_MEMBERS: &[(&str, &str)] = &[
    ("PersonType", "THEY=3 NAMED_THEY=13"),
    ("XLocation", "CHAMBERS=3 DELVE PATTERN"),
    ("XSkill", "MAX_LEVEL=F"),
    ("ItemKind", "UNKNOWN=0 ALL=FFFFFFFF"),
];

/// What today's game has dropped again.
const NOT_TODAY: [(&str, &str); 3] =
    [("ItemKind", "ALL"), ("ItemKind", "UNKNOWN"), ("SpecialProperty", "INVISIBLE")];

/// Tables of the later games whose numbers no script can depend on. A member stands for its own name.
const BY_NAME: [(&str, &str); 11] = [
    ("BrandGroup", "ELEMENTAL BLACK SLAYER"),
    ("CombatGroup", "MELEE MISSILE SHIELD"),
    ("CombatRole", "UNARMED SHIELD THROW"),
    ("CorpseEffectType", "STOMACH VOMIT SATIATION"),
    ("EffectTarget", "NONE DIRECTION TARGET ITEM"),
    ("FoodFeeling", "TOLERANT NORMAL SENSITIVE"),
    ("ItemQuality", "TERRIBLE VERY_BAD BAD POOR AVG FAIR GOOD EXCELLENT SUPERB"),
    ("ItemUse", "START PROGRESS FINISH"),
    ("SpellUse", "OTHER ATTACK HEALING"),
    ("XDelve", "CUBEROOT ALL BOTTOM"),
    ("XDelveStore", "PERM CW CCW"),
];

pub(super) const POTIONS: &str = "WATER APPLEJUCE ORANGEJUCE HEALING CURE_LIGHT_WOUNDS CURE_SERIOUS_WOUNDS \
    CURE_CRITICAL_WOUNDS CURE_MORTAL_WOUNDS POWER RESTORATION GAIN_STRENGTH GAIN_WILLPOWER GAIN_MANA \
    GAIN_TOUGHNESS GAIN_DEXTERITY CURE_POISON POISON BLEEDNESS DISEASE CURE_DISEASE HEROISM SEE_INVISIBLE \
    WEAKNESS CLUMSINESS DEATH SATIATION STARVATION BOOST_SPEED SLOWNESS ACID_RESISTANCE FIRE_RESISTANCE \
    COLD_RESISTANCE POISON_RESISTANCE RANDOM";

/// `Result.ABORT`.
pub(super) const RESULT_ABORT: i32 = 3;

pub(super) mod command {
    pub(crate) const MOVE_POINT: i64 = 1;
    pub(crate) const MOVE_LOCATION: i64 = 2;
    pub(crate) const COLLECT_MUSHROOM: i64 = 3;
    pub(crate) const DROP_ITEM: i64 = 4;
    pub(crate) const CALL: i64 = 5;
}

pub(super) fn table_names(dialect: Dialect) -> impl Iterator<Item = &'static str> {
    static NUMBERED: LazyLock<Vec<&str>> = LazyLock::new(|| {
        enums(Rules::V85, Dialect::Older).into_iter().map(|(name, _)| name).collect()
    });
    NUMBERED.iter().copied().chain(named_tables(dialect).iter().map(|(name, _)| *name))
}

fn named_tables(dialect: Dialect) -> &'static [(&'static str, &'static str)] {
    if dialect == Dialect::Older { &[] } else { &BY_NAME }
}

type Members = Vec<(String, i64)>;

/// Reads a line of [`ENUMS`]. Its numbers are hexadecimal.
fn parse(members: &str) -> Members {
    let mut number = -1;
    let read = |member: &str| {
        let (name, given) = member.split_once('=').unwrap_or((member, ""));
        number = i64::from_str_radix(given, 16).unwrap_or(number + 1);
        (name.to_owned(), number)
    };
    members.split_whitespace().map(read).collect()
}

fn bits<'a, B: bitflags::Flags<Bits: TryInto<i64>>>(
    flags: &B,
    more: impl IntoIterator<Item = (&'a str, B)>,
) -> Members {
    let member = |(name, flag): (&str, B)| (name.to_owned(), flag.bits().try_into().unwrap_or(0));
    flags.iter_names().map(member).chain(more.into_iter().map(member)).collect()
}

fn keywords<T>(keywords: &[(&str, T)], first: i64) -> Members {
    keywords.iter().map(|(keyword, _)| keyword.to_uppercase()).zip(first..).collect()
}

/// Each table that Watchpost offers in a dialect, with its members.
pub(super) fn enums(rules: Rules, dialect: Dialect) -> Vec<(&'static str, Vec<(String, Value)>)> {
    let mut commands = vec![
        ("NONE", 0),
        ("MOVE_POINT", command::MOVE_POINT),
        ("MOVE_LOCATION", command::MOVE_LOCATION),
        ("COLLECT_MUSHROOM", command::COLLECT_MUSHROOM),
        ("DROP_ITEM", command::DROP_ITEM),
    ];
    if rules.has(Switch::ScriptCalls) {
        commands.push(("CALL", command::CALL));
    }
    let masks = [("HAND", ItemKind::HAND), ("ARMOUR", ItemKind::ARMOUR), ("ITEM", ItemKind::ITEM)];
    let any_type = [("RANDOM".to_owned(), 89), ("ALL".to_owned(), 90)];
    let derived = [
        ("BodyPart", keywords(&BodyPart::KEYWORDS, 1)),
        ("CreatureClass", bits(&Classes::all(), [])),
        ("ItemKind", bits(&ItemKind::all(), masks)),
        (
            "ItemType",
            ItemType::all()
                .map(|(name, sort)| (name.to_owned(), sort.0.into()))
                .chain(any_type)
                .collect(),
        ),
        (
            "ScriptCommand",
            commands.into_iter().map(|(name, number)| (name.to_owned(), number)).collect(),
        ),
        ("XResistance", keywords(&Resistance::KEYWORDS, 0)),
        ("XSkill", keywords(&Skill::KEYWORDS, 0)),
        (
            "XStandardAI",
            bits(&AiFlags::all(), Preset::all(rules).into_iter().map(|it| (it.name, it.flags))),
        ),
        ("XWarSkills", keywords(&WeaponSkill::KEYWORDS, 0)),
    ];
    let listed = ENUMS.iter().map(|(name, members)| (*name, parse(members)));
    let in_dialect = |(name, mut members): (&'static str, Members)| {
        let later =
            LATER_MEMBERS.iter().filter(|(table, _)| *table == name && dialect != Dialect::Older);
        members.extend(later.flat_map(|(_, added)| parse(added)));
        members.retain(|(member, _)| {
            dialect != Dialect::Current || !NOT_TODAY.contains(&(name, member.as_str()))
        });
        (name, members.into_iter().map(|(member, number)| (member, number.into())).collect())
    };
    let named = named_tables(dialect).iter().map(|(name, members)| {
        (*name, members.split_whitespace().map(|it| (it.to_owned(), it.into())).collect())
    });
    listed.chain(derived).map(in_dialect).chain(named).collect()
}
