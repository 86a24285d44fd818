//! What history promises, as properties of real simulations.

use std::{cell::Cell, path::Path};

use insta::assert_snapshot;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use watchpost_avanor::{
    AvanorSimulation,
    sim::{AiFlags, Edit, Post, Rect, Stat, TileId},
};
use watchpost_core::{
    explanation::{Focus, Log},
    game::Options,
    progress::Progress,
    simulation::{Simulation, Step},
    timeline::{Breakpoint, Condition, Filter, Moment, Scope, Timeline},
};
use watchpost_games::{Avanor, open_as};
use watchpost_tests::{
    support::{DRILL, file_with, reference_data},
    test_save::{YARD, save_text},
};

/// Something that a user does. The numbers are scaled to whatever the world offers.
#[derive(Clone, Copy, Debug)]
enum Move {
    Advance { turns: u64 },
    Rewind { percent: u64 },
    Edit { kind: u8, whom: usize, value: u16 },
    Look,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        3 => (1..40_u64).prop_map(|turns| Move::Advance { turns }),
        2 => (0..100_u64).prop_map(|percent| Move::Rewind { percent }),
        3 => any::<(u8, usize, u16)>().prop_map(|(kind, whom, value)| Move::Edit { kind, whom, value }),
        1 => Just(Move::Look),
    ];
    prop::collection::vec(one, 4..12)
}

fn some_edit(
    run: &AvanorSimulation,
    kind: u8,
    whom: usize,
    value: u16,
) -> Vec<watchpost_avanor::Edit> {
    let living: Vec<_> = run.world().living().collect();
    let Some(creature) = living.get(whom % living.len().max(1)) else { return Vec::new() };
    let (id, place, small) = (creature.id.guid, creature.place, i32::from(value % 20));
    let beside = place.location.at(place.cell.offset((small % 3 - 1, 1)));
    if kind % 7 == 6 {
        return vec![watchpost_avanor::Edit::Console("Drills = (Drills or 0) + 1".into())];
    }
    vec![
        match kind % 7 {
            0 => Edit::Flags(id, AiFlags::from_bits_retain(value.into())),
            1 => Edit::Hp(id, small + 1),
            2 => Edit::Stat(id, Stat::Perception, small),
            3 => Edit::Move(id, beside),
            4 => Edit::Tile(beside, TileId(1)),
            _ => {
                Edit::Post(id, Post { location: place.location, rect: Rect::sized(small, 1, 3, 3) })
            }
        }
        .into(),
    ]
}

fn play(timeline: &mut Timeline<AvanorSimulation>, moves: &[Move]) {
    let log = &mut Log::default();
    for next in moves {
        match *next {
            Move::Advance { turns } => _ = timeline.seek(timeline.now().turn + turns, log),
            Move::Rewind { percent } => {
                _ = timeline.seek(Moment(timeline.moment().0 * percent / 100), log);
            }
            Move::Edit { kind, whom, value } => {
                _ = timeline.edit(some_edit(timeline.sim(), kind, whom, value), log);
            }
            Move::Look => _ = timeline.peek(None),
        }
    }
}

