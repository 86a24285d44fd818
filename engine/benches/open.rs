//! How long opening a file takes.
//!
//! `cargo bench -p watchpost-engine --bench open -- PATH`

use std::{error::Error, hint::black_box, path::Path, time::Instant};

use watchpost_engine::open::{Options, open};

const RUNS: usize = 9;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = std::env::args().skip(1).find(|argument| argument != "--bench") else {
        eprintln!("skipped: give a save, a world folder or a map");
        return Ok(());
    };
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let started = Instant::now();
        black_box(open(Path::new(&path), &Options::default())?);
        times.push(started.elapsed());
    }
    times.sort();
    println!(
        "opened in {:.1?} (median of {RUNS}; the fastest took {:.1?})",
        times[RUNS / 2],
        times[0]
    );
    // Only Linux tells.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
    Ok(())
}
