//! Scripts that are large or slow but finite, and those whose bytes are not one encoding.

use serde_json::Value;
use watchpost_tests::support::{file_with, watchpost};

const KIT: &str = r#"
DefineTile("FLOOR", "floor", '.', 7, Movability.NORMAL, Visibility.NORMAL)
Monster.new("guard"):View("guard", 'p', 7, PersonType.IT, 1, CreatureClass.HUMAN)
    :Basic("0d0+100", "0d0+1000", "0d0+1000", 1, "0d0+10"):Body("hand", 0, 0)
    :Main("1d1", "1d1", "9d1", "1d1"):AI(0):Register()
function InitWorld()
    CreateLocation("A", "A", "A", XLocation.PLAIN, { ground = XTileType.FLOOR, cover = XTileType.FLOOR, width = 140, height = 100 })
"#;

/// `body` is the rest of `InitWorld`.
fn inspect(body: &[u8]) -> Value {
    watchpost("inspect", file_with([KIT.as_bytes(), body, b"\nend"].concat()), &["--json"]).json()
}

#[test]
fn a_script_of_14000_spawn_lines_is_no_endless_loop() {
    let line = |index| format!("Guardian('guard', '', {}, {})\n", index % 140, index / 140);
    let body: String = (0..14_000).map(line).collect();
    let output =
        watchpost("step", file_with(format!("{KIT}{body}end")), &["--turns", "2", "--json"]);
    assert!(output.json()["actions"].as_u64().unwrap() >= 14_000, "{}", output.out);
}

#[test]
fn emptying_a_table_by_next_and_copying_a_long_string_are_within_the_limits() {
    let world = inspect(
        b"local keys = {} for i = 1, 1500 do keys['k' .. i] = i end
        local key = next(keys) while key do keys[key] = nil key = next(keys) end
        local long = ('x'):rep(6e6) for i = 1, 40 do local copy = long .. i end
        Guardian('guard', 'done', 1, 1)",
    );
    assert_eq!(world["creatures"][0]["group"], "done");
}

#[test]
fn a_stray_byte_in_a_comment_does_not_garble_a_name() {
    let world = inspect(b"-- caf\xE9\nGuardian('guard', 'Gr\xC3\xBCn', 1, 1)");
    assert_eq!(world["creatures"][0]["group"], "Grün");
}
