//! Each thing that a game lacks, beside the way to write it that the game has.

use crate::lua::{Dialect, RemarkKind, ScriptState, Sources, tests::try_world};

const OLDER: &str = "";
const LATER: &str = "CLASS = 'human'";
const CURRENT: &str = "CLASS = 'human' CreatureClass.new('human'):Register()";

/// The subjects of the remarks about `body`, which starts on line 2.
fn remarks(dialect: &str, body: &str) -> Vec<String> {
    let remarks = try_world(dialect, body, 1).unwrap().script_state().unwrap().checked_remarks();
    let in_body = remarks.iter().filter(|remark| {
        remark.kind != RemarkKind::Undefined
            && remark.origin.as_ref().is_some_and(|origin| origin.file.ends_with("init.lua"))
    });
    in_body.map(|remark| remark.subject.to_string()).collect()
}

fn unreached(dialect: &str, code: &str) -> Vec<String> {
    remarks(dialect, &format!("function Hook(cr)\n{code}\nend"))
}

#[test]
fn what_the_older_game_lacks_is_found_whether_or_not_it_runs() {
    for (code, subject) in [
        ("SetAIFlag(cr, 1)", "SetAIFlag()"),
        ("SetTile(1, 1, XTileType.MOSS)", "SetTile()"),
        ("Monster.new('b'):Never('invisible')", ":Never()"),
        ("table.insert({}, 1)", "table"),
        ("local floor = math.floor", "math"),
        ("local body = AsCreature(cr) print(body.hp)", "the field `hp`"),
        ("print(Creature('man').name)", ".name"),
        ("print(ScriptCommand.CALL)", "ScriptCommand.CALL"),
        ("Guardian('man', 'g', 1, 1, 2, 2, { flags = 1 })", "a table of options in Guardian()"),
        ("Creature('man', 1, 1, 2, 2, AI.COWARD)", "a sixth argument in Creature()"),
        ("Monster.new('b'):Combat(3, '1d4')", "a number for dice in :Combat()"),
        ("for _ in ipairs(FindCreatures('A', '')) do end", "ipairs()"),
        ("local all = FindCreatures('A', '')\nfor _ in pairs(all) do end", "pairs()"),
        ("local function All() return FindCreatures('A', '') end ipairs(All())", "ipairs()"),
        ("Mystery(cr)", "Mystery"),
        ("Mystery --[[ ( ]] 'text'", "Mystery"),
        ("print(ScriptCommand['CALL'], { CALL = 1 })", "ScriptCommand.CALL"),
        ("local n = not SetTile(1, 1, 0) local SetTile", "SetTile()"),
        ("SetEventHandler(cr, 'Nowhere')", "Nowhere"),
    ] {
        assert_eq!(unreached(OLDER, code), [subject], "unreached: {code}");
        assert_eq!(
            remarks(OLDER, &format!("local cr = Creature('man') {code}")),
            [subject],
            "{code}"
        );
    }
}

#[test]
fn what_the_text_hides_is_found_when_it_runs() {
    let helper = "local function Each(list) return ipairs(list) end local all = FindCreatures('A', '') FindCreatures('A', 'b') Each(all)";
    assert_eq!(remarks(OLDER, helper), ["ipairs()"]);
    assert_eq!(remarks(OLDER, "local _ = _G; Mystery()"), ["Mystery"]);
}

#[test]
fn a_script_s_own_names_are_not_the_game_s() {
    for code in [
        "function SetTile() end SetTile()",
        "local function SetAIFlag() end SetAIFlag()",
        "local table = { legs = 4 } print(table.legs)",
        "for _, table in ipairs{} do print(table.legs) end",
        "local f = function(x, math) return math.pi end",
        "local t = { table = 1, SetTile = print } t.SetTile() t:SetTile()",
        "table = table or {} table.insert(cr, 1)",
        "A, SetTile = 1, print SetTile()",
        "function Monster:Never() return self end Monster.new('b'):Never()",
        "if SetAIFlag then SetAIFlag(cr, 1) end",
        "if type(math) == 'table' then print(math.pi) end",
        "-- SetTile(1, 1)\nprint('table.insert(t)', [[math.pi]])",
        "local all = FindCreatures('A', '') for i = 1, #all do print(all[i]) end",
        "local all = FindCreatures('A', '') all = {} ipairs(all)",
        "local man = Creature('man') man = AsCreature(man) print(man.name)",
        "local man = Creature('man') do local man = AsCreature(man) print(man.name) end",
        "repeat local table = {} until table.done",
        "_G['My' .. 'stery'] = print Mystery()",
        "_G.Mystery = print Mystery()",
        "ScriptCommand.CALL = 9 print(ScriptCommand.CALL)",
        "goto table ::table:: CreateTimerEvent('Hook', 1000)",
    ] {
        assert_eq!(unreached(OLDER, code), [""; 0], "{code}");
    }
    assert_eq!(unreached(OLDER, "do local table = {} end table.sort(cr)"), ["table"]);
    assert_eq!(unreached(OLDER, "local table = table"), ["table"]);
    assert_eq!(unreached(OLDER, "local t = { Mystery = _G[1] }; (Mystery){}"), ["Mystery"]);
}

#[test]
fn each_later_game_has_its_own_calls() {
    let allowed = "SetAIFlag(cr, 1) table.insert({}, AsCreature(cr).hp) ipairs(FindCreatures('A', '')) Sacrifice() print(SpellUse.OTHER)";
    let lacked = "CurrentTurn(math.pi) print(AsCreature(cr).x)";
    for dialect in [LATER, CURRENT] {
        assert_eq!(unreached(dialect, allowed), [""; 0]);
        assert_eq!(unreached(dialect, "Mystery()"), ["Mystery"]);
        assert_eq!(unreached(dialect, lacked), ["CurrentTurn()", "math", "the field `x`"]);
    }
    let dropped = "print(BinaryAND(1, 2), Gender(cr), Gender.MALE, XResistance.FIRE)";
    assert_eq!(unreached(LATER, dropped), [""; 0]);
    assert_eq!(unreached(CURRENT, dropped), ["BinaryAND()", "Gender()", "XResistance"]);
}

#[test]
fn the_console_keeps_every_call() {
    let run = try_world(OLDER, "Creature('man')", 1).unwrap();
    let typed = run.try_code("GetCreatureXY(FindCreature('A', '')) return #table.concat{ 'ab' }");
    assert_eq!((typed.result, typed.changes_something), (Ok(vec![2.into()]), false));
}

fn state_of(files: &[(&str, &str)]) -> ScriptState {
    ScriptState::new(Sources::from_texts(files), Dialect::Older, Dialect::Older.rules())
}

#[test]
fn the_scripts_own_globals_are_those_that_any_of_them_assigns_to() {
    let first = "A, t.x = 1, 2 local b b = { c = 1 } function D(e) e = 1 F = 2 end";
    let second = "local function g() end function t.h() end _G.I = 1 _G['J'] = K";
    let state = state_of(&[("init.lua", first), ("more.lua", second)]);
    let globals = super::Definitions::of(&state.sources).globals;
    assert_eq!(Vec::from_iter(globals), ["A", "D", "F", "I", "J"]);
}

#[test]
fn a_script_that_does_not_parse_may_define_anything() {
    let deep = format!("function Mystery() return {}1 end", "1 + ".repeat(100_000));
    let state = state_of(&[("init.lua", "Mystery() SetTile()"), ("deep.lua", &deep)]);
    let subjects: Vec<_> = state.checked_remarks().into_iter().map(|it| it.subject).collect();
    assert_eq!(subjects, ["SetTile()".into()]);
}
