//! What was noticed while the scripts ran: undefined globals, objects off the map, calls not simulated.

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Severity},
    say,
};

use super::{Lint, Subject};
use crate::{
    Edit,
    lua::{Remark, RemarkKind},
};

const UNDEFINED: Lint = Lint {
    cause: Cause::new("undefined-global", "Undefined names, which the game reads as 0"),
    severity: Severity::Warning,
    many: "names are read but never set, so the game's functions get them as 0",
    advice: "define each name, or use the one that the game registers",
};

const MISSING_MEMBER: Lint = Lint {
    cause: Cause::new("missing-member", "A name that its table lacks, which stops the game"),
    severity: Severity::Error,
    many: "names are not in their tables, and the game stops at the first",
    advice: "check its spelling",
};

const UNDECLARED_CLASS: Lint = Lint {
    cause: Cause::new("undeclared-class", "A creature class that nothing declares"),
    severity: Severity::Warning,
    many: "creature classes are used but not declared",
    advice: "check its spelling, or declare it with CreatureClass.new()",
};

const MISPLACED: Lint = Lint {
    cause: Cause::new("misplaced", "Something is not where it was meant to be"),
    severity: Severity::Warning,
    many: "calls put something off the map, on a taken cell, or far from its mark",
    advice: "",
};

const MISSING: Lint = Lint {
    cause: Cause::new("missing-function", "The game will not find what a script calls"),
    severity: Severity::Warning,
    many: "functions or libraries are missing in the game",
    advice: "",
};

const NOT_SIMULATED: Lint = Lint {
    cause: Cause::new("not-simulated", "Not simulated, so the doctor cannot vouch for it"),
    severity: Severity::Note,
    many: "calls and names are accepted but not simulated",
    advice: "",
};

const NO_ROOM: Lint = Lint {
    cause: Cause::new("spawn-failed", "A spawn found no free cell"),
    severity: Severity::Warning,
    many: "spawn lines found no free cell",
    advice: "move or widen the rectangle",
};

fn lint_for(kind: RemarkKind) -> &'static Lint {
    match kind {
        RemarkKind::Undefined => &UNDEFINED,
        RemarkKind::MissingMember => &MISSING_MEMBER,
        RemarkKind::UndeclaredClass => &UNDECLARED_CLASS,
        RemarkKind::OffMap
        | RemarkKind::CellTaken
        | RemarkKind::Strayed
        | RemarkKind::PatternOverrun => &MISPLACED,
        RemarkKind::NotInGame | RemarkKind::MissingFunction => &MISSING,
        _ => &NOT_SIMULATED,
    }
}

fn sentence(text: Phrase) -> Phrase {
    let stop = (!text.to_string().ends_with('?')).then_some(".");
    say![text, stop]
}

pub fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let Some(script_state) = subject.script_state else { return Vec::new() };
    // Gear has lints of its own.
    let remarks: Vec<&Remark> =
        script_state.remarks.iter().filter(|remark| remark.kind != RemarkKind::TooHeavy).collect();
    let mut by_lint = BTreeMap::new();
    for same in remarks.chunk_by(|a, b| (a.kind, &a.subject) == (b.kind, &b.subject)) {
        let (lint, origins) =
            (lint_for(same[0].kind), same.iter().filter_map(|it| it.origin.clone()));
        let hit = lint.hit(say![&same[0].subject], sentence(same[0].describe()), origins);
        by_lint.entry(lint.cause).or_insert((lint, Vec::new())).1.push(hit);
    }
    let failed = script_state.spawn_lines.iter().filter(|line| line.failed > 0).map(|line| {
        let call = say![&line.function, "(\"", &line.what, "\")"];
        let message = say![
            call.clone(),
            " found no free cell in ",
            line.rect.to_string(),
            " of ",
            &subject.world[line.location].id,
            " for ",
            line.failed,
            " of its ",
            line.failed + line.made,
            " calls."
        ];
        NO_ROOM.hit(call, message, line.origin.clone())
    });
    let all = by_lint.into_values().chain([(&NO_ROOM, failed.collect())]);
    all.flat_map(|(lint, hits)| lint.report(subject.world, hits)).collect()
}

#[cfg(test)]
mod tests {
    use crate::doctor::lints::test_support::*;

    #[test]
    fn an_undefined_global_is_reported_once_with_each_line() {
        let lines = of_script("Beast('a'):AI(WANDER):Register()\nBeast('b'):AI(WANDER):Register()");
        assert_begin(&lines, &["undefined-global [world/case.lua:1 world/case.lua:2] WANDER"]);
    }

    #[test]
    fn today_a_misspelt_member_or_class_is_reported() {
        let lines =
            of_todays_script("Beast('a'):AI(AI.COWERD):Register()\nSettle({'rat', 'rta'}, 1)");
        assert_begin(
            &lines,
            &[
                "missing-member [world/case.lua:1] XStandardAI.COWERD",
                "undeclared-class [world/case.lua:2]",
            ],
        );
    }

    #[test]
    fn a_spawn_rectangle_in_solid_rock_is_reported() {
        let lines = of_script("Beast('a'):Register()\nCreature('a', 0, 0, 3, 1)");
        assert_begin(
            &lines,
            &["spawn-failed [world/case.lua:2] Creature(\"a\") found no free cell"],
        );
    }
}
