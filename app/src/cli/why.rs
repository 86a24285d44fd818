//! `watchpost why`: what each creature would do if it acted next.

use std::path::PathBuf;

use serde_json::{Value, json};
use watchpost_avanor::sim::{Action, Cell, Outcome};
use watchpost_core::{
    explanation::{Decision, Focus, Line, Log, Verdict},
    simulation::{ActorId, Simulation as _},
};
use watchpost_engine::open::{Document, Opened};

use super::{
    Console, Status,
    input::{self, Common},
};

/// Say what creatures would do if they acted next, and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  watchpost why avanor.svg.zst                           One line for each creature
  watchpost why avanor.svg.zst --creature 518            Its whole decision, rung by rung
  watchpost why world/ --creature 12 --turns 40 --json")]
pub struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// Only this creature, rung by rung
    #[arg(long, value_name = "ID", value_parser = input::actor)]
    creature: Option<ActorId>,
    /// Run this many turns first
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = input::turns())]
    turns: u64,
}

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        let Opened { document, mut notes, .. } = common.open(&self.path)?;
        match document {
            Document::Quake(mut world) => {
                notes.extend(input::advance(&mut *world, self.turns, console));
                super::quake::why(&world, self.creature, &notes, common.json, console)?;
                return Ok(Status::Success);
            }
            Document::Avanor(avanor) => {
                let mut run = avanor.run;
                notes.extend(input::advance(&mut run, self.turns, console));
                let foresee = |id| {
                    let mut log = Log::new(Focus::One(id));
                    run.preview(id, &mut log).zip(log.decisions.pop())
                };
                let ids = input::chosen(&run, self.creature)?;
                let decisions: Vec<_> = ids.into_iter().filter_map(foresee).collect();
                if common.json {
                    let decisions: Value = decisions.iter().map(decision_json).collect();
                    let notes = input::notes_json(&notes);
                    console.json(
                        &json!({"turn": run.turn().0, "decisions": decisions, "notes": notes}),
                    );
                    return Ok(Status::Success);
                }
                match (self.creature, &decisions[..]) {
                    (Some(_), [(_, decision)]) => print_ladder(decision, console),
                    _ => print_outlines(&decisions, console),
                }
            }
        }
        console.notes(notes);
        Ok(Status::Success)
    }
}

/// The cell that it chose, or that the stairs lead to.
fn destination(action: &Action) -> Cell {
    if action.outcome == Outcome::TookStairs { action.to.cell } else { action.chosen.cell }
}

fn decision_json((action, decision): &(Action, Decision)) -> Value {
    let pair = |cell: Cell| [cell.x, cell.y];
    json!({
        "guid": decision.who.id.0,
        "name": *decision.who.name,
        "used_dice": action.used_dice,
        "enemy": action.noticed.enemy.map(|(enemy, _)| enemy.guid.0),
        "enemy_distance": action.noticed.enemy.map(|(_, distance)| distance),
        "item": action.noticed.item.map(pair),
        "stairs": action.noticed.stairs.map(pair),
        "did": action.did(),
        "to": pair(destination(action)),
        "ladder": ladder_json(decision),
    })
}

pub(super) fn ladder_json(decision: &Decision) -> Value {
    let line = |line: &Line| {
        json!({
            "rung": line.stage.number,
            "stage": line.stage.name,
            "verdict": line.verdict.name(),
            "reason": line.reason.to_string(),
            "details": line.details.iter().map(ToString::to_string).collect::<Value>(),
        })
    };
    decision.lines.iter().map(line).collect()
}

fn print_outlines(decisions: &[(Action, Decision)], console: &mut Console) {
    let rows = decisions.iter().map(|(action, decision)| {
        let taken = decision.lines.iter().filter(|line| line.verdict == Verdict::Taken);
        let reasons: Vec<_> =
            taken.map(|line| format!("{}: {}", line.stage.name, line.reason)).collect();
        [
            decision.who.id.0.to_string(),
            decision.who.name.to_string(),
            action.did().to_owned(),
            destination(action).to_string(),
            if reasons.is_empty() { "no rung applies".to_owned() } else { reasons.join("; ") },
        ]
    });
    console.table(&["guid", "name", "does", "cell", "because"], rows);
}

pub(super) fn print_ladder(decision: &Decision, console: &mut Console) {
    console.line(format_args!("{}, turn {}", decision.who, decision.turn));
    console.line("");
    let rows = decision.lines.iter().flat_map(|Line { stage, verdict, reason, details }| {
        let number = stage.number.map(|number| number.to_string()).unwrap_or_default();
        let verdict = match verdict {
            Verdict::Fact => "",
            Verdict::Taken => "TAKEN",
            other => other.name(),
        };
        let details =
            details.iter().map(|detail| ["", "", "", &format!("  {detail}")].map(String::from));
        [[number, stage.name.to_owned(), verdict.to_owned(), reason.to_string()]]
            .into_iter()
            .chain(details)
    });
    console.table(&[], rows);
}
