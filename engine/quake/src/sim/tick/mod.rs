//! What happens in a tick. Each function reports its own tests to the log as it makes them.

mod attack;
mod damage;
mod frames;
mod movement;
mod patrol;
mod senses;
mod targets;
mod upkeep;

use std::ops::{Index, IndexMut};

use watchpost_core::{
    explanation::{Log, Phrase, Stage, Topic, Verdict},
    say,
    simulation::{ActorId, Turn},
};

use super::{
    class::Class,
    monster::{Cause, Monster, Transition},
    scene::Scene,
    space::Vec3,
    state::State,
    world::{Body, World},
};

/// A monster's place in both the state's monsters and the scene's spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

pub struct Tick<'a> {
    pub scene: &'a Scene,
    pub world: &'a mut World,
    pub log: &'a mut Log,
    /// Where the monster now thinking tried to step.
    pub intended: Option<Vec3>,
}

impl Index<Slot> for Tick<'_> {
    type Output = Monster;

    fn index(&self, slot: Slot) -> &Monster {
        &self.world.state.monsters[slot.0]
    }
}

impl IndexMut<Slot> for Tick<'_> {
    fn index_mut(&mut self, slot: Slot) -> &mut Monster {
        &mut self.world.state.monsters[slot.0]
    }
}

impl<'a> Tick<'a> {
    pub(super) fn new(scene: &'a Scene, world: &'a mut World, log: &'a mut Log) -> Self {
        Self { scene, world, log, intended: None }
    }

    pub(super) fn now(&self) -> Turn {
        self.world.state.now
    }

    pub(super) fn state(&mut self) -> &mut State {
        &mut self.world.state
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        (0..self.scene.spawns.len()).map(Slot)
    }

    pub(super) fn class(&self, me: Slot) -> &'a Class {
        &self.scene.spawns[me.0].class
    }

    pub(super) fn body(&self, me: Slot) -> Body {
        Body::of_monster(&self[me], self.class(me))
    }

    fn line(
        &mut self,
        stage: &'static str,
        verdict: Verdict,
        reason: impl FnOnce(&World) -> Phrase,
    ) {
        self.log.line(Stage::named(stage), verdict, || reason(self.world));
    }

    fn detail(&mut self, text: impl FnOnce(&World) -> Phrase) {
        self.log.detail(|| text(self.world));
    }

    /// Reports one test within the latest line, and passes on its result.
    fn test(
        &mut self,
        question: &str,
        passed: bool,
        evidence: impl FnOnce(&World) -> Phrase,
    ) -> bool {
        self.detail(|world| {
            say![question, if passed { " Yes: " } else { " No: " }, evidence(world)]
        });
        passed
    }

    /// Reports what an entity did: the text follows its name.
    fn event(&mut self, topic: Topic, subject: ActorId, text: impl FnOnce(&World) -> Phrase) {
        let world = &*self.world;
        self.log.event(world.state.now, topic, Some(subject), || {
            say![world.name(subject), " ", text(world)]
        });
    }

    /// Records a change of state, if what just happened made one.
    pub(super) fn settle(&mut self, me: Slot, cause: Cause, other: Option<ActorId>) {
        let (from, to) = (self[me].transition.to, self[me].mode());
        if from != to || cause == Cause::Gibbed {
            let transition = Transition { from, to, at: self.now(), cause, other };
            self[me].transition = transition;
            self.event(Topic::Mind, self[me].id, |world| {
                say![
                    "goes from ",
                    from.name(),
                    " to ",
                    to.name(),
                    ": ",
                    world.describe_cause(&transition)
                ]
            });
        }
    }
}
