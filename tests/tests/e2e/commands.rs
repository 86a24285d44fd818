//! The command line, on saves of our own.

use serde_json::json;
use tempfile::TempPath;
use watchpost::cli::Status;
use watchpost_tests::{
    support::{DRILL, file_with, fixture, repository, watchpost},
    test_save::{YARD, save_text},
};

fn yard() -> TempPath {
    file_with(zstd::bulk::compress(save_text(YARD).as_bytes(), 3).expect("room in memory"))
}

#[test]
fn inspect_lists_a_save_whatever_it_is_called() {
    let json = watchpost("inspect", yard(), &["--json", "--rules", "wiki"]).json();
    assert_eq!((&json["rules"], &json["turn"]), (&json!("wiki"), &json!(7)));
    assert_eq!(
        json["locations"],
        json!([{"id": "YARD", "name": "The yard", "width": 10, "height": 5}])
    );
    assert_eq!(
        json["creatures"][0]["guard"],
        json!({"location": "YARD", "left": 1, "top": 1, "right": 4, "bottom": 3})
    );
    assert_eq!(json["creatures"][2]["ai"], "hero");
    let text = watchpost("inspect", file_with(save_text(YARD)), &["--creature", "#1"]).out;
    assert!(text.contains("10 + 10 × 20 / 20"), "{text}");
    assert!(
        text.contains("note: A save holds only the names of tiles, and these are unknown: MOSS")
    );
}

#[test]
fn why_gives_all_eleven_rungs() {
    let room = file_with(save_text("##### #gr.# #...# #####"));
    let decision = &watchpost("why", &room, &["--creature", "1", "--json"]).json()["decisions"][0];
    assert_eq!(
        (&decision["enemy"], &decision["did"], &decision["to"]),
        (&json!(2), &json!("melee"), &json!([2, 1]))
    );
    let rungs =
        decision["ladder"].as_array().unwrap().iter().filter_map(|line| line["rung"].as_u64());
    assert!(rungs.eq(1..=11));
    let text = watchpost("why", &room, &["--creature", "1"]).out;
    assert!(text.lines().any(|line| line.contains("attack") && line.contains("TAKEN")), "{text}");
}

#[test]
fn step_gives_one_hash_for_one_seed() {
    let run = |seed| watchpost("step", yard(), &["--turns", "30", "--seed", seed, "--json"]).json();
    assert_eq!(run("1"), run("1"));
    assert_eq!(run("1")["turn"], 37);
    assert_ne!(run("1")["state_hash"], run("2")["state_hash"]);
}

#[test]
fn bad_input_exits_with_2_and_names_the_file_and_the_cause() {
    let text = save_text(YARD);
    let cases = [
        (String::new(), "it is empty"),
        ("<svg xmlns='a'/>".to_owned(), "it is not an Avanor save"),
        (text[..5000].to_owned(), "cut short, at value3[0]"),
        (text.replacen("85", "137", 1), "version 137"),
    ];
    for (contents, cause) in cases {
        let file = file_with(contents);
        let output = watchpost("inspect", &file, &["--json"]);
        assert_eq!((output.status, output.out.as_str()), (Status::BadInput, ""));
        assert!(
            output.err.contains(cause) && output.err.contains(file.to_str().unwrap()),
            "{}",
            output.err
        );
    }
}

#[test]
fn every_command_calls_a_save_with_an_impossible_string_length_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.wpsave");
    let commands: [(_, &[_]); 8] = [
        ("inspect", &[]),
        ("why", &[]),
        ("step", &["--turns", "1"]),
        ("doctor", &[]),
        ("sweep", &["--seeds", "2"]),
        ("edit", &["--out", out.to_str().unwrap()]),
        ("stats", &[]),
        ("diff", &["--turns", "1"]),
    ];
    for name in ["string-length-abort.wpsave", "string-length-panic.wpsave"] {
        let save = fixture("damaged").join(name);
        for (command, options) in commands {
            let output = watchpost(command, &save, options);
            assert_eq!((output.status, output.out.as_str()), (Status::BadInput, ""), "{command}");
            assert!(
                output.err.contains(name) && output.err.contains("is damaged"),
                "{}",
                output.err
            );
        }
    }
}

