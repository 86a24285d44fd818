//! Version 85, of August 2026, as real saves have it.

use super::records;

records! {
    Save "save" {
        version: Int, next_guid: Int, tile_names: List(&Text), locations: List(&Is(LocationEntry)),
        quests: Is(Quests); table: Any
    }
    SaveEnd "save" { hero_guid: Int, scheduler: Is(Scheduler), hero: Shared(Creature), check_word: Int }
    LocationEntry "location entry" { key: Text, value: Shared(Location) }
    Location "location" {
        base: Is(Object), id: Text, map: Is(Map), place_1: Owned(Place), place_2: Owned(Place),
        place_3: Owned(Place), place_4: Owned(Place), place_5: Owned(Place), place_6: Owned(Place),
        place_7: Owned(Place), place_8: Owned(Place), short_name: Text, full_name: Text,
        visited: Truth, timer_function: Text, open_to_wanderers: Truth
    }
    Map "map" { width: Int, height: Int, scroll_x: Int, scroll_y: Int; cell: Is(Cell) }
    Cell "cell" {
        tile: Int, visible: Truth, known_glyph: Int, known_colour: Int, room: Int,
        creature: Shared(Creature), items: List(&Shared(Item)), special: Shared(MapObject)
    }
    Object "object" { guid: Int, time_to_move: Int, turn_length: Int }
    MapObject "map object" { base: Is(Object), x: Int, y: Int, glyph: Int, colour: Int, name: Text }
    BaseObject "base object" {
        base: Is(MapObject), dv: Int, pv: Int, to_hit: Int, range: Int, weight: Int, dice: Is(Dice),
        resistances: Owned(Resistances), stats: Owned(Stats)
    }
    Dice "dice" { last_result: Int, count: Int, sides: Int, bonus: Int }
    Rectangle "rectangle" { left: Int, right: Int, top: Int, bottom: Int }
    Stats "stats" { values: Is(StatValues) }
    StatValues "stats" {
        strength: Int, dexterity: Int, toughness: Int, learning: Int, willpower: Int, mana: Int,
        perception: Int, charisma: Int
    }
    Resistances "resistances" { values: Is(ResistanceValues) }
    ResistanceValues "resistances" {
        white: Int, black: Int, fire: Int, water: Int, air: Int, earth: Int, acid: Int, cold: Int,
        poison: Int, disease: Int, paralyse: Int, stun: Int, confuse: Int, blind: Int, light: Int,
        darkness: Int, invisible: Int, see_invisible: Int
    }
    NumberEntry "entry" { key: Text, value: Int }
    CreatureEntry "entry" { key: Text, value: Shared(Creature) }

    Creature "creature" {
        base: Is(BaseObject), next_x: Int, next_y: Int, hp: Int, pp: Int, rolled_hp: Int,
        rolled_pp: Int, experience: Int, gear_damage: Int, gear_dv: Int, gear_to_hit: Int,
        gear_pv: Int, attack_energy: Int, move_energy: Int, base_speed: Int,
        gear_resistances: Is(Resistances), gear_range: Int, gear_stats: Is(Stats), base_exp: Int,
        stomach: Int, carried_weight: Int, body: List(&Owned(BodyPart)), class: Int, size: Int,
        food_feeling: Int, group: Text, level: Int, magic: Is(Magic), modifiers: Is(Modifiers),
        nutrition: Int, nutrition_speed: Int, skills: Is(Skills), tactic: Int,
        weapon_skills: Is(WeaponSkills), ai: Owned(Ai), action: Any,
        inventory: List(&Shared(Item)), religion: Any, stat_caps: Is(Stats), person: Int,
        template: Text, wants_move_hook: Truth, event_function: Text, script_integers: List(&Int)
    }
    BodyPart "body part" { part: Int, worn: Shared(Item) }
    Magic "magic" {
        school_levels: Array(6, &Int), school_counts: Array(6, &Int), spells: List(&Owned(Spell))
    }
    Spell "spell" { id: Int, effectivity: Int, casts: Int }
    Modifiers "modifiers" { list: List(&Owned(Modifier)) }
    Modifier "modifier" { kind: Int, value: Int, setter: Shared(Creature) }
    DelayedModifier "delayed modifier" { base: Is(Modifier), next_kind: Int, next_value: Int }
    Skills "skills" { count: Int; skill: Is(Skill) }
    Skill "skill" { id: Int, level: Int, uses: Int }
    WeaponSkills "weapon skills" { marks: Array(13, &Int), levels: Array(13, &Int) }
    Ai "AI" {
        flags: Int, enemy_classes: Int, hunted_x: Int, hunted_y: Int, hunting: Truth,
        companion_command: Int, post: Is(Rectangle), post_location: Text
    }
    LuaAi "Lua AI" { base: Is(Ai), lua_class: Text }

    Item "item" {
        base: Is(BaseObject), owner: Shared(Creature), body_part: Int, item_type: Int,
        weapon_skill: Int, quality: Any, durability: Int, identified: Truth, selected: Int,
        worth: Int, special_property: Int, special_number: Int, brands: Int, material: Any,
        quantity: Int, kind: Int
    }
    Potion "potion" { base: Is(Item), potion: Int }
    Scroll "scroll" { base: Is(Item), description: Int, scroll: Int }
    Corpse "corpse" { base: Is(Item), preparation: Int, age: Int; detail: Any }
    Chest "chest" { base: Is(Item), contents: List(&Shared(Item)) }

    Place "place" {
        base: Is(Object), area: Is(Rectangle), owner: Shared(Creature), event_function: Text,
        script_integers: List(&Int)
    }
    Shop "shop" { base: Is(Place), item_kinds: Int }
    Door "door" { base: Is(MapObject), open: Truth }
    Way "way" { base: Is(MapObject), destination: Text, to_x: Int, to_y: Int }
    Trap "trap" {
        base: Is(MapObject), kind: Int, level: Int, owner: Shared(Creature), item: Shared(Item),
        seen: Truth, last_victim: Int, uses_left: Int
    }
    Plant "plant" { base: Is(MapObject), herb: Int }
    HerbBush "herb bush" { base: Is(Plant), harvests: Int }
    OuterObject "scripted object" { base: Is(MapObject), event_function: Text }
    Generator "generator" { base: Is(MapObject), location: Shared(Location) }
    Settler "generator" { base: Is(Generator), highest_level: Int, classes: Int, cap_per_class: Int }

    Scheduler "scheduler" { time: Int, head: Int; slot: List(&Is(Scheduled)) }
    Scheduled "scheduler entry" { index: Int, data: Shared(Object) }
    Quests "quests" {
        list: List(&Owned(Quest)), flags: List(&Is(NumberEntry)), creatures: List(&Is(CreatureEntry)),
        hero_died: Truth, hero_won: Truth
    }
    Quest "quest" { told: Text, completed: Text, closed: Text, status: Int, id: Int }
}
