//! `watchpost experiment`, beside the game's own answers.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use watchpost::cli::Status;
use watchpost_tests::support::{
    file_with, outpost, reference_data, repository, tidewater, watchpost,
};

fn arena() -> PathBuf {
    repository().join("engine/avanor/fixtures/arena/world")
}

/// No option here has a space in it.
fn options(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn experiment(path: &Path, line: &str, more: &[&str]) -> Value {
    watchpost("experiment", path, &[&options(line), more, &["--json"]].concat()).json()
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn text(path: &Path) -> &str {
    path.to_str().expect("a path in UTF-8")
}

/// The game's rates have an error of their own, so each is held to the two errors together, and
/// nearly all of them to our interval alone.
fn assert_the_games_win_rates(seeds: u32) {
    let found = experiment(&arena(), &format!("--seeds {seeds} --turns 200 --by template"), &[]);
    let sides = list(&found["variants"][0]["sides"]);
    let answers = fs::read_to_string(arena().with_file_name("results.jsonl")).expect("a fixture");
    let fights: Vec<Value> = answers.lines().flat_map(serde_json::from_str).collect();
    let mut inside = 0;
    for side in sides {
        let fight = fights.iter().find(|fight| fight["location"] == side["location"]);
        let wins = &fight.expect("a fight of the game's")["wins"];
        let game = number(&wins[side["side"].as_str().expect("a name")]) / 1000.0;
        let [mean, low, high] = ["mean", "low", "high"].map(|key| number(&side["win_rate"][key]));
        let error = (game * (1.0 - game) * (1.0 / 1000.0 + 1.0 / f64::from(seeds))).sqrt();
        assert!((mean - game).abs() < 3.5 * error, "{}: {mean} beside {game}", side["side"]);
        inside += u32::from((low..=high).contains(&game));
    }
    assert_eq!(sides.len(), 32);
    // A fight's two sides miss together, and at 1000 seeds half of the error is the game's.
    assert!(inside >= if seeds < 1000 { 24 } else { 22 }, "{inside} of 32");
}

#[test]
fn the_arena_has_the_games_win_rates() {
    assert_the_games_win_rates(100);
}

#[test]
#[ignore = "runs 16,000 fights"]
fn a_thousand_seeds_of_the_arena_have_the_games_win_rates() {
    assert_the_games_win_rates(1000);
}

#[test]
fn a_simulation_reports_the_games_line_for_each_argument() {
    let found = experiment(&tidewater(), "--simulation brawl --arg 4 --arg 7 --seeds 2", &[]);
    let [four, seven] = list(&found["variants"]) else { panic!("{found}") };
    assert_eq!(four["runs"][0], json!({"seed": 1, "report": "arg=4 asked=3 standing=2"}));
    assert_eq!(seven["runs"][1], json!({"seed": 2, "report": "arg=7 asked=3 standing=2"}));
    assert_eq!(seven["measures"]["arg"]["mean"], 7.0);
    let misspelt = watchpost("experiment", tidewater(), &options("--simulation brawn"));
    assert!(misspelt.status == Status::BadInput && misspelt.err.contains("did you mean `brawl`"));
}

#[test]
fn a_replayed_run_ends_as_the_experiment_said() {
    let folder = tempfile::tempdir().unwrap();
    let duel = "--duel 3*nipper champion --seeds 50 --vary nipper.hp+=9";
    let found = experiment(&arena(), duel, &[]);
    let best = &found["variants"][1]["sides"][0]["hp_left"]["highest"];
    let alone = experiment(&arena(), &duel.replace("50", "1"), &["--seed", &best.to_string()]);
    let said = &alone["variants"][1]["sides"][0];

    let out = folder.path().join("run.wpsave");
    experiment(
        &arena(),
        duel,
        &["--replay", &best.to_string(), "--variant", "1", "--out", text(&out)],
    );
    let end = watchpost("inspect", &out, &["--json"]).json();
    let hp: f64 = list(&end["creatures"]).iter().map(|creature| number(&creature["hp"])).sum();
    assert!(list(&end["creatures"]).iter().all(|creature| creature["template"] == "nipper"));
    assert_eq!([&said["hp_left"]["mean"], &said["turns"]["mean"]], [hp, number(&end["turn"])]);
}

#[test]
fn a_seed_is_the_world_that_the_other_commands_build_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let [stepped, replayed] = ["a.wpsave", "b.wpsave"].map(|name| folder.path().join(name));
    watchpost("step", tidewater(), &["--turns", "30", "--seed", "5", "--out", text(&stepped)]);
    experiment(&tidewater(), "--turns 30 --replay 5", &["--out", text(&replayed)]);
    let hash =
        |save| watchpost("step", save, &options("--turns 0 --json")).json()["state_hash"].clone();
    assert_eq!(hash(&stepped), hash(&replayed));
}

#[test]
fn two_versions_of_a_world_are_compared_on_the_same_seeds() {
    let folder = tempfile::tempdir().unwrap();
    let script = fs::read_to_string(arena().join("init.lua")).unwrap();
    fs::write(folder.path().join("init.lua"), script.replacen("1d5+27", "1d5+77", 1)).unwrap();
    let other = format!("world={}", text(folder.path()));
    for subject in ["--duel boxer wrestler", "--location FISTS --turns 40"] {
        let found = experiment(&arena(), subject, &["--seeds", "40", "--vary", &other]);
        let gain = &found["variants"][1]["sides"][0]["win_rate"]["difference"];
        assert!(gain["significant"] == true && number(&gain["low"]) > 0.0, "{gain}");
    }
}

#[test]
fn a_range_gives_a_rising_curve_in_text_and_csv() {
    let folder = tempfile::tempdir().unwrap();
    let csv = folder.path().join("figures.csv");
    let line = options("--duel boxer wrestler --seeds 200 --vary boxer.To+=0..40:20");
    let printed =
        watchpost("experiment", arena(), &[&line[..], &["--csv", text(&csv)]].concat()).out;
    assert!(printed.contains("the same in every run") && printed.contains("more than chance"));
    let rows = fs::read_to_string(csv).unwrap();
    let rates = rows.lines().filter(|row| row.contains(",boxer,win_rate,"));
    let rates: Vec<f64> = rates.flat_map(|row| row.split(',').nth(5).unwrap().parse()).collect();
    assert!(rates.len() == 4 && rates.is_sorted() && rates[3] > rates[0] + 0.2, "{rates:?}");
}

#[test]
fn a_sign_after_the_equals_sign_gets_the_hint_that_edit_gives() {
    let line = "--duel boxer bully --seeds 2 --vary boxer.To=+5 --vary boxer.flags=+COWARD --json";
    let varied = watchpost("experiment", arena(), &options(line));
    let out = file_with("");
    let edited = watchpost("edit", arena(), &["--set", "boxer.To=+5", "--out", text(&out)]);
    assert!(varied.err.contains("boxer.To+=5"), "{}", varied.err);
    assert_eq!(varied.err, edited.err);
    assert!(varied.json()["notes"][0].as_str().unwrap().contains("boxer.To+=5"));
}

#[test]
fn a_save_keeps_its_set_up() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("kept.wpsave");
    let line =
        "--duel boxer 2*nipper --seeds 20 --seed 9 --vary open-doors --measure CurrentTurn()";
    let first = experiment(&arena(), line, &["--out", text(&out)]);
    assert_eq!(experiment(&out, "", &[]), first);
    assert_eq!(list(&experiment(&out, "--saved --seeds 3", &[])["variants"][1]["runs"]).len(), 3);
}

