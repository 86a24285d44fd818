//! The doctor's patches to Avanor's scripts, and what a game's CI needs of it.

use std::{fs, io, path::PathBuf};

use insta::assert_snapshot;
use serde_json::Value;
use tempfile::TempDir;
use watchpost::cli::{self, Console, Status};
use watchpost_core::files::real_path;
use watchpost_tests::{
    driver::Window,
    support::{Output, fixture, reference_data, watchpost},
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
    let fixed = clinic.doctor(&["--fix", "--unsafe-fixes", "--seeds", "8"]);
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
    window
        .click("1 stuck")
        .expect("+    Door(3, 1, true)")
        .expect("No side effect was found.")
        .click("Apply to the script");
    assert_eq!(keep.read(), with_open_door(KEEP));
    window.wait_for("0 stuck").click("Undo the change to init.lua");
    assert_eq!(keep.read(), KEEP);
    window.wait_for("1 stuck");
}

fn copy_of(name: &str) -> (World, String) {
    let script = fs::read_to_string(fixture(name)).expect("a fixture");
    (World::of(&script), script)
}

#[test]
fn a_guess_at_what_was_meant_is_advice_and_is_written_only_when_asked_for() {
    let (world, script) = copy_of("fix/dropped-flags.lua");
    let fix = |options| world.doctor(options).json()["findings"][0]["fix"].clone();
    let advice = fix(&["--json"]);
    assert_eq!((&advice["safe"], &advice["patch"]), (&false.into(), &Value::Null));
    assert_eq!(world.doctor(&["--diff"]).out, "");
    world.doctor(&["--fix"]);
    assert_eq!(world.read(), script);

    let guess = fix(&["--json", "--unsafe-fixes"]);
    assert_eq!((&guess["verified"], &guess["safe"]), (&true.into(), &false.into()));
    assert_snapshot!(
        guess["side_effects"],
        @r#"["it is a guess, as the code may be just what its author meant","every bandit gains PEACEFUL","bandit (world/init.lua:18) gains PEACEFUL, and spares rat, feline, canine, reptile, insect, human, kobold, undead, goblin, humanoid"]"#
    );
    world.doctor(&["--fix", "--unsafe-fixes"]);
    assert_eq!(world.read().matches("XStandardAI.PEACEFUL").count(), 2);
}

#[test]
fn the_window_shows_a_patch_s_side_effects() {
    let (world, _) = copy_of("fix/dropped-flags.lua");
    let mut window = Window::open(world.0.path());
    window.click("Findings").wait_for("fix has side effects").click("fix has side effects");
    window.expect("Apply to the script").expect("every bandit gains PEACEFUL");
}

