//! Which seeds the doctor tries, and which of their findings it reports.

use std::{fs, path::Path};

use anyhow::{Context as _, Result, anyhow, ensure};
use watchpost_core::{
    explanation::Phrase,
    findings::{Baseline, Report, Surveys, USUAL_SEEDS},
    game::DEFAULT_SEED,
    name::{Origin, decode_text, is_utf_16},
    say,
};

use super::{Args, only};
use crate::cli::{Console, input::Common, presenter::Presenter};

/// The findings to report, without their patches.
pub(super) struct Examined<E> {
    pub report: Report<E>,
    pub notes: Vec<Phrase>,
}

pub(super) fn read_baseline(path: &Path) -> Result<Baseline> {
    let read = || {
        let bytes = fs::read(path)?;
        ensure!(!is_utf_16(&bytes), "it is UTF-16; save it as UTF-8");
        decode_text(&bytes).parse().map_err(|problem: String| anyhow!(problem))
    };
    read().with_context(|| format!("cannot read the baseline {}", path.display()))
}

/// The text of a line of the game's content.
fn code_at(game: &impl Presenter, origin: &Origin) -> Option<String> {
    origin.line_of(&game.source_file(&origin.file)?.text).map(str::to_owned)
}

impl Args {
    /// Tries the seeds that were asked for, and further ones until there are `at_least`.
    fn survey<G: Presenter>(
        &self,
        game: &G,
        at_least: u64,
        common: &Common,
        console: &Console,
    ) -> Result<Surveys<G::Edit>> {
        // Naming a seed asks for that one, unless a number of them is given too.
        let usual =
            game.building_seed().filter(|_| common.seed.is_none()).map_or(1, |_| USUAL_SEEDS);
        let count = self.seeds.map_or(usual, u64::from).max(at_least);
        let (first, turns) =
            (common.seed.unwrap_or(DEFAULT_SEED), self.turns.unwrap_or(G::USUAL_TURNS));
        console.follow("turns", |progress| {
            let mut surveys = Surveys::examine(game, first, self.seeds, turns, progress)?;
            surveys.extend(count, |seed| game.reseeded(seed), progress)?;
            Ok(surveys)
        })
    }

    /// What is wrong with `game`, less what `baseline` accepts and `--only` leaves out.
    pub(super) fn examine<G: Presenter>(
        &self,
        game: &G,
        baseline: Option<&Baseline>,
        common: &Common,
        console: &Console,
    ) -> Result<Examined<G::Edit>> {
        let mut surveys =
            self.survey(game, baseline.map_or(1, |_| USUAL_SEEDS), common, console)?;
        let code_at = &|origin: &Origin| code_at(game, origin);
        if baseline.is_some_and(|baseline| baseline.has_doubts(&surveys, self.fail_on, code_at)) {
            console.follow("turns", |progress| {
                surveys.extend(Baseline::SEEDS, |seed| game.reseeded(seed), progress)
            })?;
        }
        Ok(self.narrowed(game, surveys, baseline))
    }

    /// A baseline of all that is wrong with `game`, to take the place of the one at `path`, if any.
    pub(super) fn new_baseline<G: Presenter>(
        &self,
        game: &G,
        path: &Path,
        common: &Common,
        console: &Console,
    ) -> Result<(Baseline, Examined<G::Edit>)> {
        // Reading a pipe or a device could wait for ever.
        let old = path.is_file().then(|| fs::read(path)).transpose();
        let old = old.with_context(|| format!("cannot read {}", path.display()))?;
        let old = old.map(|bytes| decode_text(&bytes)).filter(|text| Baseline::is_one(text));
        let old: Baseline = old.and_then(|text| text.parse().ok()).unwrap_or_default();
        let surveys = self.survey(game, Baseline::SEEDS, common, console)?;
        let new = old.rewritten(&surveys, &|origin| code_at(game, origin));
        let examined = self.narrowed(game, surveys, Some(&new));
        Ok((new, examined))
    }

    fn narrowed<G: Presenter>(
        &self,
        game: &G,
        mut surveys: Surveys<G::Edit>,
        baseline: Option<&Baseline>,
    ) -> Examined<G::Edit> {
        let mut notes = Vec::new();
        if let Some(seeds) = surveys.seeds().filter(|seeds| seeds.end - seeds.start > 1) {
            notes.push(say!["Seeds ", seeds.start, " to ", seeds.end - 1, " were tried."]);
        }
        if surveys.accepted() > 0 {
            notes.push(say!["Findings that a comment allows: ", surveys.accepted(), "."]);
        }
        if let Some(baseline) = baseline {
            notes.extend(baseline.accept(&mut surveys, &|origin| code_at(game, origin)));
        }
        let mut report = surveys.into_report();
        notes.extend(only::narrow(&mut report, &self.only));
        Examined { report, notes }
    }
}
