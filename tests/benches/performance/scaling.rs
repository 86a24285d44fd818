//! How time and memory grow with the size of a world, and with the length of a run.

use std::{fs, path::Path};

use tempfile::{NamedTempFile, TempPath};
use watchpost_tests::support::{file_with, town};

use crate::{hard_worlds::world, levels, measure::Session};

const PLAIN: &str = include_str!("plain.lua");
const TURNS: u32 = 1000;
/// A ratio of two times doubles the noise, so each is the quickest of many.
const RUNS: usize = 15;
const COMMAND_RUNS: usize = 5;
/// The hero paces to and fro, and eats so that he does not starve. One step in ten is an `expect`.
const PACING: &str = "
    local steps = { hero = { level = 20 } }
    for n = 1, STEPS do steps[n] = { step = n % 2 == 0 and 'E' or 'W' } end
    for n = 10, STEPS, 10 do steps[n] = { expect = 'hero.hp > 0' } end
    for n = 5, STEPS, 100 do steps[n] = { lua = 'ChangeNutrition(hero, 500)' } end
    return steps";

fn quickest(scale: u32, turns: u32) -> Session {
    let world = file_with(format!("SCALE = {scale}\n{PLAIN}"));
    let sessions = (0..RUNS).map(|_| Session::measure(&world, turns));
    sessions.min_by_key(|session| session.time).expect("some runs")
}

fn command(path: &Path, line: &str) -> Session {
    let sessions = (0..COMMAND_RUNS).map(|_| Session::of_command(path, line));
    sessions.min_by_key(|session| session.time).expect("some runs")
}

fn compare(label: &str, [small, large]: &[Session; 2]) {
    println!("{label}: {:.0?}; with ten times as many: {}", small.time, large.beside(small));
}

fn tenfold(label: &str, line: &str, count: u32, input: impl Fn(u32) -> TempPath) {
    let sessions = [count, 10 * count].map(|count| command(&input(count), line));
    compare(&format!("{line} on {count} {label}"), &sessions);
}

pub(crate) fn report() {
    let base = quickest(1, TURNS);
    println!("a plain of 200×100 with 400 creatures, for {TURNS} turns: {:.0?}", base.time);
    for (label, session) in [
        ("ten times the creatures and cells", quickest(10, TURNS)),
        ("ten times the turns", quickest(1, 10 * TURNS)),
    ] {
        println!("  {label}: {}", session.beside(&base));
    }
    tenfold("guards", "why", 300, |count| world("guards", count));
    tenfold("locations joined by stairs", "doctor", 200, |count| world("stairs", count));
    tenfold("handlers", "doctor --seed 1 --turns 1", 20, |count| world("talkers", count));
    tenfold("patrols", "doctor", 50, |count| file_with(levels::patrols(count)));
    tenfold("monsters in solids", "doctor", 50, |count| file_with(levels::in_solids(count)));
    tenfold("monsters behind doors", "inspect", 50, |count| file_with(levels::closets(count)));
    compare(
        "test on 200 steps",
        &[200, 2000].map(|steps| {
            // A command is split at its spaces, so the name must have none.
            let scenario = NamedTempFile::new().expect("a temporary file").into_temp_path();
            fs::write(&scenario, format!("local STEPS = {steps}\n{PACING}")).expect("room for it");
            command(&town(), &format!("test {}", scenario.display()))
        }),
    );
}
