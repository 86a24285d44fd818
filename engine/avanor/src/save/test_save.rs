//! Writes a small version 85 save from an ASCII room, for tests.
//!
//! It spells out every position itself, so that it checks the reader's table and does not share it.
//!
//! `#` wall, `?` a tile of no known kind, `+` door, `>` stairs, `^` a trap set by the first creature,
//! `!` potion, `$` a shop's corner, `g` guard with a sword and a post, `r` poisoned cowardly rat, `@` hero.

use std::fmt::Write as _;

const DEFINED: usize = 1 << 31;
const DECLARED: usize = 1 << 30;

#[derive(Clone)]
enum Json {
    Scalar(String),
    Object(Vec<(String, Json)>),
    Array(Vec<Json>),
}

macro_rules! scalars {
    ($($type:ty),*) => {$(
        impl From<$type> for Json {
            fn from(value: $type) -> Self {
                Self::Scalar(format!("{value:?}"))
            }
        }
    )*};
}
scalars!(i32, usize, bool, &str);

macro_rules! fields {
    ($($value:expr),* $(,)?) => { positional([$(Json::from($value)),*]) };
}

macro_rules! named {
    ($($key:literal: $value:expr),*) => {
        Json::Object(vec![$(($key.to_owned(), Json::from($value))),*])
    };
}

fn positional(values: impl IntoIterator<Item = impl Into<Json>>) -> Json {
    let keyed = values.into_iter().enumerate().map(|(at, v)| (format!("value{at}"), v.into()));
    Json::Object(keyed.collect())
}

fn list(values: impl IntoIterator<Item = impl Into<Json>>) -> Json {
    Json::Array(values.into_iter().map(Into::into).collect())
}

fn empty() -> Json {
    Json::Array(Vec::new())
}

fn null() -> Json {
    named! {"polymorphic_id": 0}
}

fn weak(pointer: Json) -> Json {
    named! {"locked_ptr": pointer}
}

fn valid(data: Json) -> Json {
    named! {"valid": 1, "data": data}
}

fn unique(data: Json) -> Json {
    named! {"ptr_wrapper": valid(data)}
}

fn object(guid: usize, time_to_move: i32) -> Json {
    named! {"guid": guid, "value0": time_to_move, "value1": 1000}
}

fn map_object(guid: usize, glyph: char, name: &str) -> Json {
    fields![object(guid, -100), -1, -1, glyph as usize, 7, name]
}

fn base_object(map_object: Json, stats: [i32; 8]) -> Json {
    let (resistances, stats) = (fields![positional([0; 18])], fields![positional(stats)]);
    fields![map_object, 1, 2, 3, 4, 50, fields![0, 2, 4, 1], unique(resistances), unique(stats)]
}

impl Json {
    fn write(&self, text: &mut String, depth: usize) {
        let (brackets, entries): (_, Vec<_>) = match self {
            Self::Scalar(scalar) => return text.push_str(scalar),
            Self::Object(fields) => {
                (['{', '}'], fields.iter().map(|(key, v)| (format!("\"{key}\": "), v)).collect())
            }
            Self::Array(values) => {
                (['[', ']'], values.iter().map(|v| (String::new(), v)).collect())
            }
        };
        text.push(brackets[0]);
        for (index, (key, value)) in entries.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            let _ = write!(text, "{comma}\n{}{key}", "    ".repeat(depth + 1));
            value.write(text, depth + 1);
        }
        if !entries.is_empty() {
            let _ = write!(text, "\n{}", "    ".repeat(depth));
        }
        text.push(brackets[1]);
    }
}

#[derive(Default)]
struct Writer {
    classes: Vec<&'static str>,
    /// The guids of the objects defined so far.
    defined: Vec<usize>,
    /// In reading order. The first has guid 1.
    creatures: Vec<char>,
}

