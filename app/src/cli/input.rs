//! The options that every command takes, and opening its input with them.

use std::{
    convert::Infallible,
    path::{Path, PathBuf},
};

use watchpost_core::{
    explanation::{Log, Phrase},
    game::Options,
    progress::Progress,
    simulation::Simulation,
};
use watchpost_games::{Document, check_rules, open};

use super::Console;

/// This is far beyond any real run, and small enough that the game's clock cannot overflow.
const MAX_TURNS: u64 = 1_000_000_000;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Common {
    /// The seed of the dice [default: 1, or a Watchpost save's own dice]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Avanor's rule set, and any switches to flip, as in `v85,open-doors`; or Quake 2's [default: the file's own]
    #[arg(long, global = true, value_name = "v85|wiki|v137|retail|packs|rerelease|page", value_parser = rule_set)]
    pub rules: Option<String>,
    /// The folder of Lua scripts that goes with a save [default: a world/ that matches it, beside it or here]
    #[arg(long, global = true, value_name = "DIR")]
    pub world: Option<PathBuf>,
    /// Look for no world/, and run a save on though its generators, timers and hooks cannot run
    #[arg(long, global = true, conflicts_with = "world")]
    pub without_scripts: bool,
    /// Quake 2's skill level, from 0 to 3 [default: 1, or for the doctor all of them]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=3))]
    pub skill: Option<u8>,
    /// The level to open, of those in a .pak or .pk3
    #[arg(long, global = true, value_name = "NAME")]
    pub level: Option<String>,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
}

impl Common {
    pub(super) fn options(&self) -> Options {
        Options {
            seed: self.seed,
            rules: self.rules.clone(),
            world: self.world.clone(),
            last_world: None,
            without_scripts: self.without_scripts,
            skill: self.skill,
            level: self.level.clone(),
        }
    }

    pub(super) fn open(&self, path: &Path) -> anyhow::Result<Document> {
        Ok(open(path, &self.options(), &Progress::default())?)
    }

    /// Fails if something could not run for lack of scripts, unless the user has accepted that.
    /// The input's `notices` say which worlds were passed over.
    pub(super) fn check_scripts(
        &self,
        unrun: Option<&Phrase>,
        notices: &[Phrase],
    ) -> anyhow::Result<()> {
        let Some(unrun) = unrun.filter(|_| !self.without_scripts) else { return Ok(()) };
        let mut message = format!(
            "{unrun}, cannot run without the save's scripts, so the results would not be the \
             game's; give its world folder with --world DIR, or add --without-scripts to go on \
             without them"
        );
        for notice in notices {
            message.extend(["\nnote: ", &notice.to_string()]);
        }
        anyhow::bail!(message)
    }

    /// [`advance`], for a command whose results are wrong without the world's scripts. It stops as
    /// [`Self::check_scripts`] says.
    pub(super) fn advance_with_scripts(
        &self,
        simulation: &mut impl Simulation,
        turns: u64,
        notices: &[Phrase],
        console: &Console,
    ) -> anyhow::Result<Vec<Phrase>> {
        advance_checked(simulation, turns, console, |log| {
            self.check_scripts(log.unrun.as_ref(), notices)
        })
    }
}

/// Parses a count of turns.
pub(super) fn turns() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(..=MAX_TURNS)
}

fn rule_set(text: &str) -> Result<String, String> {
    check_rules(text).map(|()| text.to_owned())
}

/// Steps whole turns, with a progress bar. Returns the first few errors that scripts ran into.
pub(super) fn advance(
    simulation: &mut impl Simulation,
    turns: u64,
    console: &Console,
) -> Vec<Phrase> {
    let Ok(errors) = advance_checked(simulation, turns, console, |_| Ok::<_, Infallible>(()));
    errors
}

/// [`advance`], which gives up after the first turn whose log fails `check`.
fn advance_checked<E>(
    simulation: &mut impl Simulation,
    turns: u64,
    console: &Console,
    check: impl Fn(&Log) -> Result<(), E>,
) -> Result<Vec<Phrase>, E> {
    const MOST_ERRORS: usize = 20;
    let progress = console.progress(turns, "turns");
    let mut log = Log::default();
    let mut errors = Vec::new();
    for _ in 0..turns {
        simulation.run_to(simulation.turn() + 1, &mut log);
        check(&log)?;
        for event in log.events.drain(..) {
            if errors.len() < MOST_ERRORS && !errors.contains(&event.text) {
                errors.push(event.text);
            }
        }
        progress.inc(1);
    }
    Ok(errors)
}
