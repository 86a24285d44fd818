//! How long a seek takes, and how much history weighs, after a long run.
//!
//! `cargo bench -p watchpost-engine --bench timeline -- PATH [TURNS]`

use std::{
    error::Error,
    path::Path,
    time::{Duration, Instant},
};

use watchpost_engine::{
    explanation::Log,
    open::{Document, Options, open},
    rng::Rng,
    simulation::Simulation,
    timeline::Timeline,
};

const SEEKS: usize = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let Some(path) = arguments.first() else {
        eprintln!("skipped: give a save or a world folder, and optionally a number of turns");
        return Ok(());
    };
    let turns = arguments.get(1).map_or(Ok(100_000), |turns| turns.parse())?;
    match open(Path::new(path), &Options::default())?.document {
        Document::Avanor(avanor) => measure(avanor.run, turns),
        Document::Quake(world) => measure(*world, turns),
    }
    Ok(())
}

fn measure(sim: impl Simulation, turns: u32) {
    let mut timeline = Timeline::new(sim);
    let (first, started) = (timeline.first_turn(), Instant::now());
    _ = timeline.seek(first + turns.into(), &mut Log::default());
    let footprint = timeline.footprint();
    println!("{turns} turns and {} actions in {:.1?}", timeline.now().actions, started.elapsed());
    println!(
        "history: {} MB in {} keyframes, one every {} turns; {}",
        footprint.bytes / 1_000_000,
        footprint.keyframes,
        footprint.spacing_turns,
        peak_memory().unwrap_or_default(),
    );

    let mut rng = Rng::new(1);
    let seek = |_| {
        let turn = first + rng.below(turns.into()).unsigned_abs();
        let started = Instant::now();
        _ = timeline.seek(turn, &mut Log::default().with_events());
        started.elapsed()
    };
    let mut times: Vec<Duration> = (0..SEEKS).map(seek).collect();
    times.sort();
    let [median, slow, slowest] = [SEEKS / 2, SEEKS * 99 / 100, SEEKS - 1].map(|rank| times[rank]);
    println!(
        "{SEEKS} seeks: median {median:.1?}, 99th percentile {slow:.1?}, slowest {slowest:.1?}"
    );
}

/// Of the whole process, where the system says.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(format!("the process peaked at {}", peak.trim()))
}
