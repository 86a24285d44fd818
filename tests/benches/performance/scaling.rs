//! How time and memory grow with the size of a world, and with the length of a run.

use watchpost_tests::support::file_with;

use crate::measure::Session;

const PLAIN: &str = include_str!("plain.lua");
const TURNS: u32 = 1000;
/// A ratio of two times doubles the noise, so each is the quickest of many.
const RUNS: usize = 15;

fn quickest(scale: u32, turns: u32) -> Session {
    let world = file_with(format!("SCALE = {scale}\n{PLAIN}"));
    let sessions = (0..RUNS).map(|_| Session::measure(&world, turns));
    sessions.min_by_key(|session| session.time).expect("some runs")
}

pub(crate) fn report() {
    let base = quickest(1, TURNS);
    println!("a plain of 200×100 with 400 creatures, for {TURNS} turns: {:.0?}", base.time);
    for (label, session) in [
        ("ten times the creatures and cells", quickest(10, TURNS)),
        ("ten times the turns", quickest(1, 10 * TURNS)),
    ] {
        let memory = session.megabytes.zip(base.megabytes);
        let memory = memory.map(|(it, base)| format!(", {:.1} times the memory", it.1 / base.1));
        let time = session.time.div_duration_f64(base.time);
        println!("  {label}: {time:.1} times the time{}", memory.unwrap_or_default());
    }
}
