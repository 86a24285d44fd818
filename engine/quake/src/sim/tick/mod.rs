//! What happens in a tick. Each function reports its own tests to the log as it makes them.

mod attack;
mod damage;
mod doors;
mod frames;
mod hazards;
mod movement;
mod noticing;
mod patrol;
mod physics;
mod playing;
mod pursuit;
mod search;
mod senses;
mod targets;
mod touching;
mod trains;
mod triggers;
mod upkeep;

use std::{
    fmt::Display,
    ops::{Index, IndexMut},
    sync::Arc,
};

use watchpost_core::{
    explanation::{Log, Phrase, Stage, Topic, Verdict},
    say,
    simulation::{ActorId, Turn},
};

use super::{
    class::Class,
    monster::{Cause, Monster, Transition},
    preview::{Attempt, Deed},
    rules::Rulings,
    scene::Scene,
    space::Vec3,
    state::State,
    world::{Body, World},
};

/// A monster's place in both the state's monsters and the scene's spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(pub usize);

pub(super) struct Tick<'a> {
    pub scene: &'a Scene,
    pub world: &'a mut World,
    pub log: &'a mut Log,
    /// Where the monster now thinking tried to step.
    pub intended: Option<Vec3>,
    /// What the monster now thinking has done so far.
    pub outcome: Deed,
    /// The directions that it has tried, if the log is listening.
    pub attempts: Vec<Attempt>,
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
        Self { scene, world, log, intended: None, outcome: Deed::Stayed, attempts: Vec::new() }
    }

    fn record(&mut self, outcome: Deed) {
        self.outcome = self.outcome.max(outcome);
    }

    pub(super) fn now(&self) -> Turn {
        self.world.state.now
    }

    pub(super) fn state(&mut self) -> &mut State {
        &mut self.world.state
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let cast = Arc::clone(&self.world.cast);
        (0..cast.len()).map(move |index| cast[index])
    }

    pub(super) fn is_retail(&self) -> bool {
        self.world.rulings() != Rulings::Page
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
        question: impl Display,
        passed: bool,
        evidence: impl FnOnce(&World) -> Phrase,
    ) -> bool {
        self.detail(|world| {
            say![question.to_string(), if passed { " Yes: " } else { " No: " }, evidence(world)]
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
