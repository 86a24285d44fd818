//! Terrain, and how things look on the game's screen.

use watchpost_core::name::Name;

/// One of the sixteen CGA colours, in their usual order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(u8);

impl Colour {
    /// Keeps the low four bits of a byte, as a text-mode screen does. A larger number is the later
    /// game's 0xRRGGBB, and gives a colour near it.
    pub const fn new(number: i64) -> Self {
        let [blue, green, red, ..] = number.to_le_bytes();
        if number <= 0xFF {
            return Self(blue & 15);
        }
        let brightest = if red > green { red } else { green };
        let brightest = if blue > brightest { blue } else { brightest };
        let half = brightest / 2;
        let hue = ((red > half) as u8) << 2 | ((green > half) as u8) << 1 | (blue > half) as u8;
        Self(if brightest > 0xC8 { hue | 8 } else { hue })
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

/// The character and the colour that something is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub glyph: char,
    pub colour: Colour,
}

impl Look {
    pub const fn new(glyph: char, colour: i64) -> Self {
        Self { glyph, colour: Colour::new(colour) }
    }
}

/// The game's scale of how hard a tile is to cross. Only the constants here change what the AI does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Movability(pub i32);

impl Movability {
    pub const NORMAL: Self = Self(1);
    pub(crate) const UNWALKABLE: Self = Self(6);
    pub const WATER: Self = Self(7);
    pub const WALL: Self = Self(80);
    pub(crate) const MOUNTAIN: Self = Self(81);
}

/// An index into a world's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileId(pub u8);

impl TileId {
    /// On an upper floor, the first tile that a world defines stands for nothing at all.
    pub(crate) const HOLE: Self = Self(0);
}

/// A kind of ground or wall.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Scripts and saves name it so, as in `STONE_WALL`.
    pub id: Name,
    pub look: Look,
    pub movability: Movability,
    /// Its visibility is WALL.
    pub opaque: bool,
    /// Its visibility is HARD or more, as that of trees and mountains is.
    pub is_cover: bool,
    pub is_fertile: bool,
    pub digs_into: Option<Name>,
    pub hazard: Option<Hazard>,
}

/// What a tile such as lava does to those near it. Effects are named, as tiles are defined first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hazard {
    pub radiates: Option<Name>,
    pub reach: u8,
    pub power: i32,
    pub spits: Option<Name>,
    pub spit_one_in: i32,
    pub spit_range: i32,
}

impl Tile {
    pub fn new(id: &str, look: Look, movability: Movability, opaque: bool) -> Self {
        Self {
            id: id.into(),
            look,
            movability,
            opaque,
            is_cover: opaque,
            is_fertile: false,
            digs_into: None,
            hazard: None,
        }
    }

    /// What a tile of the stock game is like. A save holds only tiles' names.
    pub fn stock(id: &str) -> Option<Self> {
        let open = |glyph, colour| (glyph, colour, Movability::NORMAL, false);
        let liquid = |colour| ('=', colour, Movability::WATER, false);
        let barrier = |glyph, colour| (glyph, colour, Movability::WALL, false);
        let wall = |colour| ('#', colour, Movability::WALL, true);
        let (glyph, colour, movability, opaque) = match id {
            "UNKNOWN" => open(' ', 0),
            "GREEN_GRASS" => open('.', 2),
            "TREE" => open('T', 2),
            "SAND" | "ROAD" | "GOLDEN_FLOOR" => open('.', 14),
            "CAVE_FLOOR" | "STONE_FLOOR" => open('.', 7),
            "PATH" => open('.', 6),
            "OBSIDIAN_FLOOR" => open('.', 8),
            "HILL" => open('^', 2),
            "LOW_MOUNTAIN" => open('^', 6),
            "BRIDGE" => open('=', 6),
            "TELEPORT_WHITE" => open('0', 15),
            "WATER" => liquid(9),
            "DEEP_WATER" => liquid(1),
            "LAVA" => liquid(4),
            "MOUNTAIN" => ('^', 7, Movability::MOUNTAIN, false),
            "WINDOW" => barrier('#', 3),
            "FENCE" => barrier('X', 6),
            "GOLDEN_FENCE" => barrier('X', 14),
            "HIGH_MOUNTAIN" => barrier('^', 15),
            "MAGMA" | "BLACK_MARBLE_WALL" => wall(8),
            "QUARTZ" | "STONE_WALL" => wall(7),
            "WOOD_WALL" => wall(6),
            "MARBLE_WALL" => wall(15),
            _ => return None,
        };
        let tile = Self::new(id, Look::new(glyph, colour), movability, opaque);
        Some(Self {
            is_cover: opaque || matches!(id, "TREE" | "MOUNTAIN" | "HIGH_MOUNTAIN"),
            ..tile
        })
    }

    /// Stands in for a tile that nothing describes. Whoever uses it must tell the user.
    pub(crate) fn guessed(id: &str) -> Self {
        let wall = id.contains("WALL");
        let movability = if wall { Movability::WALL } else { Movability::NORMAL };
        Self::new(id, Look::new('?', 5), movability, wall)
    }

    pub fn is_walkable(&self) -> bool {
        self.movability < Movability::UNWALKABLE
    }

    /// `stone wall`.
    pub fn name(&self) -> String {
        self.id.to_lowercase().replace('_', " ")
    }
}
