//! What `why` says about an Avanor creature's action.

use serde_json::{Value, json};
use watchpost_avanor::sim::{Action, Cell};
use watchpost_core::explanation::{Decision, Verdict};

pub const COLUMNS: &[&str] = &["does", "cell", "because"];

pub fn cells(action: &Action, decision: &Decision) -> Vec<String> {
    let taken = decision.lines.iter().filter(|line| line.verdict == Verdict::Taken);
    let reasons: Vec<_> =
        taken.map(|line| format!("{}: {}", line.stage.name, line.reason)).collect();
    vec![
        action.did().to_owned(),
        action.destination().to_string(),
        if reasons.is_empty() { "no rung applies".to_owned() } else { reasons.join("; ") },
    ]
}

pub fn json(action: &Action) -> Value {
    let pair = |cell: Cell| [cell.x, cell.y];
    json!({
        "used_dice": action.used_dice,
        "enemy": action.noticed.enemy.map(|(enemy, _)| enemy.guid.0),
        "enemy_distance": action.noticed.enemy.map(|(_, distance)| distance),
        "item": action.noticed.item.map(pair),
        "stairs": action.noticed.stairs.map(pair),
        "did": action.did(),
        "to": pair(action.destination()),
    })
}
