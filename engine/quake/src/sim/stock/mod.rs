//! The game's monsters, as figures.
//!
//! Under the retail rules each class stands, walks and runs by its own frames. Under the page's, only
//! the soldiers do, and the others move at their average speeds. All but the soldiers share the
//! page's five-frame attack.

mod frames;
mod later;

use super::{
    class::{Action, Activity, Class, Ending, Locomotion, Move, Traits},
    flags::AiFlags,
    rules::{FRAME_SECONDS, Rulings},
    space::{Bounds, Vec3},
};

/// Named like monsters, but scenery.
pub(super) const PROPS: [&str; 3] =
    ["monster_commander_body", "monster_boss3_stand", "monster_tank_stand"];

const MELEE: &[Activity] = &[Activity::Melee];
const RANGED: &[Activity] = &[Activity::Attack];
const BOTH: &[Activity] = &[Activity::Melee, Activity::Attack];

/// Name, health and gib health, box (half width, bottom, top), units a second (walk, run), attacks.
type Row = (&'static str, [i32; 2], [i16; 3], [u8; 2], &'static [Activity]);

const WALKERS: [Row; 17] = [
    ("monster_infantry", [100, -40], [16, -24, 32], [45, 144], RANGED),
    ("monster_gunner", [175, -70], [16, -24, 32], [50, 139], RANGED),
    ("monster_berserk", [240, -60], [16, -24, 32], [61, 192], MELEE),
    ("monster_brain", [300, -150], [16, -24, 32], [20, 23], MELEE),
    ("monster_chick", [175, -70], [16, 0, 56], [75, 75], BOTH),
    ("monster_parasite", [175, -50], [16, -24, 24], [254, 254], RANGED),
    ("monster_medic", [300, -130], [24, -24, 32], [93, 248], RANGED),
    ("monster_mutant", [300, -120], [32, -24, 48], [75, 227], BOTH),
    ("monster_gladiator", [400, -175], [32, -24, 64], [55, 162], BOTH),
    ("monster_tank", [750, -200], [32, -16, 72], [47, 47], RANGED),
    ("monster_tank_commander", [1000, -225], [32, -16, 72], [47, 47], RANGED),
    ("monster_supertank", [1500, -500], [64, 0, 112], [40, 120], RANGED),
    ("monster_jorg", [3000, -2000], [80, 0, 140], [76, 76], RANGED),
    ("monster_makron", [3000, -2000], [30, 0, 90], [84, 84], RANGED),
    ("misc_insane", [100, -50], [16, -24, 32], [24, 24], &[]),
    ("misc_actor", [100, -80], [16, -24, 32], [50, 140], RANGED),
    ("turret_driver", [100, 0], [16, -24, 32], [0, 0], RANGED),
];
const FLYERS: [Row; 4] = [
    ("monster_flyer", [50, 0], [16, -24, 32], [50, 100], BOTH),
    ("monster_floater", [200, -80], [24, -24, 32], [50, 130], BOTH),
    ("monster_hover", [240, -100], [24, -24, 32], [40, 100], RANGED),
    ("monster_boss2", [2000, -200], [56, 0, 80], [80, 80], RANGED),
];
const SWIMMER: Row = ("monster_flipper", [50, -30], [16, 0, 32], [40, 240], MELEE);

fn still(activity: Activity, frames: usize) -> Move {
    activity.frames(&vec![0.0; frames])
}

fn acting(mut animation: Move, frame: usize, action: Action) -> Move {
    animation.frames[frame].action = Some(action);
    animation
}

fn plain(name: &str, [health, gib_health]: [i32; 2], [half, bottom, top]: [i16; 3]) -> Class {
    let mut class = Class {
        name: name.into(),
        health,
        gib_health,
        hull: Bounds::column(half.into(), bottom.into(), top.into()),
        view_height: 0.0,
        yaw_speed: 0.0,
        scale: 1.0,
        locomotion: Locomotion::Walk,
        flags: AiFlags::empty(),
        traits: Traits::empty(),
        own_check: None,
        muzzle: Vec3::new(12.0, 8.0, 10.0),
        bolt_damage: 5,
        bolt_speed: 500.0,
        melee_damage: 10,
        moves: Default::default(),
    };
    class.set_locomotion(Locomotion::Walk);
    for (activity, frames) in [(Activity::Stand, 30), (Activity::Pain, 5), (Activity::Die, 10)] {
        class.set_moves(activity, vec![still(activity, frames)]);
    }
    class
}

