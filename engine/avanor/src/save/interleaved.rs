//! Finds the known fields of a record that may have unknown ones among them.
//!
//! Today's AI holds a list of the tiles that it stays on, and whether it fled. Where it saves the
//! two is not known, but no known field looks like either, so they are passed over by their shapes.

use super::{
    layout::{Record, Shape},
    node::{Node, Value},
};

/// The index in `nodes` of the record's field at `position`. For a named field it is in range.
#[inline]
pub(super) fn locate(record: &Record, nodes: &[Node], position: usize) -> usize {
    if !record.is_interleaved() {
        return position;
    }
    let spare = nodes.len() - record.fields.len();
    let mut passed = 0;
    for (at, field) in record.fields.iter().enumerate().take(position + 1) {
        while passed < spare
            && is_unknown(&nodes[at + passed], &nodes[at + passed + 1..], field.shape)
        {
            passed += 1;
        }
    }
    position + passed
}

/// Whether `node`, which comes before `later`, is something other than the field that is wanted.
fn is_unknown(node: &Node, later: &[Node], wanted: Shape) -> bool {
    match (&node.value, wanted) {
        (Value::Boolean(_), _) => wanted != Shape::Truth,
        // An empty list serves for the wanted one, unless that plainly comes next.
        (Value::List(elements), Shape::List(_)) if elements.is_empty() => {
            let next = later.iter().find(|node| !matches!(node.value, Value::Boolean(_)));
            next.is_some_and(holds_records)
        }
        (Value::List(_), _) => !holds_records(node),
        _ => false,
    }
}

/// Whether it is a list that starts with a record or a pointer.
fn holds_records(node: &Node) -> bool {
    let Value::List(elements) = &node.value else { return false };
    elements.first().is_some_and(|first| !matches!(first.value, Value::Integer(_) | Value::Text(_)))
}
