use watchpost_core::simulation::{ActorId, Simulation, Turn};

use super::sketch::{A, B, C, Sketch, at};
use crate::sim::{
    AiFlags, Edit,
    class::Activity,
    monster::{Cause, Mode},
    rules::Range,
};

fn guard() -> Sketch {
    Sketch::floor().monster("gunner", "", 0, 0)
}

fn notices(sketch: &Sketch, x: i32, y: i32) -> bool {
    let mut world = sketch.start();
    world.visitor(x, y);
    world.ticks(1).get(A).foe().is_some()
}

#[test]
fn range_classes_end_at_80_500_and_1000() {
    let names =
        [79.9, 80.0, 499.9, 500.0, 999.9, 1000.0].map(|distance| Range::of(distance).name());
    assert_eq!(names, ["MELEE", "NEAR", "NEAR", "MID", "MID", "FAR"]);
}

#[test]
fn the_view_is_180_degrees_and_of_any_length() {
    let seen = [(2000, 0), (1, 300), (0, 300), (-40, 0)].map(|(x, y)| notices(&guard(), x, y));
    assert_eq!(seen, [true, true, false, false]);
}

#[test]
fn the_drawn_view_ends_at_walls() {
    let view = guard().wall(100).start().field_of_view(A);
    assert_eq!(view[view.len() / 2].to_string(), "100 0 49");
    assert!(view[1].x.abs() < 1.0 && view[1].y < -2000.0);
}

#[test]
fn walls_and_lava_block_sight_but_water_and_clip_do_not() {
    let through =
        |texture| notices(&guard().textured(texture, [100, -64, 0], [116, 64, 128]), 300, 0);
    assert_eq!(["wall", "lava1", "bluwter", "clip"].map(through), [false, false, true, true]);
}

#[test]
fn find_target_tests_notarget_then_sight_then_facing() {
    let mut world = guard().start();
    assert!(world.told(1).contains("there is no player"));
    let player = world.visitor(-200, 0);
    let told = world.told(1);
    let order = ["Targetable? Yes", "Visible? Yes", "In front? No: 180°"]
        .map(|test| told.find(test).unwrap());
    assert!(order.is_sorted());
    world.shift(player, 200, 0);
    world.make(Edit::Notarget { player, on: true });
    assert!(world.told(1).contains("Targetable? No"));
    assert!(world.told(1).contains("every player is dead or notarget"));
    assert_eq!(world.get(A).mode(), Mode::Idle);
}

#[test]
fn the_sight_client_rotates_past_the_dead_and_notarget() {
    let mut world = Sketch::floor().start();
    let [first, hidden, dead, last] = [0, 100, 200, 300].map(|x| world.visitor(x, 0));
    world.make(Edit::Notarget { player: hidden, on: true });
    world.hurt(dead, 200_000, None);
    assert_eq!([(); 3].map(|()| world.ticks(1).state().sight_client.unwrap()), [last, first, last]);
}

#[test]
fn found_target_remembers_the_sighting_and_a_disguise_only_mutes_it() {
    for disguised in [false, true] {
        let mut world = guard().monster("gunner", "angle=180", -100, 0).start();
        let player = world.ticks(3).visitor(300, 300);
        world.make(Edit::Disguise { player, on: disguised });
        assert_eq!(world.told(1).contains("sight sound"), !disguised);
        let monster = world.get(A);
        assert_eq!(monster.last_sighting, Some(world.player(player).unwrap().origin));
        assert_eq!((monster.timers.trail, monster.timers.search), (Turn(3), Turn(53)));
        assert_eq!(
            (monster.animation.activity, monster.ideal_yaw.to_string()),
            (Activity::Run, "45°".into())
        );
        assert_eq!((monster.transition.cause, world.get(B).foe()), (Cause::Saw, Some(player)));
    }
}

#[test]
fn an_alert_reaches_512_through_walls_and_chains() {
    let behind = |sketch: Sketch, x| sketch.monster("gunner", "angle=180", x, 0);
    let mut world = [-512, -1024, -1537].into_iter().fold(guard().wall(-100), behind).start();
    world.visitor(300, 0);
    world.step(&mut watchpost_core::explanation::Log::default());
    assert_eq!([B, C, ActorId(4)].map(|id| world.get(id).alerted_by), [Some(A), Some(B), None]);
}

