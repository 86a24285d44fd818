//! The calls that give a road's cells, for a script to pave.

use watchpost_core::lua::{Reply, Value};

use super::kinds::percent;
use crate::{
    lua::{
        api::{Api, Result, give},
        terrain::{
            inset,
            roads::{self, Zigzag},
        },
    },
    sim::{Cell, limits},
};

pub(super) fn winding_road(api: &mut Api) -> Reply {
    let inside = inset(api.world[api.location(5)?].bounds(), 1);
    let wander = api.arg(4).int()?;
    give_road(&roads::winding(api.cell(0)?, api.cell(2)?, wander, inside, api.world.rng()))
}

pub(super) fn zigzag_road(api: &mut Api) -> Reply {
    give_road(&zigzag(api)?)
}

pub(super) fn sigsag_road(api: &mut Api) -> Reply {
    give_road(&roads::without_corners(&zigzag(api)?))
}

fn zigzag(api: &mut Api) -> Result<Vec<Cell>> {
    let start = api.cell(0)?;
    let end = api.cell(2)?;
    if start.steps_to(end) > limits::MAP_SIDE.into() {
        let problem = format_args!("{start} and {end} are over {} cells apart", limits::MAP_SIDE);
        return Err(api.arg(2).bad(problem));
    }
    let zigzag =
        Zigzag { turn_percent: percent(api.arg(4), 0)?, diagonal_percent: percent(api.arg(5), 0)? };
    Ok(zigzag.lay(start, end, api.world.rng()))
}

fn give_road(road: &[Cell]) -> Reply {
    let record = |cell: &Cell| Value::record([("x", cell.x.into()), ("y", cell.y.into())]);
    give(Value::list(road.iter().map(record)))
}
