//! What `inspect` and `why` say about a Quake 2 level.

use serde_json::{Value, json};
use watchpost_core::{
    explanation::{Decision, Focus, Log, Phrase, Verdict},
    simulation::{Act, ActorId, Simulation as _},
};
use watchpost_quake::sim::{
    World,
    monster::Monster,
    scene::Spawn,
    space::{Vec3, whole},
};

use super::{Console, input, why};

/// The one monster asked for, or else all of this skill's, alive or not.
fn chosen(world: &World, wanted: Option<ActorId>) -> anyhow::Result<Vec<(&Monster, &Spawn)>> {
    let Some(id) = wanted else { return Ok(world.monsters().collect()) };
    let skill = world.scene().skill;
    let found = world.monster(id).map(|monster| vec![monster]);
    found.ok_or_else(|| {
        anyhow::anyhow!(
            "{id} is not a monster at {skill}; `watchpost inspect PATH` lists those that are"
        )
    })
}

/// To the game's eighth of a unit, which drops the sliver that a trace leaves above a floor.
fn point_json(point: Vec3) -> [f64; 3] {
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

pub fn inspect(
    world: &World,
    wanted: Option<ActorId>,
    notes: &[Phrase],
    as_json: bool,
    console: &mut Console,
) -> anyhow::Result<()> {
    let (monsters, scene, state) = (chosen(world, wanted)?, world.scene(), world.state());
    let rules = state.rules.rulings.name();
    if as_json {
        let size = scene.level.bounds().size();
        let players = state.players.iter().map(|it| json!({"guid": it.id.0, "origin": point_json(it.origin), "hp": it.health, "notarget": it.notarget}));
        console.json(&json!({
            "rules": rules,
            "turn": state.now.0,
            "skill": scene.skill as u8,
            "locations": [{"id": *scene.level.file, "width": whole(size.x), "height": whole(size.y), "brushes": scene.level.brushes().len()}],
            "creatures": monsters.iter().map(|(monster, spawn)| monster_json(world, monster, spawn)).collect::<Value>(),
            "players": players.collect::<Value>(),
            "notes": input::notes_json(notes),
        }));
        return Ok(());
    }
    console.line(format_args!(
        "{}, tick {}, {}, rules {rules}",
        scene.level.file, state.now, scene.skill
    ));
    console.line("");
    if let (Some(_), [(monster, spawn)]) = (wanted, &monsters[..]) {
        console.table(
            &[],
            details(world, monster, spawn)
                .into_iter()
                .map(|(name, value)| [name.to_owned(), value]),
        );
    } else {
        let rows = monsters.iter().map(|(monster, spawn)| {
            [
                monster.id.0.to_string(),
                spawn.class.name.to_string(),
                scene.entity(monster.id).line.to_string(),
                monster.origin.to_string(),
                monster.mode().name().to_owned(),
                monster.health.to_string(),
                world.status(monster).to_string(),
            ]
        });
        console.table(&["guid", "name", "line", "origin", "state", "health", "doing"], rows);
    }
    console.notes(notes);
    Ok(())
}

fn details(world: &World, monster: &Monster, spawn: &Spawn) -> Vec<(&'static str, String)> {
    let (class, change) = (&spawn.class, &monster.transition);
    let flags: Vec<_> = monster.flags.iter_names().map(|(name, _)| name).collect();
    let route: Vec<_> = world
        .scene()
        .route(monster.id)
        .into_iter()
        .map(|(_, to)| world.title(to).to_string())
        .collect();
    vec![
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
    ]
}

struct Forecast {
    act: Act,
    decision: Decision,
    after: Monster,
}

impl Forecast {
    fn of(world: &World, id: ActorId) -> Option<Self> {
        let mut log = Log::new(Focus::One(id));
        let (act, after) = world.preview(id, &mut log)?;
        Some(Self { act, decision: log.decisions.pop()?, after: after.monster(id)?.0.clone() })
    }

    fn did(&self) -> &'static str {
        let took = |stage| {
            self.decision
                .lines
                .iter()
                .any(|line| line.stage.name == stage && line.verdict == Verdict::Taken)
        };
        match (took("action") || took("attack"), took("M_walkmove")) {
            (true, _) => "attack",
            (false, true) => "step",
            (false, false) => "stay",
        }
    }

    fn json(&self, world: &World) -> Value {
        let foe = self.after.foe().and_then(|id| world.body(id));
        json!({
            "guid": self.act.actor.0,
            "name": *self.decision.who.name,
            "state": self.after.mode().name(),
            "enemy": foe.map(|foe| foe.id.0),
            "enemy_distance": foe.map(|foe| whole(foe.origin.distance(self.after.origin))),
            "item": null,
            "stairs": null,
            "did": self.did(),
            "to": point_json(self.after.origin),
            "ladder": why::ladder_json(&self.decision),
        })
    }
}

pub fn why(
    world: &World,
    wanted: Option<ActorId>,
    notes: &[Phrase],
    as_json: bool,
    console: &mut Console,
) -> anyhow::Result<()> {
    let monsters = chosen(world, wanted)?;
    let forecasts: Vec<_> =
        monsters.iter().filter_map(|(monster, _)| Forecast::of(world, monster.id)).collect();
    if as_json {
        let decisions: Value = forecasts.iter().map(|forecast| forecast.json(world)).collect();
        console.json(&json!({"turn": world.turn().0, "decisions": decisions, "notes": input::notes_json(notes)}));
        return Ok(());
    }
    match (wanted, &forecasts[..], &monsters[..]) {
        (Some(_), [forecast], _) => why::print_ladder(&forecast.decision, console),
        (Some(id), _, [(monster, _)]) => console.line(format_args!(
            "{} does not think: {}",
            world.name(id),
            world.status(monster)
        )),
        _ => {
            let rows = forecasts.iter().map(|forecast| {
                let Forecast { after, decision, .. } = forecast;
                let refusal = after
                    .obstacle
                    .filter(|_| forecast.act.intended != forecast.act.to)
                    .map(|it| format!("; {}", world.describe_obstacle(it)));
                [
                    after.id.0.to_string(),
                    decision.who.name.to_string(),
                    after.mode().name().to_owned(),
                    forecast.did().to_owned(),
                    after.origin.to_string(),
                    format!("{}{}", world.status(after), refusal.unwrap_or_default()),
                ]
            });
            console.table(&["guid", "name", "state", "does", "to", "because"], rows);
        }
    }
    console.notes(notes);
    Ok(())
}
