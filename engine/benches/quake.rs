//! How long a Quake 2 level takes to open, to run and to examine.
//!
//! `cargo bench -p watchpost-engine --bench quake -- [PATH]`

use std::{
    error::Error,
    path::Path,
    time::{Duration, Instant},
};

use watchpost_engine::{
    doctor::{Patient, Progress},
    explanation::Log,
    open::{Document, Options, open},
    quake::{World, rules::FRAME_SECONDS},
    simulation::{Simulation, Turn},
};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../sample-saves/outpost/outpost.map");
const TICKS: u64 = 6000;

fn median_of_five<T>(mut work: impl FnMut() -> T) -> Duration {
    let mut times = [(); 5].map(|()| {
        let started = Instant::now();
        std::hint::black_box(work());
        started.elapsed()
    });
    times.sort();
    times[2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().skip(1).find(|it| it != "--bench").unwrap_or(SAMPLE.to_owned());
    let load = || open(Path::new(&path), &Options::default());
    let Document::Quake(world) = load()?.document else {
        eprintln!("skipped: {path} is not a Quake 2 level");
        return Ok(());
    };
    println!(
        "{} brushes, {} monsters",
        world.scene().level.brushes().len(),
        world.monsters().count()
    );
    println!("open: {:.1?}", median_of_five(load));
    let run = median_of_five(|| world.fork().run_to(Turn(TICKS), &mut Log::default()));
    println!(
        "{TICKS} ticks: {run:.1?}, {:.0} times real time",
        TICKS as f64 * FRAME_SECONDS / run.as_secs_f64()
    );
    println!(
        "doctor: {:.1?}",
        median_of_five(|| world.examine(World::USUAL_TURNS, &Progress::default()))
    );
    Ok(())
}
