//! A script gets what its game gives it, and no more.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use watchpost_core::{explanation::Topic, lua::Value};

use super::{
    RemarkKind,
    tests::{remarks, shown, told, try_world, world},
};
use crate::{AvanorSimulation, lua::Sources};

const CLASSES: [&str; 3] =
    ["", "CLASS = 'human'", "CreatureClass.new('human'):Register() CLASS = 'human'"];

/// What `expression` gives inside a script, where it gets less than typed code does.
fn in_script(first: &str, expression: &str) -> String {
    let run = try_world(first, &format!("function Ask() return {expression} end"), 1).unwrap();
    shown(&run, "Ask()")
}

/// The first error of a timer with this body, on the script's second line.
fn hook_error(first: &str, body: &str) -> Option<String> {
    let code = format!("function Tick() {body} end CreateTimerEvent('Tick', 1000)");
    told(&mut try_world(first, &code, 1).unwrap(), 3, Topic::Error).into_iter().next()
}

#[test]
fn the_globals_of_version_85_are_exactly_the_game_s() {
    let script = "local found = {}
        for name, value in pairs(_G) do
          local _, first = next(type(value) == 'table' and name ~= '_G' and value or {})
          found[name] = type(first) == 'number' and value or type(value)
        end
        Found = found
        Monster.new('rat'):Register()";
    let run =
        AvanorSimulation::build(&Sources::from_texts(&[("init.lua", script)]), None, 1).unwrap();
    let to_json = |value: &Value| match value {
        Value::Text(kind) => json!(kind.as_str()),
        table => (table.entries().iter().map(|(member, number)| {
            (member.text().unwrap().to_string(), number.to_string().parse::<Json>().unwrap())
        }))
        .collect(),
    };
    let mut ours: BTreeMap<_, _> = run.evaluate("Found").unwrap()[0]
        .entries()
        .iter()
        .map(|(name, value)| (name.text().unwrap().to_string(), to_json(value)))
        .collect();
    for left_out in ["_G", "base", "coroutine", "string", "XTileType"] {
        assert_eq!(ours.remove(left_out), Some(json!("table")), "{left_out}");
    }
    let game: BTreeMap<String, Json> =
        serde_json::from_str(include_str!("globals-v85.json")).unwrap();
    assert_eq!(ours.keys().collect::<Vec<_>>(), game.keys().collect::<Vec<_>>());
    for (name, value) in &game {
        assert_eq!(&ours[name], value, "{name}");
    }
}

#[test]
fn what_the_older_game_lacks_is_nil_to_a_script_that_asks() {
    let asked = "SetAIFlag == nil, table == nil, XWarSkills.AXE == nil, getmetatable(_G) == nil";
    assert_eq!(in_script("", asked), "true, true, true, true");
    assert_eq!(shown(&world(""), asked), "false, false, false, true");
    assert_eq!(in_script("", "(pcall(function() table.concat({}) end))"), "false");
    assert_eq!(in_script(CLASSES[1], "type(SetAIFlag), type(table)"), r#""function", "table""#);
}

#[test]
fn zero_is_a_number() {
    for body in ["local n = 0 return n.name", "local n = 0 n.hp = 1", "return #0", "ipairs(0)"] {
        for first in CLASSES {
            assert!(hook_error(first, body).unwrap().contains("number"), "{first}: {body}");
        }
    }
}

#[test]
fn a_call_to_nothing_is_an_error_in_every_dialect_with_the_name_that_was_meant() {
    for first in CLASSES {
        for (call, meant) in [
            ("PostTheWach()", "PostTheWatch"),
            ("Gaurdian('man', 'g', 1, 1)", "Guardian"),
            ("Monster.new('x'):Regster()", ":Register"),
            ("QuestState:GetFlg('x')", ":GetFlag"),
        ] {
            let hint = format!("did you mean `{meant}`?");
            let code = format!("local function PostTheWatch() end {call}");
            assert!(hook_error(first, &code).unwrap().ends_with(&hint), "{first}: {call}");

            let run = try_world(first, &code, 1).unwrap();
            assert_eq!(remarks(&run, RemarkKind::Unknown).len(), 1, "{first}: {call}");
            let notes = run.script_state().unwrap().notes();
            assert!(notes.iter().any(|note| note.to_string().ends_with(&hint)), "{notes:?}");
        }
    }
}

#[test]
fn only_what_the_game_really_has_is_called_not_simulated() {
    for (first, code) in
        [(CLASSES[1], "Potion.new('fizz'):Register()"), (CLASSES[2], "SetMainCreature()")]
    {
        let run = try_world(first, code, 1).unwrap();
        assert_eq!(remarks(&run, RemarkKind::NotSimulated).len(), 1, "{code}");
        let checked = run.script_state().unwrap().checked_remarks();
        assert!(checked.iter().all(|remark| remark.kind != RemarkKind::Unknown), "{checked:?}");
    }
}

#[test]
fn gender_is_only_a_function_in_the_older_game() {
    assert!(hook_error("", "return Gender.MALE").unwrap().contains("aborts"));
    assert_eq!(hook_error(CLASSES[2], "assert(Gender.MALE == 1)"), None);
    assert_eq!(remarks(&world("Male = Gender.MALE"), RemarkKind::NotInGame), ["Gender.MALE 2"]);
}

#[test]
fn nothing_is_a_null_pointer_in_the_older_game_and_nil_later() {
    let nobody = "FindCreature('A', 'nobody')";
    let bare_hand = "GetWornItem(Creature('man'), BodyPart.HAND, 0)";
    for nothing in [nobody, bare_hand] {
        let asked = format!("type({nothing}), AsCreature({nothing}), AsItem({nothing})");
        assert_eq!(in_script("", &asked), r#""userdata", nil, nil"#);
        assert_eq!(in_script(CLASSES[1], nothing), "nil");
        assert_eq!(shown(&world(""), nothing), "nil");
    }
    assert_eq!(hook_error("", &format!("SetItEnemyFor({nobody}, Creature('man'))")), None);
    for crash in [format!("isHero({nobody})"), format!("GetObjectClass({bare_hand})")] {
        assert!(hook_error("", &crash).unwrap().contains("crashes the game"), "{crash}");
    }
}

#[test]
fn today_every_table_refuses_a_member_that_it_lacks() {
    for member in
        ["SpellUse.ATACK", "ItemKind.ALL", "SpecialProperty.INVISIBLE", "Gender.MAIL", "XDelve.TOP"]
    {
        let run = try_world(CLASSES[2], &format!("if {member} then end"), 1).unwrap();
        assert_eq!(remarks(&run, RemarkKind::MissingMember), [format!("{member} 2")]);
    }
    assert_eq!(in_script(CLASSES[2], "SpellUse.ATTACK"), "\"ATTACK\"");
}

#[test]
fn files_are_found_from_the_game_s_folder() {
    let asked =
        "type(loadfile('world/kit.lua')), (loadfile('kit.lua')), (pcall(dofile, 'kit.lua'))";
    assert_eq!(in_script("", asked), r#""function", nil, false"#);
}
