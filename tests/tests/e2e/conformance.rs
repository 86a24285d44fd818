//! `inspect` and `why`, against what the real game says of every creature in its own saves.

use std::path::PathBuf;

use serde_json::Value;
use watchpost_core::game::Options;
use watchpost_games::{Avanor, open_as};
use watchpost_tests::support::{reference_data, watchpost};

/// Each save, with the game's line for each of its creatures.
fn saves() -> Vec<(PathBuf, Vec<Value>)> {
    let folder = reference_data("avanor");
    let files = folder.read_dir().expect("a folder").map(|entry| entry.expect("a file").path());
    files
        .filter_map(|path| {
            let save = format!("{}.svg.zst", path.to_str()?.strip_suffix(".creatures.jsonl")?);
            let lines = std::fs::read_to_string(&path).expect("text");
            let parse = |line| serde_json::from_str(line).expect("a line of JSON");
            Some((save.into(), lines.lines().map(parse).collect()))
        })
        .collect()
}

fn with_guid<'a>(list: &'a Value, creature: &Value) -> &'a Value {
    let found = list.as_array().into_iter().flatten().find(|ours| ours["guid"] == creature["guid"]);
    found.unwrap_or_else(|| panic!("creature {} is missing", creature["guid"]))
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn every_creature_has_the_game_s_figures_and_sees_the_same_cells() {
    let mut compared = 0;
    for (save, creatures) in saves() {
        let ours = &watchpost("inspect", &save, &["--json"]).json()["creatures"];
        assert_eq!(ours.as_array().unwrap().len(), creatures.len(), "{}", save.display());
        for mut theirs in creatures {
            theirs.as_object_mut().unwrap().remove("decision");
            let mut ours = with_guid(ours, &theirs).clone();
            // The game of version 85 gives its classes only as masks.
            for added in ["class_name", "enemy_class_names"] {
                ours.as_object_mut().unwrap().remove(added);
            }
            assert_eq!(ours, theirs, "{}", save.display());
            compared += 1;
        }
    }
    assert!(compared >= 1419, "only {compared} creatures were compared");
}

/// The game's measure, from a creature to an `[x, y]`.
fn distance(creature: &Value, cell: &Value) -> Option<f64> {
    let along = |axis, index: usize| Some(creature[axis].as_f64()? - cell[index].as_f64()?);
    Some(along("x", 0)?.hypot(along("y", 1)?).round())
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn every_creature_with_the_standard_ai_decides_as_the_game_does() {
    let mut wrong = Vec::new();
    let mut decisions_compared = 0;
    let mut actions_compared = 0;
    for (save, creatures) in &saves() {
        let decisions = &watchpost("why", save, &["--json"]).json()["decisions"];
        for creature in creatures
            .iter()
            .filter(|creature| creature["ai"] == "standard" && creature["decision"].is_object())
        {
            let ours = with_guid(decisions, creature);
            let theirs = &creature["decision"];
            let same = |key| ours[key] == theirs[key];
            let as_near = |key| distance(creature, &ours[key]) == distance(creature, &theirs[key]);
            let is_settled =
                theirs["used_dice"] == false && ["enemy", "item", "stairs"].into_iter().all(same);
            decisions_compared += 1;
            actions_compared += usize::from(is_settled);
            let notices_alike = same("enemy_distance") && as_near("item") && as_near("stairs");
            if !notices_alike || is_settled && !(same("did") && same("to")) {
                wrong.push(format!("{}\n  game: {theirs}\n  ours: {ours}", save.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
    assert!(decisions_compared >= 1377, "only {decisions_compared} decisions were compared");
    assert!(actions_compared >= 270, "only {actions_compared} actions were compared");
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn what_the_game_rolled_is_possible_by_the_exact_distributions() {
    let folder = reference_data("avanor");
    let world = folder.join("clinic/world");
    let options = ["--world", world.to_str().unwrap(), "--json"];
    let save = folder.join("clinic-t0.svg.zst");
    let stats = watchpost("stats", &save, &options).json();
    assert_eq!(stats["could_not_have_been_rolled"], Value::Array(Vec::new()));

    // Only a creature whose template is known is compared.
    let opened =
        open_as::<Avanor>(&save, &Options { world: Some(world), ..Options::default() }).unwrap();
    let simulation = opened.game;
    let world = simulation.world();
    let compared =
        world.living().filter(|creature| world.bestiary.contains_key(&creature.nature.template));
    assert_eq!(compared.count(), 20);
}
