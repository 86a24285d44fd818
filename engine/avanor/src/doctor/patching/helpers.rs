//! Reaching the `Guardian` call inside a script's own helper, for one of its callers alone.

use watchpost_core::lua::syntax::{Kind, Node};

use super::{
    rewrite::Site,
    script_file::{Call, ScriptFile, TextEdit},
    statements::takes_a_term,
};

/// `Guardian` and `GuardianClass` take their flags in this argument.
const FLAGS_ARGUMENT: usize = 6;

struct Helper<'a> {
    parameters: Vec<Node<'a>>,
    spawn: Call<'a>,
}

impl<'a> Helper<'a> {
    /// The function in `file` that `call` calls, if it makes guards in one place.
    fn called_by(call: &Call<'a>, file: ScriptFile<'a>) -> Option<Self> {
        let is_called = |name: Node| match call.callee.kind() {
            Kind::Variable => name.is_same_variable(call.callee),
            _ => name.name() == Some(call.function),
        };
        let mut functions = file.tree.nodes().filter(|node| node.kind() == Kind::Function);
        let function = functions.find(|function| function.assigned_to().is_some_and(is_called))?;
        let mut spawns = file.calls_in(function);
        spawns.retain(|call| call.function.starts_with("Guardian"));
        let [spawn] = spawns.try_into().ok()?;
        Some(Self { parameters: function.variables().collect(), spawn })
    }

    /// The place of the parameter that it hands on as flags, if it has one.
    fn flags_parameter(&self) -> Option<usize> {
        let flags = self.spawn.arguments.get(FLAGS_ARGUMENT)?;
        let is_used = |&name: &Node| flags.descendants().any(|node| node.is_same_variable(name));
        self.parameters.iter().position(is_used)
    }

    /// The new parameter is nil for the other callers, which the game takes as no flags.
    fn with_flags_parameter(&self) -> Option<Vec<TextEdit>> {
        let file = self.spawn.file;
        let last = *self.parameters.last().filter(|last| last.kind() == Kind::Declaration)?;
        let name = file.unused_name("flags", self.parameters[0]);
        let handed_on = match &self.spawn.arguments[..] {
            [_, _, _, _] => self.spawn.add_arguments(&format!("1, 1, {name}"))?,
            [_, _, _, _, _, _] => self.spawn.add_arguments(&name)?,
            &[_, _, _, _, _, _, flags] if takes_a_term(flags) => {
                file.append(flags, format!(" + ({name} or 0)"))
            }
            _ => return None,
        };
        Some(vec![file.append(last, format!(", {name}")), handed_on])
    }
}

impl<'a> Site<'a> {
    /// Makes a call of a helper give its guard `flags`, which are spelt as Lua.
    pub(crate) fn pass_flags(&self, call: &Call<'a>, flags: &str) -> Option<Vec<TextEdit>> {
        let mut files = [call.file].into_iter().chain(self.files.all());
        let helper = files.find_map(|file| Helper::called_by(call, file))?;
        let (place, mut edits) = match helper.flags_parameter() {
            Some(place) => (place, Vec::new()),
            None => (helper.parameters.len(), helper.with_flags_parameter()?),
        };
        let skipped = "nil, ".repeat(place.checked_sub(call.arguments.len())?);
        edits.push(call.add_arguments(&format!("{skipped}{flags}"))?);
        Some(edits)
    }
}
