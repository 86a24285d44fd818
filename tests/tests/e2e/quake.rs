//! The commands, on Quake 2 levels.

use std::path::Path;

use egui::{Key, Modifiers};
use serde_json::{Value, json};
use watchpost::cli::Status;
use watchpost_core::{experiment::Subject, game::Options};
use watchpost_games::{Quake, open_as};
use watchpost_tests::{
    driver::Window,
    support::{file_with, fixture, outpost, quake_case, reference_data, watchpost},
};

fn creatures(path: &Path, options: &[&str]) -> Vec<Value> {
    let inspected = watchpost("inspect", path, &[options, &["--json"]].concat()).json();
    inspected["creatures"].as_array().cloned().expect("a list of creatures")
}

#[test]
fn inspect_lists_the_monsters_of_a_skill_by_entity_number() {
    let medium = creatures(&outpost(), &[]);
    let first = ["guid", "name", "origin", "state"].map(|key| medium[0][key].clone());
    assert_eq!(
        first,
        [json!(2), json!("monster_soldier_light"), json!([-256.0, -160.0, 24.0]), json!("IDLE")]
    );
    assert_eq!(creatures(&outpost(), &["--skill", "2"]).len(), medium.len() + 1);
    let hound = medium.iter().find(|monster| monster["name"] == "monster_hound").unwrap();
    assert_eq!(hound["hp"], 60, "monsters.lua beside the map is read");
}

#[test]
fn why_names_the_brush_in_a_patrol_s_way() {
    let why = watchpost("why", outpost(), &["--creature=14", "--turns=200", "--rules=page"]);
    assert!(why.out.contains("is in the way") && why.out.contains("outpost.map:"), "{}", why.out);
    assert_eq!(watchpost("why", outpost(), &["--creature", "1"]).status, Status::BadInput);
}

#[test]
fn a_level_is_known_by_its_content_and_damage_by_its_line() {
    let entities = "{ \"classname\" \"worldspawn\" }\r\n{ \"classname\" \"monster_tank\" }\r\n";
    assert_eq!(creatures(&file_with(entities), &[])[0]["hp"], 750);
    let damaged = watchpost("inspect", file_with(format!("{entities}{{ \"origin\"")), &[]);
    assert!(
        damaged.status == Status::BadInput && damaged.err.contains("line 3"),
        "{}",
        damaged.err
    );
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn a_real_map_and_its_bsp_list_the_same_monsters() {
    let folder = reference_data("quake2");
    let [map, bsp] = ["testbox2.map", "testbox2.bsp"].map(|name| {
        let outline =
            |monster: &Value| ["guid", "name", "origin", "state"].map(|key| monster[key].clone());
        creatures(&folder.join(name), &[]).iter().map(outline).collect::<Vec<_>>()
    });
    assert_eq!((map.len(), &map), (16, &bsp));
}

#[test]
fn a_run_saved_halfway_ends_as_the_whole_run_does() {
    let folder = tempfile::tempdir().unwrap();
    let [edited, half] =
        ["edited.wpsave", "half.wpsave"].map(|name| folder.path().join(name).display().to_string());
    let edit = watchpost(
        "edit",
        outpost(),
        &["--set", "33.at=400,0,25", "2.flags=+BRUTAL", "--out", &edited],
    );
    assert_eq!(edit.status, Status::Success, "{}", edit.err);
    let whole = watchpost("step", &edited, &["--turns", "60", "--json"]).json();
    watchpost("step", &edited, &["--turns", "30", "--out", &half]);
    assert_eq!(
        watchpost("step", &half, &["--turns", "30", "--json"]).json()["state_hash"],
        whole["state_hash"]
    );
    assert!(creatures(Path::new(&half), &[]).iter().any(|monster| monster["state"] == "COMBAT"));
}

#[test]
fn the_doctor_finds_the_sample_s_two_faults_and_no_others() {
    let doctor = watchpost("doctor", outpost(), &["--json"]);
    let findings = doctor.json()["findings"].as_array().unwrap().clone();
    let found: Vec<_> = findings
        .iter()
        .map(|finding| json!([finding["guid"], finding["severity"], finding["cause"]]))
        .collect();
    assert_eq!(
        found,
        [json!([14, "stuck", "blocked"]), json!([17, "stuck", "corner-unreachable"])]
    );
    assert_eq!(doctor.status, Status::Found);
}

#[test]
fn a_corner_on_top_of_the_blocker_needs_steps_and_not_a_way_round() {
    let report = watchpost("doctor", outpost(), &[]).out;
    assert!(report.contains("Add steps, or move the corner: its floor is 24 higher"), "{report}");
}

#[test]
fn stats_count_classes_and_diff_tells_who_walked() {
    let stats = watchpost("stats", outpost(), &["--json"]).json();
    let counts =
        stats["classes"].as_array().unwrap().iter().map(|class| class["count"].as_u64().unwrap());
    assert_eq!(counts.sum::<u64>(), creatures(&outpost(), &[]).len() as u64);
    assert_eq!(watchpost("stats", outpost(), &["--each"]).status, Status::BadInput);

    let later = watchpost("diff", outpost(), &["--turns", "20", "--json"]);
    assert_eq!((later.status, &later.json()["counts"]["moved"]), (Status::Found, &json!(6)));
    let same = watchpost("diff", outpost(), &[&outpost().display().to_string()]);
    assert_eq!(same.status, Status::Success);
}

#[test]
fn a_map_that_is_damaged_from_its_first_byte_still_gets_a_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("BASE.MAP");
    std::fs::write(&path, "\n\"classname\" \"worldspawn\"\n}\n").unwrap();
    let said = watchpost("inspect", &path, &[]).err;
    assert!(said.contains("line 2"), "{said}");
}

