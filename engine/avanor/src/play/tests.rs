impl crate::sim::Room {
    /// Gives the hero a step, which is written as in a scenario.
    pub(crate) fn order(&mut self, step: &str) {
        let step = super::read_step(&watchpost_core::scenario::Scenario::read_step(step).unwrap())
            .unwrap();
        self.world.play_mut().extend([step.into()]);
    }
}
