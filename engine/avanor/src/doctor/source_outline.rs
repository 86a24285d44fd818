//! A script's syntax tree seen line by line, since a line is all that a finding has of its source.

use std::{collections::BTreeMap, ops::RangeInclusive};

use watchpost_core::lua::{
    Script,
    syntax::{Kind, Node, SyntaxTree},
};

pub type Lines = RangeInclusive<u32>;

pub struct Function<'a> {
    /// For `Mind.isEnemy`, the table's name. Empty if it has none.
    pub name: &'a str,
    pub lines: Lines,
}

/// It is empty for a script that does not parse.
pub struct Outline<'a> {
    tree: Option<&'a SyntaxTree>,
    /// Inner ones come before those that hold them.
    pub functions: Vec<Function<'a>>,
    /// For each line that opens arguments or a table, the line by which all of them are closed.
    closing_lines: BTreeMap<u32, u32>,
}

impl<'a> Outline<'a> {
    pub fn of(script: &'a Script) -> Self {
        let tree = script.syntax().ok();
        let (mut functions, mut closing_lines) = (Vec::new(), BTreeMap::new());
        for node in tree.into_iter().flat_map(SyntaxTree::nodes) {
            match node.kind() {
                Kind::Function => {
                    let name =
                        node.assigned_to().and_then(|it| it.path_start().unwrap_or(it).name());
                    let lines = node.line()..=node.last_line();
                    functions.push(Function { name: name.unwrap_or_default(), lines });
                }
                Kind::Arguments | Kind::Table | Kind::Parentheses => {
                    closing_lines.insert(node.line(), node.last_line());
                }
                _ => {}
            }
        }
        Self { tree, functions, closing_lines }
    }

    /// The lines of the innermost function that holds `line`.
    pub fn function_at(&self, line: u32) -> Option<&Lines> {
        self.functions.iter().map(|function| &function.lines).find(|lines| lines.contains(&line))
    }

    fn nodes_on(&self, lines: Lines) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let tree = self.tree;
        lines.filter_map(move |line| Some(tree?.nodes_ending_on(line))).flatten()
    }

    /// The names on these lines.
    pub fn words(&self, lines: &Lines) -> impl Iterator<Item = &'a str> {
        self.nodes_on(lines.clone()).filter_map(Node::name)
    }

    /// `line`, and those that it runs on to inside brackets, short of any function's body.
    pub fn statement_at(&self, line: u32) -> Lines {
        let closed = self.closing_lines.get(&line).copied().unwrap_or(line);
        let starts = self.functions.iter().map(|function| *function.lines.start());
        line..=starts.filter(|&start| start >= line).fold(closed, u32::min)
    }

    /// The variables that `line` gives values to.
    pub fn assigned_at(&self, line: u32) -> Vec<&'a str> {
        let is_variable = |node: &Node| matches!(node.kind(), Kind::Variable | Kind::Declaration);
        let variables = self.nodes_on(line..=line).filter(is_variable);
        variables.filter(|variable| variable.is_target()).filter_map(Node::name).collect()
    }
}
