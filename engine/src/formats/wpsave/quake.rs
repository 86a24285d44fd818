//! The records of a Quake 2 level. A save holds the brushes and the classes, and needs no other file.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use super::{
    WpsaveError,
    stored::{Loaded, RecordOf, Stored, choices, newtypes, records, stored_as},
};
use crate::{
    name::Name,
    quake::{
        AiFlags, Edit, Level, Scene, State, World,
        class::{
            Action, Activity, Ai, Bestiary, Class, Ending, Frame, Locomotion, Move, OwnAttackCheck,
            Traits,
        },
        level::{Entity, Geometry, Model},
        monster::{
            Animation, AttackState, Cause, Enemy, Life, Mode, Monster, Noise, Obstacle, Timers,
            Transition,
        },
        rules::{Rules, Rulings, Skill},
        space::{Blocker, Bounds, Brush, BrushSource, Contents, Plane, Vec3, Yaw},
        state::{Bolt, DoorState, Firing, Marks, Player},
    },
    rng::Rng,
    simulation::{ActorId, Turn},
};

newtypes!(Yaw(u16));

stored_as! {
    AiFlags as u32: |it| it.bits(), |bits| Some(Self::from_bits_retain(bits));
    Contents as u32: |it| it.bits(), |bits| Some(Self::from_bits_retain(bits));
    Marks as u8: |it| it.bits(), Self::from_bits;
    Traits as u8: |it| it.bits(), Self::from_bits;
    Skill as u8: |it| *it as u8, Self::from_number;
    Vec3 as [f64; 3]: |it| it.to_array(), |parts| parts.iter().all(|part| part.is_finite()).then(|| parts.into());
    Brush as (Vec<Plane>, (Contents, BrushSource)): |it| (it.planes.clone(), (it.contents, it.source)),
        |(planes, (contents, source))| Self::from_sides(planes, contents, source);
    Bestiary as Vec<Class>: |it| it.classes().cloned().collect(),
        |classes| classes.into_iter().map(|class| class.check().ok().map(|()| class)).collect();
}

records! {
    Level { file: Name, entities: Vec<Entity>, geometry: Option<Geometry>, notes: Vec<String> }
    Entity { pairs: Vec<(Name, Name)>, line: u32, omitted: bool }
    Geometry { file: Name, brushes: Vec<Brush>, models: Vec<Model> }
    Model { brushes: Range<usize>, anchor: Vec3 }
    Range<usize> { start: usize, end: usize }
    Plane { normal: Vec3, distance: f64 }
    Bounds { min: Vec3, max: Vec3 }

    Class {
        name: Name, health: i32, gib_health: i32, hull: Bounds, view_height: f64, yaw_speed: f64, scale: f64,
        locomotion: Locomotion, flags: AiFlags, traits: Traits, own_check: Option<OwnAttackCheck>, muzzle: Vec3,
        bolt_damage: i32, bolt_speed: f64, melee_damage: i32, moves: [Vec<Move>; 7],
    }
    OwnAttackCheck { within: f64, percent: i64 }
    Move { frames: Vec<Frame>, ending: Ending, loop_from: usize }
    Frame { ai: Ai, distance: f64, action: Option<Action> }

    State {
        now: Turn, cursor: usize, actions: u64, rng: Rng, rules: Rules, monsters: Vec<Monster>,
        players: Vec<Player>, next_player: ActorId, sight_client: Option<ActorId>, noises: Vec<Noise>,
        bolts: Vec<Bolt>, doors: Vec<DoorState>, firings: Vec<Firing>, marks: BTreeMap<ActorId, Marks>,
        rearm: BTreeMap<ActorId, Turn>,
    }
    Rules { rulings: Rulings, visibility_cache: bool }
    Monster {
        id: ActorId, life: Life, origin: Vec3, yaw: Yaw, ideal_yaw: Yaw, fall_speed: u16, health: i32,
        flags: AiFlags, attack_state: AttackState, animation: Animation, enemy: Option<Enemy>,
        move_target: Option<ActorId>, has_combat_target: bool, last_sighting: Option<Vec3>,
        alerted_by: Option<ActorId>, timers: Timers, transition: Transition, obstacle: Option<Obstacle>,
        last_moved: Turn,
    }
    Animation { activity: Activity, variant: usize, frame: Option<usize>, next_frame: Option<usize> }
    Timers {
        pause: Option<Turn>, search: Turn, trail: Turn, pain_debounce: Turn, attack_ready: Turn,
        next_look: Turn, burst_end: Turn,
    }
    Transition { from: Mode, to: Mode, at: Turn, cause: Cause, other: Option<ActorId> }
    Noise { at: Vec3, made: Turn, by: Option<ActorId> }
    Player {
        id: ActorId, origin: Vec3, yaw: Yaw, fall_speed: u16, health: i32, notarget: bool, disguised: bool,
        walking_to: Option<Vec3>, last_moved: Turn,
    }
    Bolt { shooter: ActorId, origin: Vec3, velocity: Vec3, damage: i32, expires: Turn }
    DoorState { progress: u64, opening: bool, closes: Option<Turn> }
    Firing { due: Turn, source: ActorId, on_arrival: bool, activator: Option<ActorId> }
}

