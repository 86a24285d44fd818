//! Saving a timeline, and opening it under the same rules and under corrected ones.

use insta::assert_snapshot;

use super::{quiet, run};
use crate::{
    progress::Progress,
    simulation::{Simulation, Turn},
    timeline::{
        BranchId, Timeline,
        toy::{ASLEEP, Corrected, Toy, Tweak},
    },
    wpsave::{SaveFile, Storable},
};

/// The original runs to turn 60. A branch has an edit in the middle of turn 20, another in the
/// middle of turn 45, a bookmark at 50 and its end at 70, and stands at turn 55.
fn history() -> Timeline<Toy> {
    let (mut timeline, log) = (run(3, 60), &mut quiet());
    for (turn, edit) in [(20, Tweak::Hp(0, 500)), (45, Tweak::Flags(0, ASLEEP))] {
        _ = timeline.seek(Turn(turn), log);
        timeline.step(log);
        timeline.step(log);
        timeline.edit(vec![edit], log).unwrap();
    }
    _ = timeline.seek(Turn(50), log);
    timeline.add_bookmark("here".to_owned());
    _ = timeline.seek(Turn(70), log);
    _ = timeline.seek(Turn(55), log);
    timeline
}

fn reopened<S: Storable>(timeline: &Timeline<impl Storable>) -> (Timeline<S>, Vec<String>) {
    let progress = &Progress::default();
    let bytes = timeline.archive().without_build_id().into_bytes(progress).unwrap();
    let (present, history) = SaveFile::read(&bytes).unwrap().load::<S>().unwrap();
    let mut notes = Vec::new();
    let timeline = Timeline::reopen(present, &history, &mut notes, progress);
    (timeline, notes.iter().map(ToString::to_string).collect())
}

fn edit_marks<S: Simulation>(timeline: &Timeline<S>) -> Vec<crate::timeline::Mark> {
    timeline.branch().interventions().iter().map(|edit| edit.at).collect()
}

#[test]
fn a_replay_that_is_the_same_says_nothing_and_keeps_every_step() {
    let saved = history();
    let (timeline, notes) = reopened::<Toy>(&saved);
    assert_eq!(notes, [""; 0]);
    assert_eq!(edit_marks(&timeline), edit_marks(&saved));
    assert_eq!((timeline.now(), timeline.frontier()), (saved.now(), saved.frontier()));
    assert_eq!(timeline.branch().bookmarks, saved.branch().bookmarks);
}

#[test]
fn a_corrected_rule_is_reported_at_its_turn_and_edits_stay_on_theirs() {
    let saved = history();
    let (mut timeline, notes) = reopened::<Corrected<30>>(&saved);
    let [note] = &notes[..] else { panic!("{notes:?}") };
    assert_snapshot!(
        note,
        @"This release replays “Original”, “What if 1” differently from turn 30 on. Edits and bookmarks stay on their turns, and the present and the end of each branch open as they were saved."
    );

    let [first, second] = edit_marks(&timeline)[..] else { panic!("two edits") };
    assert_eq!(first, edit_marks(&saved)[0]);
    assert_eq!((second.turn, timeline.branch().bookmarks[0].at.turn), (Turn(45), Turn(50)));
    let is_asleep = |timeline: &mut Timeline<Corrected<30>>, turn| {
        _ = timeline.seek(Turn(turn), &mut quiet());
        timeline.sim().vitals(crate::simulation::ActorId(0)).unwrap().flags & ASLEEP != 0
    };
    assert!(!is_asleep(&mut timeline, 44) && is_asleep(&mut timeline, 46));
}

#[test]
fn only_the_branch_that_differs_is_named() {
    let (_, notes) = reopened::<Corrected<65>>(&history());
    let [note] = &notes[..] else { panic!("{notes:?}") };
    assert_snapshot!(
        note,
        @"This release replays “What if 1” differently from turn 65 on. Edits and bookmarks stay on their turns, and the present and the end of each branch open as they were saved."
    );
    assert_eq!(reopened::<Corrected<70>>(&history()).1, [""; 0]);
}

#[test]
fn saved_states_are_met_however_they_are_reached_and_after_another_save() {
    let mut saved = history();
    let present = saved.sim().state_hash();
    let (timeline, _) = reopened::<Corrected<30>>(&saved);
    let (again, notes) = reopened::<Corrected<30>>(&timeline);
    assert_eq!(notes, [""; 0]);

    let log = &mut quiet();
    _ = saved.switch_to(BranchId::ORIGINAL, log);
    _ = saved.seek(saved.frontier(), log);
    for mut timeline in [timeline, again] {
        let now = timeline.now();
        assert_eq!(timeline.sim().state_hash(), present);
        _ = timeline.seek(Turn(40), log);
        while timeline.moment() < now.moment {
            timeline.step(log);
        }
        assert_eq!(timeline.sim().state_hash(), present);
        _ = timeline.switch_to(BranchId::ORIGINAL, log);
        _ = timeline.seek(timeline.frontier(), log);
        assert_eq!(timeline.sim().state_hash(), saved.sim().state_hash());
    }
}
