//! Giving the player steps, and keeping track of what he has done on each branch.

use watchpost_core::{
    game::Game,
    lua::Value,
    name::Name,
    scenario::{self, PlayedStep, Playthrough, Scenario, Step, StepState},
    timeline::{BranchId, Timeline},
};

use super::{goal::Goal, playing::Playing, request::Notice, state::Session};

impl<G: Game> Session<G> {
    /// The scenario that plays the branch on screen again.
    pub(crate) fn scenario(&self) -> Option<Scenario> {
        self.playing
            .shown
            .as_ref()
            .map(|played| self.as_scenario(played, self.playing.name.clone()))
    }

    /// Those of the other branches that have steps, under the names of the branches.
    pub(crate) fn other_scenarios(&self) -> Vec<Scenario> {
        let others =
            self.timeline.branches().iter().filter(|other| other.id != self.timeline.branch().id);
        let played =
            others.filter_map(|branch| Some((branch, self.playing.branches.get(&branch.id)?)));
        let played = played
            .filter(|(branch, played)| branch.id != BranchId::ORIGINAL && !played.steps.is_empty());
        played
            .map(|(branch, played)| self.as_scenario(played, branch.name.as_str().into()))
            .collect()
    }

    fn as_scenario(&self, played: &Playthrough, name: Name) -> Scenario {
        Scenario { path: self.playing.path.clone(), ..played.scenario(name) }
    }

    /// The step that was given last, if nothing has been edited since and it has been carried out.
    pub(crate) fn last_order(&self) -> Option<&Value> {
        let (lineage, step) = self.playing.last_order.as_ref()?;
        (*lineage == self.timeline.lineage() && !self.is_running()).then_some(step)
    }

    /// Gives the player one more step, and runs until he has taken it.
    pub(super) fn order(&mut self, step: Value) {
        let steps = vec![Step { fields: step.clone(), line: None }];
        if self.add_to_scenario(&Scenario { steps, ..Scenario::default() }) {
            self.playing.last_order = Some((self.timeline.lineage(), step));
        }
    }

    /// Takes the last step back, and gives this one in its place.
    pub(super) fn order_instead(&mut self, step: Option<Value>) {
        self.playing.last_order = None;
        self.travel(Timeline::undo);
        if let Some(step) = step {
            self.order(step);
        }
    }

    /// Whether the game accepted it.
    pub(super) fn add_to_scenario(&mut self, scenario: &Scenario) -> bool {
        self.finish_seek();
        self.stop();
        let had_player = self.game().hero().is_some();
        let mut log = self.log();
        let edit = self.game().scenario_edit(scenario).map_err(|error| error.to_string());
        let made = edit
            .and_then(|edit| self.timeline.edit(vec![edit], &mut log).map_err(|refusal| refusal.0));
        self.refresh(log);
        if let Err(why) = &made {
            self.notify(Notice::Error(format!(
                "That cannot be done: {}.",
                why.trim_start_matches("step 1: ")
            )));
        } else {
            self.carry_out(Goal::Orders, !had_player);
        }
        made.is_ok()
    }

    /// Plays a scenario from the start, on a new branch.
    pub(super) fn play(&mut self, scenario: &Scenario) {
        self.stop();
        let (branch, now) = (self.timeline.branch().id, self.timeline.now());
        let mut log = self.log();
        let begun = scenario::begin(&mut self.timeline, scenario, &mut log);
        self.events.clear();
        self.refresh(log);
        match begun {
            Ok(()) => {
                (self.playing.name, self.playing.path) =
                    (scenario.name.clone(), scenario.path.clone());
                self.carry_out(Goal::FirstFailure, true);
            }
            Err(why) => {
                self.notify(Notice::Error(format!("The scenario cannot be played: {why}.")));
                self.travel(|timeline, log| timeline.switch_to(branch, log));
                self.seek(now.into());
            }
        }
    }

    fn carry_out(&mut self, goal: Goal, selects_player: bool) {
        if let Some(player) = self.game().hero().filter(|_| selects_player) {
            self.select(player);
        }
        if !self.game().is_done_playing() {
            self.run_toward(goal);
        }
    }

    /// The steps that are still to come stay listed while the user looks at the past.
    pub(super) fn note_playthrough(&mut self) {
        let (now, branch) = (self.game().playthrough(), self.timeline.branch());
        let Playing { shown, branches, .. } = &mut self.playing;
        if self.timeline.interventions_so_far().len() == branch.interventions().len() {
            branches.remove(&branch.id);
            branches.extend(now.clone().map(|now| (branch.id, now)));
        }
        let Some(whole) = branches.get(&branch.id) else { return *shown = now };
        let so_far = now.unwrap_or_default().steps;
        let as_it_stands = |(index, step): (usize, &PlayedStep)| match so_far.get(index) {
            Some(same) if same.fields == step.fields => same.clone(),
            _ => PlayedStep { state: StepState::Pending, ended: None, ..step.clone() },
        };
        let steps = whole.steps.iter().enumerate().map(as_it_stands).collect();
        *shown = Some(Playthrough { cast: whole.cast.clone(), steps });
    }
}
