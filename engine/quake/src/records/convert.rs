//! Converts the parts of a level to and from the newest records.

use watchpost_core::{
    scenario::{Scenario, StepState, to_lua},
    stored_as, stored_enums, stored_newtypes, stored_structs,
    wpsave::{Loaded, Stored, WpsaveError},
};

use super::v3;
use crate::sim::{
    AiFlags, Edit, Level, State,
    class::{
        Action, Activity, Ai, Bestiary, Class, Ending, Frame, Locomotion, Move, OwnAttackCheck,
        Traits,
    },
    level::{Entity, Geometry, Model},
    monster::{
        Animation, AttackState, Cause, Depth, Enemy, Harm, Life, Mode, Monster, Noise, Obstacle,
        Physics, Timers, Transition,
    },
    play::{Casting, Play, PlayStep, PlayerPlan},
    rules::{Rules, Rulings, Skill},
    space::{Blocker, Bounds, Brush, BrushSource, Contents, Plane, Vec3, Yaw},
    state::{Bolt, DoorState, Extra, Finder, Firing, Marks, Player, TrailPoint},
    train::TrainState,
};

stored_newtypes!(Yaw(u16));

stored_as! {
    AiFlags as u32: |flags| flags.bits(), |bits| Some(Self::from_bits_retain(bits));
    Contents as u32: |contents| contents.bits(), |bits| Some(Self::from_bits_retain(bits));
    Marks as u8: |marks| marks.bits(), Self::from_bits;
    Traits as u8: |traits| traits.bits(), Self::from_bits;
    Skill as u8: |skill| *skill as u8, Self::from_number;
    Vec3 as Vec<f64>: |point| point.to_array().into(), |parts| {
        let parts: [f64; 3] = parts.try_into().ok()?;
        parts.iter().all(|part| part.is_finite()).then(|| parts.into())
    };
}

stored_as! {
    PlayStep as v3::Table: |step| to_lua(&step.fields), |text| {
        Self::read(&Scenario::read_step(&text).ok()?).ok()
    };
    PlayerPlan as v3::Table: |plan| to_lua(&plan.fields), |text| {
        Self::read(&Scenario::read_step(&text).ok()?).ok()
    };
}

impl<T: Stored<Record>, Record> Stored<Record> for Extra<T> {
    fn store(&self) -> Record {
        self.0.store()
    }

    fn load(record: Record) -> Loaded<Self> {
        T::load(record).map(Self)
    }
}

impl Stored<v3::Brush> for Brush {
    fn store(&self) -> v3::Brush {
        v3::Brush {
            planes: self.planes.store(),
            contents: self.contents.store(),
            source: self.source.store(),
        }
    }

    fn load(v3::Brush { planes, contents, source }: v3::Brush) -> Loaded<Self> {
        Self::from_sides(Stored::load(planes)?, Stored::load(contents)?, Stored::load(source)?)
            .ok_or_else(|| WpsaveError::impossible("brush"))
    }
}

impl Stored<Vec<v3::Class>> for Bestiary {
    fn store(&self) -> Vec<v3::Class> {
        self.classes().map(Class::store).collect()
    }

    fn load(records: Vec<v3::Class>) -> Loaded<Self> {
        let checked = |record| {
            let class = Class::load(record)?;
            class.check().map_err(|_| WpsaveError::impossible("monster class"))?;
            Ok(class)
        };
        records.into_iter().map(checked).collect()
    }
}

stored_structs! {
    v3;
    Level { file, entities, geometry, notes }
    Entity { pairs, line, omitted }
    Geometry { file, brushes, models }
    Model { brushes, anchor }
    Plane { normal, distance }
    Bounds { min, max }
    Class {
        name, health, gib_health, hull, view_height, yaw_speed, scale, locomotion, flags, traits,
        own_check, muzzle, bolt_damage, bolt_speed, melee_damage, moves,
    }
    OwnAttackCheck { within, percent }
    Move { frames, ending, loop_from }
    Frame { ai, distance, action }
    State {
        now, cursor, actions, rng, rules, monsters, players, next_player, sight_client, noises,
        bolts, doors, firings, marks, rearm, counts, finder, trail, trains, play,
    }
    TrainState { shift, corner, has_arrived, is_on, leaves }
    Play { player, steps, results, began }
    Casting { player, steps }
    Rules { rulings, visibility_cache }
    Monster {
        id, life, origin, yaw, ideal_yaw, physics, health, flags, attack_state, animation,
        enemy, move_target, has_combat_target, last_sighting, detour_goal, strafes_left,
        alerted_by, timers, transition, obstacle, last_moved,
    }
    Physics {
        velocity, on_ground, may_step_off, depth, breath_ends, next_gasp, next_burn, last_harm,
    }
    Finder { monster, at }
    TrailPoint { at, made }
    Animation { activity, variant, frame, next_frame }
    Timers { pause, search, trail, pain_debounce, attack_ready, next_look, burst_end }
    Transition { from, to, at, cause, other }
    Noise { at, made, by }
    Player { id, origin, yaw, fall_speed, health, notarget, disguised, walking_to, last_moved }
    Bolt { shooter, origin, velocity, damage, expires }
    DoorState { progress, opening, closes }
    Firing { due, source, on_arrival, activator }
}

stored_enums! {
    v3;
    BrushSource { Map { entity, index, line }, Bsp { index } }
    Activity { Stand, Walk, Run, Attack, Melee, Pain, Die }
    Ai { Stand, Walk, Run, Charge, Move }
    Action { Fire, Burst, Strike, FireOrStrike, MostlyRestart, Duck, Rise }
    Locomotion { Walk, Fly, Swim, Fixed }
    Ending { Loop, Resume, Corpse }
    Rulings { Page, Retail, Packs, Rerelease }
    StepState { Pending, Done, Failed(why), Stopped(why) }
    Depth { Dry, Feet, Waist, Head }
    Harm { Drowning, Stranding, Slime, Lava, Entity(id) }
    Life { Unspawned, Arriving, Alive, Dying, Corpse, Gibbed, Removed }
    Mode { Idle, Search, Combat, Pain, Death }
    AttackState { Straight, Sliding, Melee, Missile }
    Enemy { Actor(id), Noise(noise) }
    Cause {
        Spawned, Saw, Heard, Alerted, Triggered, Hurt, LostSight, SawAgain, GaveUp, EnemyGone,
        NoiseFaded, Recovered, Killed, Gibbed, Edited,
    }
    Edit {
        AddPlayer { at }, RemovePlayer { player }, Place { actor, at }, Walk { player, to },
        Notarget { player, on }, Disguise { player, on }, Noise { at, by },
        Damage { target, amount, by }, Health { actor, health }, Flags { monster, flags },
        Fire { entity, by }, VisibilityCache { on }, Play(casting),
    }
    Obstacle { Solid(blocker), Embedded(blocker), Ledge, BadFooting, Liquid, Dry, MidAir }
    Blocker { Brush { index, owner }, Body(id) }
}
