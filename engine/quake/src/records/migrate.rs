//! From format version 1 to version 2. A level saved then ran by the page's rules, and keeps them.

use watchpost_core::wpsave::{Loaded, Migrated, v1::Turn};

use super::{v1, v2};
use crate::sim::rules::BREATH_TICKS;

fn monster(old: v1::Monster, now: Turn) -> v2::Monster {
    let physics = v2::Physics {
        velocity: vec![0.0, 0.0, 0.0 - f64::from(old.fall_speed)],
        on_ground: false,
        may_step_off: false,
        depth: v2::Depth::Dry,
        breath_ends: now.saturating_add(BREATH_TICKS),
        next_gasp: 0,
        next_burn: 0,
        last_harm: None,
    };
    v2::Monster {
        physics,
        detour_goal: None,
        strafes_left: false,
        id: old.id,
        life: old.life,
        origin: old.origin,
        yaw: old.yaw,
        ideal_yaw: old.ideal_yaw,
        health: old.health,
        flags: old.flags,
        attack_state: old.attack_state,
        animation: old.animation,
        enemy: old.enemy,
        move_target: old.move_target,
        has_combat_target: old.has_combat_target,
        last_sighting: old.last_sighting,
        alerted_by: old.alerted_by,
        timers: old.timers,
        transition: old.transition,
        obstacle: old.obstacle,
        last_moved: old.last_moved,
    }
}

fn state(old: v1::State) -> v2::State {
    let v1::Rules { rulings: v1::Rulings::Page, visibility_cache } = old.rules;
    v2::State {
        rules: v2::Rules { rulings: v2::Rulings::Page, visibility_cache },
        monsters: old.monsters.into_iter().map(|record| monster(record, old.now)).collect(),
        counts: Vec::new(),
        finder: None,
        trail: Vec::new(),
        now: old.now,
        cursor: old.cursor,
        actions: old.actions,
        rng: old.rng,
        players: old.players,
        next_player: old.next_player,
        sight_client: old.sight_client,
        noises: old.noises,
        bolts: old.bolts,
        doors: old.doors,
        firings: old.firings,
        marks: old.marks,
        rearm: old.rearm,
    }
}

impl Migrated for v2::World {
    type V1 = v1::World;
    type V2 = Self;

    fn from_v1(old: v1::World) -> Loaded<Self> {
        Ok(Self {
            level: old.level,
            skill: old.skill,
            classes: old.classes,
            state: state(old.state),
        })
    }

    fn from_v2(old: Self) -> Loaded<Self> {
        Ok(old)
    }
}

impl Migrated for v2::Edit {
    type V1 = v1::Edit;
    type V2 = Self;

    fn from_v1(old: v1::Edit) -> Loaded<Self> {
        Ok(old)
    }

    fn from_v2(old: Self) -> Loaded<Self> {
        Ok(old)
    }
}
