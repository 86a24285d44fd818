//! Lifts, trains, items and spawners, and the scenarios that play them.

use watchpost_core::{
    explanation::Log,
    game::Game as _,
    scenario::{Scenario, Step},
    simulation::Simulation as _,
    wpsave::{self, SaveFile},
};

use super::sketch::{A, B, Sketch, at};
use crate::sim::{Edit, World, monster::Life, rules::Rulings, space::whole};

/// Plays the steps, through a save at every tenth tick, and says why the first went wrong, if one did.
fn play(sketch: &Sketch, steps: &[&str]) -> Option<String> {
    let mut world = sketch.clone().point("info_player_start", "", [-300, 0, 25]).start();
    let step = |text: &&str| Step { fields: Scenario::read_step(text).unwrap(), line: None };
    let scenario = Scenario { steps: steps.iter().map(step).collect(), ..Scenario::default() };
    world.apply(&world.scenario_edit(&scenario).unwrap(), &mut Log::default()).unwrap();
    while world.is_playing() {
        let saved = wpsave::to_bytes(world.ticks(10)).unwrap();
        let (loaded, _) = SaveFile::read(&saved).unwrap().load::<World>().unwrap();
        assert_eq!(loaded.state(), world.state());
        world = loaded;
    }
    world.playthrough().unwrap().first_trouble().map(|(_, why)| why.to_string())
}

#[test]
fn a_lift_rises_for_a_player_and_a_named_one_waits_at_the_top() {
    let lift =
        |keys| Sketch::floor().retail().part("func_plat", keys, [-64, -64, 0], [64, 64, 108]);
    let ride = ["walk = { 0, 0, 40 }", "expect = 'player.z > 130', within = 20"];
    assert_eq!(play(&lift("height=100"), &ride), None);
    assert!(play(&lift("height=100 targetname=p"), &ride).unwrap().contains("func_plat"));
    let lowered = ["fire = 'p'", "wait = 10", ride[0], ride[1]];
    assert_eq!(play(&lift("height=100 targetname=p"), &lowered), None);
}

#[test]
fn a_train_carries_its_rider_and_fires_as_it_arrives() {
    let mut world = Sketch::floor()
        .retail()
        .point("monster_gunner", "", [32, 32, 45])
        .monster("soldier", "spawnflags=2 targetname=late", 0, 500)
        .part("func_train", "target=a targetname=t", [0, 0, 1], [64, 64, 17])
        .point("path_corner", "targetname=a target=b", [0, 0, 0])
        .point("path_corner", "targetname=b pathtarget=late", [200, 0, 0])
        .start();
    assert_eq!(whole(world.ticks(30).get(A).origin.x), 32);
    world.make(Edit::Fire { entity: world.scene().named("t")[0], by: None });
    assert_eq!(world.until(|world| world.get(B).life == Life::Alive), 21);
    assert_eq!(whole(world.get(A).origin.x), 232);
}

#[test]
fn an_item_fires_its_target_and_a_key_opens_its_lock() {
    let level = Sketch::floor()
        .retail()
        .point("weapon_shotgun", "target=maker", [-200, 0, 16])
        .point("target_spawner", "targetname=maker target=monster_berserk", [0, 900, 25])
        .point("key_pass", "", [-100, 0, 16])
        .point("trigger_key", "targetname=lock item=key_pass target=end", [0; 3])
        .point("target_changelevel", "targetname=end", [0; 3]);
    let steps = [
        "expect = 'alive(\"berserk\") == 0'",
        "walk = 'weapon_shotgun'",
        "expect = 'alive(\"berserk\") == 1', within = 3",
        "kill = 'berserk'",
        "fire = 'lock'",
        "expect = 'kills == 1 and not exited'",
        "walk = { -100, 0, 24 }",
        "fire = 'lock'",
        "expect = 'exited'",
    ];
    assert_eq!(play(&level, &steps), None);
    assert_eq!(play(&level, &["expect = 'kills == 1'"]).unwrap(), "kills is 0");
    assert!(play(&level, &["kill = 'berserk'"]).unwrap().contains("not spawned"));
    assert!(play(&level, &["expect = 'alive(\"typo\")'"]).unwrap().contains("nothing is called"));
}

#[test]
fn only_the_rerelease_scales_a_monster_frees_it_and_fires_its_healthtarget() {
    for (rulings, is_rerelease) in [(Rulings::Packs, false), (Rulings::Rerelease, true)] {
        let mut world = Sketch::floor()
            .under(rulings)
            .wall(10)
            .point("monster_infantry", "scale=2 healthtarget=help", [0, 0, 49])
            .monster("gunner", "spawnflags=2 targetname=help", -300, 0)
            .start();
        let body = world.body(A).unwrap();
        assert_eq!(body.hull.size().x > 32.0, is_rerelease);
        assert_eq!(world.overlap(&body, body.origin).is_none(), is_rerelease);
        world.hurt(A, 1, None);
        assert_eq!(world.ticks(1).get(B).life == Life::Alive, is_rerelease);
    }
}

#[test]
fn a_player_is_told_who_sees_it() {
    let mut world = Sketch::floor()
        .retail()
        .monster("gunner", "", 0, 0)
        .monster("gunner", "angle=180", -99, 99)
        .start();
    world.make(Edit::AddPlayer { at: at([300, 0, 25]) });
    let sightings = world.sightings_of(&world.state().players[0]);
    assert_eq!(
        sightings.iter().map(|it| (it.monster, it.sees)).collect::<Vec<_>>(),
        [(A, true), (B, false)]
    );
    assert!(sightings[1].reason.to_string().starts_with("In front? No"));
}
