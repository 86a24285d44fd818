//! `watchpost step`: run a world, and print where it ends.

use std::path::PathBuf;

use anyhow::Context as _;
use serde_json::json;
use watchpost_core::{
    explanation::Phrase,
    files::is_same_file,
    wpsave::{self, Storable},
};
use watchpost_engine::open::{Document, Opened};

use super::{
    Console, Status,
    input::{self, Common},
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
}

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        if let Some(out) = &self.out {
            wpsave::check_destination(out)
                .with_context(|| format!("cannot write {}", out.display()))?;
        }
        let Opened { document, notes, history } = common.open(&self.path)?;
        anyhow::ensure!(
            history.is_empty()
                || !self.out.as_ref().is_some_and(|out| is_same_file(out, &self.path)),
            "{} has a history, which `step` does not write; choose another --out",
            self.path.display()
        );
        match document {
            Document::Quake(world) => self.step(*world, notes, common, console)?,
            Document::Avanor(avanor) => self.step(avanor.run, notes, common, console)?,
        }
        Ok(Status::Success)
    }

    fn step(
        &self,
        mut simulation: impl Storable,
        mut notes: Vec<Phrase>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        let earlier = simulation.actions();
        notes.extend(input::advance(&mut simulation, self.turns, console));
        let (turn, actions) = (simulation.turn().0, simulation.actions() - earlier);
        let hash = simulation.state_hash().to_string();
        if let Some(out) = &self.out {
            wpsave::write(&simulation, out)
                .with_context(|| format!("cannot write {}", out.display()))?;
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
        Ok(())
    }
}
