//! Opening, stepping, examining and rewinding a save, beside the game's own figures.

use std::{path::Path, process::Command, time::Duration};

use watchpost_avanor::AvanorSimulation;
use watchpost_core::{
    explanation::Log,
    findings::{Diagnosable, Severity},
    game::Options,
    progress::Progress,
    simulation::Simulation,
};
use watchpost_games::open_as;
use watchpost_tests::support::file_with;

use crate::measure::{RUNS, Session, Spread, load_avanor, median, time};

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
pub(crate) fn yardstick(save: &Path) -> Option<Duration> {
    let packed = std::fs::read(save).ok().filter(|_| save.ends_with("valley-t1000.svg.zst"))?;
    let text = file_with(zstd::decode_all(&packed[..]).ok()?);
    let python = Command::new("python3").args(["-c", JSON_LOADS]).arg(&text).output().ok()?;
    Some(Duration::from_secs_f64(String::from_utf8(python.stdout).ok()?.trim().parse().ok()?))
}

/// `multiple` is the game's time for the same work, in yardsticks.
pub(crate) fn against_game(yardstick: Option<Duration>, multiple: f64, ours: Duration) -> String {
    let ratio = yardstick.map(|time| multiple * time.div_duration_f64(ours));
    ratio.map(|ratio| format!(", {ratio:.1} times as fast as the game")).unwrap_or_default()
}

/// Opens a save, alone or with its scripts, and steps it.
fn open_and_step(open: impl Fn() -> AvanorSimulation, yardstick: Option<Duration>) {
    let opening = median(&open);
    println!("  open: {opening:.0?}{}", against_game(yardstick, GAME_RESTORE, opening));

    let mut actions = 0;
    let mut step = || {
        let mut run = open();
        let before = run.actions();
        let taken = time(|| run.run_to(run.turn() + 1000, &mut Log::default()));
        actions = run.actions() - before;
        taken
    };
    let steps = Spread::of((0..RUNS).map(|_| step()).collect()).median;
    let as_many_actions = steps.mul_f64(GAME_ACTIONS / actions as f64);
    let ratio = against_game(yardstick, GAME_THOUSAND_TURNS, as_many_actions);
    println!("  1000 turns: {steps:.0?}, {actions} actions{ratio}");
}

pub(crate) fn report_with_scripts(save: &Path, world: &Path, yardstick: Option<Duration>) {
    println!("{} with --world {}", save.display(), world.display());
    let options = Options { world: Some(world.to_owned()), ..Options::default() };
    let opened = || open_as(save, &options).unwrap_or_else(|error| panic!("{error}"));
    open_and_step(|| opened().game, yardstick);
}

pub(crate) fn report(save: &Path, yardstick: Option<Duration>) {
    let run = load_avanor(save);
    println!("{}: {} creatures", save.display(), run.world().living().count());
    open_and_step(|| load_avanor(save), yardstick);
    println!("  peak memory once it is open: {}", Session::measure(save, 0).peak());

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
