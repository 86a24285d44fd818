//! `watchpost events`: what happens over some turns.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use strum::IntoEnumIterator as _;
use watchpost_core::{
    explanation::{Event, Log, Phrase, Topic},
    game::{ActorName, Opened},
    name::{Name, find_named},
    say,
    simulation::{ActorId, Turn},
    table::Table,
    timeline::{CountBy, EventFilter, MapNames, count_table, event_table},
};

use super::{
    Console, Status,
    input::{self, Common},
    names::one_of,
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
};

/// Run some turns, and list or count what happens: blows, flight, spells, deaths, script messages
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  watchpost events avanor.svg.zst --turns 500 --kind death          Who dies, when and how
  watchpost events avanor.svg.zst --turns 500 --creature 518        All that involves one creature
  watchpost events world/ --turns 1000 --kind flee --count creature
  watchpost events world/ --turns 1000 --location MAIN --csv")]
pub(super) struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// How many turns to run
    #[arg(long, value_name = "N", value_parser = input::turns())]
    turns: u64,
    /// Only these kinds [default: all but ambient]
    #[arg(long = "kind", value_name = "KINDS", value_delimiter = ',', value_parser = one_of(Topic::name))]
    kinds: Vec<Topic>,
    /// Only those in this location
    #[arg(long, value_name = "ID")]
    location: Option<String>,
    /// Only those that involve this creature
    #[arg(long, value_name = "ID|NAME|hero")]
    creature: Option<ActorName>,
    /// Only those whose text has this, in either case
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// Count them by this
    #[arg(long, value_name = "WHAT", value_parser = one_of(CountBy::name))]
    count: Option<CountBy>,
    /// Print them as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> Result<Status> {
        open_and_run(&self.path, &self, common, console)
    }

    /// All but the creature, which may be one that is born during the run.
    fn filter(&self, maps: &MapNames) -> EventFilter {
        let location = self.location.as_deref().map(|given| {
            let known = find_named(given, maps.iter().map(|(_, name)| name), |name| name);
            known.cloned().unwrap_or_else(|| given.into())
        });
        let is_hidden = |topic: &Topic| {
            if self.kinds.is_empty() {
                *topic == Topic::Ambient
            } else {
                !self.kinds.contains(topic)
            }
        };
        EventFilter {
            hidden: Topic::iter().filter(is_hidden).collect(),
            location,
            actor: None,
            search: self.search.clone().unwrap_or_default(),
        }
    }
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status> {
        let Opened { mut game, mut notes, notices, .. } = input;
        let start = game.clone();
        let mut maps = game.map_names();
        let mut filter = self.filter(&maps);
        let mut events = Vec::new();
        let mut log = Log::default().with_events();
        let progress = console.progress(self.turns, "turns");
        for _ in 0..self.turns {
            game.run_to(game.turn() + 1, &mut log);
            common.check_scripts(log.unrun.as_ref(), &notices)?;
            // A script can make a location at any time.
            maps = game.map_names();
            events.extend(log.events.drain(..).filter(|event| filter.accepts(event, &maps)));
            progress.inc(1);
        }
        drop(progress);

        if let Some(location) = &filter.location
            && !maps.iter().any(|(_, name)| name == location)
        {
            notes.push(say![
                "there is no location `",
                location,
                "`; `watchpost inspect PATH` lists those there are"
            ]);
        }
        if let Some(name) = &self.creature {
            filter.actor = name.find(&start, events.iter().flat_map(Event::named).cloned())?;
            if filter.actor.is_none() {
                events.clear();
                notes.push(say!["no creature has the name that --creature gives"]);
            }
        }
        let events: Vec<_> = events.iter().filter(|event| filter.accepts(event, &maps)).collect();
        let counts = self.count.map(|by| count_table(&[by], &events, &maps));
        if common.json {
            let events = events.iter().map(|event| EventJson::of(event, &maps)).collect();
            console.json_with_notes(EventsJson { events, counts }, &notes);
            return Ok(Status::Success);
        }
        let table = counts.unwrap_or_else(|| event_table(&events, &maps));
        if self.csv {
            console.verbatim(table.to_csv().as_bytes());
            console.notes_aside(notes);
        } else {
            console.data(&table);
            console.notes(notes);
        }
        Ok(Status::Success)
    }
}

#[derive(Serialize)]
struct EventsJson<'a> {
    events: Vec<EventJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<Table>,
}

#[derive(Serialize)]
struct EventJson<'a> {
    turn: Turn,
    kind: &'static str,
    location: Option<&'a Name>,
    guid: Option<ActorId>,
    text: &'a Phrase,
}

impl<'a> EventJson<'a> {
    fn of(event: &'a Event, maps: &'a MapNames) -> Self {
        let Event { turn, topic, subject, text, .. } = event;
        Self {
            turn: *turn,
            kind: topic.name(),
            location: event.location(maps),
            guid: *subject,
            text,
        }
    }
}
