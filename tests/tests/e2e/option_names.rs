//! The names in options take any letter case, and spaces after commas.

use std::path::Path;

use watchpost::cli::Status;
use watchpost_tests::support::{DRILL, file_with, outpost, repository, tidewater, watchpost};

/// Runs a command line whose words are parted by `|`, as it is written and in lower and upper case,
/// with a space after each comma. All must print the same, but for the user's own words.
#[track_caller]
fn assert_any_spelling_will_do(command: &str, path: impl AsRef<Path>, line: &str) {
    let out = file_with("");
    let run = |respell: fn(&str) -> String| {
        let respelt = |word: &str| if word.starts_with("--") { word.into() } else { respell(word) };
        let mut words: Vec<String> = line.split('|').map(respelt).collect();
        if command == "edit" {
            words.extend(["--force", "--out", out.to_str().expect("UTF-8")].map(String::from));
        }
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let output = watchpost(command, path.as_ref(), &words);
        assert_ne!(output.status, Status::BadInput, "{words:?}: {}", output.err);
        output.out.to_lowercase().replace(' ', "")
    };
    let plain = run(str::to_owned);
    assert_eq!(run(|word| word.to_uppercase().replace(',', ", ")), plain);
    assert_eq!(run(|word| word.to_lowercase().replace(',', " , ")), plain);
}

#[test]
fn every_option_takes_its_names_in_any_case() {
    for (command, line) in [
        ("inspect", "--rules|wiki,open-doors,dodge"),
        ("events", "--turns|30|--kind|mind,script|--count|kind|--location|YARD"),
        ("diff", "--turns|30|--only|flags,post"),
        ("stats", "--template|recruit|--group|squad|--location|YARD|--by|class|--figure|max_hp"),
        ("stats", "--flag|GUARD_AREA|--each"),
        ("doctor", "--turns|5|--format|github|--fail-on|warning"),
        ("edit", "--set|1.flags+=COWARD,NO_SWAP|1.post=YARD:1,1,2,2|YARD:5,5.tile=STONE_WALL"),
        ("edit", "--set|1.flags=COWARD,NO_SWAP|1.tactic=berserker|1.enemies+=ORC,RAT"),
        ("experiment", "--seeds|2|--turns|5|--from|start|--by|template|--location|YARD|--json"),
        ("experiment", "--seeds|2|--turns|5|--vary|rules=wiki,dodge|--vary|open-doors=on|--json"),
    ] {
        assert_any_spelling_will_do(command, DRILL, line);
    }
    let arena = repository().join("engine/avanor/fixtures/arena/world");
    let duel =
        "--seeds|5|--duel|boxer|2*nipper|--vary|boxer.To+=9;nipper.flags+=COWARD,NO_SWAP|--json";
    assert_any_spelling_will_do("experiment", arena, duel);
    assert_any_spelling_will_do("experiment", tidewater(), "--simulation|brawl|--seeds|1|--json");
    let level = "--rules|page|--seeds|1|--turns|5|--vary|skill=2|--vary|rules=retail|--json";
    assert_any_spelling_will_do("experiment", outpost(), level);
}

#[test]
fn a_list_may_be_split_by_the_shell_and_a_wrong_name_is_still_refused() {
    let events = |line: &str| watchpost("events", DRILL, &line.split(' ').collect::<Vec<_>>());
    let plain = events("--turns 30 --kind mind,death --rules v85,dodge");
    assert!(plain.out.contains("COWARD"), "{}", plain.out);
    assert_eq!(events("--turns 30 --kind mind, death --rules=v85, dodge").out, plain.out);
    let wrong = events("--turns 30 --kind mind, deth");
    assert!(wrong.status == Status::BadInput && wrong.err.contains("death"), "{}", wrong.err);
}
