//! How one variant's runs begin.

use std::path::Path;

use strum::IntoEnumIterator as _;
use watchpost_core::{
    experiment::{
        Change, Experimental as _, Grouping, Setup, SetupError, Subject, Variant, known_name,
        unknown_name,
    },
    explanation::Log,
    lua::{Callee, ScriptError, Value},
    name::{Name, is_named},
    rng::Rng,
    simulation::Simulation as _,
};

use super::{caveats, duel::Duel, measures, template_change::TemplateChange};
use crate::{
    AvanorSimulation, Casting, Edit,
    lua::{Quests, Sources, TypedCode, call_log::Entry},
    play::one_of,
    sim::{HeroPlan, Rules, Switch},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    LastTurn,
    OneSideLeft,
    /// The world's own `Simulation` says when.
    Scenario,
    /// The hero has died. If this is set, the end of his steps is the end too.
    Played {
        stops_with_steps: bool,
    },
}

pub(super) enum Start {
    /// Each seed builds a world. Without rules, the dialect of the scripts chooses them.
    Built(Sources, Option<Rules>),
    /// Each seed gives this world other dice.
    Reseeded(Box<AvanorSimulation>),
    Duel(Box<Duel>),
}

/// All that is needed to make one variant's run under any seed.
pub struct Recipe {
    pub(super) start: Start,
    /// Its id and argument.
    scenario: Option<(String, i32)>,
    casting: Option<Casting>,
    template_changes: Vec<TemplateChange>,
    lua: Vec<String>,
    pub(super) end: End,
    pub(super) turns: u64,
    pub(super) by: Grouping,
    pub(super) location: Option<String>,
    /// The name and the expression of each.
    pub(super) measures: Vec<(Name, String)>,
    pub(super) caveats: Vec<String>,
}

impl Recipe {
    pub(super) fn new(
        base: &AvanorSimulation,
        setup: &Setup,
        variant: &Variant,
        keeps_ids: bool,
    ) -> Result<Self, SetupError> {
        let mut rules = None;
        let mut other_scripts = None;
        let mut template_changes = Vec::new();
        let mut lua = Vec::new();
        let mut casting = match &setup.subject {
            Subject::Scenario(scenario) => {
                Some(Casting::of(scenario).map_err(|error| error.to_string())?)
            }
            _ => None,
        };
        let mut hero = casting.as_ref().and_then(|casting| casting.hero.clone());
        let (end, usual_turns) = match setup.subject {
            Subject::FromStart | Subject::FromNow => (End::LastTurn, AvanorSimulation::RUN_TURNS),
            Subject::Duel(_) => (End::OneSideLeft, AvanorSimulation::RUN_TURNS),
            Subject::Simulation { .. } => (End::Scenario, Setup::MOST_TURNS),
            Subject::Scenario(_) => {
                (End::Played { stops_with_steps: setup.turns.is_none() }, Setup::MOST_TURNS)
            }
        };
        let location = setup.location.clone().filter(|_| end != End::OneSideLeft);
        for change in &variant.changes {
            match change {
                Change::Setting { key, value } => {
                    rules = Some(changed_rules(rules.unwrap_or(base.world.rules), key, value)?);
                }
                Change::World(path) => other_scripts = Some(open_scripts(path)?),
                Change::Field { template, field, value, .. }
                    if is_named("hero", template)
                        && ["race", "profession"].iter().any(|known| is_named(known, field)) =>
                {
                    let (_, plan) =
                        hero.get_or_insert_with(|| (Value::record([]), HeroPlan::default()));
                    plan.brought = None;
                    if is_named("race", field) {
                        plan.race = Some(one_of("race", value)?);
                    } else {
                        plan.profession = Some(one_of("profession", value)?);
                    }
                }
                Change::Field { template, field, operator, value } => {
                    let rules = rules.unwrap_or(base.world.rules);
                    template_changes
                        .push(TemplateChange::parse(template, field, *operator, value, rules)?);
                }
                Change::Lua(code) => {
                    measures::check_syntax(code, code)?;
                    lua.push(code.clone());
                }
                Change::Branch(_) => {}
            }
        }
        let mut start = Start::new(base, &setup.subject, rules, other_scripts, keeps_ids)?;
        match (hero, &mut casting, &mut start) {
            (hero, Some(casting), _) => casting.hero = hero,
            (Some((_, plan)), _, Start::Duel(duel)) if duel.has_hero() => duel.hero = plan,
            (Some(_), ..) => return Err("a hero's race or profession can vary only in a scenario, or in a duel that he fights".into()),
            (None, ..) => {}
        }
        let mut recipe = Self {
            start,
            casting,
            scenario: None,
            template_changes,
            lua,
            end,
            turns: setup.turns.unwrap_or(usual_turns),
            by: if end == End::OneSideLeft { Grouping::Group } else { setup.by },
            location,
            measures: measures::read(setup)?,
            caveats: Vec::new(),
        };
        if let Subject::Simulation { id, .. } = &setup.subject {
            recipe.scenario = Some((id.clone(), variant.argument));
        }
        recipe.check_names(base, setup.first_seed)?;
        Ok(recipe)
    }

