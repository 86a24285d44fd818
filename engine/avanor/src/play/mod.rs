//! Scenarios in an Avanor world: reading their steps, and taking those that need the scripts.
//!
//! A step that takes the hero's time is carried out in his turn, by `sim`. The others are taken
//! here, just before he acts.

mod choices;
mod facts;
mod reading;
mod reloading;
#[cfg(test)]
mod tests;

use std::{path::Path, sync::Arc};

pub use choices::{Choice, ChoiceGroup};
pub use facts::Regard;
pub(crate) use reading::{one_of, read_hero, read_step};
use watchpost_core::{
    explanation::{Log, Phrase, Topic},
    game::{Game as _, Options, read_file},
    lua::{ScriptError, Value},
    say,
    scenario::{Expectation, PlayedStep, Playthrough, Scenario, StepState, to_lua},
    simulation::Refusal,
    wpsave::{self, SaveFile},
};

use crate::{
    AvanorSimulation,
    lua::TypedCode,
    sim::{Creature, HeroPlan, Order, Place, PlayStep},
};

/// The steps that an edit gives the hero, and who he is to be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Casting {
    /// This is the scenario's `hero`, as it was written and as it was understood.
    pub(crate) hero: Option<(Value, HeroPlan)>,
    pub(crate) steps: Vec<Arc<PlayStep>>,
}

impl Casting {
    pub(crate) fn of(scenario: &Scenario) -> Result<Self, ScriptError> {
        let mut casting = Self::default();
        for (key, fields) in &scenario.cast {
            let refuse = |why: String| scenario.error(None, &why);
            if key.as_str() != "hero" {
                return Err(refuse(format!(
                    "a scenario has no `{key}`; it takes name, hero and its steps, each in braces"
                )));
            }
            let mut plan = read_hero(fields).map_err(refuse)?;
            if let Some(save) = fields.field("from").text() {
                let folder =
                    scenario.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
                let save = folder.join(save.as_str());
                let refuse =
                    |why| refuse(format!("no hero can be brought from {}: {why}", save.display()));
                plan.brought = Some(Arc::new(hero_in(&save).map_err(refuse)?));
            }
            casting.hero = Some((fields.clone(), plan));
        }
        for (index, step) in scenario.steps.iter().enumerate() {
            let read = read_step(&step.fields).map_err(|why| scenario.error(Some(index), &why))?;
            casting.steps.push(Arc::new(read));
        }
        Ok(casting)
    }
}

/// The hero of a save, which is the game's or Watchpost's.
fn hero_in(path: &Path) -> Result<Creature, String> {
    let file = read_file(path).map_err(|problem| problem.to_string())?;
    let run = if wpsave::is_save(&file) {
        SaveFile::read(&file).and_then(|file| file.load()).map_err(|error| error.to_string())?.0
    } else {
        let options = Options { without_scripts: true, ..Options::default() };
        AvanorSimulation::open(path, Some(file), &options)
            .map_err(|problem| problem.to_string())?
            .game
    };
    run.world.hero().cloned().ok_or_else(|| "it has none".to_owned())
}

impl AvanorSimulation {
    /// Places or changes the hero, and adds to his steps.
    pub(crate) fn cast(&mut self, casting: &Casting, log: &mut Log) -> Result<Phrase, Refusal> {
        let is_dead = self.world.play.as_ref().is_some_and(|play| play.hero_has_died);
        let mut said = Vec::new();
        if casting.hero.is_some() || self.world.hero().is_none() && !is_dead {
            let (fields, plan) = casting.hero.clone().unzip();
            let plan = plan.unwrap_or_default();
            let start = if plan.at.is_none() && self.world.hero().is_none() {
                self.starting_place()
            } else {
                None
            };
            let id = self.sim(log).cast_hero(&plan, start)?;
            let play = self.world.play_mut();
            (play.hero, play.hero_has_died) = (fields, false);
            let hero = &self.world[id];
            said.push(say![
                hero.who(),
                ", of level ",
                hero.level,
                ", is at ",
                hero.place,
                " in ",
                &self.world[hero.place.location].id
            ]);
        }
        self.world.play_mut().extend(casting.steps.iter().cloned());
        match &casting.steps[..] {
            [] => {}
            [step] => said.push(say!["The hero's next step is ", to_lua(&step.fields)]),
            steps => said.push(say!["The hero has ", steps.len(), " steps to take"]),
        }
        Ok(Phrase::joined(said, ". "))
    }

