//! Doors and lifts: how far each slides or swings, and who may open it.

use watchpost_core::simulation::ActorId;

use super::{
    level::{Entity, Level},
    rules::{FRAME_SECONDS, ticks},
    space::{Bounds, Swing, Vec3},
};

/// A door's field stands out this far from its brushes, the game's margins included.
const FIELD: Vec3 = Vec3::new(63.0, 63.0, 3.0);

const START_OPEN: i32 = 1;
const REVERSE: i32 = 2;
const CRUSHER: i32 = 4;
const NO_MONSTER: i32 = 8;
const TOGGLE: i32 = 32;
const X_AXIS: i32 = 64;
const Y_AXIS: i32 = 128;

/// Where a brush is, from where its file gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub offset: Vec3,
    /// The swing is made after the offset.
    pub swing: Option<Swing>,
}

impl Pose {
    pub fn place(self, point: Vec3) -> Vec3 {
        let shifted = point + self.offset;
        self.swing.map_or(shifted, |swing| swing.carry(shifted))
    }
}

/// A door's whole way, from shut to open as it was drawn.
#[derive(Clone, Copy, Debug)]
pub enum Travel {
    Slide(Vec3),
    Swing(Swing),
}

/// The fixed properties of a door.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a key or a spawnflag")]
pub struct Door {
    pub id: ActorId,
    pub travel: Travel,
    pub travel_ticks: u64,
    /// It starts at the far end of its way, and "opens" back to where it was drawn.
    pub starts_open: bool,
    pub when_open: WhenOpen,
    /// The index of the first door of its team, whose keys count for them all.
    pub leader: usize,
    /// Where someone must stand to open it. Only a leader that opens by itself has one.
    pub field: Option<Bounds>,
    pub opens_for_monsters: bool,
    /// What it does each tick to whoever blocks it.
    pub damage: i32,
    /// It goes back when it is blocked.
    pub yields: bool,
    /// A lift is shut at the bottom of its way, and open at the top.
    pub is_lift: bool,
    /// It is a lift that stays at the top until it is fired.
    pub waits_at_top: bool,
}

/// What a door does once it has opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenOpen {
    ClosesAfter(u64),
    /// It closes when it is next used.
    Toggles,
    Stays,
}

/// How far a door or button slides, and which way. The game takes a model for 1 larger on each side.
pub(super) fn slide(entity: &Entity, drawn: Bounds, usual_lip: i32) -> Vec3 {
    let direction = entity.direction();
    let size = drawn.grown(Vec3::splat(1.0)).size();
    let span = direction.zip(size, |part, size| part.abs() * size).dot(Vec3::splat(1.0));
    direction * (span - f64::from(entity.integer_or("lip", usual_lip)))
}

/// How far a lift rises. It is drawn at the top.
pub(super) fn lift_travel(entity: &Entity, drawn: Bounds) -> Vec3 {
    let usual_lip = if entity.classname() == "func_plat" { 8 } else { 0 };
    let travel = drawn.size().z + 2.0 - f64::from(entity.integer_or("lip", usual_lip));
    Vec3::up(entity.number_or("height", travel))
}

fn swing(entity: &Entity) -> Swing {
    let [x, y, z] = Vec3::AXES;
    let axis = match (entity.has_spawnflag(X_AXIS), entity.has_spawnflag(Y_AXIS)) {
        (true, _) => x,
        (false, true) => y,
        (false, false) => z,
    };
    let degrees = f64::from(entity.integer_or("distance", 90));
    let degrees = if entity.has_spawnflag(REVERSE) { -degrees } else { degrees };
    Swing { pivot: entity.origin(), axis, degrees }
}