    /// Checks each name, and gives it the world's own spelling. It goes by the world of the first
    /// seed, since a `Setup` may add templates and locations.
    fn check_names(&mut self, base: &AvanorSimulation, seed: u64) -> Result<(), SetupError> {
        let mut example = self.start.world(seed).unwrap_or_else(|_| base.fork());
        let mut is_whole = true;
        if let Some((id, argument)) = &mut self.scenario {
            let known = example.scenarios().iter().map(|scenario| scenario.id.as_str());
            *id = known_name("Simulation", id, known)?.to_owned();
            is_whole = example.begin_scenario(id, *argument, &mut Log::default()).is_ok();
        }
        if let Some(casting) = &self.casting {
            example.cast(casting, &mut Log::default()).map_err(|refusal| refusal.0)?;
        }
        let world = &example.world;
        // A `Setup` that failed under this seed may not have made all that it makes under others.
        let excuse = |error| if is_whole { Err(error) } else { Ok(()) };
        for change in &mut self.template_changes {
            change.resolve(&example).or_else(excuse)?;
        }
        if let Some(id) = &mut self.location {
            let known = world.maps().map(|(_, location)| location.id.as_str());
            let found = known_name("location", id, known);
            found.map(|found| found.clone_into(id)).or_else(excuse)?;
        }
        self.caveats = caveats::of(&example, &self.start);
        if let Start::Duel(duel) = &mut self.start {
            let changes =
                self.template_changes.extract_if(.., |change| !change.is_made_to_the_living());
            duel.change_templates(&changes.collect::<Vec<_>>());
        }
        Ok(())
    }

    pub(super) fn start(&self, seed: u64) -> Result<AvanorSimulation, String> {
        let mut run = self.start.world(seed)?;
        let log = &mut Log::default();
        if let Some((id, argument)) = &self.scenario {
            run.begin_scenario(id, *argument, log).map_err(|error| error.to_string())?;
        }
        if let Some(casting) = &self.casting {
            run.apply(&Edit::Play(Box::new(casting.clone())), log).map_err(|refusal| refusal.0)?;
        }
        for change in &self.template_changes {
            change.apply(&mut run.world);
        }
        for code in &self.lua {
            let typed = TypedCode { location: self.location.as_deref(), code };
            run.apply(&Edit::Console(typed.write()), log).map_err(|refusal| refusal.0)?;
        }
        Ok(run)
    }
}

