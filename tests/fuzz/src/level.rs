//! A `.map`, `.ent` or `.bsp`.

use std::sync::Arc;

use watchpost_core::{
    findings::{Diagnosable as _, FileAsRead},
    progress::Progress,
};
use watchpost_quake::{
    level,
    sim::{
        Scene, World,
        class::Bestiary,
        rules::{Rulings, Skill},
    },
};

use crate::exercise;

pub(crate) fn map_seeds() -> Vec<Vec<u8>> {
    vec![include_bytes!("../seeds/room.map").into(), include_bytes!("../seeds/room.ent").into()]
}

pub(crate) fn bsp_seeds() -> Vec<Vec<u8>> {
    vec![include_bytes!("../seeds/room.bsp").into()]
}

fn start(input: &[u8]) -> Option<World> {
    let level = Arc::new(level::read("room", input).ok()?);
    let mut scene =
        Scene::new(level, Skill::Medium, Bestiary::stock(Rulings::Retail), Rulings::Retail);
    scene.source = Some(Arc::new(FileAsRead { path: "room".into(), bytes: input.to_vec() }));
    Some(World::new(Arc::new(scene), 1))
}

pub(crate) fn run(input: &[u8]) -> bool {
    level::recognises(input);
    start(input).map(|mut world| exercise(&mut world)).is_some()
}

/// Every patch that the doctor offers must leave a level that can be read.
pub(crate) fn examine(input: &[u8]) -> bool {
    let report =
        start(input).and_then(|world| world.examine_over(Some(1), 1, &Progress::default())?.ok());
    let patches = report
        .iter()
        .flat_map(|report| &report.findings)
        .flat_map(watchpost_core::findings::Finding::patches);
    for patch in patches {
        level::read("room", &patch.patched()).expect("a patched level");
    }
    report.is_some()
}

pub(crate) fn unpack(bytes: &[u8]) -> bool {
    let Ok(mut archive) = watchpost_quake::level::archive::Archive::open(bytes) else {
        return false;
    };
    archive.levels().first().is_some_and(|level| archive.load(level).is_ok())
}

/// Each map, as the only file of a `.pak`.
pub(crate) fn archive_seeds() -> Vec<Vec<u8>> {
    let pak = |map: Vec<u8>| {
        let number = |value: usize| u32::try_from(value).unwrap_or(0).to_le_bytes();
        let name = format!("{:\0<56}", "maps/a.map");
        let header = [*b"PACK", number(12 + map.len()), number(64)].concat();
        [&header[..], &map, name.as_bytes(), &number(12), &number(map.len())].concat()
    };
    map_seeds().into_iter().map(pak).collect()
}
