use std::collections::BTreeSet;

use insta::assert_snapshot;
use proptest::prelude::*;

use super::*;

const FEW_STEPS: Budget = Budget { steps: 1000, ..Budget::HOOK };

pub(super) fn shown(code: &str) -> String {
    let values = Sandbox::evaluate("test.lua", code).unwrap();
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

pub(super) fn typed(code: &str) -> Call {
    Call { callee: Callee::Typed(code.into()), args: Vec::new() }
}

pub(super) fn run(sandbox: &Sandbox, code: &str) -> Returned {
    sandbox.call(&typed(code), Budget::HOOK, &mut |_| Ok(Vec::new()))
}

/// The error of `code`, which must name its second line.
fn failure(code: &str) -> ScriptError {
    let sandbox = Sandbox::bare().unwrap();
    let error = run(&sandbox, &format!("local first\n{code}\nlocal last")).unwrap_err();
    // Whatever stopped that call, the next is metered too.
    let counted = sandbox.call(&typed("for _ = 1, 1e5 do end"), FEW_STEPS, &mut |_| Ok(Vec::new()));
    assert!(counted.unwrap_err().is_limit, "{code}");
    assert_eq!(error.origin.as_ref().map(|origin| origin.line), Some(2), "{code}: {error}");
    error
}

#[test]
fn nothing_reaches_outside() {
    for name in ["os", "io", "debug", "package", "require", "loadfile", "ffi", "jit"] {
        assert_eq!(shown(&format!("return {name}, rawget(_G, '{name}')")), "nil, nil");
        assert_eq!(
            failure(&format!("{name}.x()")).message,
            format!("`{name}` is not available to scripts")
        );
    }
    assert_eq!(shown("return string.dump, math.random, (loadstring('\\27Lua'))"), "nil, nil, nil");
    assert_eq!(shown("return loadstring('return 1 + 1')()"), "2");
    assert_eq!(shown("return (load('\\27LJ', 'x', 'b')), 1LL + 2, ffi"), "nil, nil, nil");
    assert!(failure("string.format('%p', 'text')").message.contains("address"));
}

#[test]
fn no_script_can_reach_the_debug_library_or_the_native_one() {
    let search = "local seen, found = {}, {}
        local function visit(value)
          if value == nil or value ~= value or seen[value] then return end
          seen[value] = true
          visit(getmetatable(value))
          if type(value) == 'function' then visit(getfenv(value)) end
          if type(value) ~= 'table' then return end
          for key, item in pairs(value) do found[key] = true visit(key) visit(item) end
        end
        visit(_G) visit('') visit(newproxy(true)) visit(select(2, pcall(string.find, 'a', '[')))
        pcall(function() for level = 0, 9 do visit(getfenv(level)) end end)
        return found.gmatch, found.getupvalue, found.getregistry, found.bind, found.dump";
    assert_eq!(shown(search), "true, nil, nil, nil, nil");
}

#[test]
fn a_finalizer_never_runs() {
    let code = "getmetatable(newproxy(true)).__gc = function() while true do end end
                local text = ('x'):rep(1e6) for i = 1, 40 do local garbage = text .. i end
                kept = newproxy(true) getmetatable(kept).__gc = function() while true do end end
                return type(kept)";
    assert_eq!(shown(code), "\"userdata\"");
}

#[test]
fn a_request_in_a_tail_call_has_its_own_line() {
    let api = HostApi { setup: "Ask = (...).bind('Ask')", ..HostApi::default() };
    let code = "local function helper()\nreturn Ask(1)\nend\nhelper()\nAsk(helper())\nreturn Ask()";
    let mut lines = Vec::new();
    let mut host = |request: Request| {
        lines.push(request.origin.unwrap().line);
        Ok(Vec::new())
    };
    Sandbox::new(api, &Value::Nil).unwrap().call(&typed(code), Budget::HOOK, &mut host).unwrap();
    assert_eq!(lines, [2, 2, 5, 6]);
}

#[test]
fn a_failed_allocation_has_its_line() {
    let doubling = "local s = 'x' while true do s = s .. s end";
    for code in [doubling.to_owned(), format!("pcall(function() {doubling} end)")] {
        let error = failure(&code);
        assert!(error.is_limit && error.message.ends_with("of memory"), "{error}");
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
        ("local function f() return 1 + f() end f()", "recursion"),
        ("local function f() table.sort({1, 2}, f) end pcall(f)", "recursion"),
        ("local function f() coroutine.resume(coroutine.create(f)) end f()", "recursion"),
        ("local function f() coroutine.wrap(f)() end f()", "recursion"),
        (
            "local t = setmetatable({}, {__tostring = function(t) return ('%s'):format(t) .. '' end}) tostring(t)",
            "recursion",
        ),
        (
            "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
            "endless loop",
        ),
        ("load(function() return ' ' end)", "endless loop"),
        ("table.move({}, 1, 2 ^ 30, 2)", "endless loop"),
        (
            "error(setmetatable({}, {__tostring = function() while true do end end}))",
            "endless loop",
        ),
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
    assert_snapshot!(
        failure("table.insert({}, -2 ^ 31, 1)").message,
        @"bad argument #2 to 'insert' (position out of bounds)"
    );
    assert_eq!(shown("return string.rep('', 2 ^ 40)"), "\"\"");
    for range in ["0, 2 ^ 31 - 1", "-2 ^ 31, 0", "1, 1e6", "0 / 0, 1"] {
        assert_eq!(
            failure(&format!("unpack({{}}, {range})")).message,
            "too many results to unpack"
        );
    }
    assert_eq!(shown("return select('#', unpack({}, 2, 0)), unpack({1, 2, 3}, 2)"), "0, 2, 3");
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
fn keys_that_look_alike_have_an_order_that_no_address_decides() {
    // Garbage of many sizes shifts the addresses from one run to the next.
    let orders = |code: &str| -> BTreeSet<String> {
        let order = |shift| {
            shown(&format!(
                "local junk = {{}} for i = 1, {shift} * 7 do junk[i] = {{ i }} end junk = nil
                 local set, order = {{}}, '' {code} return order"
            ))
        };
        (0..12).map(order).collect()
    };
    for (code, expected) in [
        (
            "local list = {} for i = 1, 5 do list[i] = {} set[list[i]] = true end
             for key in pairs(set) do for i = 1, 5 do if list[i] == key then order = order .. i end end end",
            "12345",
        ),
        (
            "local b, a = {}, {} set[a], set[b] = 1, 1
             for key in pairs(set) do order = order .. (key == a and 'a' or 'b') end",
            "ba",
        ),
        (
            "local marked = {} for i = 1, 4 do local key = {} set[key], marked[key] = true, i > 2 and i or nil end
             for key in pairs(set) do order = order .. (marked[key] or '-') end",
            "--34",
        ),
        (
            "for i = 3, 1, -1 do set[function() return i end] = true end
             for key in pairs(set) do order = order .. key() end",
            "123",
        ),
        (
            "for i = 1, 3 do set[{ n = i }] = true end
             for _ = 1, 2 do for key in pairs(set) do order = order .. key.n key.n = 9 - key.n end end",
            "123876",
        ),
    ] {
        assert_eq!(orders(code), [format!("\"{expected}\"")].into(), "{code}");
    }
    let partners = "local set = {} for _ = 1, 2 do local a = {} local b = { a } a[1] = b set[a], set[b] = 1, 1 end next(set)";
    assert!(failure(partners).message.contains("look alike"));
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
