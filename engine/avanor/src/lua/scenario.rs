//! A world's own `Simulation`s: a set-up, a test for its end, and a line of report.
//!
//! The run itself asks whether it is finished, since asking may change the scripts' variables or
//! the world. So a replay ends as the first run did.

use std::sync::Arc;

use watchpost_core::{
    explanation::{Log, Topic},
    lua::{Call, Callee, Reply, ScriptError, Value},
    name::Name,
    say,
    simulation::Step,
};

use super::host::ScriptHost;
use crate::{AvanorSimulation, sim::World};

/// What `Simulation.new(id)` declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub id: Name,
    /// This comes from `:Called()`, and may be empty.
    pub question: Name,
    pub setup: Name,
    pub finished: Option<Name>,
    pub report: Option<Name>,
    /// This comes from `:Turns()`, which counts the scheduler's actions.
    pub most_actions: u32,
    pub ask_every: u32,
}

/// A scenario that has been set up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioRun {
    pub scenario: Scenario,
    /// Those of creatures, generators, timers and objects.
    pub actions: u32,
    pub first_error: Option<ScriptError>,
    pub ending: Option<Ending>,
}

/// Why a run of one of the world's simulations ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndReason {
    /// Its `Finished` said so.
    Finished,
    OutOfActions,
    /// Nothing is left that takes turns.
    NobodyLeft,
}

/// How a run of one of the world's simulations ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub reason: EndReason,
    pub actions: u32,
    /// The line that the game would print.
    pub report: Option<Name>,
}

impl AvanorSimulation {
    /// Lists them in the order that they were declared.
    pub(crate) fn scenarios(&self) -> &[Scenario] {
        self.host.as_ref().map_or(&[], |host| &host.script_state.scenarios)
    }

    /// Calls a scenario's `Setup`. The game does so on a world that it has just built.
    pub(crate) fn begin_scenario(
        &mut self,
        id: &str,
        arg: i32,
        log: &mut Log,
    ) -> Result<(), ScriptError> {
        let declared = self.scenarios().iter().find(|scenario| scenario.id.as_str() == id).cloned();
        let (Some(scenario), Some(host)) = (declared, &mut self.host) else {
            let ids: Vec<_> = self.scenarios().iter().map(|scenario| &*scenario.id).collect();
            let declared = if ids.is_empty() { "none".to_owned() } else { ids.join(", ") };
            return Err(format!("there is no Simulation `{id}`; this world has {declared}").into());
        };
        host.cut();
        host.call_for_scenario(&mut self.world, log, &scenario.setup, vec![arg.into()])?;
        Arc::make_mut(&mut host.script_state).scenario_run =
            Some(ScenarioRun { scenario, actions: 0, first_error: None, ending: None });
        Ok(())
    }

    /// `None` until the scenario that was begun is over. The world can be run on from there.
    pub(crate) fn scenario_ending(&self) -> Option<&Ending> {
        self.scenario_run()?.ending.as_ref()
    }

    /// The first failure of `Finished` or `Report`. The game prints these, and goes on.
    pub(crate) fn scenario_error(&self) -> Option<&ScriptError> {
        self.scenario_run()?.first_error.as_ref()
    }

    fn scenario_run(&self) -> Option<&ScenarioRun> {
        self.host.as_ref()?.script_state.scenario_run.as_ref()
    }

    /// Called after every step.
    #[inline]
    pub(crate) fn follow_scenario<T>(&mut self, step: &Step<T>, log: &mut Log) {
        if self.scenario_run().is_some_and(|run| run.ending.is_none())
            && let Some(host) = &mut self.host
        {
            host.follow_scenario(&mut self.world, log, !matches!(step, Step::NewTurn));
        }
    }
}

impl ScriptHost {
    fn scenario_run_mut(&mut self) -> Option<&mut ScenarioRun> {
        Arc::make_mut(&mut self.script_state).scenario_run.as_mut()
    }

    fn follow_scenario(&mut self, world: &mut World, log: &mut Log, has_acted: bool) {
        let Some(run) = self.scenario_run_mut() else { return };
        run.actions = run.actions.saturating_add(has_acted.into());
        let actions = run.actions;
        let is_due = has_acted && actions.is_multiple_of(run.scenario.ask_every);
        let is_out_of_actions = actions >= run.scenario.most_actions;
        let finished = if is_due { run.scenario.finished.clone() } else { None };
        let reason = if self.ask(world, log, finished) == Value::Bool(true) {
            EndReason::Finished
        } else if is_out_of_actions {
            EndReason::OutOfActions
        } else if !has_acted && world.schedule.entries().next().is_none() {
            EndReason::NobodyLeft
        } else {
            return;
        };
        self.end_scenario(world, log, reason, actions);
    }

    fn end_scenario(&mut self, world: &mut World, log: &mut Log, reason: EndReason, actions: u32) {
        let function = self.scenario_run_mut().and_then(|run| run.scenario.report.clone());
        let report = self.ask(world, log, function).text();
        let Some(run) = self.scenario_run_mut() else { return };
        log.event(world.turn(), Topic::Script, None, || {
            let line = report.as_ref().map(|line| say![": ", line]);
            say!["Simulation ", &run.scenario.id, " ends after ", actions, " actions", line]
        });
        run.ending = Some(Ending { reason, actions, report });
    }

    /// The first value that a function gives; nil if there is no function, or it fails.
    fn ask(&mut self, world: &mut World, log: &mut Log, function: Option<Name>) -> Value {
        let Some(function) = function.filter(|name| !self.script_state.switched_off.contains(name))
        else {
            return Value::Nil;
        };
        match self.call_for_scenario(world, log, &function, Vec::new()) {
            Ok(values) => values.into_iter().next().unwrap_or_default(),
            Err(error) => {
                self.report(world, log, None, function, &error);
                if let Some(run) = self.scenario_run_mut() {
                    run.first_error.get_or_insert(error);
                }
                Value::Nil
            }
        }
    }

    fn call_for_scenario(
        &mut self,
        world: &mut World,
        log: &mut Log,
        function: &Name,
        args: Vec<Value>,
    ) -> Reply {
        self.reads_the_dead = true;
        let call = Call { callee: Callee::Global(function.clone()), args };
        let outcome = self.invoke(world, log, &call);
        self.reads_the_dead = false;
        outcome?
            .ok_or_else(|| format!("a Simulation runs `{function}`, which is not defined").into())
    }
}
