//! `watchpost doctor`: find who is stuck, say why, and prove a fix.

mod annotations;
mod fixing;
mod json;
mod text;
mod unreadable;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser as _};
use watchpost_core::{
    explanation::Phrase,
    files::{check_writable, is_same_file, write_atomically},
    findings::{Baseline, Report, Severity, Wanted, examine_seeds},
    say,
};
use watchpost_engine::open::{DEFAULT_SEED, OpenError, Options, open};

use super::{
    Console, Status,
    game::{Game, GameCommand, Input},
    input::{self, Common},
    opening::open_and_run,
};

const MOST_SEEDS: i64 = 10_000;
/// Enough for `--fix` to meet a fault that shows in one seed of twenty.
const SEEDS_TO_FIX: u32 = 100;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    /// Workflow commands, which GitHub Actions shows on the lines
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

/// Find every stuck guard, say why, and prove a fix; lint the world too
#[derive(clap::Args)]
#[command(after_help = "\
Runs a copy of the world. Only --fix changes it. Exits with 1 if anything is stuck or in error.

Examples:
  watchpost doctor avanor.svg.zst
  watchpost doctor world/ --turns 2000 --seed 7
  watchpost doctor avanor.svg.zst --rules v85,pick-up-falls-through --json
  watchpost doctor world/ --diff
  watchpost doctor world/ --seeds 20 --baseline known.txt --format github")]
pub struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// How many turns to watch [default: 500, or 600 ticks of Quake 2]
    #[arg(long, value_name = "N", value_parser = input::turns())]
    turns: Option<u64>,
    /// List every note, and not only the first few of each kind
    #[arg(long)]
    all: bool,
    /// Try this many seeds, and give each finding its rate [default: 1, or 100 with --fix; 8 for Quake 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_SEEDS))]
    seeds: Option<u32>,
    /// Print the verified fixes as a unified diff, in place of the report
    #[arg(long, conflicts_with = "format")]
    diff: bool,
    /// Apply the verified fixes to the files, until nothing more can be cured
    #[arg(long)]
    fix: bool,
    /// Accept the findings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// List all of the findings in this file, and accept them
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Exit with 1 for a finding this bad, or worse
    #[arg(long, value_name = "SEVERITY", default_value = "error",
        value_parser = PossibleValuesParser::new(Severity::ALL.map(Severity::name))
            .try_map(|name| Severity::from_name(&name).ok_or("no such severity")))]
    fail_on: Severity,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    let text = fs::read_to_string(path).map_err(anyhow::Error::from);
    let baseline = text.and_then(|text| text.parse().map_err(|problem: String| anyhow!(problem)));
    baseline.with_context(|| format!("cannot read the baseline {}", path.display()))
}

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> Result<Status> {
        ensure!(!common.json || self.format == Format::Text, "choose between --json and --format");
        if let Some(path) = self.write_baseline.as_deref().filter(|path| path.is_file()) {
            ensure!(
                !is_same_file(path, &self.path) && read_baseline(path).is_ok(),
                "{} is not a baseline, so it will not be overwritten",
                path.display()
            );
        }
        if let Some(path) = &self.write_baseline {
            check_writable(path)
                .with_context(|| format!("cannot write the baseline {}", path.display()))?;
        }
        open_and_run(&self.path, &self, common, console).inspect_err(|error| {
            if let Some(error) = error.downcast_ref::<OpenError>()
                && (common.json || self.format != Format::Text)
            {
                self.print(&unreadable::report(error), &[], "", common, console);
            }
        })
    }

    /// Opens the input again, as it now is on disk.
    fn reopen<G: Game>(&self, options: &Options) -> Result<G> {
        G::from_document(open(&self.path, options)?.document)
            .context("it has become another game's file")
    }

    fn examine<G: Game>(
        &self,
        game: &G,
        common: &Common,
        console: &Console,
    ) -> Result<Report<G::Edit>> {
        let turns = self.turns.unwrap_or(G::USUAL_TURNS);
        let options = common.options();
        let fixes_scripts = self.fix && game.proves_patches_later();
        let seeds = self.seeds.or(fixes_scripts.then_some(SEEDS_TO_FIX));
        let first = options.seed.unwrap_or(DEFAULT_SEED);
        let open_seed = |seed| {
            let opened = open(&self.path, &Options { seed: Some(seed), ..options.clone() });
            let opened = opened.map_err(|error| unreadable::finding(&error))?;
            G::from_document(opened.document).ok_or_else(|| Box::new(unreadable::of_another_game()))
        };
        console.follow("turns", |progress| {
            let Some(count) = seeds else { return Ok(game.examine(turns, progress)?) };
            let seeds: Vec<_> = (0..count).map(|later| first.wrapping_add(later.into())).collect();
            let report = game.examine_over(count, turns, progress);
            Ok(report.unwrap_or_else(|| examine_seeds(game, &seeds, turns, open_seed, progress))?)
        })
    }

    fn print<E>(
        &self,
        report: &Report<E>,
        notes: &[Phrase],
        legend: &str,
        common: &Common,
        console: &mut Console,
    ) {
        let roots: Vec<_> =
            [Some(self.path.as_path()), common.world.as_deref()].into_iter().flatten().collect();
        match self.format {
            _ if common.json => console.json(&json::report(report, notes)),
            Format::Sarif => console.json(&annotations::sarif(report, notes, &roots)),
            Format::Github => {
                annotations::print_github(console, report, &roots);
                console.notes(notes);
                text::print_summary(console, report);
            }
            Format::Text => {
                text::print(console, report, legend, self.all);
                console.notes(notes);
                text::print_summary(console, report);
            }
        }
    }
}

