//! Experiments, as `watchpost experiment` runs them.

mod results;

pub use results::{Difference, Estimate, Results, Run, Side, Variant};
use watchpost_core::{
    experiment::{self as engine, Basis, Experimental, Grouping, Setup, Subject},
    progress::Progress,
    timeline::Timeline,
};
use watchpost_games::with_game;

use super::{Error, World};

/// What makes the creatures of one location a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SidesBy {
    /// Those of no group go by their template. This is the default.
    Group,
    /// Groups are ignored.
    Template,
}

/// What to run under many seeds, and what to vary. [`World::experiment`] runs it.
///
/// ```
/// use watchpost_engine::{Experiment, World};
///
/// let world = World::open("../sample-saves/showcase")?;
/// let duel = Experiment::duel("guard", "3*raider").seeds(1000).vary("guard.hp+=60");
/// let results = world.experiment(&duel)?;
///
/// let gain = results.variants[1].sides[0].win_rate.difference.ok_or("it is compared")?;
/// assert!(gain.is_significant && gain.low > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Experiment(Setup);

impl Experiment {
    /// The world itself. One that scripts built, and that has been neither stepped nor edited, is
    /// built again from each seed. Any other gets other dice.
    pub fn world() -> Self {
        Self(Setup::new(Subject::FromStart))
    }

    /// Two sides in a plain room. Each is a template, or a number of one: `3*orc`.
    pub fn duel(first: impl Into<String>, second: impl Into<String>) -> Self {
        Self(Setup::new(Subject::Duel([first.into(), second.into()])))
    }

    /// One of the world's own `Simulation`s, with a variant for each argument.
    pub fn simulation(id: impl Into<String>, arguments: impl IntoIterator<Item = i32>) -> Self {
        let arguments = arguments.into_iter().collect();
        Self(Setup::new(Subject::Simulation { id: id.into(), arguments }))
    }

    /// How many seeds to try: 100 unless this is called, or 1,000 for a duel.
    pub fn seeds(self, seeds: u64) -> Self {
        Self(Setup { seeds, ..self.0 })
    }

    /// The seed to count up from, in place of 1.
    pub fn first_seed(self, first_seed: u64) -> Self {
        Self(Setup { first_seed, ..self.0 })
    }

    /// How many turns a run lasts at most.
    pub fn turns(self, turns: u64) -> Self {
        Self(Setup { turns: Some(turns), ..self.0 })
    }

    /// What makes a side.
    pub fn sides_by(self, by: SidesBy) -> Self {
        let by = match by {
            SidesBy::Group => Grouping::Group,
            SidesBy::Template => Grouping::Template,
        };
        Self(Setup { by, ..self.0 })
    }

    /// Reports on this location alone.
    pub fn location(self, id: impl Into<String>) -> Self {
        Self(Setup { location: Some(id.into()), ..self.0 })
    }

    /// Adds a variant, or a range of them, written as for `--vary`: `orc.To+=5`.
    pub fn vary(mut self, change: impl Into<String>) -> Self {
        self.0.variations.push(change.into());
        self
    }

    /// Adds a Lua expression to work out at the end of each run. `NAME=` before it names it.
    pub fn measure(mut self, expression: impl Into<String>) -> Self {
        self.0.measures.push(expression.into());
        self
    }

    fn prepare<S: Experimental>(&self, sim: &S) -> Result<engine::Experiment<S>, Error> {
        let basis = Basis::of(&Timeline::new(sim.fork()));
        engine::Experiment::prepare(&basis, &self.0, &Progress::default()).map_err(Error::new)
    }

    fn run<S: Experimental>(&self, sim: &S) -> Result<Results, Error> {
        let prepared = self.prepare(sim)?;
        prepared.run(&Progress::default()).map_err(Error::new)?;
        Ok(Results::of(&prepared.into_results()))
    }

    fn end_of<S: Experimental>(&self, sim: &S, variant: usize, seed: u64) -> Result<S, Error> {
        let replay = self.prepare(sim)?.replay(variant, seed, &Progress::default());
        Ok(replay.map_err(Error::new)?.timeline.sim().fork())
    }
}

impl World {
    /// Runs an experiment on all cores. The world is not changed, and the results do not depend on
    /// the number of cores.
    ///
    /// # Errors
    ///
    /// If the experiment names something that the world lacks. A run that fails is no error: see
    /// [`Run::error`].
    pub fn experiment(&self, experiment: &Experiment) -> Result<Results, Error> {
        with_game!(&self.document, opened => experiment.run(&opened.game))
    }

    /// The world at the end of one run of an experiment. `variant` is an index into
    /// [`Results::variants`].
    ///
    /// # Errors
    ///
    /// As for [`Self::experiment`], and if there is no such variant or the seed gives no world.
    pub fn replay(
        &self,
        experiment: &Experiment,
        variant: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut world = self.clone();
        with_game!(&mut world.document, opened => {
            opened.game = experiment.end_of(&opened.game, variant, seed)?;
        });
        Ok(world)
    }
}
