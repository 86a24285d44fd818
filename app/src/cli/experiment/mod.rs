//! `watchpost experiment`: how often does it happen, and what if this were changed?

mod interrupt;
mod setup;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use serde::Serialize;
use setup::SetupArgs;
use watchpost_core::{
    experiment::{Basis, Experiment, Replay, Results, Setup, Subject},
    explanation::{Log, Phrase},
    game::Opened,
    progress::Progress,
    simulation::Turn,
    timeline::Timeline,
};

use super::{
    Console, Status,
    destination::{self, Output, OutputKind, cannot_write},
    input::Common,
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
};

/// Run a world, a duel or a Simulation under many seeds, and compare variants of it
#[derive(clap::Args)]
#[command(after_help = "\
Changes for --vary:
  orc.To+=5  orc.hp=3d5+30    A template's stat, hp, pp, dv, pv, to_hit, damage or speed
  hero.level=1..10            The hero's level; also his stats, race and profession
  orc.{St,Dx,To}+=5           A variant for each of these fields
  orc.flags-=COWARD           Its flags
  orc.To+=0..20:5             A range, with its step, gives a curve
  open-doors  rules=wiki      A rule switch, or a rule set
  lua:CODE                    Lua, run at the start; {0..4} in it is a range
  world=PATH                  Another version of the world folder, or of the map
  branch=NAME                 The edits of a branch in a Watchpost save
Join several with ; to make them one variant.

Uses all cores. The seeds count up from --seed. Ctrl-C stops it, and prints what it has.

Examples:
  watchpost experiment world/ --duel dwarf_guard '3*orc' --vary 'dwarf_guard.To+=5'
  watchpost experiment world/ --scenario ransom --vary hero.level=1..10
  watchpost experiment world/ --seeds 200 --turns 750 --location MAIN --vary world=old/world
  watchpost experiment world/ --simulation orc_attack --arg 0 --arg 4 --json
  watchpost experiment world/ --duel dwarf_guard '3*orc' --replay 17 --out run.wpsave")]
pub(super) struct Args {
    /// A world folder, a save or a Quake 2 map
    path: PathBuf,
    #[command(flatten)]
    setup: SetupArgs,
    /// Print every side and every figure
    #[arg(long)]
    all: bool,
    /// Write a row for each figure
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each run
    #[arg(long, value_name = "FILE")]
    runs_csv: Option<PathBuf>,
    /// Write the world, with this set-up; or with --replay, that run
    #[arg(long, value_name = "FILE.wpsave")]
    out: Option<PathBuf>,
    /// Make only the run with this seed, and write it with its whole history to --out
    #[arg(long, value_name = "SEED", requires = "out", conflicts_with_all = ["csv", "runs_csv"])]
    replay: Option<u64>,
    /// The variant to replay; 0 is the unchanged world
    #[arg(long, value_name = "N", default_value_t = 0, requires = "replay")]
    variant: usize,
    /// Let an output replace the input, or a file that holds work or is of another kind
    #[arg(long)]
    force: bool,
}

/// The command, with the `--seed` that was given.
struct Seeded<'a> {
    args: &'a Args,
    first_seed: Option<u64>,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> Result<Status> {
        let outputs = [self.save_output(), self.figures_output(), self.runs_output()];
        destination::check(&outputs.into_iter().flatten().collect::<Vec<_>>(), &self.path)?;
        // The seeds are for the runs. Opening a Watchpost save with one would leave out its past.
        let opening = Common { seed: None, ..common.clone() };
        open_and_run(
            &self.path,
            &Seeded { args: &self, first_seed: common.seed },
            &opening,
            console,
        )
    }

    fn output<'a>(&self, option: &'static str, path: &'a Path, kind: OutputKind) -> Output<'a> {
        Output { option, path, kind, force: self.force }
    }

    fn save_output(&self) -> Option<Output<'_>> {
        Some(self.output("--out", self.out.as_ref()?, OutputKind::WatchpostSave))
    }

    fn figures_output(&self) -> Option<Output<'_>> {
        let kind = OutputKind::Table(Results::FIGURE_COLUMNS.to_vec());
        Some(self.output("--csv", self.csv.as_ref()?, kind))
    }

    fn runs_output(&self) -> Option<Output<'_>> {
        let kind = OutputKind::Table(Results::RUN_COLUMNS.to_vec());
        Some(self.output("--runs-csv", self.runs_csv.as_ref()?, kind))
    }

    fn save<G: Presenter>(&self, timeline: &Timeline<G>, setup: Option<Setup>) -> Result<()> {
        let Some(output) = self.save_output() else { return Ok(()) };
        let bytes = timeline.archive().with_experiment(setup).into_bytes(&Progress::default());
        output.write(&bytes.with_context(|| cannot_write(output.path))?)
    }

    fn export(&self, results: &Results) -> Result<()> {
        if let Some(output) = self.figures_output() {
            output.write(results.figure_table().to_csv().as_bytes())?;
        }
        if let Some(output) = self.runs_output() {
            output.write(results.run_table().to_csv().as_bytes())?;
        }
        Ok(())
    }
}

