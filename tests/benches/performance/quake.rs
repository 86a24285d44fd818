//! Opening, running and examining a Quake 2 level.

use std::path::Path;

use watchpost_core::{
    explanation::Log, findings::Diagnosable, progress::Progress, simulation::Simulation,
};
use watchpost_games::Quake;
use watchpost_quake::sim::{World, rules::FRAME_SECONDS};

use crate::measure::{load, median};

const TICKS: u64 = 6000;

pub(crate) fn report(map: &Path) {
    let world = load::<Quake>(map);
    let (brushes, monsters) = (world.scene().level.brushes().len(), world.monsters().count());
    println!("{}: {brushes} brushes, {monsters} monsters", map.display());
    println!("  open: {:.0?}", median(|| load::<Quake>(map)));
    let run = median(|| world.fork().run_to(world.turn() + TICKS, &mut Log::default()));
    let pace = TICKS as f64 * FRAME_SECONDS / run.as_secs_f64();
    println!("  {TICKS} ticks: {run:.1?}, {pace:.0} times real time");
    println!(
        "  doctor: {:.0?}",
        median(|| world.examine(World::USUAL_TURNS, &Progress::default()))
    );
}