#[test]
fn an_alert_skips_the_dead_the_unspawned_the_friendly_and_the_ambush() {
    let others =
        [("", 0), ("spawnflags=2", 50), ("", 100), ("spawnflags=1", 150), ("spawnflags=4", 200)];
    let sketch = others
        .into_iter()
        .fold(guard().wall(-100), |sketch, (keys, y)| sketch.monster("gunner", keys, -200, y));
    let mut world = sketch.start();
    world.hurt(B, 180, None);
    world.flag(ActorId(4), AiFlags::GOOD_GUY).visitor(300, 0);
    assert_eq!(world.ticks(1).monsters().filter(|(monster, _)| monster.enemy.is_some()).count(), 1);
}

#[test]
fn a_lost_enemy_is_sought_where_it_was_seen_for_8_seconds() {
    let mut world = Sketch::floor().wall(400).monster("berserk", "", 0, 0).start();
    let player = world.visitor(300, 0);
    world.ticks(2).shift(player, 600, 500);
    let monster = world.ticks(1).get(A);
    assert_eq!((monster.mode(), monster.flags.bits()), (Mode::Search, 0x18));
    let monster = world.ticks(79).get(A);
    assert!(monster.mode() == Mode::Search && monster.origin.distance(at([300, 0, 24])) < 20.0);
    let monster = world.ticks(1).get(A);
    assert_eq!(
        (monster.transition.cause, monster.transition.at, monster.enemy),
        (Cause::GaveUp, Turn(1 + 81), None)
    );
}

#[test]
fn the_visibility_cache_holds_for_five_ticks_when_it_is_on() {
    for (on, ticks) in [(false, 1), (true, 5)] {
        let mut world = guard().wall(400).start();
        world.make(Edit::VisibilityCache { on });
        let player = world.visitor(300, 0);
        world.ticks(2).shift(player, 600, 0);
        assert_eq!(world.until(|world| world.get(A).mode() == Mode::Search), ticks);
    }
}

#[test]
fn a_noise_carries_1000_through_walls_but_an_ambush_must_see_a_player_make_it() {
    let hears = |keys, x, own: bool| {
        let mut world = Sketch::floor().wall(100).monster("gunner", keys, 0, 0).start();
        let by = Some(world.visitor(1500, 0)).filter(|_| own);
        world.make(Edit::Noise { at: world.get(A).origin + at([x, 0, 0]), by });
        world.ticks(3).get(A).flags.contains(AiFlags::SOUND_TARGET)
    };
    assert_eq!([hears("", 1000, false), hears("", 1001, true)], [true, false]);
    assert_eq!(
        [(-200, true), (-200, false), (200, true)].map(|(x, own)| hears("spawnflags=1", x, own)),
        [true, false, false]
    );
}

#[test]
fn it_runs_to_within_64_of_a_noise_and_forgets_it_after_5_seconds() {
    let mut world = guard().start();
    world.make(Edit::Noise { at: at([300, 0, 24]), by: None });
    let monster = world.ticks(51).get(A);
    assert_eq!((monster.flags.bits(), monster.mode()), (0x7, Mode::Combat));
    assert!((236.0..251.0).contains(&monster.origin.x));
    let monster = world.ticks(1).get(A);
    assert_eq!((monster.flags.bits(), monster.transition.cause), (0, Cause::NoiseFaded));
}

#[test]
fn a_combat_point_comes_before_any_attack_and_may_hold_it_there() {
    let mut world = Sketch::floor()
        .monster("gunner", "target=p", 0, 0)
        .monster("gunner", "combattarget=p", 0, -100)
        .point("point_combat", "targetname=p target=q", [0, 200, 24])
        .point("point_combat", "targetname=q spawnflags=1", [0, 400, 24])
        .start();
    world.visitor(1500, 0);
    assert_eq!(world.ticks(1).get(A).flags, AiFlags::COMBAT_POINT);
    assert_eq!(
        world.get(B).flags,
        AiFlags::empty(),
        "the first to pick the point uses up its name"
    );
    assert!(world.told(1).contains("neither looks nor attacks"));
    world.until(|world| world.get(A).flags == AiFlags::STAND_GROUND);
    assert!(world.ticks(20).get(A).origin.distance(at([0, 400, 24])) <= 26.0);
}

#[test]
fn a_good_guy_neither_looks_nor_takes_offence() {
    let mut world = guard().start();
    let player = world.flag(A, AiFlags::GOOD_GUY).visitor(100, 0);
    world.hurt(A, 1, Some(player));
    assert_eq!(world.ticks(20).get(A).enemy, None);
}
