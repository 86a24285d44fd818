//! Writing Lua as its author would: new statements, and new numbers in old calls.

use std::{cmp::Ordering, collections::HashSet};

use watchpost_core::lua::syntax::{Kind, Node, Operator};

use super::script_file::{Call, ScriptFile, TextEdit};
use crate::sim::Rect;

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

impl ScriptFile<'_> {
    /// Goes on from `at` over comments and the bytes that are to be `skipped`.
    fn skip(self, mut at: usize, skipped: impl Fn(u8) -> bool) -> usize {
        loop {
            match self.tree.comments_in(at..at + 1) {
                [comment] => at = comment.end,
                _ if self.tree.source().get(at).is_some_and(|&byte| skipped(byte)) => at += 1,
                _ => return at,
            }
        }
    }

    /// The next line end that is outside any comment, unless code comes before it.
    fn line_end_after(self, at: usize) -> Option<usize> {
        let end = self.skip(at, |byte| matches!(byte, b' ' | b'\t' | b';'));
        self.tree.source().get(end).is_none_or(|&byte| is_line_end(byte)).then_some(end)
    }

    /// What goes before a statement that is added at `at`. It is a new line, indented like the
    /// `neighbour`, if that starts its line and no code follows `at` on its own.
    pub(super) fn separator(self, neighbour: Node, at: usize) -> String {
        let before = &self.tree.source()[..neighbour.span().start];
        let indent = before.rsplit(|&byte| is_line_end(byte)).next().unwrap_or_default();
        if self.line_end_after(at).is_some() && indent.iter().all(u8::is_ascii_whitespace) {
            format!("\n{}", String::from_utf8_lossy(indent))
        } else {
            " ".to_owned()
        }
    }

    /// Adds statements where one ends or a block starts. A comment there stays on its line.
    pub(crate) fn add_statements(self, at: usize, separator: &str, lines: &[String]) -> TextEdit {
        self.add_code(at, separator, lines.join(separator).as_bytes())
    }

    /// [`Self::add_statements`], for code that is in the file's own encoding.
    pub(crate) fn add_code(self, at: usize, separator: &str, code: &[u8]) -> TextEdit {
        let at = if separator == " " { at } else { self.line_end_after(at).unwrap_or(at) };
        // Lua would take a statement that starts with a parenthesis for arguments of the new one.
        let next = self.tree.source().get(self.skip(at, |byte| byte.is_ascii_whitespace()));
        let end = if next == Some(&b'(') { ";" } else { "" };
        self.insert(at, [separator.as_bytes(), code, end.as_bytes()].concat())
    }

    /// A name that hides nothing which is used from a node to the end of its function.
    pub(crate) fn unused_name(self, wanted: &str, from: Node) -> String {
        let nodes = from.function().unwrap_or(self.tree.root()).descendants();
        let later = nodes.filter(|node| node.span().start >= from.span().start);
        let used: HashSet<_> = later.filter_map(Node::name).collect();
        let mut name = wanted.to_owned();
        let mut number = 1;
        while used.contains(name.as_str()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }

    /// A global function, at the end of the file but before any `return` of its own.
    pub(crate) fn add_function(self, text: &str) -> TextEdit {
        let source = self.tree.source();
        match (self.tree.root().children().next_back(), source.last()) {
            (Some(last), _) if last.kind() == Kind::Return => {
                self.prepend(last, format!("{text}\n\n"))
            }
            (_, Some(b'\r' | b'\n')) => self.insert(source.len(), format!("\n{text}\n")),
            _ => self.insert(source.len(), format!("\n\n{text}\n")),
        }
    }

    /// Adds to an expression. A number at its end takes the change in.
    fn shift(self, expression: Node, by: i32) -> Option<TextEdit> {
        if let Some(number) = expression.integer() {
            return Some(self.replace(expression, number.checked_add(by)?.to_string()));
        }
        let last = expression.child(1).and_then(Node::integer);
        let number = match (expression.kind(), last) {
            (Kind::Operation(Operator::Add), Some(number)) => number,
            (Kind::Operation(Operator::Subtract), Some(number)) => -number,
            _ => return takes_a_term(expression).then(|| self.append(expression, plus(by))),
        };
        let tail = expression.child(0)?.span().end..expression.span().end;
        Some(self.reword(tail, plus(number.checked_add(by)?), &[]))
    }
}

/// Whether ` + 1` written after an expression would add to the whole of it.
pub(super) fn takes_a_term(expression: Node) -> bool {
    use Operator::{And, Concatenate, Equality, Or, Order};
    !matches!(expression.kind(), Kind::Operation(Or | And | Equality | Order | Concatenate))
}

