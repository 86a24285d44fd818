//! Turning `for _, orc in ipairs(list) do` into `for i = 1, #list do local orc = list[i]`.
//!
//! The older game aborts when `ipairs` is given what `FindCreatures` returns. The two loops differ
//! for a table with gaps or named keys, and for a list that changes on the way, so the rewrite is
//! offered only where the text rules both out.

use watchpost_core::lua::syntax::{Kind, Node, Operator};

use super::script_file::{Call, TextEdit};
use crate::lua::dialect_check::{Definitions, Holds};

/// The edits for the loop that `call` drives, if it is such a loop and they keep its meaning.
pub(super) fn count_through<'a>(call: &Call<'a>, own: &Definitions<'a>) -> Option<[TextEdit; 2]> {
    let (file, statement) = (call.file, call.node.statement()?);
    let [list] = call.arguments[..] else { return None };
    let [key, value] = statement.variables().collect::<Vec<_>>()[..] else { return None };
    let body = statement.body()?;
    let walker = call.callee.global().filter(|&name| !own.globals.contains(name))?;
    let is_list = |node: &Node| node.is_same_variable(list.without_parentheses());
    if statement.kind() != Kind::GenericFor
        || !statement.child(1)?.children().eq([call.node])
        || !matches!(walker, "ipairs" | "pairs")
        || own.holds(list) != Holds::Found
        || !body.descendants().filter(is_list).all(only_looks)
    {
        return None;
    }

    let text = |node: Node<'a>| str::from_utf8(node.bytes()).ok();
    let is_key_used = body.descendants().any(|node| node.is_same_variable(key));
    let counter = match text(key)? {
        "_" if !is_key_used => file.unused_name("i", statement),
        name => name.to_owned(),
    };
    // The new loop names the list on every round, so that name must not come to mean anything else.
    let has_lasting_name = list.declaration().is_some()
        && list.name() != key.name()
        && !file
            .tree
            .nodes()
            .filter(is_list)
            .any(|it| it.kind() == Kind::Variable && it.is_target());
    let start = body.span().start;
    let (name, mut head) = if has_lasting_name {
        (text(list)?.to_owned(), Vec::new())
    } else {
        let name = file.unused_name("found", statement);
        let separator = file.separator(statement, start);
        let head =
            [b"local ", name.as_bytes(), b" = ", list.bytes(), separator.as_bytes()].concat();
        (name, head)
    };
    head.extend(format!("for {counter} = 1, #{name} do").bytes());
    let first = format!("local {} = {name}[{counter}]", text(value)?);
    let separator = file.separator(body.child(0).unwrap_or(statement), start);
    Some([
        file.reword(statement.span().start..start, head, &[list]),
        file.add_statements(start, &separator, &[first]),
    ])
}

/// Whether a mention of the list only takes its length or reads one of its entries.
fn only_looks(list: Node) -> bool {
    list.parent().is_some_and(|around| match around.kind() {
        Kind::Index => list.position() == Some(0) && !around.is_target(),
        kind => kind == Kind::Operation(Operator::Tight),
    })
}