/// Tries `property` on the world at `path`, `cases` times, after random moves from a random seed.
fn check(path: &Path, cases: u32, property: fn(Timeline<AvanorSimulation>, u64)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let tried = Cell::new(0);
    let outcome = TestRunner::new(config).run(&(1..1000_u64, moves()), |(seed, moves)| {
        let options = Options { seed: Some(seed), ..Options::default() };
        let mut timeline = Timeline::new(open_as::<Avanor>(path, &options).expect("it opens").game);
        play(&mut timeline, &moves);
        property(timeline, seed);
        tried.set(tried.get() + 1);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("in {}: {failure}", path.display()));
    assert_eq!(tried.get(), cases);
}

fn check_in_our_worlds(property: fn(Timeline<AvanorSimulation>, u64)) {
    check(&file_with(save_text(YARD)), 24, property);
    check(Path::new(DRILL), 24, property);
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn history_keeps_its_promises_in_the_real_game_s_worlds() {
    for property in [seeking_repeats_the_past, undo_reverts_an_edit, branches_survive_saving] {
        check(&reference_data("avanor/clinic/world"), 4, property);
        check(&reference_data("avanor/valley-t1000.svg.zst"), 1, property);
    }
}

#[test]
fn seeking_to_a_turn_gives_the_hash_and_the_decisions_first_seen_there() {
    check_in_our_worlds(seeking_repeats_the_past);
}

fn seeking_repeats_the_past(mut timeline: Timeline<AvanorSimulation>, seed: u64) {
    _ = timeline.seek(timeline.frontier(), &mut Log::default());
    let mut first_seen = Vec::new();
    let mut log = Log::new(Focus::Everyone);
    while first_seen.len() < 60 {
        if timeline.step(&mut log) == Step::NewTurn {
            first_seen.push((
                timeline.now().turn,
                timeline.sim().state_hash(),
                log.decisions.last().cloned(),
            ));
            log.decisions.drain(..log.decisions.len().saturating_sub(1));
        }
    }
    for visit in 0..8 {
        let (turn, hash, decision) =
            &first_seen[usize::try_from((seed + visit * 37) % 60).expect("a small index")];
        let mut log = Log::new(
            decision.as_ref().map_or(Focus::Nobody, |decision| Focus::One(decision.who.id)),
        );
        _ = timeline.seek(*turn, &mut log);
        assert_eq!(timeline.sim().state_hash(), *hash, "at turn {turn}");
        if decision.as_ref().is_some_and(|decision| turn.since(decision.turn) <= 1) {
            assert_eq!(log.decisions.last(), decision.as_ref(), "at turn {turn}");
        }
    }
}

#[test]
fn an_edit_and_its_undo_change_nothing() {
    check_in_our_worlds(undo_reverts_an_edit);
}

fn undo_reverts_an_edit(mut timeline: Timeline<AvanorSimulation>, seed: u64) {
    let log = &mut Log::default();
    let outline = |timeline: &Timeline<AvanorSimulation>| {
        let branches: Vec<_> =
            timeline.branches().iter().map(|branch| (branch.id, branch.frontier())).collect();
        (timeline.now(), timeline.sim().state_hash(), timeline.lineage(), branches)
    };
    let (before, later) = (outline(&timeline), timeline.now().turn + 40);
    let mut untouched = timeline.recording();
    timeline
        .edit(some_edit(timeline.sim(), 0, seed.try_into().expect("a small seed"), 0x13), log)
        .expect("any flags are allowed");
    _ = timeline.seek(later, log);
    let undo = timeline.undo(log).expect("there is an edit to undo");
    timeline.finish(undo, log);
    assert_eq!(outline(&timeline), before);

    _ = timeline.seek(later, log);
    while untouched.now().turn < later {
        untouched.step(log);
    }
    assert_eq!(timeline.sim().state_hash(), untouched.sim().state_hash());
}

fn reopened(timeline: &Timeline<AvanorSimulation>) -> Timeline<AvanorSimulation> {
    let file = file_with("");
    timeline.archive().write(&file, &Progress::default()).expect("it is written");
    let opened = open_as::<Avanor>(&file, &Options::default()).expect("it opens");
    let mut notes = Vec::new();
    let timeline = Timeline::reopen(opened.game, &opened.history, &mut notes, &Progress::default());
    assert_eq!(notes, []);
    timeline
}

#[test]
fn every_branch_replays_to_the_same_hash_after_saving_and_loading() {
    check_in_our_worlds(branches_survive_saving);
}

fn branches_survive_saving(mut saved: Timeline<AvanorSimulation>, seed: u64) {
    saved.add_bookmark("here".to_owned());
    saved.breakpoints.push(Breakpoint::new(Scope::All(Filter::default()), Condition::Idle(seed)));
    let mut loaded = reopened(&saved);
    assert_eq!((loaded.now(), loaded.sim().state_hash()), (saved.now(), saved.sim().state_hash()));
    assert_eq!((loaded.branch().id, &loaded.breakpoints), (saved.branch().id, &saved.breakpoints));
    assert!(!loaded.has_unsaved_edits());

    let ids: Vec<_> = saved.branches().iter().map(|branch| branch.id).collect();
    for id in ids.into_iter().rev() {
        let [before, after] = [&mut saved, &mut loaded].map(|timeline| {
            let log = &mut Log::default();
            assert!(timeline.switch_to(id, log).is_some());
            let end = timeline.frontier();
            // The step before the end is not stored, so it has to be replayed.
            let moments = [
                end.moment.previous(),
                Moment(end.moment.0 / 2),
                end.moment,
                Moment(end.moment.0 + 150),
            ];
            let hashes = moments.map(|moment| {
                _ = timeline.seek(moment, log);
                timeline.sim().state_hash()
            });
            let branch = timeline.branch();
            let edits: Vec<_> = branch
                .interventions()
                .iter()
                .map(|made| (made.at, made.edits.clone(), made.description.clone()))
                .collect();
            (hashes, end, edits, branch.name.clone(), branch.parent, branch.bookmarks.clone())
        });
        assert_eq!(before, after);
    }
}

#[test]
fn a_lua_expression_stops_the_run_and_changes_nothing() {
    let stop_for = |expression: &str| {
        let run = open_as::<Avanor>(Path::new(DRILL), &Options::default()).unwrap().game;
        let (mut timeline, mut unwatched) = (Timeline::new(run.fork()), Timeline::new(run));
        let condition = Condition::Expression(expression.to_owned());
        timeline.breakpoints.push(Breakpoint::new(Scope::All(Filter::default()), condition));
        let (mut watch, log) = (timeline.watch(Some(AvanorSimulation::holds)), &mut Log::default());
        let stop = (0..1000).find_map(|_| timeline.step_watching(&mut watch, log).1).unwrap();
        _ = unwatched.seek(timeline.now(), log);
        for timeline in [&mut timeline, &mut unwatched] {
            _ = timeline.seek(timeline.now().turn + 50, log);
        }
        assert_eq!(timeline.sim().state_hash(), unwatched.sim().state_hash());
        (stop.hits[0].at.turn.0, stop.hits[0].text.to_string())
    };
    assert_eq!(stop_for("Drills == 3 -- the third").0, 30);
    assert_eq!(
        stop_for("(function() Drills = Drills + Rand(1) + 1 return Drills == 3 end)()").0,
        20
    );
    let (turn, text) = stop_for("self.at_post == false");
    assert!(turn == 10 && text.starts_with("recruit #"), "{turn}: {text}");
    assert_snapshot!(stop_for("nothing.here").1, @"“nothing.here” fails: `nothing` is not defined");
}
