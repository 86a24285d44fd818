//! `watchpost stats`: the population's figures, and the exact chances of templates and dice.

use std::{collections::BTreeMap, path::PathBuf};

use serde::Serialize;
use watchpost_core::{explanation::Phrase, game::Opened, say, simulation::Turn, table::Table};
use watchpost_games::for_each_game;

use super::{
    Console, Status,
    input::{self, Common},
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
    stats_query::{NamedTables, StatsQuery},
};

/// Count the population's figures and flags, or work out a template's exact chances
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  watchpost stats avanor.svg.zst                               Every figure, and the use of each flag
  watchpost stats avanor.svg.zst --figure max_hp --by class    A histogram
  watchpost stats avanor.svg.zst --each --csv > creatures.csv  A row for each creature
  watchpost stats avanor.svg.zst --creature 518                What its stats are worth
  watchpost stats world/ --template rat --figure radius        Exact chances, beside the living
  watchpost stats --dice 'To 1d3+22 HP 2d6' --levels 3")]
pub(super) struct Args {
    /// A save, a world folder or a Quake 2 level
    #[arg(required_unless_present = "dice")]
    path: Option<PathBuf>,
    #[command(flatten)]
    query: StatsQuery,
    /// Run this many turns first
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = input::turns())]
    turns: u64,
    /// Print the first table alone, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Serialize)]
struct StatsJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<Turn>,
    #[serde(flatten)]
    tables: BTreeMap<&'static str, &'a Table>,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        if let Some(path) = &self.path {
            return open_and_run(path, &self, common, console);
        }
        let tables = for_each_game!(G => G::dice_stats(&self.query)).into_iter().flatten().next();
        self.print(&tables.transpose()?.unwrap_or_default(), None, &[], common, console);
        Ok(Status::Success)
    }

    fn print(
        &self,
        tables: &NamedTables,
        turn: Option<Turn>,
        notes: &[Phrase],
        common: &Common,
        console: &mut Console,
    ) {
        if common.json {
            let tables = tables.iter().map(|(key, table)| (*key, table)).collect();
            console.json_with_notes(StatsJson { turn, tables }, notes);
        } else if self.csv
            && let Some((_, table)) = tables.first()
        {
            console.verbatim(table.to_csv().as_bytes());
        } else {
            for (index, (key, table)) in tables.iter().enumerate() {
                console.heading(&key.replace('_', " "), index == 0);
                console.data(table);
            }
            console.notes(notes);
        }
    }
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let Opened { mut game, mut notes, notices, .. } = input;
        notes.extend(common.advance_with_scripts(&mut game, self.turns, &notices, console)?);
        if self.csv {
            console.notes_aside(notices);
        }
        let tables = game.stats(&self.query)?;
        let is_nobody = |(key, table): &(&str, Table)| {
            ["creatures", "summary"].contains(key) && table.rows.is_empty()
        };
        if tables.iter().any(is_nobody) {
            notes.push(say!["no creature passes these filters; `watchpost stats PATH --each` lists those there are"]);
        }
        self.print(&tables, Some(game.turn()), &notes, common, console);
        Ok(Status::Success)
    }
}
