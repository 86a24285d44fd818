//! `inspect` and `why`, against what the real game says of every creature in its own saves.

use std::path::PathBuf;

use serde_json::Value;
use watchpost_tests::support::{shared_data, watchpost};

/// Each save, with the game's line for each of its creatures.
fn saves() -> Vec<(PathBuf, Vec<Value>)> {
    let Some(folder) = shared_data("avanor") else { return Vec::new() };
    let files = folder.read_dir().expect("a folder").map(|entry| entry.expect("a file").path());
    let saves: Vec<_> = files
        .filter_map(|path| {
            let save = format!("{}.svg.zst", path.to_str()?.strip_suffix(".creatures.jsonl")?);
            let lines = std::fs::read_to_string(&path).expect("text");
            let parse = |line| serde_json::from_str(line).expect("a line of JSON");
            Some((save.into(), lines.lines().map(parse).collect()))
        })
        .collect();
    assert!(!saves.is_empty(), "{} holds no saves", folder.display());
    saves
}

fn with_guid<'a>(list: &'a Value, creature: &Value) -> &'a Value {
    let found = list.as_array().into_iter().flatten().find(|it| it["guid"] == creature["guid"]);
    found.unwrap_or_else(|| panic!("creature {} is missing", creature["guid"]))
}

#[test]
fn every_creature_has_the_game_s_figures_and_sees_the_same_cells() {
    for (save, creatures) in saves() {
        let ours = &watchpost("inspect", &save, &["--json"]).json()["creatures"];
        assert_eq!(ours.as_array().unwrap().len(), creatures.len(), "{}", save.display());
        for mut theirs in creatures {
            theirs.as_object_mut().unwrap().remove("decision");
            assert_eq!(with_guid(ours, &theirs), &theirs, "{}", save.display());
        }
    }
}

/// The game's measure, from a creature to an `[x, y]`.
fn distance(creature: &Value, cell: &Value) -> Option<f64> {
    let along = |axis, index: usize| Some(creature[axis].as_f64()? - cell[index].as_f64()?);
    Some(along("x", 0)?.hypot(along("y", 1)?).round())
}

#[test]
fn every_creature_with_the_standard_ai_decides_as_the_game_does() {
    let saves = saves();
    let (mut wrong, mut actions_compared) = (Vec::new(), 0);
    for (save, creatures) in &saves {
        let decisions = &watchpost("why", save, &["--json"]).json()["decisions"];
        for creature in
            creatures.iter().filter(|it| it["ai"] == "standard" && it["decision"].is_object())
        {
            let (ours, theirs) = (with_guid(decisions, creature), &creature["decision"]);
            let same = |key| ours[key] == theirs[key];
            let as_near = |key| distance(creature, &ours[key]) == distance(creature, &theirs[key]);
            let is_settled =
                theirs["used_dice"] == false && ["enemy", "item", "stairs"].into_iter().all(same);
            actions_compared += usize::from(is_settled);
            let notices_alike = same("enemy_distance") && as_near("item") && as_near("stairs");
            if !notices_alike || is_settled && !(same("did") && same("to")) {
                wrong.push(format!("{}\n  game: {theirs}\n  ours: {ours}", save.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
    assert!(saves.is_empty() || actions_compared > 0);
    println!("{actions_compared} actions compared");
}

#[test]
fn what_the_game_rolled_is_possible_by_the_exact_distributions() {
    let Some(folder) = shared_data("avanor") else { return };
    let world = folder.join("clinic/world");
    let options = ["--world", world.to_str().unwrap(), "--json"];
    let stats = watchpost("stats", folder.join("clinic-t0.svg.zst"), &options).json();
    assert_eq!(stats["could_not_have_been_rolled"], Value::Array(Vec::new()));
}
