//! Compiled maps: `IBSP` version 38, and `QBSP`, which is the same with wider indices.

use std::collections::BTreeSet;

use watchpost_core::name::Name;

use super::{Damage, Position, map, text};
use crate::sim::{
    level::{Geometry, Level, Model},
    space::{Brush, BrushSource, Contents, Plane, Vec3},
};

const HEADER_BYTES: usize = 160;
const VERSION: i32 = 38;

fn damage<T>(offset: usize, problem: impl Into<String>) -> Result<T, Damage> {
    Err(Damage { at: Position::Offset(offset), problem: problem.into() })
}

/// One record of a lump. Its fields are within it, as the lump's length has been checked.
#[derive(Clone, Copy)]
struct Record<'a> {
    file: &'a [u8],
    offset: usize,
}

impl Record<'_> {
    fn bytes<const N: usize>(self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.file[self.offset + at + index])
    }

    fn int(self, at: usize) -> i32 {
        i32::from_le_bytes(self.bytes(at))
    }

    fn float(self, at: usize) -> f64 {
        f32::from_le_bytes(self.bytes(at)).into()
    }

    /// An unsigned field of two or four bytes.
    fn index(self, at: usize, width: usize) -> usize {
        match width {
            2 => u16::from_le_bytes(self.bytes(at)).into(),
            _ => u32::from_le_bytes(self.bytes(at)) as usize,
        }
    }
}

#[derive(Clone, Copy)]
struct Lump<'a> {
    name: &'static str,
    first: Record<'a>,
    record_bytes: usize,
    count: usize,
}

impl<'a> Lump<'a> {
    fn find(
        file: &'a [u8],
        number: usize,
        name: &'static str,
        record_bytes: usize,
    ) -> Result<Self, Damage> {
        let entry = Record { file, offset: 8 + 8 * number };
        let (offset, length) = (entry.index(0, 4), entry.index(4, 4));
        if offset.saturating_add(length) > file.len() {
            let size = file.len();
            return damage(
                entry.offset,
                format!(
                    "the {name} lump is {length} bytes from offset {offset}, but the file has only {size}; it may have been cut short"
                ),
            );
        }
        if length % record_bytes != 0 {
            return damage(
                entry.offset,
                format!(
                    "the {name} lump's {length} bytes are not a whole number of {record_bytes}-byte records"
                ),
            );
        }
        Ok(Self {
            name,
            first: Record { file, offset },
            record_bytes,
            count: length / record_bytes,
        })
    }

    /// The record that `referrer` points to.
    fn get(self, index: usize, referrer: Record<'_>) -> Result<Record<'a>, Damage> {
        if index >= self.count {
            return damage(
                referrer.offset,
                format!("{} {index} is asked for, but there are only {}", self.name, self.count),
            );
        }
        Ok(Record { offset: self.first.offset + index * self.record_bytes, ..self.first })
    }

    fn bytes(self) -> &'a [u8] {
        &self.first.file[self.first.offset..][..self.count * self.record_bytes]
    }
}

struct Lumps<'a> {
    /// The size of an index.
    width: usize,
    planes: Lump<'a>,
    nodes: Lump<'a>,
    leaves: Lump<'a>,
    leaf_brushes: Lump<'a>,
    brushes: Lump<'a>,
    sides: Lump<'a>,
}

/// Other games' BSPs count too, so that they get a plain refusal.
pub(super) fn recognises(start: &[u8]) -> bool {
    let magics: [&[u8]; 7] =
        [b"IBSP", b"QBSP", b"VBSP", b"BSP2", b"2PSB", b"\x1D\0\0\0", b"\x1E\0\0\0"];
    magics.iter().any(|magic| start.starts_with(magic))
}

/// The CRC by which yquake2 matches an entity file to one build of a map.
pub(crate) fn entity_checksum(file: &[u8]) -> Option<u16> {
    check_header(file).ok()?;
    let lump = Lump::find(file, 0, "entity", 1).ok()?.bytes();
    Some(crc16(lump.strip_suffix(b"\0").unwrap_or(lump)))
}

pub(super) fn crc16(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xFFFF, |crc, byte| {
        (0..8).fold(crc ^ (u16::from(*byte) << 8), |crc, _| {
            (crc << 1) ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 }
        })
    })
}

fn check_header(file: &[u8]) -> Result<(), Damage> {
    if !file.starts_with(b"IBSP") && !file.starts_with(b"QBSP") {
        return damage(
            0,
            "this BSP is for another game; Quake 2's begin with IBSP. Try its .map instead",
        );
    }
    if file.len() < HEADER_BYTES {
        return damage(file.len(), "the file ends inside its 160-byte header");
    }
    match (Record { file, offset: 0 }).int(4) {
        VERSION => Ok(()),
        other => {
            damage(4, format!("BSP version {other} is for another game; Quake 2's is {VERSION}"))
        }
    }
}

