//! `watchpost stats`: the population's figures, and the exact chances of templates and dice.

use std::path::PathBuf;

use anyhow::Context as _;
use serde_json::{Map, Value};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, Histogram, Measure, Split},
    sim::{AiFlags, Creature, Template, World},
};
use watchpost_core::{
    simulation::{ActorId, Simulation as _},
    table::Table,
};
use watchpost_engine::open::Document;
use watchpost_quake::sim as quake;

use super::{
    Console, Status,
    input::{self, Common},
};
use crate::export;

/// Count the population's figures and flags, or work out a template's exact chances
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  watchpost stats avanor.svg.zst                               Every figure, and the use of each flag
  watchpost stats avanor.svg.zst --figure max_hp --by class    A histogram
  watchpost stats avanor.svg.zst --each --csv > creatures.csv  A row for each creature
  watchpost stats avanor.svg.zst --creature 518                What its stats are worth
  watchpost stats world/ --template rat --figure radius        Exact chances, beside the living
  watchpost stats --dice 'To 1d3+22 HP 2d6' --levels 3")]
pub struct Args {
    /// A save, a world folder or a Quake 2 level
    #[arg(required_unless_present = "dice")]
    path: Option<PathBuf>,
    /// One figure in full: a stat, hp, max-hp, max-pp, radius, dv, pv, hit, dmg, speed, level or exp
    #[arg(long, value_name = "NAME")]
    figure: Option<Measure>,
    /// Split the population by template, class, group or location
    #[arg(long, value_name = "WHAT")]
    by: Option<Split>,
    /// Only creatures of this template; with the world's scripts, also its exact chances
    #[arg(long, value_name = "ID")]
    template: Option<String>,
    /// Only creatures in this location
    #[arg(long, value_name = "ID")]
    location: Option<String>,
    /// Only creatures of this group
    #[arg(long, value_name = "ID")]
    group: Option<String>,
    /// Only creatures with this flag
    #[arg(long, value_name = "NAME", value_parser = flag)]
    flag: Option<AiFlags>,
    /// A row for each creature
    #[arg(long, conflicts_with_all = ["figure", "by"])]
    each: bool,
    /// One creature: its next steps, tactics, percentiles and nerve
    #[arg(long, value_name = "ID", value_parser = input::actor,
        conflicts_with_all = ["figure", "by", "template", "location", "group", "flag", "each", "levels"])]
    creature: Option<ActorId>,
    /// The exact chances of dice such as 'St 1d3+20 To:1d3+22 HP 2d6'
    #[arg(long, value_name = "TEXT",
        conflicts_with_all = ["path", "by", "template", "location", "group", "flag", "each", "creature", "turns"])]
    dice: Option<String>,
    /// Levels gained since birth, for exact chances
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1000))]
    levels: u32,
    /// Run this many turns first
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = input::turns())]
    turns: u64,
    /// Print the first table alone, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

fn flag(name: &str) -> Result<AiFlags, String> {
    AiFlags::from_name(&name.to_uppercase())
        .ok_or_else(|| format!("the flags are {}", AiFlags::all()))
}

