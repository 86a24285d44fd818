//! Playing a scenario on a timeline, from the start of its run.

use super::Scenario;
use crate::{
    explanation::Log,
    game::Game,
    progress::{Cancelled, Progress},
    timeline::{BranchId, Timeline},
};

/// A log that is filled by [`play_out`] keeps at least this many of the latest events.
const EVENTS_KEPT: usize = 20_000;

/// Starts a new branch at the start of the run, on which the player has the scenario's steps to take.
/// If that is refused, the timeline is left at the start.
pub fn begin<G: Game>(
    timeline: &mut Timeline<G>,
    scenario: &Scenario,
    log: &mut Log,
) -> Result<(), String> {
    _ = timeline.switch_to(BranchId::ORIGINAL, log);
    _ = timeline.seek(timeline.origin(), log);
    // A Watchpost save may start after the first of these steps.
    let done = timeline.sim().playthrough().unwrap_or_default().steps;
    let mut rest = scenario.clone();
    let is_done =
        |index: usize| rest.steps.get(index).is_some_and(|step| step.fields == done[index].fields);
    if !done.is_empty() && (0..done.len()).all(is_done) {
        rest.steps.drain(..done.len());
        rest.cast.clear();
    }
    let edit = timeline.sim().scenario_edit(&rest).map_err(|error| error.to_string())?;
    timeline.edit(vec![edit], log).map_err(|refusal| refusal.0)?;
    timeline.rename_branch(timeline.branch().id, scenario.name.to_string());
    Ok(())
}

/// Steps a timeline on until its scenario is over, or until a step goes wrong.
pub fn play_out<G: Game>(
    timeline: &mut Timeline<G>,
    log: &mut Log,
    progress: &Progress,
) -> Result<(), Cancelled> {
    while !timeline.sim().is_done_playing() && !timeline.sim().has_failed_a_step() {
        timeline.step(log);
        if log.events.len() > 2 * EVENTS_KEPT {
            log.events.drain(..EVENTS_KEPT);
        }
        progress.advance(0)?;
    }
    Ok(())
}
