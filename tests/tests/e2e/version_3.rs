//! Files that Watchpost saved in format version 3. Every release must open them whole.

use watchpost_core::{
    debugging::Trigger,
    experiment::Subject,
    explanation::Log,
    game::{Game, Options},
    name::Origin,
    progress::Progress,
    scenario::{self, StepState},
    simulation::Turn,
    timeline::{Condition, Timeline},
};
use watchpost_games::{Avanor, Quake, open_as};
use watchpost_tests::support::{fixture, watchpost};

use crate::frozen_saves::{branches, frozen};

/// Each is saved in the middle of its scenario, which had been played to its end.
const QUEST: &str = "version-3/quest.wpsave";
const WORKSHOP: &str = "version-3/workshop.wpsave";
const LEVEL: &str = "version-3/level.wpsave";

/// How many of the scenario's steps are done, and how many it has.
fn steps_done(game: &impl Game) -> (usize, usize) {
    let steps = game.playthrough().expect("it has a scenario").steps;
    (steps.iter().filter(|step| step.state == StepState::Done).count(), steps.len())
}

fn play_on<G: Game>(timeline: &mut Timeline<G>) -> (usize, usize) {
    scenario::play_out(timeline, &mut Log::default(), &Progress::default()).expect("it ends");
    steps_done(timeline.sim())
}

fn value_of(timeline: &Timeline<Avanor>, code: &str) -> String {
    timeline.sim().try_code(code).result.expect("it runs")[0].to_string()
}

#[test]
fn each_keeps_its_rules_and_its_turn() {
    for (name, rules, turn) in
        [(QUEST, "wiki", 40), (WORKSHOP, "v137", 3), (LEVEL, "rerelease", 15)]
    {
        assert_eq!(std::fs::read(fixture(name)).unwrap()[8..12], 3_u32.to_le_bytes());
        let found = watchpost("inspect", fixture(name), &["--json"]).json();
        assert_eq!((found["rules"].as_str(), found["turn"].as_u64()), (Some(rules), Some(turn)));
    }
}

#[test]
fn a_hero_keeps_his_gold_and_his_quest_and_finishes_it() {
    let mut timeline = frozen::<Avanor>(QUEST);
    assert_eq!(branches(&timeline)[1], ("The pilgrim gets her locket back", 54, vec![0], vec![]));
    assert_eq!(steps_done(timeline.sim()), (5, 7));
    assert_eq!(value_of(&timeline, "hero.level .. ' ' .. hero.gold"), "\"3 30\"");
    assert_eq!(value_of(&timeline, "QuestState:GetFlag('locket_bought')"), "1");
    assert_eq!(play_on(&mut timeline), (7, 7));
    _ = timeline.seek(Turn(5), &mut Log::default());
    assert_eq!(value_of(&timeline, "hero.gold"), "50");
}

#[test]
fn breakpoints_inside_the_scripts_keep_their_lines_and_conditions() {
    let line = |line, condition: &str| Trigger::Line {
        at: Origin { file: "world/quest.lua".into(), line },
        condition: condition.to_owned(),
    };
    let expected = [
        (line(32, "isHero(visitor)"), true),
        (line(47, ""), false),
        (Trigger::Error, true),
        (Trigger::Hook("ReeveHandler".into()), true),
        (Trigger::Change("locket_bought".into()), true),
    ];
    let kept = frozen::<Avanor>(QUEST).breakpoints;
    let kept: Vec<_> = kept.into_iter().map(|one| (one.condition, one.enabled)).collect();
    assert_eq!(kept, expected.map(|(trigger, is_on)| (Condition::Script(trigger), is_on)));
}

#[test]
fn an_experiment_keeps_its_scenario() {
    let opened = open_as::<Avanor>(&fixture(QUEST), &Options::default()).unwrap();
    let setup = opened.history.experiment().unwrap();
    let Subject::Scenario(scenario) = setup.subject else { panic!("it plays a scenario") };
    assert_eq!((setup.seeds, scenario.steps.len()), (30, 7));
}

#[test]
fn an_alchemist_keeps_his_favour_and_his_recipe_and_finishes_with_his_tool() {
    let mut timeline = frozen::<Avanor>(WORKSHOP);
    assert_eq!(steps_done(timeline.sim()), (3, 5));
    assert_eq!(value_of(&timeline, "Favour(hero, 'moon')"), "10");
    assert_eq!(value_of(&timeline, "Made"), "\"elixir\"");
    assert_eq!(play_on(&mut timeline), (5, 5));
}

#[test]
fn a_level_keeps_its_player_and_its_train_and_finishes_its_scenario() {
    let mut timeline = frozen::<Quake>(LEVEL);
    assert_eq!(timeline.breakpoints[0].condition, Condition::Dies);
    let state = timeline.sim().state();
    assert_eq!((state.players[0].health, state.trains.0.len()), (1000, 1));
    assert_eq!(steps_done(timeline.sim()), (0, 5));
    assert_eq!(play_on(&mut timeline), (5, 5));
}