#[test]
fn retail_is_the_default_and_an_old_save_keeps_the_page_s_rules() {
    let rules = |path: &Path, options: &[&str]| {
        watchpost("inspect", path, &[options, &["--json"]].concat()).json()["rules"].clone()
    };
    let old = fixture("version-1/outpost.wpsave");
    assert_eq!([rules(&outpost(), &[]), rules(&old, &["--rules", "retail"])], ["retail"; 2]);
    assert_eq!([rules(&old, &[]), rules(&outpost(), &["--rules", "page"])], ["page"; 2]);
}

/// A copy of the sample with Windows line ends, and a comment that is not UTF-8.
fn scratch_outpost() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().expect("the sample can be copied");
    let path = folder.path().join("outpost.map");
    let text =
        std::fs::read_to_string(outpost()).expect("the sample can be copied").replace('\n', "\r\n");
    std::fs::write(&path, [text.as_bytes(), b"// caf\xE9\r\n"].concat())
        .expect("the sample can be copied");
    std::fs::copy(outpost().with_file_name("monsters.lua"), folder.path().join("monsters.lua"))
        .expect("the sample can be copied");
    (folder, path)
}

#[test]
fn fix_patches_the_map_and_keeps_its_other_bytes() {
    let (_folder, path) = scratch_outpost();
    let before = std::fs::read(&path).unwrap();
    let diff = watchpost("doctor", &path, &["--diff"]);
    assert!(
        diff.out.contains("-\"origin\" \"1008 176 112\"\r\n+\"origin\" \"1008 176 24\"\r\n"),
        "{}",
        diff.out
    );
    assert_eq!(std::fs::read(&path).unwrap(), before);

    let fixed = watchpost("doctor", &path, &["--fix"]);
    assert!(fixed.out.contains("Fixed corner-unreachable of monster_gunner #17"), "{}", fixed.out);
    assert!(std::fs::read(&path).unwrap().ends_with(b"}\r\n// caf\xE9\r\n"));
    assert!(!watchpost("doctor", &path, &["--seed", "77"]).out.contains("corner-unreachable"));
}

#[test]
fn a_baseline_survives_new_ids_and_fails_on_a_new_finding() {
    let (folder, path) = scratch_outpost();
    let known = folder.path().join("known.txt").display().to_string();
    assert_eq!(watchpost("doctor", &path, &["--write-baseline", &known]).status, Status::Success);
    let insert = |entity: &str| {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        std::fs::write(
            &path,
            text.replacen("// entity 1\r", &format!("{entity}\n// entity 1\r"), 1),
        )
        .unwrap();
        watchpost("doctor", &path, &["--baseline", &known, "--format", "github"])
    };
    assert_eq!(insert("{ classname light }").status, Status::Success);
    let slip = insert("{ classname func_dor }");
    assert_eq!((slip.status, slip.out.matches("::error file=").count()), (Status::Found, 1));
    let over_the_map =
        watchpost("doctor", &path, &["--write-baseline", &path.display().to_string()]);
    assert_eq!(over_the_map.status, Status::BadInput);
}

#[test]
fn a_file_that_does_not_load_is_a_finding_for_ci() {
    let damaged = file_with("{ \"classname\" \"worldspawn\" }\n{ \"origin\" }");
    let sarif = watchpost("doctor", &damaged, &["--format", "sarif"]);
    let result = &sarif.json()["runs"][0]["results"][0];
    assert_eq!((sarif.status, &result["ruleId"]), (Status::BadInput, &json!("cannot-open")));
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["startLine"], 2);
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn guesses_about_another_game_s_classes_fail_no_build() {
    let doctor = watchpost("doctor", reference_data("quake2").join("lq_e3m4.map"), &[]);
    assert_eq!(doctor.status, Status::Success, "{}", doctor.out);
}

/// One of the maps whose plainest patch does harm.
fn harmful(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/quake/tests/fixtures/fix");
    std::fs::read_to_string(folder.join(name)).expect("a fixture")
}

