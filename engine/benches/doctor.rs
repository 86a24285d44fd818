//! How long the doctor takes, with its fixes proved and the rule switches tried.
//!
//! `cargo bench -p watchpost-engine --bench doctor -- PATH`

use std::{error::Error, path::Path, time::Instant};

use watchpost_engine::{
    doctor::{Patient, Progress, Severity},
    open::{Document, Options, open},
};

const RUNS: usize = 9;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = std::env::args().skip(1).find(|argument| argument != "--bench") else {
        eprintln!("skipped: give a save, a world folder or a map");
        return Ok(());
    };
    match open(Path::new(&path), &Options::default())?.document {
        Document::Avanor(avanor) => measure(&avanor.run),
    }
}

fn measure<P: Patient>(patient: &P) -> Result<(), Box<dyn Error>> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let (started, progress) = (Instant::now(), Progress::default());
        let stuck = patient.examine(P::USUAL_TURNS, &progress)?.count(Severity::Stuck);
        runs.push((started.elapsed(), stuck, progress.counts().0));
    }
    runs.sort();
    let (time, stuck, turns) = runs[RUNS / 2];
    println!("{stuck} stuck; {turns} turns run on all forks in {time:.1?} (median of {RUNS})");
    Ok(())
}
