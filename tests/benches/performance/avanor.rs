//! Opening, stepping, examining and rewinding a save, beside the game's own figures.

use std::{path::Path, process::Command, time::Duration};

use watchpost_avanor::AvanorSimulation;
use watchpost_core::{
    explanation::Log,
    findings::{Diagnosable, Severity},
    progress::Progress,
    simulation::Simulation,
};
use watchpost_tests::support::file_with;

use crate::measure::{Session, load_avanor, median};

/// The game's times on `valley-t1000`, as multiples of Python's `json.loads` of the same text.
const GAME_RESTORE: f64 = 1.85;
const GAME_THOUSAND_TURNS: f64 = 2.0;
const GAME_ACTIONS: f64 = 380_000.0;

const JSON_LOADS: &str = "\
import json, sys, time
text = open(sys.argv[1], encoding='latin-1').read()
def once():
    started = time.perf_counter()
    tree = json.loads(text)
    return time.perf_counter() - started
print(sorted(once() for _ in range(5))[2])";

/// `None` without Python, or for any other file than the one that the game was timed on.
fn yardstick(save: &Path) -> Option<Duration> {
    let packed = std::fs::read(save).ok().filter(|_| save.ends_with("valley-t1000.svg.zst"))?;
    let text = file_with(zstd::decode_all(&packed[..]).ok()?);
    let python = Command::new("python3").args(["-c", JSON_LOADS]).arg(&text).output().ok()?;
    Some(Duration::from_secs_f64(String::from_utf8(python.stdout).ok()?.trim().parse().ok()?))
}

pub fn report(save: &Path) {
    let run = load_avanor(save);
    println!("{}: {} creatures", save.display(), run.world().living().count());
    let yardstick = yardstick(save).inspect(|time| println!("  json.loads: {time:.0?}"));
    let against_game = |multiple: f64, seconds: f64| {
        let ratio = yardstick.map(|time| multiple * time.as_secs_f64() / seconds);
        ratio.map(|ratio| format!(", {ratio:.1} times as fast as the game")).unwrap_or_default()
    };

    let open = median(|| load_avanor(save));
    let (ratio, peak) =
        (against_game(GAME_RESTORE, open.as_secs_f64()), Session::measure(save, 0).peak());
    println!("  open: {open:.0?}{ratio}; peak memory {peak}");

    let mut actions = 0;
    let steps = median(|| {
        let mut fork = run.fork();
        fork.run_to(run.turn() + 1000, &mut Log::default());
        actions = fork.actions() - run.actions();
    });
    let rate = actions as f64 / steps.as_secs_f64();
    let ratio = against_game(GAME_THOUSAND_TURNS, GAME_ACTIONS / rate);
    println!(
        "  1000 turns: {steps:.0?}, {actions} actions, {:.2} million a second{ratio}",
        rate / 1e6
    );

    let mut stuck = 0;
    let doctor = median(|| {
        let report = run.examine(AvanorSimulation::USUAL_TURNS, &Progress::default());
        stuck = report.expect("nobody cancels it").count(Severity::Stuck);
    });
    println!("  doctor: {doctor:.0?} for {stuck} stuck, with fixes and switches tried");

    let long = Session::measure(save, 100_000);
    println!("  100,000 turns with history: {:.1?}; peak memory {}", long.time, long.peak());
    println!("  then a seek: {}", long.seeks);
}
