//! The doctor's patches to Avanor's scripts, and what a game's CI needs of it.

use std::{fs, path::PathBuf};

use serde_json::Value;
use tempfile::TempDir;
use watchpost::cli::Status;
use watchpost_tests::{
    driver::Window,
    support::{Output, reference_data, watchpost},
};

const CLINIC: &str = include_str!("../../fixtures/clinic.lua");

/// One guard, behind a shut door.
const KEEP: &str = r#"function LoadScripts()
    DefineTile("FLOOR", "floor", '.', 7, Movability.NORMAL, Visibility.NORMAL)
    DefineTile("WALL", "wall", '#', 7, Movability.WALL, Visibility.WALL)
    SetDefaultTranslations{ ['.'] = XTileType.FLOOR, ['#'] = XTileType.WALL }
    Monster.new("warden"):View("warden", 'p', 7, PersonType.HE, 1, CreatureClass.HUMAN)
        :Basic("0d0+100", "0d0+1000", "0d0+1000", 1, "0d0+10"):Body("hand", 0, 0)
        :Main("1d1", "1d1", "9d1", "1d1"):AI(XStandardAI.RANDOM_MOVE):Register()
end
function InitWorld()
    CreateLocation("KEEP", "Keep", "Keep", XLocation.CAVE, { wall = XTileType.WALL, floor = XTileType.FLOOR, width = 9, height = 3 })
    SetPattern(9, 3, '#########' .. '#.......#' .. '#########')
    DrawPattern(0, 0)
    Door(3, 1)
    AsCreature(Guardian("warden", "gate", 1, 1)).xai:SetGuardArea(5, 1, 3, 1, "KEEP")
end
"#;

struct World(TempDir);

impl World {
    fn of(script: &str) -> Self {
        let world = Self(tempfile::tempdir().expect("a temporary folder"));
        world.write(script);
        world
    }

    fn script(&self) -> PathBuf {
        self.0.path().join("init.lua")
    }

    fn write(&self, script: &str) {
        fs::write(self.script(), script).expect("room for a small file");
    }

    fn read(&self) -> String {
        fs::read_to_string(self.script()).expect("the script")
    }

    fn doctor(&self, options: &[&str]) -> Output {
        watchpost("doctor", self.0.path(), options)
    }
}

fn stuck(report: &Value) -> Vec<&Value> {
    let findings = report["findings"].as_array().expect("a list of findings");
    findings.iter().filter(|finding| finding["severity"] == "stuck").collect()
}

fn with_open_door(script: &str) -> String {
    script.replace("Door(3, 1)", "Door(3, 1, true)")
}

#[test]
fn fixing_the_clinic_leaves_nobody_stuck_on_fresh_seeds() {
    let clinic = World::of(CLINIC);
    assert_eq!(stuck(&clinic.doctor(&["--json"]).json()).len(), 12);
    let fixed = clinic.doctor(&["--fix", "--seeds", "8"]);
    assert_eq!(fixed.status, Status::Success, "{}", fixed.out);

    let fresh = ["--seeds", "20", "--seed", "1000", "--json"];
    let sweep = watchpost("sweep", clinic.0.path(), &fresh).json();
    assert_eq!(sweep["lines"], Value::Array(Vec::new()));
}

#[test]
fn a_diff_changes_nothing_and_a_fix_keeps_the_line_ends() {
    let script = KEEP.replace('\n', "\r\n");
    let keep = World::of(&script);
    let diff = keep.doctor(&["--diff"]).out;
    assert!(diff.contains("\n-    Door(3, 1)\r\n+    Door(3, 1, true)\r\n"), "{diff}");
    let report = keep.doctor(&["--json"]).json();
    assert_eq!(stuck(&report)[0]["fix"]["patch"], diff);
    assert_eq!(keep.read(), script);

    assert_eq!(keep.doctor(&["--fix", "--seeds", "2"]).status, Status::Success);
    assert_eq!(keep.read(), with_open_door(&script));
}

#[test]
fn a_baseline_survives_moved_lines_and_fails_on_a_new_finding() {
    let keep = World::of(KEEP);
    let known = keep.0.path().join("known.txt");
    let known = known.to_str().unwrap();
    assert_eq!(keep.doctor(&["--write-baseline", known]).status, Status::Success);

    keep.write(&KEEP.replace("    Door(3, 1)", "\n\n    Creature('warden', 7, 1)\n    Door(3, 1)"));
    assert_eq!(keep.doctor(&["--baseline", known, "--seed", "9"]).status, Status::Success);

    let second =
        "AsCreature(Guardian('warden', 'gate', 2, 1)).xai:SetGuardArea(5, 1, 3, 1, 'KEEP')";
    keep.write(&KEEP.replace("Door(3, 1)", &format!("Door(3, 1)\n{second}")));
    assert_eq!(keep.doctor(&["--baseline", known]).status, Status::Found);
}

#[test]
fn a_comment_accepts_only_the_cause_that_it_names() {
    for (cause, status) in [("shut-door", Status::Success), ("boxed-in", Status::Found)] {
        let comment = format!("-- watchpost: allow({cause})\n    AsCreature(");
        assert_eq!(World::of(&KEEP.replace("AsCreature(", &comment)).doctor(&[]).status, status);
    }
}

#[test]
fn the_window_applies_a_patch_to_the_script_and_takes_it_back() {
    let keep = World::of(KEEP);
    let mut window = Window::open(keep.0.path());
    window.click("1 stuck").expect("+    Door(3, 1, true)").click("Apply to the script");
    assert_eq!(keep.read(), with_open_door(KEEP));
    window.wait_for("0 stuck").click("Undo the change to init.lua");
    assert_eq!(keep.read(), KEEP);
    window.wait_for("1 stuck");
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn a_save_with_its_world_names_each_spawn_line() {
    let world = reference_data("avanor/clinic/world");
    let options = ["--json", "--world", world.to_str().unwrap()];
    let saved = watchpost("doctor", reference_data("avanor/clinic-t0.svg.zst"), &options).json();
    let built = watchpost("doctor", &world, &["--json"]).json();
    let lines = |report| {
        let mut lines: Vec<_> = stuck(report)
            .iter()
            // The roused guard is fine once it is loaded, and one with no post may be a generator's.
            .filter(|finding| {
                !["ROUSED", "NO_RECTANGLE"].contains(&finding["location"].as_str().unwrap())
            })
            .map(|finding| (finding["location"].to_string(), finding["origins"].to_string()))
            .collect();
        lines.sort();
        lines
    };
    assert_eq!(lines(&saved).len(), 10);
    assert_eq!(lines(&saved), lines(&built));
}
