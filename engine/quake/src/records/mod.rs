//! Quake 2's part of a `.wpsave`. `docs/wpsave.md` says how to change it.

mod convert;
mod migrate;
#[cfg(test)]
mod tests;
#[expect(unreachable_pub, reason = "it is frozen")]
mod v1;
#[expect(unreachable_pub, reason = "it is frozen")]
mod v2;
#[expect(unreachable_pub, reason = "it is frozen")]
mod v3;

use std::sync::Arc;

use watchpost_core::wpsave::{GameNumber, Loaded, Storable, Stored, WpsaveError};

use crate::sim::{Level, Scene, State, World};

impl Storable for World {
    type Record = v3::World;
    type EditRecord = v3::Edit;

    const GAME: GameNumber = GameNumber(1);
    const V1_CHOICES: &'static [&'static str] = v1::CHOICES;
}

impl Stored<v3::World> for World {
    fn store(&self) -> v3::World {
        let scene = self.scene();
        v3::World {
            level: scene.level.store(),
            skill: scene.skill.store(),
            classes: scene.bestiary.store(),
            state: self.state().store(),
            is_migrated: false,
        }
    }

    fn load(v3::World { level, skill, classes, state, is_migrated }: v3::World) -> Loaded<Self> {
        let level = Level::load(level)?;
        let mut models = level.geometry.iter().flat_map(|geometry| &geometry.models);
        if models.any(|model| model.brushes.end > level.brushes().len()) {
            return Err(WpsaveError::damaged("a model has brushes that its level lacks"));
        }
        let mut state = State::load(state)?;
        let rulings = state.rules.rulings;
        let scene =
            Scene::new(Arc::new(level), Stored::load(skill)?, Stored::load(classes)?, rulings);
        if is_migrated {
            state.fit_to(&scene);
        }
        Self::resume(Arc::new(scene), state).map_err(WpsaveError::damaged)
    }
}
