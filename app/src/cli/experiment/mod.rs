//! `watchpost experiment`: how often does it happen, and what if this were changed?

mod interrupt;
mod setup;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use serde_json::json;
use setup::SetupArgs;
use watchpost_core::{
    experiment::{Basis, Experiment, Replay, Results, Setup, Subject},
    explanation::Phrase,
    progress::Progress,
    timeline::Timeline,
    wpsave,
};

use super::{
    Console, Status,
    destination::{self, cannot_write, check_replaceable},
    game::{Game, GameCommand, Input},
    input::Common,
    opening::open_and_run,
};

/// Run a world, a duel or a Simulation under many seeds, and compare variants of it
#[derive(clap::Args)]
#[command(after_help = "\
Changes for --vary:
  orc.To+=5  orc.hp=3d5+30    A template's stat, hp, pp, dv, pv, to_hit or damage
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
  watchpost experiment world/ --seeds 200 --turns 750 --location MAIN --vary world=old/world
  watchpost experiment world/ --simulation orc_attack --arg 0 --arg 4 --json
  watchpost experiment world/ --duel dwarf_guard '3*orc' --replay 17 --out run.wpsave")]
pub struct Args {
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
    /// Allow a file that is written to replace a game save, a level, a script or a history
    #[arg(long)]
    force: bool,
}

/// The command, with the `--seed` that was given.
struct Seeded<'a> {
    args: &'a Args,
    first_seed: Option<u64>,
}

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> Result<Status> {
        if let Some(out) = &self.out {
            wpsave::check_destination(out).with_context(|| cannot_write(out))?;
        }
        for file in [&self.out, &self.csv, &self.runs_csv].into_iter().flatten() {
            check_replaceable(file, self.force)?;
        }
        // The seeds are for the runs. Opening a Watchpost save with one would leave out its past.
        let opening = Common { seed: None, world: common.world.clone(), ..*common };
        open_and_run(
            &self.path,
            &Seeded { args: &self, first_seed: common.seed },
            &opening,
            console,
        )
    }

    fn save<G: Game>(
        &self,
        timeline: &Timeline<G>,
        setup: Option<Setup>,
        out: &Path,
    ) -> Result<()> {
        let bytes = timeline.archive().with_experiment(setup).into_bytes(&Progress::default());
        destination::write(out, &bytes.with_context(|| cannot_write(out))?, self.force)
    }

    fn export(&self, results: &Results) -> Result<()> {
        if let Some(file) = &self.csv {
            destination::write(file, results.figure_table().to_csv().as_bytes(), self.force)?;
        }
        if let Some(file) = &self.runs_csv {
            destination::write(file, results.run_table().to_csv().as_bytes(), self.force)?;
        }
        Ok(())
    }
}

impl GameCommand for Seeded<'_> {
    fn run_on<G: Game>(
        &self,
        input: Input<G>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status> {
        let Self { args, first_seed } = *self;
        let Input { game, mut notes, history, history_warning, .. } = input;
        let mut setup = args.setup.resolve(&history, history_warning.is_some())?;
        setup.first_seed = first_seed.unwrap_or(setup.first_seed);
        let mut timeline = Timeline::reopen(game, &history, &mut notes, &Progress::default());
        args.setup.go_to_start(&mut timeline)?;
        let experiment = Experiment::prepare(&Basis::of(&timeline), &setup, &Progress::default())?;

        if let (Some(seed), Some(out)) = (args.replay, &args.out) {
            let replay = experiment.replay(args.variant, seed, &Progress::default())?;
            args.save(&replay.timeline, None, out)?;
            print_replay(&replay, seed, out, common, console);
            return Ok(Status::Success);
        }
        let ending = console.follow("runs", |progress| {
            interrupt::cancelling(progress, || experiment.run(progress))
        });
        let mut results = experiment.into_results();
        // A duel has nothing of the world that these are about.
        if !matches!(setup.subject, Subject::Duel(_)) {
            add_notes(&mut results, &notes);
        }
        if common.json {
            console.line(serde_json::to_string(&results.json())?);
        } else {
            text::print(&results, args.all, console);
        }
        args.export(&results)?;
        if let Some(out) = &args.out {
            args.save(&timeline, Some(setup), out)?;
        }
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

fn print_replay<G: Game>(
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
        return console.json(&json!({
            "out": out.to_string(), "seed": seed, "turn": turn.0,
            "winner": winner, "report": report, "error": error,
        }));
    }
    let how = [("it failed:", error.map(String::as_str)), ("won by", winner), ("reports", report)];
    let how = how.into_iter().filter_map(|(verb, what)| Some(format!("; {verb} {}", what?)));
    console.line(format_args!("seed {seed} ends on turn {turn}{}", how.collect::<String>()));
    console.line(format_args!("wrote {out}; open it with: watchpost {out}"));
}
