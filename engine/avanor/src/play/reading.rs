//! Reading a scenario's `hero` and its steps. `docs/scenarios.md` lists their fields.

use strum::IntoEnumIterator;
use watchpost_core::{
    lua::Value,
    name::{Name, is_named},
    scenario::{Expectation, Fields, to_lua},
};

use crate::sim::{
    COMPASS, Cell, Edit, Goal, Handling, HeroPlan, Order, PlayStep, Site, Stat, Target, is_same_id,
};

/// Each kind of step, with the other keys that it takes. Any but `expect` may have `answers`.
const VERBS: &[(&str, &[&str])] = &[
    ("step", &[]),
    ("attack", &[]),
    ("shut", &[]),
    ("stairs", &[]),
    ("pick_up", &[]),
    ("pay", &[]),
    ("walk", &["near"]),
    ("talk", &["near"]),
    ("give", &["to", "near"]),
    ("use", &["at", "near"]),
    ("eat", &[]),
    ("drink", &[]),
    ("read", &["at", "near"]),
    ("drop", &[]),
    ("sacrifice", &[]),
    ("wear", &[]),
    ("take_off", &[]),
    ("shoot", &["near"]),
    ("cast", &["at", "near"]),
    ("fight", &["near"]),
    ("wait", &[]),
    ("lua", &[]),
    ("save_and_load", &[]),
    ("expect", &["within", "at_least"]),
];
const HERO_KEYS: [&str; 11] =
    ["race", "profession", "gender", "from", "name", "level", "gold", "hp", "stats", "gear", "at"];
const A_CELL: &str = "a cell, such as { \"MAIN\", 70, 26 }";
const LONGEST_WAIT: i32 = 1_000_000;
const HIGHEST_LEVEL: i32 = 1000;

pub(crate) fn read_step(table: &Value) -> Result<PlayStep, String> {
    let mut verbs = VERBS.iter().filter(|(verb, _)| *table.field(verb) != Value::Nil);
    let (verb, others) = match (verbs.next(), verbs.next()) {
        (Some(&only), None) => only,
        (Some((first, _)), Some((second, _))) => {
            return Err(format!(
                "a step does one thing; give `{first}` and `{second}` a step each"
            ));
        }
        (None, _) => {
            let verbs: Vec<_> = VERBS.iter().map(|(verb, _)| *verb).collect();
            let qualifiers = VERBS.iter().flat_map(|(_, others)| others.iter().copied());
            Fields::of(
                table,
                "a step",
                &verbs.iter().copied().chain(qualifiers).chain(["answers"]).collect::<Vec<_>>(),
            )?;
            return Err(format!(
                "{} does nothing; a step has one of {}",
                to_lua(table),
                verbs.join(", ")
            ));
        }
    };
    let answers: &[&str] = if verb == "expect" { &[] } else { &["answers"] };
    let fields = Fields::of(table, &format!("`{verb}`"), &[&[verb], others, answers].concat())?;
    Ok(PlayStep {
        fields: table.clone(),
        order: order(verb, fields)?,
        answers: fields.texts("answers")?,
    })
}

fn order(verb: &str, fields: Fields) -> Result<Order, String> {
    let value = fields.get(verb).unwrap_or(&Value::Nil);
    let (is_true, is_table) = (*value == Value::Bool(true), matches!(value, Value::Table(_)));
    let text = || Ok::<_, String>(fields.text(verb)?.unwrap_or_default());
    let flag = |order| if is_true { Ok(order) } else { Err(fields.wrong(verb, "true")) };
    let cell = || site(value).ok_or_else(|| fields.wrong(verb, A_CELL));
    let heading = || {
        direction(value).ok_or_else(|| fields.wrong(verb, "one of N, NE, E, SE, S, SW, W and NW"))
    };
    let who = |key| {
        target(fields, key)?
            .ok_or_else(|| format!("`{verb}` needs `{key}`, with a creature's name"))
    };
    let handle = |how| Ok(Order::Handle { how, item: text()?, at: target(fields, "at")? });
    match verb {
        "step" => heading().map(Order::Step),
        "attack" => heading().map(Order::Attack),
        "shut" => heading().map(Order::Shut),
        "stairs" => flag(Order::Stairs),
        "pick_up" if is_true => Ok(Order::PickUp(None)),
        "pick_up" => text().map(|item| Order::PickUp(Some(item))),
        "pay" => flag(Order::Pay),
        "walk" if is_table => cell().map(|cell| Order::Walk(Goal::Cell(cell))),
        "walk" => who(verb).map(|other| Order::Walk(Goal::Beside(other))),
        "talk" => who(verb).map(Order::Talk),
        "give" => Ok(Order::Give { item: text()?, to: who("to")? }),
        "use" if is_table => cell().map(Order::UseObject),
        "use" => handle(Handling::Use),
        "eat" => handle(Handling::Eat),
        "drink" => handle(Handling::Drink),
        "read" => handle(Handling::Read),
        "drop" => handle(Handling::Drop),
        "sacrifice" => handle(Handling::Sacrifice),
        "wear" => text().map(Order::Wear),
        "take_off" => text().map(Order::TakeOff),
        "shoot" => who(verb).map(Order::Shoot),
        "cast" => Ok(Order::Cast { spell: text()?, at: target(fields, "at")? }),
        "fight" if is_true => Ok(Order::Fight(None)),
        "fight" => who(verb).map(|other| Order::Fight(Some(other))),
        "wait" => {
            Ok(Order::Wait(fields.whole(verb, 0..=LONGEST_WAIT)?.unwrap_or(0).unsigned_abs()))
        }
        "lua" => text().map(Order::Lua),
        "save_and_load" => flag(Order::SaveAndLoad),
        _ => Expectation::read(fields).map(Order::Expect),
    }
}

