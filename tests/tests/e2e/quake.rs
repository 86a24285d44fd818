//! The commands, on Quake 2 levels.

use std::path::Path;

use serde_json::{Value, json};
use watchpost::cli::Status;
use watchpost_tests::support::{file_with, outpost, shared_data, watchpost};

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
    let hound = medium.iter().find(|it| it["name"] == "monster_hound").unwrap();
    assert_eq!(hound["hp"], 60, "monsters.lua beside the map is read");
}

#[test]
fn why_names_the_brush_in_a_patrol_s_way() {
    let why = watchpost("why", outpost(), &["--creature", "14", "--turns", "200"]);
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
fn a_real_map_and_its_bsp_list_the_same_monsters() {
    let Some(folder) = shared_data("quake2") else { return };
    let [map, bsp] = ["testbox2.map", "testbox2.bsp"].map(|name| {
        let outline = |it: &Value| ["guid", "name", "origin", "state"].map(|key| it[key].clone());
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
        &["--set", "30.at=400,0,25", "2.flags=+BRUTAL", "--out", &edited],
    );
    assert_eq!(edit.status, Status::Success, "{}", edit.err);
    let whole = watchpost("step", &edited, &["--turns", "60", "--json"]).json();
    watchpost("step", &edited, &["--turns", "30", "--out", &half]);
    assert_eq!(
        watchpost("step", &half, &["--turns", "30", "--json"]).json()["state_hash"],
        whole["state_hash"]
    );
    assert!(creatures(Path::new(&half), &[]).iter().any(|it| it["state"] == "COMBAT"));
}

#[test]
fn the_doctor_finds_the_sample_s_two_faults_and_no_others() {
    let doctor = watchpost("doctor", outpost(), &["--json"]);
    let findings = doctor.json()["findings"].as_array().unwrap().clone();
    let found: Vec<_> =
        findings.iter().map(|it| json!([it["guid"], it["severity"], it["cause"]])).collect();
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
        stats["classes"].as_array().unwrap().iter().map(|it| it["count"].as_u64().unwrap());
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