impl Writer {
    /// A class is named before the object's data, which may name others.
    fn pointer(&mut self, class: &'static str, wrapper: impl FnOnce(&mut Self) -> Json) -> Json {
        if let Some(index) = self.classes.iter().position(|&known| known == class) {
            return named! {"polymorphic_id": index + 1, "ptr_wrapper": wrapper(self)};
        }
        self.classes.push(class);
        let id = DEFINED + self.classes.len();
        named! {"polymorphic_id": id, "polymorphic_name": class, "ptr_wrapper": wrapper(self)}
    }

    fn shared(
        &mut self,
        class: &'static str,
        guid: usize,
        data: impl FnOnce(&mut Self) -> Json,
    ) -> Json {
        self.pointer(class, |writer| {
            if let Some(index) = writer.defined.iter().position(|&known| known == guid) {
                return named! {"id": index + 1};
            }
            writer.defined.push(guid);
            named! {"id": DEFINED + writer.defined.len(), "data": data(writer)}
        })
    }

    fn item(&mut self, guid: usize, glyph: char, owner: Option<usize>) -> Json {
        let (class, name, part, kind) = match glyph {
            '|' => ("XWeapon", "sword", 5, 0x1000),
            _ => ("XPotion", "healing", 14, 0x10_0000),
        };
        self.shared(class, guid, |writer| {
            let base = base_object(map_object(guid, glyph, name), [0; 8]);
            let owner = weak(owner.map_or_else(null, |owner| writer.creature(owner)));
            // The quality and the material hold what uninitialised memory might.
            let unused = Json::Scalar("-NaN".to_owned());
            let item = fields![
                base,
                owner,
                part,
                14,
                2,
                unused,
                10,
                1,
                0,
                180,
                0,
                -1,
                0,
                usize::MAX,
                1,
                kind
            ];
            if glyph == '|' { fields![item] } else { fields![item, 3] }
        })
    }

    fn creature(&mut self, guid: usize) -> Json {
        let glyph = self.creatures[guid - 1];
        let class = if glyph == '@' { "XHero" } else { "XAnyCreature" };
        self.shared(class, guid, |writer| fields![writer.creature_fields(guid, glyph)])
    }

    #[rustfmt::skip]
    fn creature_fields(&mut self, guid: usize, glyph: char) -> Json {
        let (name, class, flags, enemies, post) = match glyph {
            'g' => ("guard", 0x20, 0x1400, 0x71F, "YARD"),
            'r' => ("rat", 0x1, 0x1046, 0x173F, ""),
            _ => ("hero", 0x20, 0, 0x173F, ""),
        };
        let stats = if glyph == 'r' { [200, 500, 100, 100, 100, 100, 400, 100] } else { [1450, 1200, 2000, 300, 400, 1000, 1100, 600] };
        let base = base_object(map_object(guid, glyph, name), stats);
        let sword = |writer: &mut Self| (glyph == 'g').then(|| writer.item(100 + guid, '|', Some(guid)));
        let body = list(sword(self).map(|sword| unique(fields![5, weak(sword)])));
        let poison = |_: &mut Self| valid(fields![fields![1, 2, weak(null())]]);
        let modifiers = list((glyph == 'r').then(|| self.pointer("XModPoison", poison)));
        let magic = fields![positional([1; 6]), positional([0; 6]), list([unique(fields![0, 2, 1])])];
        let ai = fields![flags, enemies, -1, -1, 0, 0, fields![1, 4, 1, 3], post];
        let ai = named! {"polymorphic_id": DECLARED, "ptr_wrapper": valid(ai)};
        let (no_stats, no_resistances) = (fields![positional([0; 8])], fields![positional([0; 18])]);
        fields![
            base, 0, 0, 9, 3, 10, 4, 70, 0, 1,
            3, 2, 1000, 1000, 100, no_resistances, 4, no_stats, 150, 500,
            50, body, class, 3, 1, name, 1, magic, fields![modifiers], 5000,
            10, fields![1, fields![16, 2, 0]], 2, fields![positional([70; 13]), positional([0; 13])],
            ai, fields![1, null()], list(sword(self)), fields![0, 0], fields![positional(stats)], 0,
            name, false, "", list([guid]),
        ]
    }

