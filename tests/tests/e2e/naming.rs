//! Naming creatures on the command line, and changing their values by an amount.

use insta::assert_snapshot;
use serde_json::{Value, json};
use watchpost::cli::Status;
use watchpost_tests::{
    support::{DRILL, Output, file_with, outpost, watchpost},
    test_save::{YARD, save_text},
};

/// The edit's own output, and creature `id` of what it wrote.
fn edited(path: impl AsRef<std::ffi::OsStr>, settings: &[&str], id: &str) -> (Output, Value) {
    let out = file_with("");
    let options = [&["--set"], settings, &["--out", out.to_str().expect("UTF-8")]].concat();
    let edit = watchpost("edit", path, &options);
    assert_eq!(edit.status, Status::Success, "{}", edit.err);
    (edit, watchpost("inspect", &out, &["--creature", id, "--json"]).json()["creatures"][0].take())
}

#[test]
fn a_creature_is_found_by_name_by_part_of_one_or_as_the_hero() {
    let save = file_with(save_text(YARD));
    let found = |name| {
        watchpost("inspect", &save, &["--creature", name, "--json"]).json()["creatures"][0].take()
    };
    assert_eq!(found("hero")["ai"], "hero");
    let rat = found("RAT");
    assert_eq!(rat["name"], "rat");
    assert_eq!(found("uar")["guid"], 1);
    assert_eq!(found("guard #1")["guid"], 1);
    assert_eq!(
        watchpost("why", &save, &["--creature", "rat", "--json"]).json()["decisions"][0]["guid"],
        rat["guid"]
    );
    assert!(watchpost("stats", &save, &["--creature", "hero"]).out.contains("next steps"));
    assert_snapshot!(
        watchpost("inspect", DRILL, &["--creature", "hero"])
            .err,
        @"error: no creature is called `hero`; `watchpost inspect PATH` lists those there are"
    );
}

#[test]
fn several_matches_are_listed_in_both_games() {
    let out = file_with("");
    for output in [
        watchpost("why", DRILL, &["--creature", "recruit"]),
        watchpost("edit", DRILL, &["--set", "recruit.hp=3", "--out", out.to_str().unwrap()]),
    ] {
        assert_eq!(output.status, Status::BadInput);
        assert!(
            output.err.contains("2 creatures match `recruit`")
                && output.err.contains("at YARD (10,5)"),
            "{}",
            output.err
        );
    }
    let error = watchpost("inspect", outpost(), &["--creature", "monster"]).err;
    assert!(
        error.contains("creatures match `monster`") && error.contains("\n  monster_soldier"),
        "{error}"
    );
}

#[test]
fn an_amount_is_added_or_taken_and_a_bare_sign_still_sets() {
    let save = file_with(save_text(YARD));
    let (_, before) = edited(&save, &["1.hp=9", "1.flags=0x1400"], "1");
    let settings = [
        "1.hp=9",
        "1.flags=0x1400",
        "guard.To+=5",
        "guard.hp -= 2",
        "1.flags-=GUARD_AREA+COWARD",
        "1.flags+=0x1+0x2",
    ];
    let (edit, after) = edited(&save, &settings, "1");
    assert_eq!(after["stats"][2], before["stats"][2].as_i64().unwrap() + 5);
    assert_eq!([&after["hp"], &after["flags"]], [7, 0x1003]);
    assert_eq!(edit.err, "");

    let (edit, hero) = edited(&save, &["hero.To=+5"], "hero");
    assert_eq!(hero["stats"][2], 5);
    assert_eq!(edit.err, "hint: hero.To=+5 sets it to 5; to add 5, write hero.To+=5\n");
    let out = file_with("");
    let refused =
        watchpost("edit", &save, &["--set", "1.tactic+=1", "--out", out.to_str().unwrap()]);
    assert!(refused.err.contains("not for `tactic`"), "{}", refused.err);

    let monster = watchpost("inspect", outpost(), &["--json"]).json()["creatures"][0].take();
    let id = monster["guid"].to_string();
    let (_, after) = edited(outpost(), &[&format!("{id}.hp+=7")], &id);
    assert_eq!(after["hp"], monster["hp"].as_i64().unwrap() + 7);
}

#[test]
fn nobody_matching_is_an_empty_table() {
    let save = file_with(save_text(YARD));
    for options in [
        &["--group", "moon"][..],
        &["--template", "moon", "--figure", "hp"],
        &["--location", "MOON", "--by", "class"],
    ] {
        let output = watchpost("stats", &save, options);
        assert_eq!(output.status, Status::Success, "{}", output.err);
        assert!(
            output.out.contains("\nnone\n") && output.out.contains("no creature passes"),
            "{}",
            output.out
        );
    }
    assert_eq!(
        watchpost("stats", &save, &["--group", "moon", "--each", "--json"]).json()["creatures"],
        json!([])
    );
    assert_eq!(
        watchpost("stats", &save, &["--group", "moon", "--each", "--csv"]).out.lines().count(),
        1
    );
}

#[test]
fn the_creatures_csv_has_position_and_post() {
    let csv = watchpost("stats", file_with(save_text(YARD)), &["--each", "--csv"]).out;
    let lines: Vec<_> = csv.lines().collect();
    assert!(
        lines[0].ends_with(",x,y,post_location,post_left,post_top,post_right,post_bottom"),
        "{csv}"
    );
    assert!(lines[1].ends_with(",2,1,YARD,1,1,4,3") && lines[2].ends_with(",8,1,,,,,"), "{csv}");
}
