//! The text of all of a world's scripts, indexed for the checks that need no run.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    lua::syntax::{Call, Kind, Node},
    name::{Name, Origin},
};

use crate::lua::Sources;

/// A node, with the file that it is in.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub file: &'a Name,
    pub node: Node<'a>,
}

impl<'a> Written<'a> {
    pub(super) fn origin(self) -> Origin {
        Origin {
            file: self.file.clone(),
            line: self.node.as_call().map_or(self.node.line(), Call::line),
        }
    }

    pub(super) fn with(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    pub(super) fn argument(self, position: usize) -> Option<Node<'a>> {
        self.node.as_call()?.argument(position)
    }

    /// What the debugger calls this variable, if it is a global or a local of a whole file.
    pub(super) fn variable(self) -> Option<String> {
        let name = self
            .node
            .name()
            .filter(|_| matches!(self.node.kind(), Kind::Variable | Kind::Declaration))?;
        match self.node.declaration() {
            None => Some(name.to_owned()),
            Some(local) => local
                .function()
                .is_none()
                .then(|| format!("{}:{name}", self.file.trim_start_matches("world/"))),
        }
    }

    /// The variable that holds the outermost function that it is in, or the table that holds that.
    pub(super) fn owner(self) -> Option<String> {
        let function = self.node.ancestors().filter(|node| node.kind() == Kind::Function).last()?;
        let target =
            function.ancestors().filter_map(Node::assigned_to).find(|target| target.is_target())?;
        self.with(target.path_start()?).variable()
    }
}

#[derive(Default)]
pub(super) struct ScriptText<'a> {
    /// These are by the last word of what is called.
    calls: BTreeMap<&'a str, Vec<Written<'a>>>,
    strings: BTreeMap<Name, Vec<Written<'a>>>,
    /// Each read of a global, or of a local of a file.
    reads: BTreeMap<String, Vec<Written<'a>>>,
    /// Each function that is stored in such a variable, or in a table that is.
    pub functions: BTreeMap<String, Vec<Written<'a>>>,
    /// The last words of `a.b` and `a:b`, where they are read.
    members_read: BTreeSet<&'a str>,
}

impl<'a> ScriptText<'a> {
    pub(super) fn of(sources: &'a Sources) -> Self {
        let mut text = Self::default();
        for (file, script) in &sources.files {
            script
                .syntax()
                .into_iter()
                .flat_map(watchpost_core::lua::syntax::SyntaxTree::nodes)
                .for_each(|node| text.note(Written { file, node }));
        }
        text
    }

    fn note(&mut self, written: Written<'a>) {
        let node = written.node;
        match node.kind() {
            Kind::Call => {
                self.calls.entry(node.as_call().map_or("", Call::name)).or_default().push(written);
            }
            // Longer ones are prose or patterns, and never names.
            Kind::String if node.span().len() < 64 => {
                self.strings.entry(node.string().unwrap_or_default()).or_default().push(written);
            }
            Kind::Variable if !node.is_target() => {
                written
                    .variable()
                    .into_iter()
                    .for_each(|name| self.reads.entry(name).or_default().push(written));
            }
            Kind::Member | Kind::Method if !node.is_target() => {
                self.members_read.extend(node.name());
            }
            Kind::Function => {
                let holders = node.ancestors().take_while(|around| around.kind() != Kind::Block);
                let target =
                    holders.filter_map(Node::assigned_to).find(|target| target.is_target());
                let holder = target
                    .and_then(Node::path_start)
                    .and_then(|start| written.with(start).variable());
                if let Some(name) = holder {
                    self.functions.entry(name).or_default().push(written);
                }
            }
            _ => {}
        }
    }

    pub(super) fn calls(&self, function: &str) -> impl Iterator<Item = Written<'a>> + use<'a, '_> {
        self.calls.get(function).into_iter().flatten().copied()
    }

    /// Each string that is exactly this.
    pub(super) fn strings(&self, text: &str) -> impl Iterator<Item = Written<'a>> + use<'a, '_> {
        self.strings.get(text).into_iter().flatten().copied()
    }

    /// Whether any code reads this variable, or names it in a string.
    pub(super) fn mentions(&self, variable: &str) -> bool {
        self.reads.contains_key(variable) || self.strings.contains_key(variable)
    }

    pub(super) fn reads_member(&self, name: &str) -> bool {
        self.members_read.contains(name) || self.strings.contains_key(name)
    }

    /// Every variable that is read by these functions, or by any that they name, with the first of
    /// these that leads to it.
    pub(super) fn reads_from(
        &self,
        roots: impl IntoIterator<Item = Name>,
    ) -> Vec<(Name, Written<'a>)> {
        let (mut seen, mut reads) = (BTreeSet::new(), Vec::new());
        for root in roots {
            let mut open = vec![root.to_string()];
            while let Some(name) = open.pop() {
                let functions = self.functions.get(&name).filter(|_| seen.insert(name));
                for function in functions.into_iter().flatten() {
                    for written in function.node.descendants().map(|node| function.with(node)) {
                        if written.node.kind() == Kind::Variable && !written.node.is_target() {
                            open.extend(written.variable());
                            reads.push((root.clone(), written));
                        }
                    }
                }
            }
        }
        reads
    }
}
