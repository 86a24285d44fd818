//! What differs in version 135, from the game's source: strings for enums, and an AI that remembers.
//!
//! A record that ends in `unread` was last seen before the game gained features that it may hold.
//! One that ends in `anywhere` may also have them among its known fields.

use super::records;

records! {
    Location "location" {
        base: Is(Object), id: Text, map: Is(Map), place_1: Owned(Place), place_2: Owned(Place),
        place_3: Owned(Place), place_4: Owned(Place), place_5: Owned(Place), place_6: Owned(Place),
        place_7: Owned(Place), place_8: Owned(Place), short_name: Text, full_name: Text,
        visited: Truth, timer_function: Text, open_to_wanderers: Truth, sight: Int, floor: Int,
        below: Text, origin_x: Int, origin_y: Int; unread: Any
    }
    Map "map" {
        width: Int, height: Int, scroll_x: Int, scroll_y: Int, window_x: Int, window_y: Int,
        window_width: Int, window_height: Int, seen: List(&Is(SeenEntry)); cell: Is(Cell)
    }
    SeenEntry "explorer's record" { key: Text, value: Bytes }
    Resistances "resistances" { by_id: List(&Is(NumberEntry)) }
    Ids "set" { ids: List(&Text) }
    TextEntry "entry" { key: Text, value: Text }

    Creature "creature" {
        base: Is(BaseObject), next_x: Int, next_y: Int, hp: Int, pp: Int, rolled_hp: Int,
        rolled_pp: Int, experience: Int, gear_damage: Int, gear_dv: Int, gear_to_hit: Int,
        gear_pv: Int, slow_digestion: Int, digestion_phase: Int, attack_energy: Int,
        move_energy: Int, base_speed: Int,
        gear_resistances: Is(Resistances), gear_range: Int, gear_stats: Is(Stats), base_exp: Int,
        stomach: Int, carried_weight: Int, body: List(&Owned(BodyPart)), class: Text, size: Int,
        food_feeling: Int, group: Text, level: Int, magic: Is(Magic), modifiers: Is(Modifiers),
        nutrition: Int, nutrition_speed: Int, skills: Is(Skills), tactic: Int,
        weapon_skills: Is(WeaponSkills), ai: Owned(Ai), action: Any,
        inventory: List(&Shared(Item)), religion: Is(Religion), stat_caps: Is(Stats), person: Int,
        template: Text, wants_move_hook: Truth, event_function: Text, script_integers: List(&Int)
    }
    Magic "magic" { school_levels: Any, school_counts: Any, spells: List(&Owned(Spell)) }
    Spell "spell" { id: Text, effectivity: Int, casts: Int }
    Modifier "modifier" { kind: Text, value: Int, setter: Shared(Creature), delay: Int }
    WeaponSkills "weapon skills" { marks: List(&Is(NumberEntry)), levels: List(&Is(NumberEntry)) }
    Religion "religion" { favour: List(&Is(NumberEntry)), patron: Text }
    // The "last stairs" are whatever object lay on the cell that the creature arrived on.
    Ai "AI" {
        flags: Int, enemy_classes: Is(Ids), hunted_x: Int, hunted_y: Int, hunting: Int,
        companion_command: Int, post: Is(Rectangle), post_location: Text,
        script: List(&Is(ScriptStep)), companion: Shared(Creature), ordered_enemy: Shared(Creature),
        last_enemy: Shared(Creature), personal_enemies: Array(5, &Shared(Creature)),
        known_traps: List(&Shared(Trap)), last_stairs: Shared(MapObject); anywhere: Any
    }
    ScriptStep "script step" { command: Int, x: Int, y: Int, location: Text, kinds: Int, function: Text }

    Item "item" {
        base: Is(BaseObject), owner: Shared(Creature), body_part: Int, item_type: Text,
        weapon_skill: Text, quality: Any, durability: Int, identified: Truth, selected: Int,
        worth: Int, special_property: Int, enchantment: Text, brands: Is(Ids), material: Text,
        quantity: Int, kind: Int
    }
    Potion "potion" { base: Is(Item); detail: Any }
    Scroll "scroll" { base: Is(Item); detail: Any }
    ContentItem "item" { base: Is(Item); detail: Any }

    Shop "shop" { base: Is(Place), item_kinds: Int, least_worth: Int, most_worth: Int }
    Trap "trap" {
        base: Is(MapObject), kind: Text, level: Int, owner: Shared(Creature), item: Shared(Item),
        seen: Truth, last_victim: Int, uses_left: Int
    }
    Altar "altar" { base: Is(MapObject), deity: Text }
    LuaObject "map object" {
        base: Is(MapObject), content_id: Text, numbers: List(&Is(NumberEntry)),
        texts: List(&Is(TextEntry))
    }
    Settler "generator" {
        base: Is(Generator), highest_level: Int, classes: Is(Ids), cap_per_class: Int; unread: Any
    }
    Quest "quest" { told: Text, completed: Text, closed: Text, score: Int, status: Int, id: Text }
}
