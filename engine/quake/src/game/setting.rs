//! The settings of `watchpost edit` in a Quake 2 level.

use watchpost_core::{
    game::{Setting, Subject, number},
    simulation::{Refusal, Simulation as _},
};

use crate::sim::{AiFlags, Edit, World, space::Vec3};

const FIELDS: &str = "in a Quake 2 level the fields are flags, hp, damage, at=x,y,z, walk=x,y,z and notarget=on or off";

pub(super) fn edit_for(setting: &mut Setting, world: &World) -> Result<Edit, Refusal> {
    let Subject::Actor(id) = setting.subject else {
        return Err("a Quake 2 level has no cells; give an entity's number, as in 12.hp=9".into());
    };
    Ok(match setting.field.to_lowercase().as_str() {
        "flags" => {
            let current = world.monster(id).map_or(0, |(monster, _)| monster.flags.bits());
            let bits =
                setting.mask(current, |name| AiFlags::from_name(name).map(|flag| flag.bits()))?;
            let flags = AiFlags::from_bits(bits).ok_or("a monster has 15 flag bits")?;
            Edit::Flags { monster: id, flags }
        }
        "hp" => {
            let health = match world.vitals(id) {
                Some(vitals) => setting.number(vitals.hp)?,
                None => number(
                    setting.text().map_err(|_| format!("there is no living creature {id}"))?,
                )?,
            };
            Edit::Health { actor: id, health }
        }
        "damage" => Edit::Damage { target: id, amount: number(setting.text()?)?, by: None },
        "at" => Edit::Place { actor: id, at: point(setting.text()?)? },
        "walk" => Edit::Walk { player: id, to: point(setting.text()?)? },
        "notarget" => match setting.text()?.to_lowercase().as_str() {
            "on" => Edit::Notarget { player: id, on: true },
            "off" => Edit::Notarget { player: id, on: false },
            _ => return Err(FIELDS.into()),
        },
        _ => return Err(FIELDS.into()),
    })
}

fn point(text: &str) -> Result<Vec3, Refusal> {
    let parts: Option<Vec<f64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let parts = parts.and_then(|parts| <[f64; 3]>::try_from(parts).ok());
    Ok(parts.map(Vec3::from).ok_or("write a point as x,y,z")?)
}
