//! What each version of the game offers its scripts, where that is less than Watchpost does.

use std::{collections::HashSet, sync::LazyLock};

use super::Shape;
use crate::lua::{Dialect, api};

/// All that version 85 defines, apart from its enum tables. These were read in its source.
const OLDER_GLOBALS: &str = "AddMessage AddTranslation AsCreature AsItem AskQuestion BinaryAND \
    BuildShop ChangeStats Chest CreateLocation CreateObject CreateTimerEvent Creature CreatureAI \
    DefineRoom DefineTile DestroyObject DisableMoveHandler Door DrawPattern DropItem \
    EnableMoveHandler EventPlace ExecuteCreatureScript FindCreature FindCreatures Furniture Gender \
    GetCreatureCount GetFreeXY GetItemParam GetMapSize GetObjectClass GetObjectGUID GetSkill \
    GetStats GetTile GetView GetWayXY GetWornItem GiveAward GiveObjectToCreature Guardian \
    GuardianClass HasSpecial InflictDamage LearnSkill MakeEffect MoneyOperation Monster OuterObject \
    PlaceSpecial Quest QuestModify QuestState QuestStatus Rand RestoreInt SetCompanion \
    SetCreatureAI SetDefaultTranslations SetEnemy SetEventHandler SetFloorPriority SetItEnemyFor \
    SetItemBrand SetMainCreature SetName SetPattern SetStartLocation SetView SetWanderingAllowed \
    Settle StoreInt Teleport Trap Treasure Way XCreature XItem XQuestState XReligion base isEnemy isHero";

/// Lua's base and string libraries, which every version opens.
const LUA_GLOBALS: &str = "_G _VERSION assert collectgarbage coroutine dofile error gcinfo getfenv \
    getmetatable ipairs load loadfile loadstring newproxy next pairs pcall print rawequal rawget \
    rawset select setfenv setmetatable string tonumber tostring type unpack xpcall";

/// A method's name starts with a colon, and a member's with its table.
const IN_NO_VERSION: &str =
    "AllCreatures CurrentTurn bit debug ffi io jit math module os package require";
const NOT_YET_IN_OLDER: &str = "AllDeities Gender.FEMALE Gender.MALE Gender.NEUTER :Always :CorpseModifier :CorpseResist :CorpseStat :CorpseTaste \
    :GetCompanion :Never :isPersonalEnemy MonsterBuilder PersonType.NAMED_THEY PersonType.THEY Result \
    ScriptCommand.CALL SpecialProperty XLocation.CHAMBERS XLocation.DELVE XLocation.PATTERN \
    XSkill.MAX_LEVEL table";
/// The older game knows these, and does not tell its scripts.
const UNNAMED_IN_OLDER: &str = "CreatureClass.OTHER ItemKind.OTHER XWarSkills.AXE XWarSkills.BOW \
    XWarSkills.CLUB XWarSkills.CROSSBOW XWarSkills.DAGGER XWarSkills.MACE XWarSkills.POLEARM \
    XWarSkills.SHIELD XWarSkills.SLING XWarSkills.STAVE XWarSkills.THROW XWarSkills.UNARMED";
/// The middle dialect spans the months in which these went, so it is allowed them.
const GONE_FROM_CURRENT: &str = "AttackEffectType BinaryAND CreatureTemplate.SEE_INVIS \
    CreatureTemplate.SUPPRESS_INVIS Gender() ItemKind.OTHER ItemType PotionName ScriptCommand.COLLECT_MUSHROOM \
    ScriptCommand.MOVE_LOCATION XDeity XEffect XResistance XSkill.ARCHERY XSkill.NECROMANCY \
    XSkill.WOODCRAFT XStandardAI.GHOST XWarSkills";

type Words = LazyLock<HashSet<&'static str>>;