pub(super) fn soldier(name: &str, health: i32) -> Class {
    use Activity::{Attack, Pain, Run, Walk};
    let mut class = plain(name, [health, -30], [16, -24, 32]);
    class.scale = 1.2;
    class.traits = Traits::NO_PAIN_ON_NIGHTMARE;
    let stroll = [3.0, 6.0, 2.0, 2.0, 2.0, 1.0, 6.0, 5.0, 3.0, -1.0];
    let stroll = acting(Walk.frames(&[&stroll[..], &[0.0; 23]].concat()), 9, Action::MostlyRestart);
    let march = Walk.frames(&[4.0, 4.0, 9.0, 8.0, 5.0, 1.0, 3.0, 7.0, 6.0, 7.0]);
    class.set_moves(Walk, vec![stroll, march]);
    let run = Run.frames(&[7.0, 5.0, 10.0, 11.0, 11.0, 16.0, 10.0, 15.0]);
    class.set_moves(Run, vec![Move { loop_from: 2, ..run }]);
    let shots =
        [(12, 2), (18, 4)].map(|(frames, at)| acting(still(Attack, frames), at, Action::Fire));
    class.set_moves(Attack, shots.into());
    class.set_moves(Pain, [5, 7, 18].map(|frames| still(Pain, frames)).into());
    class
}

fn from_row((name, health, hull, [walk, run], attacks): Row, locomotion: Locomotion) -> Class {
    let mut class = plain(name, health, hull);
    class.set_locomotion(locomotion);
    for (activity, speed) in [(Activity::Walk, walk), (Activity::Run, run)] {
        class.set_moves(activity, vec![activity.frames(&[f64::from(speed) * FRAME_SECONDS; 6])]);
    }
    for &activity in attacks {
        let action = match activity {
            Activity::Melee => Action::Strike,
            _ if name == "monster_infantry" => Action::FireOrStrike,
            _ => Action::Fire,
        };
        class.set_moves(activity, vec![acting(still(activity, 5), 2, action)]);
    }
    match name {
        "monster_flyer" | "monster_floater" => class.traits = Traits::EXPLODES,
        "monster_tank" | "monster_supertank" | "monster_jorg" | "monster_makron" => {
            class.traits = Traits::FEARED;
        }
        "misc_insane" | "misc_actor" => class.flags = AiFlags::GOOD_GUY,
        "turret_driver" => {
            (class.locomotion, class.flags) = (Locomotion::Fixed, AiFlags::STAND_GROUND);
        }
        _ => {}
    }
    class
}

fn take_own_frames(class: &mut Class) {
    let Some(own) = frames::FRAMES.iter().find(|own| own.class == class.name.as_str()) else {
        return;
    };
    class.scale = own.scale;
    class.view_height = own.view_height;
    // A prisoner picks its gait afresh after each pass.
    let ending = if own.class == "misc_insane" { Ending::Resume } else { Ending::Loop };
    let tables =
        [(Activity::Stand, own.stand), (Activity::Walk, own.walk), (Activity::Run, own.run)];
    for (activity, variants) in tables {
        let moves = variants.iter().map(|&(lead_in, cycle)| Move {
            loop_from: lead_in.len(),
            ending,
            ..activity.frames(&[lead_in, cycle].concat())
        });
        class.set_moves(activity, moves.collect());
    }
}

pub(super) fn crawl(class: &mut Class) {
    for activity in [Activity::Walk, Activity::Run] {
        class.set_moves(activity, vec![activity.frames(frames::CRAWL)]);
    }
}

pub(super) fn classes(rulings: Rulings) -> Vec<Class> {
    let mut machine_gunner = soldier("monster_soldier_ss", 40);
    let burst = acting(still(Activity::Attack, 6), 2, Action::Burst);
    machine_gunner.set_moves(Activity::Attack, vec![burst]);
    let mut classes =
        vec![soldier("monster_soldier_light", 20), soldier("monster_soldier", 30), machine_gunner];
    classes.extend(WALKERS.map(|row| from_row(row, Locomotion::Walk)));
    classes.extend(FLYERS.map(|row| from_row(row, Locomotion::Fly)));
    classes.push(from_row(SWIMMER, Locomotion::Swim));
    if rulings != Rulings::Page {
        classes.iter_mut().for_each(take_own_frames);
    }
    later::apply(rulings, &mut classes);
    classes
}

/// Every class that thinks, with the first edition to have it.
pub(super) fn names() -> impl Iterator<Item = (&'static str, Rulings)> {
    let rows = WALKERS.into_iter().chain(FLYERS).chain([SWIMMER]).map(|row| row.0);
    let soldiers = ["monster_soldier_light", "monster_soldier", "monster_soldier_ss"];
    rows.chain(soldiers).map(|name| (name, Rulings::Retail)).chain(later::names())
}
