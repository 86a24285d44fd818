//! Commands on worlds and levels that are shaped to be slow.

use std::{path::Path, time::Duration};

use tempfile::TempPath;
use watchpost_tests::support::{file_with, repository, watchpost};

use crate::measure::{run_command, time};

const WORLDS: &str = include_str!("hard_worlds.lua");
/// A ratio of two times doubles the noise, so each is the quickest of several.
const RUNS: usize = 5;

pub(crate) fn world(shape: &str, count: u32) -> TempPath {
    file_with(format!("SHAPE, COUNT = '{shape}', {count}\n{WORLDS}"))
}

/// `line` is a command and its options.
pub(crate) fn quickest(path: &Path, line: &str) -> Duration {
    (0..RUNS).map(|_| time(|| run_command(path, line))).min().expect("some runs")
}

fn compare(label: &str, work: Duration, beside: Duration) {
    println!(
        "  {label}: {} ms beside {} ms, {:.1} times",
        work.as_millis(),
        beside.as_millis(),
        work.div_duration_f64(beside)
    );
}

pub(crate) fn report() {
    println!("hard worlds");
    let showcase = repository().join("sample-saves/showcase");
    let under = |rules| quickest(&showcase, &format!("step --turns 5000 --rules {rules}"));
    let usual = under("v85");
    for rules in ["wiki", "v137"] {
        compare(&format!("the showcase for 5000 turns, {rules} beside v85"), under(rules), usual);
    }
    let walled = quickest(&world("walled_posts", 10), "doctor --rules wiki");
    println!("  doctor --rules wiki on ten walled posts in a plain of 200×200: {walled:.0?}");

    let counting = world("counting", 30);
    let [why, step] =
        ["why", "step"].map(|name| quickest(&counting, &format!("{name} --turns 300")));
    compare("why beside step, after 300 turns of 30 hooks that count", why, step);
    let late = file_with("");
    let out = late.to_str().expect("a path in UTF-8");
    watchpost("step", &counting, &["--turns", "10000", "--out", out]);
    println!(
        "  opening that world's save from turn 10,000: {:.1?}",
        quickest(&late, "step --turns 0")
    );
}
