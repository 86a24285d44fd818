//! A map source, put together as its compiler would.

use std::collections::BTreeSet;

use rayon::prelude::*;
use watchpost_core::name::Name;

use super::{
    Damage, Position,
    contents::{self, Game},
    text::{self, Block},
};
use crate::sim::{
    level::{Entity, Geometry, Level, Model},
    space::{Brush, BrushSource, Contents, Vec3},
};

pub fn read(file: Name, bytes: &[u8]) -> Result<Level, Damage> {
    let mut blocks = text::parse(bytes)?;
    check_world(&blocks[0].entity)?;
    leave_out_omitted_layers(&mut blocks);
    let mut notes = Vec::new();
    let has_brushes = blocks.iter().any(|block| !block.brushes.is_empty());
    let geometry = has_brushes.then(|| {
        let game = game_of(bytes, &blocks);
        if game == Game::Quake1 {
            notes.push("This is a Quake 1 map, run by Quake 2's rules.".to_owned());
        }
        compile(file.clone(), &mut blocks, game, &mut notes)
    });
    Ok(Level {
        file,
        entities: blocks.into_iter().map(|block| block.entity).collect(),
        geometry,
        notes,
    })
}

pub(crate) fn check_world(first: &Entity) -> Result<(), Damage> {
    match first.classname() {
        "worldspawn" => Ok(()),
        other => Err(Damage {
            at: Position::Line(first.line),
            problem: format!(
                "the first entity must be worldspawn, but its classname is \"{other}\""
            ),
        }),
    }
}

/// Without a header, a `wad` key means Quake 1, unless it was left in by a conversion.
fn game_of(bytes: &[u8], blocks: &[Block<'_>]) -> Game {
    let header = bytes.split(|byte| *byte == b'\n').next().unwrap_or_default().trim_ascii();
    let mut faces = blocks.iter().flat_map(|it| &it.brushes).flat_map(|it| &it.faces);
    let names_a_wad = blocks[0].entity.text("wad").is_some()
        && !header.ends_with(b"Quake 2")
        && !faces.any(|face| face.numbers.is_some() || face.texture.contains(&b'/'));
    if header.ends_with(b"// Game: Quake") || names_a_wad { Game::Quake1 } else { Game::Quake2 }
}

/// TrenchBroom's layers and groups are entities that others point to by id.
fn leave_out_omitted_layers(blocks: &mut [Block<'_>]) {
    const DEEPEST_GROUP: usize = 64;
    let mut omitted = BTreeSet::new();
    for _ in 0..DEEPEST_GROUP {
        let known = omitted.len();
        for Block { entity, .. } in blocks.iter_mut().skip(1) {
            let inside = ["_tb_layer", "_tb_group"]
                .iter()
                .filter_map(|key| entity.text(key))
                .any(|id| omitted.contains(id));
            if inside || entity.number("_tb_layer_omit_from_export") != 0.0 {
                entity.omitted = true;
                omitted.extend(entity.text("_tb_id").cloned());
            }
        }
        if omitted.len() == known {
            break;
        }
    }
}

fn compile(file: Name, blocks: &mut [Block<'_>], game: Game, notes: &mut Vec<String>) -> Geometry {
    let (mut world, mut parts) = (Vec::new(), Vec::new());
    let (mut guessed, mut unsound) = (0, Vec::new());
    for (number, Block { entity, brushes: drawn, .. }) in (0..).zip(blocks) {
        let classname = entity.classname();
        let is_world =
            number == 0 || classname == "func_group" || classname.starts_with("func_detail");
        if drawn.is_empty()
            || entity.omitted
            || matches!(classname, "func_detail_illusionary" | "func_areaportal")
        {
            continue;
        }
        let built = drawn.par_iter().enumerate().map(|(index, brush)| {
            let planes: Vec<_> = brush.faces.iter().filter_map(|face| face.plane).collect();
            let source = BrushSource::Map {
                entity: number,
                index: index.try_into().unwrap_or(u32::MAX),
                line: brush.line,
            };
            Brush::from_faces(&planes, contents::of(&brush.faces, game), source).ok_or(brush.line)
        });
        let mut brushes = Vec::new();
        for brush in built.collect::<Vec<_>>() {
            match brush {
                Ok(brush) if brush.contents.contains(Contents::ORIGIN) => {
                    let Vec3 { x, y, z } = brush.bounds.centre();
                    entity.pairs.extend(
                        (!is_world).then(|| ("origin".into(), format!("{x} {y} {z}").into())),
                    );
                }
                Ok(brush) => brushes.push(brush),
                Err(line) => unsound.push(line),
            }
        }
        guessed += drawn
            .iter()
            .filter(|brush| brush.faces.first().is_some_and(|face| face.numbers.is_none()))
            .count();
        if is_world {
            world.append(&mut brushes);
        } else {
            entity.pairs.push(("model".into(), format!("*{}", parts.len() + 1).into()));
            parts.push((brushes, entity.origin()));
        }
    }
    if guessed > 0 && game == Game::Quake2 {
        notes.push(format!(
            "The contents of {guessed} brushes are a guess from their texture names."
        ));
    }
    if let Some(first) = unsound.first() {
        notes.push(format!(
            "Brushes that enclose nothing are left out: {}, the first at line {first}.",
            unsound.len()
        ));
    }
    let mut geometry = Geometry { file, ..Geometry::default() };
    for (mut brushes, anchor) in [(world, Vec3::ZERO)].into_iter().chain(parts) {
        let first = geometry.brushes.len();
        geometry.brushes.append(&mut brushes);
        geometry.models.push(Model { brushes: first..geometry.brushes.len(), anchor });
    }
    geometry
}
