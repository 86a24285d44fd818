use std::sync::Arc;

use super::*;
use crate::{
    lua::{
        Call, Callee, Script, ScriptError, Value,
        sandbox::{Budget, Follower, Sandbox},
    },
    name::Origin,
    progress::Progress,
};

const FILE: &str = "toll.lua";
const TOLL: &str = "\
Paid, Book = 0, { names = {} }
local visits = 0
local function double(amount)
  return amount * 2
end
function Toll(purse, rounds)
  local price = double(10)
  visits = visits + 1
  if purse >= price then
    Paid = Paid + price
    Book.names[1] = 'Osk'
  else
    error('too poor', 0)
  end
  for round = 1, rounds do
    price = price + 1
  end
  return price
end
function Unused()
  return 1
end";

/// A call of `Toll`, in an interpreter that has only read the file.
#[derive(Debug)]
struct Fresh(Vec<Value>);

impl Rerun for Fresh {
    fn position(&self) -> usize {
        0
    }

    fn rerun(&self, follower: &mut dyn Follower) -> Result<(), ScriptError> {
        let sandbox = Sandbox::bare()?;
        let run = |callee, args| {
            sandbox.call(&Call { callee, args }, Budget::LOAD, &mut |_| Ok(Vec::new()))
        };
        run(Callee::Chunk { name: FILE.into(), text: TOLL.into() }, Vec::new())?;
        _ = sandbox.follow(follower, || run(Callee::Global("Toll".into()), self.0.clone()));
        Ok(())
    }

    fn source(&self, _: &str) -> Option<Script> {
        Some(Script::new(TOLL.as_bytes()))
    }

    fn timeless_calls(&self) -> (&'static str, Value) {
        ("local player = ... local function isPlayer(it) return it == player end", 50.into())
    }
}

fn toll(purse: i32, rounds: i32) -> ScriptCall {
    let arguments = vec![purse.into(), rounds.into()];
    ScriptCall {
        function: "Toll".into(),
        event: None,
        arguments: arguments.clone(),
        returned: Vec::new(),
        error: None,
        effect: None,
        turn: None,
        actors: Vec::new(),
        said: None,
        writes: Vec::new(),
        scripts: Arc::new(Fresh(arguments)),
    }
}

fn line(line: u32) -> Origin {
    Origin { file: FILE.into(), line }
}

fn trace(call: &ScriptCall, aim: &Aim) -> Trace {
    Trace::of(call, aim, &Progress::default()).unwrap()
}

#[test]
fn a_trace_has_each_line_with_what_it_set_and_the_call_with_what_it_wrote() {
    let trace = trace(&toll(50, 0), &Aim::Step(0));
    let lines: Vec<_> = trace.steps.iter().map(|step| step.at.line).collect();
    assert_eq!(lines, [7, 4, 8, 9, 10, 11, 15, 18]);
    let set = |step: usize| {
        trace.steps[step]
            .set
            .iter()
            .map(|it| format!("{} = {}", it.name, it.value))
            .collect::<Vec<_>>()
    };
    assert_eq!([set(0), set(2), set(4)].concat(), ["price = 20", "visits = 1", "Paid = 20"]);
    let writes: Vec<_> = trace
        .writes
        .iter()
        .map(|write| format!("{} {} {}", write.name, write.old, write.new))
        .collect();
    assert_eq!(writes, ["Book.names[1] nil \"Osk\"", "Paid 0 20", "toll.lua:visits 0 1"]);
}

#[test]
fn stepping_goes_over_and_out_in_both_directions_with_or_without_the_kept_steps() {
    let call = toll(50, 0);
    let whole = trace(&call, &Aim::Step(0));
    let outer = whole.steps[0].depth;
    for (aim, wanted) in [
        (Aim::After { step: 0, depth: outer }, 2),
        (Aim::Before { step: 2, depth: outer }, 0),
        (Aim::Before { step: 2, depth: usize::MAX }, 1),
    ] {
        assert_eq!(
            (whole.resolve(&aim), trace(&call, &aim).aimed),
            (Some(wanted), Some(wanted)),
            "{aim:?}"
        );
    }
    let frames = Trace::frames(&call, 1).unwrap();
    let stack: Vec<_> =
        frames.iter().map(|frame| (frame.at.line, frame.locals[0].name.as_str())).collect();
    assert_eq!(
        (stack, frames[0].function.as_deref()),
        (vec![(4, "amount"), (7, "purse")], Some("double"))
    );
}