impl GameCommand for Seeded<'_> {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status> {
        let Self { args, first_seed } = *self;
        let Opened { game, mut notes, notices, history, history_warning, .. } = input;
        let mut setup = args.setup.resolve(&args.path, &history, history_warning.is_some())?;
        setup.first_seed = first_seed.unwrap_or(setup.first_seed);
        let mut timeline = Timeline::reopen(game, &history, &mut notes, &Progress::default());
        let mut log = Log::default();
        args.setup.go_to_start(&mut timeline, &mut log)?;
        common.check_scripts(log.unrun.as_ref(), &notices)?;
        let mut experiment =
            Experiment::prepare(&Basis::of(&timeline), &setup, &Progress::default())?;
        if !common.without_scripts {
            experiment.require_scripts();
        }
        for hint in setup.hints() {
            console.complain(format_args!("hint: {hint}"));
        }

        if let (Some(seed), Some(out)) = (args.replay, &args.out) {
            let replay = experiment.replay(args.variant, seed, &Progress::default());
            common.check_scripts(experiment.unrun().as_ref(), &notices)?;
            let replay = replay?;
            args.save(&replay.timeline, None)?;
            console.notes_aside(&notices);
            print_replay(&replay, seed, out, common, console);
            return Ok(Status::Success);
        }
        let ending = console.follow("runs", |progress| {
            interrupt::cancelling(progress, || experiment.run(progress))
        });
        common.check_scripts(experiment.unrun().as_ref(), &notices)?;
        let mut results = experiment.into_results();
        // A duel has nothing of the world that the other notes are about.
        let is_duel = matches!(setup.subject, Subject::Duel(_));
        add_notes(&mut results, if is_duel { &notices } else { &notes });
        if common.json {
            console.line(serde_json::to_string(&results.json())?);
        } else {
            text::print(&results, args.all, console);
        }
        args.export(&results)?;
        args.save(&timeline, Some(setup))?;
        if ending.is_err() {
            return Ok(Status::Interrupted);
        }
        if let Some(hopeless) = results.variants.iter().find(|variant| variant.sound_runs() == 0)
            && let Some((_, why)) = hopeless.failures().next()
        {
            bail!("every run of `{}` failed: {why}", hopeless.variant.name);
        }
        Ok(Status::Success)
    }
}

/// What opening the file had to say, unless a caveat says it already.
fn add_notes(results: &mut Results, notes: &[Phrase]) {
    for note in notes.iter().map(ToString::to_string) {
        if !results.caveats.contains(&note) {
            results.caveats.push(note);
        }
    }
}

fn print_replay<G: Presenter>(
    replay: &Replay<G>,
    seed: u64,
    out: &Path,
    common: &Common,
    console: &mut Console,
) {
    let outcome = replay.outcome.as_ref().ok();
    let winner = outcome.and_then(|outcome| Some(outcome.winner()?.side.as_str()));
    let report = outcome.and_then(|outcome| outcome.report.as_deref());
    let error = replay.outcome.as_ref().err();
    let (turn, out) = (replay.timeline.now().turn, out.display());
    if common.json {
        return console.json(&ReplayJson {
            out: out.to_string(),
            seed,
            turn,
            winner,
            report,
            error,
        });
    }
    let how = [("it failed:", error.map(String::as_str)), ("won by", winner), ("reports", report)];
    let how = how.into_iter().filter_map(|(verb, what)| Some(format!("; {verb} {}", what?)));
    console.line(format_args!("seed {seed} ends on turn {turn}{}", how.collect::<String>()));
    console.line(format_args!("wrote {out}; open it with: watchpost {out}"));
}

#[derive(Serialize)]
struct ReplayJson<'a> {
    out: String,
    seed: u64,
    turn: Turn,
    winner: Option<&'a str>,
    report: Option<&'a str>,
    error: Option<&'a String>,
}
