//! A level as its file gives it: entities, and perhaps brushes.

use std::ops::Range;

use watchpost_core::{
    name::{Name, Origin},
    simulation::ActorId,
};

use super::space::{Bounds, Brush, Vec3, Yaw};

/// One entity's keys and values, as the level gives them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    /// These are in the file's order, with the keys in lower case.
    pub pairs: Vec<(Name, Name)>,
    /// The line of its opening brace: in a BSP, counted within the entity lump.
    pub line: u32,
    /// It is in an editor layer that is left out of the export.
    pub omitted: bool,
}

/// The number that `text` begins with, or 0, as C's `atof` has it.
pub(crate) fn lenient_number(text: &str) -> f64 {
    let text = text.trim_start();
    let numeric =
        text.bytes().take(64).take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
    (1..=numeric).rev().find_map(|length| text[..length].parse().ok()).unwrap_or(0.0)
}

/// Whatever follows the third number is ignored.
pub(crate) fn whole_vector(text: &str) -> Option<Vec3> {
    let mut parts = text.split_whitespace();
    let (x, y, z) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?);
    let has_digit =
        z.trim_start_matches(['+', '-', '.']).starts_with(|it: char| it.is_ascii_digit());
    let vector = Vec3::new(x, y, lenient_number(z));
    (has_digit && !x.is_nan() && !y.is_nan()).then_some(vector)
}

impl Entity {
    /// A repeated key keeps its last value. An empty value counts as none.
    pub fn text(&self, key: &str) -> Option<&Name> {
        let (_, value) = self.pairs.iter().rev().find(|(name, _)| name.as_str() == key)?;
        Some(value).filter(|value| !value.is_empty())
    }

    pub fn classname(&self) -> &str {
        self.text("classname").map_or("", Name::as_str)
    }

    pub fn number(&self, key: &str) -> f64 {
        self.text(key).map_or(0.0, |text| lenient_number(text)).clamp(-1e9, 1e9)
    }

    /// The game cannot tell a zero from a missing key.
    pub(crate) fn number_or(&self, key: &str, default: f64) -> f64 {
        Some(self.number(key)).filter(|number| *number != 0.0).unwrap_or(default)
    }

    /// The whole number that the value begins with, or 0, as C's `atoi` has it.
    pub(crate) fn integer(&self, key: &str) -> i32 {
        let text = self.text(key).map_or("", Name::as_str).trim_start();
        let sign = usize::from(text.starts_with(['+', '-']));
        let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
        // The game keeps the low 32 bits of a larger number.
        let [low @ .., _, _, _, _] =
            text[..sign + digits].parse::<i64>().unwrap_or(0).to_le_bytes();
        i32::from_le_bytes(low)
    }

    pub(crate) fn integer_or(&self, key: &str, default: i32) -> i32 {
        Some(self.integer(key)).filter(|number| *number != 0).unwrap_or(default)
    }

    /// Which way a door, button, push or laser points. An `angle` of −1 is up, and −2 down.
    pub fn direction(&self) -> Vec3 {
        let pitch = Yaw::from_degrees(self.vector("angles").x.clamp(-1e9, 1e9)).forward();
        match self.yaw_degrees() {
            -1.0 => Vec3::up(1.0),
            -2.0 => Vec3::up(-1.0),
            _ => self.yaw().forward() * pitch.x - Vec3::up(pitch.y),
        }
    }

    pub fn set(&mut self, key: &str, value: impl Into<Name>) {
        self.pairs.retain(|(name, _)| name.as_str() != key);
        self.pairs.push((key.into(), value.into()));
    }

    /// The game takes a vector that is not three numbers with spaces between them for zero.
    pub(crate) fn vector(&self, key: &str) -> Vec3 {
        self.text(key).and_then(|text| whole_vector(text)).unwrap_or_default()
    }

    pub fn origin(&self) -> Vec3 {
        self.vector("origin")
    }

    /// Reads its yaw from `angle` or `angles`, whichever comes last.
    pub(crate) fn yaw_degrees(&self) -> f64 {
        match self.pairs.iter().rev().find(|(key, _)| matches!(key.as_str(), "angle" | "angles")) {
            Some((key, _)) if key.as_str() == "angles" => self.vector("angles").y.clamp(-1e9, 1e9),
            _ => self.number("angle"),
        }
    }

    pub fn yaw(&self) -> Yaw {
        Yaw::from_degrees(self.yaw_degrees())
    }

    pub(crate) fn has_spawnflag(&self, bits: i32) -> bool {
        self.integer("spawnflags") & bits != 0
    }

    /// The N of `"model" "*N"`.
    pub(crate) fn model(&self) -> Option<usize> {
        self.text("model")?.strip_prefix('*')?.parse().ok()
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.text("targetname").is_some_and(|own| own.eq_ignore_ascii_case(name))
    }
}

/// The brushes of the world or of one entity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub brushes: Range<usize>,
    /// The entity origin at which the brushes lie where they are given.
    pub anchor: Vec3,
}

/// The brushes of a level, grouped into its models.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    pub file: Name,
    pub brushes: Vec<Brush>,
    /// The first is the world.
    pub models: Vec<Model>,
}

/// A level as it was read from its files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// The file that the entities came from.
    pub file: Name,
    pub entities: Vec<Entity>,
    /// `None` for an entity file on its own: the floor is then open and nothing collides.
    pub geometry: Option<Geometry>,
    /// What the reader had to guess or leave out.
    pub notes: Vec<String>,
}

impl Level {
    /// The game's own limit is 1024 entities of all kinds.
    pub(crate) const MAX_ENTITIES: usize = 65_536;

    pub(crate) const QUAKE_1_NOTE: &str = "This is a Quake 1 map, run by Quake 2's rules.";

    pub(crate) fn is_for_quake_1(&self) -> bool {
        self.notes.iter().any(|note| note == Self::QUAKE_1_NOTE)
    }

    pub fn entity(&self, id: ActorId) -> Option<&Entity> {
        self.entities.get(id.0 as usize)
    }

    pub fn numbered(&self) -> impl Iterator<Item = (ActorId, &Entity)> {
        (0..).map(ActorId).zip(&self.entities)
    }

    pub fn place_of(&self, id: ActorId) -> Option<Origin> {
        Some(Origin { file: self.file.clone(), line: self.entity(id)?.line })
    }

    pub fn brushes(&self) -> &[Brush] {
        self.geometry.as_ref().map_or(&[], |geometry| &geometry.brushes)
    }

    /// The box around its brushes or, if it has none, some way around its entities.
    pub fn bounds(&self) -> Bounds {
        let brushes = self.brushes().iter().map(|brush| brush.bounds);
        let world =
            brushes.take(self.model(0).map_or(0, |world| world.brushes.end)).reduce(Bounds::union);
        let points =
            || Bounds::around(self.entities.iter().map(Entity::origin)).unwrap_or_default();
        world.unwrap_or_else(|| points().grown(Vec3::splat(256.0)))
    }

    pub(crate) fn model(&self, index: usize) -> Option<&Model> {
        self.geometry.as_ref()?.models.get(index)
    }

    /// The box around an entity's brushes, where the mapper drew them.
    pub fn drawn_bounds(&self, entity: &Entity) -> Option<Bounds> {
        let model = self.model(entity.model()?)?;
        let brushes = self.brushes().get(model.brushes.clone())?;
        let bounds = brushes.iter().map(|brush| brush.bounds).reduce(Bounds::union)?;
        Some(bounds.at(entity.origin() - model.anchor))
    }
}
