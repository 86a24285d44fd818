//! What was noticed while the scripts ran: missing functions, objects off the map, calls not simulated.

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Severity},
    say,
};

use super::{Hit, Lint, Subject};
use crate::{
    Edit,
    lua::{Dialect, Remark, RemarkKind, ScriptState, SpawnLine, dialect_check::Suggestions},
    sim::{Classes, World},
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

pub(super) const UNDECLARED: Lint = Lint {
    cause: Cause::new("undeclared-id", "An id that nothing declares"),
    severity: Severity::Warning,
    many: "ids are used but not declared",
    advice: "check its spelling, or declare it before it is used",
};

const COMPLAINT: Lint = Lint {
    cause: Cause::new("game-complains", "A value that the game complains of, and does not act on"),
    severity: Severity::Warning,
    many: "values make the game complain",
    advice: "",
};

const MISPLACED: Lint = Lint {
    cause: Cause::new("misplaced", "Something is not where it was meant to be"),
    severity: Severity::Warning,
    many: "calls put something off the map, on a taken cell, or far from its mark",
    advice: "",
};

const MISSING_CAUSE: Cause =
    Cause::new("missing-function", "The game will not find what a script calls");

const NOT_IN_GAME: Lint = Lint {
    cause: MISSING_CAUSE,
    severity: Severity::Error,
    many: "things that the scripts use are missing in their game",
    advice: "",
};

/// The later games complain of these, and go on.
const MISSING: Lint = Lint {
    cause: MISSING_CAUSE,
    severity: Severity::Warning,
    many: "functions are named but not defined",
    advice: "",
};

const ABORT: Lint = Lint {
    cause: Cause::new("aborts-game", "A call that ends the game's process"),
    severity: Severity::Error,
    many: "calls end the game's process",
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

const NO_ROOM_FOR_GUARDIAN: Lint = Lint { severity: Severity::Error, ..NO_ROOM };

/// What ends the older game was measured or read; of the later ones, less is known.
fn lint_for(kind: RemarkKind, dialect: Dialect) -> &'static Lint {
    let is_older = dialect == Dialect::Older;
    match kind {
        RemarkKind::NotInGame | RemarkKind::Unknown => &NOT_IN_GAME,
        RemarkKind::MissingFunction if is_older => &NOT_IN_GAME,
        RemarkKind::NotATable | RemarkKind::BareHandle | RemarkKind::TooManyPlaces => &ABORT,
        RemarkKind::CellTaken | RemarkKind::OffMap | RemarkKind::EmptyClass if is_older => &ABORT,
        RemarkKind::MissingMember => &MISSING_MEMBER,
        RemarkKind::UndeclaredClass => &UNDECLARED_CLASS,
        RemarkKind::Undeclared => &UNDECLARED,
        RemarkKind::PreventsNothing | RemarkKind::NumberFromTimer => &COMPLAINT,
        RemarkKind::OffMap
        | RemarkKind::CellTaken
        | RemarkKind::CellTakenByChance
        | RemarkKind::Strayed
        | RemarkKind::PatternOverrun => &MISPLACED,
        RemarkKind::MissingFunction | RemarkKind::RefusedScenario => &MISSING,
        _ => &NOT_SIMULATED,
    }
}

fn sentence(
    remark: &Remark,
    lint: &Lint,
    scripts: &ScriptState,
    suggestions: &Suggestions,
    world: &World,
) -> Phrase {
    let text = remark.describe();
    match remark.kind {
        RemarkKind::NotATable => say![text, ", so the game aborts. Loop from 1 to #list instead."],
        RemarkKind::EmptyClass if lint.cause == ABORT.cause => {
            say![text, ", so the game aborts when it draws that class."]
        }
        _ if lint.cause == ABORT.cause => say![text, ", so the game aborts."],
        RemarkKind::Strayed => text,
        RemarkKind::Undeclared => {
            let id = remark
                .subject
                .rsplit_once(' ')
                .map(|(what, id)| (what.trim_start_matches("the "), id.trim_matches('"')));
            say![
                text,
                ".",
                id.and_then(|(what, id)| super::slips::hint_for_id(world, scripts, what, id))
            ]
        }
        _ => remark.sentence(None, scripts, suggestions),
    }
}

fn empty_classes_settled(world: &World) -> impl Iterator<Item = Remark> {
    let stocked: Classes = world.bestiary.values().map(|template| template.class.bit).collect();
    let scripted = world.generators.iter().filter(|generator| generator.origin.is_some());
    scripted.flat_map(move |generator| {
        generator.classes.each().filter(move |&class| !stocked.intersects(class)).map(|class| {
            Remark {
                kind: RemarkKind::EmptyClass,
                subject: format!("{} in Settle()", world.content.describe_classes(class)).into(),
                origin: generator.origin.clone(),
            }
        })
    })
}

fn remarks(subject: &Subject, dialect: Dialect) -> Vec<Remark> {
    let mut remarks = subject.remarks.clone();
    if dialect == Dialect::Older {
        remarks.extend(empty_classes_settled(subject.world));
    }
    // These have lints of their own.
    remarks
        .into_iter()
        .filter(|remark| !matches!(remark.kind, RemarkKind::TooHeavy | RemarkKind::Undefined))
        .collect()
}

fn failed_spawn(world: &World, dialect: Dialect, line: &SpawnLine) -> (&'static Lint, Hit) {
    let aborts = dialect == Dialect::Older && line.function.as_str() == "Guardian";
    let kind = if aborts { &NO_ROOM_FOR_GUARDIAN } else { &NO_ROOM };
    let call = say![&line.function, "(\"", &line.what, "\")"];
    let message = say![
        call.clone(),
        " found no free cell in ",
        line.rect.to_string(),
        " of ",
        &world[line.location].id,
        " for ",
        line.failed,
        " of its ",
        line.failed + line.made,
        " calls",
        if aborts { ", which crashes the game." } else { "." }
    ];
    (kind, kind.hit(call, message, line.origin.clone()))
}

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let Some(script_state) = subject.script_state else { return Vec::new() };
    let (world, dialect) = (subject.world, script_state.dialect);
    let remarks = remarks(subject, dialect);
    let suggestions = Suggestions::default();
    let remarked =
        remarks.chunk_by(|a, b| (a.kind, &a.subject) == (b.kind, &b.subject)).map(|same| {
            let lint = lint_for(same[0].kind, dialect);
            let origins = same.iter().filter_map(|remark| remark.origin.clone());
            (
                lint,
                lint.hit(
                    say![&same[0].subject],
                    sentence(&same[0], lint, script_state, &suggestions, world),
                    origins,
                ),
            )
        });
    let failed = script_state.spawn_lines.iter().filter(|line| line.failed > 0);
    let mut by_lint = BTreeMap::new();
    for (lint, mut hit) in remarked.chain(failed.map(|line| failed_spawn(world, dialect, line))) {
        hit.finding.subject = Some(hit.label.to_string());
        by_lint.entry((lint.cause, lint.severity)).or_insert((lint, Vec::new())).1.push(hit);
    }
    let report = |(lint, hits): (&Lint, Vec<Hit>)| match lint.severity {
        // An error that a baseline accepts must not hide a new one in its group.
        Severity::Error => hits.into_iter().flat_map(|hit| lint.report(world, vec![hit])).collect(),
        _ => lint.report(world, hits),
    };
    by_lint.into_values().flat_map(report).collect()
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
    fn what_ends_the_older_game_is_an_error_at_its_line() {
        let classes = "CreatureClass.RAT + CreatureClass.ORC";
        for (broken, healthy, start) in [
            (
                "Door(2, 1) Trap(2, 1)",
                "Door(2, 1) Trap(3, 1)",
                "aborts-game [world/case.lua:2] Trap() is on a cell",
            ),
            ("Door(20, 1)", "Door(2, 1)", "aborts-game [world/case.lua:2] Door() reaches outside"),
            (
                &format!("Settle({classes}, 1)"),
                "Settle(CreatureClass.RAT, 1)",
                "aborts-game [world/case.lua:2] orc in Settle()",
            ),
            (
                &format!("GuardianClass({classes}, 'g', 2, 1)"),
                "GuardianClass(CreatureClass.RAT, 'g', 2, 1)",
                "aborts-game [world/case.lua:2] orc in GuardianClass()",
            ),
            (
                "Guardian('a', 'g', 0, 0)",
                "Guardian('a', 'g', 2, 1)",
                "spawn-failed [world/case.lua:2] Guardian(",
            ),
            (
                "function F() SetTile() end",
                "function F() GetTile() end",
                "missing-function [world/case.lua:2] SetTile() works in Watchpost",
            ),
        ] {
            let lines =
                |code| of_script(&format!("Beast('a'):AI(AI.RANDOM_MOVE):Register()\n{code}"));
            assert_begin(&lines(broken), &[start]);
            assert_begin(&lines(healthy), &[]);
        }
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
