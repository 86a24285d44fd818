//! Work over many seeds: duels, one seed of a world, and the doctor on it.

use std::{path::Path, time::Duration};

use watchpost_core::{explanation::Log, findings::Diagnosable, simulation::Simulation};
use watchpost_tests::support::repository;

use crate::{
    avanor::against_game,
    hard_worlds::quickest,
    measure::{load_avanor, median},
};

/// The game's time to build its own world and run 500 turns, as a multiple of `json.loads`.
const GAME_BUILD_AND_RUN: f64 = 1.09;

/// `world` is the game's own, if it was given.
pub(crate) fn report(world: Option<&Path>, yardstick: Option<Duration>) {
    println!("experiments");
    let arena = repository().join("engine/avanor/fixtures/arena/world");
    for sides in ["boxer wrestler", "champion 3*nipper"] {
        let time = quickest(&arena, &format!("experiment --seeds 1000 --duel {sides}"));
        println!("  1000 duels, {sides}: {time:.0?}");
    }
    let Some(world) = world else { return };
    let build = median(|| load_avanor(world));
    let both = median(|| {
        let mut run = load_avanor(world);
        run.run_to(run.turn() + 500, &mut Log::default());
    });
    let ratio = against_game(yardstick, GAME_BUILD_AND_RUN, both);
    println!("  building {}: {build:.0?}; with 500 turns: {both:.0?}{ratio}", world.display());
    // Later seeds share the scripts that the first has read and parsed.
    let first = load_avanor(world);
    let seed = median(|| {
        let mut run = first.reseeded(2).expect("it is built again");
        run.run_to(run.turn() + 500, &mut Log::default());
    });
    println!(
        "  each further seed: {seed:.0?}{}",
        against_game(yardstick, GAME_BUILD_AND_RUN, seed)
    );
    // `--diff` makes the plan that `--fix` writes.
    for line in ["doctor", "doctor --diff"] {
        println!("  {line} on it: {:.1?}", quickest(world, line));
    }
}
