//! A world's own `Simulation`s.

use watchpost_core::{explanation::Log, simulation::Simulation, wpsave::Stored};

use super::{EndReason, Ending, tests::try_world};
use crate::AvanorSimulation;

const COUNTING: &str = "
    local asked, given = 0
    function Begin(arg) given = arg for _ = 1, arg do Creature('man') end end
    function Over() asked = asked + 1 Rand(9) return asked == 3 end
    function Tell() return 'arg=' .. given .. ' asked=' .. asked end
    S = Simulation.new('s'):Called('why'):Setup('Begin'):Finished('Over'):Report('Tell')";

fn declared(body: &str) -> AvanorSimulation {
    try_world("CLASS = 'human'", body, 1).unwrap()
}

fn begun(body: &str, arg: i32) -> AvanorSimulation {
    let mut run = declared(body);
    run.begin_scenario("s", arg, &mut Log::default()).unwrap();
    run
}

fn ending(run: &mut AvanorSimulation) -> Ending {
    for _ in 0..1000 {
        if let Some(ending) = run.scenario_ending() {
            return ending.clone();
        }
        run.step(&mut Log::default());
    }
    panic!("the scenario does not end");
}

#[test]
fn it_ends_when_finished_or_out_of_actions_or_of_creatures() {
    for (limits, arg, reason, actions, report) in [
        (":AskEvery(10)", 4, EndReason::Finished, 30, "arg=4 asked=3"),
        (":AskEvery(10):Turns(25)", 2, EndReason::OutOfActions, 25, "arg=2 asked=2"),
        ("", 0, EndReason::NobodyLeft, 0, "arg=0 asked=0"),
    ] {
        let mut run = begun(&format!("{COUNTING}{limits}:Register()"), arg);
        assert_eq!(ending(&mut run), Ending { reason, actions, report: Some(report.into()) });
    }
}

#[test]
fn a_replay_a_fork_and_a_save_end_as_the_run_did() {
    let mut run = begun(&format!("{COUNTING}:AskEvery(10):Register()"), 3);
    for _ in 0..15 {
        run.step(&mut Log::default());
    }
    let copies = [run.clone(), run.fork(), Stored::load(run.store()).unwrap()];
    let expected = (ending(&mut run), run.state_hash());
    for mut copy in copies {
        assert_eq!((ending(&mut copy), copy.state_hash()), expected);
    }
}

#[test]
fn only_those_that_the_game_accepts_are_listed() {
    let mut run = declared(&format!(
        "{COUNTING}:Register() Simulation.new('bare'):Register()
         Simulation.new('short'):Setup('Begin'):Turns(0):Register()
         Simulation.new('lost'):Setup('Nowhere'):Register()"
    ));
    let first = &run.scenarios()[0];
    assert_eq!((&*first.question, first.most_actions, first.ask_every), ("why", 100_000, 500));
    let mut error = |id| run.begin_scenario(id, 0, &mut Log::default()).unwrap_err().message;
    assert_eq!(error("bare"), "there is no Simulation `bare`; this world has s, lost");
    assert_eq!(error("lost"), "a Simulation runs `Nowhere`, which is not defined");
}

#[test]
fn an_error_in_finished_is_kept_and_the_run_goes_on() {
    let body =
        format!("{COUNTING}:AskEvery(2):Turns(9):Register() function Over() error('no') end");
    let mut run = begun(&body, 1);
    assert_eq!(ending(&mut run).reason, EndReason::OutOfActions);
    assert_eq!(run.scenario_error().unwrap().message, "no");
}

#[test]
fn a_creature_that_has_died_reads_as_having_no_hp() {
    let body = format!(
        "{COUNTING}:Turns(1):Register() local man = Creature('man') InflictDamage(man, 99, '', 'age')
         function Tell() return AsCreature(man).name .. ' ' .. AsCreature(man).hp end"
    );
    assert_eq!(ending(&mut begun(&body, 1)).report.as_deref(), Some("man 0"));
}