#[test]
fn fix_leaves_other_skills_and_trains_as_they_were_and_monsters_inside() {
    let corner = "\"origin\" \"400 0 200\"\n\"targetname\" \"a\"\n\"target\" \"b\"";
    for (name, expected) in [
        ("skill-shared-corner.map", corner),
        ("train-corner.map", corner),
        ("fix-through-wall.map", "\"origin\" \"367 0 25\""),
    ] {
        let map = file_with(harmful(name));
        assert_eq!(watchpost("doctor", &map, &["--fix"]).status, Status::Success, "{name}");
        assert!(std::fs::read_to_string(&map).unwrap().contains(expected), "{name}");
        for skill in ["0", "1", "2", "3"] {
            let report = watchpost("doctor", &map, &["--skill", skill, "--json"]).json();
            assert_eq!(report["findings"], json!([]), "{name} at skill {skill}");
        }
    }
}

#[test]
fn a_patch_with_a_side_effect_waits_for_unsafe_fixes() {
    let text = harmful("train-corner.map") + "{ classname trigger_relay killtarget a }\n";
    let map = file_with(text.clone());
    let fix = &watchpost("doctor", &map, &["--json"]).json()["findings"][0]["fix"];
    assert_eq!((&fix["safe"], fix["side_effects"].as_array().unwrap().len()), (&json!(false), 1));
    assert_eq!(watchpost("doctor", &map, &["--fix"]).status, Status::Found);
    assert_eq!(std::fs::read_to_string(&map).unwrap(), text);
    assert_eq!(watchpost("doctor", &map, &["--fix", "--unsafe-fixes"]).status, Status::Success);
}

#[test]
fn a_save_of_a_level_never_patches_the_map_beside_it() {
    let (folder, map) = scratch_outpost();
    let save = folder.path().join("outpost.wpsave");
    watchpost("step", &map, &["--turns", "1", "--out", &save.display().to_string()]);
    let contents = || [&map, &save].map(|path| std::fs::read(path).unwrap());
    let before = contents();
    assert_eq!(watchpost("doctor", &save, &["--diff", "--unsafe-fixes"]).out, "");
    assert_eq!(watchpost("doctor", &save, &["--fix", "--unsafe-fixes"]).status, Status::Found);
    assert_eq!(contents(), before);
}

#[test]
fn several_maps_get_one_report_with_a_kill_count_for_each_skill() {
    let other = quake_case("door-trigger-not-on-hard");
    let run =
        watchpost("doctor", quake_case("dormant-trigger.ok"), &[other.to_str().unwrap(), "--json"]);
    assert_eq!(run.status, Status::Found);
    let report = run.json();
    assert_eq!(report["findings"][0]["cause"], "shut-in");
    assert_eq!(report["tallies"].as_array().unwrap().len(), 6);
    assert_eq!(watchpost("doctor", &other, &["--skill", "1"]).status, Status::Success);
    let kills = &watchpost("inspect", &other, &["--skill", "2", "--json"]).json()["kills"];
    assert_eq!([&kills["total"], &kills["killable"], &kills["missed"][0]["guid"]], [1, 0, 2]);
}

#[test]
fn a_scenario_passes_on_a_level_and_fails_on_its_broken_twin() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ambush.lua");
    let steps = "return { player = { health = 5000 }, { walk = 'trigger_multiple' }, { expect = \"alive('berserk') == 1\", within = 5 } }";
    std::fs::write(&file, steps).unwrap();
    for (case, status) in
        [("dormant-trigger.ok", Status::Success), ("dormant-trigger", Status::Found)]
    {
        let run = watchpost("test", quake_case(case), &[file.to_str().unwrap()]);
        assert_eq!(run.status, status, "{}{}", run.out, run.err);
    }
}

#[test]
fn an_experiment_plays_a_scenario_on_a_level_and_on_its_broken_twin() {
    let folder = tempfile::tempdir().unwrap();
    let [file, save] = ["ambush.lua", "kept.wpsave"].map(|name| folder.path().join(name));
    let steps = "return { player = { health = 5000 }, { walk = 'trigger_multiple' }, { wait = 5 }, \
                 { expect = \"alive('berserk') == 1\" }, { kill = 'berserk' } }";
    std::fs::write(&file, steps).unwrap();
    let twin = format!("world={}", quake_case("dormant-trigger").display());
    let [file, out] = [&file, &save].map(|path| path.to_str().unwrap());
    let options = ["--scenario", file, "--seeds=5", "--vary", &twin, "--json", "--out", out];
    let results = watchpost("experiment", quake_case("dormant-trigger.ok"), &options).json();
    let means = |measure: &str| {
        [0, 1].map(|variant| results["variants"][variant]["measures"][measure]["mean"].as_f64())
    };
    assert_eq!(means("failed expects"), [Some(0.0), Some(1.0)], "{results}");
    assert_eq!(means("kills"), [Some(1.0), Some(0.0)]);
    let kept = open_as::<Quake>(&save, &Options::default()).unwrap().history.experiment().unwrap();
    let Subject::Scenario(scenario) = kept.subject else { panic!("it plays a scenario") };
    assert_eq!(scenario.path, Some("ambush.lua".into()), "a save has no folder of its author's");
    Window::open(&save).press(Modifiers::NONE, Key::F5).expect("failed expects");
}
