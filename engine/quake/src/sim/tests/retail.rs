//! What the retail rules do that the fixtures, which have no player, cannot show.

use watchpost_core::simulation::Simulation as _;

use super::sketch::{A, B, C, Sketch, at};
use crate::sim::{
    Edit,
    class::{Bestiary, Class},
    monster::{Life, Mode},
    rules::Rulings,
    space::whole,
};

fn floor() -> Sketch {
    Sketch::floor().retail()
}

#[test]
fn every_stock_class_is_sound() {
    assert_eq!(Bestiary::stock(Rulings::Retail).classes().try_for_each(Class::check), Ok(()));
}

#[test]
fn a_player_is_noticed_in_the_cone_under_1000_or_from_very_near() {
    let cases = [
        ((103, 282), true),
        ((78, 290), false),
        ((-70, 0), true),
        ((990, 0), true),
        ((1010, 0), false),
    ];
    for ((x, y), is_noticed) in cases {
        let mut world = floor().monster("gunner", "", 0, 0).start();
        world.visitor(x, y);
        assert_eq!(world.ticks(3).get(A).foe().is_some(), is_noticed, "{x} {y}");
    }
}

#[test]
fn an_alert_goes_by_sight_and_passes_an_ambush_by() {
    let alerted = |sketch: Sketch, keys| {
        let mut world = sketch.monster("gunner", "", 0, 0).monster("gunner", keys, -300, 0).start();
        world.visitor(400, 0);
        world.ticks(3).get(B).alerted_by
    };
    assert_eq!(alerted(floor(), "angle=180"), Some(A));
    assert_eq!(alerted(floor().wall(-200), "angle=180"), None);
    assert_eq!(alerted(floor(), "angle=180 spawnflags=1"), None);
}

#[test]
fn a_monster_stops_an_attack_that_it_does_not_hide() {
    let mut world = floor().monster("gunner", "", 0, 0).monster("tank", "angle=90", 100, 0).start();
    world.visitor(300, 0);
    assert!(world.told(3).contains("Clear shot? No: monster_tank #2"));
}

#[test]
fn a_monster_follows_the_trail_round_a_wall_and_never_gives_up() {
    let mut world =
        floor().block([300, -2048, 0], [316, 100, 256]).monster("berserk", "", 0, 0).start();
    let player = world.visitor(250, 160);
    world.ticks(2);
    for to in [[400, 160, 24], [400, -600, 24]] {
        world.make(Edit::Walk { player, to: at(to) });
        world.until(|world| world.player(player).unwrap().walking_to.is_none());
    }
    world.until(|world| world.get(A).origin.distance(at([400, -600, 24])) < 80.0);
    world.shift(player, -1900, -1900);
    assert_ne!(world.ticks(100).get(A).mode(), Mode::Idle);
}

#[test]
fn a_swimmer_sinks_and_a_walker_drowns_as_in_the_game() {
    let pool = floor().textured("bluwter", [-500, -500, 0], [500, 500, 400]);
    let mut world =
        pool.point("monster_flipper", "", [0, 0, 200]).monster("infantry", "", 200, 0).start();
    assert_eq!(whole(world.ticks(10).get(A).origin.z * 100.0), 15_028);
    world.until(|world| world.get(B).life != Life::Alive);
    assert!((218..=222).contains(&world.turn().0), "{}", world.turn());
}

#[test]
fn a_door_carries_its_rider_under_both_rule_sets() {
    for sketch in [Sketch::floor(), floor()] {
        let lift = sketch.point("monster_gunner", "", [0, 0, 40]).part(
            "func_door",
            "angle=-1 lip=-82 wait=-1 targetname=d",
            [-64, -64, 0],
            [64, 64, 16],
        );
        let mut world = lift.start();
        world.make(Edit::Fire { entity: B, by: None });
        assert_eq!(whole(world.ticks(20).get(A).origin.z), 140);
    }
}

#[test]
fn a_counter_fires_on_its_count() {
    let sketch =
        floor().monster("gunner", "spawnflags=2 targetname=t", 0, 0).point("light", "", [0; 3]);
    let mut world = sketch.point("trigger_counter", "targetname=c target=t", [0; 3]).start();
    let lives = [(); 2].map(|()| {
        world.make(Edit::Fire { entity: C, by: None });
        world.ticks(2).get(A).life
    });
    assert_eq!(lives, [Life::Unspawned, Life::Alive]);
}

#[test]
fn a_last_corner_with_a_wait_does_not_end_the_walk() {
    let mut world =
        floor().monster("infantry", "target=a", 0, 0).corner("targetname=a wait=1", 100, 0).start();
    assert!(world.ticks(150).get(A).origin.x > 300.0);
}

#[test]
fn a_boxed_in_monster_tries_all_eight_directions() {
    let cell = floor()
        .wall(17)
        .wall(-33)
        .block([-99, 17, 0], [99, 33, 99])
        .block([-99, -33, 0], [99, -17, 99]);
    let world = cell.monster("infantry", "target=a", 0, 0).corner("targetname=a", 400, 0).start();
    let attempts = world.next_attempts(A);
    let headings: std::collections::BTreeSet<_> =
        attempts.iter().map(|attempt| attempt.heading.0).collect();
    assert!(headings.len() == 8 && attempts.iter().all(|attempt| attempt.refusal.is_some()));
}
