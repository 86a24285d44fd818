//! A rectangle's far corner, given where its width and height belong.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    lua::syntax::{Kind, Node, Operator},
    name::decode_text,
    say,
};

use super::Reading;
use crate::{
    Edit,
    doctor::{lints::Lint, script_text::Written},
};

pub(in crate::doctor::lints) const CORNERS: Cause =
    Cause::new("corners-for-size", "A corner is given for a width and height");
const SURELY: Lint = Lint { cause: CORNERS, severity: Severity::Error, many: "", advice: "" };
const LIKELY: Lint = Lint { severity: Severity::Warning, ..SURELY };

/// The calls that take `x, y, width, height`, with the position of `x`.
const TAKE_A_RECTANGLE: [(&str, usize); 10] = [
    ("BuildShop", 0),
    ("Creature", 1),
    ("EventPlace", 0),
    ("FindCreature", 2),
    ("FindCreatures", 2),
    ("GetFreeXY", 0),
    ("Guardian", 2),
    ("GuardianClass", 2),
    ("SetGuardArea", 0),
    ("SetStartLocation", 1),
];

/// The `x` of `x + 8` or `x - 1`, or else the whole of anything but a number.
fn base(coordinate: Node<'_>) -> Option<&[u8]> {
    let mut inwards =
        std::iter::successors(Some(coordinate), |node| node.without_parentheses().child(0));
    let is_a_sum = |node: &Node| {
        matches!(
            node.without_parentheses().kind(),
            Kind::Operation(Operator::Add | Operator::Subtract)
        )
    };
    inwards.find(|node| !is_a_sum(node)).filter(|node| node.integer().is_none()).map(Node::bytes)
}

/// Whether the numbers fit on the map as corners, and hang over its edge as a size.
fn fits_only_as_corners(reading: &Reading, call: Written, [x, y, width, height]: [i32; 4]) -> bool {
    let line = Some(call.origin());
    reading.scripts.spawn_lines.iter().filter(|spawn| spawn.origin == line).any(|spawn| {
        let map = reading.subject.world[spawn.location].bounds();
        let are_corners = x < width && y < height && width <= map.right && height <= map.bottom;
        are_corners && (x + width > map.right || y + height > map.bottom)
    })
}

fn check(reading: &Reading, function: &str, call: Written, first: usize) -> Option<Finding<Edit>> {
    let [x, y, width, height] = [
        call.argument(first)?,
        call.argument(first + 1)?,
        call.argument(first + 2)?,
        call.argument(first + 3)?,
    ];
    let is_from = |start, size| base(start).is_some() && base(start) == base(size);
    let lint = if base(x) != base(y) && is_from(x, width) && is_from(y, height) {
        SURELY
    } else {
        fits_only_as_corners(
            reading,
            call,
            [x.integer()?, y.integer()?, width.integer()?, height.integer()?],
        )
        .then_some(LIKELY)?
    };
    let given = [width, height].map(|size| decode_text(size.bytes())).join(", ");
    let message = say![
        function,
        "() takes a width and a height, and is given `",
        given.as_str(),
        "`, which looks like the far corner. Did you mean that less the near one?"
    ];
    Some(lint.alone(&format!("{function}(…, {given})"), message, [call.origin()]))
}

pub(super) fn find(reading: &Reading) -> Vec<Finding<Edit>> {
    let of_function = |(function, first)| {
        reading.text.calls(function).filter_map(move |call| check(reading, function, call, first))
    };
    TAKE_A_RECTANGLE.into_iter().flat_map(of_function).collect()
}
