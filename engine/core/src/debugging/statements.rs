//! Which lines of a script are code, and where a line has gone after an edit.

use std::ops::RangeInclusive;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::lua::syntax::{Kind, Node, SyntaxTree};

/// A statement that Lua reports a line for whenever it runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Its own lines. Those of the blocks and functions inside it are not among them.
    pub lines: Vec<u32>,
    /// The lines of the function that it is in, or `None` at the top of a file.
    pub function: Option<RangeInclusive<u32>>,
}

/// Every such statement, in order. Each condition of an `if` counts as one.
pub fn statements(tree: &SyntaxTree) -> Vec<Statement> {
    let mut all = Vec::new();
    for node in
        tree.nodes().filter(|node| node.parent().is_some_and(|parent| parent.kind() == Kind::Block))
    {
        let parts: Vec<_> = match node.kind() {
            // These have no code of their own, or have it on another line.
            Kind::Do
            | Kind::Break
            | Kind::Goto
            | Kind::Label
            | Kind::LocalFunction
            | Kind::FunctionStatement => Vec::new(),
            Kind::Local
                if node.child(1).is_none_or(|values| {
                    values.children().all(|value| value.kind() == Kind::Nil)
                }) =>
            {
                Vec::new()
            }
            Kind::If | Kind::While | Kind::Repeat => node
                .children()
                .filter(|child| !matches!(child.kind(), Kind::Block | Kind::True))
                .collect(),
            Kind::NumericFor | Kind::GenericFor => Vec::from_iter(node.child(1)),
            _ => vec![node],
        };
        let function = node.function().map(|function| function.line()..=function.last_line());
        all.extend(
            parts
                .into_iter()
                .map(|part| Statement { lines: own_lines(part), function: function.clone() }),
        );
    }
    all.sort_by_key(|statement| statement.lines.first().copied());
    all
}

fn own_lines(part: Node) -> Vec<u32> {
    let inner: Vec<_> = part
        .descendants()
        .filter(|node| node.kind() == Kind::Function)
        .map(|function| function.line() + 1..function.last_line())
        .collect();
    (part.line()..=part.last_line())
        .filter(|line| !inner.iter().any(|inner| inner.contains(line)))
        .collect()
}

/// The number that a line of `old` has in `new`. One that was rewritten keeps its place among those
/// that replaced it, and one that was deleted has none.
pub fn moved_line(old: &str, new: &str, line: u32) -> Option<u32> {
    let [old, new] = [old, new].map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
    let index = usize::try_from(line).ok()?.checked_sub(1)?;
    let change = capture_diff_slices(Algorithm::Myers, &old, &new)
        .into_iter()
        .find(|change| change.old_range().contains(&index))?;
    if matches!(change, DiffOp::Delete { .. }) {
        return None;
    }
    let moved = (change.new_range().start + index - change.old_range().start)
        .min(change.new_range().end - 1);
    (moved + 1).try_into().ok()
}
