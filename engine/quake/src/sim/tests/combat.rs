use strum::IntoEnumIterator as _;
use watchpost_core::{explanation::Log, simulation::ActorId};

use super::sketch::{A, B, C, Sketch, at};
use crate::sim::{
    AiFlags, Deed, Edit, World,
    class::{Activity, OwnAttackCheck, Traits},
    monster::{AttackState, Cause, Life, Mode},
    rules::Skill,
    space::whole,
};

fn lone(kind: &str) -> Sketch {
    Sketch::floor().monster(kind, "", 0, 0)
}

/// The monster holds its ground and has just seen a player `x` ahead.
fn standoff(sketch: &Sketch, x: i32) -> (World, ActorId) {
    let mut world = sketch.start();
    let player = world.flag(A, AiFlags::STAND_GROUND).visitor(x, 0);
    world.ticks(1);
    (world, player)
}

#[test]
fn the_chance_of_an_attack_is_certain_then_40_then_20_then_none() {
    for (x, percent) in [(79, 100..=100), (80, 37..=43), (500, 17..=23), (1000, 0..=0)] {
        let told = standoff(&lone("gunner"), x).0.told(6000);
        let (checks, attacks) =
            (told.matches("Under 1000?").count(), told.matches("It chooses AS_MISSILE").count());
        assert!(percent.contains(&(attacks * 100 / checks)), "{attacks} in {checks} at {x}");
    }
}

