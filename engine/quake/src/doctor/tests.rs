//! What needs a player: gates, keys, teleporters, skills and campaigns.

use watchpost_core::{findings::Diagnosable as _, game::Game as _, progress::Progress, rng::Rng};

use super::expect;
use crate::sim::{
    World,
    rules::Rulings,
    space::{Bounds, Contents, MovingBox, Vec3},
    state::Player,
    tests::sketch::{Sketch, at},
};

/// Two rooms with a doorway between them, at x 0 to 16. The player, #1, starts in the western one.
fn rooms() -> Sketch {
    let walls = [
        ([-272, -144, -16], [288, 144, 0]),
        ([-272, -144, 128], [288, 144, 144]),
        ([-272, -144, 0], [-256, 144, 128]),
        ([272, -144, 0], [288, 144, 128]),
        ([-256, -144, 0], [272, -128, 128]),
        ([-256, 128, 0], [272, 144, 128]),
        ([0, -128, 0], [16, -32, 128]),
        ([0, 32, 0], [16, 128, 128]),
    ];
    let built =
        walls.into_iter().fold(Sketch::default().retail(), |it, (min, max)| it.block(min, max));
    built.point("info_player_start", "", [-200, 0, 25])
}

/// A gunner, #2, is in the eastern room, and #3 is in the doorway.
fn closet(class: &str, keys: &str) -> Sketch {
    rooms().monster("gunner", "", 200, 0).part(class, keys, [0, -32, 0], [16, 32, 128])
}

fn trigger(sketch: Sketch, keys: &str, x: i32) -> Sketch {
    sketch.part("trigger_once", keys, [x, 64, 0], [x + 16, 96, 64])
}

fn shut_in(sketch: &Sketch, why: &str) {
    expect(sketch, &[(2, "shut-in", why)]);
}

#[test]
fn a_closet_needs_something_that_opens_it_from_outside() {
    for class in ["func_door", "func_explosive"] {
        let named = || closet(class, "targetname=d");
        shut_in(&named(), "nothing fires");
        shut_in(&trigger(named(), "target=d spawnflags=512", -99), "left out of skill 1");
        shut_in(&trigger(named(), "target=d", 99), "out of the player's reach");
        expect(&trigger(named(), "target=d", -99), &[]);
        expect(&trigger(named(), "killtarget=d", -99), &[]);
        expect(&closet(class, ""), &[]);
    }
    expect(&closet("func_door", "targetname=d health=9"), &[]);
    expect(&closet("func_door", "targetname=d spawnflags=1 angle=-1"), &[]);
}

#[test]
fn a_key_must_lie_on_this_side_of_its_door() {
    let locked = || {
        let lock = closet("func_door", "targetname=d");
        trigger(
            lock.point("trigger_key", "targetname=k target=d item=key_pass", [-9, 0, 9]),
            "target=k",
            -99,
        )
    };
    shut_in(&locked().point("key_pass", "", [99, 0, 16]), "cannot get its key");
    expect(&locked().point("key_pass", "", [-99, 0, 16]), &[]);
    expect(&locked().monster("soldier", "item=key_pass", -99, -64), &[]);
    expect(&locked(), &[(4, "key-from-elsewhere", "key_pass")]);

    let causes_beside = |other: Sketch| {
        let mut levels = [locked().start(), other.named("other.map").start()];
        World::join_campaign(&mut levels).unwrap();
        let findings = levels[0].examine(50, &Progress::default()).unwrap().findings;
        findings.iter().map(|finding| finding.cause.key).collect::<Vec<_>>()
    };
    assert_eq!(causes_beside(rooms()), ["shut-in"]);
    assert_eq!(causes_beside(rooms().point("key_pass", "", [0, 0, 16])), [""; 0]);
}

