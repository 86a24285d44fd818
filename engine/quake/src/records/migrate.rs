//! From the earlier format versions to the newest. A level of version 1 ran by the page's rules, and keeps them.

use watchpost_core::wpsave::{Loaded, Migrated, reread, v1::Turn};

use super::{v1, v2, v3};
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

fn state_from_v2(old: v2::State) -> Loaded<v3::State> {
    Ok(v3::State {
        rules: reread(&old.rules)?,
        trains: Vec::new(),
        play: None,
        now: old.now,
        cursor: old.cursor,
        actions: old.actions,
        rng: old.rng,
        monsters: old.monsters,
        players: old.players,
        next_player: old.next_player,
        sight_client: old.sight_client,
        noises: old.noises,
        bolts: old.bolts,
        doors: old.doors,
        firings: old.firings,
        marks: old.marks,
        rearm: old.rearm,
        counts: old.counts,
        finder: old.finder,
        trail: old.trail,
    })
}

impl Migrated for v3::World {
    type V1 = v1::World;
    type V2 = v2::World;

    fn from_v1(v1::World { level, skill, classes, state: old }: v1::World) -> Loaded<Self> {
        Self::from_v2(v2::World { level, skill, classes, state: state(old) })
    }

    fn from_v2(v2::World { level, skill, classes, state }: v2::World) -> Loaded<Self> {
        Ok(Self { level, skill, classes, state: state_from_v2(state)?, is_migrated: true })
    }
}

impl Migrated for v3::Edit {
    type V1 = v1::Edit;
    type V2 = v1::Edit;

    fn from_v1(old: v1::Edit) -> Loaded<Self> {
        reread(&old)
    }

    fn from_v2(old: v1::Edit) -> Loaded<Self> {
        reread(&old)
    }
}
