//! The records of an Avanor world.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use super::stored::{choices, newtypes, records, stored_as};
use crate::{
    avanor::{
        AiFlags, Ailment, AilmentKind, Area, AreaKind, Bestiary, BodyPart, Bonuses, Brands, Callee,
        Cell, Classes, Colour, Controller, Creature, CreatureId, Due, Equipment, Errand, Feature,
        FeatureKind, FlagCause, FlagChange, FlagStory, Gear, Generator, HeroOrder, Item, ItemId,
        ItemKind, ItemSpec, ItemType, KnownSpell, Location, LocationId, Look, Mind, Movability,
        Nature, Place, Post, Proficiency, Rank, Rect, Resistances, Rules, Runner, Schedule,
        ScriptStep, Skill, Slope, Slot, Sourced, Spawn, Spell, State, Stats, Tactic, Template,
        Tile, TileId, Timer, Training, Trap, TrapKind, WeaponSkill,
    },
    dice::Dice,
    name::{Name, Origin},
    rng::Rng,
    simulation::{ActorId, Turn},
};

newtypes! {
    FlagStory(Arc<Vec<FlagChange>>), ItemId(u32), ItemType(i32), LocationId(u16), Movability(i32), Rank(u32),
    Resistances([i32; 18]), Stats([i32; 8]), TileId(u8),
}

// Bits and numbers are the game's own.
stored_as! {
    AiFlags as u32: |it| it.bits(), |bits| Some(Self::from_bits_retain(bits));
    Brands as u32: |it| it.bits(), |bits| Some(Self::from_bits_retain(bits));
    Classes as u32: |it| it.bits(), |bits| Some(Self::from_bits_retain(bits));
    ItemKind as u32: |it| it.bits(), |bits| Some(Self::from_bits_retain(bits));
    Colour as u8: |it| it.number(), |number| Some(Self::new(number.into()));
    BodyPart as u8: |it| *it as u8, |number| Self::from_number(number.into());
    Skill as u8: |it| *it as u8, |number| Self::from_number(number.into());
    Spell as u8: |it| *it as u8, |number| Self::from_number(number.into());
    Tactic as u8: |it| *it as u8, |number| Self::from_number(number.into());
    TrapKind as u8: |it| *it as u8, |number| Self::from_number(number.into());
    WeaponSkill as u8: |it| *it as u8, |number| Self::from_number(number.into());
    AilmentKind as String: |it| it.keyword().to_owned(), |keyword| Self::from_keyword(&keyword);
    Rules as String: ToString::to_string, |text| text.parse().ok();
}

