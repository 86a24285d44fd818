use proptest::prelude::*;

use super::*;
use crate::{
    explanation::Log,
    scripting::tests::busy_world,
    simulation::{Simulation, Turn},
};

const HEADER_BYTES: usize = 28;

fn run_in(bytes: &[u8]) -> Run {
    let Ok(Save::Avanor(run)) = Save::from_bytes(bytes) else { panic!("an Avanor world") };
    *run
}

fn saved_at(seed: u64, turn: u64) -> Vec<u8> {
    let mut run = busy_world(seed);
    run.run_to(Turn(turn), &mut Log::default());
    Save::from(run).to_bytes().unwrap()
}

fn refusal(bytes: &[u8]) -> WpsaveError {
    Save::from_bytes(bytes).err().unwrap()
}

#[test]
fn a_newer_version_is_named() {
    let mut bytes = saved_at(1, 5);
    bytes[8] = 2;
    assert_eq!(refusal(&bytes), WpsaveError::Newer(2));
}

#[test]
fn any_cut_or_changed_byte_is_refused() {
    let bytes = saved_at(1, 5);
    for at in 12..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(
            matches!(
                (refusal(&changed), refusal(&bytes[..at])),
                (WpsaveError::Damaged(_), WpsaveError::Damaged(_))
            ),
            "{at}"
        );
    }
}

#[test]
fn a_game_s_file_name_is_refused() {
    assert!(
        check_destination(Path::new("avanor.svg.ZST")).is_err()
            && check_destination(Path::new("bug.wpsave")).is_ok()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_loaded_save_runs_on_as_if_it_had_never_stopped(seed: u64, before in 0..60_u64, after in 0..60_u64) {
        let bytes = saved_at(seed, before);
        let (mut loaded, mut log) = (run_in(&bytes), Log::default());
        prop_assert_eq!(&Save::from(loaded.clone()).to_bytes().unwrap(), &bytes);
        loaded.run_to(Turn(before + after), &mut log);
        prop_assert!(log.events.is_empty());
        prop_assert_eq!(Save::from(loaded).to_bytes().unwrap(), saved_at(seed, before + after));
    }

    /// The checksum is right here, so it is the checks on the records that are tried.
    #[test]
    fn wrong_records_are_refused_or_run_safely(changes in proptest::collection::vec((any::<proptest::sample::Index>(), any::<u8>()), 12)) {
        let plain = zstd::decode_all(&saved_at(1, 10)[HEADER_BYTES..]).unwrap();
        for (at, byte) in changes {
            let mut changed = plain.clone();
            *at.get_mut(&mut changed) = byte;
            if let Ok(Save::Avanor(mut run)) = Save::from_bytes(&container::wrap(&changed).unwrap()) {
                let goal = run.turn() + 5;
                run.run_to(goal, &mut Log::default());
                prop_assert_eq!(run.turn(), goal);
            }
        }
    }
}
