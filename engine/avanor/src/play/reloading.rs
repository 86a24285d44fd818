//! Saving and loading as the game does, with all that it loses.

use std::sync::Arc;

use watchpost_core::{
    debugging::ScriptCall,
    explanation::{Log, Topic},
    lua::{Call, Callee, ScriptError},
    say,
};

use crate::{
    AvanorSimulation,
    lua::{Dialect, Quests, StoredInts},
    sim::{AreaKind, LuaEvent},
};

impl AvanorSimulation {
    /// The scripts are loaded afresh, and `InitWorld` is not run. Only the quests and what handlers
    /// store with `StoreInt` carry over.
    pub(crate) fn save_and_load(&mut self, log: &mut Log) -> Result<(), ScriptError> {
        self.world.forget_what_a_save_loses(self.dialect() != Dialect::Older);
        log.event(self.world.turn(), Topic::Script, None, || {
            say!["The game is saved, and loaded again"]
        });
        let stored = self.ask_handlers_to_store(log);
        let Some(scripts) = self.script_state() else { return Ok(()) };
        let quests = Quests { stored: [].into(), ..scripts.quests.clone() };
        *self = Self::attach(&self.world, &scripts.sources, &quests, &stored)?;
        if let Some(host) = self.host.as_ref().filter(|_| log.wants_calls()) {
            let turn = Some(self.world.turn());
            host.building_calls(&self.world)
                .into_iter()
                .for_each(|call| log.call(ScriptCall { turn, ..call }));
        }
        Ok(())
    }

    /// Sends SAVE to the handler of each creature and place, and collects what each stores.
    fn ask_handlers_to_store(&mut self, log: &mut Log) -> Vec<StoredInts> {
        let Some(host) = &mut self.host else { return Vec::new() };
        let of_creatures = self.world.living().filter_map(|creature| {
            Some((creature.nature.handler.clone()?, Some(creature.id.guid)))
        });
        let areas = self.world.maps().flat_map(|(_, location)| location.areas.iter());
        let of_areas = areas.filter_map(|area| match &area.kind {
            AreaKind::Event { function } => Some((function.clone(), None)),
            AreaKind::Shop { handler, .. } => Some((handler.clone()?, None)),
        });
        let mut stored = Vec::new();
        for (function, creature) in of_creatures.chain(of_areas).collect::<Vec<_>>() {
            Arc::make_mut(&mut host.script_state).quests.stored.clear();
            let call = Call {
                callee: Callee::Global(function.clone()),
                args: vec![(LuaEvent::Save as i32).into()],
            };
            if let Err(error) = host.invoke_and_tell(&mut self.world, log, &call, None) {
                host.report(&self.world, log, None, function.clone(), &error);
            }
            let ints: Vec<_> = host.script_state.quests.stored.iter().copied().collect();
            if !ints.is_empty() {
                stored.push(StoredInts { function, creature, ints });
            }
        }
        stored
    }
}
