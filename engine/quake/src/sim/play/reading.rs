//! Reading a scenario's `player` and its steps.

use watchpost_core::{
    lua::{ScriptError, Value},
    scenario::{Expectation, Fields, Scenario, to_lua},
};

use super::{Casting, Destination, Order, PlayStep, PlayerPlan};
use crate::sim::{edit::MOST_HEALTH, space::Vec3};

const VERBS: [&str; 6] = ["walk", "wait", "noise", "kill", "fire", "expect"];
const LONGEST_WAIT: i32 = 100_000;

fn point(value: &Value) -> Option<Vec3> {
    let part = |(_, part): &(Value, Value)| match part {
        Value::Number(number) => Some(number.get()),
        _ => None,
    };
    let parts: Vec<f64> = value.entries().iter().map(part).collect::<Option<_>>()?;
    let point = Vec3::from(<[f64; 3]>::try_from(parts).ok()?);
    (value.items().count() == 3 && point.is_in_world()).then_some(point)
}

impl PlayerPlan {
    pub(crate) fn read(fields: &Value) -> Result<Self, String> {
        let player = Fields::of(fields, "the player", &["at", "health", "notarget"])?;
        let truth = |value: &Value| if let Value::Bool(on) = value { Some(*on) } else { None };
        Ok(Self {
            fields: fields.clone(),
            at: player.optional("at", "a point, as { X, Y, Z }", point)?,
            health: player.whole("health", 1..=MOST_HEALTH)?,
            notarget: player.optional("notarget", "true or false", truth)?,
        })
    }
}

impl PlayStep {
    pub(crate) fn read(fields: &Value) -> Result<Self, String> {
        let given: Vec<_> =
            VERBS.into_iter().filter(|verb| *fields.field(verb) != Value::Nil).collect();
        let known = match given[..] {
            ["expect"] => &["expect", "within", "at_least"][..],
            _ => &VERBS,
        };
        let step = Fields::of(fields, "a step", known)?;
        let [verb] = given[..] else {
            return Err(format!(
                "{} must have exactly one of {}",
                to_lua(fields),
                VERBS.join(", ")
            ));
        };
        let value = fields.field(verb);
        let order = match verb {
            "walk" => Order::Walk(
                point(value)
                    .map(Destination::Point)
                    .or_else(|| Fields::words(value).map(Destination::Named))
                    .ok_or_else(|| step.wrong(verb, "{ X, Y, Z }, a targetname or a class"))?,
            ),
            "wait" => Order::Wait(step.whole(verb, 0..=LONGEST_WAIT)?.unwrap_or(0).unsigned_abs()),
            "noise" if *value == Value::Bool(true) => Order::Noise(None),
            "noise" => Order::Noise(step.optional(verb, "true or { X, Y, Z }", point)?),
            "kill" => Order::Kill(step.text(verb)?.unwrap_or_default()),
            "fire" => Order::Fire(step.text(verb)?.unwrap_or_default()),
            _ => Order::Expect(Expectation::read(step)?),
        };
        Ok(Self { fields: fields.clone(), order })
    }
}

impl Casting {
    pub(crate) fn of(scenario: &Scenario) -> Result<Self, ScriptError> {
        let mut casting = Self::default();
        for (key, fields) in &scenario.cast {
            let plan = if key.as_str() == "player" {
                PlayerPlan::read(fields)
            } else {
                Err(format!(
                    "a scenario for Quake 2 has no `{key}`; it takes name, player and its steps, each in braces"
                ))
            };
            casting.player = Some(plan.map_err(|why| scenario.error(None, &why))?);
        }
        for (index, step) in scenario.steps.iter().enumerate() {
            let read = PlayStep::read(&step.fields);
            casting.steps.push(read.map_err(|why| scenario.error(Some(index), &why))?);
        }
        Ok(casting)
    }
}