static OLDER: Words = Words::new(|| words(&[OLDER_GLOBALS, LUA_GLOBALS]).collect());
static LACKED_BY_OLDER: Words = Words::new(|| {
    let is_global = |name: &&str| name.chars().all(char::is_alphanumeric);
    let newer = api::function_names().filter(is_global).filter(|name| !OLDER.contains(name));
    words(&[IN_NO_VERSION, NOT_YET_IN_OLDER, UNNAMED_IN_OLDER]).chain(newer).collect()
});
static LACKED_BY_LATER: Words = Words::new(|| words(&[IN_NO_VERSION]).collect());
static LACKED_BY_CURRENT: Words =
    Words::new(|| words(&[IN_NO_VERSION, GONE_FROM_CURRENT]).collect());

fn words(lists: &'static [&'static str]) -> impl Iterator<Item = &'static str> {
    lists.iter().flat_map(|list| list.split_whitespace())
}

pub(crate) fn lua_globals() -> impl Iterator<Item = &'static str> {
    LUA_GLOBALS.split_whitespace()
}

impl Dialect {
    /// Whether the game is known to lack a name that Watchpost or Lua has.
    pub(crate) fn lacks(self, name: &str) -> bool {
        match self {
            Self::Older => &LACKED_BY_OLDER,
            Self::Later => &LACKED_BY_LATER,
            Self::Current => &LACKED_BY_CURRENT,
        }
        .contains(name)
    }

    /// The same for a call. `Gender` is still a table where it is no longer a function.
    pub(crate) fn lacks_function(self, name: &str) -> bool {
        self.lacks(name) || name == "Gender" && self.lacks("Gender()")
    }

    /// Whether a global is neither Lua's, nor the game's, nor one that Watchpost offers.
    pub(super) fn is_known_to_lack_any_other(self, global: &str) -> bool {
        !OLDER.contains(global)
            && !api::offers_global(self, global)
            && !self.has_unread_builder(global)
    }

    /// The games of the middle dialect had some of today's builders, whose tables are not read there.
    pub(crate) fn has_unread_builder(self, name: &str) -> bool {
        self == Self::Later
            && (name == "AllDeities" || api::builder_names(Self::Current).contains(&name))
    }

    pub(crate) fn lacks_field(self, field: &str) -> bool {
        api::QUERY_FIELDS.contains(&field)
            && (self == Self::Older || !matches!(field, "hp" | "max_hp"))
    }

    /// The form of argument, if any, that this game does not take. A method's `self` is not counted.
    pub(super) fn lacked_form(
        self,
        function: &str,
        shapes: impl FnOnce() -> Vec<Shape>,
    ) -> Option<&'static str> {
        const CHECKED: [&str; 13] = [
            ":Basic",
            ":Combat",
            ":Main",
            ":Resist",
            "AddTranslation",
            "CreateObject",
            "Creature",
            "GetCreatureCount",
            "Guardian",
            "GuardianClass",
            "SetEnemy",
            "Settle",
            ":View",
        ];
        if self != Self::Older || !CHECKED.contains(&function) {
            return None;
        }
        let shapes = shapes();
        let is = |index: usize, shape| shapes.get(index) == Some(&shape);
        let is_given = |index: usize| shapes.get(index).is_some_and(|&shape| shape != Shape::Nil);
        let is_named = |index| is(index, Shape::Text) || is(index, Shape::Table);
        Some(match function {
            "Settle" | "GuardianClass" if is_named(0) => "a class by name",
            "SetEnemy" | "GetCreatureCount" if is_named(1) => "a class by name",
            ":View" if is_named(5) => "a class by name",
            "Creature" | "Guardian" | "GuardianClass" | "Settle"
                if shapes.contains(&Shape::Table) =>
            {
                "a table of options"
            }
            "Creature" if is_given(5) => "a sixth argument",
            "Settle" if is_given(2) => "a third argument",
            "CreateObject" if is_given(3) => "a fourth argument",
            "AddTranslation" if is(1, Shape::Text) => "a tile by name",
            ":Resist" if is(0, Shape::Table) => "a table",
            ":Basic" if shapes.len() == 4 && !is(3, Shape::Unknown) => "the short form",
            ":Basic" if [0, 1, 2, 4].into_iter().any(|index| is(index, Shape::Number)) => {
                "a number for dice"
            }
            ":Combat" | ":Main" if shapes.contains(&Shape::Number) => "a number for dice",
            _ => return None,
        })
    }
}
