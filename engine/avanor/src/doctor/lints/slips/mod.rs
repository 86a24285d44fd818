//! Slips that show in the text of the scripts, whether or not their lines ever run.

mod corners;
mod groups;
mod hooks;
mod ids;
mod quest_flags;
#[cfg(test)]
mod tests;

use watchpost_core::findings::Finding;

pub(super) use self::{corners::CORNERS, ids::hint_for_id};
use super::Subject;
use crate::{Edit, doctor::script_text::ScriptText, lua::ScriptState};

/// All that a kind of slip is judged from.
struct Reading<'a> {
    subject: &'a Subject<'a>,
    scripts: &'a ScriptState,
    text: ScriptText<'a>,
}

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let Some(scripts) = subject.script_state else { return Vec::new() };
    // What one script lacks may be in another that could not be parsed.
    if scripts.sources.files.values().any(|script| script.syntax().is_err()) {
        return Vec::new();
    }
    let reading = Reading { subject, scripts, text: ScriptText::of(&scripts.sources) };
    [corners::find, groups::find, hooks::find, ids::find, quest_flags::find]
        .iter()
        .flat_map(|find| find(&reading))
        .collect()
}
