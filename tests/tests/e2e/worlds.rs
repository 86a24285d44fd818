//! World folders, Watchpost saves and the samples, through the command line.

use std::{collections::BTreeMap, fs};

use serde_json::Value;
use watchpost::cli::Status;
use watchpost_avanor::{
    AvanorSimulation,
    lua::Sources,
    sim::{AiFlags, Rules},
};
use watchpost_core::{
    explanation::Log,
    game::Options,
    simulation::{Simulation, Turn},
};
use watchpost_games::{Avanor, open_as};
use watchpost_tests::support::{reference_data, repository, watchpost};

/// The game's verdicts were measured over turns 40 to 540.
#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn each_guard_of_the_clinic_fares_as_in_the_game() {
    let folder = reference_data("avanor");
    let mut run =
        AvanorSimulation::build(&Sources::open(&folder.join("clinic")).unwrap(), None, 1).unwrap();
    assert_eq!(run.world().rules, Rules::V85);
    run.run_to(Turn(40), &mut Log::default());
    let guards = run.world().living().filter(|creature| creature.nature.name.as_str() == "sentry");
    let mut guards: Vec<_> = guards
        .map(|guard| (guard.id, run.world()[guard.place.location].id.to_string(), 0))
        .collect();
    for turn in 41..=540 {
        run.run_to(Turn(turn), &mut Log::default());
        for (id, _, turns_away) in &mut guards {
            *turns_away += u32::from(run.world()[*id].vitals().is_in_area() != Some(true));
        }
    }
    let mut ours = BTreeMap::<_, Vec<_>>::new();
    for (id, room, turns_away) in guards {
        let guard = &run.world()[id];
        let roams =
            guard.mind.has(AiFlags::RANDOM_MOVE) && guard.mind.post.rect.cells().count() > 1;
        let stuck = turns_away > 200 || roams && guard.last_moved < Turn(440);
        ours.entry(room).or_default().push(if stuck { "stuck" } else { "fine" }.to_owned());
    }
    let mut theirs = BTreeMap::<_, Vec<_>>::new();
    for line in fs::read_to_string(folder.join("clinic-t40.guards.jsonl")).unwrap().lines() {
        let guard: Value = serde_json::from_str(line).unwrap();
        let [room, verdict] =
            ["location", "verdict"].map(|field| guard[field].as_str().unwrap().to_owned());
        theirs.entry(room).or_default().push(verdict);
    }
    assert_eq!(ours, theirs);
    assert_eq!(theirs.values().flatten().count(), 18);
}

#[test]
fn a_hundred_turns_either_side_of_a_save_are_two_hundred() {
    let folder = tempfile::tempdir().unwrap();
    let (world, save) =
        (repository().join("sample-saves/showcase"), folder.path().join("é.WPSAVE"));
    watchpost(
        "step",
        &world,
        &["--turns", "100", "--seed", "7", "--out", save.to_str().unwrap(), "--json"],
    )
    .json();
    let hash = |path, options: &[&str]| {
        watchpost("step", path, &[options, &["--json"]].concat()).json()["state_hash"].clone()
    };
    assert_eq!(hash(&save, &["--turns", "100"]), hash(&world, &["--turns", "200", "--seed", "7"]));
    assert_ne!(hash(&save, &["--turns", "100"]), hash(&save, &["--turns", "100", "--seed", "7"]));
}

#[test]
fn a_broken_script_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("init.lua"), "dofile('./world/town.lua')").unwrap();
    fs::write(folder.path().join("town.lua"), b"\xEF\xBB\xBF-- caf\xE9\r\n\r\nGuardian(,)")
        .unwrap();
    let output = watchpost("inspect", folder.path(), &[]);
    assert!(
        output.status != Status::Success
            && output.err.contains("world/town.lua:3: unexpected symbol"),
        "{}",
        output.err
    );
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn a_world_folder_gives_a_real_save_its_templates() {
    let folder = reference_data("avanor");
    let (save, world) = (folder.join("clinic-t40.svg.zst"), folder.join("clinic/world"));
    let options = Options { world: Some(world), ..Default::default() };
    let run = open_as::<Avanor>(&save, &options).unwrap().game;
    let world = run.world();
    assert_eq!(world.living().count(), 19);
    assert!(world.living().all(|creature| world.bestiary.contains_key(&creature.nature.template)));
}
