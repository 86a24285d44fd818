//! Converts a world to and from the newest records.

use strum::IntoEnumIterator as _;
use watchpost_core::{
    dice::Dice,
    stored_as, stored_enums, stored_newtypes, stored_structs,
    wpsave::{Loaded, Stored, v2::Text},
};

use super::v3;
use crate::sim::{
    AiFlags, Ailment, Area, AreaKind, Below, BodyPart, Bonuses, Brands, Callee as ErrandCallee,
    Cell, Classes, Colour, Controller, Creature, CreatureId, Death, DeathCause, Due, Equipment,
    Errand, Exploring, Feature, FeatureKind, FlagCause, FlagChange, FlagHistory, Gear, Generator,
    HashedIfSet, Hazard, Item, ItemId, ItemKind, ItemSpec, ItemType, KeptRoute, KnownSpell,
    Location, LocationId, Look, Mind, Movability, Nature, ObjectScript, Place, Post, Proficiency,
    Rank, Rect, Resistances, Rules, Runner, Schedule, ScriptStep, Skill, Slope, Slot, Sourced,
    Spawn, Stat, State, Stats, Switch, Tactic, Template, Tile, TileId, Timer, Training, Trap,
    TrapKind,
};

type SourcedDice = Sourced<Dice>;

stored_newtypes! {
    FlagHistory(Vec<v3::FlagChange>), ItemId(u32), ItemType(i32), LocationId(u16), Movability(i32),
    Rank(u32), Stats(Vec<i32>), TileId(u8),
}

stored_as! {
    AiFlags as u32: |flags| flags.bits(), |bits| Some(Self::from_bits_retain(bits));
    Brands as u64: |brands| brands.bits(), |bits| Some(Self::from_bits_retain(bits));
    Classes as u128: |classes| classes.bits(), |bits| Some(Self::from_bits_retain(bits));
    ItemKind as u32: |kinds| kinds.bits(), |bits| Some(Self::from_bits_retain(bits));
    Colour as u8: |colour| colour.number(), |number| Some(Self::new(number.into()));
    BodyPart as u8: |part| *part as u8, |number| Self::from_number(number.into());
    Skill as u8: |skill| *skill as u8, |number| Self::from_number(number.into());
    Stat as u8: |stat| *stat as u8, |number| Self::from_number(number.into());
    Tactic as u8: |tactic| *tactic as u8, |number| Self::from_number(number.into());
    TrapKind as u8: |kind| *kind as u8, |number| Self::from_number(number.into());
    Resistances as Vec<i32>: |resistances| resistances.0.into(), |mut amounts| {
        amounts.resize(amounts.len().max(Self::SLOTS), 0);
        amounts.try_into().ok().map(Self)
    };
    Rules as v3::Rules: |rules| store_rules(*rules), load_rules;
}

impl<R, T: Stored<R>> Stored<R> for HashedIfSet<T> {
    fn store(&self) -> R {
        self.0.store()
    }

    fn load(record: R) -> Loaded<Self> {
        T::load(record).map(Self)
    }
}

fn store_rules(rules: Rules) -> v3::Rules {
    let on = Switch::iter().filter(|&switch| rules.has(switch));
    v3::Rules { switches_on: on.map(|switch| Text::from(switch.text().key)).collect() }
}

fn load_rules(record: v3::Rules) -> Option<Rules> {
    let mut keys = record.switches_on.into_iter();
    keys.try_fold(Rules::ALL_OFF, |rules, key| Some(rules.with(Switch::from_key(&key)?, true)))
}

