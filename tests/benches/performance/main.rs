//! `cargo benchmarks [SAVE [MAP]]`: every figure in `docs/performance.md`.
//!
//! Without arguments it takes the real games' files from `../shared/data`, or else the samples.

mod avanor;
mod frames;
mod measure;
mod quake;
mod scaling;

use std::path::PathBuf;

use watchpost_tests::support::{outpost, repository, shared_data};

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    if let [flag, task, rest @ ..] = &arguments[..]
        && flag == measure::ALONE
    {
        return measure::run_alone(task, rest);
    }
    let input = |index: usize, real, sample| {
        arguments.get(index).map(PathBuf::from).or_else(|| shared_data(real)).unwrap_or(sample)
    };
    let showcase = repository().join("sample-saves/showcase.wpsave");
    let save = input(0, "avanor/valley-t1000.svg.zst", showcase);
    let map = input(1, "quake2/lq_e3m4.map", outpost());

    avanor::report(&save);
    frames::report(&save);
    quake::report(&map);
    scaling::report();
}
