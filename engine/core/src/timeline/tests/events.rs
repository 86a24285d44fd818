//! The event log, checked against listening to every step.

use super::{quiet, run};
use crate::{
    explanation::{Event, Log},
    progress::Progress,
    simulation::{ActorId, Simulation, Turn},
    timeline::{
        BranchId, EventLog, Timeline,
        toy::{ASLEEP, Toy, Tweak},
    },
};

fn caught_up(log: &mut EventLog, timeline: &Timeline<Toy>) -> Vec<Event> {
    log.follow(timeline);
    if log.until() < Some(timeline.moment()) {
        let later = EventLog::record(
            &mut timeline.recording(),
            log.until(),
            timeline.now(),
            &Progress::default(),
        );
        log.append(later.unwrap());
    }
    log.up_to(timeline.moment()).cloned().collect()
}

fn heard(edits: &[(u64, Tweak)], end: u64) -> Vec<Event> {
    let mut toy = Toy::new(3);
    let mut log = Log::default().with_events();
    for (turn, edit) in edits {
        toy.run_to(Turn(*turn), &mut log);
        toy.apply(edit, &mut log).unwrap();
    }
    toy.run_to(Turn(end), &mut log);
    log.events
}

#[test]
fn the_log_is_whole_after_seeks_edits_and_changes_of_branch() {
    let mut timeline = run(3, 200);
    let mut log = EventLog::default();
    for turn in [60, 200, 15] {
        _ = timeline.seek(Turn(turn), &mut quiet());
        assert_eq!(caught_up(&mut log, &timeline), heard(&[], turn));
    }
    let sleep = Tweak::Flags(1, ASLEEP);
    timeline.edit(vec![sleep.clone()], &mut quiet()).unwrap();
    _ = timeline.seek(Turn(200), &mut quiet());
    let edited = caught_up(&mut log, &timeline);
    assert_eq!(edited, heard(&[(15, sleep)], 200));
    let seek = timeline.switch_to(BranchId::ORIGINAL, &mut quiet()).unwrap();
    timeline.finish(seek, &mut quiet());
    assert_eq!(caught_up(&mut log, &timeline), heard(&[], 200));
    assert_ne!(edited, heard(&[], 200));
    assert_eq!(caught_up(&mut log, &run(3, 12)), heard(&[], 12));
}

#[test]
fn the_world_before_each_edit_of_one_moment_can_be_reached() {
    let mut timeline = run(3, 10);
    for (turn, hp) in [(10, 500), (10, 600), (60, 700), (60, 800)] {
        if timeline.now().turn < Turn(turn) {
            _ = timeline.seek(Turn(turn), &mut quiet());
        }
        let before = timeline.sim().state_hash();
        timeline.edit(vec![Tweak::Hp(0, hp)], &mut quiet()).unwrap();
        let mut recording = timeline.recording();
        let index = timeline.branch().interventions().len() - 1;
        recording.go_before_intervention(index, &Progress::default()).unwrap();
        assert_eq!(recording.sim().state_hash(), before);
        assert_eq!(timeline.sim().vitals(ActorId(0)).unwrap().hp, hp);
    }
}
