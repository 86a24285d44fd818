//! Files, messages, questions, dice and fields.

use watchpost_core::{
    explanation::Topic,
    lua::{Reply, ScriptError, Value},
    name::Name,
    say,
};

use super::{Api, Functions, IGNORED, NOTHING, Result, give, not_simulated};
use crate::{
    lua::{RemarkKind, handles},
    sim::{COMPASS, Question},
};

pub(super) const FUNCTIONS: Functions = &[
    ("(field)", field),
    ("(hero)", hero),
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
    ("GetDeityName", |api| give(api.arg(0).text()?)),
    (":GetDeityName", |api| not_simulated(api).and(give("a god"))),
    (":WinGame", not_simulated),
    ("AskDirection", ask_direction),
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

/// The keys are the words of the second argument. Each but `esc` and `return` has the next label.
fn ask(api: &mut Api) -> Reply {
    let (text, keys) = (api.arg(0).text_or_empty()?, api.arg(1).text_or_empty()?);
    let mut labels = (2..).map(|index| api.arg(index).text_or_empty().unwrap_or_default());
    let choice = |word: &str| match word.to_lowercase().as_str() {
        "esc" => ("esc".into(), "escape".into()),
        "return" => ("enter".into(), "return".into()),
        _ => (String::from_iter(word.chars().next()).into(), labels.next().unwrap_or_default()),
    };
    let choices = keys.split_whitespace().map(choice).collect();
    give(api.ask_player(Question { text, choices })?)
}

fn ask_direction(api: &mut Api) -> Reply {
    let ways = COMPASS.map(|(name, _)| (name.into(), name.into()));
    let answer = api.ask_player(Question::or_escape("Which way?", ways))?;
    let way = COMPASS.into_iter().find(|(name, _)| *name == answer.as_str());
    Ok(way.into_iter().flat_map(|(_, (dx, dy))| [dx.into(), dy.into()]).collect())
}

impl Api<'_> {
    /// The question and its answer are both events.
    pub(super) fn ask_player(&mut self, question: Question) -> Result<Name> {
        let asker = self.host.creatures_in_call.first().copied();
        self.event(Topic::Script, asker, |_| say!["The player is asked: ", &question.text]);
        if self.world.play.as_ref().is_none_or(|play| play.answering.is_none()) {
            self.remark_on_call(RemarkKind::NotSimulated);
        }
        let answer = self.sim().answer(question).ok_or_else(ScriptError::unanswered)?;
        self.event(Topic::Script, asker, |_| say!["The answer is \"", &answer, "\""]);
        Ok(answer)
    }
}

/// In typed code, `hero` is the hero. The first value says whether the code is typed.
#[expect(clippy::unnecessary_wraps, reason = "every function of the table has this signature")]
fn hero(api: &mut Api) -> Reply {
    let hero = api.world.hero().filter(|_| api.is_typed_here()).map(|hero| hero.id);
    Ok(vec![api.is_typed_here().into(), hero.into()])
}

fn rand(api: &mut Api) -> Reply {
    let bound = if api.request.args.is_empty() { i32::MAX } else { api.arg(0).int()? };
    give(api.world.rng().below(bound.into()))
}