/// Reads `NE` and `north-east` alike.
fn direction(value: &Value) -> Option<(i32, i32)> {
    let mut short = Fields::words(value)?.to_uppercase().replace(['-', ' ', '_'], "");
    for word in ["NORTH", "EAST", "SOUTH", "WEST"] {
        short = short.replace(word, &word[..1]);
    }
    COMPASS.into_iter().find(|(name, _)| *name == short).map(|(_, direction)| direction)
}

fn site(value: &Value) -> Option<Site> {
    let [(_, location), (_, x), (_, y)] = value.entries() else { return None };
    let cell = Cell::new(Fields::integer(x)?, Fields::integer(y)?);
    // Named fields would come in another order.
    (value.items().count() == 3).then_some(Site { location: Fields::words(location)?, cell })
}

fn target(fields: Fields, key: &str) -> Result<Option<Target>, String> {
    let is_a_name = |name: &Name| {
        name.trim().trim_start_matches('#').parse::<u32>().is_err() && !name.contains(" #")
    };
    let wanted = "a creature's name or template (an id would change when the world does)";
    let name = fields.optional(key, wanted, |value| Fields::words(value).filter(is_a_name))?;
    let near = fields.optional("near", A_CELL, site)?;
    Ok(name.map(|name| Target { name, near }))
}

/// Reads one of an enum's names, with spaces, hyphens or underscores between its words.
pub(crate) fn one_of<T: IntoEnumIterator + Copy + Into<&'static str>>(
    what: &str,
    written: &str,
) -> Result<T, String> {
    let squeezed = |text: &str| text.replace([' ', '-'], "");
    T::iter().find(|&one| is_same_id(&squeezed(one.into()), &squeezed(written))).ok_or_else(|| {
        let known: Vec<&str> = T::iter().map(Into::into).collect();
        format!("there is no {what} `{written}`; there are {}", known.join(", "))
    })
}

/// Reads all but `from`, whose save is for the caller to open.
pub(crate) fn read_hero(table: &Value) -> Result<HeroPlan, String> {
    let fields = Fields::of(table, "`hero`", &HERO_KEYS)?;
    let is_female = |value: &Value| {
        let gender = Fields::words(value)?;
        [false, true]
            .into_iter()
            .find(|&is_female| is_named(if is_female { "female" } else { "male" }, &gender))
    };
    let plan = HeroPlan {
        race: fields.text("race")?.map(|race| one_of("race", &race)).transpose()?,
        profession: fields
            .text("profession")?
            .map(|profession| one_of("profession", &profession))
            .transpose()?,
        is_female: fields.optional("gender", "\"male\" or \"female\"", is_female)?.unwrap_or(false),
        brought: None,
        name: fields.text("name")?,
        level: fields.whole("level", 1..=HIGHEST_LEVEL)?,
        gold: fields.whole("gold", 0..=i32::MAX)?,
        hp: fields.whole("hp", 1..=i32::MAX)?,
        stats: fields.get("stats").map(stats).transpose()?.unwrap_or_default(),
        gear: fields.texts("gear")?,
        at: fields.optional("at", A_CELL, site)?,
    };
    if fields.text("from")?.is_some() && (plan.race.is_some() || plan.profession.is_some()) {
        return Err("a hero `from` a save has his race and his profession already".to_owned());
    }
    Ok(plan)
}

fn stats(table: &Value) -> Result<Vec<(Stat, i32)>, String> {
    let keys: Vec<_> = Stat::ALL.iter().flat_map(|stat| [stat.keyword(), stat.name()]).collect();
    let fields = Fields::of(table, "`stats`", &keys)?;
    let given = keys.iter().filter_map(|key| {
        let points = fields.whole(key, 1..=Edit::LARGEST_STAT).transpose()?;
        let stat = Stat::named(key)?;
        Some(points.map(|points| (stat, points)))
    });
    given.collect()
}
