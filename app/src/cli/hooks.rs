//! The calls to scripts that a decision made, as `why` prints them.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;
use watchpost_core::{
    debugging::{Aim, ScriptCall, Trace, describe},
    explanation::Phrase,
    game::Game,
    lua::{Value, sandbox::Variable},
    name::Name,
    progress::Progress,
    say,
};

#[derive(Serialize)]
pub(super) struct HookJson {
    function: Name,
    file: Option<Name>,
    event: Option<&'static str>,
    /// These are by the names of the function's parameters.
    arguments: BTreeMap<Name, Json>,
    /// This is its first value.
    returned: Json,
    effect: Option<&'static str>,
    error: Option<String>,
    lines: Vec<LineJson>,
    /// This many lines ran after those that are listed.
    lines_left_out: usize,
    writes: Vec<WriteJson>,
}

#[derive(Serialize)]
struct LineJson {
    file: Name,
    line: u32,
    /// These are as they stood before the line ran.
    locals: BTreeMap<Name, Json>,
}

#[derive(Serialize)]
struct WriteJson {
    name: Name,
    old: Json,
    new: Json,
}

/// A call that cannot be made again still has what the run itself knows of it.
fn trace_of(call: &ScriptCall) -> Trace {
    let known = |_| Trace { writes: call.writes.clone(), ..Trace::default() };
    Trace::of(call, &Aim::Step(0), &Progress::default()).unwrap_or_else(known)
}

fn to_json(value: &Value, game: &impl Game) -> Json {
    match value {
        Value::Nil => Json::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) if number.get().fract() == 0.0 && number.get().abs() < 1e15 => {
            number.whole().into()
        }
        Value::Number(number) if number.get().is_finite() => number.get().into(),
        _ => value
            .text()
            .map_or_else(
                || describe(value, &|handle| game.name_handle(handle)).to_string(),
                |text| text.to_string(),
            )
            .into(),
    }
}

pub(super) fn json(call: &ScriptCall, game: &impl Game) -> HookJson {
    let trace = trace_of(call);
    let by_name = |variables: &[Variable]| -> BTreeMap<_, _> {
        variables
            .iter()
            .map(|variable| (variable.name.clone(), to_json(&variable.value, game)))
            .collect()
    };
    let parameters = trace.steps.first().map_or(&[][..], |first| &first.locals);
    let mut arguments = by_name(parameters);
    arguments.extend(
        parameters.first().zip(call.event).map(|(first, event)| (first.name.clone(), event.into())),
    );
    let lines = trace.steps.iter().map(|step| LineJson {
        file: step.at.file.clone(),
        line: step.at.line,
        locals: by_name(&step.locals),
    });
    let writes = trace.writes.iter().map(|write| WriteJson {
        name: write.name.clone(),
        old: to_json(&write.old, game),
        new: to_json(&write.new, game),
    });
    HookJson {
        function: call.function.clone(),
        file: trace.steps.first().map(|first| first.at.file.clone()),
        event: call.event,
        arguments,
        returned: call.returned.first().map_or(Json::Null, |value| to_json(value, game)),
        effect: call.effect,
        error: call.error.as_ref().map(ToString::to_string),
        lines: lines.collect(),
        lines_left_out: trace.length - trace.steps.len(),
        writes: writes.collect(),
    }
}

/// The call, what came of it, and what it ran and wrote.
pub(super) fn lines(call: &ScriptCall, game: &impl Game) -> [Phrase; 3] {
    let (trace, names) = (trace_of(call), |handle| game.name_handle(handle));
    let start = trace.steps.first().map(|first| say!["from ", first.at.clone(), ", "]);
    [call.title(&names), call.outcome(&names), say![start, trace.summary(&names)]]
}
