//! Point entities that are in the way and do not think.

use super::space::{Bounds, Vec3};

pub const BARREL: &str = "misc_explobox";

/// The box of a class that is solid scenery.
pub fn hull(classname: &str) -> Option<Bounds> {
    Some(match classname {
        BARREL => Bounds::column(16.0, 0.0, 40.0),
        "monster_commander_body" => Bounds::column(32.0, 0.0, 48.0),
        "monster_boss3_stand" => Bounds::column(32.0, 0.0, 90.0),
        "monster_tank_stand" => Bounds::column(48.0, -24.0, 96.0),
        "misc_satellite_dish" => Bounds::column(64.0, 0.0, 128.0),
        "misc_eastertank" => Bounds::column(32.0, -16.0, 32.0),
        "misc_easterchick" | "misc_easterchick2" => Bounds::column(32.0, 0.0, 32.0),
        "misc_teleporter" | "misc_teleporter_dest" => Bounds::column(32.0, -24.0, -16.0),
        "misc_bigviper" => {
            Bounds { min: Vec3::new(-176.0, -120.0, -24.0), max: Vec3::new(176.0, 120.0, 72.0) }
        }
        _ => return None,
    })
}
