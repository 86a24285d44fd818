//! Lua expressions that are worked out at the end of each run.

use watchpost_core::{
    experiment::{Measured, Outcome, Setup, SetupError},
    lua::Value,
    name::Name,
};

use super::recipe::{Recipe, Start};
use crate::{
    AvanorSimulation,
    sim::{Rules, World},
};

/// Compiles `code` without running it. `shown` is what the user wrote.
pub(super) fn check_syntax(code: &str, shown: &str) -> Result<(), SetupError> {
    let nowhere = AvanorSimulation::new(World::empty(Rules::default(), 0));
    match nowhere.evaluate(&format!("local function unused() {code}\nend")) {
        Ok(_) => Ok(()),
        Err(error) => Err(format!("`{shown}` is not sound Lua: {}", error.message).into()),
    }
}

/// The line break ends any comment in the expression.
fn returning(expression: &str) -> String {
    format!("return ({expression}\n)")
}

pub(super) fn read(setup: &Setup) -> Result<Vec<(Name, String)>, SetupError> {
    let mut measures = Vec::<(Name, String)>::new();
    for (name, expression) in setup.named_measures() {
        if measures.iter().any(|(earlier, _)| earlier.as_str() == name) {
            return Err(format!("two measures are called `{name}`").into());
        }
        let code = returning(expression);
        check_syntax(&code, expression)?;
        measures.push((name.into(), code));
    }
    Ok(measures)
}

/// A measure that gives no number is left out of this run, which says so.
pub(super) fn take(recipe: &Recipe, run: &AvanorSimulation, outcome: &mut Outcome) {
    if recipe.measures.is_empty() {
        return;
    }
    let mut run = run.clone();
    // A duel that called no script can use the interpreter that all of them share.
    if let Start::Duel(duel) = &recipe.start
        && let (Some(own), Some(shared)) = (&mut run.host, &duel.empty.host)
        && own.position == shared.position
    {
        own.clone_from(shared);
    }
    for (name, code) in &recipe.measures {
        let measured = run.evaluate(code).map_err(|error| error.message).and_then(|values| {
            match values.first().unwrap_or(&Value::Nil) {
                Value::Bool(holds) => Ok(Measured::truth(*holds)),
                Value::Number(number) => {
                    Measured::number(number.get()).ok_or_else(|| format!("it is {}", number.get()))
                }
                other => Err(format!("it is {}, not a number or a boolean", other.type_name())),
            }
        });
        match measured {
            Ok(measured) => _ = outcome.measures.insert(name.clone(), measured),
            Err(why) => outcome.troubles.push(format!("the measure `{name}` has no value: {why}")),
        }
    }
}
