//! Each case is a small script. Its patch is compared as text, and the patched world examined.

use watchpost_core::{
    findings::{Diagnosable as _, Fault, Finding, Patch, Proof, Report, Severity, Wanted},
    lua::Script,
    progress::Progress,
};

use crate::{AvanorSimulation, Edit, lua::Sources};

const PRELUDE: &str = r#"AI = XStandardAI
DefineTile("FLOOR", "floor", '.', 7, Movability.NORMAL, Visibility.NORMAL)
DefineTile("WALL", "wall", '#', 7, Movability.WALL, Visibility.WALL)
SetDefaultTranslations{ ['.'] = XTileType.FLOOR, ['#'] = XTileType.WALL,
    ['+'] = function(x, y) Door(x, y) end, ['d'] = function(x, y) Door(x, y, true) end }
SetFloorPriority{ XTileType.FLOOR }
Monster.new("sentry"):View("sentry", 'p', 7, PersonType.IT, 1, CreatureClass.HUMAN)
    :Basic("0d0+100", "0d0+1000", "0d0+1000", 1, "0d0+10"):Body("hand hand", 0, 0)
    :Stats("St 0d0+14 Dx 0d0+10 To 0d0+10 Pe 0d0+10"):Combat("0d0+20", "2d4"):Main("0d0", "0d0+9", "0d0+90", "0d0")
    :AI(AI.RANDOM_MOVE):Register()
Monster.new("vermin", "sentry"):View("vermin", 'r', 7, PersonType.IT, 1, CreatureClass.INSECT)
    :Combat("0d0", "1d1"):Main("0d0", "0d0", "0d0+60", "0d0"):AI(0):Register()
Monster.new("collector", "sentry"):AI(AI.RANDOM_MOVE + AI.ALLOW_PICK_UP):Register()
function Open(id, w, h)
    CreateLocation(id, id, id, XLocation.PLAIN, { ground = XTileType.FLOOR, cover = XTileType.FLOOR, width = w, height = h })
end
function InitWorld() dofile("./world/case.lua") end"#;

fn examine(case: &[u8]) -> Report<Edit> {
    examine_for(Wanted::All, case)
}

pub(super) fn examine_for(wanted: Wanted, case: &[u8]) -> Report<Edit> {
    let mut sources = Sources::from_texts(&[("init.lua", PRELUDE)]);
    sources.files.insert("world/case.lua".into(), Script::new(case));
    let (run, progress) =
        (AvanorSimulation::build(&sources, None, 1).unwrap(), Progress::default());
    run.add_patches(run.examine(500, &progress).unwrap(), wanted, &progress).unwrap()
}

pub(super) fn finding(report: &Report<Edit>, key: &str) -> Finding<Edit> {
    let found = report.findings.iter().find(|finding| finding.cause.key == key);
    let causes: Vec<_> = report.findings.iter().map(|finding| finding.cause.key).collect();
    found.unwrap_or_else(|| panic!("no {key} among {causes:?}")).clone()
}

/// The case after the patch for `key`, which has to leave nobody stuck and no error.
#[track_caller]
fn patched(case: impl AsRef<[u8]>, key: &str) -> Vec<u8> {
    let found = finding(&examine(case.as_ref()), key);
    let [patch] = found.patches() else { panic!("no one patch: {:?}", found.fix) };
    assert_eq!(patch.name().unwrap().as_str(), "world/case.lua");
    let after = examine(&Patch::patched(patch));
    let left =
        after.findings.iter().find(|left| left.severity.is_failure() || left.cause.key == key);
    assert_eq!(left.map(|left| left.message.to_string()), None);
    patch.patched()
}

/// Asserts that the patch for `key` is to put `new` in place of `old`.
#[track_caller]
fn assert_patch(case: &str, key: &str, old: &str, new: &str) {
    assert!(case.contains(old));
    assert_eq!(String::from_utf8(patched(case, key)).unwrap(), case.replacen(old, new, 1));
}

pub(super) const GATE: &str = r#"Open("A", 9, 3)
SetPattern(9, 3,
    '#########' ..
    '#..+....#' .. -- The gate.
    '#########')
DrawPattern(0, 0)
AsCreature(Guardian("sentry", "", 1, 1)).xai:SetGuardArea(5, 1, 3, 1, "A")
"#;

#[test]
fn a_door_is_opened_with_the_character_that_the_world_has_for_an_open_one() {
    assert_patch(GATE, "shut-door", "#..+", "#..d");
}

