//! A guard whose `GUARD_AREA` a hook clears, and that nothing ever gives back.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    lua::syntax::Node,
    name::Origin,
    say,
    simulation::Turn,
};

use super::{Watched, grouped};
use crate::{Edit, doctor::diagnoses::post_abandoned::release, sim::AiFlags};

pub(super) const CAUSE: Cause =
    Cause::new("unleashed-for-good", "A hook takes GUARD_AREA, and nothing gives it back");

/// Whether the file that takes the flag has a line that could give it back, later than the run went.
fn may_be_given_back(watched: &Watched, taken_at: &Origin) -> bool {
    let script =
        watched.end.script_state().and_then(|scripts| scripts.sources.files.get(&taken_at.file));
    let nodes = script
        .and_then(|script| script.syntax().ok())
        .into_iter()
        .flat_map(watchpost_core::lua::syntax::SyntaxTree::nodes);
    nodes.filter_map(Node::as_call).any(|call| match (call.name(), call.argument(1)) {
        ("SetGuardArea", _) => true,
        ("SetAIFlag", Some(flags)) => {
            let named: Vec<_> =
                flags.descendants().filter_map(Node::name).filter_map(AiFlags::from_name).collect();
            named.is_empty() || named.contains(&AiFlags::GUARD_AREA)
        }
        _ => false,
    })
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    let world = watched.end.world();
    grouped(watched.survivors().filter_map(|(tracked, guard)| {
        let has_other_work = guard.mind.has(AiFlags::EXECUTE_SCRIPT | AiFlags::EXPLORER_MOVE) || world.companion(guard).is_some();
        let change = release(guard).filter(|_| tracked.has_strayed && !has_other_work)?;
        // What is taken as the world is built was never meant to be there.
        let since = watched.if_long_ago(change.turn.filter(|&turn| turn > Turn(0)))?;
        let line = change.origin.clone().filter(|line| !may_be_given_back(watched, line))?;
        let message = say!["Its GUARD_AREA was ", change.describe(AiFlags::GUARD_AREA, &guard.nature.template), ", and nothing gives it back, so it has left its post for good."];
        let finding = tracked.finding((Severity::Stuck, CAUSE), (world, guard.place), &guard.nature.template, message);
        let advice = say!["give it back when the alarm is over, or leave it set: a guard that has it still goes for its enemies"];
        Some(watched.advised(finding, advice, Some(since), Some(line)))
    }))
}
