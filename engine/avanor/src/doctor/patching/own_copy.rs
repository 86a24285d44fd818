//! Giving one user of a shared pattern a copy of its own, so that the others stay as they are.

use watchpost_core::{
    lua::syntax::{Kind, Node},
    name::Origin,
    say,
};

use super::{
    patterns::MOST_COPIES,
    rewrite::{Rewrite, Site},
    script_file::{ScriptFile, TextEdit},
};

/// The name that a statement defines, if it defines one plain name and no more.
fn defined_name(statement: Node<'_>) -> Option<Node<'_>> {
    use Kind::{Assignment, Declaration, FunctionStatement, Local, LocalFunction, Variable};
    if !matches!(statement.kind(), Assignment | FunctionStatement | Local | LocalFunction) {
        return None;
    }
    let [name] = statement.child(0)?.children().collect::<Vec<_>>()[..] else { return None };
    matches!(name.kind(), Declaration | Variable).then_some(name)
}

fn is_within(edit: &TextEdit, file: ScriptFile, node: Node) -> bool {
    let (span, range) = (node.span(), &edit.splice.range);
    edit.file == *file.name && span.start <= range.start && range.end <= span.end
}

impl<'a> Site<'a> {
    /// The ways to make `rewrite` in a copy of the function or variable that holds its pattern.
    /// Each hands the copy to one of its users, and building the world shows which is the right one.
    pub(crate) fn in_own_copy(
        &self,
        rewrite: &Rewrite,
        spawn_line: Option<&Origin>,
    ) -> Vec<Rewrite> {
        let Some((anchor, location)) = &rewrite.shared_pattern else { return Vec::new() };
        let Some(file) = self.files.get(&anchor.file) else { return Vec::new() };
        // A guard that the copy made would have another line, and its cure could not be proven.
        let makes_the_guard =
            |statement: Node| spawn_line.is_some_and(|origin| file.spans(statement, origin));
        let mut copies = Vec::new();
        for statement in file.tree.nodes().filter(|&node| is_within(anchor, file, node)) {
            let Some(name) = defined_name(statement) else { continue };
            let users = self.users_of(name, file, statement);
            if users.len() < 2 || makes_the_guard(statement) {
                continue;
            }
            let new_name = self.unused_anywhere(name.name().unwrap_or("pattern"));
            let (mut inside, outside): (Vec<_>, Vec<_>) =
                rewrite.edits.iter().cloned().partition(|edit| is_within(edit, file, statement));
            inside.push(file.replace(name, &new_name));
            let Some(copy) = file.copy_after(statement, inside) else { continue };
            let mut renamings: Vec<_> =
                users.into_iter().map(|(file, user)| file.replace(user, &new_name)).collect();
            renamings.sort_by_cached_key(|edit| self.distance_from_name(edit, location));
            copies.extend(renamings.into_iter().take(MOST_COPIES).map(|renaming| Rewrite {
                summary: say![
                    rewrite.summary.clone(),
                    ", in a copy of ",
                    name.name(),
                    " that is its alone"
                ],
                edits: outside.iter().cloned().chain([copy.clone(), renaming]).collect(),
                shared_pattern: None,
                ..rewrite.clone()
            }));
        }
        copies
    }

    /// Where a name is read, outside the statement that defines it.
    fn users_of(
        &self,
        name: Node<'a>,
        home: ScriptFile<'a>,
        definition: Node<'a>,
    ) -> Vec<(ScriptFile<'a>, Node<'a>)> {
        let nodes = self.files.all().flat_map(|file| file.tree.nodes().map(move |it| (file, it)));
        let is_user = |(file, node): &(ScriptFile, Node)| {
            node.kind() == Kind::Variable
                && !node.is_target()
                && node.is_same_variable(name)
                && !(file.name == home.name && definition.span().contains(&node.span().start))
        };
        nodes.filter(is_user).collect()
    }

    /// `name` with the first number after it that no script uses.
    fn unused_anywhere(&self, name: &str) -> String {
        let is_used = |wanted: &str| {
            let mut nodes = self.files.all().flat_map(|file| file.tree.nodes());
            nodes.any(|node| node.name() == Some(wanted))
        };
        let mut number = 2;
        while is_used(&format!("{name}{number}")) {
            number += 1;
        }
        format!("{name}{number}")
    }
}

impl ScriptFile<'_> {
    /// Adds a copy of a statement after it, with `edits` made in the copy. `None` if they clash.
    fn copy_after(self, statement: Node, mut edits: Vec<TextEdit>) -> Option<TextEdit> {
        let (source, span) = (self.tree.source(), statement.span());
        edits.sort_by_key(|edit| edit.splice.range.start);
        edits.dedup();
        let (mut copy, mut copied_to) = (Vec::new(), span.start);
        for TextEdit { splice, .. } in edits {
            copy.extend(source.get(copied_to..splice.range.start)?);
            copy.extend(splice.text);
            copied_to = splice.range.end;
        }
        copy.extend(source.get(copied_to..span.end)?);
        Some(self.add_code(span.end, &self.separator(statement, span.end), &copy))
    }
}
