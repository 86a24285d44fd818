//! Small worlds that only come out right if their Lua is run as the game runs it.

use std::path::{Path, PathBuf};

use watchpost::cli::Status;
use watchpost_tests::support::{fixture, watchpost};

fn script(name: &str) -> PathBuf {
    fixture(&format!("scripts/{name}.lua"))
}

/// The turns on which a script prints `text`.
fn turns_of(text: &str, path: &Path, turns: &str) -> Vec<u64> {
    let report =
        watchpost("events", path, &["--turns", turns, "--kind", "script", "--json"]).json();
    let events = report["events"].as_array().expect("a list").iter();
    events
        .filter(|event| event["text"] == text)
        .map(|event| event["turn"].as_u64().expect("a turn"))
        .collect()
}

/// The causes of the doctor's findings that fail a build.
fn failures(path: &Path) -> Vec<String> {
    let report = watchpost("doctor", path, &["--json"]).json();
    let findings = report["findings"].as_array().expect("a list").iter();
    let failing = findings.filter(|it| it["severity"] == "stuck" || it["severity"] == "error");
    failing.map(|finding| finding["cause"].as_str().expect("a cause").to_owned()).collect()
}

#[test]
fn a_kept_iterator_goes_on_from_where_it_was() {
    assert_eq!(turns_of("alarm", &script("gmatch"), "300").len(), 9);
    assert_eq!(failures(&script("rota")), [""; 0]);
}

#[test]
fn a_kept_iterator_is_in_its_place_when_a_save_is_reopened() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("run.wpsave");
    let saved =
        watchpost("step", script("reopened"), &["--turns", "55", "--out", save.to_str().unwrap()]);
    assert_eq!(saved.status, Status::Success, "{}", saved.err);
    assert_eq!(turns_of("alarm", &save, "20"), [70]);
}

#[test]
fn indexing_zero_is_an_error() {
    assert_eq!(failures(&script("zero")), ["script-error"]);
}

#[test]
fn a_set_of_tables_can_be_walked() {
    assert_eq!(turns_of("2", &script("setkeys"), "25").len(), 2);
}

#[test]
fn luajit_s_varargs_and_base_library_are_there() {
    for name in ["vararg-arg", "collectgarbage"] {
        let examined = watchpost("doctor", script(name), &[]);
        assert_eq!(examined.status, Status::Success, "{}", examined.err);
    }
}
