//! The condition of a breakpoint on a line.
//!
//! It is worked out in an interpreter of its own, on copies of the variables that it names. So it
//! cannot change the call that it looks at, and has the usual limits.

use crate::{
    lua::{
        Call, Callee, ScriptError, Value,
        sandbox::{Budget, Detail, Pause, Sandbox},
        syntax::{Kind, Node, SyntaxTree},
    },
    name::Name,
};

pub(super) struct LineCondition {
    names: Vec<String>,
    code: Name,
    player: Value,
    sandbox: Option<Sandbox>,
}

/// Lua's own functions, which need no copying.
const LIBRARY: [&str; 7] = ["math", "pairs", "ipairs", "string", "tonumber", "tostring", "type"];

impl LineCondition {
    /// `timeless` is as [`Rerun::timeless_calls`](super::Rerun::timeless_calls) gives it.
    pub(super) fn new(
        source: &str,
        (timeless, player): (&str, Value),
    ) -> Result<Self, ScriptError> {
        let whole = format!("{timeless}\nreturn ({source}\n)");
        let tree = SyntaxTree::parse(&whole)
            .map_err(|error| format!("`{source}` is not a Lua expression: {}", error.message))?;
        let free = || {
            tree.nodes().filter(|node| node.global().is_some_and(|name| !LIBRARY.contains(&name)))
        };
        let is_called = |node: &Node| {
            node.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Call | Kind::Method))
        };
        if let Some(called) = free().find(is_called) {
            let name = called.global().unwrap_or_default();
            return Err(format!("a line's condition cannot call on `{name}`, since the call is only replayed; test a variable").into());
        }
        let mut names: Vec<_> = free().filter_map(Node::global).map(str::to_owned).collect();
        names.sort();
        names.dedup();
        let code = format!(
            "local _, {} = ...\n{whole}",
            names.iter().map(String::as_str).chain(["_"]).collect::<Vec<_>>().join(", ")
        );
        Ok(Self { names, code: code.into(), player, sandbox: None })
    }

    pub(super) fn holds(&mut self, pause: &Pause) -> Result<bool, ScriptError> {
        let frame = pause.frames(1, Detail::DEEP).pop();
        let visible: Vec<_> = frame
            .into_iter()
            .flat_map(|frame| frame.upvalues.into_iter().chain(frame.locals))
            .collect();
        let value_of =
            |name: &String| match visible.iter().rfind(|variable| *variable.name == **name) {
                Some(variable) => variable.value.clone(),
                None => pause.globals.get(name, Detail::DEEP),
            };
        let args = [self.player.clone()]
            .into_iter()
            .chain(self.names.iter().map(value_of).map(|value| plain(&value)))
            .collect();
        let sandbox = match &self.sandbox {
            Some(sandbox) => sandbox,
            None => self.sandbox.insert(Sandbox::bare()?),
        };
        let call = Call {
            callee: Callee::Chunk { name: "condition".into(), text: self.code.clone() },
            args,
        };
        let returned = sandbox.call(&call, Budget::HOOK, &mut |_| Ok(Vec::new()))?;
        Ok(returned.unwrap_or_default().first().is_some_and(Value::is_true))
    }
}

/// Leaves out the marks of what was not copied, which Lua cannot hold.
fn plain(value: &Value) -> Value {
    let Value::Table(entries) = value else { return value.clone() };
    let kept = entries
        .iter()
        .filter(|(key, _)| !matches!(key, Value::Elided | Value::Nil | Value::Function(_)));
    Value::Table(kept.map(|(key, value)| (key.clone(), plain(value))).collect())
}