#[test]
fn a_call_of_millions_of_lines_keeps_only_those_around_the_aim() {
    let trace = trace(&toll(50, 1_000_000), &Aim::Last(None));
    assert!(trace.length > 2_000_000 && trace.steps.len() <= Trace::MOST_STEPS);
    assert_eq!(trace.ran[FILE][&16], 1_000_000);
    let last = trace.step(trace.aimed.unwrap()).unwrap();
    assert_eq!((last.at.line, &last.read[0].value), (18, &1_000_020.into()));
}

#[test]
fn each_trigger_fires_only_for_a_call_that_does_it_and_leads_to_the_line() {
    let at = |number, condition: &str| Trigger::Line {
        at: line(number),
        condition: condition.to_owned(),
    };
    let reached = |trigger: Trigger, call: &ScriptCall| {
        let aim = trigger.test(call, &Progress::default())?.aim;
        let trace = trace(call, &aim);
        Some(trace.step(trace.aimed?)?.at.line)
    };
    let (rich, poor) = (toll(50, 3), toll(5, 3));
    assert_eq!([reached(at(10, ""), &rich), reached(at(10, ""), &poor)], [Some(10), None]);
    assert_eq!(
        [reached(at(16, "round == 3 and Paid > 0"), &rich), reached(at(16, "round == 4"), &rich)],
        [Some(16), None]
    );
    assert_eq!(
        [reached(at(9, "isPlayer(purse)"), &rich), reached(at(9, "isPlayer(purse)"), &poor)],
        [Some(9), None]
    );
    for (name, wanted) in [
        ("Paid", Some(10)),
        ("Book", Some(11)),
        ("Book.names[1]", Some(11)),
        ("Book.other", None),
        ("toll.lua:visits", Some(8)),
    ] {
        assert_eq!(reached(Trigger::Change(name.into()), &rich), wanted, "{name}");
    }
    assert_eq!(reached(Trigger::Change("Paid".into()), &poor), None);
}

#[test]
fn a_condition_that_cannot_be_worked_out_stops_the_run_and_says_why() {
    let why = |condition: &str| {
        let trigger = Trigger::Line { at: line(9), condition: condition.to_owned() };
        trigger.test(&toll(50, 0), &Progress::default()).unwrap().text.to_string()
    };
    insta::assert_snapshot!(
        ["Unused()", "price.x", "price >", "(function() while true do end end)()"]
            .map(why)
            .join("\n")
    );
}

#[test]
fn coverage_counts_statements_and_names_the_functions_that_never_ran() {
    let mut coverage = Coverage::default();
    coverage.follow([toll(50, 0), toll(60, 0)]).unwrap();
    let file = coverage.of_file(FILE, &Script::new(TOLL.as_bytes()));
    let missed: Vec<_> =
        file.lines().into_iter().filter(|&(_, runs)| runs == 0).map(|(line, _)| line).collect();
    assert_eq!(missed, [1, 2, 13, 16, 21]);
    let functions: Vec<_> =
        file.functions.iter().map(|function| (function.name.as_str(), function.runs > 0)).collect();
    assert_eq!(functions, [("double", true), ("Toll", true), ("Unused", false)]);
}

#[test]
fn a_line_is_followed_over_an_edit() {
    let (old, new) = ("a\nb\nc\nd\ne", "new\n  a\nB\nc\ne");
    assert_eq!(
        [1, 2, 3, 4, 5].map(|line| moved_line(old, new, line)),
        [Some(2), Some(3), Some(4), None, Some(5)]
    );
}
