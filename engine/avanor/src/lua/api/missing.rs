//! What happens when a script names something that its game does not have.
//!
//! Where the game would go on, so does Watchpost, and in the same way. Where the game would stop, a
//! hook fails; a load goes on as best it can, with a remark that the doctor reports as an error.

use watchpost_core::lua::{Reply, Value};

use super::{Api, Functions, NOTHING, give};
use crate::lua::{Dialect, RemarkKind};

pub(super) const FUNCTIONS: Functions = &[
    ("(lacked)", lacked),
    ("(no answer)", |api| give(api.script_state().is_loading.then_some(0))),
    ("(not a table)", not_a_table),
    ("(undefined)", undefined),
    ("(unknown)", unknown),
];

/// Whether a script gets a global or a member that Watchpost has and its game lacks. The second
/// argument is given if the game would stop there.
fn lacked(api: &mut Api) -> Reply {
    let (name, dialect) = (api.arg(0).text()?, api.script_state().dialect);
    let is_member = name.contains('.');
    let stops_the_game = api.arg(1).is_given() || is_member && dialect == Dialect::Current;
    if api.is_typed_here() || !stops_the_game {
        return give(api.is_typed_here());
    }
    if name.starts_with("Gender.") && !api.script_state().is_loading {
        return Err(format!("`Gender` is a function in this game, so `{name}` aborts it").into());
    }
    // A function is remarked on when it is called.
    if !super::has_function(&name) {
        api.remark(RemarkKind::NotInGame, name);
    }
    give(true)
}

fn not_a_table(api: &mut Api) -> Reply {
    api.remark(RemarkKind::NotATable, format!("{}()", api.arg(0).text()?));
    NOTHING
}

/// A name that has no value is read.
fn undefined(api: &mut Api) -> Reply {
    let (name, dialect) = (api.arg(0).text()?, api.script_state().dialect);
    let is_member = name.contains('.') && !api.host.is_typed;
    if is_member && dialect == Dialect::Current {
        api.remark(RemarkKind::MissingMember, name);
        return give(0);
    }
    let files = &api.script_state().sources.files;
    let is_tested = api.request.origin.as_ref().is_some_and(|origin| {
        let tree = files.get(&origin.file).and_then(|script| script.syntax().ok());
        let last_name = name.rsplit('.').next().unwrap_or(&name);
        tree.is_some_and(|tree| tree.tests_on(origin.line, last_name))
    });
    if is_tested {
        return give(Value::Nil);
    }
    api.remark(RemarkKind::Undefined, name);
    // Later content has enum members that Watchpost has not heard of, and adds them to masks.
    give((is_member && dialect == Dialect::Later).then_some(0))
}

/// A name that has no value is called or indexed.
fn unknown(api: &mut Api) -> Reply {
    let (name, dialect) = (api.arg(0).text()?, api.script_state().dialect);
    let is_loading = api.script_state().is_loading;
    if name.as_str() == "CreatureClass.new" && is_loading {
        api.script_state_mut().dialect_seen = Some(Dialect::Current);
        return Err("these scripts are in today's dialect".into());
    }
    if dialect.has_unread_builder(&name) && !api.host.is_typed {
        api.remark(RemarkKind::NotSimulated, name);
    } else if is_loading {
        api.remark(RemarkKind::Unknown, name);
    } else {
        let hint = api.host.suggestions.hint(api.script_state(), &name);
        let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
        return Err(format!("`{name}` is not defined{hint}").into());
    }
    NOTHING
}