/// ` + 2`, ` - 1`, or nothing.
pub(super) fn plus(number: i32) -> String {
    match number.cmp(&0) {
        Ordering::Greater => format!(" + {number}"),
        Ordering::Less => format!(" - {}", number.unsigned_abs()),
        Ordering::Equal => String::new(),
    }
}

fn figures(rect: Rect) -> [i32; 4] {
    [rect.left, rect.top, rect.width(), rect.height()]
}

impl Call<'_> {
    /// Adds statements about the creature that it returns, which `lines` is given the name of.
    pub(crate) fn followed_by(
        &self,
        lines: impl FnOnce(&str) -> Vec<String>,
    ) -> Option<Vec<TextEdit>> {
        let (file, statement) = (self.file, self.node.statement()?);
        let end = statement.span().end;
        let separator = file.separator(statement, end);
        let target =
            self.node.assigned_to().filter(|it| it.is_target() && it.path_start().is_some());
        if let Some(variable) = target.and_then(|target| str::from_utf8(target.bytes()).ok())
            && statement.variables().count() == 1
        {
            return Some(vec![file.add_statements(end, &separator, &lines(variable))]);
        }
        let variable = file.unused_name("guard", statement);
        let declaration = format!("local {variable} = ");
        let lines = lines(&variable);
        if statement == self.node {
            let added = file.add_statements(end, &separator, &lines);
            return Some(vec![file.prepend(statement, declaration), added]);
        }
        if !self.can_go_before(statement) {
            return None;
        }
        let mut before = [declaration.as_bytes(), self.node.bytes(), separator.as_bytes()].concat();
        let mut edits = vec![file.reword(self.node.span(), &variable, &[self.node])];
        if matches!(statement.kind(), Kind::Return | Kind::If) {
            before.extend((lines.join(&separator) + &separator).bytes());
        } else {
            edits.push(file.add_statements(end, &separator, &lines));
        }
        edits.insert(0, file.prepend(statement, before));
        Some(edits)
    }

    /// Whether it would run just as often, and in the same order, if taken out of its statement.
    fn can_go_before(&self, statement: Node) -> bool {
        let span = self.node.span();
        let runs_once = match statement.kind() {
            Kind::If => statement.child(0).is_some_and(|first| first.span().end >= span.end),
            Kind::Call | Kind::Local | Kind::Assignment | Kind::Return => true,
            _ => false,
        };
        let mut around = self.node.ancestors().take_while(|&node| node != statement);
        let mut earlier = statement.descendants().take_while(|node| node.span().end <= span.start);
        runs_once
            && !statement.bytes().starts_with(b"(")
            && !around
                .any(|node| matches!(node.kind(), Kind::Operation(Operator::And | Operator::Or)))
            && !earlier.any(|node| node.kind() == Kind::Call)
    }

    /// Changes the `x, y[, w, h]` that start at an argument, whatever expressions they are.
    pub(crate) fn with_rect_at(&self, first: usize, old: Rect, new: Rect) -> Option<Vec<TextEdit>> {
        let mut edits = Vec::new();
        for (index, (from, to)) in (first..).zip(figures(old).into_iter().zip(figures(new))) {
            match self.arguments.get(index) {
                Some(_) if from == to => {}
                Some(&argument) => edits.push(self.file.shift(argument, to.checked_sub(from)?)?),
                None if index == first + 2 && figures(old)[2..] != figures(new)[2..] => {
                    edits.push(self.add_arguments(&format!(
                        "{}, {}",
                        new.width(),
                        new.height()
                    ))?);
                }
                None => {}
            }
        }
        Some(edits)
    }

    /// Changes the pairs of numbers in a helper's call that spell the corner and the size of `old`.
    pub(crate) fn with_numbers_of(&self, old: Rect, new: Rect) -> Option<Vec<TextEdit>> {
        let mut edits = Vec::new();
        let mut from = 0;
        for (was, is) in figures(old).chunks(2).zip(figures(new).chunks(2)) {
            let spells = |&at: &usize| {
                [self.number(at), self.number(at + 1)] == [Some(was[0]), Some(was[1])]
            };
            let found = (from..self.arguments.len()).find(spells);
            from = found.map_or(from, |at| at + 2);
            if was != is {
                let pair = self.arguments[found?..].iter().zip(is);
                edits.extend(
                    pair.map(|(&argument, number)| self.file.replace(argument, number.to_string())),
                );
            }
        }
        Some(edits)
    }
}
