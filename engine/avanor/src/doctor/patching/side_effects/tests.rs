//! Each case is a small script with one fault, and something nearby that a careless cure would harm.

use insta::assert_snapshot;
use watchpost_core::findings::{Fix, Wanted};

use crate::{
    Edit,
    doctor::patching::tests::{GATE, examine_for, finding},
};

fn fix_for(wanted: Wanted, case: &str, key: &str) -> Fix<Edit> {
    finding(&examine_for(wanted, case.as_bytes()), key).fix.unwrap()
}

/// The case after its patch, which has to be safe.
#[track_caller]
fn safely_patched(case: &str, key: &str) -> String {
    let fix = fix_for(Wanted::Safe, case, key);
    assert!(fix.is_safe(), "{}: {:?} {:?}", fix.summary, fix.proof, fix.side_effects);
    String::from_utf8(fix.patches()[0].patched()).unwrap()
}

/// The side effects of the only patch that there is, which is proven only if such a one is wanted.
#[track_caller]
fn side_effects(case: &str, key: &str) -> String {
    let fix = fix_for(Wanted::ForCommonFaults, case, key);
    assert!(fix.is_verified() && !fix.patches().is_empty() && !fix.is_safe(), "{fix:?}");
    assert!(!fix_for(Wanted::Safe, case, key).is_safe());
    fix.side_effects.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

/// [`GATE`] with a guard whose start no patch can change, so that only the map is left to mend.
fn gate_with_fixed_start() -> String {
    GATE.replace("Guardian(\"sentry\", \"\", 1, 1)", "Guardian('sentry', '', false or 1, 1)")
}

#[test]
fn a_guard_is_moved_where_a_way_would_serve_anyone_else() {
    for case in [
        GATE.replace("#..+", "#..#"),
        format!("{GATE}Creature('sentry', 2, 1)"),
        format!("{GATE}Chest(7, 1)"),
    ] {
        let cause = if case.contains('+') { "shut-door" } else { "no-route" };
        assert_eq!(safely_patched(&case, cause), case.replace("\"\", 1, 1)", "\"\", 6, 1)"));
    }
}

#[test]
fn a_way_through_a_wall_is_one_for_the_hero_too() {
    let found = side_effects(&gate_with_fixed_start().replace("#..+", "#..#"), "no-route");
    assert_eq!(found, "it opens a way at (3,1) in A for the hero");
}

#[test]
fn an_open_door_names_whom_it_lets_through() {
    let case = format!("{}Creature('sentry', 7, 1)", gate_with_fixed_start());
    let found = side_effects(&case, "shut-door");
    assert_eq!(found, "the door at (3,1) in A is then open to sentry (world/case.lua:8)");
}

#[test]
fn one_user_of_a_shared_pattern_gets_a_copy_of_its_own() {
    let guard = GATE.lines().last().unwrap();
    let rows = |door| format!("'#########' .. '#..{door}....#' .. '#########'");
    let function = |name, door| {
        format!("function {name}() SetPattern(9, 3, {}) DrawPattern(0, 0) end\n", rows(door))
    };
    let users = |name| format!("Open('B', 9, 3) Gate()\nOpen('A', 9, 3) {name}()\n{guard}");
    assert_eq!(
        safely_patched(&(function("Gate", '+') + &users("Gate")), "shut-door"),
        function("Gate", '+') + &function("Gate2", 'd') + &users("Gate2")
    );

    let variable = |name, door| format!("local {name} = {}\n", rows(door));
    let draw =
        |id, name| format!("Open('{id}', 9, 3) SetPattern(9, 3, {name}) DrawPattern(0, 0)\n");
    let users = |name| draw("A", name) + guard + "\n" + &draw("B", "gate");
    assert_eq!(
        safely_patched(&(variable("gate", '+') + &users("gate")), "shut-door"),
        variable("gate", '+') + &variable("gate2", 'd') + &users("gate2")
    );
}

#[test]
fn a_pattern_that_a_loop_draws_changes_in_its_other_places_too() {
    let gate = gate_with_fixed_start()
        .replace("Open(\"A\", 9, 3)", "for _, id in ipairs{ 'B', 'A' } do Open(id, 9, 3)");
    let found =
        side_effects(&gate.replace("DrawPattern(0, 0)", "DrawPattern(0, 0) end"), "shut-door");
    assert!(found.starts_with("the same pattern is drawn at (0,0) in B"), "{found}");
}

#[test]
fn the_sound_guards_of_the_same_line_are_not_the_patch_s_to_change() {
    let case = "Open('A', 30, 1) Chest(1, 0)
        for x = 0, 20, 20 do Guardian('collector', '', x, 0, 3, 1) end";
    let found = side_effects(case, "stuck-on-item");
    assert_eq!(found, "sentry (world/case.lua:2) loses ALLOW_PICK_UP");
}

#[test]
fn a_death_that_the_cure_brings_is_a_side_effect() {
    let case = gate_with_fixed_start()
        + "function Step(event) Moved = Moved or event == LuaEvent.MOVE end EventPlace(5, 1, 3, 1, 'Step')
        Open('B', 1, 1) Bob = Creature('vermin', 0, 0)
        function Tick() if Moved then InflictDamage(Bob, 500, XResistance.POISON, 'gas') return 0 end return 1 end
        CreateTimerEvent('Tick', 1000)";
    let found = side_effects(&case, "shut-door");
    assert_snapshot!(
        found,
        @"vermin (world/case.lua:9) dies more often: 6 of 6 died, against 0 without the patch"
    );
}

#[test]
fn what_the_dice_decide_elsewhere_is_no_side_effect() {
    let case = GATE.replace("#..+", "#..#").replace("\"\", 1, 1)", "\"\", 1, 1, 2, 1)")
        + "CreateLocation('B', 'B', 'B', XLocation.CAVE, { wall = XTileType.WALL, floor = XTileType.FLOOR })
        for _ = 1, 9 do Creature('vermin') Creature('sentry') end";
    assert!(safely_patched(&case, "no-route").contains("\"\", 5, 1, 3, 1)"));
}