#[test]
fn a_cage_that_shares_its_pattern_with_a_guard_s_post_stays_shut() {
    let (world, script) = copy_of("fix/shared-pattern.lua");
    assert_eq!(world.doctor(&["--fix", "--seeds", "2"]).status, Status::Success);
    assert_eq!(world.read(), script.replace(r#""t", 12, 12"#, r#""t", 4, 4"#));
}

/// The text that a diff of one file makes of `old`.
fn with_diff(old: &str, diff: &str) -> String {
    let old: Vec<_> = old.split_inclusive('\n').collect();
    let (mut new, mut next) = (String::new(), 0);
    for line in diff.split_inclusive('\n').skip(2) {
        let (mark, text) = line.split_at(1);
        if mark == "@" {
            let number = line[4..].split([',', ' ']).next().and_then(|it| it.parse().ok());
            let start: usize = number.expect("a line number");
            new += &old[next..start - 1].concat();
            next = start - 1;
        } else if mark != "+" {
            assert_eq!(old[next], text);
            next += 1;
        }
        if mark == " " || mark == "+" {
            new += text;
        }
    }
    new + &old[next..].concat()
}

#[test]
fn a_fix_writes_exactly_the_diff_even_when_that_takes_two_rounds() {
    // The two cures of this line clash, so the second is found only once the first is made.
    let sum = "XStandardAI.COWARD + XStandardAI.LO_ANIMAL + XStandardAI.EXPLORER_MOVE";
    let template = format!("Monster.new('rat', 'warden'):AI({sum}):Register()\nend\nfunction Init");
    let script = KEEP.replace("end\nfunction Init", &template);
    let keep = World::of(&script);
    let options = ["--unsafe-fixes", "--seeds", "2"];
    let diff = keep.doctor(&[&options[..], &["--diff"]].concat()).out;
    assert_eq!((diff.matches("+++ ").count(), keep.read()), (1, script.clone()));

    let fixed = keep.doctor(&[&options[..], &["--fix"]].concat());
    assert_eq!(keep.read(), with_diff(&script, &diff));
    assert!(!keep.read().contains("EXPLORER_MOVE") && !keep.read().contains("COWARD"), "{diff}");
    assert!(
        fixed.err.starts_with("Writing ") && fixed.err.ends_with("init.lua\n"),
        "{}",
        fixed.err
    );

    let named = diff.lines().next().unwrap().strip_prefix("--- ").unwrap().trim_end();
    assert_eq!(real_path(named).unwrap(), real_path(keep.script()).unwrap());
}

#[test]
fn a_rare_fault_is_patched_only_when_asked_for() {
    let (world, caged) = copy_of("ci/stuck.lua");
    // It starts inside the cage, which is not its post, about one time in nine.
    let script = caged.replace("12, 12", "0, 0, 10, 10").replace("3, 3, 3, 3", "12, 12, 5, 5");
    world.write(&script);
    let options = ["--turns", "150", "--seeds", "40"];
    let report = world.doctor(&[&options[..], &["--fix", "--json"]].concat()).json();
    let finding = stuck(&report)[0];
    assert!(finding["rate"].as_f64().unwrap() < 0.25, "{finding}");
    assert!(finding["fix"]["summary"].as_str().unwrap().contains("--unsafe-fixes"), "{finding}");
    assert_eq!(world.read(), script);

    let fixed = world.doctor(&[&options[..], &["--fix", "--unsafe-fixes"]].concat());
    assert_eq!(fixed.status, Status::Success, "{}", fixed.out);
}

#[test]
fn the_scripts_in_a_save_are_never_written() {
    let keep = World::of(KEEP);
    let save = keep.0.path().join("keep.wpsave");
    let made = watchpost("edit", keep.0.path(), &["--out", save.to_str().unwrap()]);
    assert_eq!(made.status, Status::Success, "{}", made.err);
    for more in [&[][..], &["--world", keep.0.path().to_str().unwrap()]] {
        let options = [more, &["--fix", "--diff", "--unsafe-fixes"]].concat();
        let fixed = watchpost("doctor", &save, &options);
        assert_eq!((fixed.status, fixed.out.as_str()), (Status::Found, ""), "{}", fixed.err);
        assert!(fixed.err.contains("no file is patched"), "{}", fixed.err);
        assert_eq!(keep.read(), KEEP);
    }
}

#[test]
fn a_diff_has_a_script_s_escape_codes_for_a_pipe_and_not_for_a_terminal() {
    let (world, _) = copy_of("ci/escape-in-diff.lua");
    let [piped, shown] = [false, true].map(|is_terminal| {
        let (mut out, mut err) = (Vec::new(), io::sink());
        let mut console = Console::new(&mut out, &mut err);
        console.is_terminal = is_terminal;
        let path = world.0.path().to_str().unwrap();
        cli::run(["watchpost", "doctor", path, "--diff", "--seeds", "1"], &mut console);
        String::from_utf8(out).unwrap()
    });
    assert!(piped.contains("-- \u{1b}]0;title\u{7}\u{1b}[2J\n"), "{piped}");
    assert_eq!(shown, piped.replace('\u{1b}', "\\u001b").replace('\u{7}', "\\u0007"));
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
