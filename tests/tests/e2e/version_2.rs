//! Files that Watchpost saved in format version 2. Every release must open them whole.

use serde_json::Value;
use watchpost_avanor::sim::AiFlags;
use watchpost_core::{
    experiment::Subject,
    explanation::{Log, Topic},
    game::Options,
    progress::Progress,
    simulation::{ActorId, Simulation as _},
    timeline::{Breakpoint, Condition, Scope},
};
use watchpost_games::{Avanor, Quake, open_as, open_wpsave};
use watchpost_tests::support::{fixture, watchpost};

use crate::frozen_saves::{frozen_with_notes, *};

const DRILL: &str = "version-2/drill.wpsave";
const TOWN: &str = "version-2/showcase.wpsave";
const LEVEL: &str = "version-2/outpost.wpsave";
/// One run of a `Simulation`, in today's dialect.
const BRAWL: &str = "version-2/brawl.wpsave";
/// `v137` as it was when these files were saved, without the switches that it has gained since.
const EARLIER_V137: &str = "v137,timers-need-true,kept-route,shots-use-to-hit,unwieldy-damage,\
    dodge-always,harm-pierces,failed-cast-goes-on,explore-limit,spit-at-cell,short-blink,\
    unpaired-stairs,school-training,route-asks-hook,effects-take-target,doors-end-exploring,\
    declared-quests";

#[test]
fn each_keeps_its_rules_and_its_turn() {
    for (name, rules, turn) in
        [(DRILL, "v85", 25), (TOWN, "wiki", 70), (LEVEL, "retail", 161), (BRAWL, EARLIER_V137, 1)]
    {
        assert_eq!(std::fs::read(fixture(name)).unwrap()[8..12], 2_u32.to_le_bytes());
        let found = watchpost("inspect", fixture(name), &["--json"]).json();
        assert_eq!([&found["rules"], &found["turn"]], [&Value::from(rules), &Value::from(turn)]);
    }
}

#[test]
fn a_lua_world_keeps_its_variables_on_each_branch_and_runs_on() {
    let mut timeline = frozen::<Avanor>(DRILL);
    assert_eq!(
        branches(&timeline),
        [("Original", 25, vec![], vec![25]), ("What if 1", 25, vec![22, 24], vec![])]
    );
    assert_eq!(timeline.breakpoints, leaves_its_post(1));
    assert_eq!(census(timeline.sim(), 1), (2, Some((29, 0x440))));
    _ = timeline.seek(timeline.now().turn + 30, &mut Log::default());
    assert_eq!(timeline.sim().try_code("Drills").result.unwrap()[0].to_string(), "45");

    go_to_the_end_of_the_original(&mut timeline);
    assert_eq!(timeline.sim().try_code("Drills").result.unwrap()[0].to_string(), "2");
}

#[test]
fn a_town_keeps_its_creatures_and_its_edited_flag() {
    let mut timeline = frozen::<Avanor>(TOWN);
    assert_eq!(
        branches(&timeline),
        [("Original", 69, vec![], vec![69]), ("What if 1", 70, vec![66], vec![])]
    );
    assert_eq!(timeline.breakpoints, leaves_its_post(95));
    assert_eq!(census(timeline.sim(), 95), (52, Some((64, 0x9E40))));

    go_to_the_end_of_the_original(&mut timeline);
    assert_eq!(census(timeline.sim(), 95).1.map(|(_, flags)| flags), Some(0x9E00));
    let log = &mut Log::default().with_events();
    _ = timeline.seek(timeline.now().turn + 300, log);
    let errors: Vec<_> = log.events.iter().filter(|event| event.topic == Topic::Error).collect();
    assert!(errors.is_empty(), "{errors:?}");
}

#[test]
fn a_town_keeps_its_experiment() {
    let setup = open_as::<Avanor>(&fixture(TOWN), &Options::default())
        .unwrap()
        .history
        .experiment()
        .unwrap();
    assert!(matches!(setup.subject, Subject::Duel(_)));
    assert_eq!((setup.seeds, setup.variations), (500, vec!["gate_guard.To+=10..50:10".to_owned()]));
}

#[test]
fn a_quake_level_keeps_the_damage_dealt_on_one_branch() {
    let mut timeline = frozen::<Quake>(LEVEL);
    assert_eq!(
        branches(&timeline),
        [("Original", 160, vec![], vec![160]), ("What if 1", 161, vec![158], vec![])]
    );
    assert_eq!(
        timeline.breakpoints,
        [Breakpoint::new(Scope::One(ActorId(14)), Condition::GainsEnemy)]
    );
    assert_eq!(census(timeline.sim(), 14), (10, Some((80, 0x58))));

    go_to_the_end_of_the_original(&mut timeline);
    assert_eq!(census(timeline.sim(), 14).1.map(|(hp, _)| hp), Some(100));
}

#[test]
fn a_run_of_a_simulation_keeps_the_locals_of_its_scripts() {
    let timeline = frozen::<Avanor>(BRAWL);
    let report = timeline.sim().try_code("BrawlReport()").result.unwrap()[0].to_string();
    assert!(report.contains("arg=4 asked=3"), "{report}");
}

/// Its timer calls `xai:SetAIFlag` and `ResAIFlag` by turns, and its guard has `stays_on = true`.
#[test]
fn scripts_that_use_names_which_no_game_has_go_on_as_they_did() {
    let (timeline, notes) = frozen_with_notes::<Avanor>("version-2/retired.wpsave");
    assert!(notes.iter().all(|note| !note.to_string().contains("afresh")), "{notes:?}");
    let saved_again = timeline.archive().into_bytes(&Progress::default()).unwrap();
    let reopened = open_wpsave(&saved_again, &Options::default(), &Progress::default()).unwrap();
    for mut run in [timeline.sim().fork(), reopened.into_game::<Avanor>().unwrap().game] {
        assert_eq!(run.world().living().next().unwrap().nature.stays_on.len(), 1);
        let log = &mut Log::default();
        let is_coward = [(); 4].map(|()| {
            run.run_to(run.turn() + 1, log);
            run.world().living().next().unwrap().mind.has(AiFlags::COWARD)
        });
        assert_eq!(is_coward.iter().filter(|&&is_coward| is_coward).count(), 2);
        assert_eq!(run.try_code("Ticks > 10").result, Ok(vec![true.into()]));
    }
}
