//! Files that the window saved in format version 1. Every release must open them whole.

use watchpost_core::{
    explanation::Log,
    progress::Progress,
    simulation::{ActorId, Simulation},
    timeline::{BranchId, Breakpoint, Condition, Scope, Timeline},
    wpsave::Storable,
};
use watchpost_engine::open::{Document, Options, open};
use watchpost_tests::support::repository;

fn frozen<S: Storable>(name: &str, game: fn(Document) -> Option<S>) -> Timeline<S> {
    let path = repository().join("tests/fixtures/version-1").join(name);
    let opened = open(&path, &Options::default()).expect("it opens");
    let present = game(opened.document).expect("the game that was saved");
    Timeline::reopen(present, &opened.history, &mut Vec::new(), &Progress::default())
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
