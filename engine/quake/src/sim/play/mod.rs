//! Scenarios in a level: the player's steps, and what has come of them.

mod reading;
mod view;

use std::sync::Arc;

use watchpost_core::{
    lua::Value,
    name::Name,
    scenario::{Expectation, PlayedStep, Playthrough, StepState},
    simulation::{ActorId, Turn},
};

use super::{World, monster::Life, space::Vec3};

/// Where a scenario's player walks to.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Destination {
    Point(Vec3),
    /// An entity, by its `targetname` or its class.
    Named(Name),
}

/// What one step of a scenario does.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Order {
    Walk(Destination),
    Wait(u32),
    /// With no point, it is the player's own noise.
    Noise(Option<Vec3>),
    Kill(Name),
    Fire(Name),
    Expect(Expectation),
}

/// A step as it was written, and as it was understood.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct PlayStep {
    pub fields: Value,
    pub order: Order,
}

/// A scenario's `player`, as it was written and as it was understood.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct PlayerPlan {
    pub fields: Value,
    pub at: Option<Vec3>,
    pub health: Option<i32>,
    pub notarget: Option<bool>,
}

/// The steps that an edit gives the player, and who it is to be.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Casting {
    pub player: Option<PlayerPlan>,
    pub steps: Vec<PlayStep>,
}

/// A scenario in progress.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Play {
    pub player: Option<PlayerPlan>,
    pub steps: Arc<Vec<PlayStep>>,
    /// What came of each step that has ended, and when.
    pub results: Vec<(StepState, Turn)>,
    /// The step in hand began at this tick, if it has begun.
    pub began: Option<Turn>,
}

impl Play {
    pub(super) fn is_stopped(&self) -> bool {
        matches!(self.results.last(), Some((StepState::Stopped(_), _)))
    }

    /// The step in hand.
    pub(crate) fn current(&self) -> Option<&PlayStep> {
        self.steps.get(self.results.len()).filter(|_| !self.is_stopped())
    }

    pub(crate) fn playthrough(&self) -> Playthrough {
        let steps = self.steps.iter().enumerate().map(|(index, step)| {
            let (state, ended) = self.results.get(index).cloned().unzip();
            let state = state.unwrap_or(StepState::Pending);
            PlayedStep { fields: step.fields.clone(), state, ended }
        });
        let cast = self.player.iter().map(|plan| ("player".into(), plan.fields.clone()));
        Playthrough { cast: cast.collect(), steps: steps.collect() }
    }
}

impl World {
    pub(crate) fn play(&self) -> Option<&Play> {
        self.state.play.0.as_deref()
    }

    /// The entities with this `targetname`, or else with this class, which may lack its `monster_`.
    pub(crate) fn called(&self, name: &str) -> Vec<ActorId> {
        let named = self.scene.named(name);
        if !named.is_empty() {
            return named.to_vec();
        }
        let is_of_class = |classname: &str| {
            [classname, classname.trim_start_matches("monster_")]
                .iter()
                .any(|form| form.eq_ignore_ascii_case(name))
        };
        let class_of = |id| {
            self.scene.spawn(id).map_or(self.scene.entity(id).classname(), |it| &it.class.name)
        };
        self.scene.entities().map(|(id, _)| id).filter(|id| is_of_class(class_of(*id))).collect()
    }

    /// The name by which a scenario refers to an entity.
    pub fn name_for_scenario(&self, id: ActorId) -> Name {
        self.scene.entity(id).text("targetname").cloned().unwrap_or_else(|| self.name(id).name)
    }

    /// Where an entity is now.
    pub fn place_of(&self, id: ActorId) -> Vec3 {
        let monster = self.monster(id).map(|(monster, _)| monster.origin);
        let player = self.player(id).map(|player| player.origin);
        monster.or(player).unwrap_or_else(|| self.extent_now(id).centre())
    }

    pub(super) fn is_alive(&self, id: ActorId) -> bool {
        self.monster(id).is_some_and(|(monster, _)| monster.life == Life::Alive)
    }
}