#[test]
fn the_edits_of_a_branch_are_a_variant() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("edited.wpsave");
    watchpost("edit", arena(), &["--set", "wrestler.hp=1", "--out", text(&out)]);
    let found = experiment(&out, "--seeds 20 --turns 30 --location FISTS --vary branch=1", &[]);
    let needed = &found["variants"][1]["sides"][0]["damage_dealt"]["difference"];
    assert!(needed["significant"] == true && number(&needed["high"]) < -10.0, "{needed}");
}

#[test]
fn a_variant_whose_runs_all_fail_is_shown_and_fails_the_command() {
    let line = options("--duel boxer bully --seeds 3 --vary lua:error('no') --json");
    let output = watchpost("experiment", arena(), &line);
    let variants = &output.json()["variants"];
    assert_eq!([&variants[0]["failed"], &variants[1]["failed"]], [0, 3]);
    assert_eq!((output.status, list(&variants[1]["runs"]).len()), (Status::BadInput, 3));
}

#[test]
fn a_level_gives_each_patrol_a_chance_and_a_lap_time() {
    let found = experiment(&outpost(), "--seeds 2", &[]);
    let (fine, stuck): (Vec<_>, Vec<_>) = list(&found["variants"][0]["sides"])
        .iter()
        .partition(|side| side["win_rate"]["mean"] == 1.0);
    assert!(fine.iter().any(|side| number(&side["turns"]["mean"]) > 10.0));
    let report = watchpost("doctor", outpost(), &["--json"]).json();
    assert!(!stuck.is_empty());
    for side in stuck {
        let is_about_it = |finding: &Value| {
            side["side"].as_str().unwrap().ends_with(&format!("#{}", finding["guid"]))
        };
        assert!(list(&report["findings"]).iter().any(is_about_it), "{}", side["side"]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_save_of_the_games_is_varied_without_its_scripts() {
    let save = reference_data("avanor/arena/seed1-t0.svg.zst");
    let found = experiment(
        &save,
        "--seeds 30 --turns 60 --location FISTS --vary boxer.St+=40",
        &["--without-scripts"],
    );
    assert_eq!(found["variants"][1]["sides"][0]["damage_taken"]["difference"]["significant"], true);
    let duel = |more| {
        watchpost("experiment", &save, &options(&format!("--duel boxer bully --seeds 5 {more}")))
    };
    assert!(duel("--without-scripts").err.contains("--world"));
    assert_eq!(duel("").status, Status::Success);
}