fn add_patches<G: Game>(
    game: &G,
    report: Report<G::Edit>,
    console: &Console,
) -> Result<Report<G::Edit>> {
    console.follow("turns of trials", |progress| {
        Ok(game.add_patches(report, Wanted::All, progress)?)
    })
}

/// Takes the known findings out of a report, and says how many they were.
fn accept_known<E>(report: &mut Report<E>, mut baseline: Baseline) -> Phrase {
    let (found, new) = report.with_singles(|findings| {
        let found = findings.len();
        findings.retain(|finding| !baseline.accept(finding));
        (found, findings.len())
    });
    report.accepted += found - new;
    let unused = baseline.unused();
    let stale = (unused > 0).then(|| say![" Entries that no longer match anything: ", unused, "."]);
    say!["Findings that the baseline accepts: ", found - new, " of ", found, ".", stale]
}

impl GameCommand for Args {
    fn run_on<G: Game>(
        &self,
        input: Input<G>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status> {
        let Input { game, mut notes, .. } = input;
        let linted = game.linted_notes();
        notes.retain(|note| !linted.contains(note));
        let mut baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        let prints_diff = self.diff && !common.json;
        let mut report = self.examine(&game, common, console)?;
        if self.fix {
            let examine_again = |console: &Console| {
                let game = self.reopen::<G>(&common.options())?;
                add_patches(&game, self.examine(&game, common, console)?, console)
            };
            report = add_patches(&game, report, console)?;
            notes.extend(fixing::apply_all(&mut report, examine_again, prints_diff, console)?);
        }
        if let Some(path) = &self.write_baseline {
            let known = baseline.insert(Baseline::of(&report.findings));
            write_atomically(path, known.to_string().as_bytes())
                .with_context(|| format!("cannot write the baseline {}", path.display()))?;
        }
        if report.accepted > 0 {
            notes.push(say!["Findings that a comment allows: ", report.accepted, "."]);
        }
        notes.extend(baseline.map(|baseline| accept_known(&mut report, baseline)));
        if !self.fix {
            report = add_patches(&game, report, console)?;
        }
        if prints_diff {
            fixing::print_diff(console, &report);
        } else {
            self.print(&report, &notes, G::SKETCH_LEGEND, common, console);
        }
        let fails = report.findings.iter().any(|finding| finding.severity <= self.fail_on);
        Ok(if fails { Status::Found } else { Status::Success })
    }
}