impl Start {
    /// `rules` and `other_scripts` are the variant's, if it changes them.
    fn new(
        base: &AvanorSimulation,
        subject: &Subject,
        rules: Option<Rules>,
        other_scripts: Option<Sources>,
        keeps_ids: bool,
    ) -> Result<Self, SetupError> {
        let is_other = other_scripts.is_some();
        let sources = other_scripts.or_else(|| Some(base.script_state()?.sources.clone()));
        let needed = |what| {
            let advice = "open a world folder, or give the save its folder with --world";
            sources.clone().ok_or_else(|| format!("{what} are in a world's scripts; {advice}"))
        };
        // Rules that the user never chose follow the other version's dialect.
        let is_chosen = !is_other || base.world.rules != base.dialect().rules();
        let rules = rules.or(is_chosen.then_some(base.world.rules));
        let build = |sources: &Sources| {
            AvanorSimulation::build(sources, rules, 1).map_err(|error| error.to_string())
        };
        Ok(match subject {
            Subject::Simulation { .. } => Self::built(needed("Simulations")?, rules, is_other)?,
            Subject::Duel(sides) => {
                let sources = needed("the templates for a duel")?;
                let other = is_other.then(|| build(&sources)).transpose()?;
                let world = &other.as_ref().unwrap_or(base).world;
                Self::Duel(Duel::new(world, &sources, rules.unwrap_or(world.rules), sides)?.into())
            }
            Subject::FromStart | Subject::Scenario(_) if !keeps_ids && is_as_built(base) => {
                Self::built(needed("the plans of a world")?, rules, is_other)?
            }
            Subject::FromStart | Subject::FromNow | Subject::Scenario(_) => {
                let mut run = base.fork();
                if let Some(rules) = rules.filter(|&rules| rules != base.world.rules) {
                    run.world.set_rules(rules);
                }
                if let Some(sources) = sources.filter(|_| is_other) {
                    let quests = base.script_state().map(|state| state.quests.clone());
                    let quests: Quests = quests.unwrap_or_default();
                    run = AvanorSimulation::attach(&run.world, &sources, &quests, &[])
                        .map_err(|error| error.to_string())?;
                }
                Self::Reseeded(run.into())
            }
        })
    }

    /// Another version's files are all read now, so that saving one in mid-run changes nothing.
    fn built(sources: Sources, rules: Option<Rules>, is_unread: bool) -> Result<Self, SetupError> {
        if !is_unread {
            return Ok(Self::Built(sources, rules));
        }
        let run = AvanorSimulation::build(&sources, rules, 1).map_err(|error| {
            let folder = sources.folder.clone().unwrap_or_default();
            format!("cannot open {}: {error}", folder.display())
        })?;
        Ok(Self::Built(run.script_state().map_or(sources, |state| state.sources.clone()), rules))
    }

    fn world(&self, seed: u64) -> Result<AvanorSimulation, String> {
        match self {
            Self::Built(sources, rules) => {
                AvanorSimulation::build(sources, *rules, seed).map_err(|error| error.to_string())
            }
            Self::Reseeded(start) => {
                let mut run = start.fork();
                *run.world.rng() = Rng::new(seed);
                Ok(run)
            }
            Self::Duel(duel) => duel.start(seed),
        }
    }
}

fn open_scripts(path: &Path) -> Result<Sources, String> {
    let refuse = |error: ScriptError| format!("cannot open {}: {error}", path.display());
    Sources::open(path).map_err(refuse)
}

/// Whether its scripts built it, and nothing has happened to it since.
fn is_as_built(run: &AvanorSimulation) -> bool {
    let Some((_, call_log)) = run.scripts().filter(|_| run.world.schedule.time == 0) else {
        return false;
    };
    let entries = || (0..call_log.end()).filter_map(|position| call_log.get(position));
    let builds = Callee::Global("InitWorld".into());
    entries().any(|entry| matches!(&**entry, Entry::Call(call) if call.callee == builds))
        && !entries().any(|entry| matches!(**entry, Entry::Edit(_)))
}

/// `rules=wiki`, `rules=open-doors`, `open-doors=on`, or a bare `open-doors` or `wiki`.
fn changed_rules(rules: Rules, key: &str, value: &str) -> Result<Rules, SetupError> {
    if let Some(switch) = Switch::from_key(key) {
        return match value {
            "" => Ok(rules.with(switch, !rules.has(switch))),
            "on" | "true" | "1" => Ok(rules.with(switch, true)),
            "off" | "false" | "0" => Ok(rules.with(switch, false)),
            _ => Err(format!("the rule {key} is `on` or `off`, not `{value}`").into()),
        };
    }
    let list = if matches!(key, "rules" | "rule" | "switch") { value } else { key };
    list.split(',').map(str::trim).try_fold(rules, |rules, name| {
        let set = Rules::SETS.iter().find(|set| set.name == name).map(|set| set.rules);
        let flipped = Switch::from_key(name).map(|switch| rules.with(switch, !rules.has(switch)));
        set.or(flipped).ok_or_else(|| {
            let sets = Rules::SETS.map(|set| set.name).into_iter();
            unknown_name("rule", name, sets.chain(Switch::iter().map(|switch| switch.text().key)))
        })
    })
}
