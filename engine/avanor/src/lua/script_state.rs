//! What the scripts' calls have set up that is not part of the world itself.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use watchpost_core::{lua::FunctionId, name::Name, simulation::ActorId};

use super::{Remark, Scenario, ScenarioRun, Sources, SpawnLine, Spellings};
use crate::sim::{Item, ItemId, LocationId, Place, Rect, Rules, Template, TileId, World, limits};

/// Which generation of the game's Lua a world is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Classes are enum members: `CreatureClass.RAT`.
    Older,
    /// Classes are strings: `"rat"`.
    Later,
    /// The world declares its own classes, with `CreatureClass.new`, and its other tables too.
    Current,
}

impl Dialect {
    pub fn rules(self) -> Rules {
        match self {
            Self::Older => Rules::V85,
            Self::Later => Rules::WIKI,
            Self::Current => Rules::V137,
        }
    }
}

/// What a character of a pattern stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Translation {
    Tile(TileId),
    Function(FunctionId),
}

/// What each character of a pattern stands for.
pub type Palette = BTreeMap<char, Translation>;

/// A piece of map that a script has drawn in characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub width: i32,
    pub height: i32,
    /// A character for each byte of the script's string.
    pub text: Name,
    pub palette: Palette,
}

/// A room that the dungeon generator may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomDesign {
    pub weight: i32,
    pub pattern: Pattern,
    pub on_drawn: Option<FunctionId>,
}

/// What hooks keep between calls, outside Lua.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quests {
    pub statuses: BTreeMap<Name, i32>,
    pub flags: BTreeMap<Name, i32>,
    pub creatures: BTreeMap<Name, ActorId>,
    /// `StoreInt` puts these here for `RestoreInt`.
    pub stored: VecDeque<i32>,
}

/// What the scripts have set up outside both Lua and the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptState {
    pub sources: Sources,
    /// The rules that the presets in `XStandardAI` were made for.
    pub preset_rules: Rules,
    /// The dialect that the scripts are being read as.
    pub dialect: Dialect,
    /// The one that the scripts turned out to be written in.
    pub dialect_seen: Option<Dialect>,
    pub is_loading: bool,
    pub current_location: Option<LocationId>,
    pub start: Option<(LocationId, Option<Rect>)>,
    pub pattern: Pattern,
    pub default_palette: Palette,
    /// Lowest priority first.
    pub floors: Vec<TileId>,
    pub rooms: Vec<RoomDesign>,
    /// Stairs in the order they were made, which decides how they pair.
    pub ways: Vec<Place>,
    /// The cells of the objects that scripts have handles to.
    pub objects: Vec<Place>,
    pub drafts: Vec<Template>,
    /// These have been made, but not yet dropped or given to anyone.
    pub loose_items: BTreeMap<ItemId, Item>,
    pub quests: Quests,
    /// Hooks that ran into a limit, and are called no more.
    pub switched_off: BTreeSet<Name>,
    pub remarks: BTreeSet<Remark>,
    pub spawn_lines: Vec<SpawnLine>,
    pub spellings: Spellings,
    pub scenarios: Vec<Scenario>,
    pub scenario_run: Option<ScenarioRun>,
}

impl ScriptState {
    /// Makes the state for a world that has no scripts.
    pub(crate) fn bare(rules: Rules) -> Self {
        Self { is_loading: false, ..Self::new(Sources::from_texts(&[]), Dialect::Older, rules) }
    }

    /// Whether all that it points to is in `world`. Check one that comes from a file.
    pub fn fits(&self, world: &World) -> bool {
        let is_listed = |location: LocationId| location.index() < world.locations.len();
        let mut named = self
            .ways
            .iter()
            .chain(&self.objects)
            .map(|place| place.location)
            .chain(self.spawn_lines.iter().map(|line| line.location))
            .chain(self.start.map(|(location, _)| location))
            .chain(self.current_location);
        let mut patterns = self.rooms.iter().map(|room| &room.pattern).chain([&self.pattern]);
        let is_side = |side| (0..=limits::MAP_SIDE.into()).contains(&side);
        !self.is_loading
            && named.all(is_listed)
            && patterns.all(|it| is_side(it.width) && is_side(it.height))
    }

    /// The number by which scripts hold the object at `place`.
    pub(crate) fn object_number(&mut self, place: Place) -> u32 {
        let known = self.objects.iter().rposition(|&object| object == place);
        let index = known.unwrap_or_else(|| {
            self.objects.push(place);
            self.objects.len() - 1
        });
        index.try_into().unwrap_or(u32::MAX)
    }

    /// About how many bytes a copy takes.
    pub(crate) fn weigh(&self) -> usize {
        size_of_val(&self.drafts[..])
            + size_of_val(&self.objects[..])
            + size_of_val(&self.spawn_lines[..])
            + 64 * (self.remarks.len() + self.loose_items.len() + self.spellings.0.len())
    }

    pub(crate) fn new(sources: Sources, dialect: Dialect, preset_rules: Rules) -> Self {
        Self {
            sources,
            preset_rules,
            dialect,
            dialect_seen: None,
            is_loading: true,
            current_location: None,
            start: None,
            pattern: Pattern::default(),
            default_palette: Palette::new(),
            floors: Vec::new(),
            rooms: Vec::new(),
            ways: Vec::new(),
            objects: Vec::new(),
            drafts: Vec::new(),
            loose_items: BTreeMap::new(),
            quests: Quests::default(),
            switched_off: BTreeSet::new(),
            remarks: BTreeSet::new(),
            spawn_lines: Vec::new(),
            spellings: Spellings::default(),
            scenarios: Vec::new(),
            scenario_run: None,
        }
    }
}
