//! Seeing inside the scripts, from the commands and through the engine.

use std::fs;

use serde_json::json;
use watchpost_core::{
    debugging::{Aim, Trace},
    explanation::Log,
    game::{Game as _, Options},
    progress::Progress,
    scenario::Scenario,
    simulation::Simulation as _,
};
use watchpost_games::{Avanor, open_as};
use watchpost_tests::support::{copy_of_world, file_with, town, watchpost};

/// One sentry, whose handler counts its turns, and fails on the third.
pub(super) const COUNTER: &str = "\
function LoadScripts()
  DefineTile('FLOOR', 'floor', '.', xColor.xBROWN, Movability.NORMAL, Visibility.NORMAL)
  Monster.new('sentry'):View('sentry', 's', xColor.xWHITE, PersonType.HE, CreatureTemplate.LOW, CreatureClass.HUMAN)
    :Basic('0d0+100', '0d0+1000', '0d0+1000', CreatureSize.NORMAL, '0d0+1000'):Stats('St 0d0+9'):Main('0d0', '0d0', '0d0+9', '0d0'):Register()
end
Turns = 0
function Count(event, sentry)
  if event ~= LuaEvent.AI_TURN then return 0 end
  local before = Turns
  Turns = before + 1
  if Turns == 3 then
    QuestState:SetFlag('tired', 1)
    return yawn .. '!'
  end
  return 0
end
function InitWorld()
  CreateLocation('YARD', 'Yard', 'The yard', XLocation.CAVE, { width = 9, height = 9, wall = XTileType.FLOOR, floor = XTileType.FLOOR })
  local sentry = Guardian('sentry', 'watch', 2, 2)
  SetEventHandler(sentry, 'Count')
  EnableMoveHandler(sentry)
end";

#[test]
fn tracing_every_call_leaves_the_state_hash_alone() {
    let locket = Scenario::open(&town().with_file_name("scenarios").join("locket.lua")).unwrap();
    let play = |mut log: Log| {
        let mut run = open_as::<Avanor>(&town(), &Options::default()).unwrap().game;
        let (mut calls, mut lines) = (run.building_calls(), 0);
        run.apply(&run.scenario_edit(&locket).unwrap(), &mut log).unwrap();
        while run.turn().0 < 100 {
            for call in calls.drain(..).filter(|_| log.wants_calls()) {
                lines += Trace::of(&call, &Aim::Step(0), &Progress::default()).unwrap().length;
            }
            run.step(&mut log);
            calls = log.take_calls();
        }
        (run.fingerprint(), run.script_variables(), lines)
    };
    let (plain, traced) = (play(Log::default()), play(Log::default().with_calls()));
    assert_eq!((traced.0, traced.1), (plain.0, plain.1));
    assert!(plain.2 == 0 && traced.2 > 500, "{} lines", traced.2);
}

#[test]
fn why_lists_each_hook_with_its_arguments_lines_writes_and_error() {
    let world = file_with(COUNTER);
    let hook = |turns: &str| {
        let answer =
            watchpost("why", &world, &["--creature=sentry", "--turns", turns, "--json"]).json();
        let mut hooks = answer["decisions"][0]["hooks"].as_array().unwrap().iter();
        hooks.find(|hook| hook["event"] == "AI_TURN").unwrap().clone()
    };
    let (calm, failing) = (hook("2"), hook("3"));
    assert_eq!(
        (&calm["function"], &calm["arguments"]["event"], &calm["returned"]),
        (&json!("Count"), &json!("AI_TURN"), &json!(0))
    );
    assert_eq!(calm["writes"], json!([{ "name": "Turns", "old": 1, "new": 2 }]));
    let lines: Vec<_> = calm["lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line["line"].as_u64().unwrap())
        .collect();
    assert_eq!((lines, &calm["lines"][2]["locals"]["before"]), (vec![8, 9, 10, 11, 15], &json!(1)));
    assert!(calm["error"].is_null() && failing["error"].as_str().unwrap().contains("yawn"));
    assert_eq!(failing["writes"][0], json!({ "name": "tired", "old": null, "new": 1 }));
}

#[test]
fn a_hooks_error_has_its_location_and_its_creature() {
    let options = ["--turns=5", "--kind=error", "--location=YARD", "--creature=sentry", "--json"];
    let answer = watchpost("events", file_with(COUNTER), &options).json();
    assert_eq!(answer["events"].as_array().unwrap().len(), 1);
}

#[test]
fn inspect_lists_quests_by_name() {
    let quests = &watchpost("inspect", town(), &["--json"]).json()["quests"];
    assert_eq!(
        *quests,
        json!([{ "id": "1", "name": "QUEST_LOCKET", "status": 0, "status_name": "UNKNOWN" }])
    );
}

#[test]
fn coverage_counts_the_lines_that_a_scenario_ran_and_those_that_it_did_not() {
    let root = copy_of_world(&town());
    let (world, report) = (root.path().join("world"), root.path().join("lcov.info"));
    let scenario = file_with("return { { talk = 'pilgrim' } }");
    let options = [scenario.to_str().unwrap(), "--seeds=2", "--coverage", report.to_str().unwrap()];
    assert!(watchpost("test", &world, &options).out.contains("SurveyorHandler never ran"));
    let lcov = fs::read_to_string(&report).unwrap();
    let quest = lcov.split("end_of_record").find(|record| record.contains("quest.lua")).unwrap();
    for line in ["DA:21,2", "DA:24,0", "DA:26,2", "FNDA:0,SurveyorHandler"] {
        assert!(quest.lines().any(|found| found == line), "{line} in {quest}");
    }
    assert_eq!(watchpost("test", &world, &options).err, "", "it replaces its own report");
}
