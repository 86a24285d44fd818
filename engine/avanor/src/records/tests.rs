use proptest::prelude::*;
use strum::IntoEnumIterator as _;
use watchpost_core::{
    explanation::Log,
    hash::Fingerprint,
    lua::HandleKind,
    simulation::{Simulation, Turn},
    wpsave::{self, SaveFile},
};

use super::*;
use crate::{
    lua::{
        handles,
        tests::{busy_world, busy_world_under},
    },
    sim::{Rules, Switch},
};

const HEADER_BYTES: usize = 28;

fn read(bytes: &[u8]) -> Loaded<AvanorSimulation> {
    Ok(SaveFile::read(bytes)?.load()?.0)
}

fn saved_at(rules: Rules, seed: u64, turn: u64) -> Vec<u8> {
    let mut run = busy_world_under(rules, seed);
    run.run_to(Turn(turn), &mut Log::default());
    wpsave::to_bytes(&run).unwrap()
}

/// The file's header around another body, with the right length and checksum.
fn with_body(file: &[u8], plain: &[u8]) -> Vec<u8> {
    let body = zstd::bulk::compress(plain, 1).unwrap();
    let checksum = xxhash_rust::xxh3::xxh3_64(&body);
    [&file[..12], &(body.len() as u64).to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
}

fn switches_on(version_1_text: &str) -> Vec<&'static str> {
    let rules = Rules::load(migrate::rules(version_1_text)).unwrap();
    let on = Switch::iter().filter(|&switch| rules.has(switch));
    on.map(|switch| switch.text().key).collect()
}

#[test]
fn old_rules_turn_on_only_the_switches_that_they_had() {
    assert_eq!(switches_on("v85"), ["empty-slots-dead", "traps-die-on-load"]);
    assert_eq!(switches_on("v85,open-doors")[..1], ["open-doors"]);
    assert_eq!(switches_on("wiki"), v1::WIKI_SWITCHES);
    assert_eq!(switches_on("wiki,brave-humans")[..], v1::WIKI_SWITCHES[1..]);
    assert_eq!(switches_on("wiki,pick-up-falls-through").last(), Some(&"pick-up-falls-through"));
    assert!(Rules::load(migrate::rules("v86")).is_err());
}

#[test]
fn every_rung_that_an_old_breakpoint_can_name_is_still_there() {
    for name in v1::CHOICES {
        assert!(AvanorSimulation::CHOICES.contains(name), "{name}");
    }
}

#[test]
fn every_kind_of_handle_is_stored() {
    for &kind in handles::ALL {
        assert_eq!(HandleKind::load(Stored::<v3::HandleKind>::store(&kind)), Ok(kind));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_loaded_save_runs_on_as_if_it_had_never_stopped(set in 0..Rules::SETS.len(), seed: u64, before in 0..60_u64, after in 0..60_u64) {
        let rules = Rules::SETS[set].rules;
        let bytes = saved_at(rules, seed, before);
        let (mut loaded, mut log) = (read(&bytes).unwrap(), Log::default());
        prop_assert_eq!(&wpsave::to_bytes(&loaded).unwrap(), &bytes);
        loaded.run_to(Turn(before + after), &mut log);
        prop_assert!(log.events.is_empty());
        prop_assert_eq!(wpsave::to_bytes(&loaded).unwrap(), saved_at(rules, seed, before + after));
    }

    /// The checksum is right here, so it is the checks on the records that are tried.
    #[test]
    fn wrong_records_are_refused_or_run_safely(changes in proptest::collection::vec((any::<proptest::sample::Index>(), any::<u8>()), 12)) {
        let file = saved_at(Rules::V85, 1, 10);
        let plain = zstd::decode_all(&file[HEADER_BYTES..]).unwrap();
        for (at, byte) in changes {
            let mut changed = plain.clone();
            *at.get_mut(&mut changed) = byte;
            if let Ok(mut run) = read(&with_body(&file, &changed)) {
                let goal = run.turn() + 5;
                run.run_to(goal, &mut Log::default());
                prop_assert_eq!(run.turn(), goal);
            }
        }
    }
}

#[test]
fn the_quick_fingerprint_is_the_one_that_saves_hold() {
    let mut run = busy_world(1);
    run.run_to(Turn(20), &mut Log::default());
    let mut expected = Fingerprint::after(run.actions());
    run.for_each_actor(&mut |id, vitals| expected.add(id, vitals.spot, vitals.hp, vitals.flags));
    assert_eq!(run.fingerprint(), expected);
}
