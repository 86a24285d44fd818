//! What the tests of the diagnoses and lints share.

pub(super) use watchpost_core::{
    dice::Dice,
    findings::{Fault, Severity},
    simulation::Turn,
};
use watchpost_core::{
    explanation::Log,
    findings::{Diagnosable, Finding, Report},
    progress::Progress,
    simulation::Simulation,
};

use crate::AvanorSimulation;
pub(super) use crate::sim::*;

pub(super) const BOTH: [Rules; 2] = [Rules::V85, Rules::WIKI];
pub(super) const TURNS: u64 = 500;

type Found = Finding<crate::Edit>;

/// A room in which `g` wanders a post with `P` at its top left.
pub(super) fn posted(rules: Rules, drawing: &str, width: i32, height: i32) -> Room {
    let mut room = Room::new(rules, drawing);
    room.guard('g', 'P', width, height).flags('g', AiFlags::RANDOM_MOVE);
    room
}

/// Gives `g` an errand.
pub(super) fn send(room: &mut Room, steps: &[ScriptStep]) {
    let guard = room.id('g');
    Sim::new(&mut room.world, &mut NoScripts, &mut Log::default()).start_errand(
        guard,
        steps.to_vec(),
        None,
    );
}

pub(super) fn examine_for(room: &Room, turns: u64) -> Report<crate::Edit> {
    AvanorSimulation::new(room.world.clone()).examine(turns, &Progress::default()).unwrap()
}

/// The findings for a world in today's dialect, in which `code` runs.
pub(super) fn examine_script(code: &str) -> Vec<Found> {
    let run = super::lints::test_support::build_today(code);
    run.examine(TURNS, &Progress::default()).unwrap().findings
}

pub(super) fn outline(room: &Room) -> Vec<(Severity, &'static str)> {
    examine_for(room, TURNS).findings.iter().map(|it| (it.severity, it.cause.key)).collect()
}

#[track_caller]
pub(super) fn assert_quiet(room: &Room) {
    let stuck: Vec<_> = examine_for(room, TURNS).stuck().map(|it| it.message.to_string()).collect();
    assert!(stuck.is_empty(), "under {}: {stuck:?}", room.world.rules);
}

/// Asserts that `g` alone is stuck, and why.
#[track_caller]
pub(super) fn stuck(room: &Room, cause: &str) -> Found {
    let report = examine_for(room, TURNS);
    let found: Vec<_> = report.stuck().map(|it| (it.actor_id(), it.cause.key)).collect();
    let messages: Vec<_> = report.findings.iter().map(|it| it.message.to_string()).collect();
    assert_eq!(
        found,
        [(Some(room.id('g').guid), cause)],
        "under {}: {messages:?}",
        room.world.rules
    );
    report.findings[0].clone()
}

/// Asserts what [`stuck`] does, and that the fix is verified and cures the guard when it is applied.
#[track_caller]
pub(super) fn cured(room: &Room, cause: &str) -> Found {
    let finding = stuck(room, cause);
    let fix = finding.fix.as_ref().expect("a fix");
    assert!(fix.is_verified(), "under {}: {}: {:?}", room.world.rules, fix.summary, fix.proof);
    let (mut run, log) = (AvanorSimulation::new(room.world.clone()), &mut Log::default());
    run.run_to(fix.at, log);
    for edit in &fix.edits {
        run.apply(edit, log).unwrap();
    }
    assert_eq!(run.examine(TURNS, &Progress::default()).unwrap().count(Severity::Stuck), 0);
    finding
}

pub(super) fn edits(finding: &Found) -> Vec<Edit> {
    let edits = finding.fix.iter().flat_map(|fix| &fix.edits);
    edits
        .filter_map(
            |edit| if let crate::Edit::World(edit) = edit { Some(edit.clone()) } else { None },
        )
        .collect()
}

pub(super) fn curing_switches(room: &Room) -> Vec<&'static str> {
    examine_for(room, TURNS)
        .rule_trials
        .iter()
        .filter(|it| !it.cured.is_empty())
        .map(|it| it.key)
        .collect()
}
