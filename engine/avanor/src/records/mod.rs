//! Avanor's part of a `.wpsave`. `docs/wpsave.md` says how to change it.

mod content;
mod edits;
mod items;
mod migrate;
mod scripts;
#[cfg(test)]
mod tests;
mod v1;
#[expect(unused_imports, reason = "it is frozen, and version 3 replaces some of what it exports")]
mod v2;
mod v3;
mod values;
mod world;

use watchpost_core::wpsave::{GameNumber, Loaded, Storable, Stored, WpsaveError};

use crate::{
    AvanorSimulation,
    lua::{ScriptState, call_log::CallLog},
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
        v3::Simulation {
            state: self.world().state().store(),
            scripts: self.scripts().map(|(state, call_log)| (state.store(), call_log.store())),
        }
    }

    fn load(record: v3::Simulation) -> Loaded<Self> {
        let world = World::new(Stored::load(record.state)?).map_err(WpsaveError::damaged)?;
        let scripts: Option<(ScriptState, CallLog)> = Stored::load(record.scripts)?;
        if scripts.as_ref().is_some_and(|(state, _)| !state.fits(&world)) {
            return Err(WpsaveError::damaged("its scripts do not fit its world"));
        }
        Ok(Self::resume(world, scripts))
    }
}
