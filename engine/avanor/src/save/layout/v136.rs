//! What differs in version 136, from the game's source: a creature has no move energy or base speed.

use super::records;

records! {
    Creature "creature" {
        base: Is(BaseObject), next_x: Int, next_y: Int, hp: Int, pp: Int, rolled_hp: Int,
        rolled_pp: Int, experience: Int, gear_damage: Int, gear_dv: Int, gear_to_hit: Int,
        gear_pv: Int, slow_digestion: Int, digestion_phase: Int, attack_energy: Int,
        gear_resistances: Is(Resistances), gear_range: Int, gear_stats: Is(Stats), base_exp: Int,
        stomach: Int, carried_weight: Int, body: List(&Owned(BodyPart)), class: Text, size: Int,
        food_feeling: Int, group: Text, level: Int, magic: Is(Magic), modifiers: Is(Modifiers),
        nutrition: Int, nutrition_speed: Int, skills: Is(Skills), tactic: Int,
        weapon_skills: Is(WeaponSkills), ai: Owned(Ai), action: Any,
        inventory: List(&Shared(Item)), religion: Is(Religion), stat_caps: Is(Stats), person: Int,
        template: Text, wants_move_hook: Truth, event_function: Text, script_integers: List(&Int)
    }
}
