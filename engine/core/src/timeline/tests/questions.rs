//! Tracks, breakpoints, blame and comparison, each checked against looking at every step.

use super::{quiet, run};
use crate::{
    progress::{Cancelled, Progress},
    simulation::{Act, ActorId, Simulation, Turn, Vitals},
    timeline::{
        BranchId, Breakpoint, Comparison, Condition, Evaluator, Field, Filter, Moment, Scope,
        Timeline, Track,
        toy::{ASLEEP, HIT, HURT, REST, Toy, Tweak},
    },
};

const END: Moment = Moment(1500);

/// One actor around one step.
struct Around {
    actor: ActorId,
    before: Option<Vitals>,
    after: Option<Vitals>,
    act: Option<Act>,
    turns: [Turn; 2],
}

impl Around {
    fn becomes(&self, holds: impl Fn(Vitals, Turn) -> bool) -> bool {
        let pair = self.before.zip(self.after);
        pair.is_some_and(|(old, new)| !holds(old, self.turns[0]) && holds(new, self.turns[1]))
    }
}

fn moments_when(seed: u64, happened: impl Fn(&Around) -> bool) -> Vec<Moment> {
    let mut toy = Toy::new(seed);
    let steps = (1..=END.0).filter(|_| {
        let earlier = toy.clone();
        let act = toy.step(&mut quiet()).action();
        (0..4).map(ActorId).any(|actor| {
            let (before, after) = (earlier.vitals(actor), toy.vitals(actor));
            let (act, turns) = (act.filter(|act| act.actor == actor), [earlier.turn(), toy.turn()]);
            happened(&Around { actor, before, after, act, turns })
        })
    });
    steps.map(Moment).collect()
}

fn check(condition: &Condition, happened: impl Fn(&Around) -> bool) {
    let evaluator: Evaluator<Toy> = |toy, _, actors| {
        Ok(actors.iter().map(|it| toy.vitals(it.unwrap()).unwrap().hp < 15).collect())
    };
    let mut fired = 0;
    for (seed, only) in (1..6).flat_map(|seed| [(seed, None), (seed, Some(ActorId(1)))]) {
        let expected =
            moments_when(seed, |at| only.is_none_or(|id| id == at.actor) && happened(at));
        fired += expected.len();
        let mut timeline = Timeline::new(Toy::new(seed));
        let scope = only.map_or(Scope::All(Filter::default()), Scope::One);
        timeline.breakpoints.push(Breakpoint::new(scope, condition.clone()));
        let (mut watch, mut stops) = (timeline.watch(Some(evaluator)), Vec::new());
        while timeline.moment() < END {
            if timeline.step_watching(&mut watch, &mut quiet()).1.is_some() {
                stops.push(timeline.moment());
            }
        }
        assert_eq!(stops, expected, "forwards, seed {seed}, {only:?}");
        timeline.step(&mut quiet());
        stops.clear();
        while let Some(hits) =
            timeline.recording().previous_hits(&watch, &Progress::default()).unwrap()
        {
            stops.insert(0, hits[0].at.moment);
            _ = timeline.seek(hits[0].at, &mut quiet());
        }
        assert_eq!(stops, expected, "backwards, seed {seed}, {only:?}");
    }
    assert!(fired > 0, "{condition:?} never came up");
}

#[test]
fn breakpoints_on_actions_stop_at_the_very_step() {
    check(&Condition::Takes(HIT), |at| at.act.is_some_and(|act| act.choice == HIT));
    check(&Condition::Overruled, |at| at.act.is_some_and(|act| act.overruled));
}

#[test]
fn breakpoints_on_values_stop_at_the_very_step() {
    check(&Condition::FlagChanges(HURT), |at| at.becomes(|it, _| it.flags & HURT != 0));
    check(&Condition::LeavesArea, |at| at.becomes(|it, _| it.spot.x.abs() > 3));
    check(&Condition::Idle(5), |at| at.becomes(|it, turn| turn.since(it.last_moved) >= 5));
    check(&Condition::HpBelow(10), |at| at.becomes(|it, _| it.hp < 10));
    check(&Condition::Dies, |at| at.before.is_some() && at.after.is_none());
    check(&Condition::GainsEnemy, |at| {
        at.before.zip(at.after).is_some_and(|(a, b)| a.enemy != b.enemy)
    });
    check(&Condition::Expression("self.hp < 15".into()), |at| at.becomes(|it, _| it.hp < 15));
}

#[test]
fn a_filter_leaves_out_those_who_do_not_match() {
    let stops = |name: &str| {
        let mut timeline = Timeline::new(Toy::new(1));
        let filter = Filter { name: name.to_owned(), ..Filter::default() };
        timeline.breakpoints.push(Breakpoint::new(Scope::All(filter), Condition::Acts));
        let mut watch = timeline.watch(None);
        timeline.step_watching(&mut watch, &mut quiet()).1.is_some()
    };
    assert_eq!([stops("SENT"), stops("orc")], [true, false]);
}

