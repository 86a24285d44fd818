//! The command line. Each subcommand is one module, with its `Args` and their `run`.
//!
//! What differs between the games is behind `Presenter`, which each game's folder implements.

mod avanor;
mod console;
mod destination;
mod diff;
mod doctor;
mod edit;
mod events;
mod experiment;
mod github;
mod hooks;
mod input;
mod inspect;
mod names;
mod opening;
mod presenter;
mod quake;
mod stats;
mod stats_query;
mod step;
mod sweep;
mod test;
mod why;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::{CommandFactory as _, FromArgMatches as _, Parser, Subcommand};
pub use console::Console;
use input::Common;

const EXAMPLES: &str = "\
Examples:
  watchpost ~/.avanor/avanor.svg.zst                  Open the game's save in the window
  watchpost doctor avanor.svg.zst                     Find the stuck guards, and prove a fix for each
  watchpost inspect avanor.svg.zst --creature 518     One creature's figures, with their working
  watchpost why avanor.svg.zst --creature 518         What it would do next, rung by rung
  watchpost step world/ --turns 1000 --json           Run a world, and print its state hash
  watchpost test world/                               Play every scenario under 20 seeds
  watchpost experiment world/ --duel guard '3*orc'    How often does he win?

Exit status: 0; 1 when `doctor` finds something stuck or in error, `test` a failure,
or `diff` a difference; 2 for bad usage or input; 130 when an experiment is interrupted.";

/// A debugger for game AI: see why a creature does what it does.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "watchpost", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    /// What to open in the window: a save, a world folder or a Quake 2 map
    path: Option<PathBuf>,
    /// Play this scenario in the window, up to the first step that goes wrong
    #[arg(long, value_name = "FILE", requires = "path")]
    scenario: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Inspect(inspect::Args),
    Why(why::Args),
    Step(step::Args),
    Events(events::Args),
    Doctor(doctor::Args),
    #[command(name = "sweep")]
    SeedSweep(sweep::Args),
    Test(test::Args),
    Experiment(Box<experiment::Args>),
    Edit(edit::Args),
    Stats(stats::Args),
    Diff(diff::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(watchpost completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended. The number is the process's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// It ran, and found what it was looking for: a stuck guard, a difference.
    Found = 1,
    BadInput = 2,
    /// Ctrl-C stopped it, and it printed what it had.
    Interrupted = 130,
}

/// Runs the program with these arguments, of which the first is its own name.
pub fn run(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    console: &mut Console,
) -> Status {
    let outcome = match parse(args.into_iter().map(Into::into)) {
        Ok(cli) => dispatch(cli, console),
        Err(usage) if usage.use_stderr() => {
            console.complain(usage.render());
            Ok(Status::BadInput)
        }
        Err(help) => {
            console.verbatim(help.render().to_string().as_bytes());
            Ok(Status::Success)
        }
    };
    let written = console.finish().map_err(|error| anyhow::anyhow!("cannot print: {error}"));
    outcome.and_then(|status| written.map(|()| status)).unwrap_or_else(|error| {
        console.complain(format_args!("error: {error:#}"));
        Status::BadInput
    })
}

fn parse(args: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let command = names::in_any_case(Cli::command());
    let args = names::join_lists(&command, args);
    Cli::from_arg_matches(&command.try_get_matches_from(args)?)
}

fn dispatch(
    Cli { path, scenario, command, common }: Cli,
    console: &mut Console,
) -> anyhow::Result<Status> {
    let Some(command) = command else {
        return open_window(path.as_deref(), scenario.as_deref(), &common);
    };
    if let Some(path) = path {
        anyhow::bail!("put {} after the command, as in `watchpost inspect PATH`", path.display());
    }
    match command {
        Command::Inspect(args) => args.run(&common, console),
        Command::Why(args) => args.run(&common, console),
        Command::Step(args) => args.run(&common, console),
        Command::Events(args) => args.run(&common, console),
        Command::Doctor(args) => args.run(&common, console),
        Command::SeedSweep(args) => args.run(&common, console),
        Command::Test(args) => args.run(&common, console),
        Command::Experiment(args) => args.run(&common, console),
        Command::Edit(args) => args.run(&common, console),
        Command::Stats(args) => args.run(&common, console),
        Command::Diff(args) => args.run(&common, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "watchpost", &mut script);
            console.verbatim(&script);
            Ok(Status::Success)
        }
    }
}

#[cfg(not(feature = "window"))]
fn open_window(_: Option<&Path>, _: Option<&Path>, _: &Common) -> anyhow::Result<Status> {
    anyhow::bail!(
        "this build has no window, as it was made with --no-default-features; see `watchpost \
         --help` for the commands"
    )
}

#[cfg(feature = "window")]
fn open_window(
    path: Option<&Path>,
    scenario: Option<&Path>,
    common: &Common,
) -> anyhow::Result<Status> {
    if let Some(path) = path
        && !path.exists()
    {
        anyhow::bail!("{} is neither a file nor a command; see `watchpost --help`", path.display());
    }
    anyhow::ensure!(!common.json, "--json needs a command, as in `watchpost inspect PATH --json`");
    let found =
        scenario.zip(path).map(|(written, path)| watchpost_core::scenario::find(written, path));
    let scenario = found.transpose().map_err(|why| anyhow::anyhow!(why))?;
    crate::window::run(path.map(Path::to_owned), scenario, common.options())?;
    Ok(Status::Success)
}
