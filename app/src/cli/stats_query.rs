//! What `stats` is asked for, and the form of a game's answer.

use watchpost_core::{game::ActorName, table::Table};

/// Tables, each under its JSON key.
pub(super) type NamedTables = Vec<(&'static str, Table)>;

#[derive(clap::Args)]
pub(super) struct StatsQuery {
    /// One figure in full: a stat, hp, max-hp, max-pp, radius, dv, pv, hit, dmg, speed, level or exp
    #[arg(long, value_name = "NAME")]
    pub figure: Option<String>,
    /// Split the population by template, class, group or location
    #[arg(long, value_name = "WHAT")]
    pub by: Option<String>,
    /// Only creatures of this template; with the world's scripts, also its exact chances
    #[arg(long, value_name = "ID")]
    pub template: Option<String>,
    /// Only creatures in this location
    #[arg(long, value_name = "ID")]
    pub location: Option<String>,
    /// Only creatures of this group
    #[arg(long, value_name = "ID")]
    pub group: Option<String>,
    /// Only creatures with this flag
    #[arg(long, value_name = "NAME")]
    pub flag: Option<String>,
    /// A row for each creature
    #[arg(long, conflicts_with_all = ["figure", "by"])]
    pub each: bool,
    /// One creature: its next steps, tactics, percentiles and nerve
    #[arg(long, value_name = "ID|NAME|hero",
        conflicts_with_all = ["figure", "by", "template", "location", "group", "flag", "each", "levels"])]
    pub creature: Option<ActorName>,
    /// The exact chances of dice such as 'St 1d3+20 To:1d3+22 HP 2d6'
    #[arg(long, value_name = "TEXT",
        conflicts_with_all = ["path", "by", "template", "location", "group", "flag", "each", "creature", "turns"])]
    pub dice: Option<String>,
    /// Levels gained since birth, for exact chances
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1000))]
    pub levels: u32,
}

impl StatsQuery {
    /// Lets a game that has no use for these options refuse one by name.
    pub(super) fn first_option_given(&self) -> Option<&'static str> {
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
        given.into_iter().find(|(_, is_given)| *is_given).map(|(option, _)| option)
    }
}
