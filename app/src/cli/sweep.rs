//! `watchpost sweep`: how often each spawn line gives a stuck guard, over many seeds.

use std::path::PathBuf;

use serde_json::{Value, json};
use watchpost_core::{
    findings::{Surveys, Sweep, SweepRow, USUAL_SEEDS},
    name::Name,
};
use watchpost_engine::open::DEFAULT_SEED;

use super::{
    Console, Status,
    game::{Game, GameCommand, Input},
    input::{self, Common},
    opening::open_and_run,
};

/// Build a world from many seeds, and report how often each spawn line gives a stuck guard
#[derive(clap::Args)]
#[command(after_help = "\
Uses all cores. The seeds count up from --seed. A save is not rebuilt, and only its dice change.

Examples:
  watchpost sweep world/ --seeds 100
  watchpost sweep world/ --seeds 20 --seed 1000 --turns 2000 --json")]
pub struct Args {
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
    fn run_on<G: Game>(
        &self,
        Input { game, notices, .. }: Input<G>,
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
            let mut object = to_json(&sweep);
            object["notes"] = input::notes_json(&notices);
            console.json(&object);
        } else {
            self.print(&sweep, console);
            console.notes(notices);
        }
        Ok(Status::Success)
    }
}

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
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

fn to_json(sweep: &Sweep) -> Value {
    let row = |row: &SweepRow| {
        let causes: serde_json::Map<_, _> =
            row.causes.iter().map(|(cause, count)| (cause.key.to_owned(), json!(count))).collect();
        let origin = row.source.origin.as_ref();
        json!({
            "file": origin.map(|origin| origin.file.as_str()),
            "line": origin.map(|origin| origin.line),
            "spawn": row.source.what.as_str(),
            "locations": row.maps.iter().map(Name::as_str).collect::<Value>(),
            "rate": sweep.rate(row),
            "seeds": row.seeds,
            "guards": row.made,
            "stuck": row.stuck(),
            "causes": causes,
            "example": {"seed": row.example.0, "guid": row.example.1.id.0},
        })
    };
    json!({
        "seeds": sweep.built,
        "turns": sweep.turns,
        "lines": sweep.rows.iter().map(row).collect::<Value>(),
        "sound_lines": sweep.sound,
        "failures": sweep.failures.iter().map(|(seed, why)| json!({"seed": seed, "error": why})).collect::<Value>(),
    })
}
