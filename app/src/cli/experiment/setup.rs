//! The options that set an experiment up.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, ensure};
use watchpost_core::{
    experiment::{Grouping, Setup, Subject, parse_arguments},
    explanation::Log,
    name::is_named,
    scenario::{self, Scenario},
    simulation::{Simulation, Turn},
    timeline::Timeline,
    wpsave::SavedHistory,
};

use crate::cli::input;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum By {
    Template,
    Group,
}

#[derive(Clone, Copy, PartialEq)]
enum Beginning {
    Start,
    Turn(Turn),
}

fn beginning(text: &str) -> Result<Beginning, &'static str> {
    match text.parse() {
        _ if is_named("start", text) => Ok(Beginning::Start),
        Ok(turn) if turn <= Setup::MOST_TURNS => Ok(Beginning::Turn(Turn(turn))),
        _ => Err("give `start`, or a turn"),
    }
}

#[derive(Default, PartialEq, clap::Args)]
pub(super) struct SetupArgs {
    /// How many seeds to try [default: 100, or 1000 for a duel]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Setup::MOST_SEEDS))]
    seeds: Option<u64>,
    /// How many turns a run lasts at most [default: 500; 3000 in Quake 2; a Simulation says itself]
    #[arg(long, value_name = "T", value_parser = input::turns())]
    turns: Option<u64>,
    /// What makes a side; creatures of no group go by their template [default: group]
    #[arg(long, value_name = "template|group", hide_possible_values = true)]
    by: Option<By>,
    /// Report on this location alone
    #[arg(long, value_name = "ID", conflicts_with = "duel")]
    location: Option<String>,
    /// A variant to set beside the unchanged world; may be given many times
    #[arg(long, value_name = "CHANGE")]
    vary: Vec<String>,
    /// A Lua expression to work out at the end of each run; may be given many times
    #[arg(long, value_name = "[NAME=]LUA")]
    measure: Vec<String>,
    /// Play a scenario in each run, which ends with its steps, or at --turns if that is given
    #[arg(long, value_name = "FILE", group = "subject")]
    scenario: Option<PathBuf>,
    /// Set two sides against each other in a plain room; each is like orc, hero or 4*`orc+orc_chief`
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set, group = "subject")]
    duel: Vec<String>,
    /// Run one of the world's own Simulations
    #[arg(long, value_name = "ID", group = "subject")]
    simulation: Option<String>,
    /// An argument for its Setup, or a range such as 0..8:2; each gives a variant [default: 0]
    #[arg(long = "arg", value_name = "N", requires = "simulation", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// Start from the beginning of a Watchpost save's history, or from this turn of the world
    #[arg(long, value_name = "start|TURN", value_parser = beginning, group = "subject")]
    from: Option<Beginning>,
    /// Start from the set-up that a Watchpost save keeps, as happens when no other option is given
    #[arg(long, group = "subject")]
    saved: bool,
}

impl SetupArgs {
    fn subject(&self, input: &Path, history: &SavedHistory) -> Result<Subject> {
        if let Some(written) = &self.scenario {
            let file = scenario::find(written, input).map_err(|why| anyhow!(why))?;
            return Ok(Subject::Scenario(Box::new(Scenario::open(&file)?)));
        }
        Ok(match (&self.duel[..], &self.simulation, self.from) {
            ([first, second], ..) => Subject::Duel([first.clone(), second.clone()]),
            (_, Some(id), _) => {
                let lists = self.arguments.iter().map(|text| parse_arguments(text));
                let arguments = lists.collect::<Result<Vec<_>, _>>()?.concat();
                Subject::Simulation { id: id.clone(), arguments }
            }
            (.., Some(Beginning::Start)) => Subject::FromStart,
            (.., None) if history.is_empty() => Subject::FromStart,
            _ => Subject::FromNow,
        })
    }

    pub(super) fn resolve(
        &self,
        input: &Path,
        history: &SavedHistory,
        is_history_left_out: bool,
    ) -> Result<Setup> {
        let mut setup = match history.experiment() {
            kept if self.saved => kept.context(if is_history_left_out {
                "with these options a save's history is left out, and its set-up with it"
            } else {
                "no set-up is kept here; --out FILE.wpsave keeps one"
            })?,
            Some(kept) if *self == Self::default() => kept,
            _ => Setup::new(self.subject(input, history)?),
        };
        setup.seeds = self.seeds.unwrap_or(setup.seeds);
        setup.turns = self.turns.or(setup.turns);
        setup.by = match self.by {
            Some(By::Template) => Grouping::Template,
            Some(By::Group) => Grouping::Group,
            None => setup.by,
        };
        setup.location = self.location.clone().or(setup.location);
        setup.variations.extend_from_slice(&self.vary);
        setup.measures.extend_from_slice(&self.measure);
        Ok(setup)
    }

    pub(super) fn go_to_start(
        &self,
        timeline: &mut Timeline<impl Simulation>,
        log: &mut Log,
    ) -> Result<()> {
        if let Some(Beginning::Turn(turn)) = self.from {
            let first = timeline.first_turn();
            ensure!(turn >= first, "turn {turn} is before the first that it holds, {first}");
            _ = timeline.seek(turn, log);
        }
        Ok(())
    }
}