#[test]
fn bad_usage_exits_with_2_and_says_what_to_do() {
    let cases: [(_, &[_], _); 5] = [
        ("why", &["--creature", "99"], "no creature #99 is alive at turn 7"),
        ("step", &[], "--turns <N>"),
        ("step", &["--turns", "1", "--rules", "v99"], "`v85`, `wiki` and `v137`"),
        ("stats", &["--figure", "luck"], "the figures are St, Dx"),
        ("inspect", &["--creature", "dragon"], "no creature is called `dragon`"),
    ];
    for (command, options, advice) in cases {
        let output = watchpost(command, yard(), options);
        assert_eq!(output.status, Status::BadInput);
        assert!(output.err.contains(advice), "{}", output.err);
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    for command in ["inspect", "why", "step", "stats", "diff"] {
        assert!(watchpost("help", command, &[]).out.contains(&format!("\n  watchpost {command} ")));
    }
    assert!(watchpost("completions", "bash", &[]).out.contains("--creature"));
}

#[test]
fn control_characters_in_a_name_never_reach_the_terminal() {
    let file = file_with(save_text(YARD).replace("\"rat\"", r#""=r\u001b[2J\u009b\n""#));
    let runs: [(_, &[_]); 7] = [
        ("inspect", &[]),
        ("inspect", &["--creature", "2"]),
        ("inspect", &["--json"]),
        ("why", &[]),
        ("stats", &["--by", "template"]),
        ("stats", &["--each", "--csv"]),
        ("diff", &["--turns", "20"]),
    ];
    for (command, options) in runs {
        let out = watchpost(command, &file, options).out.replace("\r\n", "\n");
        assert!(
            out.contains("=r") && !out.contains(|c: char| c.is_control() && c != '\n'),
            "{out:?}"
        );
    }
}

#[test]
fn stats_counts_the_population_and_works_out_dice() {
    let json =
        watchpost("stats", yard(), &["--figure", "max_hp", "--by", "class", "--json"]).json();
    assert_eq!(
        json["histogram"][0],
        json!({"series": "human", "from": 20, "to": 20, "creatures": 2})
    );
    let exact =
        &watchpost("stats", "--dice=Pe 2d4", &["--figure", "radius", "--json"]).json()["exact"];
    assert_eq!(exact, &json!([{"value": 3, "per_cent": 37.5}, {"value": 4, "per_cent": 62.5}]));
    assert!(watchpost("stats", "--dice=St 1x3", &[]).err.ends_with("  St 1x3\n     ^^^\n"));
    let rat = watchpost("stats", yard(), &["--creature", "2"]).out;
    assert!(rat.contains("+1 takes sight radius from 3 to 4") && rat.contains("1580 exp"), "{rat}");
}

#[test]
fn diff_warns_of_two_different_games() {
    let town = repository().join("sample-saves/showcase.wpsave");
    assert!(watchpost("diff", &town, &[DRILL]).out.contains("two different games"));
    assert!(!watchpost("diff", &town, &["--turns", "200"]).out.contains("two different games"));
}

#[test]
fn diff_exits_with_1_only_when_something_differs() {
    let (before, after) = (yard(), file_with(save_text(YARD).replacen("5120", "4096", 1)));
    let diff =
        |other: &TempPath, more| watchpost("diff", &before, &[other.to_str().unwrap(), more]);
    assert_eq!(diff(&before, "--json").status, Status::Success);
    assert_eq!(diff(&after, "--only=moved").status, Status::Success);
    let output = diff(&after, "--json");
    assert_eq!(output.status, Status::Found);
    let change = json!({"change": "flags", "guid": 1, "name": "guard", "field": "flags", "before": "0x1400", "after": "0x1000 (-GUARD_AREA)", "how": ""});
    assert_eq!(output.json()["changes"], json!([change]));
}
