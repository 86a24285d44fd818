//! The JSON of `inspect` and `why` for an Avanor world.

use std::collections::BTreeMap;

use serde::Serialize;
use watchpost_avanor::{
    AvanorSimulation, Muster,
    lua::{Quest, status_name},
    sim::{Action, Cell, Creature, Rect, Stat, World, formulas},
};
use watchpost_core::{
    name::Name,
    simulation::{ActorId, Turn},
};

#[derive(Serialize)]
pub(super) struct WorldJson<'a> {
    rules: String,
    turn: Turn,
    locations: Vec<LocationJson<'a>>,
    creatures: Vec<CreatureJson<'a>>,
    quests: Vec<QuestJson>,
    quest_flags: BTreeMap<Name, i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll_call: Option<Vec<MusterJson>>,
}

#[derive(Serialize)]
struct MusterJson {
    file: Name,
    line: u32,
    what: Name,
    location: Name,
    placed: u32,
    remain: u32,
}

#[derive(Serialize)]
struct QuestJson {
    id: Name,
    name: Name,
    status: i32,
    status_name: String,
}

#[derive(Serialize)]
struct LocationJson<'a> {
    id: &'a str,
    name: &'a str,
    width: u16,
    height: u16,
}

pub(super) fn world<'a>(run: &'a AvanorSimulation, creatures: &[&'a Creature]) -> WorldJson<'a> {
    let world = run.world();
    let roll_call = if creatures.len() == world.living().count() { run.roll_call() } else { None };
    let muster = |Muster { origin, what, location, placed, remain, .. }| MusterJson {
        file: origin.file,
        line: origin.line,
        what,
        location,
        placed,
        remain,
    };
    let quest = |Quest { id, name, status }| QuestJson {
        id,
        name,
        status,
        status_name: status_name(status),
    };
    let locations = world.maps().map(|(_, location)| LocationJson {
        id: &location.id,
        name: &location.title,
        width: location.width,
        height: location.height,
    });
    WorldJson {
        rules: world.rules.to_string(),
        turn: world.turn(),
        locations: locations.collect(),
        creatures: creatures.iter().map(|one| creature(world, one)).collect(),
        quests: run.quests().into_iter().map(quest).collect(),
        quest_flags: run.quest_flags(),
        roll_call: roll_call.map(|lines| lines.into_iter().map(muster).collect()),
    }
}

#[derive(Serialize)]
struct CreatureJson<'a> {
    guid: ActorId,
    name: &'a str,
    template: &'a str,
    location: &'a str,
    x: i32,
    y: i32,
    group: &'a str,
    ai: &'a str,
    flags: u32,
    class: u32,
    class_name: &'a str,
    enemy_class: u32,
    enemy_class_names: Vec<String>,
    guard: PostJson<'a>,
    stats: [i64; Stat::COUNT],
    hp: i64,
    max_hp: i64,
    pp: i64,
    max_pp: i64,
    radius: i64,
    hit: i64,
    dv: i64,
    pv: i64,
    dmg: i64,
    turn_length: i64,
    exp: i64,
    level: i32,
    sees: Vec<String>,
    /// These are the fields that rest on something that the save does not hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    unsure: Option<[&'static str; 4]>,
}

#[derive(Serialize)]
struct PostJson<'a> {
    location: &'a str,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

fn creature<'a>(world: &'a World, creature: &'a Creature) -> CreatureJson<'a> {
    let Creature { nature, mind, place, .. } = creature;
    let Rect { left, top, right, bottom } = mind.post.rect;
    CreatureJson {
        guid: creature.id.guid,
        name: &nature.name,
        template: &nature.template,
        location: &world[place.location].id,
        x: place.cell.x,
        y: place.cell.y,
        group: &nature.group,
        ai: mind.controller.name(),
        flags: mind.flags.bits(),
        class: nature.class.mask(),
        class_name: &nature.class.name,
        enemy_class: mind.enemy_classes.mask(),
        enemy_class_names: world.content.class_names(mind.enemy_classes),
        guard: PostJson { location: &world[mind.post.location].id, left, top, right, bottom },
        stats: Stat::ALL.map(|stat| creature.stat(stat)),
        hp: creature.hp,
        max_hp: creature.max_hp(),
        pp: creature.pp,
        max_pp: creature.max_pp(),
        radius: creature.sight_radius(),
        hit: formulas::to_hit(creature),
        dv: formulas::shown_dv(creature, world.rules),
        pv: formulas::pv(creature),
        dmg: formulas::damage(creature),
        turn_length: formulas::turn_length(creature),
        exp: creature.exp(),
        level: creature.level,
        sees: world.view(creature).rows(),
        unsure: world.unsure_figures().map(|_| ["hit", "dv", "pv", "dmg"]),
    }
}

#[derive(Serialize)]
pub(super) struct ActionJson {
    used_dice: bool,
    enemy: Option<ActorId>,
    enemy_distance: Option<i64>,
    item: Option<[i32; 2]>,
    stairs: Option<[i32; 2]>,
    did: &'static str,
    to: [i32; 2],
}

pub(super) fn action(action: &Action) -> ActionJson {
    let pair = |cell: Cell| [cell.x, cell.y];
    ActionJson {
        used_dice: action.used_dice,
        enemy: action.noticed.enemy.map(|(enemy, _)| enemy.guid),
        enemy_distance: action.noticed.enemy.map(|(_, distance)| distance),
        item: action.noticed.item.map(pair),
        stairs: action.noticed.stairs.map(pair),
        did: action.did(),
        to: pair(action.destination()),
    }
}
