//! What a game reports of one run, and the names of the figures in it.

use std::{collections::BTreeMap, fmt};

use crate::{
    name::Name,
    scenario::{Playthrough, StepState},
};

/// Names a side by its location and its group or template.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideName {
    pub location: Name,
    /// Sides are listed in order of this, and then of their names.
    pub rank: u32,
    pub side: Name,
}

impl fmt::Display for SideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.side, self.location)
    }
}

/// How a figure is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Number,
    /// It runs from 0 to 1, and shown in per cent.
    Share,
}

impl Unit {
    /// Writes a value to about three figures, without the sign for per cent.
    pub fn digits(self, value: f64) -> String {
        match (self, value.abs()) {
            (Self::Share, size) if size > 0.0 && size < 0.0005 => format!("{:.3}", 100.0 * value),
            (Self::Share, _) => format!("{:.1}", 100.0 * value),
            (Self::Number, 1e9..) => format!("{value:.2e}"),
            (Self::Number, 1000.0..) => format!("{value:.0}"),
            (Self::Number, 10.0..) => format!("{value:.1}"),
            (Self::Number, size) if size > 0.0 && size < 0.01 => format!("{value:.3}"),
            (Self::Number, _) => format!("{value:.2}"),
        }
    }
}

/// A figure that a side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::EnumIter)]
pub enum Metric {
    Wins,
    Survivors,
    /// The HP of all of its survivors together.
    HpLeft,
    /// The turns until at most one side was left in its location, or else the whole run. For a patrol,
    /// it is a lap.
    Turns,
    DamageDealt,
    DamageTaken,
}

impl Metric {
    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::Wins => "win_rate",
            Self::Survivors => "survivors",
            Self::HpLeft => "hp_left",
            Self::Turns => "turns",
            Self::DamageDealt => "damage_dealt",
            Self::DamageTaken => "damage_taken",
        }
    }

    pub fn unit(self) -> Unit {
        if self == Self::Wins { Unit::Share } else { Unit::Number }
    }
}

/// Anything that can be plotted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantity {
    Side(SideName, Metric),
    Measure(Name),
}

/// What one side did in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideOutcome {
    pub started: u32,
    /// One that the game does not have, or that this run did not give, is left out.
    pub metrics: BTreeMap<Metric, f64>,
    /// How many were alive at each [census](super::is_census_turn) of the run.
    pub alive: Vec<u32>,
    /// Deaths are counted by their cause.
    pub deaths: BTreeMap<Name, u64>,
}

/// What decided the actions of one template in one run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub actions: u64,
    pub choices: BTreeMap<&'static str, u64>,
    /// Each flag that it had, even if that decided nothing.
    pub flags: BTreeMap<&'static str, u64>,
}

/// The value of one of the user's measures in one run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measured {
    pub value: f64,
    pub unit: Unit,
}

impl Measured {
    /// `None` unless it is small enough for its square to be summed.
    pub fn number(value: f64) -> Option<Self> {
        (value.abs() < 1e100).then_some(Self { value, unit: Unit::Number })
    }

    pub fn truth(holds: bool) -> Self {
        Self { value: holds.into(), unit: Unit::Share }
    }

    /// `4`, `0.5`, `75%`, `3/12` or `true`.
    fn read(text: &str) -> Option<Self> {
        let number = |text: &str| text.parse::<f64>().ok();
        match (text, text.split_once('/')) {
            ("true" | "yes", _) => Some(Self::truth(true)),
            ("false" | "no", _) => Some(Self::truth(false)),
            // In `alive=3/12` the figure is the first number.
            (_, Some((part, whole))) => Self::number(number(whole).and(number(part))?),
            _ => Self::number(number(text.strip_suffix('%').unwrap_or(text))?),
        }
    }
}

/// What came of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// How long it lasted.
    pub turns: u64,
    pub sides: BTreeMap<SideName, SideOutcome>,
    pub measures: BTreeMap<Name, Measured>,
    /// Decisions are counted by template.
    pub decisions: BTreeMap<Name, Tally>,
    /// The line that one of the world's own simulations reported.
    pub report: Option<Name>,
    /// What went wrong without stopping it.
    pub troubles: Vec<String>,
}

impl Outcome {
    /// Keeps a report, and makes a measure of each `key=value` in it. A value that is a word
    /// gives the share of runs that said it.
    pub fn set_report(&mut self, report: Name) {
        let words = report.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
        let pairs = words.filter_map(|word| word.trim_end_matches('.').split_once('='));
        for (key, value) in pairs.filter(|(key, value)| !key.is_empty() && !value.is_empty()) {
            match Measured::read(value) {
                Some(measured) => self.measures.insert(key.into(), measured),
                None => {
                    self.measures.insert(format!("{key}={value}").into(), Measured::truth(true))
                }
            };
        }
        self.report = Some(report);
    }

    /// Adds the measures of a scenario. `player` is the game's word for whoever plays it.
    pub fn measure_scenario(&mut self, played: &Playthrough, player: &str, survives: bool) {
        let unmet = Measured::number(played.unmet_expectations() as f64);
        self.measures.extend(unmet.map(|unmet| ("failed expects".into(), unmet)));
        self.measures.insert(format!("{player} survives").into(), Measured::truth(survives));
        for (number, step) in (1..).zip(&played.steps) {
            if let StepState::Stopped(why) = &step.state
                && survives
            {
                self.troubles.push(format!("step {number} cannot be done: {why}"));
            }
        }
    }

    /// Whether `measure` counts a word that this run's report did not say.
    pub(super) fn lacks_word(&self, measure: &str) -> bool {
        self.report.is_some() && !self.measures.contains_key(measure) && is_word(measure)
    }

    /// A side that took no part has nothing, though it took no time either.
    pub(super) fn metric(&self, side: &SideName, metric: Metric) -> Option<f64> {
        match self.sides.get(side) {
            Some(outcome) => outcome.metrics.get(&metric).copied(),
            None => (metric != Metric::Turns).then_some(0.0),
        }
    }

    /// The side that won, if only one did.
    pub fn winner(&self) -> Option<&SideName> {
        let has_won = |side: &&SideName| self.metric(side, Metric::Wins) > Some(0.0);
        let mut winners = self.sides.keys().filter(has_won);
        winners.next().filter(|_| winners.next().is_none())
    }
}

/// Whether a measure's name is a report's `key=word`, and not a Lua comparison.
pub(super) fn is_word(measure: &str) -> bool {
    measure.contains('=') && !["==", "<=", ">=", "~=", "("].iter().any(|lua| measure.contains(lua))
}
