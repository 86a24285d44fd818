//! Saves whose call log was written by a release with another API.

use watchpost_core::{
    explanation::{Log, Topic},
    lua::{Request, Value},
    simulation::Simulation,
};

use super::{
    call_log::{CallLog, Entry},
    catch_up::Inherited,
    tests::{shown, told, world},
};
use crate::{AvanorSimulation, records::allowance};

/// `Built` is set only while the world is built, and `Ticks` by a timer.
const COUNTER: &str = "
    Ticks = 0
    function Tick() Ticks = Ticks + 1 AddMessage('tick') return 1 end
    function InitWorld() Built = 7 + Rand(1) Creature('man') CreateTimerEvent('Tick', 1000) end";

/// The counter after five turns, as if each call to `Rand` had been logged in this other way.
fn saved_with(in_place_of_rand: &[Entry]) -> AvanorSimulation {
    let mut run = world(COUNTER);
    assert!(!told(&mut run, 5, Topic::Script).is_empty());
    let (state, call_log) = run.scripts().unwrap();
    let mut rewritten = CallLog::default();
    let mut entries = call_log.entries();
    while let Some(entry) = entries.next() {
        if matches!(&**entry, Entry::Request(request) if request.function.as_str() == "Rand") {
            entries.next();
            for entry in in_place_of_rand {
                rewritten.push(entry.clone());
            }
        } else {
            rewritten.push(entry.clone());
        }
    }
    assert!(!rewritten.entries().eq(call_log.entries()));
    rewritten.inherited = Some(Inherited { entries: rewritten.end(), allowance });
    AvanorSimulation::resume(run.world().clone(), Some((state.clone(), rewritten)))
}

fn exchange(function: &str, args: Vec<Value>) -> [Entry; 2] {
    let request = Request { function: function.into(), args, origin: None };
    [Entry::Request(request), Entry::Reply(Ok(Vec::new()))]
}

#[test]
fn a_function_that_was_unknown_costs_an_old_save_nothing() {
    let mut run = saved_with(&exchange("(unknown)", vec!["Rand".into()]));
    assert_eq!(run.prepare_scripts(&watchpost_core::progress::Progress::default()), None);
    assert_eq!(shown(&run, "Built, Ticks > 0"), "7, true");
    assert_eq!(told(&mut run, 3, Topic::Script), ["tick"; 3]);
}

#[test]
fn a_log_that_cannot_be_matched_gives_fresh_scripts_and_says_so() {
    let mut run = saved_with(&exchange("SomethingElse", Vec::new()));
    let before = run.state_hash();
    assert!(
        run.prepare_scripts(&watchpost_core::progress::Progress::default())
            .unwrap()
            .to_string()
            .contains("attached afresh")
    );
    assert_eq!((run.state_hash(), shown(&run, "Ticks").as_str()), (before, "0"));
    assert_eq!(told(&mut run, 3, Topic::Script), ["tick"; 3]);
}

#[test]
fn a_hook_that_meets_such_a_log_runs_all_the_same() {
    let mut run = saved_with(&exchange("SomethingElse", Vec::new()));
    assert_eq!(shown(&run, "Ticks"), "0");
    let start = run.snapshot();
    let events = told(&mut run, 3, Topic::Script);
    assert!(events[0].contains("attached afresh"), "{events:?}");
    assert_eq!(events[1..], ["tick"; 3]);

    let (turn, hash) = (run.turn(), run.state_hash());
    run.restore(&start);
    run.run_to(turn, &mut Log::default());
    assert_eq!((run.state_hash(), shown(&run, "Ticks").as_str()), (hash, "3"));
}
