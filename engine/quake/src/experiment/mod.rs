//! Quake 2's part in experiments: each patrol's chance of finishing, and its lap times.
//!
//! A patrol is a side of one. As in the doctor's trials, the players are taken away. A scenario
//! keeps its player, and has measures in place of sides.

mod patrol;

use std::{path::Path, sync::Arc};

use patrol::Patrol;
use strum::IntoEnumIterator as _;
use watchpost_core::{
    experiment::{
        Change, Course, Experimental, Halt, Measured, Offer, Outcome, Setup, SetupError, Subject,
        Variant, is_census_turn, unknown_name,
    },
    explanation::Log,
    game::Game as _,
    name::Name,
    simulation::{Simulation as _, Step},
};

use crate::{
    doctor::{trial::PATROL_TICKS, without_players},
    level,
    sim::{
        Edit, Level, Scene, World,
        rules::{Rulings, Skill},
    },
};

/// All that is needed to make one variant's run under any seed.
pub struct Recipe {
    start: World,
    /// This gives the player a scenario's steps, if there is one to play.
    scenario: Option<Edit>,
    /// That of the unchanged level, so that another version's patrols are set beside its own.
    level_name: Name,
    /// With no limit, patrols get their usual time, and a scenario runs until its steps end.
    ticks: Option<u64>,
}

/// The level from its start, with other parts.
fn restarted(world: &World, level: Arc<Level>, skill: Skill) -> World {
    let old = world.scene();
    World::new(Arc::new(Scene::new(level, skill, old.bestiary.clone(), old.rulings)), 1)
}

fn read_level(path: &Path) -> Result<Level, String> {
    let refuse = |cause: String| format!("cannot open {}: {cause}", path.display());
    if !path.is_file() {
        return Err(refuse(
            "it is not a file; name another version's .map, .bsp or .ent".to_owned(),
        ));
    }
    let bytes = std::fs::read(path).map_err(|error| refuse(error.to_string()))?;
    level::load(path, &bytes).map_err(|error| refuse(error.to_string()))
}

fn changed(world: World, change: &Change) -> Result<World, SetupError> {
    let scene = world.scene();
    let at_start = |what| match world.actions() {
        0 => Ok(()),
        _ => Err(format!(
            "another {what} starts the level again, so run the experiment from its start"
        )),
    };
    match change {
        Change::Branch(_) => Ok(world),
        Change::Setting { key, value } if key == "skill" => {
            at_start("skill")?;
            let skill = value.parse().ok().and_then(Skill::from_number);
            Ok(restarted(&world, Arc::clone(&scene.level), skill.ok_or("a skill is from 0 to 3")?))
        }
        Change::Setting { key, value } => {
            let name = if key == "rules" { value } else { key };
            let known = Rulings::iter().map(Rulings::name).chain(["skill"]);
            Ok(world.under(name.parse().map_err(|_| unknown_name("rule", name, known))?, 1))
        }
        Change::World(path) => {
            at_start("map")?;
            Ok(restarted(&world, Arc::new(read_level(path)?), scene.skill))
        }
        Change::Field { .. } | Change::Lua(_) => {
            Err("in Quake 2 a variant is rules=retail or page, skill=N, world=FILE or branch=NAME"
                .into())
        }
    }
}

fn play_scenario(ticks: Option<u64>, course: &mut Course<World>) -> Result<Outcome, Halt> {
    let began = course.sim.turn();
    while ticks.map_or(course.sim.is_playing(), |ticks| course.sim.turn().since(began) < ticks) {
        course.step(World::step)?;
    }
    let run = &course.sim;
    let mut outcome = Outcome { turns: run.turn().since(began), ..Outcome::default() };
    outcome.measure_scenario(
        &run.playthrough().unwrap_or_default(),
        "player",
        run.hero().is_some(),
    );
    let kills = Measured::number(run.kills() as f64);
    outcome.measures.extend(kills.map(|kills| ("kills".into(), kills)));
    Ok(outcome)
}

impl Experimental for World {
    type Recipe = Recipe;

