//! Which declaration each name refers to, and so which names are global.

use std::{collections::HashMap, ops::Range};

use super::{Kind, Node, SyntaxTree};

/// What is done with the value of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Called,
    /// It is followed by `.`, `:` or `[`.
    Indexed,
    Other,
}

/// A place where a script reads a global variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlobalRead<'a> {
    pub name: &'a str,
    pub line: u32,
    pub usage: Usage,
    pub node: Node<'a>,
}

impl Node<'_> {
    pub fn usage(self) -> Usage {
        let whole = self.with_parentheses();
        match (whole.parent().map(Node::kind), whole.position()) {
            (Some(Kind::Call), Some(0)) => Usage::Called,
            (Some(Kind::Member | Kind::Method | Kind::Index), Some(0)) => Usage::Indexed,
            _ => Usage::Other,
        }
    }
}

impl SyntaxTree {
    /// Every read of a global, in the order of the source.
    pub fn global_reads(&self) -> impl Iterator<Item = GlobalRead<'_>> {
        self.nodes().filter_map(|node| {
            let name = node.global().filter(|_| !node.is_target())?;
            Some(GlobalRead { name, line: node.line(), usage: node.usage(), node })
        })
    }
}

/// The bytes within which a declaration's name can be used.
fn scope_of(declaration: Node) -> Option<Range<usize>> {
    let owner = declaration.ancestors().skip(1).find(|node| node.kind() != Kind::List)?;
    let start = match owner.kind() {
        Kind::Local => owner.span().end,
        Kind::LocalFunction => owner.span().start,
        _ => return Some(owner.body()?.span()),
    };
    let block = owner.parent()?;
    // The condition after `until` still sees the block's locals.
    let repeat = block.parent().filter(|statement| statement.kind() == Kind::Repeat);
    Some(start..repeat.unwrap_or(block).span().end)
}

/// Points each local variable to its declaration.
pub(super) fn resolve(tree: &mut SyntaxTree) {
    let of_kind = |kind| tree.nodes().filter(move |node| node.kind() == kind);
    let mut scopes: Vec<_> =
        of_kind(Kind::Declaration).filter_map(|node| Some((scope_of(node)?, node))).collect();
    scopes.sort_by_key(|(scope, _)| scope.start);
    let mut scopes = scopes.into_iter().peekable();

    // For each name, the declarations whose scopes have begun, with the innermost last.
    let mut begun = HashMap::<_, Vec<_>>::new();
    let mut resolved = Vec::new();
    for variable in of_kind(Kind::Variable) {
        let at = variable.span().start;
        while let Some((scope, declaration)) = scopes.next_if(|(scope, _)| scope.start <= at) {
            begun.entry(declaration.name()).or_default().push((scope.end, declaration.id()));
        }
        if let Some(declarations) = begun.get_mut(&variable.name()) {
            while declarations.pop_if(|(end, _)| *end <= at).is_some() {}
            resolved.push((variable.id(), declarations.last().map(|&(_, id)| id)));
        }
    }
    for (variable, declaration) in resolved {
        tree.nodes[variable].declaration = declaration;
    }
}
