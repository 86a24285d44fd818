use watchpost_core::simulation::{ActorId, Simulation};

use super::sketch::{A, B, C, Sketch};
use crate::sim::{
    AiFlags, World,
    class::{Activity, Bestiary, Class, Traits},
    monster::{Mode, Obstacle},
    rules::Rulings,
    space::{Blocker, whole},
};

/// A gunner walks 5 a tick from the origin to a corner at x = 400.
fn patrol(sketch: Sketch) -> Sketch {
    sketch.monster("gunner", "target=a", 0, 0).corner("targetname=A", 400, 0)
}

fn arrives(world: &mut World) -> bool {
    world.ticks(150).get(A).move_target.is_none()
}

fn strides(world: &mut World, count: usize) -> Vec<i32> {
    let mut stride = || {
        let before = world.get(A).origin.x;
        whole(world.ticks(1).get(A).origin.x - before)
    };
    (0..count).map(|_| stride()).collect()
}

#[test]
fn the_stock_classes_are_sound_and_the_soldier_has_its_speeds() {
    let bestiary = Bestiary::stock(Rulings::Page);
    assert_eq!(bestiary.classes().map(Class::check).collect::<Vec<_>>(), vec![Ok(()); 25]);
    let soldier = bestiary.get("monster_soldier").unwrap();
    let speed = |activity, variant: usize, count: usize| {
        let animation = &soldier.moves(activity)[variant];
        let frames = &animation.frames[animation.loop_from..][..count];
        whole(
            frames.iter().map(|frame| frame.distance * soldier.scale).sum::<f64>() * 10.0
                / count as f64,
        )
    };
    assert_eq!(
        [speed(Activity::Walk, 0, 10), speed(Activity::Walk, 1, 10), speed(Activity::Run, 0, 6)],
        [35, 65, 146]
    );
}

#[test]
fn the_soldier_walks_the_page_s_ten_frames_and_loops() {
    let sketch =
        Sketch::floor().monster("soldier", "target=a", 0, 0).corner("targetname=a", 400, 0);
    let sketch = sketch.tweak("monster_soldier", |class| {
        class.scale = 1.0;
        class.moves[Activity::Walk as usize].truncate(1);
    });
    assert_eq!(strides(&mut sketch.start(), 12), [3, 6, 2, 2, 2, 1, 6, 5, 3, -1, 3, 6]);
}

#[test]
fn a_constant_speed_class_goes_8_or_10_toward_a_far_enemy() {
    let mut world = patrol(Sketch::floor())
        .tweak("monster_gunner", |class| class.traits = Traits::CONSTANT_SPEED)
        .start();
    assert_eq!(strides(&mut world, 2), [8, 8]);
    world.visitor(1040, 0);
    assert_eq!(strides(&mut world, 5), [8, 10, 10, 8, 8]);
}

#[test]
fn a_held_frame_goes_nowhere_and_inert_flags_change_nothing() {
    let mut world = patrol(Sketch::floor()).start();
    let frame = world.ticks(2).get(A).animation.frame;
    assert_eq!(strides(world.flag(A, AiFlags::HOLD_FRAME), 2), [0, 0]);
    assert_eq!(world.get(A).animation.frame, frame);
    assert_eq!(strides(world.flag(A, AiFlags::INERT), 2), [5, 5]);
    for (bit, (flag, name, effect)) in AiFlags::described().enumerate() {
        assert_eq!(
            (flag.bits(), AiFlags::from_name(name), World::FLAGS[bit]),
            (1 << bit, Some(flag), name)
        );
        assert_eq!(effect.starts_with("Inert"), AiFlags::INERT.contains(flag));
    }
}

#[test]
fn it_arrives_within_26_waits_at_that_corner_and_stands_at_the_last() {
    let sketch = Sketch::floor().monster("gunner", "target=a angle=90", 0, 0);
    let mut world = sketch
        .corner("targetname=a target=b wait=2", 101, 0)
        .corner("targetname=b wait=-1", 300, 0)
        .start();
    assert_eq!(world.get(A).yaw.to_string(), "0°");
    assert_eq!(world.until(|world| world.get(A).move_target == Some(C)), 15);
    assert_eq!(world.status(world.get(A)).to_string(), "waiting at a corner for another 1.9 s");
    assert_eq!(world.until(|world| world.get(A).origin.x > 75.0), 22);
    assert!(arrives(&mut world));
    assert_eq!(world.status(world.get(A)).to_string(), "standing at the end of its path");
}

#[test]
fn a_corner_is_touched_from_34_below_to_42_above() {
    let touched = [-35, -33, 42, 43].map(|above| {
        let sketch = Sketch::floor().monster("gunner", "target=a", 0, 0);
        arrives(&mut sketch.point("path_corner", "targetname=a", [100, 0, 24 + above]).start())
    });
    assert_eq!(touched, [false, true, true, false]);
}