/// Tables, each under its JSON key.
type Report = Vec<(&'static str, Table)>;

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        let (mut object, mut notes) = (Map::new(), Vec::new());
        let report = if let Some(path) = &self.path {
            let opened = common.open(path)?;
            notes = opened.notes;
            let (turn, report) = match opened.document {
                Document::Avanor(mut avanor) => {
                    notes.extend(input::advance(&mut avanor.run, self.turns, console));
                    (avanor.run.turn(), self.avanor_report(&avanor.run)?)
                }
                Document::Quake(mut level) => {
                    notes.extend(input::advance(&mut *level, self.turns, console));
                    (level.turn(), self.level_report(&level)?)
                }
            };
            object.insert("turn".to_owned(), turn.0.into());
            report
        } else {
            self.dice_report(self.dice.as_deref().unwrap_or_default())?
        };
        if common.json {
            object.extend(
                report.iter().map(|(key, table)| ((*key).to_owned(), export::to_json(table))),
            );
            object.insert("notes".to_owned(), input::notes_json(&notes));
            console.json(&Value::Object(object));
        } else if let Some((_, table)) = report.first().filter(|_| self.csv) {
            console.verbatim(table.to_csv().as_bytes());
        } else {
            for (index, (key, table)) in report.iter().enumerate() {
                console.heading(&key.replace('_', " "), index == 0);
                console.data(table);
            }
            console.notes(notes);
        }
        Ok(Status::Success)
    }

    fn avanor_report(&self, run: &AvanorSimulation) -> anyhow::Result<Report> {
        let Some(id) = self.creature else { return self.population_report(run.world()) };
        input::chosen(run, Some(id))?;
        Ok(creature_report(run.world(), id, analysis::present_enemy(run, id)))
    }

    fn level_report(&self, level: &quake::World) -> anyhow::Result<Report> {
        let given = [
            ("--figure", self.figure.is_some()),
            ("--by", self.by.is_some()),
            ("--template", self.template.is_some()),
            ("--location", self.location.is_some()),
            ("--group", self.group.is_some()),
            ("--flag", self.flag.is_some()),
            ("--each", self.each),
            ("--creature", self.creature.is_some()),
            ("--levels", self.levels > 0),
        ];
        if let Some((option, _)) = given.iter().find(|(_, is_given)| *is_given) {
            anyhow::bail!(
                "{option} is for Avanor; `watchpost inspect PATH` lists a level's monsters"
            );
        }
        Ok(vec![
            ("classes", watchpost_quake::analysis::class_table(level)),
            ("flag_usage", watchpost_quake::analysis::monster_flag_usage(level)),
        ])
    }

    fn dice_report(&self, text: &str) -> anyhow::Result<Report> {
        let (template, settled) = analysis::dice_template(text).map_err(|error| {
            let [indent, width] =
                [0..error.span.start, error.span.clone()].map(|at| text[at].chars().count());
            anyhow::anyhow!("{error}\n  {text}\n  {}{}", " ".repeat(indent), "^".repeat(width))
        })?;
        anyhow::ensure!(
            !settled.is_empty(),
            "--dice needs a stat and its dice, as in 'To 1d3+22 HP 2d6'"
        );
        if let Some(figure) = self.figure.filter(|figure| !settled.contains(figure)) {
            anyhow::bail!("these dice do not settle {figure}");
        }
        self.forecast_report(&template, &settled)
    }

    fn forecast_report(&self, template: &Template, measures: &[Measure]) -> anyhow::Result<Report> {
        let Some(measure) = self.figure else {
            return Ok(vec![("exact", analysis::forecast_table(template, measures, self.levels)?)]);
        };
        let odds = analysis::forecast(template, measure, self.levels);
        Ok(vec![(
            "exact",
            odds.with_context(|| format!("no exact chances for {measure}"))?.table(),
        )])
    }

    fn population_report(&self, world: &World) -> anyhow::Result<Report> {
        let is = |wanted: &Option<String>, actual: &str| {
            wanted.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(actual))
        };
        let passes = |creature: &&Creature| {
            is(&self.template, &creature.nature.template)
                && is(&self.group, &creature.nature.group)
                && is(&self.location, &world[creature.place.location].id)
                && self.flag.is_none_or(|flag| creature.mind.has(flag))
        };
        let mut creatures: Vec<_> = world.living().filter(passes).collect();
        creatures.sort_by_key(|creature| creature.id);
        let template = world
            .bestiary
            .values()
            .find(|it| self.template.is_some() && is(&self.template, &it.id));
        let filtered =
            [&self.template, &self.group, &self.location].iter().any(|filter| filter.is_some());
        anyhow::ensure!(
            !filtered || template.is_some() || !creatures.is_empty(),
            "no creature passes these filters; `watchpost stats PATH --each` lists those there are"
        );
        anyhow::ensure!(
            self.levels == 0 || template.is_some(),
            "--levels needs --dice, or --template and the world's scripts (--world DIR)"
        );
        if self.each {
            return Ok(vec![("creatures", analysis::figures_table(world, &creatures))]);
        }
        let rolled: Vec<_> = Measure::all().filter(|measure| measure.is_rolled()).collect();
        let mut report = match template.filter(|_| self.figure.is_none_or(Measure::is_rolled)) {
            Some(template) => self.forecast_report(template, &rolled)?,
            None => Report::new(),
        };
        let parts = self.by.unwrap_or_default().apply(world, &creatures, usize::MAX);
        if let Some(measure) = self.figure {
            report.push(("histogram", Histogram::of(&parts, measure).table()));
            report.push(("summary", analysis::summary_table(&parts, &[measure])));
        } else {
            report.push((
                "summary",
                analysis::summary_table(&parts, &Measure::all().collect::<Vec<_>>()),
            ));
            report.push(("flag_usage", analysis::flag_usage(world, &creatures)));
        }
        if !world.bestiary.is_empty() {
            report.push((
                "could_not_have_been_rolled",
                analysis::impossible_table(world, &creatures),
            ));
        }
        Ok(report)
    }
}

fn creature_report(world: &World, id: ActorId, enemy: Option<ActorId>) -> Report {
    let Some(creature) = world.find(id) else { return Report::new() };
    let flight = analysis::FleeOutlook::of(creature, enemy.and_then(|enemy| world.find(enemy)));
    let mut report = vec![
        ("next_steps", analysis::next_steps_table(creature)),
        ("tactics", analysis::tactics_table(creature)),
        ("flight", flight.table()),
    ];
    if let Some(template) = world.bestiary.get(&creature.nature.template) {
        report.push(("percentiles", analysis::standing_table(template, creature)));
        report.push(("could_not_have_been_rolled", analysis::impossible_table(world, &[creature])));
    }
    report
}
