//! A Lua pattern, a line end and a text. Our matcher must answer as Lua's own does.

use std::sync::LazyLock;

use mlua::{Function, Lua, LuaString};
use watchpost_core::lua::{
    Call, Callee, Value,
    sandbox::{Budget, HostApi, Sandbox},
};

const MATCH_EVERY_WAY: &str = "
    local function join(ok, ...) return ok and table.concat({ ... }, ',') or 'error' end
    local function each(text, pattern)
      local all = ''
      for first, second in text:gmatch(pattern) do all = all .. first .. (second or '') .. ';' end
      return all
    end
    function MatchEveryWay(text, pattern)
      return table.concat({
        join(pcall(string.find, text, pattern)), join(pcall(string.match, text, pattern, -3)),
        join(pcall(string.gsub, text, pattern, '<%1%0>')), join(pcall(each, text, pattern)),
      }, '|')
    end";

/// It is small, since Lua's own matcher is then given the same work and cannot be stopped.
const BUDGET: Budget = Budget { steps: 200_000, ..Budget::HOOK };

static OURS: LazyLock<Sandbox> = LazyLock::new(|| {
    let api = HostApi { setup: MATCH_EVERY_WAY, ..HostApi::default() };
    Sandbox::new(api, &Value::Nil).expect("the sandbox starts")
});

static THEIRS: LazyLock<(Lua, Function)> = LazyLock::new(|| {
    let lua = Lua::new();
    lua.load(MATCH_EVERY_WAY).exec().expect("it compiles");
    let function = lua.globals().get("MatchEveryWay").expect("it is defined");
    (lua, function)
});

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let seeds =
        ["^(%a+)%s*=%s*(.-)$\nname = orc", "%b()()\nf(a(b))", "%f[%w][^%d_a-c]?(x)%1\n1 yxx"];
    seeds.map(Vec::from).into()
}

pub(crate) fn run(input: &[u8]) -> bool {
    let mut parts = input.splitn(2, |byte| *byte == b'\n');
    let pattern = parts.next().unwrap_or_default();
    let text = parts.next().unwrap_or_default();
    let call = Call {
        callee: Callee::Global("MatchEveryWay".into()),
        args: vec![Value::string(text), Value::string(pattern)],
    };
    let Ok(Some(ours)) = OURS.call(&call, BUDGET, &mut |_| Ok(Vec::new())) else { return false };
    if pattern.len() < LONGEST_COMPARED {
        let (lua, function) = &*THEIRS;
        let [text, pattern] = [text, pattern].map(|bytes| lua.create_string(bytes).expect("room"));
        let theirs: LuaString = function.call((&text, &pattern)).expect("errors are caught");
        assert_eq!(ours, [Value::string(&theirs.as_bytes())], "{pattern:?} in {text:?}");
    }
    true
}

/// Our limit on a pattern's depth is a little lower than `LuaJIT`'s.
const LONGEST_COMPARED: usize = 150;
