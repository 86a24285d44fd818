//! The JSON of `inspect` and `why` for a Quake 2 level.

use serde::Serialize;
use watchpost_core::{
    explanation::Phrase,
    progress::Progress,
    say,
    simulation::{ActorId, Turn},
};
use watchpost_quake::{
    KillCount,
    sim::{
        Preview, World,
        monster::Monster,
        scene::Spawn,
        space::{Vec3, whole},
    },
};

type Point = [f64; 3];

/// Rounds to the game's eighth of a unit, which drops the sliver that a trace leaves above a floor.
fn point(point: Vec3) -> Point {
    point.to_array().map(|value| (value * 8.0).round() / 8.0 + 0.0)
}

#[derive(Serialize)]
pub(super) struct LevelJson<'a> {
    rules: &'static str,
    turn: Turn,
    skill: u8,
    locations: [LocationJson<'a>; 1],
    creatures: Vec<MonsterJson<'a>>,
    players: Vec<PlayerJson>,
    /// This is at the level's own skill.
    kills: Option<KillsJson>,
    kills_by_skill: Vec<KillsJson>,
}

#[derive(Serialize)]
struct KillsJson {
    skill: u8,
    total: usize,
    killable: usize,
    missed: Vec<MissJson>,
}

#[derive(Serialize)]
struct MissJson {
    guid: ActorId,
    why: Phrase,
}

fn kills(world: &World, count: &KillCount) -> KillsJson {
    let missed = count.missed.iter().map(|miss| MissJson {
        guid: miss.monster,
        why: say![world.name(miss.monster), " ", miss.why.clone()],
    });
    let (skill, total, killable) = (count.skill as u8, count.total, count.killable());
    KillsJson { skill, total, killable, missed: missed.collect() }
}

#[derive(Serialize)]
struct LocationJson<'a> {
    id: &'a str,
    width: i32,
    height: i32,
    brushes: usize,
}

#[derive(Serialize)]
struct PlayerJson {
    guid: ActorId,
    origin: Point,
    hp: i32,
    notarget: bool,
}

pub(super) fn level<'a>(world: &'a World, monsters: &[(&Monster, &Spawn)]) -> LevelJson<'a> {
    let (scene, state) = (world.scene(), world.state());
    let size = scene.level.bounds().size();
    let players = state.players.iter().map(|player| PlayerJson {
        guid: player.id,
        origin: point(player.origin),
        hp: player.health,
        notarget: player.notarget,
    });
    let counts = world.kill_counts(&Progress::default()).unwrap_or_default();
    LevelJson {
        kills: counts.iter().find(|it| it.skill == scene.skill).map(|count| kills(world, count)),
        kills_by_skill: counts.iter().map(|count| kills(world, count)).collect(),
        rules: state.rules.rulings.name(),
        turn: state.now,
        skill: scene.skill as u8,
        locations: [LocationJson {
            id: &scene.level.file,
            width: whole(size.x),
            height: whole(size.y),
            brushes: scene.level.brushes().len(),
        }],
        creatures: monsters.iter().map(|(one, spawn)| monster(world, one, spawn)).collect(),
        players: players.collect(),
    }
}

#[derive(Serialize)]
struct MonsterJson<'a> {
    guid: ActorId,
    name: &'a str,
    origin: Point,
    state: &'static str,
    life: &'static str,
    status: Phrase,
    line: u32,
    placed_at: Point,
    yaw: i32,
    mins: Point,
    maxs: Point,
    hp: i32,
    max_hp: i32,
    flags: u32,
    attack_state: &'static str,
    enemy: Option<ActorId>,
    movetarget: Option<ActorId>,
    known_class: bool,
}

fn monster<'a>(world: &'a World, monster: &Monster, spawn: &Spawn) -> MonsterJson<'a> {
    let entity = world.scene().entity(monster.id);
    MonsterJson {
        guid: monster.id,
        name: entity.classname(),
        origin: point(monster.origin),
        state: monster.mode().name(),
        life: monster.life.name(),
        status: world.status(monster),
        line: entity.line,
        placed_at: point(entity.origin()),
        yaw: whole(monster.yaw.degrees()) % 360,
        mins: point(spawn.class.hull.min),
        maxs: point(spawn.class.hull.max),
        hp: monster.health,
        max_hp: spawn.class.health,
        flags: monster.flags.bits(),
        attack_state: monster.attack_state.name(),
        enemy: monster.foe(),
        movetarget: monster.move_target,
        known_class: !spawn.is_stand_in,
    }
}

#[derive(Serialize)]
pub(super) struct PreviewJson {
    state: &'static str,
    enemy: Option<ActorId>,
    enemy_distance: Option<i32>,
    /// This and `stairs` are always null. Every game's decisions have them.
    item: (),
    stairs: (),
    did: &'static str,
    to: Point,
}

pub(super) fn preview(world: &World, preview: &Preview) -> PreviewJson {
    let monster = &preview.monster;
    let enemy = monster.foe().and_then(|id| world.body(id));
    PreviewJson {
        state: monster.mode().name(),
        enemy: enemy.map(|enemy| enemy.id),
        enemy_distance: enemy.map(|enemy| whole(enemy.origin.distance(monster.origin))),
        item: (),
        stairs: (),
        did: preview.outcome.name(),
        to: point(monster.origin),
    }
}
