//! Finding calls in the scripts, and turning changes of their syntax into edits of their bytes.

use std::ops::Range;

use watchpost_core::{
    findings::Splice,
    lua::syntax::{Node, SyntaxTree},
    name::{Name, Origin},
};

use crate::lua::Sources;

/// The scripts that parse. No other is searched or patched.
#[derive(Clone, Copy)]
pub(super) struct ScriptFiles<'a>(pub &'a Sources);

impl<'a> ScriptFiles<'a> {
    pub(super) fn get(self, name: &Name) -> Option<ScriptFile<'a>> {
        let (name, script) = self.0.files.get_key_value(name)?;
        Some(ScriptFile { name, tree: script.syntax().ok()? })
    }

    pub(super) fn all(self) -> impl Iterator<Item = ScriptFile<'a>> {
        self.0.files.keys().filter_map(move |name| self.get(name))
    }

    /// The calls whose arguments open on a line.
    pub(crate) fn calls_on(self, origin: &Origin) -> Vec<Call<'a>> {
        let calls = self.get(&origin.file).into_iter().flat_map(ScriptFile::calls);
        calls.filter(|call| call.line == origin.line).collect()
    }

    pub(crate) fn all_calls(self) -> impl Iterator<Item = Call<'a>> {
        self.all().flat_map(ScriptFile::calls)
    }
}

#[derive(Clone, Copy)]
pub(super) struct ScriptFile<'a> {
    pub name: &'a Name,
    pub tree: &'a SyntaxTree,
}

#[derive(Clone)]
pub(super) struct Call<'a> {
    pub file: ScriptFile<'a>,
    pub node: Node<'a>,
    pub callee: Node<'a>,
    /// The last word of what is called.
    pub function: &'a str,
    pub line: u32,
    pub arguments: Vec<Node<'a>>,
}

/// A change to some bytes of one script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TextEdit {
    pub file: Name,
    pub splice: Splice,
}

fn is_in_word(byte: Option<&u8>) -> bool {
    byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii())
}

impl<'a> ScriptFile<'a> {
    pub(super) fn calls(self) -> Vec<Call<'a>> {
        self.calls_in(self.tree.root())
    }

    /// Whether `origin` is one of the lines that a node of this file takes up.
    pub(super) fn spans(self, node: Node, origin: &Origin) -> bool {
        origin.file == *self.name && (node.line()..=node.last_line()).contains(&origin.line)
    }

    /// Lists the calls in the order in which they are written.
    pub(crate) fn calls_in(self, node: Node<'a>) -> Vec<Call<'a>> {
        let mut calls: Vec<_> = node.descendants().filter_map(Node::as_call).collect();
        calls.sort_by_key(|call| call.arguments.span().start);
        let calls = calls.into_iter().map(|call| Call {
            file: self,
            node: call.node,
            callee: call.callee,
            function: call.name(),
            line: call.line(),
            arguments: call.arguments.children().collect(),
        });
        calls.collect()
    }

    /// Replaces any bytes. `text` gets the file's own line ends.
    pub(super) fn edit(self, range: Range<usize>, text: impl AsRef<[u8]>) -> TextEdit {
        let source = self.tree.source();
        let first_end = source.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let line_end: &[u8] = match first_end.map(|at| &source[at..]) {
            Some([b'\r', b'\n', ..]) => b"\r\n",
            Some([b'\r', ..]) => b"\r",
            _ => b"\n",
        };
        let lines = text.as_ref().split(|byte| *byte == b'\n');
        let lines: Vec<_> = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
        TextEdit { file: self.name.clone(), splice: Splice { range, text: lines.join(line_end) } }
    }

    /// Replaces whole tokens with `code`, and keeps the comments among them by putting them after it.
    /// Comments in the `moved` nodes are left out, since they go wherever those nodes go.
    pub(crate) fn reword(
        self,
        range: Range<usize>,
        code: impl AsRef<[u8]>,
        moved: &[Node],
    ) -> TextEdit {
        let source = self.tree.source();
        let mut text = code.as_ref().to_vec();
        for comment in self.tree.comments_in(range.clone()) {
            if !moved.iter().any(|node| node.span().contains(&comment.start)) {
                // The blanks after a comment include the line end that closes it.
                let blanks = source[comment.end..].iter().take_while(|it| it.is_ascii_whitespace());
                text.push(b' ');
                text.extend(source[comment.clone()].iter().chain(blanks));
            }
        }
        if is_in_word(text.last()) && is_in_word(source.get(range.end)) {
            text.push(b' ');
        }
        self.edit(range, text)
    }

    pub(super) fn replace(self, node: Node, code: impl AsRef<[u8]>) -> TextEdit {
        self.reword(node.span(), code, &[])
    }

    pub(super) fn insert(self, at: usize, code: impl AsRef<[u8]>) -> TextEdit {
        self.reword(at..at, code, &[])
    }

    pub(crate) fn prepend(self, node: Node, code: impl AsRef<[u8]>) -> TextEdit {
        self.insert(node.span().start, code)
    }

    pub(super) fn append(self, node: Node, code: impl AsRef<[u8]>) -> TextEdit {
        self.insert(node.span().end, code)
    }
}

impl Call<'_> {
    pub(super) fn string(&self, argument: usize) -> Option<Name> {
        self.arguments.get(argument)?.string()
    }

    pub(super) fn number(&self, argument: usize) -> Option<i32> {
        self.arguments.get(argument)?.integer()
    }

    pub(super) fn names(&self, name: &Name) -> bool {
        self.arguments.iter().any(|argument| argument.string().as_ref() == Some(name))
    }

    /// A call such as `Post "sentry"` is given parentheses.
    pub(crate) fn add_arguments(&self, text: &str) -> Option<TextEdit> {
        let last = *self.arguments.last()?;
        if last.span().end < self.node.span().end {
            return Some(self.file.append(last, format!(", {text}")));
        }
        Some(
            self.file
                .edit(last.span(), [b"(", last.bytes(), b", ", text.as_bytes(), b")"].concat()),
        )
    }
}
