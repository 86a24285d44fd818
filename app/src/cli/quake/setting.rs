//! The settings of `watchpost edit` in a Quake 2 level.

use anyhow::{Context as _, Result, anyhow, bail};
use watchpost_quake::sim::{AiFlags, Edit, World, space::Vec3};

use crate::cli::{
    input,
    setting::{mask, number},
};

pub fn parse(text: &str, world: &World) -> Result<Edit> {
    let parts = text.split_once('=').and_then(|(key, value)| Some((key.split_once('.')?, value)));
    let ((subject, field), value) = parts.context("write it as ID.FIELD=VALUE, as in 12.hp=9")?;
    let id =
        input::actor(subject.trim()).map_err(|help| anyhow!("{subject} is no entity: {help}"))?;
    let value = &*value.trim().to_lowercase();
    Ok(match field.trim().to_lowercase().as_str() {
        "flags" => {
            let current = world.monster(id).map_or(0, |(monster, _)| monster.flags.bits());
            let bits =
                mask(value, current, |name| AiFlags::from_name(name).map(|flag| flag.bits()))?;
            let flags = AiFlags::from_bits(bits).context("a monster has 15 flag bits")?;
            Edit::Flags { monster: id, flags }
        }
        "hp" => Edit::Health { actor: id, health: number(value)? },
        "damage" => Edit::Damage { target: id, amount: number(value)?, by: None },
        "at" => Edit::Place { actor: id, at: point(value)? },
        "walk" => Edit::Walk { player: id, to: point(value)? },
        "notarget" if matches!(value, "on" | "off") => {
            Edit::Notarget { player: id, on: value == "on" }
        }
        _ => bail!(
            "in a Quake 2 level the fields are flags, hp, damage, at=x,y,z, walk=x,y,z and notarget=on or off"
        ),
    })
}

fn point(text: &str) -> Result<Vec3> {
    let parts: Option<Vec<f64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let parts = parts.and_then(|parts| <[f64; 3]>::try_from(parts).ok());
    parts.map(Vec3::from).context("write a point as x,y,z")
}
