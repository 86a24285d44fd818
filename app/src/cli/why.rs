//! `watchpost why`: what each creature would do if it acted next.

use std::path::PathBuf;

use serde::Serialize;
use watchpost_core::{
    explanation::{Decision, Focus, Line, Log, Phrase, Verdict},
    game::{ActorName, Opened},
    name::Name,
    simulation::{ActorId, Turn},
};

use super::{
    Console, Status,
    hooks::{self, HookJson},
    input::{self, Common},
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
};

/// Say what creatures would do if they acted next, and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  watchpost why avanor.svg.zst                           One line for each creature
  watchpost why avanor.svg.zst --creature 518            Its whole decision, rung by rung
  watchpost why world/ --creature 12 --turns 40 --json")]
pub(super) struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// Only this creature, rung by rung
    #[arg(long, value_name = "ID|NAME|hero")]
    creature: Option<ActorName>,
    /// Run this many turns first
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = input::turns())]
    turns: u64,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        open_and_run(&self.path, &self, common, console)
    }
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let Opened { mut game, mut notes, .. } = input;
        notes.extend(input::advance(&mut game, self.turns, console));
        let creature = self.creature.as_ref().map(|name| name.resolve(&game)).transpose()?;
        let mut previewer = game.previewer();
        let forecasts: Vec<_> = game
            .select(creature)?
            .into_iter()
            .filter_map(|actor| Forecast::<G>::of(actor, &mut previewer))
            .collect();
        if common.json {
            let decisions = forecasts.iter().map(|forecast| forecast.json(&game)).collect();
            console.json_with_notes(WhyJson { turn: game.turn(), decisions }, &notes);
            return Ok(Status::Success);
        }
        if let (Some(_), [forecast]) = (creature, &forecasts[..]) {
            print_ladder(&forecast.decision, &game, console);
        } else if let Some(reason) = creature.and_then(|actor| game.explain_inaction(actor)) {
            console.line(reason);
        } else {
            let columns = [&["guid", "name"], G::PREVIEW_COLUMNS].concat();
            console.table(&columns, forecasts.iter().map(|forecast| forecast.row(&game)));
        }
        console.notes(notes);
        Ok(Status::Success)
    }
}

/// What one actor would do, with the tests that led to it.
struct Forecast<G: Presenter> {
    preview: G::Preview,
    decision: Decision,
}

impl<G: Presenter> Forecast<G> {
    fn of(
        actor: ActorId,
        previewer: &mut impl FnMut(ActorId, &mut Log) -> Option<G::Preview>,
    ) -> Option<Self> {
        let mut log = Log::new(Focus::One(actor));
        let preview = previewer(actor, &mut log)?;
        Some(Self { preview, decision: log.decisions.pop()? })
    }

    fn json(&self, game: &G) -> impl Serialize {
        let Decision { who, lines, hooks, .. } = &self.decision;
        let ladder = lines.iter().map(|Line { stage, verdict, reason, details }| LineJson {
            rung: stage.number,
            stage: stage.name,
            verdict: verdict.name(),
            reason,
            details,
        });
        DecisionJson {
            guid: who.id,
            name: &who.name,
            ladder: ladder.collect(),
            hooks: hooks.iter().map(|call| hooks::json(call, game)).collect(),
            own: game.preview_json(&self.preview),
        }
    }

    fn row(&self, game: &G) -> Vec<String> {
        let who = &self.decision.who;
        let mut row = vec![who.id.0.to_string(), who.name.to_string()];
        row.extend(game.preview_cells(&self.preview, &self.decision));
        row
    }
}

#[derive(Serialize)]
struct WhyJson<Decision> {
    turn: Turn,
    decisions: Vec<Decision>,
}

#[derive(Serialize)]
struct DecisionJson<'a, Own> {
    guid: ActorId,
    name: &'a Name,
    ladder: Vec<LineJson<'a>>,
    hooks: Vec<HookJson>,
    #[serde(flatten)]
    own: Own,
}

#[derive(Serialize)]
struct LineJson<'a> {
    rung: Option<u8>,
    stage: &'static str,
    verdict: &'static str,
    reason: &'a Phrase,
    details: &'a [Phrase],
}

fn print_ladder(decision: &Decision, game: &impl Presenter, console: &mut Console) {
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
    let hooks = decision.hooks.iter().flat_map(|call| {
        let [title, outcome, summary] = hooks::lines(call, game);
        let verdict = if call.error.is_some() { "FAILED" } else { "" };
        [
            ["", "hook", verdict, &title.to_string()],
            ["", "", "", &format!("  {outcome}")],
            ["", "", "", &format!("  {summary}")],
        ]
        .map(|row| row.map(String::from))
    });
    console.table(&[], rows.chain(hooks));
}
