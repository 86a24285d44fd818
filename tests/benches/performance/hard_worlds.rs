//! Commands on worlds and levels that are shaped to be slow.

use std::{path::Path, time::Duration};

use tempfile::TempPath;
use watchpost::cli::Status;
use watchpost_tests::support::{file_with, repository, watchpost};

use crate::{levels, measure::time};

const WORLDS: &str = include_str!("hard_worlds.lua");
/// A ratio of two times doubles the noise, so each is the quickest of several.
const RUNS: usize = 5;

fn world(shape: &str, count: u32) -> TempPath {
    file_with(format!("SHAPE, COUNT = '{shape}', {count}\n{WORLDS}"))
}

/// `line` is a command and its options.
pub(crate) fn quickest(path: &Path, line: &str) -> Duration {
    let words: Vec<_> = line.split(' ').collect();
    let run = || {
        let output = watchpost(words[0], path, &words[1..]);
        assert!(output.status != Status::BadInput, "{line}: {}", output.err);
    };
    (0..RUNS).map(|_| time(run)).min().expect("some runs")
}

fn compare(label: &str, work: Duration, beside: Duration) {
    println!(
        "  {label}: {} ms beside {} ms, {:.1} times",
        work.as_millis(),
        beside.as_millis(),
        work.div_duration_f64(beside)
    );
}

fn tenfold(label: &str, line: &str, count: u32, input: impl Fn(u32) -> TempPath) {
    let [large, small] = [10 * count, count].map(|count| quickest(&input(count), line));
    compare(&format!("{line} on {} {label}, beside {count}", 10 * count), large, small);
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

    tenfold("guards", "why", 300, |count| world("guards", count));
    tenfold("locations joined by stairs", "doctor", 200, |count| world("stairs", count));
    tenfold("patrols", "doctor", 50, |count| file_with(levels::patrols(count)));
    tenfold("monsters in solids", "doctor", 50, |count| file_with(levels::in_solids(count)));
}
