//! The `expect` step, which is the same in every game.

use super::Fields;
use crate::{
    lua::{
        Value,
        syntax::{Kind, Node, Operator, SyntaxTree},
    },
    name::{Name, decode_text},
};

/// The longest that an `expect` may wait.
const MOST_TURNS: i32 = 100_000;

/// A Lua expression that must be true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expectation {
    pub code: Name,
    /// How many turns it has to come true in.
    pub within: u32,
}

impl Expectation {
    pub fn is_one(step: &Value) -> bool {
        *step.field("expect") != Value::Nil
    }

    pub fn read(step: Fields) -> Result<Self, String> {
        let code = step.text("expect")?.unwrap_or_default();
        if let Err(error) = SyntaxTree::parse(&returning(&code)) {
            return Err(format!("`{code}` is not a Lua expression: {error}"));
        }
        step.optional("at_least", "a share from 0 to 1, such as 0.9", share)?;
        let within = step.whole("within", 0..=MOST_TURNS)?.unwrap_or(0).unsigned_abs();
        Ok(Self { code, within })
    }

    /// The share of the seeds in which a step must hold.
    pub(super) fn share_needed(step: &Value) -> f64 {
        share(step.field("at_least")).unwrap_or(1.0)
    }

    /// Works it out with `evaluate`, which runs a chunk of Lua. The error says why it does not hold.
    pub fn check(&self, evaluate: impl Fn(&str) -> Result<Value, String>) -> Result<(), String> {
        let code = returning(&self.code);
        if evaluate(&code).map_err(|error| format!("it cannot be worked out: {error}"))?.is_true() {
            return Ok(());
        }
        let mut parts = Vec::new();
        if let Ok(tree) = SyntaxTree::parse(&code)
            && let Some(whole) = tree.nodes().rfind(|node| node.kind() == Kind::Parentheses)
        {
            compared_parts(whole, &mut parts);
        }
        // What follows a false `and` may not be safe to work out, and is then left out.
        let values = parts
            .iter()
            .filter_map(|part| Some(format!("{part} is {}", evaluate(&returning(part)).ok()?)));
        let values: Vec<_> = values.collect();
        Err(if values.is_empty() { "it is false".to_owned() } else { values.join("; ") })
    }
}

fn returning(expression: &str) -> String {
    format!("return ({expression}\n)")
}

fn share(value: &Value) -> Option<f64> {
    let Value::Number(number) = value else { return None };
    Some(number.get()).filter(|share| (0.0..=1.0).contains(share))
}

/// Collects the text of each value that a condition tests, other than constants.
fn compared_parts(node: Node, parts: &mut Vec<String>) {
    use Operator::{And, Equality, Not, Or, Order};
    match node.kind() {
        Kind::Parentheses | Kind::Operation(And | Or | Not | Equality | Order) => {
            node.children().for_each(|child| compared_parts(child, parts));
        }
        Kind::Nil | Kind::True | Kind::False | Kind::Number | Kind::String => {}
        _ => {
            let text = decode_text(node.bytes());
            if !parts.contains(&text) {
                parts.push(text);
            }
        }
    }
}
