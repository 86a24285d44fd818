//! Fuzz targets, as ordinary functions. `docs/fuzzing.md` says how to run them.
//!
//! A target may refuse its input. It fails by a panic, a hang or running out of memory.

mod dice;
mod game_save;
mod level;
mod pattern;
mod scenario;
mod wpsave;

use watchpost_core::{
    explanation::{Focus, Log},
    simulation::Simulation,
};

/// One parser, as the fuzzer runs it.
pub struct Target {
    pub name: &'static str,
    /// Returns whether the input was accepted.
    pub run: fn(&[u8]) -> bool,
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 9] = [
    Target { name: "save", run: game_save::run, seeds: game_save::seeds },
    Target { name: "wpsave", run: wpsave::run, seeds: wpsave::seeds },
    Target { name: "map", run: level::run, seeds: level::map_seeds },
    Target { name: "bsp", run: level::run, seeds: level::bsp_seeds },
    Target { name: "archive", run: level::unpack, seeds: level::archive_seeds },
    Target { name: "doctor", run: level::examine, seeds: level::map_seeds },
    Target { name: "dice", run: dice::run, seeds: dice::seeds },
    Target { name: "pattern", run: pattern::run, seeds: pattern::seeds },
    Target { name: "scenario", run: scenario::run, seeds: scenario::seeds },
];

/// What has been accepted must also run, and explain itself.
fn exercise(simulation: &mut impl Simulation) {
    const STEPS: usize = 60;
    let mut log = Log::new(Focus::Everyone).with_events();
    for _ in 0..STEPS {
        simulation.step(&mut log);
    }
}

#[cfg(test)]
mod tests {
    use watchpost_core::rng::Rng;

    use super::*;

    #[test]
    fn every_seed_is_accepted_and_a_changed_byte_does_no_harm() {
        let mut rng = Rng::new(1);
        for Target { name, run, seeds } in TARGETS {
            for (number, seed) in seeds().into_iter().enumerate() {
                assert!(run(&seed), "seed {number} of {name}");
                for _ in 0..3 {
                    let mut changed = seed.clone();
                    let at = usize::try_from(rng.below(seed.len().try_into().unwrap())).unwrap();
                    changed[at] ^= 1 << rng.below(8);
                    run(&changed);
                }
            }
        }
    }
}
