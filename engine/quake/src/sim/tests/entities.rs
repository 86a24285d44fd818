use strum::IntoEnumIterator as _;
use watchpost_core::{
    explanation::{Focus, Log},
    simulation::{ActorId, Simulation, Turn},
};

use super::sketch::{A, B, C, Sketch, at};
use crate::sim::{Edit, monster::Life, rules::Skill, space::whole};

fn doorway(keys: &str) -> Sketch {
    let sketch = Sketch::floor().monster("gunner", "target=a", 0, 0).corner("targetname=a", 400, 0);
    sketch.part("func_door", &format!("angle=-1 {keys}"), [200, -2048, 0], [216, 2048, 128])
}

#[test]
fn a_monster_opens_a_plain_door_which_shuts_behind_it() {
    let mut world = doorway("").start();
    world.until(|world| world.state().doors[0].opening);
    assert_eq!(whole(world.get(A).origin.x), 120);
    assert_eq!(world.until(|world| world.state().doors[0].closes.is_some()), 12);
    assert_eq!((world.ticks(150).get(A).move_target, world.state().doors[0].progress), (None, 0));
}

#[test]
fn other_doors_stay_shut_until_they_are_fired() {
    for keys in ["targetname=d", "health=5", "spawnflags=8"] {
        let mut world = doorway(keys).start();
        assert!(world.told(100).contains("of func_door #3"), "{keys}");
        world.make(Edit::Fire { entity: C, by: None });
        assert_eq!(world.ticks(100).get(A).move_target, None);
    }
    assert_eq!(doorway("targetname=d spawnflags=1").start().ticks(100).get(A).move_target, None);
}

#[test]
fn skill_bits_exclude_entities_before_links_are_followed() {
    let mut sketch = Sketch::floor()
        .monster("soldier", "spawnflags=256", 0, 0)
        .monster("soldier", "target=a spawnflags=1024", 100, 0)
        .corner("targetname=a spawnflags=512", 400, 0);
    let seen = Skill::iter().map(|skill| {
        sketch.skill = skill;
        sketch
            .start()
            .monsters()
            .map(|(monster, _)| (monster.id, monster.move_target))
            .collect::<Vec<_>>()
    });
    assert_eq!(
        seen.collect::<Vec<_>>(),
        [vec![(B, Some(C))], vec![(A, None), (B, None)], vec![(A, None)], vec![(A, None)]]
    );
}

#[test]
fn a_walking_player_trips_a_trigger_whose_spawn_kills_what_it_lands_on_and_hunts() {
    let mut world = Sketch::floor()
        .monster("gunner", "targetname=trap spawnflags=2", 900, 0)
        .monster("soldier", "", 910, 0)
        .part("trigger_once", "target=relay", [200, -64, 0], [216, 64, 64])
        .point("trigger_relay", "targetname=relay target=trap delay=1", [0; 3])
        .point("info_player_start", "targetname=other", [-500, 0, 24])
        .point("info_player_start", "", [0, 0, 24])
        .start();
    let player = ActorId(7);
    assert_eq!(world.player(player).unwrap().origin, at([0, 0, 33]));
    world.make(Edit::Walk { player, to: at([300, 0, 0]) });
    assert_eq!(world.until(|world| world.get(A).life == Life::Arriving), 7 + 10);
    assert_eq!((world.ticks(1).get(A).foe(), world.get(B).life), (Some(player), Life::Gibbed));
    assert_eq!(world.player(player).unwrap().origin.to_string(), "300 0 24");
}

#[test]
fn a_ring_of_relays_is_cut_off_and_reported() {
    let ring = Sketch::floor().point("trigger_relay", "targetname=a target=b", [0; 3]).point(
        "trigger_relay",
        "targetname=b target=a",
        [0; 3],
    );
    assert!(ring.start().make(Edit::Fire { entity: A, by: None }).contains("without end"));
}

#[test]
fn an_unknown_class_runs_as_a_soldier_and_what_is_not_simulated_is_listed() {
    let world = Sketch::floor()
        .monster("ogre", "health=900", 0, 0)
        .monster("boss3_stand", "", 99, 0)
        .part("func_rotating", "", [200, 0, 0], [264, 64, 8])
        .start();
    assert_eq!(world.monsters().map(|(monster, _)| monster.health).collect::<Vec<_>>(), [30]);
    let notes = world.notes().join("\n");
    assert!(
        notes.contains("1 monster_ogre")
            && notes.contains("1 func_rotating")
            && notes.contains("not the retail game's")
    );
}

#[test]
fn a_run_depends_on_its_seed_and_not_on_who_is_looking() {
    let sketch = doorway("").monster("soldier_ss", "", 0, 200).point(
        "info_player_start",
        "",
        [150, 300, 24],
    );
    let (mut quiet, mut watched) = (sketch.start(), sketch.start());
    let early = quiet.ticks(20).snapshot();
    watched.preview(A, &mut Log::new(Focus::Everyone)).unwrap();
    watched.told(200);
    assert_eq!(quiet.ticks(180).state_hash(), watched.state_hash());
    quiet.restore(&early);
    assert_eq!((quiet.turn(), quiet.ticks(180).state_hash()), (Turn(20), watched.state_hash()));
    assert_ne!(sketch.seeded(2).ticks(200).get(A), watched.get(A));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = doorway("").start();
    let before = world.state_hash();
    let edits = [
        Edit::AddPlayer { at: at([0; 3]).with_z(f64::NAN) },
        Edit::Walk { player: A, to: at([0; 3]) },
        Edit::Damage { target: A, amount: -1, by: None },
        Edit::Damage { target: A, amount: 1, by: Some(B) },
        Edit::Fire { entity: ActorId(99), by: None },
    ];
    assert!(edits.iter().all(|edit| world.apply(edit, &mut Log::default()).is_err()));
    assert_eq!(world.state_hash(), before);
}
