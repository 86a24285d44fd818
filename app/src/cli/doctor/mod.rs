//! `watchpost doctor`: find who is stuck, say why, and prove a fix.

mod annotations;
mod campaign;
mod examining;
mod fixing;
mod json;
mod only;
mod sarif;
mod text;
mod unreadable;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser as _};
use watchpost_core::{
    explanation::Phrase,
    findings::{Report, Severity, Wanted},
    game::{Opened, Problem},
};
use watchpost_games::OpenError;

use self::{
    examining::{Examined, read_baseline},
    fixing::Plan,
};
use super::{
    Console, Status,
    destination::{self, Output, OutputKind},
    input::{self, Common},
    opening::GameCommand,
    presenter::Presenter,
};

const MOST_SEEDS: i64 = 10_000;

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
  watchpost doctor base1.map base2.map base3.map
  watchpost doctor world/ --diff
  watchpost doctor world/ --baseline known.txt --format github")]
#[expect(clippy::struct_excessive_bools, reason = "each is an option")]
pub(super) struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// More Quake 2 maps, to be examined with the first as one campaign
    #[arg(value_name = "MAP", conflicts_with_all = ["diff", "fix", "baseline", "write_baseline"])]
    more: Vec<PathBuf>,
    /// How many turns to watch [default: 500, or 600 ticks of Quake 2]
    #[arg(long, value_name = "N", value_parser = input::turns())]
    turns: Option<u64>,
    /// Give every finding in full, with its fix
    #[arg(long)]
    all: bool,
    /// Try this many seeds, and give each finding its rate [default: 20 for a world, 1 for a save or with --seed, 8 for Quake 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_SEEDS))]
    seeds: Option<u32>,
    /// Print what --fix would write as a unified diff, in place of the report
    #[arg(long, conflicts_with = "format")]
    diff: bool,
    /// Write the safe patches to the files, until nothing more can be cured
    #[arg(long)]
    fix: bool,
    /// Also take the patches that have side effects, and those for rare faults
    #[arg(long)]
    unsafe_fixes: bool,
    /// Keep only the findings with this cause, or in this file, folder or location
    #[arg(
        long,
        value_name = "CAUSE|FILE|LOCATION",
        value_delimiter = ',',
        conflicts_with = "write_baseline"
    )]
    only: Vec<String>,
    /// Accept the findings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// List all of the findings in this file, and accept them
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Let --write-baseline replace a file that is not a baseline
    #[arg(long, requires = "write_baseline")]
    force: bool,
    /// Exit with 1 for a finding this bad, or worse
    #[arg(long, value_name = "SEVERITY", default_value = "error",
        value_parser = PossibleValuesParser::new(Severity::ALL.map(Severity::name))
            .try_map(|name| Severity::from_name(&name).ok_or("no such severity")))]
    fail_on: Severity,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> Result<Status> {
        ensure!(!common.json || self.format == Format::Text, "choose between --json and --format");
        destination::check(self.baseline_output().as_slice(), &self.path)?;
        self.examine_all(common, console).inspect_err(|error| {
            if let Some(error) = error.downcast_ref::<OpenError>()
                && !matches!(error.problem, Problem::Rules { .. })
                && (common.json || self.format != Format::Text)
            {
                let world = common.world.as_deref();
                self.print(&unreadable::report(error), &[], "", world, common, console);
            }
        })
    }

    fn status_of<E>(&self, report: &Report<E>) -> Status {
        let fails = report.findings.iter().any(|finding| finding.severity <= self.fail_on);
        if fails { Status::Found } else { Status::Success }
    }

    fn baseline_output(&self) -> Option<Output<'_>> {
        let (path, force) = (self.write_baseline.as_deref()?, self.force);
        Some(Output { option: "--write-baseline", path, kind: OutputKind::Baseline, force })
    }

    fn print<E>(
        &self,
        report: &Report<E>,
        notes: &[Phrase],
        legend: &str,
        world: Option<&Path>,
        common: &Common,
        console: &mut Console,
    ) {
        let paths = [&self.path].into_iter().chain(&self.more).map(PathBuf::as_path);
        let roots: Vec<_> = paths.chain(world).collect();
        match self.format {
            _ if common.json => console.json_with_notes(json::report(report), notes),
            Format::Sarif => console.json(&sarif::log(report, notes, &roots)),
            Format::Github => {
                annotations::print_github(console, report, notes, &roots);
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

fn add_patches<G: Presenter>(
    game: &G,
    report: Report<G::Edit>,
    wanted: Wanted,
    console: &Console,
) -> Result<Report<G::Edit>> {
    console.follow("turns of trials", |progress| Ok(game.add_patches(report, wanted, progress)?))
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status> {
        let Opened { game, mut notes, notices, attachment, .. } = input;
        let world = common.world.clone().or(attachment.found);
        let linted = game.linted_notes();
        notes.retain(|note| !linted.contains(note));
        // A baseline of version 1 was to be checked with the `--seeds` that wrote it.
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        let baseline = baseline.map(|baseline| baseline.assuming_seeds(self.seeds.unwrap_or(1)));
        let prints_diff = self.diff && !common.json;
        let examine = |game: &G, wanted, console: &Console| -> Result<_> {
            let Examined { report, notes } =
                self.examine(game, baseline.as_ref(), common, console)?;
            Ok((add_patches(game, report, wanted, console)?, notes))
        };
        let (mut game, mut report) = (game, None);
        if self.fix || prints_diff {
            let wanted = if self.unsafe_fixes { Wanted::All } else { Wanted::Safe };
            let (before, found) = examine(&game, wanted, console)?;
            notes.extend(found);
            let plan = Plan::make(&game, before.clone(), wanted, |patched| {
                Ok(examine(patched, wanted, console)?.0)
            })?;
            if prints_diff {
                console.notes_aside(notices);
                plan.print_diff(console);
            }
            report = Some(before);
            if self.fix {
                notes.extend(plan.write(console)?);
                (game, report) = (plan.patched.unwrap_or(game), Some(plan.left));
            }
        }
        let (report, found) = if let Some(output) = self.baseline_output() {
            let (baseline, examined) = self.new_baseline(&game, output.path, common, console)?;
            output.write(baseline.to_string().as_bytes())?;
            (examined.report, examined.notes)
        } else if let Some(report) = report {
            (report, Vec::new())
        } else {
            let wanted = if self.unsafe_fixes { Wanted::All } else { Wanted::ForCommonFaults };
            examine(&game, wanted, console)?
        };
        notes.extend(found.into_iter().filter(|note| !notes.contains(note)).collect::<Vec<_>>());
        if !prints_diff {
            self.print(&report, &notes, G::SKETCH_LEGEND, world.as_deref(), common, console);
        }
        Ok(self.status_of(&report))
    }
}