#[test]
fn a_pattern_is_found_in_a_table_of_rows_or_a_long_string() {
    let spawn = GATE.split_once("DrawPattern").unwrap().1;
    for text in [
        "local rows = { '#########', '#..+....#', '#########' }\nlocal text = rows[1] .. rows[2] .. rows[3]",
        "local text = string.gsub([[\n  #########\n  #..+....#\n  #########]], '%s', '')",
        "local text = ('#'):rep(9) .. '#..+....#' .. ('#'):rep(9)",
    ] {
        let case = format!("Open('A', 9, 3)\n{text}\nSetPattern(9, 3, text) DrawPattern{spawn}");
        assert_patch(&case, "shut-door", "#..+....#", "#..d....#");
    }
}

#[test]
fn of_two_like_patterns_only_the_guard_s_own_is_changed() {
    let twin = GATE.split_once("AsCreature").unwrap().0.replace("\"A\"", "\"B\"");
    let after = patched(format!("{twin}{GATE}{}", twin.replace("\"B\"", "\"C\"")), "shut-door");
    assert!(after.starts_with(format!("{twin}{}", GATE.replace('+', "d")).as_bytes()));
}

#[test]
fn line_ends_a_byte_order_mark_and_stray_bytes_are_kept() {
    let chest = "Open('A', 3, 1) -- caf\u{E9}\nChest(1, 0)\n\tGuardian('collector', '', 0, 0, 3, 1) -- Ann\nGuardian('collector', '', 2, 0)";
    let mended = chest.replace(
        "\tGuardian('collector', '', 0, 0, 3, 1) -- Ann",
        "\tlocal guard = Guardian('collector', '', 0, 0, 3, 1) -- Ann\n\tAsCreature(guard).xai:ResAIFlag(XStandardAI.ALLOW_PICK_UP)",
    );
    for end in ["\r\n", "\r"] {
        let saved = |text: &str| {
            let text = text
                .replace('\n', end)
                .replace("3, 1) -- caf", "4, 1) -- caf")
                .replace("2, 0)", "3, 0)");
            let latin_1 = text.chars().map(|letter| u8::try_from(letter).unwrap());
            "\u{FEFF}".bytes().chain(latin_1).collect::<Vec<_>>()
        };
        assert_eq!(patched(saved(chest), "stuck-on-item"), saved(&mended));
    }
}

#[test]
fn a_template_that_a_helper_begins_is_patched_if_one_line_uses_it() {
    let case = "local function Kind(id) return Monster.new(id, 'sentry'):Body('hand', 0, 0) end
        Kind('keeper'):AI(AI.RANDOM_MOVE + AI.ALLOW_PICK_UP):Register()
        Open('A', 3, 1) Chest(1, 0)
        Guardian('keeper', '', 0, 0, 3, 1)";
    assert_patch(case, "stuck-on-item", " + AI.ALLOW_PICK_UP", "");
}

#[test]
fn a_spawn_is_given_a_name_wherever_it_stands() {
    let clear = |name| format!("AsCreature({name}).xai:ResAIFlag(XStandardAI.ALLOW_PICK_UP)");
    let call = "Guardian('collector', '', 0, 0, 3, 1)";
    for (old, new) in [
        (format!("Ann = {call}"), format!("Ann = {call}\n{}", clear("Ann"))),
        (
            format!("for i = 1, 1 do {call} end"),
            format!("for i = 1, 1 do local guard = {call} {} end", clear("guard")),
        ),
        (
            format!("SetName({call}, 'Ann') guard = 1"),
            format!("local guard2 = {call} SetName(guard2, 'Ann') {} guard = 1", clear("guard2")),
        ),
        (
            format!("function Make()\n  return {call}\nend Make()"),
            format!(
                "function Make()\n  local guard = {call}\n  {}\n  return guard\nend Make()",
                clear("guard")
            ),
        ),
    ] {
        let case = format!(
            "Open('B', 1, 1) Guardian('collector', '', 0, 0)\nOpen('A', 3, 1) Chest(1, 0)\n{old}\n"
        );
        assert_patch(&case, "stuck-on-item", &old, &new);
    }
}

