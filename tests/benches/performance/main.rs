//! `cargo benchmarks`: every figure in `docs/performance.md`.

mod avanor;
mod experiments;
mod frames;
mod hard_worlds;
mod levels;
mod measure;
mod quake;
mod scaling;
mod scenarios;

use std::path::PathBuf;

use clap::Parser as _;
use watchpost_tests::support::{outpost, repository, shared_data, town};

/// The program uses this allocator too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Save,
    Experiments,
    Scenarios,
    Window,
    Quake,
    Growth,
    HardWorlds,
}

#[derive(clap::Parser)]
struct Args {
    /// An Avanor save [default: the game's from ../shared/data, or else the sample]
    save: Option<PathBuf>,
    /// A Quake 2 map [default: one from ../shared/data, or else the sample]
    map: Option<PathBuf>,
    /// The world folder of the game that wrote the save
    #[arg(long)]
    world: Option<PathBuf>,
    /// Measure only these
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, task, rest @ ..] = &arguments[..]
        && flag == measure::ALONE
    {
        return measure::run_alone(task, rest);
    }
    let Args { save, map, world, only, .. } = Args::parse();
    let wants = |part| only.is_empty() || only.contains(&part);
    let showcase = || repository().join("sample-saves/showcase.wpsave");
    let save = save.or_else(|| shared_data("avanor/valley-t1000.svg.zst")).unwrap_or_else(showcase);
    let map = map.or_else(|| shared_data("quake2/lq_e3m4.map")).unwrap_or_else(outpost);

    let is_beside_game = wants(Part::Save) || wants(Part::Experiments);
    let yardstick = is_beside_game.then(|| avanor::yardstick(&save)).flatten();
    if let Some(time) = yardstick {
        println!("json.loads: {time:.0?}");
    }
    if wants(Part::Experiments) {
        experiments::report(world.as_deref(), yardstick);
    }
    if wants(Part::Scenarios) {
        scenarios::report(&world.clone().unwrap_or_else(town));
    }
    if wants(Part::Save) {
        if let Some(world) = &world {
            avanor::report_with_scripts(&save, world, yardstick);
        }
        avanor::report(&save, yardstick);
    }
    if wants(Part::Window) {
        frames::report(&save);
    }
    if wants(Part::Quake) {
        quake::report(&map);
    }
    if wants(Part::Growth) {
        scaling::report();
    }
    if wants(Part::HardWorlds) {
        hard_worlds::report();
    }
}
