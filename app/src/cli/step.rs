//! `watchpost step`: run a world, and print where it ends.

use std::path::PathBuf;

use anyhow::Context as _;
use serde_json::json;
use watchpost_core::wpsave;

use super::{
    Console, Status,
    destination::{cannot_write, check_replaceable},
    game::{Game, GameCommand, Input},
    input::{self, Common},
    opening::open_and_run,
};

/// Run some turns, and print the turn, the count of actions and a hash of the state
#[derive(clap::Args)]
#[command(after_help = "\
The same input, seed and rules give the same hash.

Examples:
  watchpost step avanor.svg.zst --turns 1000
  watchpost step world/ --turns 500 --seed 7 --rules wiki --json
  watchpost step world/ --turns 1000 --out bug.wpsave")]
pub struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// How many turns to run
    #[arg(long, value_name = "N", value_parser = input::turns())]
    turns: u64,
    /// Write where it ends as a Watchpost save, scripts and dice included
    #[arg(long, value_name = "FILE.wpsave")]
    out: Option<PathBuf>,
    /// Allow --out to replace a game save, a level, a script or a history
    #[arg(long, requires = "out")]
    force: bool,
}

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        if let Some(out) = &self.out {
            wpsave::check_destination(out).with_context(|| cannot_write(out))?;
            check_replaceable(out, self.force)?;
        }
        open_and_run(&self.path, &self, common, console)
    }
}

impl GameCommand for Args {
    fn run_on<G: Game>(
        &self,
        input: Input<G>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let Input { mut game, mut notes, .. } = input;
        let earlier = game.actions();
        notes.extend(input::advance(&mut game, self.turns, console));
        let turn = game.turn().0;
        let actions = game.actions() - earlier;
        let hash = game.state_hash().to_string();
        if let Some(out) = &self.out {
            wpsave::write(&game, out).with_context(|| cannot_write(out))?;
        }
        if common.json {
            let notes = input::notes_json(&notes);
            console.json(
                &json!({"turn": turn, "actions": actions, "state_hash": hash, "notes": notes}),
            );
        } else {
            console.line(format_args!("turn {turn}, after {actions} actions; state hash {hash}"));
            console.notes(notes);
        }
        Ok(Status::Success)
    }
}
