use proptest::prelude::*;

use super::{quiet, run};
use crate::{
    explanation::{Focus, Log},
    simulation::{ActorId, Simulation, Turn},
    timeline::{
        BranchId, Moment, Timeline,
        toy::{ASLEEP, Toy, Tweak},
    },
};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_seek_gives_the_hash_first_seen_there(
        seed: u64,
        budget in 0..2000_usize,
        edited in prop::collection::btree_set(0..1000_u64, 0..4),
        visits in prop::collection::vec(0..1000_usize, 1..12),
    ) {
        let mut timeline = Timeline::with_budget(Toy::new(seed), budget);
        let mut first_seen = Vec::new();
        for moment in 0..1000 {
            if edited.contains(&moment) {
                timeline.edit(vec![Tweak::Hp(1, 30)], &mut quiet()).unwrap();
            }
            first_seen.push(timeline.sim().state_hash());
            timeline.step(&mut quiet());
        }
        for moment in visits {
            _ = timeline.seek(Moment(moment as u64), &mut quiet());
            prop_assert_eq!(timeline.sim().state_hash(), first_seen[moment]);
        }
    }
}

#[test]
fn an_edit_at_a_keyframe_is_met_once_and_only_on_its_branch() {
    let mut timeline = run(1, 200);
    let unedited = timeline.sim().state_hash();
    _ = timeline.seek(Turn(50), &mut quiet());
    timeline.edit(vec![Tweak::Flags(0, ASLEEP)], &mut quiet()).unwrap();
    _ = timeline.seek(Turn(200), &mut quiet());
    let edited = timeline.sim().state_hash();
    assert_ne!(edited, unedited);
    _ = timeline.seek(Turn(60), &mut quiet());
    _ = timeline.seek(Turn(200), &mut quiet());
    assert_eq!(timeline.sim().state_hash(), edited);
    let seek = timeline.switch_to(BranchId::ORIGINAL, &mut quiet()).unwrap();
    timeline.finish(seek, &mut quiet());
    assert_eq!(timeline.sim().state_hash(), unedited);
}

#[test]
fn edits_at_the_end_of_a_branch_continue_it_and_undo_one_by_one() {
    let mut timeline = run(1, 40);
    let mut hashes = Vec::new();
    for hp in [50, 60, 70] {
        _ = timeline.seek(timeline.now().turn + 30, &mut quiet());
        let before = timeline.sim().state_hash();
        timeline.edit(vec![Tweak::Hp(0, hp)], &mut quiet()).unwrap();
        hashes.push((before, timeline.sim().state_hash()));
    }
    assert_eq!(timeline.branches().len(), 2);
    assert!(timeline.has_unsaved_edits());
    for (before, _) in hashes.iter().rev() {
        let seek = timeline.undo(&mut quiet()).unwrap();
        timeline.finish(seek, &mut quiet());
        assert_eq!(timeline.sim().state_hash(), *before);
    }
    assert_eq!(timeline.branches().len(), 1);
    assert!(!timeline.has_unsaved_edits());
    for (_, after) in &hashes {
        let seek = timeline.redo(&mut quiet()).unwrap();
        timeline.finish(seek, &mut quiet());
        assert_eq!(timeline.sim().state_hash(), *after);
    }
}

#[test]
fn a_refused_edit_undoes_the_rest_of_its_batch() {
    let mut timeline = run(1, 40);
    let before = timeline.sim().state_hash();
    assert!(timeline.edit(vec![Tweak::Hp(0, 5), Tweak::Hp(9, 5)], &mut quiet()).is_err());
    assert_eq!((timeline.sim().state_hash(), timeline.branches().len()), (before, 1));
}

#[test]
fn stepping_back_lands_on_actions_and_turns() {
    let mut timeline = run(1, 25);
    let (start, actor) = (timeline.now(), ActorId(1));
    assert_eq!(timeline.previous_turn(), Turn(24).into());
    timeline.step(&mut quiet());
    assert_eq!(timeline.previous_turn(), Turn(25).into());
    _ = timeline.seek(timeline.previous_action(), &mut quiet());
    assert_eq!((timeline.now().actions, timeline.now().turn), (start.actions, Turn(24)));
    for turn in [24, 23] {
        let mut log = Log::new(Focus::One(actor));
        let target = timeline.previous_action_of(actor, 10).unwrap();
        _ = timeline.seek(target, &mut log);
        assert_eq!(log.decisions.last().unwrap().turn, Turn(turn));
    }
}

#[test]
fn a_peek_foretells_the_next_turn_and_moves_nothing() {
    let mut timeline = run(3, 20);
    let before = (timeline.sim().state_hash(), timeline.frontier());
    let peek = timeline.peek(Some(ActorId(2)));
    assert_eq!((timeline.sim().state_hash(), timeline.frontier()), before);
    let mut log = Log::new(Focus::One(ActorId(2)));
    let acts: Vec<_> = (0..4).filter_map(|_| timeline.step(&mut log).action()).collect();
    assert_eq!(peek.acts.into_values().collect::<Vec<_>>(), acts);
    assert_eq!(peek.decision, log.decisions.pop());
}

#[test]
fn keyframes_thin_out_to_stay_within_the_budget() {
    let mut timeline = Timeline::with_budget(Toy::new(1), 1000);
    for turn in (100..5000).step_by(100) {
        _ = timeline.seek(Turn(turn), &mut quiet());
        assert!(timeline.footprint().bytes <= 1000);
    }
    assert_eq!(timeline.footprint().spacing_turns, 800);
}