records! {
    State {
        rules: Rules, rng: Rng, schedule: Schedule, actions: u64, next_guid: u32, tiles: Arc<Vec<Tile>>,
        bestiary: Arc<Bestiary>, locations: Vec<Location>, generators: Vec<Generator>,
        creatures: Vec<Creature>, vacant: VecDeque<(u16, u64)>, hero_order: Option<HeroOrder>,
    }
    Schedule { time: u64, slices: VecDeque<VecDeque<Due>> }
    Due { runner: Runner, wait: i32 }
    Generator { location: LocationId, classes: Classes, highest_rank: Rank, cap_per_class: i32, period: i32 }

    Cell { x: i32, y: i32 }
    Rect { left: i32, top: i32, right: i32, bottom: i32 }
    Place { location: LocationId, cell: Cell }
    Look { glyph: char, colour: Colour }
    Tile { id: Name, look: Look, movability: Movability, opaque: bool }
    Location {
        id: Name, title: Name, width: u16, height: u16, open_to_wanderers: bool, tiles: Arc<Vec<TileId>>,
        features: Arc<BTreeMap<Cell, Feature>>, piles: Arc<BTreeMap<Cell, Vec<Item>>>,
        areas: Arc<Vec<Area>>, timer: Option<Timer>,
    }
    Feature { kind: FeatureKind, name: Name, look: Look, origin: Option<Origin> }
    Trap {
        kind: TrapKind, level: i32, ammunition: Option<Item>, seen_by_hero: bool,
        victim: Option<ActorId>, uses_left: i32,
    }
    Area { rect: Rect, kind: AreaKind }
    Timer { function: Name, period: i32 }

    Item { id: ItemId, quantity: i32, spec: Arc<ItemSpec> }
    ItemSpec {
        name: Name, look: Look, kind: ItemKind, sort: ItemType, part: Option<BodyPart>,
        skill: Option<WeaponSkill>, base_worth: i32, weight: i32, dv: i32, pv: i32, to_hit: i32, range: i32,
        dice: Dice, brands: Brands, stats: Stats, resistances: Resistances, spell: Option<Spell>,
    }

    CreatureId { guid: ActorId, slot: u16 }
    Creature {
        id: CreatureId, alive: bool, place: Place, last_moved: Turn, hp: i64, pp: i64, rolled_hp: i32,
        rolled_pp: i32, experience: i64, level: i32, tactic: Tactic, stats: Stats, ailments: Vec<Ailment>,
        nature: Arc<Nature>, training: Arc<Training>, gear: Arc<Gear>, mind: Mind,
    }
    Ailment { kind: AilmentKind, strength: i32, cause: Option<CreatureId> }
    Nature {
        name: Name, template: Name, group: Name, look: Look, class: Classes, dv: i32, pv: i32, to_hit: i32,
        throwing_range: i32, dice: Dice, melee_brands: Vec<(Brands, i32)>, resistances: Resistances,
        stat_caps: Stats, turn_length: i32, stomach: i32, nutrition: i32, base_exp: i64,
        handler: Option<Name>, handles_moves: bool, spawn: Option<Spawn>,
    }
    Spawn { function: Name, origin: Option<Origin>, rect: Rect, place: Place }
    Training { skills: [Option<i32>; 23], weapons: [Proficiency; 13], schools: [i32; 6], spells: Vec<KnownSpell> }
    Proficiency { level: u8, marks: i32 }
    KnownSpell { spell: Spell, effectivity: i32, casts: i32 }
    Gear { slots: Vec<Slot>, inventory: Vec<Item>, bonuses: Bonuses, load: i32 }
    Slot { part: BodyPart, item: Option<ItemId> }
    Bonuses { dv: i32, pv: i32, to_hit: i32, damage: i32, range: i32, stats: Stats, resistances: Resistances }

    Mind {
        controller: Controller, flags: AiFlags, story: FlagStory, enemy_classes: Classes, post: Post,
        post_origin: Option<Origin>, sleep_well: u8, friends: u16, pack_centre: Cell,
        personal_enemies: Vec<CreatureId>, last_enemy: Option<CreatureId>, hunting: Option<Cell>,
        companion: Option<CreatureId>, arrived_by: Option<Place>, known_traps: Vec<Place>,
        errand: Option<Errand>, heads_group: bool,
    }
    Post { location: LocationId, rect: Rect }
    Errand { steps: Arc<Vec<ScriptStep>>, next: usize, origin: Option<Origin> }
    FlagChange { before: AiFlags, after: AiFlags, cause: FlagCause, turn: Option<Turn>, origin: Option<Origin> }

    Template {
        id: Name, parent: Option<Name>, origin: Option<Origin>, name: Name, look: Look, class: Classes,
        rank: Rank, unique: bool, turn_length: Dice, speed: Option<Dice>, body: Vec<BodyPart>,
        equip_chance: i32, never_equip: ItemKind, flags: AiFlags, story: FlagStory,
        stats: [Sourced<Dice>; 8], resistances: [Dice; 18], to_hit: Sourced<Dice>, damage: Sourced<Dice>,
        dv: Sourced<Dice>, pv: Sourced<Dice>, hp: Sourced<Dice>, pp: Sourced<Dice>,
        melee_brands: Vec<(Brands, i32)>, skills: Vec<(Skill, i32)>, spells: Vec<Spell>,
        equipment: Vec<Equipment>,
    }
    Sourced<Dice> { value: Dice, origin: Option<Origin> }
    Equipment { kinds: ItemKind, sort: Option<ItemType>, count: i32, chance: i32 }
}

choices! {
    Runner { Creature(id: CreatureId), Generator(index: u32), Timer(location: LocationId) }
    HeroOrder { Step(direction: (i32, i32)), Attack(direction: (i32, i32)), TakeStairs }
    Slope { Up, Down }
    FeatureKind {
        Door { open: bool }, Stairs { slope: Slope, to: Place }, Teleport { to: Place }, Trap(trap: Trap),
        Plant { harvests: i32 }, Scenery,
    }
    AreaKind { Shop { keeper: Option<ActorId>, stock: ItemKind }, Event { function: Name } }
    Controller { Standard, Lua(class: Name), Shopkeeper { settled: bool }, Hero }
    Callee { Global(name: Name), Value(number: u32) }
    ScriptStep { MovePoint(to: Place), DropItem(kinds: ItemKind), CollectMushroom, Call(callee: Callee), Unknown }
    FlagCause { Template(id: Name), Call(function: Name), Errand, Roused, Generator, Shop, Edit }
}
