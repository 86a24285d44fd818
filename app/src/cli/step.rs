//! `watchpost step`: run a world, and print where it ends.

use std::path::PathBuf;

use anyhow::Context as _;
use serde::Serialize;
use watchpost_core::{game::Opened, simulation::Turn, wpsave};

use super::{
    Console, Status,
    destination::{self, Output, OutputKind, cannot_write},
    input::{self, Common},
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
};

/// Run some turns, and print the turn, the count of actions and a hash of the state
#[derive(clap::Args)]
#[command(after_help = "\
The same input, seed and rules give the same hash.

Examples:
  watchpost step avanor.svg.zst --turns 1000
  watchpost step world/ --turns 500 --seed 7 --rules wiki --json
  watchpost step world/ --turns 1000 --out bug.wpsave")]
pub(super) struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// How many turns to run
    #[arg(long, value_name = "N", value_parser = input::turns())]
    turns: u64,
    /// Write where it ends as a Watchpost save, scripts and dice included
    #[arg(long, value_name = "FILE.wpsave")]
    out: Option<PathBuf>,
    /// Let --out replace the input, or a file that holds work or is of another kind
    #[arg(long, requires = "out")]
    force: bool,
}

#[derive(Serialize)]
struct StepJson {
    turn: Turn,
    actions: u64,
    state_hash: String,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        destination::check(self.output().as_slice(), &self.path)?;
        open_and_run(&self.path, &self, common, console)
    }

    fn output(&self) -> Option<Output<'_>> {
        let path = self.out.as_deref()?;
        Some(Output { option: "--out", path, kind: OutputKind::WatchpostSave, force: self.force })
    }
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let Opened { mut game, mut notes, .. } = input;
        let earlier = game.actions();
        notes.extend(input::advance(&mut game, self.turns, console));
        let turn = game.turn();
        let actions = game.actions() - earlier;
        let hash = game.state_hash().to_string();
        if let Some(output) = self.output() {
            output.write(&wpsave::to_bytes(&game).with_context(|| cannot_write(output.path))?)?;
        }
        if common.json {
            console.json_with_notes(StepJson { turn, actions, state_hash: hash }, &notes);
        } else {
            console.line(format_args!("turn {turn}, after {actions} actions; state hash {hash}"));
            console.notes(notes);
        }
        Ok(Status::Success)
    }
}
