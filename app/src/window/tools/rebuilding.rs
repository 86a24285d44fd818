//! Building a world again, and taking it to where the user was in the old one.

use std::{collections::BTreeMap, path::Path};

use watchpost_core::{
    explanation::Log,
    game::{Game, Opened, Options, Problem},
    progress::{Cancelled, Progress},
    scenario::{self, Scenario, StepState},
    simulation::Turn,
    timeline::{Bookmark, Lineage, Timeline},
};
use watchpost_games::open_as;

use crate::window::session::{Rebuilt, Session, title_of};

/// How many of the last turns are logged, for the Events panel.
const TURNS_LOGGED: u64 = 200;
/// The player's next action is due within this many turns of his last.
const TURNS_BETWEEN_ACTIONS: u64 = 3;

/// What a rebuild carries over from the world on screen.
#[derive(Clone)]
pub(super) struct Carried {
    turn: Turn,
    bookmarks: Vec<Bookmark>,
    lineages: Vec<Lineage>,
    /// The scenario of the branch on screen, and then those of the others.
    scenario: Option<Scenario>,
    other_scenarios: Vec<Scenario>,
    /// How many turns have passed since the last step ended, if all have.
    since_last_step: Option<u64>,
}

impl Carried {
    pub(super) fn from<G: Game>(session: &Session<G>) -> Self {
        let turn = session.game().turn();
        let edits = session.timeline.branch().interventions().iter().flat_map(|made| &made.edits);
        let is_played = edits.into_iter().any(G::is_scenario_edit);
        let played = session.playing.shown.as_ref();
        let has_trouble = played.is_some_and(|played| played.first_trouble().is_some());
        let last = played
            .and_then(|played| played.steps.last())
            .filter(|step| step.state != StepState::Pending);
        Self {
            turn,
            bookmarks: session.timeline.all_bookmarks(),
            lineages: session.timeline.lineages(),
            scenario: session.scenario().filter(|_| is_played),
            other_scenarios: session.other_scenarios(),
            since_last_step: if has_trouble {
                Some(0)
            } else {
                last.and_then(|step| step.ended).map(|ended| turn.since(ended))
            },
        }
    }

    /// Whether the user has changed a bookmark or made an edit since.
    pub(super) fn is_outdated<G: Game>(&self, session: &Session<G>) -> bool {
        self.bookmarks != session.timeline.all_bookmarks()
            || self.lineages != session.timeline.lineages()
    }

    pub(super) fn rebuild<G: Game>(
        &self,
        path: &Path,
        options: &Options,
        progress: &Progress,
    ) -> Result<Rebuilt<G>, String> {
        let Opened { game, notes, attachment, .. } =
            open_as::<G>(path, options).map_err(|error| match error.problem {
                // It names its own file and line.
                Problem::Script(error) => error.to_string(),
                problem => format!("{}: {problem}", title_of(path)),
            })?;
        let mut timeline = Timeline::new(game);
        let mut playthroughs = BTreeMap::new();
        for scenario in self.other_scenarios.iter().chain(&self.scenario) {
            scenario::begin(&mut timeline, scenario, &mut Log::default()).map_err(|why| {
                format!("“{}” cannot be played in the new world: {why}", scenario.name)
            })?;
            playthroughs
                .extend(timeline.sim().playthrough().map(|played| (timeline.branch().id, played)));
        }
        if self.scenario.is_none() {
            _ = timeline.switch_to(timeline.branches()[0].id, &mut Log::default());
        }
        let log =
            self.catch_up(&mut timeline, progress).map_err(|cancelled| cancelled.to_string())?;
        Ok(Rebuilt { timeline, log, notes, attachment, playthroughs })
    }

    /// Returns the latest events.
    fn catch_up<G: Game>(
        &self,
        timeline: &mut Timeline<G>,
        progress: &Progress,
    ) -> Result<Log, Cancelled> {
        let last_marked = self.bookmarks.last().map_or(Turn(0), |bookmark| bookmark.at.turn);
        progress.plan(last_marked.max(self.turn).since(timeline.first_turn()));
        let start = timeline.now();
        timeline.adopt_bookmarks(&self.bookmarks, progress)?;
        let mut turn = self.turn;
        if self.scenario.is_some() {
            if timeline.now() != start {
                _ = timeline.seek(start, &mut Log::default());
            }
            let mut log = Log::default().with_events();
            scenario::play_out(timeline, &mut log, progress)?;
            match self.since_last_step {
                _ if timeline.sim().has_failed_a_step() => return Ok(log),
                Some(..=TURNS_BETWEEN_ACTIONS) => return Ok(log),
                Some(waited) => turn = timeline.now().turn + waited,
                None => {}
            }
        }
        let mut log = Log::default();
        let first_logged = turn.back(TURNS_LOGGED).max(timeline.first_turn());
        if timeline.now().turn >= first_logged {
            _ = timeline.seek(first_logged, &mut log);
        }
        while timeline.now().turn < turn {
            if timeline.now().turn == first_logged {
                log = log.with_events();
            }
            _ = timeline.seek(timeline.now().turn + 1, &mut log);
            progress.advance(1)?;
        }
        Ok(log)
    }
}
