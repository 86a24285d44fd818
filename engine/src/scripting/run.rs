//! An Avanor world as a [`Simulation`].

use crate::{
    avanor::{Action, AiFlags, Creature, Edit, NoScripts, Rung, Sim, State, World},
    explanation::{Log, Phrase, Who},
    hash::StateHash,
    simulation::{ActorId, Refusal, Simulation, Step, Turn, Vitals},
};

#[derive(Clone, Debug)]
pub struct Run {
    world: World,
}

impl Run {
    /// Without scripts.
    pub fn new(world: World) -> Self {
        Self { world }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// What a living creature would do if it were the next to act. Nothing changes.
    pub fn preview(&self, actor: ActorId, log: &mut Log) -> Option<Action> {
        let id = self.world.find(actor)?.id;
        Some(Sim::new(&mut self.world.clone(), &mut NoScripts, log).act(id))
    }
}

impl Simulation for Run {
    type Snapshot = State;
    type Edit = Edit;

    const CHOICES: &'static [&'static str] = Rung::CHOICES;
    const FLAGS: [&'static str; 16] = AiFlags::BIT_NAMES;

    fn turn(&self) -> Turn {
        self.world.turn()
    }

    fn actions(&self) -> u64 {
        self.world.actions
    }

    fn step(&mut self, log: &mut Log) -> Step {
        Sim::new(&mut self.world, &mut NoScripts, log).step().map(Into::into)
    }

    fn apply(&mut self, edit: &Edit, log: &mut Log) -> Result<Phrase, Refusal> {
        Sim::new(&mut self.world, &mut NoScripts, log).apply(edit)
    }

    fn snapshot(&self) -> State {
        self.world.state().clone()
    }

    fn restore(&mut self, snapshot: &State) {
        self.world.restore(snapshot);
    }

    fn weigh(snapshot: &State, earlier: Option<&State>) -> usize {
        snapshot.weigh(earlier)
    }

    fn state_hash(&self) -> StateHash {
        self.world.state_hash()
    }

    fn for_each_actor(&self, visit: &mut dyn FnMut(ActorId, Vitals)) {
        self.world.living().for_each(|creature| visit(creature.id.guid, creature.vitals()));
    }

    fn vitals(&self, actor: ActorId) -> Option<Vitals> {
        self.world.find(actor).map(Creature::vitals)
    }

    fn who(&self, actor: ActorId) -> Option<Who> {
        self.world.find(actor).map(Creature::who)
    }
}
