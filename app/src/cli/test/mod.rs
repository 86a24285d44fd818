//! `watchpost test`: do a world's scenarios still play as they should?

mod coverage;
mod junit;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, ensure};
use serde::{Serialize, Serializer};
use watchpost_core::{
    debugging::Coverage,
    experiment::Setup,
    files::{with_slashes, write_atomically},
    game::{DEFAULT_SEED, Opened},
    name::Name,
    scenario::{self, Scenario, TestResult, USUAL_SEEDS, scenarios_for},
};

use super::{
    Console, Status,
    destination::{self, Output, OutputKind, cannot_write},
    input::Common,
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Github,
    Junit,
}

/// Play scenarios under many seeds, and fail if what they expect does not hold
#[derive(clap::Args)]
#[command(after_help = "\
Uses all cores. The seeds count up from --seed. Exits with status 1 if any scenario fails.

Examples:
  watchpost test world/                            Every scenario in scenarios/, beside world/
  watchpost test world/ ransom --seeds 200         Only scenarios/ransom.lua
  watchpost test world/ --format junit > junit.xml")]
pub(super) struct Args {
    /// A world folder, a save or a Quake 2 map
    path: PathBuf,
    /// A scenario's file, its name in scenarios/, or a folder of them [default: all in scenarios/]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// How many seeds to try
    #[arg(long, value_name = "N", default_value_t = USUAL_SEEDS,
        value_parser = clap::value_parser!(u64).range(1..=Setup::MOST_SEEDS))]
    seeds: u64,
    /// Print for a person, as GitHub's annotations, or as `JUnit`'s XML
    #[arg(
        long,
        value_name = "text|github|junit",
        default_value = "text",
        hide_possible_values = true,
        conflicts_with = "json"
    )]
    format: Format,
    /// Write how often each line of the scripts ran, in lcov's format
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,
    /// Let that replace a file of another kind
    #[arg(long, requires = "coverage")]
    force: bool,
}

fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    with_slashes(path).serialize(serializer)
}

/// One scenario, with what came of it.
#[derive(Serialize)]
struct Tested {
    name: Name,
    #[serde(serialize_with = "as_text")]
    file: PathBuf,
    #[serde(flatten)]
    result: TestResult,
}

#[derive(Serialize)]
struct TestJson<'a> {
    seeds: u64,
    scenarios: &'a [Tested],
}

/// The command, with the options that were given.
struct Seeded<'a> {
    args: &'a Args,
    common: &'a Common,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> Result<Status> {
        let output = self.coverage.as_deref().map(|path| Output {
            option: "--coverage",
            path,
            kind: OutputKind::Coverage,
            force: self.force,
        });
        destination::check(output.as_slice(), &self.path)?;
        // The seeds are for the runs. Opening a Watchpost save with one would leave out its past.
        let opening = Common { seed: None, ..common.clone() };
        open_and_run(&self.path, &Seeded { args: &self, common }, &opening, console)
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let (folder, all) = scenarios_for(&self.path);
        if self.scenarios.is_empty() {
            ensure!(
                !all.is_empty(),
                "there are no scenarios in {}; play one in the window and save it there, or name its file",
                folder.display()
            );
            return Ok(all);
        }
        let mut files = Vec::new();
        for written in &self.scenarios {
            if written.is_dir() {
                let inside = scenario::scenarios_in(written);
                ensure!(!inside.is_empty(), "there are no scenarios in {}", written.display());
                files.extend(inside);
            } else {
                files.push(scenario::find(written, &self.path).map_err(|why| anyhow!(why))?);
            }
        }
        Ok(files)
    }
}

impl GameCommand for Seeded<'_> {
    fn run_on<G: Presenter>(
        &self,
        Opened { game, notices, .. }: Opened<G>,
        _: &Common,
        console: &mut Console,
    ) -> Result<Status> {
        let Self { args, common } = *self;
        let first = common.seed.unwrap_or(DEFAULT_SEED);
        let end = first.checked_add(args.seeds);
        let seeds = first
            ..end
                .ok_or_else(|| anyhow!("--seed {first} leaves no room for {} seeds", args.seeds))?;
        // Every file is checked before any is played, so that a slip is reported at once.
        let mut checked = Vec::new();
        for file in args.files()? {
            let scenario = Scenario::open(&file)?;
            checked.push((file, game.scenario_edit(&scenario)?, scenario));
        }
        let mut covered = args.coverage.as_ref().map(|_| Coverage::default());
        let mut tested = Vec::new();
        for (file, edit, scenario) in checked {
            let result = console.follow("runs", |progress| {
                progress.plan(args.seeds);
                scenario::test(&game, &scenario, &edit, seeds.clone(), covered.as_mut(), progress)
            })?;
            common.check_scripts(result.unrun.as_ref(), &notices)?;
            tested.push(Tested { name: scenario.name, file, result });
        }
        match args.format {
            _ if common.json => console
                .json_with_notes(TestJson { seeds: args.seeds, scenarios: &tested }, &notices),
            Format::Text => text::print(&tested, args, common, console),
            Format::Github => text::print_github(&tested, args, console),
            Format::Junit => junit::print(&tested, args.seeds, console)?,
        }
        if let Some((path, covered)) = args.coverage.as_ref().zip(covered) {
            let (lcov, summary) = coverage::report(&covered, &game);
            write_atomically(path, lcov.as_bytes()).with_context(|| cannot_write(path))?;
            if !common.json && args.format == Format::Text {
                for line in &summary {
                    console.line(line);
                }
            }
        }
        if !common.json {
            console.notes_aside(&notices);
        }
        Ok(if tested.iter().all(|one| one.result.passed) { Status::Success } else { Status::Found })
    }
}

impl Tested {
    /// `ransom.lua:7`, or only the file.
    fn place(&self, line: Option<u32>) -> String {
        let line = line.map(|line| format!(":{line}"));
        format!("{}{}", with_slashes(&self.file), line.unwrap_or_default())
    }
}
