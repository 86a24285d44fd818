//! Files, messages, dice and fields, and the calls that only a hero has use for.

use watchpost_core::{
    explanation::Topic,
    lua::{Reply, Value},
    say,
};

use super::{Api, Functions, IGNORED, NOTHING, give, not_simulated};
use crate::lua::{RemarkKind, handles};

pub(super) const FUNCTIONS: Functions = &[
    ("(field)", field),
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
    ("Sacrifice", not_simulated),
    ("AskDirection", not_simulated),
    ("SelectItem", not_simulated),
    ("GetItemNutrition", |api| not_simulated(api).and(give(0))),
    ("SetItemNutrition", not_simulated),
    ("CookCorpse", not_simulated),
    ("ToolHold", not_simulated),
    ("ToolHeld", not_simulated),
    ("ToolRelease", not_simulated),
    ("ToolRemember", not_simulated),
    ("ToolRecall", |api| not_simulated(api).and(give(0))),
    ("AlchemyRecipe", not_simulated),
    ("AlchemyRecipeCount", |api| not_simulated(api).and(give(0))),
    ("LearnAlchemyRecipe", not_simulated),
    ("PotionAlchemyPower", |api| not_simulated(api).and(give(0))),
];

pub(super) const FIELDS: [&str; 7] = ["xai", "name", "religion", "it", "kind", "quantity", "guid"];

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