#[test]
fn melee_is_chosen_under_80_by_those_that_have_it() {
    let (mut world, player) = standoff(&lone("berserk"), 79);
    assert_eq!(world.ticks(1).get(A).attack_state, AttackState::Melee);
    assert_eq!(world.ticks(1).get(A).attack_state, AttackState::Straight);
    assert_eq!(world.ticks(3).player(player).unwrap().health, 100_000 - 10);
    assert!(!standoff(&lone("berserk"), 80).0.told(100).contains("It chooses"));
    assert_eq!(AttackState::iter().map(AttackState::number).collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn a_preview_tells_an_attack_from_a_step_and_from_standing_still() {
    let outcome = |world: &World| world.preview(A, &mut Log::default()).unwrap().outcome;
    assert_eq!(outcome(&lone("berserk").start()), Deed::Stayed);

    let (mut near, _) = standoff(&lone("berserk"), 79);
    assert_eq!(outcome(near.ticks(1)), Deed::Attacked);

    let mut far = lone("berserk").start();
    far.visitor(400, 0);
    assert_eq!(outcome(far.ticks(3)), Deed::Stepped);
}

#[test]
fn a_class_s_own_check_comes_first_but_not_at_1000() {
    let keen = lone("gunner").tweak("monster_gunner", |class| {
        class.own_check = Some(OwnAttackCheck { within: 5000.0, percent: 100 });
    });
    let chosen = [999, 1000].map(|x| standoff(&keen, x).0.ticks(1).get(A).attack_state);
    assert_eq!(chosen, [AttackState::Missile, AttackState::Straight]);
}

#[test]
fn an_attack_waits_until_it_faces_within_45_degrees() {
    let (mut world, player) = standoff(&lone("gunner"), 60);
    world.ticks(1).shift(player, -60, 0);
    assert_eq!(world.until(|world| world.get(A).animation.activity == Activity::Attack), 7);
}

#[test]
fn a_monster_that_runs_holds_its_fire_for_a_second() {
    let mut world = lone("gunner").start();
    world.visitor(450, 0);
    assert!(!world.told(10).contains("Chance to fire?"));
    assert!(world.told(1).contains("Chance to fire?"));
}

#[test]
fn the_gunner_fires_on_the_third_of_five_frames_a_bolt_of_5_at_500() {
    let (mut world, player) = standoff(&lone("gunner"), 400);
    world.until(|world| !world.state().bolts.is_empty());
    assert_eq!(world.get(A).animation.frame, Some(2));
    let (bolt, eye) = (world.state().bolts[0], world.body(player).unwrap().eye());
    assert_eq!((bolt.damage, whole(bolt.velocity.length())), (5, 500));
    assert!((eye - bolt.origin).unit().unwrap().distance(bolt.velocity.unit().unwrap()) < 1e-9);
    assert_eq!((bolt.origin - bolt.velocity * 0.1).to_string(), "12 -8 34");
    assert_eq!(world.until(|world| world.get(A).animation.activity != Activity::Attack), 3);
    assert_eq!(world.ticks(4).player(player).unwrap().health, 100_000 - 5);
}

#[test]
fn a_burst_holds_its_frame_and_keeps_firing() {
    let (mut world, _) = standoff(&lone("soldier_ss"), 400);
    world.until(|world| world.get(A).flags.contains(AiFlags::HOLD_FRAME));
    assert_eq!(world.told(3).matches("it fires at").count(), 3);
    assert_eq!(world.get(A).animation.frame, Some(2));
    assert!(world.until(|world| world.get(A).animation.frame == Some(3)) <= 8);
}

#[test]
fn ai_charge_heads_for_a_seen_enemy_and_falls_back_to_the_last_sighting() {
    let sketch = lone("gunner").wall(500).tweak("monster_gunner", |class| {
        class.set_moves(Activity::Run, vec![Activity::Run.frames(&[0.0])]);
        class.set_moves(Activity::Attack, vec![Activity::Attack.frames(&[10.0; 9])]);
    });
    let mut world = sketch.start();
    let player = world.visitor(400, 0);
    world.until(|world| world.get(A).animation.activity == Activity::Attack);
    world.shift(player, 0, 400);
    assert_eq!(world.ticks(2).get(A).origin.to_string(), "0 20 24");
    world.shift(player, 900, 0);
    assert!(!world.told(2).contains("In sight?"));
    assert_eq!(world.get(A).origin.to_string(), "0 40 24");
}

#[test]
fn a_slider_goes_straight_on_unless_it_stands_its_ground() {
    let mut world =
        lone("berserk").tweak("monster_berserk", |class| class.traits = Traits::SLIDES).start();
    let player = world.visitor(600, 0);
    world.ticks(1).shift(player, 0, 600);
    assert_eq!(world.ticks(5).get(A).origin.to_string(), "96 0 24");
    assert_eq!(world.flag(A, AiFlags::STAND_GROUND).ticks(5).get(A).origin.to_string(), "96 0 24");
}

#[test]
fn a_turret_turns_and_fires_but_neither_moves_nor_falls() {
    let mut world = Sketch::floor().point("turret_driver", "", [0, 0, 100]).start();
    world.visitor(200, 200);
    assert!(world.told(30).contains("it fires at"));
    assert_eq!(
        (world.get(A).origin, world.get(A).yaw.to_string()),
        (at([0, 0, 100]), "45°".into())
    );
}

#[test]
fn a_dead_enemy_is_dropped_though_a_brutal_monster_goes_on_to_minus_80() {
    for (flags, health, kept) in
        [(AiFlags::empty(), 0, false), (AiFlags::BRUTAL, -79, true), (AiFlags::BRUTAL, -80, false)]
    {
        let (mut world, player) = standoff(&lone("gunner"), 1500);
        world.flag(A, flags).hurt(player, 100_000 - health, None);
        assert_eq!(world.ticks(1).get(A).enemy.is_some(), kept);
    }
}

#[test]
fn pain_interrupts_once_in_3_seconds_or_5_on_nightmare() {
    for (skill, cooldown) in [(Skill::Medium, 30), (Skill::Nightmare, 50)] {
        let mut sketch = lone("gunner");
        sketch.skill = skill;
        let mut world = sketch.start();
        assert!(world.hurt(A, 1, None).contains("IDLE to PAIN"));
        assert_eq!(world.ticks(6).get(A).transition.cause, Cause::Recovered);
        assert!(!world.ticks(cooldown - 7).hurt(A, 1, None).contains("pain sound"));
        assert!(world.ticks(1).hurt(A, 1, None).contains("pain sound"));
    }
}

#[test]
fn a_surprise_hit_is_doubled_and_makes_an_enemy_even_during_the_cooldown() {
    let mut world = lone("gunner").start();
    let player = world.visitor(-300, 0);
    world.hurt(A, 1, None);
    world.ticks(10).hurt(A, 10, Some(player));
    world.hurt(A, 10, Some(player));
    assert_eq!(
        (world.get(A).health, world.get(A).foe(), world.get(A).mode()),
        (175 - 31, Some(player), Mode::Combat)
    );
}

#[test]
fn a_ducked_monster_neither_flinches_nor_raises_the_alarm() {
    let mut world = lone("gunner").monster("gunner", "", 0, 100).start();
    let player = world.flag(A, AiFlags::DUCKED).visitor(-300, 0);
    assert!(!world.hurt(A, 1, Some(player)).contains("PAIN"));
    assert_eq!([A, B].map(|id| world.get(id).foe()), [Some(player), None]);
}

#[test]
fn monsters_fight_other_classes_but_not_their_own_or_tanks() {
    for (kind, fights) in [("soldier", true), ("gunner", false), ("tank", false), ("flyer", false)]
    {
        let mut world = lone("gunner").monster(kind, "", 900, 0).start();
        world.hurt(A, 1, Some(B));
        assert_eq!(world.get(A).foe() == Some(B), fights, "{kind}");
    }
}

#[test]
fn death_fires_targets_once_and_leaves_a_corpse_that_falls_and_can_be_gibbed() {
    let sketch = Sketch::floor().point("monster_hover", "target=next killtarget=old", [0, 0, 200]);
    let mut world = sketch
        .monster("soldier", "targetname=next spawnflags=2", 300, 0)
        .monster("soldier", "targetname=old", 600, 0)
        .start();
    assert!(world.hurt(A, 240 + 99, None).contains("fires monster_soldier #2"));
    assert_eq!(
        [A, B, C].map(|id| world.get(id).life),
        [Life::Dying, Life::Arriving, Life::Removed]
    );
    assert_eq!((world.ticks(15).get(A).life, whole(world.get(A).origin.z)), (Life::Corpse, 24));
    let told = world.hurt(A, 1, None);
    assert!(told.contains("2 bones, 4 pieces of meat and a head") && !told.contains("fires"));
    let again = Edit::Damage { target: A, amount: 1, by: None };
    assert!(
        watchpost_core::simulation::Simulation::apply(
            &mut world,
            &again,
            &mut watchpost_core::explanation::Log::default()
        )
        .is_err()
    );
}
