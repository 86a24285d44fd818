use watchpost_core::{
    explanation::Log,
    simulation::{Simulation, Turn},
    timeline::Timeline,
    wpsave::{self, SaveFile},
};

use super::*;
use crate::sim::{
    Edit,
    tests::sketch::{A, Sketch, at},
};

fn skirmish() -> World {
    let mut world = Sketch::floor()
        .monster("soldier", "target=a", 0, 0)
        .monster("soldier_ss", "", 0, 200)
        .corner("targetname=a", 400, 0)
        .part("func_door", "angle=-1", [200, -64, 0], [216, 64, 128])
        .tweak("monster_soldier", |class| class.health = 77)
        .start();
    world.ticks(40).visitor(600, 300);
    world
}

#[test]
fn a_save_made_at_any_step_goes_on_as_the_run_does() {
    let mut world = skirmish();
    for _ in 0..12 {
        (0..10).for_each(|_| _ = world.step(&mut Log::default()));
        let bytes = wpsave::to_bytes(&world).unwrap();
        let (mut loaded, _) = SaveFile::read(&bytes).unwrap().load::<World>().unwrap();
        assert_eq!((&loaded.scene().level, loaded.state()), (&world.scene().level, world.state()));
        assert_eq!(loaded.ticks(50).state_hash(), world.clone().ticks(50).state_hash());
    }
}

#[test]
fn a_state_that_does_not_fit_its_level_is_refused() {
    let world = skirmish();
    let mut state = world.snapshot();
    state.monsters[0].animation.frame = Some(9999);

    assert!(World::load(v3::World { state: state.store(), ..world.store() }).is_err());
}

#[test]
fn rewinding_past_edits_and_running_on_gives_the_same_states() {
    let (mut timeline, log) = (Timeline::new(skirmish()), &mut Log::default());
    let edits = [
        Edit::Damage { target: A, amount: 9, by: None },
        Edit::Noise { at: at([0, -300, 24]), by: None },
    ];
    let mut hashes = Vec::new();
    for turn in (50..450).step_by(10).map(Turn) {
        _ = timeline.seek(turn, log);
        hashes.push((turn, timeline.sim().state_hash()));
        if turn == Turn(100) {
            _ = timeline.seek(Turn(105), log);
            timeline.edit(edits.to_vec(), log).unwrap();
        }
    }
    for (turn, hash) in hashes.into_iter().rev() {
        _ = timeline.seek(turn, log);
        assert_eq!(timeline.sim().state_hash(), hash, "{turn}");
    }
}

#[test]
fn every_state_that_an_old_breakpoint_can_name_is_still_there() {
    for name in v1::CHOICES {
        assert!(World::CHOICES.contains(name), "{name}");
    }
}
