//! Converts a world to and from the newest records.

use watchpost_core::{
    dice::Dice, stored_as, stored_enums, stored_newtypes, stored_structs, wpsave::v2::Text,
};

use super::v2;
use crate::sim::{
    AiFlags, Ailment, AilmentKind, Area, AreaKind, BodyPart, Bonuses, Brands,
    Callee as ErrandCallee, Cell, Classes, Colour, Controller, Creature, CreatureId, Due,
    Equipment, Errand, Feature, FeatureKind, FlagCause, FlagChange, FlagHistory, Gear, Generator,
    HeroOrder, Item, ItemId, ItemKind, ItemSpec, ItemType, KnownSpell, Location, LocationId, Look,
    Mind, Movability, Nature, Place, Post, Proficiency, Rank, Rect, Resistances, Rules, Runner,
    Schedule, ScriptStep, Skill, Slope, Slot, Sourced, Spawn, Spell, Stat, State, Stats, Switch,
    Tactic, Template, Tile, TileId, Timer, Training, Trap, TrapKind, WeaponSkill,
};

type SourcedDice = Sourced<Dice>;

stored_newtypes! {
    FlagHistory(Vec<v2::FlagChange>), ItemId(u32), ItemType(i32), LocationId(u16), Movability(i32),
    Rank(u32), Resistances(Vec<i32>), Stats(Vec<i32>), TileId(u8),
}

stored_as! {
    AiFlags as u32: |flags| flags.bits(), |bits| Some(Self::from_bits_retain(bits));
    Brands as u32: |brands| brands.bits(), |bits| Some(Self::from_bits_retain(bits));
    Classes as u32: |classes| classes.bits(), |bits| Some(Self::from_bits_retain(bits));
    ItemKind as u32: |kinds| kinds.bits(), |bits| Some(Self::from_bits_retain(bits));
    Colour as u8: |colour| colour.number(), |number| Some(Self::new(number.into()));
    BodyPart as u8: |part| *part as u8, |number| Self::from_number(number.into());
    Skill as u8: |skill| *skill as u8, |number| Self::from_number(number.into());
    Spell as u8: |spell| *spell as u8, |number| Self::from_number(number.into());
    Stat as u8: |stat| *stat as u8, |number| Self::from_number(number.into());
    Tactic as u8: |tactic| *tactic as u8, |number| Self::from_number(number.into());
    TrapKind as u8: |kind| *kind as u8, |number| Self::from_number(number.into());
    WeaponSkill as u8: |skill| *skill as u8, |number| Self::from_number(number.into());
    Rules as v2::Rules: |rules| store_rules(*rules), load_rules;
}

fn store_rules(rules: Rules) -> v2::Rules {
    let on = Switch::ALL.into_iter().filter(|&switch| rules.has(switch));
    v2::Rules { switches_on: on.map(|switch| Text::from(switch.text().key)).collect() }
}

fn load_rules(record: v2::Rules) -> Option<Rules> {
    let mut keys = record.switches_on.into_iter();
    keys.try_fold(Rules::ALL_OFF, |rules, key| Some(rules.with(Switch::from_key(&key)?, true)))
}

stored_structs! {
    v2;
    State {
        rules, rng, schedule, actions, next_guid, tiles, bestiary, locations, generators,
        creatures, vacant, hero_order,
    }
    Schedule { time, slices }
    Due { runner, wait }
    Generator { location, classes, highest_rank, cap_per_class, period }
    Cell { x, y }
    Rect { left, top, right, bottom }
    Place { location, cell }
    Look { glyph, colour }
    Tile { id, look, movability, opaque }
    Location { id, title, width, height, open_to_wanderers, tiles, features, piles, areas, timer }
    Feature { kind, name, look, origin }
    Trap { kind, level, ammunition, seen_by_hero, victim, uses_left }
    Area { rect, kind }
    Timer { function, period }
    Item { id, quantity, spec }
    ItemSpec {
        name, look, kind, sort, part, skill, base_worth, weight, dv, pv, to_hit, range, dice,
        brands, stats, resistances, spell,
    }
    CreatureId { guid, slot }
    Creature {
        id, alive, place, last_moved, hp, pp, rolled_hp, rolled_pp, experience, level, tactic,
        stats, ailments, nature, training, gear, mind,
    }
    Ailment { kind, strength, cause }
    Nature {
        name, template, group, look, class, dv, pv, to_hit, throwing_range, dice, melee_brands,
        resistances, stat_caps, turn_length, stomach, nutrition, base_exp, handler, handles_moves,
        spawn,
    }
    Spawn { function, origin, rect, place }
    Training { skills, weapons, schools, spells }
    Proficiency { level, marks }
    KnownSpell { spell, effectivity, casts }
    Gear { slots, inventory, bonuses, load }
    Slot { part, item }
    Bonuses { dv, pv, to_hit, damage, range, stats, resistances }
    Mind {
        controller, flags, flag_history, enemy_classes, post, post_origin, sleep_well, friends,
        pack_centre, personal_enemies, last_enemy, hunting, companion, arrived_by, known_traps,
        errand, heads_group,
    }
    Post { location, rect }
    Errand { steps, next, origin }
    FlagChange { before, after, cause, turn, origin }
    Template {
        id, parent, origin, name, look, class, rank, unique, turn_length, speed, body,
        equip_chance, never_equip, flags, flag_history, stats, resistances, to_hit, damage, dv, pv,
        hp, pp, melee_brands, skills, spells, equipment,
    }
    SourcedDice { value, origin }
    Equipment { kinds, sort, count, chance }
}

stored_enums! {
    v2;
    AilmentKind {
        Wound, Poison, Confusion, Stun, Heroism, Disease, SeeInvisible, AcidResistance,
        FireResistance, ColdResistance, PoisonResistance, Paralysis,
    }
    Runner { Creature(id), Generator(index), Timer(location) }
    HeroOrder { Step(direction), Attack(direction), TakeStairs }
    Slope { Up, Down }
    FeatureKind {
        Door { open }, Stairs { slope, to }, Teleport { to }, Trap(trap), Plant { harvests },
        Scenery,
    }
    AreaKind { Shop { keeper, stock }, Event { function } }
    Controller { Standard, Lua(class), Shopkeeper { settled }, Hero }
    ErrandCallee { Global(name), Value(number) }
    ScriptStep { MovePoint(to), DropItem(kinds), CollectMushroom, Call(callee), Unknown }
    FlagCause { Template(id), Call(function), Errand, Roused, Generator, Shop, Edit }
}
