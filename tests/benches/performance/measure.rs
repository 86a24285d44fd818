//! Timing, and weighing work in a process of its own.

use std::{
    hint::black_box,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use watchpost::cli::Status;
use watchpost_avanor::AvanorSimulation;
use watchpost_core::{
    explanation::Log,
    game::{Game, Options},
    rng::Rng,
    timeline::Timeline,
};
use watchpost_games::open_as;
use watchpost_tests::support::watchpost;

pub(crate) const ALONE: &str = "--alone";
pub(crate) const RUNS: usize = 9;
const SEEKS: usize = 500;

pub(crate) fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    black_box(work());
    started.elapsed()
}

pub(crate) fn median<T>(mut work: impl FnMut() -> T) -> Duration {
    Spread::of((0..RUNS).map(|_| time(&mut work)).collect()).median
}

pub(crate) struct Spread {
    pub median: Duration,
    slow: Duration,
    slowest: Duration,
}

impl Spread {
    pub(crate) fn of(mut times: Vec<Duration>) -> Self {
        times.sort();
        let at = |percent| times[(times.len() - 1) * percent / 100];
        Self { median: at(50), slow: at(99), slowest: at(100) }
    }
}

impl std::fmt::Display for Spread {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { median, slow, slowest } = self;
        write!(f, "median {median:.1?}, 99th percentile {slow:.1?}, slowest {slowest:.1?}")
    }
}

pub(crate) fn load<G: Game>(path: &Path) -> G {
    open_as(path, &Options::default()).unwrap_or_else(|error| panic!("{error}")).game
}

pub(crate) fn load_avanor(path: &Path) -> AvanorSimulation {
    load(path)
}

/// Some work that was done in a process of its own.
pub(crate) struct Session {
    pub time: Duration,
    /// The process's peak, and how far that is above what it started with. Only Linux tells.
    pub megabytes: Option<(f64, f64)>,
    pub seeks: String,
}

impl Session {
    /// Opens a file and runs it with its history kept, as the window does.
    pub(crate) fn measure(path: &Path, turns: u32) -> Self {
        Self::of_command(path, &turns.to_string())
    }

    /// `line` is a command and its options.
    pub(crate) fn of_command(path: &Path, line: &str) -> Self {
        let child = Command::new(std::env::current_exe().expect("this program's path"))
            .args([ALONE, line])
            .arg(path)
            .output()
            .expect("this program can be run");
        let printed = String::from_utf8_lossy(&child.stdout);
        let [seconds, before, peak, seeks] = printed.lines().collect::<Vec<_>>()[..] else {
            panic!("{}", String::from_utf8_lossy(&child.stderr));
        };
        let memory = before.parse::<f64>().ok().zip(peak.parse::<f64>().ok());
        Self {
            time: Duration::from_secs_f64(seconds.parse().expect("a number")),
            megabytes: memory.map(|(before, peak)| (peak / 1e3, (peak - before) / 1e3)),
            seeks: seeks.to_owned(),
        }
    }

    /// How many times the time and the memory of `base` this took.
    pub(crate) fn beside(&self, base: &Self) -> String {
        let memory = self.megabytes.zip(base.megabytes).map(|((peak, grown), (_, base))| {
            format!(", {:.1} times the memory ({peak:.0} MB)", grown / base)
        });
        let time = self.time.div_duration_f64(base.time);
        format!("{time:.1} times the time{}", memory.unwrap_or_default())
    }

    pub(crate) fn peak(&self) -> String {
        self.megabytes.map_or("unknown".to_owned(), |(peak, _)| format!("{peak:.0} MB"))
    }
}

/// Runs a command with its options, which must be accepted.
pub(crate) fn run_command(path: &Path, line: &str) {
    let words: Vec<_> = line.split(' ').collect();
    let output = watchpost(words[0], path, &words[1..]);
    assert!(output.status != Status::BadInput, "{line}: {}", output.err);
}

/// The other end of [`Session`]. `task` is a count of turns, or else a command.
pub(crate) fn run_alone(task: &str, path: &[String]) {
    let (before, started) = (peak_kilobytes(), Instant::now());
    let Ok(turns) = task.parse::<u32>() else {
        run_command(Path::new(&path[0]), task);
        return println!(
            "{}\n{before}\n{}\nno seeks",
            started.elapsed().as_secs_f64(),
            peak_kilobytes()
        );
    };
    let mut timeline = Timeline::new(load_avanor(Path::new(&path[0])));
    let first = timeline.first_turn();
    _ = timeline.seek(first + turns.into(), &mut Log::default());
    println!("{}\n{before}\n{}", started.elapsed().as_secs_f64(), peak_kilobytes());

    let mut rng = Rng::new(1);
    let seek = |_| {
        let turn = first + rng.below(turns.into()).unsigned_abs();
        time(|| timeline.seek(turn, &mut Log::default().with_events()))
    };
    println!("{}", Spread::of((0..SEEKS).map(seek).collect()));
}

fn peak_kilobytes() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.and_then(|it| it.split_whitespace().next()).unwrap_or("unknown").to_owned()
}
