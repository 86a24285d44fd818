//! Names that are read, and that nothing defines.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    lua::syntax::{Kind, Node, Operator},
    say,
};

use super::{Lint, Subject, constants};
use crate::{
    Edit,
    lua::{Dialect, Remark, RemarkKind, ScriptState, dialect_check::Suggestions},
};

const READ_AS_0: Lint = Lint {
    cause: Cause::new("undefined-global", "An undefined name"),
    severity: Severity::Warning,
    many: "",
    advice: "",
};
const BREAKS: Lint = Lint { severity: Severity::Error, ..READ_AS_0 };

/// Whether the line adds, joins or orders the name's value, which Lua refuses to do with nil.
fn is_computed_with(remark: &Remark, scripts: &ScriptState) -> bool {
    let is_operand = |node: Node| {
        let around = node.with_parentheses().parent().map(Node::kind);
        matches!(around, Some(Kind::Operation(operator)) if !matches!(operator, Operator::Or | Operator::And | Operator::Not | Operator::Equality))
    };
    remark.origin.as_ref().is_some_and(|origin| {
        let tree = scripts.sources.files.get(&origin.file).and_then(|script| script.syntax().ok());
        let mut reads =
            tree.into_iter().flat_map(watchpost_core::lua::syntax::SyntaxTree::global_reads);
        reads.any(|read| {
            read.line == origin.line
                && read.name == remark.subject.as_str()
                && is_operand(read.node)
        })
    })
}

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let Some(scripts) = subject.script_state else { return Vec::new() };
    let is_told_elsewhere = |remark: &Remark| {
        constants::value_of(&remark.subject, scripts.dialect).is_some()
            || subject.remarks.contains(&Remark { kind: RemarkKind::NotInGame, ..remark.clone() })
    };
    let undefined = subject
        .remarks
        .iter()
        .filter(|remark| remark.kind == RemarkKind::Undefined && !is_told_elsewhere(remark));
    let (undefined, suggestions): (Vec<_>, _) = (undefined.collect(), Suggestions::default());
    let finding = |same: &[&Remark]| {
        let name = &same[0].subject;
        let (lint, outcome) = if same.iter().any(|remark| is_computed_with(remark, scripts)) {
            (BREAKS, "the line fails when it runs")
        } else if name.contains('.') && scripts.dialect == Dialect::Older {
            (BREAKS, "the game's functions get it as 0")
        } else {
            (READ_AS_0, "the game's functions get it as 0")
        };
        let hint =
            suggestions.hint(scripts, name).map_or(".".to_owned(), |hint| format!("; {hint}"));
        lint.alone(
            name,
            say![name, " is not defined, so ", outcome, hint],
            same.iter().filter_map(|remark| remark.origin.clone()),
        )
    };
    undefined.chunk_by(|one, other| one.subject == other.subject).map(finding).collect()
}
