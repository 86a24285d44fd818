//! Files that the window saved in format version 1. Every release must open them whole.

use watchpost_core::{
    explanation::{Log, Phrase, Topic},
    progress::Progress,
    simulation::{ActorId, Simulation},
    timeline::{BranchId, Breakpoint, Condition, Scope, Timeline},
    wpsave::Storable,
};
use watchpost_engine::open::{Document, Options, open, open_wpsave};
use watchpost_tests::support::repository;

fn frozen_with_notes<S: Storable>(
    name: &str,
    game: fn(Document) -> Option<S>,
) -> (Timeline<S>, Vec<Phrase>) {
    let path = repository().join("tests/fixtures/version-1").join(name);
    let mut opened = open(&path, &Options::default()).expect("it opens");
    let present = game(opened.document).expect("the game that was saved");
    let timeline =
        Timeline::reopen(present, &opened.history, &mut opened.notes, &Progress::default());
    (timeline, opened.notes)
}

fn frozen<S: Storable>(name: &str, game: fn(Document) -> Option<S>) -> Timeline<S> {
    frozen_with_notes(name, game).0
}

/// Each branch's name and last turn, and the turns of its edits and of its bookmarks.
fn branches<S: Simulation>(timeline: &Timeline<S>) -> Vec<(&str, u64, Vec<u64>, Vec<u64>)> {
    let outlines = timeline.branches().iter().map(|branch| {
        let edits = branch.interventions().iter().map(|it| it.at.turn.0).collect();
        let bookmarks = branch.bookmarks.iter().map(|it| it.at.turn.0).collect();
        (branch.name.as_str(), branch.frontier().turn.0, edits, bookmarks)
    });
    outlines.collect()
}

/// How many are alive, and one's HP and flags.
fn census(sim: &impl Simulation, of: u32) -> (usize, Option<(i64, u32)>) {
    let (mut count, mut found) = (0, None);
    sim.for_each_actor(&mut |id, vitals| {
        count += 1;
        if id == ActorId(of) {
            found = Some((vitals.hp, vitals.flags));
        }
    });
    (count, found)
}

fn go_to_the_end_of_the_original<S: Simulation>(timeline: &mut Timeline<S>) {
    let log = &mut Log::default();
    assert!(timeline.switch_to(BranchId::ORIGINAL, log).is_some());
    _ = timeline.seek(timeline.frontier(), log);
}

fn leaves_its_post(id: u32) -> [Breakpoint; 1] {
    [Breakpoint::new(Scope::One(ActorId(id)), Condition::LeavesArea)]
}

#[test]
fn a_lua_world_keeps_its_variables_on_each_branch() {
    let mut timeline = frozen("drill.wpsave", Document::avanor);
    assert_eq!(
        branches(&timeline),
        [("Original", 25, vec![], vec![25]), ("What if 1", 25, vec![22, 24], vec![])]
    );
    assert_eq!(timeline.breakpoints, leaves_its_post(1));
    assert_eq!(census(timeline.sim(), 1), (2, Some((29, 0x1540))));
    assert_eq!(timeline.sim().try_code("Drills").result.unwrap()[0].to_string(), "42");

    go_to_the_end_of_the_original(&mut timeline);
    assert_eq!(census(timeline.sim(), 1), (2, Some((29, 0x1440))));
    assert_eq!(timeline.sim().try_code("Drills").result.unwrap()[0].to_string(), "2");
}

#[test]
fn a_town_keeps_its_creatures_and_its_applied_fix() {
    let timeline = frozen("showcase.wpsave", Document::avanor);
    assert_eq!(
        branches(&timeline),
        [("Original", 69, vec![], vec![69]), ("What if 1", 70, vec![66], vec![])]
    );
    assert_eq!(timeline.breakpoints, leaves_its_post(20));
    assert_eq!(census(timeline.sim(), 20), (56, Some((64, 0x600))));
    assert_eq!(census(timeline.sim(), 31).1.map(|(hp, _)| hp), Some(46));
    assert_eq!(timeline.branch().interventions()[0].edits.len(), 2);
}

#[test]
fn a_quake_level_keeps_the_damage_dealt_on_one_branch() {
    let mut timeline = frozen("outpost.wpsave", Document::quake);
    assert_eq!(
        branches(&timeline),
        [("Original", 110, vec![], vec![12]), ("What if 1", 111, vec![108], vec![12])]
    );
    assert_eq!(timeline.breakpoints, leaves_its_post(17));
    assert_eq!(census(timeline.sim(), 17), (10, Some((155, 0x18))));

    go_to_the_end_of_the_original(&mut timeline);
    assert_eq!(census(timeline.sim(), 17).1.map(|(hp, _)| hp), Some(175));
}

#[test]
fn an_old_save_runs_on_with_its_hooks() {
    let mut timeline = frozen("drill.wpsave", Document::avanor);
    let log = &mut Log::default().with_events();
    _ = timeline.seek(timeline.now().turn + 30, log);
    assert_eq!(timeline.sim().try_code("Drills").result.unwrap()[0].to_string(), "45");

    let mut timeline = frozen("showcase.wpsave", Document::avanor);
    _ = timeline.seek(timeline.now().turn + 300, log);
    let errors: Vec<_> = log.events.iter().filter(|event| event.topic == Topic::Error).collect();
    assert!(errors.is_empty(), "{errors:?}");
    assert!(timeline.sim().script_state().unwrap().switched_off.is_empty());
}

/// Whether the user is told that the past differs must be whether it does.
fn is_told_exactly_when_it_differs<S: Storable>(name: &str, game: fn(Document) -> Option<S>) {
    let (timeline, notes) = frozen_with_notes(name, game);
    let mut recording = timeline.recording_of(BranchId::ORIGINAL).expect("it is always there");
    let (progress, end) = (&Progress::default(), timeline.branches()[0].frontier());
    recording.go_to(timeline.origin(), progress).expect("nobody cancels");
    let mut replayed = recording.sim().fork();
    for _ in 0..end.moment.0 {
        replayed.step(&mut Log::default());
    }
    recording.go_to(end, progress).expect("nobody cancels");
    let differs = replayed.state_hash() != recording.sim().state_hash();
    let is_told = notes.iter().any(|note| note.to_string().contains("“Original”"));
    assert_eq!(is_told, differs, "{name}: {notes:?}");
}

#[test]
fn a_note_says_whether_the_past_replays_differently() {
    is_told_exactly_when_it_differs("drill.wpsave", Document::avanor);
    is_told_exactly_when_it_differs("showcase.wpsave", Document::avanor);
    is_told_exactly_when_it_differs("outpost.wpsave", Document::quake);
}

#[test]
fn an_old_history_saved_again_is_the_same_history() {
    let old = frozen("showcase.wpsave", Document::avanor);
    let progress = &Progress::default();
    let bytes = old.archive().into_bytes(progress).unwrap();
    let opened = open_wpsave(&bytes, &Options::default()).unwrap();
    let present = opened.document.avanor().unwrap();
    let new = Timeline::reopen(present, &opened.history, &mut Vec::new(), progress);
    assert_eq!(branches(&new), branches(&old));
    assert_eq!(new.breakpoints, old.breakpoints);
    assert_eq!(new.sim().state_hash(), old.sim().state_hash());
}
