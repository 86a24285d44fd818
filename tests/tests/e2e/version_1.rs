//! Files that the window saved in format version 1. Every release must open them whole.

use watchpost_core::{
    explanation::{Log, Topic},
    game::{Game, Options},
    progress::Progress,
    simulation::Simulation,
    timeline::{BranchId, Timeline},
};
use watchpost_games::{Avanor, Quake, open_wpsave};

use crate::frozen_saves::*;

#[test]
fn a_lua_world_keeps_its_variables_on_each_branch() {
    let mut timeline = frozen::<Avanor>("version-1/drill.wpsave");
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
    let timeline = frozen::<Avanor>("version-1/showcase.wpsave");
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
    let mut timeline = frozen::<Quake>("version-1/outpost.wpsave");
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
    let mut timeline = frozen::<Avanor>("version-1/drill.wpsave");
    let log = &mut Log::default().with_events();
    _ = timeline.seek(timeline.now().turn + 30, log);
    assert_eq!(timeline.sim().try_code("Drills").result.unwrap()[0].to_string(), "45");

    let mut timeline = frozen::<Avanor>("version-1/showcase.wpsave");
    _ = timeline.seek(timeline.now().turn + 300, log);
    let errors: Vec<_> = log.events.iter().filter(|event| event.topic == Topic::Error).collect();
    assert!(errors.is_empty(), "{errors:?}");
    assert!(timeline.sim().script_state().unwrap().switched_off.is_empty());
}

/// Whether the user is told that the past differs must be whether it does.
fn is_told_exactly_when_it_differs<G: Game>(name: &str) {
    let (timeline, notes) = frozen_with_notes::<G>(name);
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
    is_told_exactly_when_it_differs::<Avanor>("version-1/drill.wpsave");
    is_told_exactly_when_it_differs::<Avanor>("version-1/showcase.wpsave");
    is_told_exactly_when_it_differs::<Quake>("version-1/outpost.wpsave");
}

#[test]
fn an_old_history_saved_again_is_the_same_history() {
    let old = frozen::<Avanor>("version-1/showcase.wpsave");
    let progress = &Progress::default();
    let bytes = old.archive().into_bytes(progress).unwrap();
    let opened = open_wpsave(&bytes, &Options::default(), progress).unwrap();
    let opened = opened.into_game::<Avanor>().unwrap();
    let present = opened.game;
    let new = Timeline::reopen(present, &opened.history, &mut Vec::new(), progress);
    assert_eq!(branches(&new), branches(&old));
    assert_eq!(new.breakpoints, old.breakpoints);
    assert_eq!(new.sim().state_hash(), old.sim().state_hash());
}