impl Door {
    /// Adds a door to those of the level, and to its team's field.
    pub(super) fn hang(
        level: &Level,
        id: ActorId,
        entity: &Entity,
        drawn: Bounds,
        doors: &mut Vec<Self>,
    ) {
        let travel = if entity.classname() == "func_door" {
            Travel::Slide(slide(entity, drawn, 8))
        } else {
            Travel::Swing(swing(entity))
        };
        let starts_open = entity.has_spawnflag(START_OPEN);
        let (distance, start) = match travel {
            Travel::Slide(slide) if starts_open => (slide.length(), drawn.at(slide)),
            Travel::Slide(slide) => (slide.length(), drawn),
            Travel::Swing(swing) => (swing.degrees.abs(), drawn),
        };
        let seconds = distance / entity.number_or("speed", 100.0).abs();
        let team = entity.text("team");
        let is_teammate =
            |door: &Self| level.entity(door.id).is_some_and(|other| other.text("team") == team);
        let leader = team.and_then(|_| doors.iter().position(is_teammate)).unwrap_or(doors.len());
        let reach = start.grown(FIELD);
        if let Some(field) = doors.get_mut(leader).and_then(|door| door.field.as_mut()) {
            *field = field.union(reach);
        }
        let is_automatic = entity.text("targetname").is_none() && entity.integer("health") == 0;
        let wait = entity.number_or("wait", 3.0);
        let when_open = match wait {
            _ if entity.has_spawnflag(TOGGLE) => WhenOpen::Toggles,
            ..0.0 => WhenOpen::Stays,
            _ => WhenOpen::ClosesAfter(ticks(wait)),
        };
        doors.push(Self {
            id,
            travel,
            travel_ticks: ticks(seconds + FRAME_SECONDS * 0.49).max(1),
            starts_open,
            when_open,
            leader,
            field: (is_automatic && leader == doors.len()).then_some(reach),
            opens_for_monsters: !entity.has_spawnflag(NO_MONSTER),
            damage: entity.integer_or("dmg", 2),
            yields: wait >= 0.0 && !entity.has_spawnflag(CRUSHER),
            is_lift: false,
            waits_at_top: false,
        });
    }

    /// A lift, which is to have this index among the doors.
    pub(super) fn lift(id: ActorId, entity: &Entity, drawn: Bounds, index: usize) -> Self {
        const LOW_TRIGGER: i32 = 1;
        const STARTS_AT_TOP: i32 = 4;
        let rise = lift_travel(entity, drawn);
        // Its field is over its middle, from its floor at the bottom to just over that at the top.
        let inset = (drawn.size() * 0.5).zip(Vec3::splat(25.0), f64::min).with_z(0.0);
        let mut field = drawn.grown(-inset);
        field.min.z = drawn.max.z - rise.z;
        field.max.z =
            8.0 + if entity.has_spawnflag(LOW_TRIGGER) { field.min.z } else { drawn.max.z };
        let seconds = rise.length() / entity.number_or("speed", 200.0).abs();
        Self {
            id,
            travel: Travel::Slide(rise),
            travel_ticks: ticks(seconds + FRAME_SECONDS * 0.49).max(1),
            starts_open: false,
            when_open: WhenOpen::ClosesAfter(ticks(3.0)),
            leader: index,
            field: Some(field),
            opens_for_monsters: false,
            damage: entity.integer_or("dmg", 2),
            yields: true,
            is_lift: true,
            waits_at_top: entity.text("targetname").is_some()
                || entity.classname() == "func_plat2" && entity.has_spawnflag(STARTS_AT_TOP),
        }
    }

    /// `None` if it stays open.
    pub(crate) fn wait_ticks(&self) -> Option<u64> {
        if let WhenOpen::ClosesAfter(wait) = self.when_open { Some(wait) } else { None }
    }

    /// Where it is after `progress` ticks of opening, given where it is when shut.
    pub fn pose(&self, offset: Vec3, progress: u64) -> Pose {
        let share = progress.min(self.travel_ticks) as f64 / self.travel_ticks as f64;
        let share = if self.starts_open { 1.0 - share } else { share };
        match self.travel {
            Travel::Slide(slide) => Pose { offset: offset + slide * share, swing: None },
            Travel::Swing(swing) => {
                let swing = Swing { degrees: swing.degrees * share, ..swing };
                Pose { offset, swing: (share > 0.0).then_some(swing) }
            }
        }
    }

    /// Everywhere that a part of it can come to.
    pub(super) fn sweep(&self, shut: Bounds) -> Bounds {
        match self.travel {
            Travel::Slide(slide) => shut.union(shut.at(slide)),
            Travel::Swing(Swing { pivot, .. }) => {
                let furthest =
                    (shut.min - pivot).zip(shut.max - pivot, |a, b| a.abs().max(b.abs()));
                // A box is turned along with the door, so its corners reach further too.
                Bounds::POINT.at(pivot).grown(Vec3::splat(furthest.length() + 32.0))
            }
        }
    }
}
