//! The shared objects of a save, each converted as soon as it has been read.

use std::collections::BTreeMap;

use watchpost_core::{name::Name, simulation::ActorId};

use super::{
    creature::{self, SavedCreature},
    layout::{self, Record},
    node::{ByteSpan, Fit, ObjectId, View},
    parts,
    spans::DoorSpans,
};
use crate::sim::{
    Cell, Classes, Feature, FeatureKind, Item, ItemKind, Location, LocationId, Rect, Slope, TileId,
    Timer, Trap, TrapKind, limits,
};

pub(super) enum Object {
    Creature(Box<SavedCreature>),
    Item(Item),
    Feature(Box<SavedFeature>),
    Location(Box<SavedLocation>),
    Generator(SavedGenerator),
}

impl Object {
    pub fn as_location(&self) -> Option<&SavedLocation> {
        if let Self::Location(location) = self { Some(location) } else { None }
    }
}

pub(super) struct SavedFeature {
    pub feature: Feature,
    pub trap_item: Option<ObjectId>,
    pub door_spans: Option<DoorSpans>,
    pub function: Option<Name>,
}

pub(super) struct SavedArea {
    pub rect: Rect,
    pub owner: Option<ObjectId>,
    pub function: Name,
    /// Only a shop has any.
    pub stock: Option<ItemKind>,
    pub script_integers: Vec<i64>,
}

pub(super) struct SavedLocation {
    pub id: LocationId,
    pub cells: Cells,
    pub areas: Vec<SavedArea>,
}

pub(super) struct SavedGenerator {
    pub location: Option<ObjectId>,
    pub period: i32,
    pub highest_level: u32,
    pub classes: Classes,
    pub cap_per_class: i32,
}

/// A cell's tile, and where that is written.
#[derive(Clone, Copy)]
pub(super) struct BareCell {
    pub tile: TileId,
    pub span: ByteSpan,
}

/// Row by row.
#[derive(Default)]
pub(super) struct Cells {
    pub tiles: Vec<TileId>,
    pub tile_spans: Vec<ByteSpan>,
    /// Each creature, item and feature, after the index of its cell.
    pub contents: Vec<(usize, ObjectId)>,
}

/// Numbers the locations as they are first named, which may be before they are defined, or never.
pub(super) struct Atlas {
    pub locations: Vec<Location>,
    ids: BTreeMap<Name, LocationId>,
}

impl Default for Atlas {
    fn default() -> Self {
        let ids = [(Name::default(), LocationId::NOWHERE)].into();
        Self { locations: vec![Location::missing(Name::default())], ids }
    }
}

impl Atlas {
    pub fn id_of(&mut self, name: View) -> Fit<LocationId> {
        let text = name.text()?;
        if let Some(&id) = self.ids.get(&text) {
            return Ok(id);
        }
        let number = Some(self.locations.len()).filter(|&n| n <= limits::LOCATIONS);
        let too_many = || name.misfit(format_args!("makes over {} locations", limits::LOCATIONS));
        let id = LocationId(number.and_then(|n| n.try_into().ok()).ok_or_else(too_many)?);
        self.ids.insert(text.clone(), id);
        self.locations.push(Location::missing(text));
        Ok(id)
    }
}

#[derive(Default)]
pub(super) struct Objects {
    pub table: BTreeMap<ObjectId, Object>,
    /// Each object's own time to move, which counts only if it is in the scheduler.
    pub times: BTreeMap<ObjectId, i32>,
    pub atlas: Atlas,
    /// Those of the location being read.
    cells: Cells,
    cell_count: usize,
}

impl Objects {
    pub fn has_room_for_a_cell(&self) -> bool {
        self.cell_count < limits::CELLS
    }

    pub fn add_bare_cell(&mut self, cell: BareCell) {
        self.cell_count += 1;
        self.cells.tiles.push(cell.tile);
        self.cells.tile_spans.push(cell.span);
    }

    /// Gives the cell back if there is nothing on it.
    pub fn add_cell(&mut self, cell: View) -> Fit<Option<BareCell>> {
        if !self.has_room_for_a_cell() {
            return Err(cell.misfit(format_args!("makes over {} cells", limits::CELLS)));
        }
        let (index, tile) = (self.cells.tiles.len(), cell.get("tile")?);
        let bare = BareCell { tile: TileId(tile.number()?), span: tile.span() };
        self.add_bare_cell(bare);
        let contents = (cell.get("creature")?.shared()?.into_iter())
            .chain(parts::pointers(cell.get("items")?)?)
            .chain(cell.get("special")?.shared()?);
        let before = self.cells.contents.len();
        self.cells.contents.extend(contents.map(|id| (index, id)));
        Ok((self.cells.contents.len() == before).then_some(bare))
    }

    pub fn define(&mut self, id: ObjectId, class: &str, record: &Record, saved: View) -> Fit<()> {
        let any_of = |records: &[&Record]| records.iter().any(|other| record.is(other));
        let object = if record.is(&layout::CREATURE) {
            Object::Creature(Box::new(creature::read(saved, class, &mut self.atlas)?))
        } else if any_of(&[&layout::ITEM, &layout::POTION, &layout::SCROLL, &layout::CHEST]) {
            Object::Item(parts::item(saved, record)?)
        } else if record.is(&layout::LOCATION) {
            Object::Location(Box::new(self.location(saved)?))
        } else if record.is(&layout::SETTLER) {
            Object::Generator(generator(saved)?)
        } else {
            Object::Feature(Box::new(self.feature(saved, class)?))
        };
        self.table.insert(id, object);
        self.times.insert(id, saved.get("time_to_move")?.bits()?.cast_signed());
        Ok(())
    }

