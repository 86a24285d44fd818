//! Avanor's part of a `.wpsave`. `docs/wpsave.md` says how to change it.

mod content;
mod edits;
mod items;
mod migrate;
mod play;
mod scripts;
#[cfg(test)]
mod tests;
#[expect(unreachable_pub, reason = "it is frozen")]
mod v1;
#[expect(
    unreachable_pub,
    unused_imports,
    reason = "it is frozen, and version 3 replaces some of what it exports"
)]
mod v2;
#[expect(unreachable_pub, reason = "it is frozen")]
mod v3;
mod values;
mod world;

pub(crate) use migrate::allowance;
use watchpost_core::wpsave::{GameNumber, Loaded, Storable, Stored, WpsaveError};

use crate::{
    AvanorSimulation,
    lua::{ScriptState, call_log::CallLog, catch_up::Inherited},
    sim::World,
};

impl Storable for AvanorSimulation {
    type Record = v3::Simulation;
    type EditRecord = v3::Edit;

    const GAME: GameNumber = GameNumber(0);
    const V1_CHOICES: &'static [&'static str] = v1::CHOICES;
    const SPLIT_CHOICES: &'static [(&'static str, &'static str)] =
        &[("attack", "flee"), ("attack", "cast"), ("attack", "shoot")];
}

impl Stored<v3::Simulation> for AvanorSimulation {
    fn store(&self) -> v3::Simulation {
        let scripts = self.scripts();
        let inherited = scripts.as_ref().and_then(|(_, call_log)| call_log.inherited);
        v3::Simulation {
            inherited_entries: inherited.map_or(0, |inherited| inherited.entries.store()),
            state: self.world().state().store(),
            scripts: scripts.map(|(state, call_log)| (state.store(), call_log.store())),
        }
    }

    fn load(record: v3::Simulation) -> Loaded<Self> {
        let world = World::new(Stored::load(record.state)?).map_err(WpsaveError::damaged)?;
        let mut scripts: Option<(ScriptState, CallLog)> = Stored::load(record.scripts)?;
        if scripts.as_ref().is_some_and(|(state, _)| !state.fits(&world)) {
            return Err(WpsaveError::damaged("its scripts do not fit its world"));
        }
        if let Some((_, call_log)) = &mut scripts
            && let entries @ 1.. = usize::load(record.inherited_entries)?
        {
            call_log.inherited = Some(Inherited { entries, allowance });
        }
        Ok(Self::resume(world, scripts))
    }
}
