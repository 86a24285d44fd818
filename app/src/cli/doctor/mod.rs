//! `watchpost doctor`: find who is stuck, say why, and prove a fix.

mod json;
mod text;

use std::path::PathBuf;

use watchpost_avanor::lua::ScriptState;
use watchpost_core::{explanation::Phrase, findings::Diagnosable};
use watchpost_engine::open::{Document, Opened};

use super::{
    Console, Status,
    input::{self, Common},
};

/// Find every stuck guard, say why, and prove a fix; lint the world too
#[derive(clap::Args)]
#[command(after_help = "\
Runs a copy of the world, and changes no file. Exits with 1 if anything is stuck or in error.

Examples:
  watchpost doctor avanor.svg.zst
  watchpost doctor world/ --turns 2000 --seed 7
  watchpost doctor avanor.svg.zst --rules v85,pick-up-falls-through --json")]
pub struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// How many turns to watch [default: 500, or 600 ticks of Quake 2]
    #[arg(long, value_name = "N", value_parser = input::turns())]
    turns: Option<u64>,
    /// List every note, and not only the first few of each kind
    #[arg(long)]
    all: bool,
}

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        let Opened { document, mut notes, .. } = common.open(&self.path)?;
        match document {
            Document::Quake(world) => self.examine(&*world, &notes, common, console),
            Document::Avanor(avanor) => {
                // The lints tell of these.
                let remarks = avanor.run.script_state().map(ScriptState::notes).unwrap_or_default();
                notes.retain(|note| !remarks.contains(note));
                self.examine(&avanor.run, &notes, common, console)
            }
        }
    }

    fn examine<P: Diagnosable>(
        &self,
        patient: &P,
        notes: &[Phrase],
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let turns = self.turns.unwrap_or(P::USUAL_TURNS);
        let report = console.follow("turns", |progress| patient.examine(turns, progress))?;
        if common.json {
            console.json(&json::report(&report, notes));
        } else {
            text::print(console, &report, P::SKETCH_LEGEND, self.all);
            console.notes(notes);
            text::print_summary(console, &report);
        }
        Ok(if report.has_failures() { Status::Found } else { Status::Success })
    }
}