#[test]
fn a_teleporter_a_slit_or_a_trap_is_enough_for_a_kill() {
    let walled = |top| rooms().monster("gunner", "", 200, 0).block([0, -32, 0], [16, 32, top]);
    expect(&walled(128), &[(2, "out-of-reach", "no player or shot")]);
    expect(&walled(126), &[]);
    let pad = || walled(128).point("misc_teleporter_dest", "targetname=p", [99, 64, 24]);
    expect(&pad().point("misc_teleporter", "target=p", [-99, 64, 24]), &[]);
    expect(&pad().point("misc_teleporter", "target=p", [99, -64, 24]), &[(2, "out-of-reach", "")]);
    let trap = walled(128).part("func_killbox", "targetname=k", [150, -50, 0], [250, 50, 99]);
    expect(&trigger(trap, "target=k", -99), &[]);
}

#[test]
fn a_crouching_player_passes_a_gap_of_28_and_no_less() {
    for (gap, expected) in [(29, &[][..]), (24, &[(2, "never-spawned", "reach")])] {
        let low = rooms().block([0, -32, gap], [16, 32, 128]);
        expect(
            &trigger(low.monster("gunner", "spawnflags=2 targetname=g", -99, 0), "target=g", 99),
            expected,
        );
    }
}

/// The flood must take in every place that a real box can be slid to, in a room with slanted walls.
#[test]
fn no_place_that_a_box_can_get_to_is_out_of_reach() {
    use super::reach::cells::{Cells, Flood};
    let mut rng = Rng::new(7);
    for _ in 0..6 {
        let mut sketch = rooms();
        for _ in 0..8 {
            let [x, y, z] =
                [(-150, 200), (-128, 90), (0, 90)].map(|(low, high)| rng.between(low, high));
            sketch = sketch.wedge([x, y, z], rng.between(20, 90));
        }
        let (world, hull) =
            (sketch.start(), Bounds { max: Vec3::new(16.0, 16.0, 4.0), ..Player::HULL });
        let mut cells = Cells::new(&world.scene().level, &[], hull.grown(Vec3::splat(-0.5)), 16.0);
        let (mut flood, mut place) = (Flood::default(), at([-200, 0, 25]));
        assert!(flood.start_at(&mut cells, place));
        let reached: Vec<_> =
            std::iter::from_fn(|| flood.advance(&mut cells, &[].into())).collect();
        assert!(reached.iter().all(|cell| cell.max.x < 272.0), "it does not leak");
        for _ in 0..400 {
            let step = at([(); 3].map(|()| rng.between(-90, 90)));
            place = world.trace(&MovingBox::by(hull, place, step), Contents::HARD, None).end;
            assert!(reached.iter().any(|cell| cell.touches(Bounds::POINT.at(place))), "{place}");
        }
    }
}

#[test]
fn every_skill_is_examined_unless_one_was_asked_for() {
    let mut world =
        trigger(closet("func_door", "targetname=d"), "target=d spawnflags=1024", -99).start();
    assert!(world.examine(50, &Progress::default()).unwrap().findings.is_empty());
    world.scope.has_every_skill = true;
    let report = world.examine(50, &Progress::default()).unwrap();
    assert!(report.findings[0].message.to_string().ends_with("only on hard."));
    let counts = world.kill_counts(&Progress::default()).unwrap();
    assert_eq!(counts.iter().map(super::KillCount::killable).collect::<Vec<_>>(), [1, 1, 0]);
    assert_eq!(report.tallies.len(), 3);
}

#[test]
fn the_later_editions_count_a_monster_that_is_removed() {
    let removed = trigger(rooms().monster("gunner", "targetname=g", 200, 0), "killtarget=g", -99);
    expect(&removed, &[(2, "removed-uncounted", "trigger_once")]);
    expect(&removed.under(Rulings::Rerelease), &[]);
}

#[test]
fn a_combattarget_must_be_a_combat_point() {
    let stray = rooms().monster("gunner", "combattarget=c spawnflags=1", 200, 0).corner(
        "targetname=c",
        99,
        0,
    );
    expect(&stray, &[(2, "bad-combattarget", "path_corner")]);
}
