//! What is parsed, what is refused, and which names come out as global.

use proptest::prelude::*;

use super::{limits::MOST_LEVELS, *};
use crate::lua::Script;

fn globals(source: &str) -> String {
    let tree = SyntaxTree::parse(source).unwrap_or_else(|error| panic!("{source}: {error}"));
    tree.global_reads().map(|read| read.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_read_of_a_global_has_its_line_and_its_usage() {
    use Usage::{Called, Indexed, Other};
    let tree =
        SyntaxTree::parse("a = b\nc 'x' d{}\n;(e)(f.g, h:i(), j[k])\nfunction l.m() end").unwrap();
    let reads: Vec<_> =
        tree.global_reads().map(|read| (read.name, read.line, read.usage)).collect();
    let third = [
        ("e", 3, Called),
        ("f", 3, Indexed),
        ("h", 3, Indexed),
        ("j", 3, Indexed),
        ("k", 3, Other),
    ];
    assert_eq!(reads[..3], [("b", 1, Other), ("c", 2, Called), ("d", 2, Called)]);
    assert_eq!(reads[3..8], third);
    assert_eq!(reads[8..], [("l", 4, Indexed)]);
}

#[test]
fn a_local_hides_a_global_only_within_its_scope() {
    for (source, expected) in [
        ("local a = 1 + a return a", "a"),
        ("local f = function() return f end", "f"),
        ("local function f() return f end", ""),
        ("do local a end return a", "a"),
        ("local a do local a end return a", ""),
        ("if x then local a elseif a then local b else return b end", "x a b"),
        ("repeat local a until a return b", "b"),
        ("repeat local a until true return a", "a"),
        ("for i = i, 2 do i() end", "i"),
        ("for k, v in v do k(v) end k()", "v k"),
        ("function t:m(a, ...) return self, a end", "t"),
        ("function t.m() return self end", "t self"),
        ("return { a = b, [c] = d.e }", "b c d"),
        ("goto a ::a::", ""),
    ] {
        assert_eq!(globals(source), expected, "{source}");
    }
}

#[test]
fn all_of_luajit_s_syntax_is_read() {
    for (source, expected) in [
        ("return 0x1.8p1, 1LL, 0xFFULL, 2i, 0b11, 1e-3, .5, a", "a"),
        ("local goto = t.goto goto = goto(a) t.goto = b", "t a t b"),
        ("return café, cafè", "café cafè"),
        ("\u{FEFF}#!lua x\ra()\x0C-- `b`\rc()", "a c"),
        ("a('x\\\r\ny', 'x\\z\r\n\r\n  y') -- \\z\n\nb()", "a b"),
        ("a--[==[ ]] ]==][[b]];c\n:d\n{};", "a c"),
        ("while a do break; end return;", "a"),
        ("", ""),
    ] {
        assert_eq!(globals(source), expected, "{source}");
    }
}

#[test]
fn spans_and_lines_are_those_of_the_file() {
    let script = Script::new(&b"\xEF\xBB\xBF-- \xE9\r\nf(\r  '\xE9', --[[ \n ]] t[1])"[..]);
    let tree = script.syntax().unwrap();
    let call = tree.nodes().find_map(Node::as_call).unwrap();
    let arguments: Vec<_> = call.arguments.children().map(|it| (it.line(), it.bytes())).collect();
    assert_eq!((call.line(), arguments), (2, vec![(3, &b"'\xE9'"[..]), (4, b"t[1]")]));
    assert_eq!(tree.comments_in(call.node.span()).len(), 1);
    assert!(std::ptr::eq(tree, script.clone().syntax().unwrap()));
}

#[test]
fn strings_are_found_in_text_that_does_not_parse() {
    let line = r#"end, ` "a\65\x41\u{E9}\n\"\z  b" .. [=[]]]=] t['c'] 'open -- "d""#;
    let values: Vec<_> = string_literals(line).map(|value| value.to_string()).collect();
    assert_eq!(values, ["aAAé\n\"b", "]]", "c"]);
    assert_eq!(string_literals("[[\r\na\r\nb]] -- 'c'").collect::<Vec<_>>(), ["a\nb".into()]);
}

#[test]
fn asking_whether_a_name_is_set_is_told_from_using_it() {
    let tests = |source| SyntaxTree::parse(source).unwrap().tests_on(1, "Seen");
    for source in [
        "n = (Seen or 0) + 1",
        "if not Seen then end",
        "if (Seen) then end",
        "x = nil ~= Seen",
        "if AI.Seen\nthen end",
        "x = type(Seen)",
    ] {
        assert!(tests(source), "{source}");
    }
    for source in [
        "a:LearnSkill(Seen, 4)",
        "if (kind == Seen) then end",
        "if Seen.x then end",
        "x = 1 + Seen or 2",
        "local x = Seen -- or not",
        "x = Seen\nif Seen then end",
    ] {
        assert!(!tests(source), "{source}");
    }
}

#[test]
fn an_error_has_its_line() {
    for source in ["a()\nb = = 1", "a()\n`b`", "a()\nb = 'c", "a()\nend", "a(\n"] {
        assert_eq!(SyntaxTree::parse(source).unwrap_err().line, 2, "{source}");
    }
}

#[test]
fn deep_code_is_parsed_up_to_the_limit_and_refused_beyond_it() {
    for (open, close) in [
        ("(", ")"),
        ("{", "}"),
        ("f(", ")"),
        ("a[", "]"),
        ("function() return ", " end"),
        ("not ", ""),
        ("1 + ", ""),
        ("a .. ", ""),
        ("f() ^ ", ""),
    ] {
        let nested = |depth| format!("return {}1{}", open.repeat(depth), close.repeat(depth));
        assert!(SyntaxTree::parse(&nested(MOST_LEVELS - 1)).is_ok(), "{open}");
        let error = SyntaxTree::parse(&nested(100_000)).unwrap_err();
        assert!(error.message.contains("levels deep"), "{open}: {error}");
    }
    let blocks = "if a then ".repeat(MOST_LEVELS) + &"end ".repeat(MOST_LEVELS);
    assert!(SyntaxTree::parse(&blocks).is_ok());
}

#[test]
fn a_long_flat_script_is_parsed_unless_it_is_huge() {
    assert_eq!(globals(&format!("a{}()", ".b".repeat(100_000))), "a");
    assert_eq!(globals(&format!("local a {}", "a = a + 1 a(-1) ".repeat(2000))), "");
    let error = SyntaxTree::parse(&"\n".repeat(2 << 20)).unwrap_err();
    assert!(error.message.contains("tokens"), "{error}");
}

proptest! {
    #[test]
    fn any_run_of_tokens_gives_an_error_of_syntax_or_a_sound_tree(
        words in prop::collection::vec(prop::sample::select(
            "a b 1 's' ( ) { } [ ] , ; = . : :: + .. not ... local function end if then else \
             elseif do for in while repeat until return break goto --[[]] ` \\ é"
                .split(' ').collect::<Vec<_>>()
        ), 0..8)
    ) {
        match SyntaxTree::parse(&words.join(" ")) {
            Ok(tree) => prop_assert!(tree.nodes().map(|node| node.span().end).is_sorted()),
            Err(error) => prop_assert_ne!(error.message, "the parser failed"),
        }
    }
}
