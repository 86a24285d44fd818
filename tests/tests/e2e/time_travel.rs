//! What history promises, as properties of real simulations.

use std::path::Path;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use watchpost_engine::{
    avanor::{AiFlags, Edit, Post, Rect, Stat, TileId},
    explanation::{Focus, Log},
    formats::avanor_save::fixture::{YARD, save_text},
    open::{Document, Options, open},
    scripting::{self, Run},
    simulation::{Simulation, Step},
    timeline::{Moment, Timeline},
};

use crate::support::{file_with, shared_data};

/// Something that a user does. The numbers are scaled to whatever the world offers.
#[derive(Clone, Copy, Debug)]
enum Move {
    Run { turns: u64 },
    Rewind { percent: u64 },
    Edit { kind: u8, whom: usize, value: u16 },
    Look,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        3 => (1..40_u64).prop_map(|turns| Move::Run { turns }),
        2 => (0..100_u64).prop_map(|percent| Move::Rewind { percent }),
        3 => any::<(u8, usize, u16)>().prop_map(|(kind, whom, value)| Move::Edit { kind, whom, value }),
        1 => Just(Move::Look),
    ];
    prop::collection::vec(one, 4..12)
}

fn some_edit(run: &Run, kind: u8, whom: usize, value: u16) -> Vec<scripting::Edit> {
    let living: Vec<_> = run.world().living().collect();
    let Some(creature) = living.get(whom % living.len().max(1)) else { return Vec::new() };
    let (id, place, small) = (creature.id.guid, creature.place, i32::from(value % 20));
    let beside = place.location.at(place.cell.offset((small % 3 - 1, 1)));
    vec![
        match kind % 6 {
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

fn play(timeline: &mut Timeline<Run>, moves: &[Move]) {
    let log = &mut Log::default();
    for next in moves {
        match *next {
            Move::Run { turns } => _ = timeline.seek(timeline.now().turn + turns, log),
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

/// Tries `property` on each world, after random moves from a random seed.
fn in_every_world(property: impl Fn(Timeline<Run>, u64)) {
    let try_in = |path: &Path, cases| {
        let config = Config {
            cases,
            rng_seed: RngSeed::Fixed(4),
            failure_persistence: None,
            max_shrink_iters: 0,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&(1..1000_u64, moves()), |(seed, moves)| {
            let options = Options { seed: Some(seed), ..Options::default() };
            let Document::Avanor(avanor) = open(path, &options).expect("it opens").document;
            let mut timeline = Timeline::new(avanor.run);
            play(&mut timeline, &moves);
            property(timeline, seed);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("in {}: {failure}", path.display()));
    };
    try_in(&file_with(save_text(YARD)), 24);
    for (name, cases) in [("avanor/clinic-t0.svg.zst", 6), ("avanor/valley-t1000.svg.zst", 1)] {
        shared_data(name).inspect(|path| try_in(path, cases));
    }
}

#[test]
fn seeking_to_a_turn_gives_the_hash_and_the_decisions_first_seen_there() {
    in_every_world(|mut timeline, seed| {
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
                &first_seen[usize::try_from((seed + visit * 37) % 60).unwrap()];
            let mut log =
                Log::new(decision.as_ref().map_or(Focus::Nobody, |it| Focus::One(it.who.id)));
            _ = timeline.seek(*turn, &mut log);
            assert_eq!(timeline.sim().state_hash(), *hash, "at turn {turn}");
            if decision.as_ref().is_some_and(|decision| turn.since(decision.turn) <= 1) {
                assert_eq!(log.decisions.last(), decision.as_ref(), "at turn {turn}");
            }
        }
    });
}

#[test]
fn an_edit_and_its_undo_change_nothing() {
    in_every_world(|mut timeline, seed| {
        let log = &mut Log::default();
        let outline = |timeline: &Timeline<Run>| {
            let branches: Vec<_> =
                timeline.branches().iter().map(|it| (it.id, it.frontier())).collect();
            (timeline.now(), timeline.sim().state_hash(), timeline.lineage(), branches)
        };
        let (before, later) = (outline(&timeline), timeline.now().turn + 40);
        let mut untouched = timeline.recording();
        timeline.edit(some_edit(timeline.sim(), 0, seed.try_into().unwrap(), 0x13), log).unwrap();
        _ = timeline.seek(later, log);
        let undo = timeline.undo(log).unwrap();
        timeline.finish(undo, log);
        assert_eq!(outline(&timeline), before);

        _ = timeline.seek(later, log);
        while untouched.now().turn < later {
            untouched.step(log);
        }
        assert_eq!(timeline.sim().state_hash(), untouched.sim().state_hash());
    });
}
