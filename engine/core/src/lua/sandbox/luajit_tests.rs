//! The sandbox beside an untouched `LuaJIT`, on each line of `snippets.txt`.

use mlua::{Lua, LuaOptions, LuaString, StdLib};

use super::*;

/// A snippet with one of these in it differs on purpose, or needs a game.
const EXCEPTIONS: [&str; 6] = [
    // LuaJIT's order of keys differs from run to run, and ours is fixed.
    "pairs({a=1,b=2,c=3",
    "t[10]=1 t[0]=1",
    // This error has a line here, and none there after a tail call.
    "gsub('(b)','%2')",
    // A game supplies these.
    "math.random",
    "dofile",
    "loadfile",
];

/// A script of one line, which gives all that `snippet` returns or throws as one string.
fn reporting(snippet: &str) -> String {
    format!(
        "local chunk, problem = loadstring([==[{}]==], '@snippet.lua') if not chunk then return problem end \
         local function report(...) local text = '' for index = 1, select('#', ...) do \
         local value = select(index, ...) local kind = type(value) \
         text = text .. kind .. ' ' .. ((kind == 'table' or kind == 'function') and '' or tostring(value)) .. '; ' \
         end return text end return report(pcall(chunk))",
        snippet.replace("tostring\\n", "tostring\n")
    )
}

#[test]
fn each_snippet_gives_what_luajit_gives() {
    let mut differing = Vec::new();
    let snippets = include_str!("snippets.txt").lines();
    for snippet in snippets.filter(|line| !EXCEPTIONS.iter().any(|word| line.contains(word))) {
        let code = reporting(snippet);
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH;
        let plain = Lua::new_with(libraries, LuaOptions::new()).unwrap();
        let theirs: LuaString = plain.load(&code).set_name("@snippet.lua").eval().unwrap();
        let theirs = Value::string(&theirs.as_bytes());
        let ours = Sandbox::evaluate("snippet.lua", &code);
        if ours != Ok(vec![theirs.clone()]) {
            differing.push(format!("{snippet}\n  LuaJIT: {theirs}\n  ours: {ours:?}"));
        }
    }
    assert!(differing.is_empty(), "{}", differing.join("\n"));
}