#[test]
fn corners_of_one_name_are_branches_and_a_teleport_corner_moves_it() {
    let forked = patrol(Sketch::floor()).corner("targetname=a", 0, 400);
    let picks: std::collections::BTreeSet<_> =
        (0..16).map(|seed| forked.seeded(seed).get(A).move_target).collect();
    assert_eq!(picks, [Some(B), Some(C)].into());
    let sketch =
        Sketch::floor().monster("gunner", "target=a", 0, 0).corner("targetname=a target=b", 40, 0);
    let mut world = sketch
        .corner("targetname=b spawnflags=1 target=c", 900, 900)
        .corner("targetname=c", 0, 900)
        .start();
    world.until(|world| world.get(A).move_target == Some(ActorId(4)));
    assert_eq!(world.get(A).origin.to_string(), "900 900 40");
}

#[test]
fn a_patrol_resumes_when_its_enemy_is_gone() {
    let mut world = patrol(Sketch::floor()).start();
    let player = world.visitor(200, 600);
    assert_eq!(world.ticks(10).get(A).mode(), Mode::Combat);
    world.hurt(player, 200_000, None);
    assert!(arrives(&mut world));
}

#[test]
fn it_climbs_and_descends_18_but_not_19_and_nostep_only_1() {
    let up = |height| patrol(Sketch::floor().block([100, -2048, 0], [200, 2048, height])).start();
    assert_eq!([arrives(&mut up(18)), arrives(&mut up(19))], [true, false]);
    assert_eq!([1, 2].map(|height| arrives(up(height).flag(A, AiFlags::NOSTEP))), [true, false]);
    let island = Sketch::default()
        .block([-100, -2048, -16], [100, 2048, 0])
        .block([100, -2048, -40], [500, 2048, -19]);
    let mut world = patrol(island).start();
    assert!(!arrives(&mut world) && world.get(A).obstacle == Some(Obstacle::BadFooting));
}

#[test]
fn monster_clip_and_liquid_stop_it() {
    let across = |texture| {
        patrol(Sketch::floor().textured(texture, [100, -2048, 0], [200, 2048, 64])).start()
    };
    assert!(
        across("clip_mon").told(40).contains("monster clip brush 1 (sketch.map:11) is in the way")
    );
    assert_eq!(across("bluwter").ticks(40).get(A).obstacle, Some(Obstacle::Liquid));
    assert!(arrives(&mut across("hint")));
}

#[test]
fn a_blocked_step_is_followed_half_the_time_by_minus_45_then_plus_45() {
    let told = patrol(Sketch::floor().wall(17)).start().told(1000);
    let [skipped, tried] =
        ["did not try a sidestep", "All three directions"].map(|it| told.matches(it).count());
    assert!(skipped + tried == 1000 && (450..550).contains(&tried));
    // A post on one side leaves only the other open.
    for (post, side) in [([[20, 14, 0], [24, 18, 64]], -4), ([[20, -18, 0], [24, -14, 64]], 4)] {
        let mut world =
            patrol(Sketch::floor().block(post[0], post[1]).block(
                [-8, post[0][1].signum() * 19 - 1, 0],
                [8, post[0][1].signum() * 19 + 1, 64],
            ))
            .start();
        world.until(|world| world.get(A).origin.y != 0.0);
        assert_eq!(
            (whole(world.get(A).origin.y), world.get(A).yaw.to_string()),
            (side, "0°".into())
        );
    }
    let mut either = patrol(Sketch::floor().wall(20)).start();
    either.until(|world| world.get(A).origin.y != 0.0);
    assert!(either.get(A).origin.y < 0.0);
}

#[test]
fn a_dying_monster_is_in_the_way_and_a_corpse_is_not() {
    let mut world = patrol(Sketch::floor()).monster("gunner", "", 33, 0).start();
    world.hurt(C, 175, None);
    assert_eq!(world.ticks(10).get(A).obstacle, Some(Obstacle::Solid(Blocker::Body(C))));
    assert_eq!(world.ticks(2).get(A).obstacle, None);
}

#[test]
fn a_walker_is_dropped_up_to_256_and_beyond_that_falls_at_800() {
    let from = |z| Sketch::floor().point("monster_gunner", "", [0, 0, z]).start();
    assert_eq!(whole(from(278).get(A).origin.z), 24);
    let mut high = from(400);
    assert_eq!(
        [0, 1, 1, 20].map(|ticks| whole(high.ticks(ticks).get(A).origin.z)),
        [401, 393, 377, 24]
    );
}

#[test]
fn a_flyer_keeps_its_height_until_it_has_an_enemy_and_a_swimmer_keeps_to_water() {
    let mut world = Sketch::floor()
        .point("monster_flyer", "target=a", [0, 0, 200])
        .corner("targetname=a", 400, 0)
        .start();
    assert_eq!(whole(world.ticks(20).get(A).origin.z), 200);
    world.visitor(1900, 0);
    assert!((54..=64).contains(&whole(world.ticks(40).get(A).origin.z)));
    let pool = Sketch::floor().textured("bluwter", [-100, -2048, 0], [100, 2048, 100]);
    let mut world =
        pool.monster("flipper", "target=a", 0, 0).corner("targetname=a", 400, 0).start();
    assert_eq!(world.ticks(60).get(A).obstacle, Some(Obstacle::Dry));
}

#[test]
fn without_brushes_a_patrol_walks_an_open_floor() {
    let mut world = patrol(Sketch::default()).start();
    assert!(arrives(&mut world) && world.notes().iter().any(|note| note.contains("no brushes")));
}
