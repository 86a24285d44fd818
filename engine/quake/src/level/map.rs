//! A map source, put together as its compiler would.

use std::{collections::BTreeSet, path::Path};

use rayon::prelude::*;
use watchpost_core::name::Name;

use super::{
    Damage, Position,
    contents::{self, Game},
    is_entity_file,
    lexer::first_line,
    text::{self, Block, Text},
};
use crate::sim::{
    level::{Entity, Geometry, Level, Model, whole_vector},
    space::{Brush, BrushSource, Contents, Vec3},
};

pub(super) fn read(file: Name, bytes: &[u8]) -> Result<Level, Damage> {
    let parse =
        if is_entity_file(Path::new(&*file)) { text::parse_as_the_game } else { text::parse };
    let Text { mut blocks } = parse(bytes)?;
    let has_brushes = blocks.iter().any(|block| !block.brushes.is_empty());
    let mut notes = Vec::new();
    if has_brushes {
        trim_pairs(&mut blocks);
    }
    check_world(&blocks[0].entity)?;
    leave_out_omitted_layers(&mut blocks);
    let patches = blocks.iter().flat_map(|block| block.patches.iter().copied());
    notes.extend(note_on("Curved patches, which Quake 2 lacks, are left out", patches));
    let entities = blocks.iter().map(|block| &block.entity);
    notes.extend(note_on(
        "Origins that are not three numbers with spaces between them are 0 0 0, here as in the game",
        entities.filter(|entity| has_malformed_origin(entity)).map(|entity| entity.line),
    ));
    let geometry = has_brushes.then(|| {
        let game = game_of(bytes, &blocks);
        if game == Game::Quake1 {
            notes.push(Level::QUAKE_1_NOTE.to_owned());
        }
        let brushes = blocks.iter().flat_map(|block| &block.brushes);
        let zeroed = brushes.filter(|brush| contents::is_solid_despite_its_name(&brush.faces, game));
        notes.extend(note_on(
            "Brushes whose contents are written as 0 are solid, as in id's compiler, though their textures' names say otherwise",
            zeroed.map(|brush| brush.line),
        ));
        compile(file.clone(), &mut blocks, game, &mut notes)
    });
    Ok(Level {
        file,
        entities: blocks.into_iter().map(|block| block.entity).collect(),
        geometry,
        notes,
    })
}

/// The compilers drop white space from the end of a key or a value. The game does not.
fn trim_pairs(blocks: &mut [Block<'_>]) {
    let pairs = blocks.iter_mut().flat_map(|block| &mut block.entity.pairs);
    for text in
        pairs.flat_map(|(key, value)| [key, value]).filter(|text| text.ends_with([' ', '\t']))
    {
        *text = text.trim_end_matches([' ', '\t']).into();
    }
}

fn has_malformed_origin(entity: &Entity) -> bool {
    entity.text("origin").is_some_and(|origin| whole_vector(origin).is_none())
}

/// Counts the things on these lines, if there are any.
fn note_on(what: &str, mut lines: impl Iterator<Item = u32>) -> Option<String> {
    let first = lines.next()?;
    Some(format!("{what}: {}, the first at line {first}.", 1 + lines.count()))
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
    let header = first_line(bytes).trim_ascii();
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
    notes.extend(note_on("Brushes that enclose nothing are left out", unsound.into_iter()));
    let mut geometry = Geometry { file, ..Geometry::default() };
    for (mut brushes, anchor) in [(world, Vec3::ZERO)].into_iter().chain(parts) {
        let first = geometry.brushes.len();
        geometry.brushes.append(&mut brushes);
        geometry.models.push(Model { brushes: first..geometry.brushes.len(), anchor });
    }
    geometry
}
