//! Reaching the `Guardian` call inside a script's own helper, for one of its callers alone.

use super::{
    rewrite::Site,
    script_file::{Call, ScriptFile, TextEdit, Tokens},
};

/// Where `Guardian` and `GuardianClass` take their flags.
const FLAGS_ARGUMENT: usize = 6;

struct Helper<'a> {
    parameters: Vec<Tokens>,
    spawn: Call<'a>,
}

impl<'a> Helper<'a> {
    fn named(name: &str, file: &'a ScriptFile<'a>) -> Option<Self> {
        let open = file.parameters_of(name)?;
        let body = file.function_around(open)?;
        let mut spawns = file.calls_in(body).filter(|call| call.function.starts_with("Guardian"));
        let spawn = spawns.next().filter(|_| spawns.next().is_none())?;
        let parameters = file.code.arguments(open).into_iter().map(|(start, end)| start..end);
        Some(Self { parameters: parameters.collect(), spawn })
    }

    /// The place of the parameter that it hands on as flags, if it has one.
    fn flags_parameter(&self) -> Option<usize> {
        let code = &self.spawn.file.code;
        let flags = self.spawn.arguments.get(FLAGS_ARGUMENT)?;
        let is_used =
            |name: &Tokens| flags.clone().any(|at| code.text(at) == code.text(name.start));
        self.parameters.iter().position(is_used)
    }

    /// The new parameter is nil for the other callers, which the game takes as no flags.
    fn with_flags_parameter(&self) -> Option<Vec<TextEdit>> {
        let file = self.spawn.file;
        let last = self.parameters.last().filter(|last| file.code.is_name(last.start))?;
        let name = file.unused_name("flags", self.parameters[0].start);
        let handed_on = match &self.spawn.arguments[..] {
            [_, _, _, _] => self.spawn.add_arguments(&format!("1, 1, {name}"))?,
            [_, _, _, _, _, _] => self.spawn.add_arguments(&name)?,
            [_, _, _, _, _, _, flags] => file.append(flags, format!(" + ({name} or 0)")),
            _ => return None,
        };
        Some(vec![file.append(last, format!(", {name}")), handed_on])
    }
}

impl<'a> Site<'a> {
    /// Makes a call of a helper give its guard `flags`, which are spelt as Lua.
    pub fn pass_flags(&self, call: &Call<'a>, flags: &str) -> Option<Vec<TextEdit>> {
        let mut files = [call.file].into_iter().chain(self.files.0.values());
        let helper = files.find_map(|file| Helper::named(call.function, file))?;
        let (place, mut edits) = match helper.flags_parameter() {
            Some(place) => (place, Vec::new()),
            None => (helper.parameters.len(), helper.with_flags_parameter()?),
        };
        let skipped = "nil, ".repeat(place.checked_sub(call.arguments.len())?);
        edits.push(call.add_arguments(&format!("{skipped}{flags}"))?);
        Some(edits)
    }
}
