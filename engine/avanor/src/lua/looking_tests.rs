//! A run is the same whether it is left alone, looked at, rewound, or saved and reopened.

use std::fmt::Write as _;

use watchpost_core::{
    explanation::{Log, Topic},
    hash::StateHash,
    rng::Rng,
    simulation::Simulation,
    wpsave::Stored,
};

use super::tests::{shown, sources, world};
use crate::{AvanorSimulation, sim::Rules};

const TURNS: u64 = 24;

/// Ways to keep state in Lua. Each is the body of a function that makes a source of numbers.
const SOURCES: [&str; 14] = [
    "local n = 0 return function() n = n + 1 return n end",
    "local t = { n = 0 } return function() t.n = t.n + 2 return t.n end",
    "local letters = string.gmatch(('..x.y'):rep(200), '.') return function() return (letters() or ''):byte() or 0 end",
    "local f, t, key = pairs({ a = 1, b = 2, c = 3, 4, 5 }) return function() key = f(t, key) return key and t[key] or 0 end",
    "local f, t, i = ipairs({ 3, 1, 2 }) return function() i = f(t, i or 0) return i or 9 end",
    "local t = setmetatable({}, { __index = function(t, k) rawset(t, k, #t) return k end }) return function() return t[Rand(6) + 1] end",
    "local t, a, b = {}, { __call = function() return 1 end }, { __call = function() return 2 end }
     return function() return setmetatable(t, getmetatable(t) == a and b or a)() end",
    "return coroutine.wrap(function() for n = 1, 1e9 do coroutine.yield(n * n) end end)",
    "local set = {} return function() set[{}] = Rand(3) local n = 0 for _, v in pairs(set) do n = (n * 3 + v) % 1000 end return n end",
    "return function() return tonumber(tostring({}):match('%d+')) end",
    // A table's room shows in its length once it has holes, though nothing that it holds has changed.
    "local t = {} return function() for i = 1, Rand(9) do t[i] = i end for i = 1, 9 do t[i] = nil end
     t[1], t[Rand(8) + 1] = 1, 1 return #t end",
    "local function read() return Level end Level = 0 return function() setfenv(read, { Level = read() + 1 }) return read() end",
    "return function() string.tally = (('').tally or 0) + 1 return string.tally end",
    "local t = {} return function() t[#t + 1] = Rand(5) if #t == 3 then t = { t[2] + t[3] } error('full') end return #t end",
];

/// A script in which timers, a handler and an AI class draw on some of those, and act on the world.
fn generated(rng: &mut Rng) -> String {
    let mut code =
        "Man, Other = Creature('man', 1, 1), Creature('man', 3, 1) Mind = {}\n".to_owned();
    let mut pick = |count: usize| usize::try_from(rng.below(count.try_into().unwrap())).unwrap();
    for index in 0..3 {
        writeln!(code, "local source{index} = (function() {} end)()", SOURCES[pick(SOURCES.len())])
            .unwrap();
    }
    for (hook, answer) in [("Tick", "Again"), ("Handler", "false"), ("Mind.isEnemy", "n % 2 == 0")]
    {
        let action = [
            "print(n)",
            "QuestState:SetFlag('n', n) print(n)",
            "ChangeStats(Man, XStats.DEX, n % 3 - 1)",
        ][pick(3)];
        writeln!(
            code,
            "function {hook}() local n = source{}() {action} return {answer} end",
            pick(3)
        )
        .unwrap();
    }
    code + "CreateTimerEvent('Tick', 2000) SetEventHandler(Man, 'Handler') EnableMoveHandler(Man) SetCreatureAI(Other, 'Mind')"
}

/// Runs turn by turn with `meddle` before each, and gives the events and the last state.
fn course(
    mut run: AvanorSimulation,
    mut meddle: impl FnMut(&mut AvanorSimulation),
) -> (Vec<String>, StateHash) {
    let mut log = Log::default().with_events();
    for _ in 0..TURNS {
        meddle(&mut run);
        run.run_to(run.turn() + 1, &mut log);
    }
    (log.events.iter().map(|event| event.text.to_string()).collect(), run.state_hash())
}

/// What each creature would do next, and what the scripts would say meanwhile.
fn look(run: &AvanorSimulation) -> String {
    let mut log = Log::default().with_events();
    let actions: Vec<_> =
        run.world().living().map(|it| run.preview(it.id.guid, &mut log)).collect();
    let said = log.events.iter().filter(|event| event.topic == Topic::Script);
    format!("{actions:?} {:?} {:?}", said.collect::<Vec<_>>(), run.try_code("Tick()").printed)
}

#[test]
fn no_way_of_watching_a_generated_script_changes_its_run() {
    for seed in 0..24 {
        let rng = &mut Rng::new(seed);
        let (rules, again) = [(Rules::V85, "1"), (Rules::WIKI, "1"), (Rules::V137, "true")]
            [usize::try_from(seed % 3).unwrap()];
        let code = generated(rng);
        let build = || {
            AvanorSimulation::build(&sources(&format!("Again = {again}"), &code), Some(rules), seed)
                .unwrap()
        };
        let plain = course(build(), |_| {});
        assert!(!plain.0.is_empty(), "{code}");

        let looked_at = course(build(), |run| drop(look(run)));
        assert_eq!(looked_at, plain, "{code}");

        let mut past = Vec::new();
        let rewound = course(build(), |run| {
            past.push((run.snapshot(), look(run)));
            if rng.chance(1, 6) {
                let (now, (then, seen)) = (run.turn(), &past[past.len() / 2]);
                run.restore(then);
                // The answer to a question may differ in the length of a table with holes.
                assert!(look(run) == *seen || code.contains("t[Rand(8) + 1]"), "{code}");
                *run = run.fork();
                run.run_to(now, &mut Log::default());
            }
        });
        assert_eq!(rewound, plain, "{code}");

        let reopened = course(build(), |run| {
            if rng.chance(1, 6) {
                *run = Stored::load(run.store()).unwrap();
            }
        });
        assert_eq!(reopened, plain, "{code}");
    }
}

#[test]
fn a_question_about_any_past_turn_is_answered_as_of_that_turn() {
    // The calls are many enough for keyframes to be taken on the way, and the turns for some to be dropped.
    let mut run = world(
        "local ticks = 0 function Ticks() return ticks end
         function Tick() ticks = ticks + 1 for _ = 1, 200 do Rand(2) end return 1 end
         CreateTimerEvent('Tick', 1000)",
    );
    let mut past = Vec::new();
    for _ in 0..120 {
        run.run_to(run.turn() + 1, &mut Log::default());
        past.push((run.snapshot(), shown(&run, "Ticks()")));
    }
    assert_ne!(past[50].1, past[51].1);
    let mut run: AvanorSimulation = run.fork();
    for index in [119, 118, 60, 61, 3, 110, 0, 77] {
        run.restore(&past[index].0);
        assert!(run.try_code("Tick()").changes_something);
        assert_eq!(shown(&run, "Ticks()"), past[index].1);
    }
}