#[test]
fn a_flag_goes_into_the_call_or_else_the_template() {
    let floors = "Open('UP', 5, 5) Way(XStairWay.DOWN, 'A', 4, 4)\nOpen('A', 5, 5) Way(XStairWay.UP, 'UP', 4, 4)\n";
    let post = "AsCreature(guard).xai:SetGuardArea(0, 0, 2, 2, 'UP')";
    let direct = format!("{floors}local guard = Guardian('sentry', '', 1, 1)\n{post}");
    assert_patch(&direct, "other-location", "1, 1)", "1, 1, 1, 1, XStandardAI.FIND_WAY)");

    let helped = format!(
        "{floors}Monster.new('scout', 'sentry'):AI(AI.RANDOM_MOVE):Register()
        function Post(template) local guard = Guardian(template, '', 1, 1) {post} end\nPost('scout')"
    );
    assert_patch(&helped, "other-location", "AI.RANDOM_MOVE", "AI.RANDOM_MOVE + AI.FIND_WAY");
}

#[test]
fn a_flag_for_one_caller_of_a_helper_leaves_the_others_as_they_are() {
    let case = |parameter: &str, handed_on: &str, caller: &str| {
        format!(
            "Open('UP', 5, 5) Way(XStairWay.DOWN, 'A', 4, 4)\nOpen('A', 5, 5) Way(XStairWay.UP, 'UP', 4, 4)
            function Post(template, x, home, group{parameter})
                AsCreature(Guardian(template, group or '', x, 1{handed_on})).xai:SetGuardArea(0, 0, 2, 2, home)
            end
            Post('sentry', 1, 'A')\n{caller}"
        )
    };
    let cured =
        case(", flags", ", 1, 1, flags", "Post('sentry', 3, 'UP', nil, XStandardAI.FIND_WAY)");
    for (parameter, handed_on) in [("", ""), (", flags", ", 1, 1, flags")] {
        let patched =
            patched(case(parameter, handed_on, "Post('sentry', 3, 'UP')"), "other-location");
        assert_eq!(String::from_utf8(patched).unwrap(), cured);
    }

    let twin = "Monster.new('scout', 'sentry'):AI(AI.RANDOM_MOVE + AI.FIND_WAY):Register()";
    let with_twin = case("", "", &format!("{twin}\nPost('sentry', 3, 'UP')"));
    assert_patch(&with_twin, "other-location", "'sentry', 3", "\"scout\", 3");
}

#[test]
fn a_pack_that_jams_a_corridor_is_disbanded_and_no_rule_is_blamed() {
    let case = "Open('A', 42, 3) SetPattern(42, 3, ('#'):rep(43) .. ('.'):rep(40) .. ('#'):rep(43)) DrawPattern(0, 0)
        for _ = 1, 12 do Guardian('sentry', 'watch', 0, 0, 42, 3, AI.NO_SWAP + AI.ALLOW_PACK) end";
    assert_patch(case, "boxed-in", " + AI.ALLOW_PACK", "");

    let report = examine(case.as_bytes());
    let found = finding(&report, "boxed-in");
    assert!(found.message.to_string().contains("ALLOW_PACK draws"), "{}", found.message);
    assert_eq!(found.fix.unwrap().summary.to_string(), "take away its ALLOW_PACK");
    assert!(report.rule_trials.iter().all(|trial| trial.cured.is_empty()));
}

#[test]
fn a_name_is_escaped() {
    let case = "Open([[Bob's \"Inn\"\\]], 9, 9)\nMonster.new('eager', 'sentry'):AI(AI.RANDOM_MOVE + AI.GUARD_AREA):Register()\nCreature('eager', 5, 5)";
    let new = "local guard = Creature('eager', 5, 5)\nAsCreature(guard).xai:SetGuardArea(4, 4, 3, 3, \"Bob's \\\"Inn\\\"\\\\\")";
    assert_patch(case, "no-rectangle", "Creature('eager', 5, 5)", new);
}

#[test]
fn in_a_loop_the_numbers_follow_the_loop() {
    let case = "Open('A', 40, 9)\nfor x = 2, 32, 10 do
        SetPattern(3, 3, ('#'):rep(9)) DrawPattern(x, 2) SetPattern(1, 1, ('.'):lower()) DrawPattern(x + 1, 3)
        local guard = Guardian('sentry', '', x + 1, 3)
        AsCreature(guard).xai:SetGuardArea(x + 4, 2, 3, 3, 'A')\nend";
    assert_patch(case, "no-route", "x + 1, 3)\n        As", "x + 5, 3)\n        As");
}