choices! {
    BrushSource { Map { entity: u32, index: u32, line: u32 }, Bsp { index: u32 } }
    Activity { Stand, Walk, Run, Attack, Melee, Pain, Die }
    Ai { Stand, Walk, Run, Charge, Move }
    Action { Fire, Burst, Strike, FireOrStrike, MostlyRestart, Duck, Rise }
    Locomotion { Walk, Fly, Swim, Fixed }
    Ending { Loop, Resume, Corpse }
    Rulings { Page }
    Life { Unspawned, Arriving, Alive, Dying, Corpse, Gibbed, Removed }
    Mode { Idle, Search, Combat, Pain, Death }
    AttackState { Straight, Sliding, Melee, Missile }
    Enemy { Actor(id: ActorId), Noise(noise: Noise) }
    Cause {
        Spawned, Saw, Heard, Alerted, Triggered, Hurt, LostSight, SawAgain, GaveUp, EnemyGone, NoiseFaded,
        Recovered, Killed, Gibbed, Edited,
    }
    Edit {
        AddPlayer { at: Vec3 }, RemovePlayer { player: ActorId }, Place { actor: ActorId, at: Vec3 },
        Walk { player: ActorId, to: Vec3 }, Notarget { player: ActorId, on: bool },
        Disguise { player: ActorId, on: bool }, Noise { at: Vec3, by: Option<ActorId> },
        Damage { target: ActorId, amount: i32, by: Option<ActorId> }, Health { actor: ActorId, health: i32 },
        Flags { monster: ActorId, flags: AiFlags }, Fire { entity: ActorId, by: Option<ActorId> },
        VisibilityCache { on: bool },
    }
    Obstacle { Solid(blocker: Blocker), Embedded(blocker: Blocker), Ledge, BadFooting, Liquid, Dry, MidAir }
    Blocker { Brush { index: u32, owner: ActorId }, Body(id: ActorId) }
}

impl Stored for World {
    type Record = (RecordOf<Level>, RecordOf<Skill>, RecordOf<Bestiary>, RecordOf<State>);

    fn store(&self) -> Self::Record {
        let scene = self.scene();
        (
            Level::store(&scene.level),
            scene.skill.store(),
            scene.bestiary.store(),
            self.state().store(),
        )
    }

    fn load((level, skill, bestiary, state): Self::Record) -> Loaded<Self> {
        let level = Level::load(level)?;
        let mut models = level.geometry.iter().flat_map(|geometry| &geometry.models);
        if models.any(|model| model.brushes.end > level.brushes().len()) {
            return Err(WpsaveError::damaged("a model has brushes that its level lacks"));
        }
        let scene = Scene::new(Arc::new(level), Skill::load(skill)?, Bestiary::load(bestiary)?);
        Self::resume(Arc::new(scene), State::load(state)?).map_err(WpsaveError::damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        explanation::Log,
        formats::wpsave::Save,
        quake::tests::sketch::{A, Sketch, at},
        simulation::Simulation,
        timeline::Timeline,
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
            let bytes = Save::from(world.clone()).to_bytes().unwrap();
            let Ok(Save::Quake(mut loaded)) = Save::from_bytes(&bytes) else { panic!("a level") };
            assert_eq!(
                (&loaded.scene().level, loaded.state()),
                (&world.scene().level, world.state())
            );
            assert_eq!(loaded.ticks(50).state_hash(), world.clone().ticks(50).state_hash());
        }
    }

    #[test]
    fn a_state_that_does_not_fit_its_level_is_refused() {
        let world = skirmish();
        let mut state = world.snapshot();
        state.monsters[0].animation.frame = Some(9999);
        let (level, skill, bestiary, _) = world.store();
        assert!(World::load((level, skill, bestiary, state.store())).is_err());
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
}
