//! A preset added to a flag that it already has. Only the source shows this: the sum is just a number.

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Severity},
    lua::syntax::Node,
    name::{Name, Origin, decode_text},
    say,
};

use super::{Hit, Lint, Subject};
use crate::{Edit, doctor::flag_sums::FlagSum, sim::Preset};

const OVERLAP: Lint = Lint {
    cause: Cause::new("flag-overlap", "A flag added twice carries into the next bit"),
    severity: Severity::Error,
    many: "sums add a flag twice",
    advice: "name each flag once, counting those in the preset",
};

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let Some(script_state) = subject.script_state else { return Vec::new() };
    let presets = Preset::all(script_state.preset_rules);
    let mut hits = Vec::new();
    for (file, script) in &script_state.sources.files {
        let Ok(tree) = script.syntax() else { continue };
        let sums = FlagSum::all_in(tree, &presets);
        let overlapping = sums.iter().filter(|sum| !sum.twice().is_empty());
        hits.extend(overlapping.map(|sum| overlap(file, sum)));
    }
    OVERLAP.report(subject.world, hits)
}

fn overlap(file: &Name, sum: &FlagSum) -> Hit {
    let word = |node: Node| node.name().map_or_else(|| decode_text(node.bytes()), str::to_owned);
    let written = Phrase::joined(sum.terms.iter().map(|term| word(term.node)), " + ");
    let message = say![
        written.clone(),
        " adds ",
        sum.twice().to_string(),
        " twice, so it loses ",
        (sum.meant() - sum.actual()).to_string(),
        " and gains ",
        (sum.actual() - sum.meant()).to_string(),
        "."
    ];
    let origin = Origin { file: file.clone(), line: sum.node.line() };
    OVERLAP.hit_on(&written.to_string(), message, [origin])
}

#[cfg(test)]
mod tests {
    use crate::doctor::lints::test_support::*;

    #[test]
    fn a_preset_plus_its_own_flag_is_an_error() {
        let lines = of_script(
            "-- AI.INSECT + AI.RANDOM_MOVE\nlocal flags = AI.INSECT + -- é\n AI.RANDOM_MOVE",
        );
        let told = "INSECT + RANDOM_MOVE adds RANDOM_MOVE twice, so it loses RANDOM_MOVE and gains EXPLORER_MOVE.";
        assert_eq!(lines, [format!("flag-overlap [world/case.lua:2] {told}")]);
    }

    #[test]
    fn sound_sums_strings_and_comments_are_left_alone() {
        let code = r#"local a, b = AI.INSECT + AI.COWARD, AI.INSECT
            local c, d = "\" AI.INSECT + AI.INSECT", [=[ ]] AI.INSECT + AI.INSECT ]=]
            --[[
            AI.INSECT + AI.INSECT ]] local e = CreatureClass.HUMAN + CreatureClass.INSECT
            local f = AI.INSECT - AI.RANDOM_MOVE + AI.RANDOM_MOVE"#;
        assert_begin(&of_script(code), &[]);
    }
}
