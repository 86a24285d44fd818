//! `watchpost sweep`: how often each spawn line gives a stuck guard, over many seeds.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use serde::Serialize;
use watchpost_core::{
    findings::{Surveys, Sweep, USUAL_SEEDS},
    game::{DEFAULT_SEED, Opened},
    name::Name,
    simulation::ActorId,
};

use super::{
    Console, Status,
    input::{self, Common},
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
};

/// Build a world from many seeds, and report how often each spawn line gives a stuck guard
#[derive(clap::Args)]
#[command(after_help = "\
Uses all cores. The seeds count up from --seed. A save is not rebuilt, and only its dice change.

Examples:
  watchpost sweep world/ --seeds 100
  watchpost sweep world/ --seeds 20 --seed 1000 --turns 2000 --json")]
pub(super) struct Args {
    /// A world folder, a save or a Quake 2 map
    path: PathBuf,
    /// How many seeds to try
    #[arg(long, value_name = "N", default_value_t = USUAL_SEEDS,
        value_parser = clap::value_parser!(u64).range(1..=Sweep::MOST_SEEDS))]
    seeds: u64,
    /// How many turns to watch each for
    #[arg(long, value_name = "N", default_value_t = Sweep::USUAL_TURNS, value_parser = input::turns())]
    turns: u64,
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        Opened { game, notices, .. }: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let first = common.seed.unwrap_or(DEFAULT_SEED);
        let has_room = first.checked_add(self.seeds).is_some();
        anyhow::ensure!(has_room, "--seed {first} leaves no room for {} seeds", self.seeds);
        let mut surveys = Surveys::new(first, self.turns);
        console.follow("turns", |progress| {
            surveys.extend(self.seeds, |seed| game.reseeded(seed), progress)
        })?;
        let sweep = surveys.into_sweep();
        if common.json {
            console.json_with_notes(to_json(&sweep), &notices);
        } else {
            self.print(&sweep, console);
            console.notes(notices);
        }
        Ok(Status::Success)
    }
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        open_and_run(&self.path, &self, common, console)
    }

    fn print(&self, sweep: &Sweep, console: &mut Console) {
        if let Some(worst) = sweep.rows.first() {
            console.table(&Sweep::COLUMNS, sweep.rows.iter().map(|row| sweep.cells(row)));
            console.line("");
            let (seed, _) = worst.example;
            console.line(format_args!(
                "To see the first: watchpost doctor {} --seed {seed} --turns {}",
                self.path.display(),
                self.turns
            ));
        }
        console.line(sweep.summary());
        console.notes(
            sweep.failures.iter().map(|(seed, why)| format!("seed {seed} gives no world: {why}")),
        );
    }
}

#[derive(Serialize)]
struct SweepJson<'a> {
    seeds: usize,
    turns: u64,
    lines: Vec<LineJson<'a>>,
    sound_lines: usize,
    failures: Vec<FailureJson>,
}

#[derive(Serialize)]
struct LineJson<'a> {
    file: Option<&'a Name>,
    line: Option<u32>,
    spawn: &'a str,
    locations: Vec<&'a Name>,
    rate: f64,
    seeds: &'a BTreeSet<u64>,
    guards: usize,
    stuck: usize,
    causes: BTreeMap<&'static str, usize>,
    example: ExampleJson,
}

#[derive(Serialize)]
struct ExampleJson {
    seed: u64,
    guid: ActorId,
}

#[derive(Serialize)]
struct FailureJson {
    seed: u64,
    error: String,
}

fn to_json(sweep: &Sweep) -> SweepJson<'_> {
    let lines = sweep.rows.iter().map(|row| {
        let origin = row.source.origin.as_ref();
        LineJson {
            file: origin.map(|origin| &origin.file),
            line: origin.map(|origin| origin.line),
            spawn: row.source.what.as_str(),
            locations: row.maps.iter().collect(),
            rate: sweep.rate(row),
            seeds: &row.seeds,
            guards: row.made,
            stuck: row.stuck(),
            causes: row.causes.iter().map(|(cause, count)| (cause.key, *count)).collect(),
            example: ExampleJson { seed: row.example.0, guid: row.example.1.id },
        }
    });
    let failures =
        sweep.failures.iter().map(|(seed, why)| FailureJson { seed: *seed, error: why.clone() });
    SweepJson {
        seeds: sweep.built,
        turns: sweep.turns,
        lines: lines.collect(),
        sound_lines: sweep.sound,
        failures: failures.collect(),
    }
}
