//! `watchpost diff`: what differs between the creatures of two files, or of two turns.

use std::{collections::BTreeMap, path::PathBuf};

use serde::Serialize;
use strum::IntoEnumIterator as _;
use watchpost_core::{
    diff::{Aspect, Diff},
    game::Opened,
    simulation::Turn,
    table::Table,
};

use super::{
    Console, Status,
    input::{self, Common},
    names::one_of,
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
};

/// Show who appeared, died or moved, and which flags, posts and stats changed
#[derive(clap::Args)]
#[command(after_help = "\
Exits with 1 if anything differs.

Examples:
  watchpost diff before.svg.zst after.svg.zst
  watchpost diff avanor.svg.zst --turns 100 --only died,flags,post")]
pub(super) struct Args {
    /// The earlier save, world or Quake 2 level
    #[arg(value_name = "A")]
    before: PathBuf,
    /// The later one
    #[arg(value_name = "B", required_unless_present = "turns")]
    after: Option<PathBuf>,
    /// Run B this many turns first; without B, compare A with its own future
    #[arg(long, value_name = "N", value_parser = input::turns())]
    turns: Option<u64>,
    /// Only these: appeared, died, flags, post, stats, gear, health, moved
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = one_of(Aspect::name), hide_possible_values = true)]
    only: Vec<Aspect>,
    /// Print the changes as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Serialize)]
struct DiffJson {
    turns: [Turn; 2],
    counts: BTreeMap<&'static str, usize>,
    changes: Table,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        open_and_run(&self.before, &self, common, console)
    }
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let Opened { game: before, mut notes, mut notices, .. } = input;
        let mut after = match &self.after {
            Some(path) => {
                let opened = common.open(path)?.into_game::<G>().map_err(|problem| {
                    anyhow::anyhow!("{} cannot be compared: {problem}", path.display())
                })?;
                for notice in opened.notices {
                    if !notices.contains(&notice) {
                        notices.push(notice);
                    }
                }
                notes = opened.notes;
                opened.game
            }
            None => before.clone(),
        };
        let turns = self.turns.unwrap_or(0);
        notes.extend(common.advance_with_scripts(&mut after, turns, &notices, console)?);
        let mut diff = before.diff(&after).with_deaths([before.deaths(), after.deaths()]);
        if self.turns.is_none() {
            // The notes are about how a run would go, and nothing has run.
            notes.clear();
        }
        notes.retain(|note| !notices.contains(note));
        notes.splice(0..0, notices.iter().cloned());
        diff.changes.retain(|change| self.only.is_empty() || self.only.contains(&change.aspect));
        if common.json {
            let counts = Aspect::iter().map(|aspect| (aspect.name(), diff.count(aspect))).collect();
            console.json_with_notes(
                DiffJson { turns: diff.turns, counts, changes: diff.table() },
                &notes,
            );
        } else if self.csv {
            console.notes_aside(notices);
            console.verbatim(diff.table().to_csv().as_bytes());
        } else {
            print(&diff, console);
            console.notes(notes);
        }
        Ok(if diff.changes.is_empty() { Status::Success } else { Status::Found })
    }
}

fn print(diff: &Diff, console: &mut Console) {
    console.line(diff.summary());
    for changes in diff.changes.chunk_by(|one, next| one.aspect == next.aspect) {
        console.heading(changes[0].aspect.name(), false);
        let rows = changes.iter().map(|change| {
            [change.who.to_string(), change.field.to_owned(), change.describe().to_string()]
        });
        console.table(&[], rows);
    }
}
