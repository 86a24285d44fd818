//! What `inspect` says about a Quake 2 level.

use watchpost_core::progress::Progress;
use watchpost_quake::sim::{World, monster::Monster, scene::Spawn};

use crate::cli::Console;

pub(super) fn print_monsters(
    world: &World,
    monsters: &[(&Monster, &Spawn)],
    console: &mut Console,
) {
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
    console.line("");
    for count in world.kill_counts(&Progress::default()).unwrap_or_default() {
        console.line(count.describe());
        for miss in &count.missed {
            console.line(format_args!("  {} {}.", world.name(miss.monster), miss.why));
        }
    }
}

pub(super) fn print_monster(
    world: &World,
    monster: &Monster,
    spawn: &Spawn,
    console: &mut Console,
) {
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