    fn cell(&mut self, glyph: char, guid: usize, creature: Option<usize>) -> Json {
        let tile = "#?".find(glyph).map_or(0, |index| index + 1);
        let creature = creature.map_or_else(null, |guid| self.creature(guid));
        let items = list((glyph == '!').then(|| self.item(guid, glyph, None)));
        let base = map_object(guid, glyph, "thing");
        let special = match glyph {
            '+' => self.shared("XDoor", guid, |_| fields![base, 0]),
            '>' => self.shared("XStairWay", guid, |_| fields![base, "CELLAR", 2, 3]),
            '^' => self.shared("XTrap", guid, |writer| {
                fields![base, 5, 1, weak(writer.creature(1)), null(), 0, 0, 9]
            }),
            _ => null(),
        };
        fields![tile, false, 32, 0, 0, creature, items, special]
    }

    fn location(&mut self, rows: &[&str]) -> Json {
        self.defined.push(0);
        let mut map = vec![rows[0].len().into(), rows.len().into(), 0.into(), 0.into()];
        let mut guids = 1..;
        for (index, glyph) in rows.concat().chars().enumerate() {
            let creature = glyph_is_creature(glyph).then(|| guids.next()).flatten();
            map.push(self.cell(glyph, 1000 + index, creature));
        }
        let mut fields = vec![object(999, 0), "YARD".into(), positional(map)];
        if let Some(at) = rows.concat().find('$') {
            let (x, y) = (at % rows[0].len(), at / rows[0].len());
            let place =
                fields![object(998, 0), fields![x, x + 2, y, y + 1], weak(null()), "", list([7])];
            fields.push(self.pointer("XShop", |_| valid(fields![place, 0x1000])));
        }
        fields.resize(11, null());
        fields.extend(["Y".into(), "The yard".into(), 0.into(), "".into(), true.into()]);
        let wrapper = named! {"id": DEFINED + 1, "data": positional(fields)};
        named! {"polymorphic_id": DECLARED, "ptr_wrapper": wrapper}
    }
}

fn glyph_is_creature(glyph: char) -> bool {
    "gr@".contains(glyph)
}

/// The text of a save at turn 7, with one location, `YARD`. Guids count from 1 in reading order,
/// and the creatures are due to act in the opposite order.
pub fn save_text(room: &str) -> String {
    let rows: Vec<_> = room.split_whitespace().collect();
    let creatures: Vec<_> = room.chars().filter(|&glyph| glyph_is_creature(glyph)).collect();
    let (count, hero) = (creatures.len(), creatures.iter().position(|&glyph| glyph == '@'));
    let mut writer = Writer { creatures, ..Writer::default() };
    let locations = list([named! {"key": "YARD", "value": writer.location(&rows)}]);
    let quest = unique(fields!["Find the cat.", "", "", 1, 3]);
    let quests =
        fields![list([quest]), list([named! {"key": "cat_fed", "value": 2}]), empty(), 0, 0];
    let mut scheduler = vec![7000.into(), 98.into()];
    scheduler.resize(102, empty());
    let due =
        (1..=count).rev().map(|guid| named! {"index": 1, "data": weak(writer.creature(guid))});
    scheduler[3] = list(due.collect::<Vec<_>>());
    let hero_pointer = weak(hero.map_or_else(null, |index| writer.creature(index + 1)));
    let mut tiles = vec!["STONE_FLOOR", "STONE_WALL"];
    tiles.extend(room.contains('?').then_some("MOSS"));
    let save = fields![
        85,
        5000,
        list(tiles),
        locations,
        quests,
        fields![0, 0],
        hero.map_or(0, |index| index + 1),
        positional(scheduler),
        hero_pointer,
        162_254_319,
    ];
    let mut text = String::new();
    save.write(&mut text, 0);
    text
}

/// A room with one of everything.
pub const YARD: &str = "
    ##########
    #^g..+..r#
    #.!..#.>?#
    #$...#..@#
    ##########";
