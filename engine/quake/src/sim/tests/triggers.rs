//! Triggers, and the brush entities and barrels that they act on.

use super::sketch::{A, B, C, Point, Sketch, at};
use crate::sim::{Edit, World, monster::Life, space::whole};

const ACROSS: [Point; 2] = [[200, -2048, 0], [216, 2048, 128]];

/// A gunner whose way to its corner crosses entity 3.
fn crossing(class: &str, keys: &str) -> Sketch {
    let sketch = Sketch::floor().monster("gunner", "target=a", 0, 0).corner("targetname=a", 400, 0);
    sketch.part(class, keys, ACROSS[0], ACROSS[1])
}

fn arrives(world: &mut World) -> bool {
    world.ticks(150).get(A).move_target.is_none()
}

fn with_trap(sketch: Sketch) -> Sketch {
    sketch.monster("soldier", "spawnflags=2 targetname=trap", -500, 0)
}

fn is_sprung(world: &World) -> bool {
    world.monsters().all(|(monster, _)| monster.life == Life::Alive)
}

#[test]
fn walls_come_and_go_when_they_are_fired() {
    for (class, keys, open_before, open_after) in [
        ("func_wall", "", false, false),
        ("func_wall", "spawnflags=1", true, false),
        ("func_wall", "spawnflags=7", false, true),
        ("func_explosive", "", false, true),
        ("func_explosive", "spawnflags=1", true, false),
        ("func_door_rotating", "targetname=d wait=-1", false, true),
    ] {
        let (mut left, mut fired) = (crossing(class, keys).start(), crossing(class, keys).start());
        fired.make(Edit::Fire { entity: C, by: None });
        assert_eq!(
            (arrives(&mut left), arrives(&mut fired)),
            (open_before, open_after),
            "{class} {keys}"
        );
    }
}

#[test]
fn a_team_of_doors_opens_as_one() {
    let sketch = crossing("func_door", "angle=-1 team=t");
    let mut world = sketch.part("func_door", "angle=-1 team=t", [900, 0, 0], [916, 64, 64]).start();
    world.until(|world| world.state().doors[0].opening);
    assert!(world.state().doors[1].opening);
}

#[test]
fn only_a_trigger_meant_for_monsters_is_tripped_by_one() {
    for (class, keys, is_tripped) in [
        ("trigger_multiple", "", false),
        ("trigger_multiple", "spawnflags=1", true),
        ("trigger_multiple", "spawnflags=5", false),
        ("trigger_once", "spawnflags=1", false),
    ] {
        let mut world = with_trap(crossing(class, &format!("target=trap {keys}"))).start();
        assert_eq!(is_sprung(world.ticks(150)), is_tripped, "{class} {keys}");
    }
}

#[test]
fn a_trigger_once_with_bit_1_or_4_must_be_armed_first() {
    for flags in [1, 4] {
        let keys = format!("target=trap spawnflags={flags}");
        let mut world =
            with_trap(Sketch::floor()).part("trigger_once", &keys, ACROSS[0], ACROSS[1]).start();
        world.visitor(208, 0);
        assert!(!is_sprung(world.ticks(5)));
        world.make(Edit::Fire { entity: B, by: None });
        assert!(is_sprung(world.ticks(5)));
    }
}

#[test]
fn trigger_always_and_a_corner_s_pathtarget_fire_by_themselves() {
    let mut world =
        with_trap(Sketch::floor()).point("trigger_always", "target=trap delay=1", [0; 3]).start();
    assert_eq!(world.until(is_sprung), 11);
    let sketch = Sketch::floor().monster("gunner", "target=a", 0, 0);
    let mut world = with_trap(sketch.corner("targetname=a pathtarget=trap", 200, 0)).start();
    world.until(is_sprung);
    assert_eq!(world.get(A).move_target, None);
}

#[test]
fn a_barrel_drops_to_the_floor_and_is_in_the_way_there() {
    let sketch = Sketch::floor().monster("gunner", "target=a", 0, 0).corner("targetname=a", 400, 0);
    let mut world = sketch.point("misc_explobox", "", [200, 0, 150]).start();
    assert_eq!(whole(world.scene().props[0].1.min.distance(at([184, -16, 0]))), 0);
    assert!(world.told(60).contains("misc_explobox #3 is in the way"));
}

#[test]
fn a_prisoner_told_to_stand_does_not_walk_its_path() {
    for (flags, walks) in [(0, true), (8, false), (16, false)] {
        let keys = format!("target=a spawnflags={flags}");
        let sketch =
            Sketch::floor().point("misc_insane", &keys, [0, 0, 24]).corner("targetname=a", 99, 0);
        assert_eq!(arrives(&mut sketch.start()), walks, "{flags}");
    }
}

#[test]
fn a_flyer_explodes_and_leaves_no_corpse() {
    let mut world =
        Sketch::floor().monster("floater", "", 0, 0).monster("hover", "", 200, 0).start();
    world.hurt(A, 200, None);
    world.hurt(B, 240, None);
    world.ticks(30);
    assert_eq!((world.get(A).life, world.get(B).life), (Life::Gibbed, Life::Corpse));
}
