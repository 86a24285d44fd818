//! The doctor in a game's CI: seeds, baselines, `--only`, and the formats for GitHub.

use std::{fs, path::PathBuf};

use serde_json::Value;
use tempfile::TempDir;
use watchpost::cli::Status;
use watchpost_tests::support::{Output, fixture, watchpost};

/// A guard who is spawned outside the cage that is its post.
const CAGED: &str =
    r#"AsCreature(Guardian("g", "t", 12, 12, 5, 5)).xai:SetGuardArea(3, 3, 3, 3, "A")"#;
/// One who is spawned inside the cage about one time in thirty, and is then cut off from its post.
const RARELY_CAGED: &str =
    r#"AsCreature(Guardian("g", "r", 0, 0, 17, 17)).xai:SetGuardArea(20, 20, 5, 5, "A")"#;

/// A repository with a world in `game/world`, which has a field with a cage in it.
struct Game(TempDir);

impl Game {
    fn with(spawns: &str) -> Self {
        let game = Self(tempfile::tempdir().expect("a temporary folder"));
        fs::create_dir_all(game.path(".git")).expect("room on the disk");
        fs::create_dir_all(game.path("game/world")).expect("room on the disk");
        game.spawn(spawns);
        game
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// `spawns` begins on line 15.
    fn spawn(&self, spawns: &str) {
        let script = fs::read_to_string(fixture("ci/stuck.lua")).expect("the fixture");
        let (field, _) = script.split_once("  local c = Guardian").expect("its one spawn");
        fs::write(self.path("game/world/init.lua"), format!("{field}{spawns}\nend\n"))
            .expect("room on the disk");
    }

    fn doctor(&self, options: &[&str]) -> Output {
        watchpost("doctor", self.path("game/world"), &[options, &["--turns", "150"]].concat())
    }

    fn with_baseline(&self, option: &str, more: &[&str]) -> Output {
        self.doctor(&[&[option, self.path("known").to_str().expect("a plain path")], more].concat())
    }
}

/// The line of each finding of a cause.
fn lines_of(cause: &str, report: &Value) -> Vec<u64> {
    let findings = report["findings"].as_array().expect("a list").iter();
    let of_cause = findings.filter(|finding| finding["cause"] == cause);
    of_cause.map(|finding| finding["origins"][0]["line"].as_u64().expect("a line")).collect()
}

#[test]
fn a_world_gets_twenty_seeds_unless_one_is_named() {
    let game = Game::with(CAGED);
    let seeds = |options: &[&str]| {
        let report = game.doctor(&[options, &["--json"]].concat()).json();
        report["findings"][0]["seeds"].as_array().unwrap().len()
    };
    assert_eq!(
        [seeds(&[]), seeds(&["--seed", "7"]), seeds(&["--seed", "7", "--seeds", "3"])],
        [20, 1, 3]
    );
}

#[test]
fn the_sweep_and_the_doctor_agree() {
    let allowed = fixture("ci/allowed.lua");
    assert_eq!(watchpost("doctor", &allowed, &[]).status, Status::Success);
    assert_eq!(watchpost("sweep", &allowed, &["--json"]).json()["lines"], Value::Array(Vec::new()));

    let game = Game::with(RARELY_CAGED);
    let options = ["--seeds", "100", "--turns", "150", "--json"];
    let sweep = watchpost("sweep", game.path("game"), &options).json();
    let report = watchpost("doctor", game.path("game"), &options).json();
    assert!(sweep["lines"][0]["seeds"].is_array(), "{sweep}");
    assert_eq!(sweep["lines"][0]["seeds"], report["findings"][0]["seeds"]);
}

#[test]
fn a_baseline_passes_edits_that_only_shift_the_dice_and_fails_a_planted_guard() {
    let game = Game::with(RARELY_CAGED);
    assert_eq!(game.with_baseline("--write-baseline", &[]).status, Status::Success);
    for throws in 1..=6 {
        game.spawn(&format!("for _ = 1, {throws} do Rand(9) end\n{RARELY_CAGED}"));
        assert_eq!(game.with_baseline("--baseline", &[]).status, Status::Success, "{throws}");
    }
    game.spawn(&format!("{CAGED}\n{RARELY_CAGED}"));
    assert_eq!(lines_of("no-route", &game.with_baseline("--baseline", &["--json"]).json()), [15]);
}

#[test]
fn one_stuck_guard_that_grows_to_five_is_new() {
    let game = Game::with(&format!("for _ = 1, 1 do\n{CAGED}\nend"));
    game.with_baseline("--write-baseline", &[]);
    game.spawn(&format!("for _ = 1, 5 do\n{CAGED}\nend"));
    assert_eq!(game.with_baseline("--baseline", &[]).status, Status::Found);
}

#[test]
fn a_new_sealed_pocket_is_blamed_on_its_own_line() {
    let [old, new] = [9, 8].map(|side| format!("Creature('g', 0, 0, {side}, {side})"));
    let game = Game::with(&old);
    game.with_baseline("--write-baseline", &[]);
    for (spawns, line) in [(format!("{new}\n{old}"), 15), (format!("{old}\n{new}"), 16)] {
        game.spawn(&spawns);
        assert_eq!(
            lines_of("sealed-pocket", &game.with_baseline("--baseline", &["--json"]).json()),
            [line]
        );
    }
}

#[test]
fn a_baseline_keeps_its_comments_and_holds_back_a_fix() {
    let game = Game::with(CAGED);
    game.with_baseline("--write-baseline", &[]);
    let commented = fs::read_to_string(game.path("known"))
        .unwrap()
        .replace("\nstuck", "\n# On purpose.\nstuck");
    fs::write(game.path("known"), commented.replace('\n', "\r")).unwrap();
    let script = fs::read(game.path("game/world/init.lua")).unwrap();
    let fixed = game.with_baseline("--baseline", &["--fix", "--unsafe-fixes"]);
    assert_eq!(fixed.status, Status::Success, "{}", fixed.err);
    assert_eq!(fs::read(game.path("game/world/init.lua")).unwrap(), script);

    game.with_baseline("--write-baseline", &[]);
    assert_eq!(fs::read_to_string(game.path("known")).unwrap(), commented);
}

#[test]
fn a_baseline_that_is_written_with_a_fix_lists_only_what_is_left() {
    let game = Game::with(CAGED);
    game.with_baseline("--write-baseline", &["--fix", "--unsafe-fixes"]);
    assert!(!fs::read_to_string(game.path("known")).unwrap().contains("no-route"));
    assert_eq!(game.doctor(&[]).status, Status::Success);
}

#[test]
fn a_baseline_of_each_version_still_accepts_what_it_lists() {
    for name in ["version-1/clinic.known", "version-3/clinic.known"] {
        let known = fixture(name);
        let options = ["--seeds", "20", "--baseline", known.to_str().unwrap()];
        let checked = watchpost("doctor", fixture("clinic.lua"), &options);
        assert_eq!(checked.status, Status::Success, "{name}: {}", checked.out);
    }
}

#[test]
fn a_baseline_that_was_saved_as_utf_16_is_refused_for_that() {
    let game = Game::with(CAGED);
    let units = "\u{FEFF}# Known faults\n".encode_utf16();
    fs::write(game.path("known"), units.flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let output = game.with_baseline("--baseline", &[]);
    assert!(output.status == Status::BadInput && output.err.contains("UTF-16"), "{}", output.err);
}

#[cfg(unix)]
#[test]
fn a_baseline_can_be_written_to_a_pipe() {
    let game = Game::with(CAGED);
    let pipe = game.path("known");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    let output = game.with_baseline("--write-baseline", &[]);
    assert!(output.status == Status::Success, "{}", output.err);
    assert!(reader.join().unwrap().contains("stuck\tno-route\t100/100"));
}

#[test]
fn only_narrows_the_report_and_its_status() {
    let game = Game::with(&format!("{CAGED}\nCreature('g', 0, 0, 9, 9)"));
    let found = |only| {
        let output = game.doctor(&["--seed", "1", "--json", "--only", only]);
        (output.json()["findings"].as_array().unwrap().len(), output.status)
    };
    assert_eq!(found("Sealed-Pocket"), (1, Status::Success));
    for both in ["no-route, sealed-pocket", "a", "world/init.lua"] {
        assert_eq!(found(both), (2, Status::Found), "{both}");
    }
    let misspelt = game.doctor(&["--seed", "1", "--only", "no-rout"]);
    assert!(misspelt.out.contains("Did you mean no-route?"), "{}", misspelt.out);
}

#[test]
fn sarif_has_what_github_requires_with_paths_from_the_repository_s_root() {
    let sarif = Game::with(CAGED).doctor(&["--seed", "1", "--format", "sarif"]).json();
    let (rule, result) =
        (&sarif["runs"][0]["tool"]["driver"]["rules"][0], &sarif["runs"][0]["results"][0]);
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "game/world/init.lua");
    assert_eq!(place["region"]["startLine"], 15);
    let hash = &result["partialFingerprints"]["primaryLocationLineHash"];
    assert!(
        [&rule["fullDescription"]["text"], &rule["help"]["text"], hash]
            .iter()
            .all(|it| it.is_string())
    );
}

#[test]
fn a_name_stays_text_in_sarif_and_in_a_workflow_s_log() {
    let printed =
        |format| watchpost("doctor", fixture("ci/names.lua"), &["--seed", "1", "--format", format]);
    let sarif = printed("sarif").json();
    let message = sarif["runs"][0]["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.contains(r"\[click\](https://example.org) {{0}}"), "{message}");
    let log = printed("github").out;
    assert!(
        !log.contains("##[") && !log.contains('\u{1b}') && !log.contains("\n::error::"),
        "{log}"
    );
}

#[test]
fn github_gets_the_worst_ten_and_a_count_of_the_rest() {
    let errors: Vec<_> =
        (0..12).map(|number| format!("function Hook{number}() Missing{number}() end")).collect();
    let game = Game::with(&format!("{}\n{CAGED}", errors.join("\n")));
    let log = game.doctor(&["--seed", "1", "--format", "github"]).out;
    let marked: Vec<_> = log.lines().filter(|line| line.starts_with("::error ")).collect();
    assert!(marked[0].contains("[no-route]") && marked.len() <= 10, "{log}");

    let game = Game::with(&[CAGED; 12].join("\n"));
    let log = game.doctor(&["--seed", "1", "--format", "github"]).out;
    assert_eq!(log.lines().filter(|line| line.starts_with("::error ")).count(), 10);
    assert!(log.contains("2 more of level error"), "{log}");
}