#[test]
fn an_expression_that_cannot_be_evaluated_stops_the_run_and_says_why() {
    let mut timeline = Timeline::new(Toy::new(1));
    let broken = Condition::Expression("1 +".into());
    timeline.breakpoints.push(Breakpoint::new(Scope::All(Filter::default()), broken));
    let mut watch = timeline.watch(Some(|_, _, _| Err("unfinished".into())));
    let stop = (0..5).find_map(|_| timeline.step_watching(&mut watch, &mut quiet()).1).unwrap();
    assert_eq!(stop.hits[0].text.to_string(), "“1 +” fails: unfinished");
}

#[test]
fn blame_finds_the_blow_or_the_edit_or_nothing() {
    let (mut timeline, actor) = (run(2, 100), ActorId(1));
    let blame = |timeline: &Timeline<Toy>, field| {
        timeline.recording().blame(actor, field, &Progress::default()).unwrap()
    };
    let hurt = moments_when(2, |at| at.actor == actor && at.becomes(|it, _| it.flags & HURT != 0));
    let blow = blame(&timeline, Field::Flag(1)).unwrap();
    assert_eq!((blow.at.moment, blow.events.len()), (hurt[0], 1));
    assert_eq!([blow.old, blow.new].map(|value| value.to_string()), ["clear", "set"]);
    assert!(blow.cause.to_string().ends_with("(hit)"));
    assert_eq!(blame(&timeline, Field::Area), None);

    timeline.edit(vec![Tweak::Flags(1, ASLEEP)], &mut quiet()).unwrap();
    _ = timeline.seek(Turn(160), &mut quiet());
    let edit = blame(&timeline, Field::Flag(0)).unwrap();
    assert_eq!(
        (edit.at.turn, edit.cause.to_string()),
        (Turn(100), "your edit: Flags(1, 1)".into())
    );
    let cancel = &Progress::default();
    cancel.cancel();
    assert_eq!(timeline.recording().blame(actor, Field::Area, cancel), Err(Cancelled));
}

#[test]
fn branches_part_at_the_first_action_that_differs() {
    let mut timeline = run(1, 60);
    _ = timeline.seek(Turn(30), &mut quiet());
    let compare = |timeline: &Timeline<Toy>| {
        let mut original = timeline.recording_of(BranchId::ORIGINAL).unwrap();
        timeline.recording().compare(&mut original, &Progress::default()).unwrap()
    };
    timeline.edit(vec![Tweak::Flags(2, 0x100)], &mut quiet()).unwrap();
    assert_eq!(compare(&timeline), Comparison::Alike(Turn(260)));

    timeline.edit(vec![Tweak::Flags(2, ASLEEP)], &mut quiet()).unwrap();
    let Comparison::Parted(sides) = compare(&timeline) else {
        panic!("a sleeper acts differently")
    };
    let woke = moments_when(1, |at| {
        at.actor.0 == 2 && at.turns[0].0 >= 30 && at.act.is_some_and(|act| act.choice != REST)
    });
    assert!(sides[0].at.moment <= woke[0] && sides[0].at.turn >= Turn(30));
    assert_ne!(sides[0].act, sides[1].act);
    assert_ne!(sides[0].decision.as_ref().unwrap(), sides[1].decision.as_ref().unwrap());
}

#[test]
fn another_branch_is_taken_as_far_into_the_same_turn() {
    let mut timeline = run(1, 20);
    timeline.edit(vec![Tweak::Flags(2, ASLEEP)], &mut quiet()).unwrap();
    _ = timeline.seek(Moment(202), &mut quiet());
    let mut original = timeline.recording_of(BranchId::ORIGINAL).unwrap();
    timeline.recording().align(&mut original, &Progress::default()).unwrap();
    let mut unedited = Toy::new(1);
    (0..202).for_each(|_| _ = unedited.step(&mut quiet()));
    assert_eq!(original.sim().state_hash(), unedited.state_hash());
}

#[test]
fn a_track_made_in_two_goes_is_the_one_made_in_one() {
    let (timeline, actor) = (run(4, 90), ActorId(0));
    let record = |to| {
        Track::record(&mut timeline.recording(), actor, [Turn(30), Turn(to)], &Progress::default())
            .unwrap()
    };
    let whole = record(500);
    assert_eq!(
        record(49).extended(&mut timeline.recording(), Turn(500), &Progress::default()).unwrap(),
        whole
    );
    assert_eq!((whole.start().turn, whole.end()), (Turn(30), timeline.frontier()));
    assert_eq!(whole.heat(timeline.now(), 40).values().sum::<u32>(), 40);
    assert!((whole.time_of(whole.points()[1].at) - 30.2).abs() < 1e-9);
    let trail = whole.trail(timeline.moment(), 5);
    assert_eq!(trail.last(), Some(&timeline.sim().vitals(actor).unwrap().spot));
    assert!(trail.len() == 5 && trail.array_windows().all(|[a, b]| a.x.abs_diff(b.x) == 1));
    let health = whole.stretches(|point| Some(point.vitals?.hp));
    assert!(
        health.len() > 1
            && health.array_windows().all(|[a, b]| a.until == b.from && a.value == b.value + 1)
    );
}