pub(super) fn read(name: Name, file: &[u8]) -> Result<Level, Damage> {
    check_header(file)?;
    let (width, node_bytes, leaf_bytes) =
        if file.starts_with(b"QBSP") { (4, 44, 52) } else { (2, 28, 28) };
    let lumps = Lumps {
        width,
        planes: Lump::find(file, 1, "plane", 20)?,
        nodes: Lump::find(file, 4, "node", node_bytes)?,
        leaves: Lump::find(file, 8, "leaf", leaf_bytes)?,
        leaf_brushes: Lump::find(file, 10, "leaf brush", width)?,
        brushes: Lump::find(file, 14, "brush", 12)?,
        sides: Lump::find(file, 15, "brush side", 2 * width)?,
    };
    let (models, header) =
        (Lump::find(file, 13, "model", 48)?, Record { file, offset: 8 + 8 * 13 });
    let entities = text::parse(Lump::find(file, 0, "entity", 1)?.bytes())
        .and_then(|text| map::check_world(&text.blocks[0].entity).map(|()| text.blocks))
        .map_err(|damage| match damage.at {
            Position::Line(line) => Damage { at: Position::LumpLine(line), ..damage },
            _ => damage,
        })?;
    let mut geometry = Geometry { file: name.clone(), ..Geometry::default() };
    // No sound file comes near this, and one whose models share a tree or a list cannot exceed it.
    let mut budget = file.len();
    for model in 0..models.count.max(1) {
        let first = geometry.brushes.len();
        let model = models.get(model, header)?;
        for index in lumps.brushes_under(model, &mut budget)? {
            geometry.brushes.extend(lumps.brush(index, model, &mut budget)?);
        }
        geometry.models.push(Model { brushes: first..geometry.brushes.len(), anchor: Vec3::ZERO });
    }
    let entities: Vec<_> = entities.into_iter().map(|block| block.entity).collect();
    if let Some(stray) =
        entities.iter().find(|entity| entity.model().is_some_and(|model| model >= models.count))
    {
        let problem = format!("this entity's model is not one of the file's {}", models.count);
        return Err(Damage { at: Position::LumpLine(stray.line), problem });
    }
    let notes = vec![format!("Line numbers count within the entity lump of {name}.")];
    Ok(Level { file: name, entities, geometry: Some(geometry), notes })
}

fn spend(budget: &mut usize, amount: usize, on: Record<'_>) -> Result<(), Damage> {
    match budget.checked_sub(amount) {
        Some(left) => *budget = left,
        None => {
            return damage(on.offset, "the tree loops, or refers to more than the file can hold");
        }
    }
    Ok(())
}

impl Lumps<'_> {
    /// The brush lump mixes all models' brushes; only the tree says whose each is.
    fn brushes_under(
        &self,
        model: Record<'_>,
        budget: &mut usize,
    ) -> Result<BTreeSet<usize>, Damage> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![(model.int(36), model)]);
        while let Some((child, parent)) = pending.pop() {
            spend(budget, 1, parent)?;
            if let Ok(node) = usize::try_from(child) {
                let node = self.nodes.get(node, parent)?;
                pending.extend([(node.int(4), node), (node.int(8), node)]);
                continue;
            }
            let leaf = self.leaves.get((!child).cast_unsigned() as usize, parent)?;
            let list = self.leaves.record_bytes - 2 * self.width;
            let (first, count) =
                (leaf.index(list, self.width), leaf.index(list + self.width, self.width));
            spend(budget, count, leaf)?;
            for entry in first..first.saturating_add(count) {
                let entry = self.leaf_brushes.get(entry, leaf)?;
                self.brushes.get(entry.index(0, self.width), entry)?;
                found.insert(entry.index(0, self.width));
            }
        }
        Ok(found)
    }

    /// `None` for a brush with no volume, which compilers do leave behind.
    fn brush(
        &self,
        index: usize,
        model: Record<'_>,
        budget: &mut usize,
    ) -> Result<Option<Brush>, Damage> {
        let brush = self.brushes.get(index, model)?;
        let (first, count) = (brush.index(0, 4), brush.index(4, 4));
        if count > Brush::MAX_PLANES {
            return damage(
                brush.offset,
                format!("brush {index} has {count} sides; the limit is {}", Brush::MAX_PLANES),
            );
        }
        spend(budget, count, brush)?;
        let planes = (first..first.saturating_add(count)).map(|side| {
            let side = self.sides.get(side, brush)?;
            let plane = self.planes.get(side.index(0, self.width), side)?;
            let (normal, distance) = (Vec3::new(plane.float(0), plane.float(4), plane.float(8)), plane.float(12));
            if (normal.length() - 1.0).abs() < 0.01 && distance.is_finite() {
                Ok(Plane { normal, distance })
            } else {
                damage(plane.offset, "this is not a plane: its normal is not of unit length, or its distance is no number")
            }
        });
        let planes = planes.collect::<Result<Vec<_>, _>>()?;
        let contents = Contents::from_bits_retain(brush.int(8).cast_unsigned());
        let source = BrushSource::Bsp { index: index.try_into().unwrap_or(u32::MAX) };
        Ok(Brush::from_sides(planes.clone(), contents, source)
            .or_else(|| Brush::from_faces(&planes, contents, source)))
    }
}
