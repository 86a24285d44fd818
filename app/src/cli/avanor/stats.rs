//! The tables of `stats` for an Avanor population, creature or template, and for bare dice.

use std::{fmt::Display, str::FromStr};

use anyhow::Context as _;
use unicode_width::UnicodeWidthStr as _;
use watchpost_avanor::{
    analysis::{self, Histogram, Measure, Split},
    sim::{AiFlags, Creature, Template, World},
};
use watchpost_core::{
    name::{find_named, is_named},
    simulation::ActorId,
};

use crate::cli::stats_query::{NamedTables, StatsQuery};

/// Reads the value of an option, if it was given.
fn parsed<T: FromStr<Err: Display>>(option: &str, text: Option<&str>) -> anyhow::Result<Option<T>> {
    let parse = |text: &str| text.parse().map_err(|why| anyhow::anyhow!("{option} {text}: {why}"));
    text.map(parse).transpose()
}

fn figure(query: &StatsQuery) -> anyhow::Result<Option<Measure>> {
    parsed("--figure", query.figure.as_deref())
}

fn flag(name: &str) -> anyhow::Result<AiFlags> {
    AiFlags::from_name(&name.trim().to_uppercase())
        .with_context(|| format!("--flag {name}: the flags are {}", AiFlags::all()))
}

pub(super) fn dice_tables(text: &str, query: &StatsQuery) -> anyhow::Result<NamedTables> {
    let (template, settled) = analysis::dice_template(text).map_err(|error| {
        let [indent, width] = [0..error.span.start, error.span.clone()].map(|at| text[at].width());
        anyhow::anyhow!("{error}\n  {text}\n  {}{}", " ".repeat(indent), "^".repeat(width))
    })?;
    anyhow::ensure!(
        !settled.is_empty(),
        "--dice needs a stat and its dice, as in 'To 1d3+22 HP 2d6'"
    );
    if let Some(figure) = figure(query)?.filter(|figure| !settled.contains(figure)) {
        anyhow::bail!("these dice do not settle {figure}");
    }
    forecast_tables(&template, &settled, query)
}

fn forecast_tables(
    template: &Template,
    measures: &[Measure],
    query: &StatsQuery,
) -> anyhow::Result<NamedTables> {
    let Some(measure) = figure(query)? else {
        return Ok(vec![("exact", analysis::forecast_table(template, measures, query.levels)?)]);
    };
    let odds = analysis::forecast(template, measure, query.levels);
    Ok(vec![("exact", odds.with_context(|| format!("no exact chances for {measure}"))?.table())])
}

pub(super) fn population_tables(world: &World, query: &StatsQuery) -> anyhow::Result<NamedTables> {
    let flag = query.flag.as_deref().map(flag).transpose()?;
    let split: Option<Split> = parsed("--by", query.by.as_deref())?;
    let matches = |wanted: &Option<String>, actual: &str| {
        wanted.as_ref().is_none_or(|wanted| is_named(actual, wanted))
    };
    let passes = |creature: &&Creature| {
        matches(&query.template, &creature.nature.template)
            && matches(&query.group, &creature.nature.group)
            && matches(&query.location, &world[creature.place.location].id)
            && flag.is_none_or(|flag| creature.mind.has(flag))
    };
    let mut creatures: Vec<_> = world.living().filter(passes).collect();
    creatures.sort_by_key(|creature| creature.id);
    let template = (query.template.as_ref())
        .and_then(|id| find_named(id, world.bestiary.values(), |template| &template.id));
    anyhow::ensure!(
        query.levels == 0 || template.is_some(),
        "--levels needs --dice, or --template and the world's scripts (--world DIR)"
    );
    if query.each {
        return Ok(vec![("creatures", analysis::figures_table(world, &creatures))]);
    }
    let rolled: Vec<_> = Measure::all().filter(|measure| measure.is_rolled()).collect();
    let mut tables = match template {
        Some(template) if figure(query)?.is_none_or(Measure::is_rolled) => {
            forecast_tables(template, &rolled, query)?
        }
        _ => NamedTables::new(),
    };
    let parts = split.unwrap_or_default().apply(world, &creatures, usize::MAX);
    if let Some(measure) = figure(query)? {
        tables.push(("histogram", Histogram::of(&parts, measure).table()));
        tables.push(("summary", analysis::summary_table(&parts, &[measure])));
    } else {
        tables.push((
            "summary",
            analysis::summary_table(&parts, &Measure::all().collect::<Vec<_>>()),
        ));
        tables.push(("flag_usage", analysis::flag_usage(world, &creatures)));
    }
    if !world.bestiary.is_empty() {
        tables.push(("could_not_have_been_rolled", analysis::impossible_table(world, &creatures)));
    }
    Ok(tables)
}

pub(super) fn creature_tables(world: &World, id: ActorId, enemy: Option<ActorId>) -> NamedTables {
    let Some(creature) = world.find(id) else { return NamedTables::new() };
    let outlook = analysis::FleeOutlook::of(creature, enemy.and_then(|enemy| world.find(enemy)));
    let mut tables = vec![
        ("next_steps", analysis::next_steps_table(creature)),
        ("tactics", analysis::tactics_table(creature)),
        ("flight", outlook.table()),
    ];
    if let Some(template) = world.bestiary.get(&creature.nature.template) {
        tables.push(("percentiles", analysis::standing_table(template, creature)));
        tables.push(("could_not_have_been_rolled", analysis::impossible_table(world, &[creature])));
    }
    tables
}