stored_structs! {
    v3;
    State {
        rules, rng, schedule, actions, next_guid, tiles, bestiary, locations, generators,
        creatures, vacant, untried_save, play, uses, crafts, content, deaths, corpses
    }
    Schedule { time, slices }
    Due { runner, wait }
    Generator { location, classes, highest_rank, cap_per_class, period, area, born_on, stays_on, origin }
    Cell { x, y }
    Rect { left, top, right, bottom }
    Place { location, cell }
    Look { glyph, colour }
    Tile { id, look, movability, opaque, is_cover, is_fertile, digs_into, hazard }
    Location { id, title, width, height, open_to_wanderers, tiles, features, piles, areas, timer, below, default_floor, explored }
    Feature { kind, name, look, origin, script }
    Trap { kind, level, ammunition, seen_by_hero, victim, uses_left, declared, was_loaded }
    Area { rect, kind }
    Timer { function, period }
    Item { id, quantity, spec }
    ItemSpec {
        name, look, kind, sort, part, skill, base_worth, weight, dv, pv, to_hit, range, dice,
        brands, stats, resistances, effect, launcher, is_artifact, is_unique, content_id, terms,
    }
    CreatureId { guid, slot }
    Creature {
        id, alive, place, last_moved, hp, pp, rolled_hp, rolled_pp, experience, level, tactic,
        stats, ailments, nature, training, gear, mind,
    }
    Ailment { strength, cause, modifier }
    Nature {
        name, template, group, look, class, dv, pv, to_hit, throwing_range, dice, melee_brands,
        resistances, stat_caps, turn_length, stomach, nutrition, base_exp, handler, handles_moves,
        spawn, stays_on, weight,
    }
    Spawn { function, origin, rect, place }
    Hazard { radiates, reach, power, spits, spit_one_in, spit_range }
    Below { location, window }
    ObjectScript { kind, numbers, texts }
    Death { who, template, turn, place, killer, cause }
    Exploring { goal, pause }
    Proficiency { level, marks }
    KnownSpell { spell, effectivity, casts }
    Gear { slots, inventory, bonuses, load, empty_at_birth, empty_slots_are_dead }
    Slot { part, item }
    Bonuses { dv, pv, to_hit, damage, range, stats, resistances }
    Mind {
        controller, flags, flag_history, enemy_classes, post, post_origin, sleep_well, friends,
        pack_centre, personal_enemies, last_enemy, hunting, companion, arrived_by, known_traps,
        errand, heads_group, is_fleeing, exploring, route
    }
    KeptRoute { goal, cells }
    Post { location, rect }
    Errand { steps, next, origin }
    FlagChange { before, after, cause, turn, origin }
    Template {
        id, parent, origin, name, look, class, rank, unique, turn_length, speed, body,
        equip_chance, never_equip, flags, flag_history, stats, resistances, to_hit, damage, dv, pv,
        hp, pp, melee_brands, skills, spells, equipment, never_resists, always_resists,
        ring_sees_invisible, weight, corpse_keeps_for, number,
    }
    SourcedDice { value, origin }
    Equipment { kinds, sort, count, chance }
}

stored_enums! {
    v3;
    Runner { Creature(id), Generator(index), Timer(location), Object(place) }
    DeathCause { Melee, Missile(name), Trap(name), Ailment(word), Ground(tile), Script(cause) }
    Slope { Up, Down }
    FeatureKind {
        Door { open }, Stairs { slope, to }, Teleport { to }, Trap(trap), Plant { harvests },
        Scenery,
    }
    AreaKind { Shop { keeper, stock, worth, handler }, Event { function } }
    Controller { Standard, Lua(class), Shopkeeper { settled }, Hero }
    ErrandCallee { Global(name), Value(number) }
    ScriptStep { MovePoint(to), DropItem(kinds), CollectMushroom, Call(callee), Unknown }
    FlagCause { Template(id), Call(function), Errand, Roused, Generator, Shop, Edit }
}

/// The table of combat skills is the world's, and is stored with that.
impl Stored<v3::Training> for Training {
    fn store(&self) -> v3::Training {
        let Self { skills, weapons, schools, school_casts, spells, combat_skills: _ } = self;
        v3::Training {
            skills: skills.store(),
            weapons: weapons.store(),
            schools: schools.store(),
            spells: spells.store(),
            school_casts: school_casts.store(),
        }
    }

    fn load(record: v3::Training) -> Loaded<Self> {
        Ok(Self {
            skills: Stored::load(record.skills)?,
            weapons: Stored::load(record.weapons)?,
            schools: Stored::load(record.schools)?,
            spells: Stored::load(record.spells)?,
            school_casts: Stored::load(record.school_casts)?,
            ..Self::default()
        })
    }
}
