//! The shared objects of a save, each converted as soon as it has been read.

use std::collections::BTreeMap;

use super::{
    creature::{self, SavedCreature},
    feature::{self, SavedFeature},
    item,
    layout::Kind,
    location::{Atlas, SavedLocation},
    node::{Fit, ObjectId, View},
    vocabulary::Vocabulary,
};
use crate::sim::{Classes, Corpse, Item};

pub(super) enum Object {
    Creature(Box<SavedCreature>),
    Item(Item),
    Feature(Box<SavedFeature>),
    Location(Box<SavedLocation>),
    Generator(SavedGenerator),
}

impl Object {
    pub(crate) fn as_location(&self) -> Option<&SavedLocation> {
        if let Self::Location(location) = self { Some(location) } else { None }
    }
}

pub(super) struct SavedGenerator {
    pub location: Option<ObjectId>,
    pub period: i32,
    pub highest_level: u32,
    pub classes: Classes,
    pub cap_per_class: i32,
}

pub(super) type Table = BTreeMap<ObjectId, Object>;

#[derive(Default)]
pub(super) struct Objects {
    pub table: Table,
    /// Each object's own time to move, which counts only if it is in the scheduler.
    pub times: BTreeMap<ObjectId, i32>,
    pub corpses: Vec<Corpse>,
    pub atlas: Atlas,
    pub vocabulary: Vocabulary,
}

impl Objects {
    pub(super) fn define(&mut self, id: ObjectId, class: &str, kind: Kind, saved: View) -> Fit<()> {
        let Self { atlas, vocabulary, .. } = self;
        let object = match kind {
            Kind::Creature => {
                Object::Creature(Box::new(creature::read(saved, class, atlas, vocabulary)?))
            }
            Kind::Location => Object::Location(Box::new(atlas.add_location(saved)?)),
            Kind::Settler => Object::Generator(generator(saved, vocabulary)?),
            _ if saved.layout.descends(kind, Kind::Item) => {
                let item = item::read(saved, kind, vocabulary)?;
                self.corpses.extend(item::rotting(saved, item.id, kind)?);
                Object::Item(item)
            }
            _ => Object::Feature(Box::new(feature::read(saved, class, atlas, vocabulary)?)),
        };
        self.table.insert(id, object);
        self.times.insert(id, saved.get("time_to_move")?.bits()?.cast_signed());
        Ok(())
    }
}

fn generator(saved: View, vocabulary: &mut Vocabulary) -> Fit<SavedGenerator> {
    Ok(SavedGenerator {
        location: saved.get("location")?.shared()?,
        period: saved.int("turn_length")?,
        highest_level: saved.get("highest_level")?.bits()?,
        classes: vocabulary.classes(saved.get("classes")?)?,
        cap_per_class: saved.int("cap_per_class")?,
    })
}
