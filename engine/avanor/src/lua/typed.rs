//! Code that is typed in the console: the location that it works in, and `help()`.

use watchpost_core::name::Name;

use super::api;

/// A first line that starts so names the location. As a comment, it is saved with the code.
const LOCATION_COMMENT: &str = "--in ";

const HELP: &str = "\
Type an expression or some statements. A change is an edit, and can be undone.
A creature is its id or its name, as in AsCreature(518) or AsCreature(\"Varga\"), and `hero` is the hero. Cells are those of the location on screen.
  AsCreature(id).hp                                also max_hp, pp, max_pp, level, flags, x, y, location, group, template, at_post, gold
  AllCreatures()   CurrentTurn()                   everyone alive, and the turn
  Creature(template, x, y)                         makes a creature, or gives nil if the cell is not free
  Guardian(template, group, x, y, w, h)            makes one with a post
  SetAIFlag(id, XStandardAI.COWARD)                adds flags
  AsCreature(id).xai:ResAIFlag(XStandardAI.COWARD) clears them
  AsCreature(id).xai:SetGuardArea(x, y, w, h, location)
  GetStats(id, XStats.PER)   ChangeStats(id, XStats.PER, 2)
help(\"word\") lists the calls with that word in their names, and help(\"\") all of them.";

/// The code of an [`Edit::Console`](crate::Edit::Console).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedCode<'a> {
    /// Where calls such as `Creature` work. Without one, it is the location that was built last.
    pub location: Option<&'a str>,
    pub code: &'a str,
}

impl<'a> TypedCode<'a> {
    pub fn read(text: &'a str) -> Self {
        match text.strip_prefix(LOCATION_COMMENT).and_then(|rest| rest.split_once('\n')) {
            Some((location, code)) => Self { location: Some(location), code },
            None => Self { location: None, code: text },
        }
    }

    pub fn write(self) -> Name {
        let comment = self.location.map(|location| format!("{LOCATION_COMMENT}{location}\n"));
        (comment.unwrap_or_default() + self.code).into()
    }

    /// The answer, if it is a call of `help`. That is no global, so a world's scripts never see it.
    pub(crate) fn help(self) -> Option<Vec<String>> {
        let argument = self.code.trim().trim_end_matches(';').strip_prefix("help")?.trim_start();
        let argument = argument
            .strip_prefix('(')
            .map_or(Some(argument), |inner| inner.strip_suffix(')'))?
            .trim();
        if argument.is_empty() {
            return Some(HELP.lines().map(str::to_owned).collect());
        }
        let word = argument.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?.to_lowercase();
        let names: Vec<_> = api::function_names()
            .filter(|name| !name.starts_with('(') && name.to_lowercase().contains(&word))
            .collect();
        Some(vec![if names.is_empty() {
            format!("No call has “{word}” in its name.")
        } else {
            names.join("  ")
        }])
    }
}

/// Writes the text as a Lua string.
pub(crate) fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r")
    )
}