    fn location(&mut self, saved: View) -> Fit<SavedLocation> {
        let (name, map) = (saved.get("id")?, saved.get("map")?);
        let (width, height): (u16, u16) = (map.int("width")?, map.int("height")?);
        let mut cells = std::mem::take(&mut self.cells);
        let count = cells.tiles.len();
        if count != usize::from(width) * usize::from(height) || count == 0 {
            return Err(map.misfit(format_args!("is {width} by {height} but has {count} cells")));
        }
        let id = self.atlas.id_of(name)?;
        let location = &mut self.atlas.locations[id.index()];
        if location.exists() || id == LocationId::NOWHERE {
            return Err(name.misfit(format_args!("`{}` is empty or used twice", location.id)));
        }
        let period = saved.int("turn_length")?;
        let timer = parts::function(saved.get("timer_function")?)?;
        *location = Location {
            id: name.text()?,
            title: saved.get("full_name")?.text()?,
            width,
            height,
            open_to_wanderers: saved.get("open_to_wanderers")?.truth()?,
            tiles: std::mem::take(&mut cells.tiles).into(),
            timer: timer.map(|function| Timer { function, period }),
            ..Location::default()
        };
        let mut areas = Vec::new();
        for field in layout::LOCATION.fields.iter().filter(|field| field.name.starts_with("place"))
        {
            areas.extend(saved.get(field.name)?.owned()?.map(area).transpose()?);
        }
        Ok(SavedLocation { id, cells, areas })
    }

    fn feature(&mut self, saved: View, class: &str) -> Fit<SavedFeature> {
        let look = parts::look(saved)?;
        let (mut trap_item, mut door_spans) = (None, None);
        let kind = match class {
            "XDoor" => {
                let (open, glyph) = (saved.get("open")?, saved.get("glyph")?.span());
                door_spans = Some(DoorSpans { open: open.span(), glyph });
                FeatureKind::Door { open: open.truth()? }
            }
            "XStairWay" | "XTeleport" => {
                let cell = Cell::new(saved.int("to_x")?, saved.int("to_y")?);
                let to = self.atlas.id_of(saved.get("destination")?)?.at(cell);
                match (class, look.glyph) {
                    ("XTeleport", _) => FeatureKind::Teleport { to },
                    (_, '<') => FeatureKind::Stairs { slope: Slope::Up, to },
                    _ => FeatureKind::Stairs { slope: Slope::Down, to },
                }
            }
            "XTrap" => {
                trap_item = saved.get("item")?.shared()?;
                FeatureKind::Trap(trap(saved)?)
            }
            "XHerbBush" => FeatureKind::Plant { harvests: saved.int("harvests")? },
            "XMushSpawn" => FeatureKind::Plant { harvests: 1 },
            _ => FeatureKind::Scenery,
        };
        // The game calls every door "door" and every trap "trap"; our names say more.
        let feature = match kind {
            FeatureKind::Door { .. } | FeatureKind::Trap(_) => {
                Feature { look, ..Feature::new(kind) }
            }
            _ => {
                Feature { kind, name: saved.get("name")?.text()?, look, origin: None, script: None }
            }
        };
        let function =
            (class == "XOuterObject").then(|| parts::function(saved.get("event_function")?));
        Ok(SavedFeature {
            feature,
            trap_item,
            door_spans,
            function: function.transpose()?.flatten(),
        })
    }
}

fn trap(saved: View) -> Fit<Trap> {
    let victim = saved.int::<i64>("last_victim")?.try_into().ok();
    Ok(Trap {
        kind: saved.get("kind")?.variant(TrapKind::from_number)?,
        level: saved.int("level")?,
        ammunition: None,
        declared: None,
        was_loaded: true,
        seen_by_hero: saved.get("seen")?.truth()?,
        victim: victim.filter(|&guid| guid != 0).map(ActorId),
        uses_left: saved.int("uses_left")?,
    })
}

fn area((class, saved): (&str, View)) -> Fit<SavedArea> {
    let stock = (class == "XShop").then(|| saved.get("item_kinds")?.bits()).transpose()?;
    Ok(SavedArea {
        rect: parts::rect(saved.get("area")?)?,
        owner: saved.get("owner")?.shared()?,
        function: saved.get("event_function")?.text()?,
        stock: stock.map(ItemKind::from_bits_retain),
        script_integers: parts::integers(saved.get("script_integers")?)?,
    })
}

fn generator(saved: View) -> Fit<SavedGenerator> {
    Ok(SavedGenerator {
        location: saved.get("location")?.shared()?,
        period: saved.int("turn_length")?,
        highest_level: saved.get("highest_level")?.bits()?,
        classes: Classes::from_mask(saved.get("classes")?.bits()?),
        cap_per_class: saved.int("cap_per_class")?,
    })
}
