//! Death, and the experience and levels that a killer gains.

use std::sync::Arc;

use super::{Sim, report};
use crate::sim::{AiHook, Answer, CreatureId, Death, DeathCause, Hook, LuaEvent, formulas, narrow};

/// Stops a creature worth no experience from levelling for ever.
const HIGHEST_LEVEL: i32 = 10_000;

impl Sim<'_> {
    /// Kills a creature. Its gear falls where it stood, and the killer gains its exp.
    pub fn die(&mut self, id: CreatureId, killer: Option<CreatureId>, cause: DeathCause) {
        if !self.world[id].alive || self.world.dying.contains(&id) {
            return;
        }
        self.world.leave_remains(id);
        self.world.dying.push(id);
        self.call_handler(id, LuaEvent::Die, killer);
        self.call(Hook::Died { creature: id, killer });
        self.world.dying.pop();

        let killer = killer.filter(|&killer| killer != id && self.world.get(killer).is_some());
        let creature = &self.world[id];
        let here = creature.place;
        let death = Death {
            who: creature.who(),
            template: creature.nature.template.clone(),
            turn: self.world.turn(),
            place: here,
            killer: killer.map(|killer| self.world.who(killer)),
            cause,
        };
        report!(self, Death, id, death.describe(), " at ", here);
        let deaths = Arc::make_mut(&mut self.world.state.deaths);
        if deaths.len() >= Death::MOST_KEPT {
            deaths.pop_front();
        }
        deaths.push_back(Arc::new(death));

        for item in std::mem::take(&mut self.world.gear_mut(id).inventory) {
            self.world.drop_item(here, item);
        }
        if self.world[id].is_hero() {
            self.world.end_with_the_hero();
        }
        self.world.bury(id);
        if let Some(killer) = killer {
            if self.ask_ai(id, AiHook::Died, killer) != Answer::Bool(true) {
                self.rouse_group(id, killer);
            }
            self.gain_experience(killer, self.world[id].exp());
        }
    }

    fn gain_experience(&mut self, id: CreatureId, amount: i64) {
        let before = self.world[id].level;
        self.world[id].experience = narrow(self.world[id].experience + amount).into();
        while let creature = &self.world[id]
            && (1..HIGHEST_LEVEL).contains(&creature.level)
            && formulas::next_level_at::<i64>(creature) <= creature.experience
        {
            let state = &mut self.world.state;
            state.creatures[usize::from(id.slot)].gain_level(&mut state.rng);
        }
        if self.world[id].level != before {
            report!(self, Combat, id, " reaches level ", self.world[id].level);
        }
    }
}
