//! Faults in which nobody is stuck, and scripts that their game would not run.

use serde_json::{Value, json};
use watchpost::cli::Status;
use watchpost_tests::support::{fixture, reference_data, repository, watchpost};

/// Those above a note.
fn faults(report: &Value) -> Vec<&Value> {
    let findings = report["findings"].as_array().expect("a list");
    findings.iter().filter(|finding| finding["severity"] != "note").collect()
}

#[test]
fn each_fault_that_the_games_author_met_is_one_warning_at_its_line() {
    for (world, cause, line, words) in [
        ("leaking-crypt", "leaves-its-room", 9, "behind the shut door at (4,2) in HILL"),
        (
            "unescorted",
            "dies-on-its-way",
            11,
            "PROTECT_AREA (added by Guardian() at unescorted.lua:10)",
        ),
        (
            "back-to-the-cell",
            "back-to-old-post",
            10,
            "let go by SetCompanion() at back-to-the-cell.lua:22",
        ),
        ("eager-greeting", "anyone-triggers", 17, "changed the quest \"barrels\""),
        ("proof-armour", "cannot-be-hurt", 10, "its own PV is 40"),
    ] {
        let path = fixture(&format!("reports/{world}.lua"));
        for seed in ["1", "2", "3"] {
            let output = watchpost("doctor", &path, &["--json", "--seed", seed]);
            let report = output.json();
            let mut found = faults(&report);
            found.retain(|fault| fault["cause"] != "global-lost-on-load");
            let [fault] = found[..] else { panic!("{world}, seed {seed}: {report:#}") };
            assert_eq!(
                (&fault["cause"], &fault["origins"][0]["line"]),
                (&json!(cause), &json!(line))
            );
            assert!(fault["message"].as_str().unwrap().contains(words), "{fault:#}");
            assert_eq!(output.status, Status::Success);
        }
    }
}

#[test]
fn the_samples_use_only_what_their_game_has() {
    for sample in ["showcase", "tour"] {
        let path = repository().join("sample-saves").join(sample);
        let report = watchpost("doctor", path, &["--json", "--turns", "1"]).json();
        let errors: Vec<_> =
            faults(&report).into_iter().filter(|fault| fault["severity"] == "error").collect();
        assert!(errors.is_empty(), "{errors:#?}");
    }
}

#[test]
fn a_call_that_would_abort_the_game_much_later_fails_the_doctor_now() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("late.lua");
    let doctor = |walk: &str| {
        let script = format!(
            "function InitWorld() CreateLocation('A', '', '', XLocation.CAVE) CreateTimerEvent('Late', 9000000) end
             function Late() local all = FindCreatures('A', '')
                 {walk} do print(i) end
             end"
        );
        std::fs::write(&path, script).unwrap();
        watchpost("doctor", &path, &["--json", "--turns", "1"])
    };
    let broken = doctor("for i in ipairs(all)");
    let report = broken.json();
    assert_eq!(faults(&report)[0]["cause"], "aborts-game");
    assert_eq!(faults(&report)[0]["origins"], json!([{ "file": "late.lua", "line": 3 }]));
    assert_ne!(broken.status, Status::Success);
    assert_eq!(doctor("for i = 1, #all").status, Status::Success);
}

#[test]
fn mending_a_loop_that_starts_with_a_long_comment_changes_no_event() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("loop.lua");
    std::fs::copy(fixture("ipairs-comment.lua"), &path).unwrap();
    let events = || watchpost("events", &path, &["--turns", "5"]).out;
    let before = events();
    assert!(before.contains("saw g"), "{before}");
    assert_eq!(watchpost("doctor", &path, &["--fix", "--turns", "5"]).status, Status::Success);
    assert!(!std::fs::read_to_string(&path).unwrap().contains("ipairs"));
    assert_eq!(events(), before);
}

#[test]
#[ignore = "needs ../shared/data"]
fn worlds_that_ran_in_the_game_have_no_errors_and_none_of_these_faults() {
    let kinds = [
        "leaves-its-room",
        "back-to-old-post",
        "anyone-triggers",
        "cannot-be-hurt",
        "dies-on-its-way",
    ];
    for world in ["avanor/clinic", "avanor/arena"] {
        let report =
            watchpost("doctor", reference_data(world), &["--json", "--turns", "200"]).json();
        for fault in faults(&report) {
            assert!(
                fault["severity"] != "error" && !kinds.contains(&fault["cause"].as_str().unwrap()),
                "{fault:#}"
            );
        }
    }
}
