//! Files, messages, dice, fields, and names that nothing defines.

use watchpost_core::{
    explanation::Topic,
    lua::{Reply, Value},
    say,
};

use super::{Api, Functions, IGNORED, NOTHING, give, not_simulated};
use crate::lua::{Dialect, RemarkKind, handles};

pub const FUNCTIONS: Functions = &[
    ("(field)", field),
    ("(foreign)", foreign),
    ("(not a table)", not_a_table),
    ("(undefined)", undefined),
    ("(unknown)", unknown),
    ("(no answer)", |api| give(api.script_state().is_loading.then_some(0))),
    ("dofile", read_file),
    ("print", message),
    ("AddMessage", message),
    ("AskQuestion", ask),
    ("Rand", rand),
    ("BinaryAND", |api| give(api.arg(0).bits()? & api.arg(1).bits()? != 0)),
    ("SetMainCreature", not_simulated),
    ("SetTileJitter", IGNORED),
    ("SetRememberedBrightness", IGNORED),
    ("CreatureName", |api| give(api.world[api.creature(0)?].nature.name.clone())),
    ("CreatureVerb", |api| give(api.arg(1).text()?)),
    ("SetAltarDeity", IGNORED),
    ("Favour", |api| not_simulated(api).and(give(0))),
    ("ChangeFavour", not_simulated),
    ("SetFavour", not_simulated),
    ("GetPatron", |api| not_simulated(api).and(give(""))),
    ("SetPatron", not_simulated),
    ("GetDeityName", |api| give(api.arg(0).text()?)),
    (":GetDeityName", |api| not_simulated(api).and(give("a god"))),
    (":WinGame", not_simulated),
    (":SacrificeItem", not_simulated),
];

pub const FIELDS: [&str; 7] = ["xai", "name", "religion", "it", "kind", "quantity", "guid"];

fn field(api: &mut Api) -> Reply {
    let name = api.arg(1).text()?;
    if api.arg(0).handle(handles::ITEM).is_some() {
        let item = api.item(0)?;
        return give(match name.as_str() {
            "it" => api.sort_value(item.sort),
            "kind" => item.kind.bits().into(),
            "quantity" => item.quantity.into(),
            "name" => item.name.clone().into(),
            _ => Value::Nil,
        });
    }
    match (api.readable_death(0), name.as_str()) {
        (Some(_), "hp") => return give(0),
        (Some(death), "name") => return give(death.who.name.clone()),
        _ => {}
    }
    let id = api
        .creature(0)
        .map_err(|_| format!("{} has no `{name}`; it may be dead", api.arg(0).value))?;
    give(match name.as_str() {
        "xai" => Value::handle(handles::MIND, id.guid.0),
        "name" => api.world[id].nature.name.clone().into(),
        "guid" => id.guid.0.into(),
        "religion" => id.into(),
        _ => {
            if api.script_state().dialect.lacks_field(&name) {
                api.remark(RemarkKind::NotInGame, format!("the field `{name}`"));
            }
            api.query_field(id, &name)
        }
    })
}

fn foreign(api: &mut Api) -> Reply {
    api.remark(RemarkKind::NotInGame, api.arg(0).text()?);
    NOTHING
}

fn not_a_table(api: &mut Api) -> Reply {
    api.remark(RemarkKind::NotATable, format!("{}()", api.arg(0).text()?));
    NOTHING
}

fn undefined(api: &mut Api) -> Reply {
    let name = api.arg(0).text()?;
    let files = &api.script_state().sources.files;
    let is_tested = api.request.origin.as_ref().is_some_and(|origin| {
        let tree = files.get(&origin.file).and_then(|script| script.syntax().ok());
        tree.is_some_and(|tree| {
            tree.tests_on(origin.line, name.rsplit('.').next().unwrap_or(&name))
        })
    });
    if is_tested {
        return give(Value::Nil);
    }
    if api.script_state().dialect == Dialect::Current && name.contains('.') && !api.host.is_typed {
        api.remark(RemarkKind::MissingMember, name);
        return give(0);
    }
    // Later content has enum members that Watchpost has not heard of, and adds them to masks.
    let is_later_member =
        api.script_state().dialect == Dialect::Later && name.contains('.') && !api.host.is_typed;
    api.remark(RemarkKind::Undefined, name);
    give(is_later_member.then_some(0))
}

fn unknown(api: &mut Api) -> Reply {
    let name = api.arg(0).text()?;
    if name.as_str() == "CreatureClass.new" && api.script_state().is_loading {
        api.script_state_mut().dialect_seen = Some(Dialect::Current);
        if api.script_state().dialect == Dialect::Older {
            return Err("these scripts are in today's dialect".into());
        }
    }
    // The whole of the older API is known, so there a hook that calls something else has a mistake in it.
    if api.host.is_typed
        || !api.script_state().is_loading && api.script_state().dialect == Dialect::Older
    {
        return Err(format!("`{name}` is not defined").into());
    }
    api.remark(RemarkKind::Unknown, name);
    NOTHING
}

fn read_file(api: &mut Api) -> Reply {
    let name = api
        .script_state()
        .sources
        .resolve(&api.arg(0).text()?)
        .map_err(|cause| format!("dofile: {cause}"))?;
    let script = match api.script_state().sources.files.get(&name) {
        Some(script) => script.clone(),
        None if api.script_state().is_loading => api
            .script_state_mut()
            .sources
            .fetch(&name)
            .map_err(|cause| format!("dofile: {cause}"))?,
        None => {
            return Err(format!(
                "dofile: `{name}` was not named in any script when the world was loaded"
            )
            .into());
        }
    };
    Ok(vec![name.into(), script.code()])
}

fn message(api: &mut Api) -> Reply {
    let request = api.request;
    let shown = |value: &Value| {
        if let Value::Text(text) = value { text.to_string() } else { value.to_string() }
    };
    let text = || request.args.iter().map(shown).collect::<Vec<_>>().join("  ");
    if api.host.is_typed {
        api.host.printed.push(text());
    }
    let speaker = api.host.creatures_in_call.first().copied();
    api.event(Topic::Script, speaker, |_| say![text()]);
    NOTHING
}

/// Nobody is at the keyboard, so the answer is the first key, as it is in the game for a wrong one.
fn ask(api: &mut Api) -> Reply {
    api.remark_on_call(RemarkKind::NotSimulated);
    give(api.arg(1).text_or_empty()?.split_whitespace().next().unwrap_or_default())
}

fn rand(api: &mut Api) -> Reply {
    let bound = if api.request.args.is_empty() { i32::MAX } else { api.arg(0).int()? };
    give(api.world.rng().below(bound.into()))
}
