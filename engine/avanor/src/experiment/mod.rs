//! Avanor's part in experiments: a world or save under many seeds, a duel, or a `Simulation`.

mod caveats;
mod deciding_flags;
mod duel;
mod measures;
mod observer;
mod recipe;
mod template_change;
#[cfg(test)]
mod tests;

use observer::Observer;
use recipe::{End, Recipe};
use strum::IntoEnumIterator as _;
use watchpost_core::{
    experiment::{Course, Experimental, Halt, Offer, Outcome, Setup, SetupError, Variant},
    game::Game as _,
    simulation::Simulation as _,
};

use crate::{AvanorSimulation, sim::Switch};

impl Experimental for AvanorSimulation {
    type Recipe = Recipe;

    const RUN_TURNS: u64 = 500;
    const PLAYER: Option<&'static str> = Some(duel::HERO);
    const VARIANT_HELP: &'static str = "After the dot goes a stat, hp, pp, dv, pv, to_hit, damage, speed, level or flags, and then =, += or -=. Join changes with ; to make them one variant.";
    const TEMPLATE_CHANGES: &'static [(&'static str, &'static str)] = &[
        ("A template's stat", "To+=5"),
        ("A template's HP", "hp+=10"),
        ("A template's flags", "flags+=COWARD"),
        ("Each of the eight stats, ranked", "{St,Dx,To,Le,Wi,Ma,Pe,Ch}+=5"),
        ("A range of levels", "level=1..10"),
        ("A template's speed", "speed+=20"),
        ("A range, for a curve", "To+=0..20:5"),
    ];

    fn offer(&self) -> Offer {
        let scenarios = self.scenarios().iter();
        let switch = |switch: Switch| {
            let state = if self.world.rules.has(switch) { "off" } else { "on" };
            (format!("{}={state}", switch.text().key), switch.text().title)
        };
        Offer {
            templates: template_change::templates_in(&self.world).into_iter().collect(),
            simulations: scenarios
                .map(|known| (known.id.clone(), known.question.clone()))
                .collect(),
            locations: self.world.maps().map(|(_, location)| location.id.clone()).collect(),
            switches: Switch::iter().map(switch).collect(),
            has_lua: true,
        }
    }

    fn recipe(
        &self,
        setup: &Setup,
        variant: &Variant,
        keeps_ids: bool,
    ) -> Result<Recipe, SetupError> {
        Recipe::new(self, setup, variant, keeps_ids)
    }

    fn caveats(recipe: &Recipe) -> Vec<String> {
        recipe.caveats.clone()
    }

    fn start(recipe: &Recipe, seed: u64) -> Result<Self, String> {
        recipe.start(seed)
    }

    fn play(recipe: &Recipe, course: &mut Course<Self>) -> Result<Outcome, Halt> {
        let remarks = |run: &Self| run.script_state().map(|state| state.remarks.clone());
        let earlier_remarks = remarks(&course.sim).unwrap_or_default();
        let last_turn = course.sim.turn() + recipe.turns;
        let mut observer = Observer::new(&course.sim.world, recipe);
        while course.sim.turn() < last_turn {
            let step = course.step(|run, log| run.advance(log, |action| *action))?;
            let has_death = observer.see(&course.sim.world, &step, &mut course.log);
            let is_over = match recipe.end {
                End::LastTurn => false,
                End::OneSideLeft => has_death && duel::is_decided(&course.sim.world),
                End::Played { stops_with_steps } => {
                    !course.sim.is_playing()
                        && (stops_with_steps
                            || course
                                .sim
                                .world
                                .play
                                .as_ref()
                                .is_some_and(|play| play.hero_has_died))
                }
                End::Scenario => course.sim.scenario_ending().is_some(),
            };
            if is_over {
                break;
            }
        }
        let run = &course.sim;
        let mut outcome = observer.finish(&run.world);
        if recipe.end == End::Scenario {
            if let Some(error) = run.scenario_error() {
                return Err(Halt::Failed(error.to_string()));
            }
            let ending = run.scenario_ending().ok_or_else(|| {
                Halt::Failed(format!("it had not ended after {} turns", recipe.turns))
            })?;
            if let Some(report) = &ending.report {
                outcome.set_report(report.clone());
            }
        } else if recipe.end == End::OneSideLeft && !duel::is_decided(&run.world) {
            outcome.troubles.push(format!("both sides still stood after {} turns", recipe.turns));
        }
        let later_remarks = remarks(run).unwrap_or_default();
        let new_remarks = later_remarks.difference(&earlier_remarks);
        outcome.troubles.extend(new_remarks.map(|remark| remark.describe().to_string()));
        if let End::Played { .. } = recipe.end {
            let played = run.playthrough().unwrap_or_default();
            outcome.measure_scenario(&played, "hero", run.world.hero().is_some());
        }
        measures::take(recipe, run, &mut outcome);
        Ok(outcome)
    }
}
