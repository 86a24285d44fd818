//! The null pointer, which version 85 gives a script where later versions give nil.

use watchpost_core::lua::{Request, ScriptError, Value};

use super::Api;
use crate::lua::{Dialect, handles};

/// The calls that do not read through a null pointer, with the arguments that they check.
const CHECKED: [(&str, &[usize]); 8] = [
    ("AsCreature", &[0]),
    ("AsItem", &[0]),
    ("isEnemy", &[0, 1]),
    ("MakeEffect", &[1, 2, 5]),
    ("SetCompanion", &[0]),
    ("SetItEnemyFor", &[0, 1]),
    ("SetMainCreature", &[0]),
    (":SetCreatureRef", &[2]),
];

pub(super) fn is_null(value: &Value) -> bool {
    matches!(value, Value::Handle(handle) if handle.kind == handles::NULL)
}

/// `request` with nil for each null pointer, unless the game would read through one.
pub(super) fn without_nulls(request: &Request) -> Result<Request, ScriptError> {
    let function = request.function.as_str();
    let checked = CHECKED.iter().find(|(name, _)| *name == function).map_or(&[][..], |row| row.1);
    let mut request = request.clone();
    for (index, arg) in request.args.iter_mut().enumerate().filter(|(_, arg)| is_null(arg)) {
        if checked.contains(&index) {
            *arg = Value::Nil;
        } else if function.starts_with(['(', ':']) && index == 0 {
            return Err("attempt to index a null pointer, which is what FindCreature and \
                        GetWornItem give for nothing"
                .into());
        } else if function != "print" {
            return Err(format!(
                "{} is given a null pointer, which crashes the game. FindCreature and GetWornItem \
                 give one for nothing, and it is true in Lua: test AsCreature() or AsItem() of it",
                function.trim_start_matches(':')
            )
            .into());
        }
    }
    Ok(request)
}

impl Api<'_> {
    /// What a script gets for something that may not be there. Typed code always gets nil.
    pub(super) fn or_null(&self, found: Option<impl Into<Value>>) -> Value {
        let is_null = self.script_state().dialect == Dialect::Older && !self.is_typed_here();
        found.map_or(
            if is_null { Value::handle(handles::NULL, 0_u32) } else { Value::Nil },
            Into::into,
        )
    }
}
