//! What `inspect` says about a Quake 2 level.

use serde_json::{Value, json};
use watchpost_quake::sim::{
    World,
    monster::Monster,
    scene::Spawn,
    space::{Vec3, whole},
};

use crate::cli::Console;

/// To the game's eighth of a unit, which drops the sliver that a trace leaves above a floor.
pub fn point_json(point: Vec3) -> [f64; 3] {
    point.to_array().map(|value| (value * 8.0).round() / 8.0 + 0.0)
}

fn monster_json(world: &World, monster: &Monster, spawn: &Spawn) -> Value {
    let entity = world.scene().entity(monster.id);
    json!({
        "guid": monster.id.0,
        "name": entity.classname(),
        "origin": point_json(monster.origin),
        "state": monster.mode().name(),
        "life": monster.life.name(),
        "status": world.status(monster).to_string(),
        "line": entity.line,
        "placed_at": point_json(entity.origin()),
        "yaw": whole(monster.yaw.degrees()) % 360,
        "mins": point_json(spawn.class.hull.min),
        "maxs": point_json(spawn.class.hull.max),
        "hp": monster.health,
        "max_hp": spawn.class.health,
        "flags": monster.flags.bits(),
        "attack_state": monster.attack_state.name(),
        "enemy": monster.foe().map(|id| id.0),
        "movetarget": monster.move_target.map(|id| id.0),
        "known_class": !spawn.is_stand_in,
    })
}

pub fn level_json(world: &World, monsters: &[(&Monster, &Spawn)]) -> Value {
    let scene = world.scene();
    let state = world.state();
    let size = scene.level.bounds().size();
    let players = state.players.iter().map(|player| {
        json!({
            "guid": player.id.0,
            "origin": point_json(player.origin),
            "hp": player.health,
            "notarget": player.notarget,
        })
    });
    let creatures = monsters.iter().map(|(monster, spawn)| monster_json(world, monster, spawn));
    json!({
        "rules": state.rules.rulings.name(),
        "turn": state.now.0,
        "skill": scene.skill as u8,
        "locations": [{
            "id": *scene.level.file,
            "width": whole(size.x),
            "height": whole(size.y),
            "brushes": scene.level.brushes().len(),
        }],
        "creatures": creatures.collect::<Value>(),
        "players": players.collect::<Value>(),
    })
}

pub fn print_monsters(world: &World, monsters: &[(&Monster, &Spawn)], console: &mut Console) {
    let rows = monsters.iter().map(|(monster, spawn)| {
        [
            monster.id.0.to_string(),
            spawn.class.name.to_string(),
            world.scene().entity(monster.id).line.to_string(),
            monster.origin.to_string(),
            monster.mode().name().to_owned(),
            monster.health.to_string(),
            world.status(monster).to_string(),
        ]
    });
    console.table(&["guid", "name", "line", "origin", "state", "health", "doing"], rows);
}

pub fn print_monster(world: &World, monster: &Monster, spawn: &Spawn, console: &mut Console) {
    let class = &spawn.class;
    let change = &monster.transition;
    let flags: Vec<_> = monster.flags.iter_names().map(|(name, _)| name).collect();
    let route: Vec<_> = world
        .scene()
        .route(monster.id)
        .into_iter()
        .map(|(_, to)| world.title(to).to_string())
        .collect();
    let facts = [
        (
            "monster",
            format!("{}, line {}", world.name(monster.id), world.scene().entity(monster.id).line),
        ),
        (
            "state",
            format!(
                "{} since tick {}: {}",
                monster.mode().name(),
                change.at,
                world.describe_cause(change)
            ),
        ),
        ("doing", world.status(monster).to_string()),
        ("origin", format!("{}, facing {}", monster.origin, monster.yaw)),
        ("box", format!("{} to {}", class.hull.min, class.hull.max)),
        ("health", format!("{} of {}; gibs at {}", monster.health, class.health, class.gib_health)),
        ("flags", format!("{:#06X} {}", monster.flags.bits(), flags.join(" + "))),
        ("attack", monster.attack_state.name().to_owned()),
        ("route", if route.is_empty() { "none".to_owned() } else { route.join(", ") }),
    ];
    console.table(&[], facts.map(|(name, value)| [name.to_owned(), value]));
}
