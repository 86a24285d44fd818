//! Where each field of a version 85 save is: the one table that another version would replace.
//!
//! A field's position is its place in its record. `base` is the base class, whose fields can be
//! asked of the record itself.

pub const VERSION: i64 = 85;
pub(super) const CHECK_WORD: i64 = 162_254_319;

#[derive(Debug)]
pub(super) struct Record {
    pub name: &'static str,
    pub fields: &'static [Field],
    /// What any further fields are.
    pub rest: Option<Field>,
}

#[derive(Debug)]
pub(super) struct Field {
    pub name: &'static str,
    /// What it holds: itself, behind a pointer, or in each element of an array.
    pub record: Option<&'static Record>,
}

impl Record {
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    pub fn field(&self, position: usize) -> Option<&Field> {
        self.fields.get(position).or(self.rest.as_ref())
    }

    pub fn fits(&self, field_count: usize) -> bool {
        field_count == self.fields.len() || self.rest.is_some() && field_count > self.fields.len()
    }
}

macro_rules! records {
    ($($record:ident $title:literal {
        $($name:ident $(: $holds:ident)?),* $(; $rest:ident $(: $rest_holds:ident)?)?
    })*) => {$(
        pub(super) static $record: Record = Record {
            name: $title,
            fields: &[$(records!(@field $name $($holds)?)),*],
            rest: records!(@option $(records!(@field $rest $($rest_holds)?))?),
        };
    )*};
    (@field $name:ident $($holds:ident)?) => {
        Field { name: stringify!($name), record: records!(@option $(&$holds)?) }
    };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}

records! {
    SAVE "save" { version, next_guid, tile_names, locations: LOCATION_ENTRY, quests: QUESTS; table }
    SAVE_END "save" { hero_guid, scheduler: SCHEDULER, hero, check_word }
    LOCATION_ENTRY "location entry" { key, value: LOCATION }
    LOCATION "location" {
        base: OBJECT, id, map: MAP, place_1: PLACE, place_2: PLACE, place_3: PLACE, place_4: PLACE,
        place_5: PLACE, place_6: PLACE, place_7: PLACE, place_8: PLACE, short_name, full_name,
        visited, timer_function, open_to_wanderers
    }
    MAP "map" { width, height, scroll_x, scroll_y; cell: CELL }
    CELL "cell" { tile, visible, known_glyph, known_colour, room, creature, items, special }
    OBJECT "object" { guid, time_to_move, turn_length }
    MAP_OBJECT "map object" { base: OBJECT, x, y, glyph, colour, name }
    BASE_OBJECT "base object" {
        base: MAP_OBJECT, dv, pv, to_hit, range, weight, dice: DICE, resistances: RESISTANCES,
        stats: STATS
    }
    DICE "dice" { last_result, count, sides, bonus }
    RECTANGLE "rectangle" { left, right, top, bottom }
    STATS "stats" { values: STAT_VALUES }
    STAT_VALUES "stats" {
        strength, dexterity, toughness, learning, willpower, mana, perception, charisma
    }
    RESISTANCES "resistances" { values: RESISTANCE_VALUES }
    RESISTANCE_VALUES "resistances" {
        white, black, fire, water, air, earth, acid, cold, poison, disease, paralyse, stun, confuse,
        blind, light, darkness, invisible, see_invisible
    }

    CREATURE "creature" {
        base: BASE_OBJECT, next_x, next_y, hp, pp, rolled_hp, rolled_pp, experience, gear_damage,
        gear_dv, gear_to_hit, gear_pv, attack_energy, move_energy, base_speed,
        gear_resistances: RESISTANCES, gear_range, gear_stats: STATS, base_exp, stomach,
        carried_weight, body: BODY_PART, class, size, food_feeling, group, level, magic: MAGIC,
        modifiers: MODIFIERS, nutrition, nutrition_speed, skills: SKILLS, tactic,
        weapon_skills: WEAPON_SKILLS, ai: AI, action, inventory, religion, stat_caps: STATS, person,
        template, wants_move_hook, event_function, script_integers
    }
    BODY_PART "body part" { part, worn }
    MAGIC "magic" { school_levels, school_counts, spells: SPELL }
    SPELL "spell" { id, effectivity, casts }
    MODIFIERS "modifiers" { list: MODIFIER }
    MODIFIER "modifier" { kind, value, setter }
    DELAYED_MODIFIER "delayed modifier" { base: MODIFIER, next_kind, next_value }
    SKILLS "skills" { count; skill: SKILL }
    SKILL "skill" { id, level, uses }
    WEAPON_SKILLS "weapon skills" { marks, levels }
    AI "AI" {
        flags, enemy_classes, hunted_x, hunted_y, hunting, companion_command, post: RECTANGLE,
        post_location
    }
    LUA_AI "Lua AI" { base: AI, lua_class }

    ITEM "item" {
        base: BASE_OBJECT, owner, body_part, item_type, weapon_skill, quality, durability,
        identified, selected, worth, special_property, special_number, brands, material, quantity,
        kind
    }
    POTION "potion" { base: ITEM, potion }
    SCROLL "scroll" { base: ITEM, description, scroll }
    CHEST "chest" { base: ITEM, contents }

    PLACE "place" { base: OBJECT, area: RECTANGLE, owner, event_function, script_integers }
    SHOP "shop" { base: PLACE, item_kinds }
    DOOR "door" { base: MAP_OBJECT, open }
    WAY "way" { base: MAP_OBJECT, destination, to_x, to_y }
    TRAP "trap" { base: MAP_OBJECT, kind, level, owner, item, seen, last_victim, uses_left }
    PLANT "plant" { base: MAP_OBJECT, herb }
    HERB_BUSH "herb bush" { base: PLANT, harvests }
    OUTER_OBJECT "scripted object" { base: MAP_OBJECT, event_function }
    GENERATOR "generator" { base: MAP_OBJECT, location }
    SETTLER "generator" { base: GENERATOR, highest_level, classes, cap_per_class }

    SCHEDULER "scheduler" { time, head; slot: SCHEDULED }
    SCHEDULED "scheduler entry" { index, data }
    QUESTS "quests" { list: QUEST, flags: ENTRY, creatures: ENTRY, hero_died, hero_won }
    QUEST "quest" { told, completed, closed, status, id }
    ENTRY "entry" { key, value }
}

/// The record of a class, or of the base class that it wraps. Any other class is an item.
pub(super) fn record_of(class: &str) -> &'static Record {
    match class {
        "XAnyCreature" | "XHero" | "XShopkeeper" => &CREATURE,
        "XStandardAI" | "XShopKeeperAI" => &AI,
        "XLuaAI" => &LUA_AI,
        "XModDelayed" => &DELAYED_MODIFIER,
        _ if class.starts_with("XMod") || class == "XBasicModifier" => &MODIFIER,
        "XLocation" => &LOCATION,
        "XAnyPlace" => &PLACE,
        "XShop" => &SHOP,
        "XDoor" => &DOOR,
        "XStairWay" | "XTeleport" => &WAY,
        "XTrap" => &TRAP,
        "XOuterObject" => &OUTER_OBJECT,
        "XHerbBush" => &HERB_BUSH,
        "XMushSpawn" => &PLANT,
        "XAltar" | "XGrave" | "XFurniture" => &MAP_OBJECT,
        "XUniversalGen" => &SETTLER,
        "XPotion" => &POTION,
        "XScroll" => &SCROLL,
        "XChest" => &CHEST,
        _ => &ITEM,
    }
}
