use std::fmt::Write as _;

use proptest::prelude::*;

use crate::lua::{Value, sandbox::Sandbox};

#[track_caller]
fn shown(code: &str) -> String {
    let values = Sandbox::evaluate("test.lua", code).unwrap();
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn failure(code: &str) -> String {
    Sandbox::evaluate("test.lua", code).unwrap_err().to_string()
}

#[test]
fn goto_continues_breaks_out_and_goes_back() {
    for (code, expected) in [
        (
            "for i = 1, 6 do if i == 2 then goto continue end local j = i if j == 5 then break end s = s .. j ::continue:: end",
            "134",
        ),
        (
            "for i = 1, 3 do for j = 1, 3 do if i * j == 4 then goto done end s = s .. j end end s = 'no' ::done::",
            "1231",
        ),
        ("local i = 0 ::top:: i = i + 1 s = s .. i if i < 3 then goto top end", "123"),
        (
            "local i = 0 goto test ::top:: s = s .. i ::test:: i = i + 1 if i < 3 then goto top end",
            "12",
        ),
        (
            "local i = 0 repeat i = i + 1 if i == 2 then goto skip end s = s .. i ::skip:: until i == 3 s = s .. '.'",
            "13.",
        ),
        (
            "local i = 0 repeat ::redo:: i = i + 1 local j = i if j % 2 == 1 then goto redo end s = s .. j until j > 3 and s",
            "24",
        ),
        (
            "do if s == 'x' then goto done end local i = 0 ::top:: i = i + 1 s = s .. i if i < 2 then goto top end ::done::; end",
            "12",
        ),
        (
            "local f, i = {}, 0 ::top:: local j = i i = i + 1 f[i] = function() goto a ::a:: return j end if i < 2 then goto top end s = f[1]() .. f[2]()",
            "01",
        ),
        (
            "local t, goto = { goto = 1 }, 2 s = t.goto .. goto s = s .. 'goto x' -- ::y::",
            "12goto x",
        ),
    ] {
        assert_eq!(
            shown(&format!("local s = '' {code}\nreturn s")),
            format!("\"{expected}\""),
            "{code}"
        );
    }
}

#[test]
fn escapes_numbers_and_brackets_read_as_in_luajit() {
    assert_eq!(
        shown(r#"return "\x41\x421", '\u{e9}' == 'é', "\6\z  5" == "\006" .. 5, "\\x41""#),
        shown(r"return 'AB1', true, true, [[\x41]]")
    );
    assert_eq!(
        shown("return 0b101, 0x1.8p1, 0xA.8, 0x1p-2, 0xe+1, 1e+1, 1 .. 2"),
        "5, 3, 10.5, 0.25, 15, 10, \"12\""
    );
    assert_eq!(shown("--[[ t[[ ]] return [[a[[b]=]]"), "\"a[[b]=\"");
}

#[test]
fn the_library_takes_luajits_arguments() {
    assert_eq!(
        shown("return ('%s %% %d %-4s|%s'):format(true, 7, nil, {})"),
        "\"true % 7 nil |table: #1\""
    );
    assert_eq!(
        shown("return ('ab'):rep(3, ','), (''):rep(2, '-'), ('x'):rep(0, '-')"),
        r#""ab,ab,ab", "-", """#
    );
    assert_eq!(shown("return xpcall(function(a, b) return a + b end, print, 1, 2)"), "true, 3");
    assert_eq!(shown("return (' a! '):match('%g+'), (('a b'):gsub('%G', '_'))"), r#""a!", "a_b""#);
    assert_eq!(shown("return unpack(table.move({1, 2, 3}, 1, 3, 2))"), "1, 1, 2, 3");
    assert_eq!(shown("return math.log(4, 2), math.log(1)"), "2, 0");
    assert!(failure("string.rep('', 2 ^ 40, 'x')").contains("memory"));
    assert!(failure("string.format('%s')").contains("no value"));
}

#[test]
fn every_error_keeps_its_line() {
    for (code, message) in [
        ("goto\na ::\na:: local s = 'a\\z\n  b'\nerror('here')", "5: here"),
        ("\ngoto nowhere", "2: undefined label 'nowhere'"),
        ("::a::\nlocal f = function() goto a end", "2: undefined label 'a'"),
        ("::a::\n::a::", "2: duplicate label 'a'"),
        ("\ngoto a local x ::a:: print(x)", "2: <goto a> jumps into the scope of local 'x'"),
        ("::a::\nbreak", "2: no loop to break"),
        ("\n::a:: goto a", "2: the script was stopped"),
        ("\nx = '\\q'", "2: invalid escape sequence at `\\q`"),
        ("\nx = '\\x4'", "2: invalid escape sequence at `\\x`"),
        ("\nx = 1ULL", "2: `1ULL` needs LuaJIT's FFI"),
        ("\nlocal café", "2: Watchpost allows only ASCII in names"),
    ] {
        let error = failure(code);
        assert!(error.starts_with(&format!("test.lua:{message}")), "{code}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Each step writes its number, and while there is fuel may jump to another from inside loops.
    #[test]
    fn any_tangle_of_jumps_takes_the_steps_that_it_says(
        steps in proptest::collection::vec((proptest::option::of(0..7_usize), 0..4_usize), 6),
    ) {
        let mut code = "local trail, fuel = '', 9 do ".to_owned();
        for (index, &(target, nesting)) in steps.iter().enumerate() {
            let (open, close) = [
                ("", ""),
                ("for _ = 1, 1 do", "end"),
                ("repeat while true do", "break end until true"),
                ("for _ = 1, 2 do goto inner ::inner::", "break ::last:: end"),
            ][nesting];
            let jump = target.map(|target| format!("if fuel > 0 then fuel = fuel - 1 goto s{target} end"));
            writeln!(code, "::s{index}:: trail = trail .. {index} {open} {} {close}", jump.unwrap_or_default())?;
        }
        let mut trail = String::new();
        let mut jumps_left = 0..9;
        let mut index = 0;
        while let Some(&(target, _)) = steps.get(index) {
            write!(trail, "{index}")?;
            index = target.filter(|_| jumps_left.next().is_some()).unwrap_or(index + 1);
        }
        prop_assert_eq!(shown(&format!("{code} ::s6:: end return trail")), format!("\"{trail}\""));
    }

    #[test]
    fn broken_source_never_panics(
        words in proptest::collection::vec(proptest::sample::select(&[
            "goto a", "::a::", "::", "goto", "do", "end", "if", "then", "else", "repeat", "until", "while", "function",
            ")", "local", "break", ";", "'", "\\", "\\z", "\\u{", "[[", "]]", "--", "0x", ".", "é", "\n", " ", " ", " ",
        ][..]), 0..24),
    ) {
        let source = words.concat();
        if let Ok(rewritten) = super::to_lua_51(&source) {
            prop_assert_eq!(rewritten.matches('\n').count(), source.matches('\n').count());
        }
    }
}