    /// A free cell where `SetStartLocation` says, or in a world that does not say, in its first location.
    fn starting_place(&mut self) -> Option<Place> {
        let first = self.world.maps().next().map(|(id, _)| (id, None));
        let (location, area) = self.script_state().and_then(|scripts| scripts.start).or(first)?;
        let whole = self.world[location].bounds();
        self.world.random_free_place(
            location,
            area.filter(|&area| area.intersection(whole) == area).unwrap_or(whole),
        )
    }

    pub(crate) fn played(&self) -> Option<Playthrough> {
        let Some(play) = &self.world.play else {
            return self.world.hero().map(|_| Playthrough::default());
        };
        let steps = play.steps.iter().enumerate().map(|(index, step)| {
            let (state, ended) = play.results.get(index).cloned().unzip();
            PlayedStep {
                fields: step.fields.clone(),
                state: state.unwrap_or(StepState::Pending),
                ended,
            }
        });
        let cast = play.hero.clone().map(|hero| ("hero".into(), hero));
        Some(Playthrough { cast: Vec::from_iter(cast), steps: steps.collect() })
    }

    /// Takes the step in hand, if it needs none of the hero's time and he is about to act. Whether it did.
    #[inline]
    pub(crate) fn take_instant_step(&mut self, log: &mut Log) -> bool {
        let Some(play) = &self.world.play else { return false };
        let Some(step) = play.current() else { return false };
        let is_due = step.order.is_instant()
            && play.task.hindered == 0
            && self.world.hero_if_due().is_some();
        if !is_due && !play.hero_has_died {
            return false;
        }
        let (index, step) = (play.results.len(), Arc::clone(step));
        self.take_step(index, &step.order, log);
        true
    }

    fn take_step(&mut self, index: usize, order: &Order, log: &mut Log) {
        let hero =
            self.world.hero().map(|hero| (hero.id, self.world[hero.place.location].id.clone()));
        let done = match (order, hero) {
            (Order::Expect(expectation), _) => return self.expect(expectation, log),
            (_, None) => Err("the hero is dead".to_owned()),
            (Order::Wear(item), Some((hero, _))) => self.sim(log).wear(hero, item),
            (Order::TakeOff(item), Some((hero, _))) => self.sim(log).take_off(hero, item),
            (Order::SaveAndLoad, _) => self.save_and_load(log).map_err(|error| error.to_string()),
            (Order::Lua(code), Some((_, location))) => {
                self.world.play_mut().answering = Some((index, 0));
                let typed = TypedCode { location: Some(&location), code }.write();
                self.run_code(&typed, log).map(drop).map_err(|error| error.to_string())
            }
            _ => Ok(()),
        };
        let turn = self.world.turn();
        match done {
            // A script may have ended the step already.
            _ if self.world.play_mut().results.len() != index => {}
            Ok(()) => self.world.play_mut().finish(StepState::Done, turn),
            Err(why) => self.sim(log).stop_step(index, &why),
        }
    }

    fn expect(&mut self, expectation: &Expectation, log: &mut Log) {
        let checked = expectation.check(|code| {
            let values = self.evaluate(code).map_err(|error| error.message)?;
            Ok(values.into_iter().next().unwrap_or_default())
        });
        let turn = self.world.turn();
        let play = self.world.play_mut();
        let waited = turn.since(*play.task.began.get_or_insert(turn));
        match checked {
            Ok(()) => play.finish(StepState::Done, turn),
            Err(_) if waited < expectation.within.into() && !play.hero_has_died => {
                play.task.hindered = 1;
            }
            Err(why) => {
                log.event(turn, Topic::Script, None, || {
                    say!["The expectation ", &expectation.code, " fails: ", why.as_str()]
                });
                play.finish(StepState::Failed(why.into()), turn);
            }
        }
    }
}