    const RUN_TURNS: u64 = PATROL_TICKS;
    const SIDES_FIGHT: bool = false;
    const WINS_AND_TURNS: [&'static str; 2] = ["finishes", "lap ticks"];

    fn offer(&self) -> Offer {
        let rules = match self.rulings() {
            Rulings::Retail => ("rules=page".to_owned(), "The wiki page's rules"),
            _ => ("rules=retail".to_owned(), "The retail game's rules"),
        };
        Offer { switches: vec![rules, ("skill=0..3".to_owned(), "Each skill")], ..Offer::default() }
    }

    fn recipe(&self, setup: &Setup, variant: &Variant, _: bool) -> Result<Recipe, SetupError> {
        if matches!(setup.subject, Subject::Duel(_) | Subject::Simulation { .. }) {
            return Err(
                "duels and Simulations are Avanor's; in Quake 2 an experiment runs the patrols or a scenario"
                    .into(),
            );
        }
        if !setup.measures.is_empty() || setup.location.is_some() {
            return Err("a Quake 2 level has no locations, and no Lua to measure it with".into());
        }
        let mut start = variant.changes.iter().try_fold(self.fork(), changed)?;
        let scenario = match &setup.subject {
            Subject::Scenario(scenario) => {
                Some(start.scenario_edit(scenario).map_err(|error| error.to_string())?)
            }
            _ => None,
        };
        if scenario.is_none() {
            start = without_players(&start);
            if variant.against.is_none() && Patrol::all_in(&start).is_empty() {
                return Err("no monster in this level is on its way to a path_corner".into());
            }
        }
        let level_name = self.scene().level.file.clone();
        Ok(Recipe { start, scenario, level_name, ticks: setup.turns })
    }

    fn caveats(recipe: &Recipe) -> Vec<String> {
        let method = "The players are taken away. A patrol finishes if it lives, comes to every \
                      corner of its route, and is not held up at the end.";
        let method = recipe.scenario.is_none().then(|| method.to_owned());
        method.into_iter().chain(recipe.start.notes()).collect()
    }

    fn start(recipe: &Recipe, seed: u64) -> Result<Self, String> {
        let mut world = recipe.start.fork();
        world.reseed(seed);
        if let Some(scenario) = &recipe.scenario {
            world.apply(scenario, &mut Log::default()).map_err(|refusal| refusal.0)?;
        }
        Ok(world)
    }

    fn play(recipe: &Recipe, course: &mut Course<Self>) -> Result<Outcome, Halt> {
        if recipe.scenario.is_some() {
            return play_scenario(recipe.ticks, course);
        }
        let (began, ticks) = (course.sim.turn(), recipe.ticks.unwrap_or(PATROL_TICKS));
        let mut patrols = Patrol::all_in(&course.sim);
        while course.sim.turn().since(began) < ticks {
            if course.step(Self::step)? == Step::NewTurn {
                let is_census = is_census_turn(course.sim.turn().since(began));
                for patrol in &mut patrols {
                    patrol.follow(&course.sim, is_census);
                }
            }
        }
        let deaths = course.sim.deaths().unwrap_or_default();
        let mut outcome = Outcome { turns: ticks, ..Outcome::default() };
        for patrol in patrols {
            patrol.report(&course.sim, &recipe.level_name, &deaths, &mut outcome);
        }
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use watchpost_core::{
        experiment::{Basis, Experiment, Metric},
        progress::Progress,
        timeline::Timeline,
    };

    use super::*;
    use crate::sim::tests::sketch::Sketch;

    /// Its chance of finishing, and its lap time.
    fn patrol_on(ground: Sketch, reach: i32) -> (f64, Option<f64>) {
        let sketch = ground.monster("gunner", "target=a", 0, 0);
        let sketch =
            sketch.corner("targetname=a target=b", 64, 0).corner("targetname=b target=a", reach, 0);
        let basis = Basis::of(&Timeline::new(sketch.start()));
        let setup = Setup { seeds: 3, ..Setup::default() };
        let experiment = Experiment::prepare(&basis, &setup, &Progress::default()).unwrap();
        experiment.run(&Progress::default()).unwrap();
        let results = experiment.into_results();
        let metrics = &results.variants[0].sides.values().next().unwrap().metrics;
        let mean = |metric| metrics.get(&metric).map(|sample| sample.estimate().mean);
        (mean(Metric::Wins).unwrap(), mean(Metric::Turns))
    }

    #[test]
    fn a_longer_loop_has_longer_laps_and_a_wall_ends_them() {
        let [short, long] = [264, 464].map(|reach| patrol_on(Sketch::floor(), reach));
        assert!(short.0 > 0.99 && long.0 > 0.99);
        assert!((1.7..2.6).contains(&(long.1.unwrap() / short.1.unwrap())), "{short:?} {long:?}");
        assert_eq!(patrol_on(Sketch::floor().wall(200), 464), (0.0, None));
    }
}
