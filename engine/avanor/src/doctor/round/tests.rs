use watchpost_core::{
    explanation::Log, game::Game as _, progress::Progress, simulation::Simulation as _,
};

use crate::{AvanorSimulation, lua::Sources};

const WORLD: &str = r#"
    function LoadScripts()
        DefineTile("FLOOR", "floor", '.', 7, Movability.NORMAL, Visibility.NORMAL)
        for id, flags in pairs{ warden = 0, captive = XStandardAI.PEACEFUL } do
            Monster.new(id):View(id, 'p', 7, PersonType.HE, 1, CreatureClass.HUMAN):AI(flags):Stats("St 0d0+9")
                :Basic("0d0+100", "0d0+1000", "0d0+1000", 1, "0d0+1000"):Main("1d1", "1d1", "9d1", "1d1"):Register()
        end
        dofile("./world/case.lua")
    end
    function InitWorld()
        CreateLocation("A", "A", "A", XLocation.CAVE, { wall = XTileType.FLOOR, floor = XTileType.FLOOR, width = 12, height = 9 })
        local warden = Guardian("warden", "watch", 2, 2)
        if Handler then SetEventHandler(warden, "Handler") end
        if Place then EventPlace(6, 4, 2, 2, "Place") end
        if Lever then OuterObject(8, 2, 7, '!', "lever", "Lever") end
        if Setup then Setup(warden) end
    end"#;

/// The findings, each of whose scenarios is checked to stop when it is really played.
fn round(code: &str) -> Vec<String> {
    let run = AvanorSimulation::build(
        &Sources::from_texts(&[("init.lua", WORLD), ("case.lua", code)]),
        None,
        1,
    )
    .unwrap();
    let found = super::findings(&run, &[], &Progress::default()).unwrap();
    for scenario in found.iter().filter_map(|finding| finding.scenario.as_ref()) {
        let (mut played, log) = (run.fork(), &mut Log::default());
        played.apply(&run.scenario_edit(scenario).unwrap(), log).unwrap();
        while played.is_playing() {
            played.step(log);
        }
        assert!(played.has_failed_a_step(), "{scenario}");
    }
    found.iter().map(|finding| format!("{} {}\n", finding.cause.key, finding.message)).collect()
}

/// Each case has one finding, and none once its `wrong` text is replaced.
fn check(cases: &[(&str, &str, &str)]) -> String {
    let report = |&(code, wrong, right): &(&str, &str, &str)| {
        assert_eq!(round(&code.replace(wrong, right)), [""; 0], "the twin of {code}");
        let found = round(code);
        assert_eq!(found.len(), 1, "{code}: {found:?}");
        found.concat()
    };
    cases.iter().map(report).collect()
}

#[test]
fn the_hero_finds_what_fails_only_for_some_hands_purses_and_answers() {
    insta::assert_snapshot!(check(&[
        (
            "function Handler(e, t, p) if e == LuaEvent.CHAT and not AsItem(GetWornItem(p, BodyPart.HAND, 0)) then error('no', 0) end end",
            "error",
            "print"
        ),
        (
            "function Handler(e, t, p) if e == LuaEvent.CHAT and MoneyOperation(p, -5) < 0 then error('poor') end end",
            "error",
            "print"
        ),
        (
            "function Handler(e) if e == LuaEvent.CHAT and AskQuestion('A?', 'y n') == 'n' and AskQuestion('B?', 'y n') == 'y' then error('both') end end",
            "error",
            "print"
        ),
        (
            "Talks = 0 function Handler(e) if e == LuaEvent.CHAT then Talks = Talks + 1 if Talks == 3 then error('again') end end end",
            "error",
            "print"
        ),
        (
            "function Handler(e) if e == LuaEvent.GIVE_ITEM then error('gift') end end",
            "error",
            "print"
        ),
        (
            "function Place(e, p) if e == LuaEvent.MOVE_OUT and isHero(p) then error('out') end end",
            "error",
            "print"
        ),
        ("function Lever() error('stiff') end", "error", "print"),
    ]));
}

#[test]
fn what_breaks_only_after_a_load_is_named() {
    let errand = "function Setup(it) ExecuteCreatureScript(it, { { cmd = ScriptCommand.MOVE_POINT, pt_x = 9, pt_y = 2, ln = 'A' } }) end";
    insta::assert_snapshot!(check(&[
        (
            "function Setup() Home = { x = 1 } end --\nfunction Handler(e) if e == LuaEvent.CHAT then return Home.x end end",
            "--",
            "Home = { x = 1 }"
        ),
        (
            "local fee = 0 function Setup() fee = 9 end function Handler(e) return fee end",
            "fee = 0",
            "fee = 9"
        ),
        (
            "function Setup(it) AsCreature(Guardian('captive', 'cell', 3, 2)).xai:SetCompanion(AsCreature(it)) end",
            "'cell'",
            "'watch'"
        ),
        (errand, "ExecuteCreatureScript", "print"),
    ]));
}
