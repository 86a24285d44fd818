//! A pattern that is set and never drawn.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    lua::Value,
    name::{Name, Origin},
    say,
};

use super::{Lint, Subject};
use crate::{AvanorSimulation, Edit, doctor::script_calls::for_each_request};

const UNDRAWN: Lint = Lint {
    cause: Cause::new("pattern-not-drawn", "A pattern is set and never drawn"),
    severity: Severity::Warning,
    many: "patterns are set and never drawn",
    advice: "call DrawPattern() after its translations",
};

pub(super) struct Undrawn {
    pub location: Name,
    pub line: Origin,
}

pub(super) fn undrawn(run: &AvanorSimulation) -> Vec<Undrawn> {
    let (mut found, mut location, mut is_waiting) = (Vec::new(), Name::default(), false);
    for_each_request(run, |_, request| match request.function.as_str() {
        "CreateLocation" => {
            location = request.args.first().and_then(Value::text).unwrap_or_default();
        }
        "SetPattern" => {
            is_waiting = request.origin.is_some();
            found.extend(
                request.origin.clone().map(|line| Undrawn { location: location.clone(), line }),
            );
        }
        "DrawPattern" if std::mem::take(&mut is_waiting) => drop(found.pop()),
        _ => {}
    });
    found
}

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let hit = |Undrawn { location, line }: &Undrawn| {
        let message = say![
            "The pattern that is set for ",
            location,
            " is never drawn, so nothing in it is there."
        ];
        UNDRAWN.hit_on(location, message, [line.clone()])
    };
    UNDRAWN.report(subject.world, subject.undrawn.iter().map(hit).collect())
}
