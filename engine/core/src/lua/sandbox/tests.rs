use proptest::prelude::*;

use super::*;

pub(super) fn shown(code: &str) -> String {
    let values = Sandbox::evaluate("test.lua", code).unwrap();
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

fn run(sandbox: &Sandbox, code: &str) -> Outcome {
    let call = Call { callee: Callee::Typed(code.into()), args: Vec::new() };
    sandbox.call(&call, Budget::HOOK, &mut |_| Ok(Vec::new()))
}

/// The error of `code`, which must name its second line.
fn failure(code: &str) -> ScriptError {
    let error = run(
        &Sandbox::new(HostApi { setup: "", ..HostApi::default() }, &Value::Nil).unwrap(),
        &format!("local first\n{code}\nlocal last"),
    )
    .unwrap_err();
    assert_eq!(error.origin.as_ref().map(|origin| origin.line), Some(2), "{code}: {error}");
    error
}

#[test]
fn nothing_reaches_outside() {
    for name in [
        "os",
        "io",
        "debug",
        "package",
        "require",
        "load",
        "loadfile",
        "collectgarbage",
        "newproxy",
        "getfenv",
        "coroutine",
    ] {
        assert_eq!(shown(&format!("return {name}, rawget(_G, '{name}')")), "nil, nil");
        assert_eq!(
            failure(&format!("{name}.x()")).message,
            format!("`{name}` is not available to scripts")
        );
    }
    assert_eq!(shown("return string.dump, math.random, (loadstring('\\27Lua'))"), "nil, nil, nil");
    assert_eq!(shown("return loadstring('return 1 + 1')()"), "2");
}

#[test]
fn a_failed_allocation_has_its_line_in_a_load_and_one_before_it_in_a_hook() {
    let doubling = "local s = 'x' while true do s = s .. s end";
    for code in [doubling.to_owned(), format!("pcall(function() {doubling} end)")] {
        let code = format!("local first\n{code}\nlocal last");
        let line = |error: &ScriptError| error.origin.as_ref().unwrap().line;
        let loading = Sandbox::evaluate("test.lua", &code).unwrap_err();
        assert!(loading.message.ends_with("of memory") && line(&loading) == 2, "{loading}");

        let sandbox = Sandbox::new(HostApi::default(), &Value::Nil).unwrap();
        let hook = run(&sandbox, &code).unwrap_err();
        assert!(
            hook.is_limit && hook.message.ends_with("soon after it") && line(&hook) <= 2,
            "{hook}"
        );
    }
}

#[test]
fn every_limit_ends_in_an_error_with_a_line() {
    for (code, cause) in [
        ("while true do end", "endless loop"),
        ("while true do pcall(function() while true do end end) end", "endless loop"),
        (
            "xpcall(function() while true do end end, function() while true do end end)",
            "endless loop",
        ),
        ("local function f() return f() end f()", "endless loop"),
        ("local function f() return 1 + f() end pcall(f)", "recursion"),
        ("local function f() string.gsub('a', 'a', f) end f()", "recursion"),
        (
            "local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}) t = t.x",
            "recursion",
        ),
        ("local t, s = {}, ('x'):rep(1e5) for i = 1, 1e9 do t[i] = s .. i end", "memory"),
        ("string.rep('x', 2 ^ 40)", "memory"),
        ("string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')", "endless loop"),
    ] {
        let error = failure(code);
        assert!(error.is_limit && error.message.contains(cause), "{code}: {error}");
    }
    assert!(
        failure("string.find(('a'):rep(1e5), ('a?'):rep(1e5))").message.contains("too complex")
    );
    assert!(failure("table.insert({}, -2 ^ 31, 1)").message.contains("out of bounds"));
    assert_eq!(shown("return string.rep('', 2 ^ 40)"), "\"\"");
    for range in ["0, 2 ^ 31 - 1", "-2 ^ 31, 0", "1, 1e6", "0 / 0, 1"] {
        assert_eq!(
            failure(&format!("unpack({{}}, {range})")).message,
            "too many results to unpack"
        );
    }
    assert_eq!(shown("return select('#', unpack({}, 2 ^ 31, 0)), unpack({1, 2, 3}, 2)"), "0, 2, 3");
}

#[test]
fn an_error_in_the_library_names_the_line_that_called_it() {
    for call in ["pairs(nothing())", "table.insert(nothing(), 1)", "error({ nothing() })"] {
        let code = format!("function nothing() end\nfor i = 1, 1e5 do\nx = i\nend\n{call}\nx = 0");
        let error = Sandbox::evaluate("test.lua", &code).unwrap_err();
        assert_eq!(error.origin.map(|origin| origin.line), Some(5), "{call}");
    }
}

#[test]
fn ordinary_errors_have_a_line_and_can_be_caught() {
    for code in [
        "error('no')",
        "error({})",
        "error()",
        "local x = nil + 1",
        "pairs(nil)",
        "x = = 1",
        "('x'):find('[')",
    ] {
        assert!(!failure(&format!("do {code} end")).is_limit, "{code}");
    }
    assert_eq!(shown("return pcall(error, 'no', 0)"), "false, \"no\"");
    assert_eq!(
        shown("return xpcall(function() error({code = 7}) end, function(e) return e.code end)"),
        "false, 7"
    );
}

#[test]
fn an_odd_pattern_is_an_error_only_where_lua_makes_it_one() {
    assert_eq!(shown("return ('f(x)'):find(')')"), "4, 4");
    assert_eq!(shown("return ('ab'):match('()%1')"), "nil");
    assert_eq!(shown("return ('ab'):gsub('(a)(b', '%1')"), "\"a\", 1");
    for call in [
        "find('(a')",
        "match('(a')",
        "gmatch('(a')()",
        "gsub('(a', '%1')",
        "gsub('(a', print)",
        "gsub('(a', {})",
    ] {
        assert_eq!(failure(&format!("do ('ab'):{call} end")).message, "unfinished capture");
    }
    assert!(failure("do ('ab'):find('%fa') end").message.contains("missing '['"));
}

#[test]
fn order_and_names_owe_nothing_to_addresses() {
    let walk = "local t = {b = 1, a = 2, [2] = 3, [true] = 4, [{n = 2}] = 5, [{n = 1}] = 6, [1] = 7, [print] = 8}
                local by_pairs, by_next = '', ''
                for _, v in pairs(t) do by_pairs = by_pairs .. v end
                for k, v in next, t do by_next = by_next .. v t[k] = nil end
                return by_pairs, by_next, next(t)";
    assert_eq!(shown(walk), "\"73214865\", \"73214865\", nil");
    assert!(failure("for _ in pairs({[{}] = 1, [{}] = 1}) do end").message.contains("look alike"));
    assert_eq!(
        shown("local t = {} return tostring(t), tostring(print), tostring(t)"),
        r#""table: #1", "function: #2", "table: #1""#
    );
}

#[test]
fn a_weak_table_never_loses_anything() {
    let code = "local mode = {} local t = setmetatable({{}}, mode) mode.__mode = 'v'
                local text = ('x'):rep(1e6) for i = 1, 400 do local garbage = text .. i end
                return #t, mode.__mode";
    assert_eq!(shown(code), "1, \"v\"");
}

#[test]
fn a_watched_call_is_known_to_have_changed_nothing() {
    let sandbox = Sandbox::new(HostApi { setup: "", ..HostApi::default() }, &Value::Nil).unwrap();
    run(
        &sandbox,
        "t = {} local n = 0 function peek() return n + #t end function bump() n = n + 1 end",
    )
    .unwrap();
    for (code, untouched) in [
        ("peek() > 3", true),
        ("bump()", false),
        ("x = 1", false),
        ("table.insert(t, 1)", false),
        ("pcall(bump)", false),
    ] {
        sandbox.watch();
        run(&sandbox, code).unwrap();
        assert_eq!(sandbox.is_untouched(), untouched, "{code}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn patterns_match_as_lua_s_own_do(
        text in "[ab1 ()]{0,8}",
        pattern in proptest::collection::vec(proptest::sample::select(&[
            "a", "b*", ".-", "%d+", "[^a]?", "(%a)", "(.*)", "()", "%b()", "%f[%w]", "^", "$", "[a-b%s]+", "%S", "(a)%1",
        ][..]), 0..4),
    ) {
        let code = format!(
            "local s, p, all = '{text}', '{}', ''
             local function join(ok, ...) return ok and table.concat({{...}}, ',') or 'error' end
             pcall(function() for a, b in s:gmatch(p) do all = all .. a .. (b or '') .. ';' end end)
             return table.concat({{all, join(pcall(s.find, s, p)), join(pcall(s.match, s, p, -3)),
                                   join(pcall(s.gsub, s, p, '<%1%0>')), join(pcall(s.gsub, s, p, {{a = 'x'}}, 2))}}, '|')",
            pattern.concat()
        );
        let expected: String = Lua::new().load(&code).eval().unwrap();
        prop_assert_eq!(Sandbox::evaluate("test.lua", &code).unwrap(), [Value::from(expected.as_str())]);
    }
}