#[test]
fn a_guard_that_is_roused_gets_a_handler_unless_a_script_may_post_it_again() {
    let case =
        "Open('A', 20, 3)\nGuardian('sentry', 'watch', 0, 0, 2, 2)\nCreature('vermin', 2, 1)\n";
    let after = String::from_utf8(patched(case, "post-abandoned")).unwrap();
    assert!(
        after.contains("SetEventHandler(guard, \"KeepPost_A_0_0\")\nEnableMoveHandler(guard)"),
        "{after}"
    );
    assert!(after.contains("AsCreature(guard).xai:SetGuardArea(0, 0, 2, 2, \"A\")"), "{after}");

    let reposted = format!("{case}function Later() return FindCreature('A', 'watch') end");
    let found = finding(&examine(reposted.as_bytes()), "post-abandoned");
    let fix = found.fix.clone().unwrap();
    assert!(found.patches().is_empty() && matches!(found.fault, Fault::Rule(_)));
    assert!(fix.summary.to_string().contains("rouse-whole-group") && !fix.is_verified());
}

#[test]
fn no_cell_of_a_generated_map_is_named() {
    let case = "CreateLocation('A', 'A', 'A', XLocation.CAVE, { wall = XTileType.WALL, floor = XTileType.FLOOR })
        Monster.new('eager', 'sentry'):AI(AI.RANDOM_MOVE + AI.GUARD_AREA):Register() Creature('eager')";
    let found = finding(&examine(case.as_bytes()), "no-rectangle");
    let fix = found.fix.clone().unwrap();
    assert!(found.patches().is_empty() && fix.source_changes().is_empty() && fix.edits.is_empty());
    assert!(
        matches!(&fix.proof, Proof::Failed(why) if why.to_string().contains("generated")),
        "{fix:?}"
    );
}

#[test]
fn a_room_is_mended_in_its_definition() {
    let case = "function Watch(x, y) AsCreature(Guardian('sentry', '', x + 2, y + 2)).xai:SetGuardArea(x + 2, y + 2, 3, 1, 'A') end
        DefineRoom(1, 7, 5, '###+###' .. '#######' .. '##.+.##' .. '#######' .. '#######', {}, Watch)
        CreateLocation('A', 'A', 'A', XLocation.DUNGEON, { wall = XTileType.WALL, floor = XTileType.FLOOR, room_chance = 100 })";
    assert_patch(case, "boxed-in", "##.+.##", "##.d.##");
    let summary = finding(&examine(case.as_bytes()), "boxed-in").fix.unwrap().summary;
    assert_eq!(summary.to_string(), "open the door at row 3, column 4 of its room");
}

#[test]
fn a_cure_that_gets_the_guard_killed_is_not_verified() {
    let case = format!(
        "{GATE}function Gas(event, who) if event == LuaEvent.MOVE then InflictDamage(who, 50, XResistance.POISON, 'gas') end end
        EventPlace(4, 1, 4, 1, 'Gas')"
    );
    let found = finding(&examine(case.as_bytes()), "shut-door");
    let proof = found.fix.clone().unwrap().proof;
    assert!(
        matches!(&proof, Proof::Failed(why) if why.to_string().contains("it had only")),
        "{proof:?}"
    );
    assert!(found.patches().is_empty());
}

#[test]
fn a_cure_that_brings_a_new_finding_is_passed_over() {
    // With the wall open, the guard would stand on the door that the script puts there afterwards.
    let case = GATE.replace("#..+", "#..#")
        + "if GetTile(3, 1) == XTileType.FLOOR then Door(2, 1, true) Door(2, 1, true) end";
    assert_patch(&case, "no-route", "\"\", 1, 1)", "\"\", 6, 1)");
}

#[test]
fn lints_with_a_mechanical_cure_get_a_patch() {
    let template = |flags| format!("Monster.new('a', 'sentry'):AI({flags}):Register()");
    for (cause, old, new) in [
        ("flag-overlap", template("AI.COWARD + AI.LO_ANIMAL + AI.NO_SWAP"), template("AI.LO_ANIMAL + AI.NO_SWAP")),
        ("explorer-move", template("AI.RANDOM_MOVE + AI.EXPLORER_MOVE"), template("AI.RANDOM_MOVE")),
        ("dropped-flags", template("AI.COWARD"), template("AI.COWARD + AI.RANDOM_MOVE")),
        (
            "aborts-game",
            "for _, one in ipairs(FindCreatures('A', 'g')) do\n  SetName(one, 'x')\nend".into(),
            "local found = FindCreatures('A', 'g')\nfor i = 1, #found do\n  local one = found[i]\n  SetName(one, 'x')\nend".into(),
        ),
        (
            "misplaced",
            "SetPattern(1, 1, 'T') AddTranslation('T', function(x, y) Door(y, y) end) DrawPattern(7, 1)".into(),
            "SetPattern(1, 1, 'T') AddTranslation('T', function(x, y) Door(x, y) end) DrawPattern(7, 1)".into(),
        ),
    ] {
        assert_patch(&format!("Open('A', 9, 9)\n{old}\n"), cause, &old, &new);
    }
}

