//! What is finite and small runs to its end, however it is written.

use std::time::Duration;

use super::{
    tests::{shown, typed},
    *,
};

const NO_STEP_LIMIT: Budget =
    Budget { steps: u64::MAX, processor_time: Duration::from_millis(50), ..Budget::LOAD };

fn sandbox_with_work() -> Sandbox {
    let api = HostApi {
        setup: "Work = (...).bind('Work')",
        credited_by_name: &["Work"],
        ..HostApi::default()
    };
    Sandbox::new(api, &Value::Nil).unwrap()
}

fn steps_of(code: &str) -> u64 {
    let sandbox = sandbox_with_work();
    sandbox.call(&typed(code), Budget::LOAD, &mut |_| Ok(Vec::new())).unwrap();
    Budget::LOAD.steps - Meter::of(&sandbox.lua).left
}

#[test]
fn a_call_costs_no_more_for_being_in_a_long_file() {
    let [short, long] = [100, 1000].map(|lines| steps_of(&"Work('guard')\n".repeat(lines)));
    assert!(long <= 11 * short, "{short} and {long}");
}

#[test]
fn emptying_a_table_by_next_costs_a_step_for_each_key_passed() {
    let steps = steps_of(
        "local t = {} for i = 1, 400 do t['k' .. i] = i end
         local k = next(t) while k do t[k] = nil k = next(t) end",
    );
    assert!(steps < 400 * 400, "{steps}");
}

#[test]
fn next_keeps_the_order_of_pairs_while_keys_come_and_go() {
    let table = "local t, seen = {b = 4, a = 3, [2.5] = 2, [-1] = 1, [true] = 6, [false] = 5, [{}] = 7}, '' ";
    for walk in [
        "for _, v in pairs(t) do seen = seen .. v end",
        "while next(t) ~= nil do local k, v = next(t) seen = seen .. v t[k] = nil end",
        "for k, v in next, t do seen = seen .. v t[k] = nil next(t) end",
        "for _ in next, t do end t.a = nil t.aa = 3 for _, v in next, t do seen = seen .. v end",
    ] {
        assert_eq!(shown(&format!("{table} {walk} return seen")), "\"1234567\"", "{walk}");
    }
    assert!(shown("return pcall(next, {1}, 'absent')").contains("invalid key"));
}

#[test]
fn garbage_is_not_held_against_a_script() {
    // The second waits until lines are no longer followed one by one.
    for wait in ["", "for _ = 1, 2e6 do end"] {
        let code = format!(
            "local text = ('x'):rep(6e6) {wait} for i = 1, 60 do local copy = text .. i end return #text"
        );
        assert_eq!(shown(&code), "6000000");
    }
}

#[test]
fn work_that_steps_do_not_show_is_still_stopped() {
    let call = typed("local text = ('x'):rep(1e6) while true do local copy = text .. 'y' end");
    let error =
        sandbox_with_work().call(&call, NO_STEP_LIMIT, &mut |_| Ok(Vec::new())).unwrap_err();
    assert!(error.is_limit && error.message.contains("processor time"), "{error}");
}

#[test]
fn neither_waiting_nor_an_untimed_request_counts_as_a_script_s_time() {
    let too_long = 2 * NO_STEP_LIMIT.processor_time;
    let finishes = |sandbox: Sandbox, work: &dyn Fn()| {
        let mut host = |_| {
            work();
            Ok(Vec::new())
        };
        // The clock starts only once a call has proved not to be short.
        let call = typed("for _ = 1, 2 do Work() for _ = 1, 3000 do end end");
        sandbox.call(&call, NO_STEP_LIMIT, &mut host).is_ok()
    };
    let compute = || {
        let end = thread_time() + too_long;
        while thread_time() < end {}
    };
    assert!(finishes(sandbox_with_work(), &|| std::thread::sleep(too_long)));
    assert!(finishes(sandbox_with_work().with_untimed(&["Work"]), &compute));
    assert!(!finishes(sandbox_with_work(), &compute));
}
