use std::path::Path;

use insta::assert_snapshot;

use super::{testing::judge, *};
use crate::lua::{Script, sandbox::Sandbox};

fn read(text: &str) -> Result<Scenario, String> {
    Scenario::read(Path::new("toll.lua"), &Script::new(text.as_bytes()))
        .map_err(|error| error.to_string())
}

#[test]
fn a_scenario_is_written_as_it_was_read_and_knows_its_lines() {
    let text = "return {\n  name = \"A \\\"toll\\\"\\n\\027\",\n  hero = { level = 3, at = { \"MAIN\", 7, 2 } },\n  \
                { talk = \"Ann\", answers = { \"y\" } },\n  { wait = 20 },\n}\n";
    let scenario = read(text).unwrap();
    assert_eq!(scenario.to_string(), text);
    assert_eq!(scenario.steps.iter().map(|step| step.line).collect::<Vec<_>>(), [Some(4), Some(5)]);
}

#[test]
fn steps_that_a_loop_made_keep_their_order_and_a_gap_is_refused() {
    let scenario = read("local s = {} for i = 1, 300 do s[i] = { wait = i } end return s").unwrap();
    let waits =
        scenario.steps.iter().map(|step| Fields::integer(step.fields.field("wait")).unwrap());
    assert!(waits.eq(1..=300));
    assert_snapshot!(read("return { { wait = 1 }, nil, { wait = 1 } }").unwrap_err(), @"toll.lua: step 2 is nil, though [3] is not");
    assert!(read("local s = {} for i = 1, 10001 do s[i] = { wait = 1 } end return s").is_err());
}

#[test]
fn waits_that_add_up_to_too_long_are_refused_before_any_is_played() {
    let with = |last: u32| {
        read(&format!("return {{ {{ wait = 999000 }}, {{ expect = 'x', within = {last} }} }}"))
    };
    assert!(with(1000).is_ok());
    assert_snapshot!(with(1001).unwrap_err(), @"toll.lua: a scenario may wait for at most 1000000 turns in all");
}

#[test]
fn a_false_expectation_gives_the_values_in_it() {
    let evaluate = |code: &str| {
        let script = format!("local gold, who = 30, {{ hp = 2 }} {code}");
        Sandbox::evaluate("test", &script)
            .map(|values| values[0].clone())
            .map_err(|error| error.message)
    };
    let check = |code: &str| Expectation { code: code.into(), within: 0 }.check(evaluate);
    assert_eq!(check("gold == 30"), Ok(()));
    assert_snapshot!(check("who.hp > 0 and not (gold - 5 < 50)").unwrap_err(), @"who.hp is 2; gold - 5 is 25");
}

#[test]
fn a_stop_counts_against_the_expectations_after_it() {
    use StepState::{Done, Pending, Stopped};
    let passes = |steps: &str, stopped_at: usize| {
        let scenario = read(&format!("return {{ {steps} }}")).unwrap();
        let run = |seed: u64| {
            let steps = scenario.steps.iter().enumerate().map(|(index, step)| {
                let state = match index.cmp(&stopped_at) {
                    std::cmp::Ordering::Equal if seed == 0 => Stopped("he dies".into()),
                    std::cmp::Ordering::Greater if seed == 0 => Pending,
                    _ => Done,
                };
                PlayedStep { fields: step.fields.clone(), state, ended: None }
            });
            (seed, Ok(Playthrough { cast: Vec::new(), steps: steps.collect() }))
        };
        let result = judge(&scenario, &(0..10).map(run).collect::<Vec<_>>());
        assert_eq!((result.failures.len(), result.rate), (1, 0.9));
        result.passed
    };
    assert!(passes("{ fight = true }, { expect = 'x', at_least = 0.9 }", 0));
    assert!(!passes("{ fight = true }, { expect = 'x', at_least = 0.95 }", 0));
    assert!(!passes("{ fight = true }, { expect = 'x' }", 0));
    assert!(!passes("{ expect = 'x', at_least = 0.5 }, { fight = true }", 1));
}
