//! Where the values that can be edited are written, so that an edited save differs only in them.

use std::collections::BTreeMap;

use watchpost_core::{name::Name, simulation::ActorId};

use super::node::ByteSpan;
use crate::sim::{LocationId, Place, Stat};

/// Spans count bytes of [`super::SaveBytes::text`]. A string's span includes its quotes.
#[derive(Clone, Debug, Default)]
pub struct SaveSpans {
    pub creatures: BTreeMap<ActorId, CreatureSpans>,
    pub doors: BTreeMap<Place, DoorSpans>,
    /// Each cell's tile number, row by row.
    pub tiles: BTreeMap<LocationId, Vec<ByteSpan>>,
    /// What the tile numbers stand for, and the whole array that says so.
    pub tile_names: Vec<Name>,
    pub tile_names_span: ByteSpan,
    /// The cell that holds each creature.
    pub places: BTreeMap<ActorId, Place>,
    /// Each quest's status and each flag's value, with where it is written.
    pub quests: BTreeMap<Name, (i64, ByteSpan)>,
    pub quest_flags: BTreeMap<Name, (i64, ByteSpan)>,
    pub quest_flags_span: ByteSpan,
}

/// Where a creature's values are written in a save's text.
#[derive(Clone, Copy, Debug)]
pub struct CreatureSpans {
    /// Its cell and then its next cell, each as x and y.
    pub cells: [[ByteSpan; 2]; 2],
    pub hp: ByteSpan,
    pub pp: ByteSpan,
    pub tactic: ByteSpan,
    /// These are in hundredths.
    pub stats: [ByteSpan; Stat::COUNT],
    /// `None` for a creature saved without an AI.
    pub ai: Option<AiSpans>,
}

/// Where an AI's values are written in a save's text.
#[derive(Clone, Copy, Debug)]
pub struct AiSpans {
    pub flags: ByteSpan,
    pub enemy_classes: ByteSpan,
    /// Left, right, top, bottom.
    pub post: [ByteSpan; 4],
    pub post_location: ByteSpan,
}

/// Where a door's values are written in a save's text.
#[derive(Clone, Copy, Debug)]
pub struct DoorSpans {
    /// A number: 0 or 1.
    pub open: ByteSpan,
    pub glyph: ByteSpan,
}
