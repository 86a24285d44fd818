use watchpost_core::{
    findings::{Diagnosable as _, Surveys, Sweep},
    lua::ScriptError,
    progress::{Cancelled, Progress},
};

use crate::{
    AvanorSimulation,
    sim::{Room, Rules},
};

/// Every third seed walls one guard off, and seed 4 fails.
fn build(seed: u64) -> Result<AvanorSimulation, ScriptError> {
    let gap = if seed.is_multiple_of(3) { '#' } else { '.' };
    let mut room = Room::new(Rules::V85, &format!("####### #g.{gap}Ph# #######"));
    room.guard('g', 'P', 1, 1).guard('h', 'h', 1, 1);
    if seed == 4 { Err("no room".into()) } else { Ok(AvanorSimulation::new(room.world)) }
}

fn sweep(turns: u64, progress: &Progress) -> Result<Sweep, Cancelled> {
    let mut surveys = Surveys::new(1, turns);
    surveys.extend(9, build, progress)?;
    Ok(surveys.into_sweep())
}

#[test]
fn a_sweep_counts_seeds_for_each_source_and_names_one() {
    let sweep = sweep(120, &Progress::default()).unwrap();
    let [row] = &sweep.rows[..] else { panic!("{:?}", sweep.rows) };
    assert_eq!((sweep.built, sweep.sound, sweep.failures.len()), (8, 1, 1));
    assert_eq!((row.source.what.as_str(), row.made, row.example.0), ("g", 8, 3));
    assert_eq!(row.seeds, [3, 6, 9].into());
    assert_eq!(row.causes[0].0.key, "no-route");
}

#[test]
fn cancelling_stops_a_sweep_and_an_examination() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(sweep(u64::MAX, &progress), Err(Cancelled));
    let run = AvanorSimulation::new(Room::new(Rules::V85, ".g.").world);
    assert_eq!(run.examine(u64::MAX, &progress), Err(Cancelled));
}
