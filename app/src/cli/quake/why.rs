//! What `why` says about a Quake 2 monster's next thought.

use serde_json::{Value, json};
use watchpost_quake::sim::{Preview, World, space::whole};

use super::inspect::point_json;

pub const COLUMNS: &[&str] = &["state", "does", "to", "because"];

pub fn cells(world: &World, preview: &Preview) -> Vec<String> {
    let monster = &preview.monster;
    let obstacle =
        preview.stopped_by.map(|obstacle| format!("; {}", world.describe_obstacle(obstacle)));
    vec![
        monster.mode().name().to_owned(),
        preview.outcome.name().to_owned(),
        monster.origin.to_string(),
        format!("{}{}", world.status(monster), obstacle.unwrap_or_default()),
    ]
}

pub fn json(world: &World, preview: &Preview) -> Value {
    let monster = &preview.monster;
    let enemy = monster.foe().and_then(|id| world.body(id));
    json!({
        "state": monster.mode().name(),
        "enemy": enemy.map(|enemy| enemy.id.0),
        "enemy_distance": enemy.map(|enemy| whole(enemy.origin.distance(monster.origin))),
        "item": null,
        "stairs": null,
        "did": preview.outcome.name(),
        "to": point_json(monster.origin),
    })
}