#[test]
fn a_new_statement_never_lands_in_a_comment_or_joins_the_next() {
    let clear = "AsCreature(Ann).xai:ResAIFlag(XStandardAI.ALLOW_PICK_UP)";
    let spawn = "Ann = Guardian('collector', '', -- Where?\n  0, 0, 3, 1)";
    for (after, new) in [
        (" --[[ One,\n two ]] -- three", format!(" --[[ One,\n two ]] -- three\n{clear}")),
        (" --[[ One,\n two ]] x = 1", format!(" {clear} --[[ One,\n two ]] x = 1")),
        (";\n(print)()", format!(";\n{clear};\n(print)()")),
        ("; (print)()", format!(" {clear}; (print)()")),
    ] {
        let case = |rest: &str| {
            format!(
                "Open('B', 1, 1) Guardian('collector', '', 0, 0)\nOpen('A', 3, 1) Chest(1, 0)\n{spawn}{rest}"
            )
        };
        assert_eq!(String::from_utf8(patched(case(after), "stuck-on-item")).unwrap(), case(&new));
    }
}

#[test]
fn comments_among_the_code_that_is_replaced_are_kept() {
    let (cause, old, new) = (
        "explorer-move",
        "Monster.new('a', 'sentry'):AI(\n  AI.RANDOM_MOVE + -- Why.\n  AI.EXPLORER_MOVE):Register()",
        "Monster.new('a', 'sentry'):AI(\n  AI.RANDOM_MOVE -- Why.\n  ):Register()",
    );
    assert_patch(&format!("Open('A', 9, 9)\n{old}\n"), cause, old, new);
}

const FIND_ALL: &str = "Open('A', 9, 9)\nlocal all = FindCreatures('A', 'g')\n";

#[test]
fn a_counted_loop_means_what_the_walk_meant() {
    for (old, new) in [
        (
            "for _, c in ipairs(all) do --[[ Each,\n  in turn. ]]\n  print(c)\nend",
            "for i = 1, #all do --[[ Each,\n  in turn. ]]\n  local c = all[i]\n  print(c)\nend",
        ),
        (
            "for _, c in -- Each.\n  pairs(all) do print(_, #all) end",
            "for _ = 1, #all do -- Each.\n   local c = all[_] print(_, #all) end",
        ),
        (
            "for all, c in ipairs(all) do print(all) end",
            "local found = all for all = 1, #found do local c = found[all] print(all) end",
        ),
        (
            "function Drop() all = nil end for _, i in ipairs(all) do Drop() end",
            "function Drop() all = nil end local found = all for i2 = 1, #found do local i = found[i2] Drop() end",
        ),
        (
            "for _, c in ipairs(all) do for k, v in pairs{ a = 1 } do end end",
            "for i = 1, #all do local c = all[i] for k, v in pairs{ a = 1 } do end end",
        ),
    ] {
        assert_patch(&format!("{FIND_ALL}{old}\n"), "aborts-game", old, new);
    }
}

#[test]
fn a_walk_that_a_counted_loop_might_not_match_gets_no_patch() {
    for code in [
        "for _, c in ipairs(all) do all = {} end",
        "for _, c in ipairs(all) do all[2] = nil end",
        "function Trim(list) list[2] = nil end for _, c in ipairs(all) do Trim(all) end",
        "function Each(list) for _, c in pairs(list) do end end Each(all) Each{ a = 1 }",
    ] {
        let found = finding(&examine(format!("{FIND_ALL}{code}").as_bytes()), "aborts-game");
        assert!(found.patches().is_empty(), "{code}");
    }
}

#[test]
fn a_script_that_is_too_deep_to_parse_gets_no_patch() {
    let case = format!("{GATE}Sum = {}1", "1 + ".repeat(100_000));
    assert!(finding(&examine(case.as_bytes()), "shut-door").patches().is_empty());
}

#[test]
fn a_comment_accepts_a_finding_in_place() {
    let allowed = |cause| {
        examine(
            GATE.replace("AsCreature", &format!("-- watchpost: allow({cause})\nAsCreature"))
                .as_bytes(),
        )
    };
    assert_eq!(allowed("no-route").count(Severity::Stuck), 1);
    assert_eq!((allowed("shut-door").findings.len(), allowed("shut-door").accepted), (0, 1));
}
