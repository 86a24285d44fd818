//! The level that a patched `.map` or `.ent` would start, without the file being written.

use std::sync::Arc;

use watchpost_core::{
    explanation::Phrase,
    findings::{FileAsRead, Patch},
    say,
};

use crate::{
    level,
    sim::{Level, Scene, World},
};

pub(super) fn with_patches(world: &World, patches: &[Patch]) -> Result<World, Phrase> {
    let old = world.scene();
    let patch = patches.iter().find(|patch| old.source.as_deref() == Some(patch.file()));
    let patch = patch.ok_or_else(|| say!["the patch is not for this level's file"])?;
    let file = FileAsRead { path: patch.file().path.clone(), bytes: patch.patched() };
    let read =
        level::read(&old.level.file, &file.bytes).map_err(|error| say![error.to_string()])?;
    // A patch changes only entities, and a `.ent` has its brushes from another file.
    let geometry = read.geometry.or_else(|| old.level.geometry.clone());
    let level = Level { entities: read.entities, geometry, ..Level::clone(&old.level) };
    let mut scene = Scene::new(Arc::new(level), old.skill, old.bestiary.clone(), old.rulings);
    scene.source = Some(Arc::new(file));
    Ok(world.restarted_in(Arc::new(scene)))
}
