//! Scenarios from the command line: as tests, and as experiments.

use std::fs;

use insta::assert_snapshot;
use serde_json::Value;
use tempfile::TempDir;
use watchpost::cli::Status;
use watchpost_core::files::with_slashes;
use watchpost_tests::support::{
    Output, copy_of_world, failures_of, file_with, repository, rewrite, town, watchpost,
};

const LOCKET: &str = "sample-saves/showcase/scenarios/locket.lua";

/// The sample town with its scenario, and a pilgrim who pays too little.
fn mean_town() -> TempDir {
    let root = copy_of_world(&town());
    rewrite(&root.path().join("world/quest.lua"), "20, 60", "20, 10");
    fs::create_dir(root.path().join("scenarios")).expect("room for a folder");
    fs::copy(repository().join(LOCKET), root.path().join("scenarios/locket.lua")).expect("a copy");
    root
}

fn without_folder(output: &Output, root: &TempDir) -> String {
    let root = with_slashes(root.path());
    // An annotation escapes the colon of a drive.
    output.out.replace(&root, "ROOT").replace(&root.replace(':', "%3A"), "ROOT")
}

#[test]
fn the_samples_quest_passes_and_is_built_into_the_program() {
    let output = watchpost("test", town(), &["--json"]);
    assert_eq!(
        (output.status, &output.json()["scenarios"][0]["rate"]),
        (Status::Success, &1.0.into())
    );
    let [kept, built_in] =
        [LOCKET, "app/samples/showcase.lua"].map(|file| fs::read(repository().join(file)).unwrap());
    assert!(kept == built_in, "run `cargo samples`");
}

#[test]
fn a_failure_names_its_line_its_values_and_a_seed_in_each_format() {
    let root = mean_town();
    let run = |options: &[&str]| {
        watchpost("test", root.path().join("world"), &[&["--seeds=2"], options].concat())
    };
    let answer = run(&["LOCKET", "--json"]);
    let scenario = &answer.json()["scenarios"][0];
    assert_eq!(
        (answer.status, &scenario["passed"], &scenario["rate"]),
        (Status::Found, &false.into(), &0.0.into())
    );
    assert_eq!(
        (&scenario["failures"][1]["seed"], &scenario["failures"][1]["line"]),
        (&2.into(), &10.into())
    );
    for format in ["text", "github", "junit"] {
        assert_snapshot!(format, without_folder(&run(&["--format", format]), &root));
    }
}

#[test]
fn a_slip_in_a_scenario_is_refused_before_anything_is_played() {
    let slips = [
        "{ tlak = 'pilgrim' }",
        "{ talk = 'pilgrim', anwsers = { 'y' } }",
        "{ talk = 518 }",
        "{ step = 'up' }",
        "{ expect = 'hero.gold = 3' }",
        "{ walk = { 'TOWN', 3 } }",
        "hero = { race = 'elf' }",
        "heroe = {}",
    ];
    let refusal = |slip| {
        let file = file_with(format!("return {{\n{slip} }}"));
        let output = watchpost("test", town(), &[file.to_str().unwrap()]);
        assert_eq!(output.status, Status::BadInput, "{slip}");
        output.err.replace(&with_slashes(&file), "FILE")
    };
    assert_snapshot!(slips.map(refusal).concat());
    assert_eq!(watchpost("test", copy_of_world(&town()).path(), &[]).status, Status::BadInput);
}

#[test]
fn a_step_that_cannot_be_done_stops_the_run_and_says_why() {
    let cases = [
        "{ talk = 'pilgrum' }",
        "{ talk = 'pilgrim' }, { talk = 'surveyor' }",
        "{ give = 'locket', to = 'pilgrim' }",
        "{ walk = { 'TOWN', 49, 7 } }",
        "{ lua = 'SetEventHandler(\"pilgrim\", \"Nobody\")' }, { talk = 'pilgrim' }",
        "{ expect = 'not AsCreature(\"pilgrum\")' }",
    ];
    assert_snapshot!(
        cases.map(|steps| failures_of(town(), steps, &["--seeds=1"]).join("\n")).join("\n")
    );
}

#[test]
fn an_expectation_may_wait_and_may_hold_in_only_some_seeds() {
    let passes = |step: &str| {
        let file = file_with(format!("return {{ {{ lua = 'Coin = Rand(2)' }}, {step} }}"));
        watchpost("test", town(), &[file.to_str().unwrap()]).status == Status::Success
    };
    assert!(
        passes("{ expect = 'CurrentTurn() > 5', within = 10 }")
            && !passes("{ expect = 'CurrentTurn() > 15', within = 10 }")
    );
    assert!(
        passes("{ expect = 'Coin == 0', at_least = 0.2 }")
            && !passes("{ expect = 'Coin == 0', at_least = 0.9 }")
    );
}

#[test]
fn a_load_keeps_quests_and_their_flags_and_loses_the_globals() {
    let steps = "{ talk = 'pilgrim' }, { lua = 'QuestState:SetFlag(\"seen\", 2) Mark = 1' }, { expect = 'Mark' },
        { save_and_load = true },
        { expect = 'not Mark and QuestStatus(1) == XQuest.KNOWN and QuestState:GetFlag(\"seen\") == 2' }";
    assert_eq!(failures_of(town(), steps, &["--seeds=2"]), [""; 0]);
}

fn variants(options: &str) -> Vec<Value> {
    let words: Vec<_> = options.split(' ').chain(["--json"]).collect();
    watchpost("experiment", town(), &words).json()["variants"].as_array().expect("a list").clone()
}

fn win_rate(variant: &Value, side: &str) -> f64 {
    let sides = variant["sides"].as_array().expect("a list");
    sides.iter().find(|one| one["side"] == side).expect("the side")["win_rate"]["mean"]
        .as_f64()
        .expect("a share")
}

#[test]
fn the_hero_duels_a_mixed_side_and_does_better_at_a_higher_level() {
    let found =
        variants("--duel hero wolf+2*rat --seeds 100 --vary hero.level=15 --vary wolf.speed+=300");
    let [usual, older, outrun] = [0, 1, 2].map(|index| win_rate(&found[index], "hero"));
    assert!(outrun < usual && usual + 0.1 < older, "{outrun}, {usual}, {older}");
    assert!((usual + win_rate(&found[0], "wolf+rat") - 1.0).abs() < 0.1);
}

#[test]
fn a_list_of_fields_gives_a_variant_for_each() {
    let found = variants("--duel hero wolf --seeds 2 --vary hero.{St,To}+=5");
    assert_eq!(
        found.iter().map(|variant| &variant["name"]).collect::<Vec<_>>(),
        ["unchanged", "hero.St+=5", "hero.To+=5"]
    );
}

#[test]
fn a_scenarios_failed_expects_are_a_measure() {
    let found = variants("--scenario locket --seeds 3 --vary MoneyOperation(hero,-45)");
    assert_eq!(
        [0, 1].map(|index| found[index]["measures"]["failed expects"]["mean"].as_f64()),
        [Some(0.0), Some(2.0)]
    );
}
