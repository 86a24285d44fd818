//! Saves of versions 135 to 137, in the order in which the game's classes write their members.
//!
//! The room is the location `FARM`. Above it is `LOFT`, which holds (1,1) and a hole at (2,1).
//!
//! `#` wall, `+` door, `>` stairs, `^` fire trap, `_` altar, `"` a scripted bush, `$` a shop's corner,
//! `!` potion of healing, `?` scroll of fire bolt, `*` an artifact, `%` an old corpse,
//! `@` hero, `r` poisoned rat,
//! `g` guard who remembers the rat, the trap and the stairs, `d` hound that follows the guard,
//! `f` farmer on an errand, `o` orc whose last enemy is the next orc.

use super::cereal::{
    Archive, DECLARED, Json, empty, fields, list, named, null, positional, unique, valid, weak,
};

/// A room with one of everything.
pub const FARM: &str = r#"
    ############
    #g^..+...#r#
    #.!?*#.>.###
    #$._.#".f.d#
    #....#....@#
    ############"#;

/// A change to every record of one name, at one position. Values are given as JSON.
#[derive(Clone, Copy, Debug)]
pub enum Fault<'a> {
    Set(&'a str, usize, &'a str),
    Insert(&'a str, usize, &'a str),
    Remove(&'a str, usize),
}

macro_rules! record {
    ($writer:ident, $name:literal: $($value:expr),* $(,)?) => {{
        let values = vec![$(Json::from($value)),*];
        $writer.record($name, values)
    }};
}

struct Writer<'a> {
    archive: Archive,
    version: i32,
    glyphs: Vec<char>,
    width: usize,
    faults: &'a [Fault<'a>],
}

impl AsMut<Archive> for Writer<'_> {
    fn as_mut(&mut self) -> &mut Archive {
        &mut self.archive
    }
}

fn map<const N: usize>(entries: [(&str, impl Into<Json>); N]) -> Json {
    list(entries.map(|(key, value)| named! {"key": key, "value": value.into()}))
}

fn set(ids: &[&str]) -> Json {
    fields![list(ids.iter().copied())]
}

/// What stands on the cell with this index has the next number as its guid.
fn guid_at(index: usize) -> usize {
    index + 1
}

impl Writer<'_> {
    fn record(&self, name: &str, mut values: Vec<Json>) -> Json {
        for fault in self.faults {
            match *fault {
                Fault::Set(of, at, json) if of == name => values[at] = Json::Scalar(json.into()),
                Fault::Insert(of, at, json) if of == name => {
                    values.insert(at, Json::Scalar(json.into()));
                }
                Fault::Remove(of, at) if of == name => drop(values.remove(at)),
                _ => {}
            }
        }
        positional(values)
    }

    fn map_object(&self, guid: usize, index: usize, name: &str) -> Json {
        let object = named! {"guid": guid, "value0": 0, "value1": 1000};
        let glyph = self.glyphs[index] as usize;
        record!(self, "map object": object, index % self.width, index / self.width, glyph, 0x00FF_5555, name)
    }

    fn base_object(&self, guid: usize, index: usize, name: &str, stats: [i32; 8]) -> Json {
        let resistances = unique(fields![map([("fire", 25), ("marsh_gas", 40)])]);
        let stats = unique(fields![positional(stats)]);
        let base = self.map_object(guid, index, name);
        record!(self, "base object": base, 1, 2, 3, 4, 50, fields![0, 2, 4, 1], resistances, stats)
    }

    /// A weak pointer to the first thing with this glyph, from the cell `from` on.
    fn pointer_to(&mut self, glyph: char, from: usize) -> Json {
        let found = (from..self.glyphs.len()).find(|&index| self.glyphs[index] == glyph);
        weak(found.map_or_else(null, |index| {
            if glyph.is_alphabetic() || glyph == '@' {
                self.creature(index)
            } else {
                self.special(index)
            }
        }))
    }

    /// What lies on a cell, or the sword of the guard who stands there.
    fn item(&mut self, index: usize) -> Json {
        let glyph = self.glyphs[index];
        let (class, name, part, sort, skill, kind) = match glyph {
            'g' => ("XWeapon", "sword", 5, "long_sword", "sword", 0x1000),
            '!' => ("XPotion", "healing", 14, "potion", "", 0x10_0000),
            '%' => ("XCorpse", "rat corpse", 14, "corpse", "", 0x100_0000),
            '?' => ("XScroll", "fire bolt", 14, "scroll", "", 0x20_0000),
            _ => ("XContentWeapon", "eel spear", 5, "eel_spear", "gaff", 0x1000),
        };
        let guid = 50_000 + index;
        Archive::shared(self, class, guid, |writer| {
            let base = writer.base_object(guid, index, name, [0; 8]);
            let owner = weak(if glyph == 'g' { writer.creature(index) } else { null() });
            let brands = set(if glyph == 'g' { &["fire", "eel_bane"] } else { &[] });
            let item = record!(writer, "item": base, owner, part, sort, skill, 2, 10, true, 0, 180, 0, "", brands, "steel", 1, kind);
            match glyph {
                'g' => fields![item],
                '!' => fields![item, "healing"],
                '%' => fields![fields![item, 5, 5, 0, "bad"], 0, 90, "rat"],
                '?' => fields![item, "fire_bolt"],
                _ => fields![fields![item], "eel_spear", "Eelsbane", true, true],
            }
        })
    }

    #[rustfmt::skip]
    fn ai(&mut self, index: usize) -> Json {
        let glyph = self.glyphs[index];
        let (flags, enemies, post): (_, &[_], _) = match glyph {
            'g' => (0x1400, &["rat", "marsh_hound_pup"], "FARM"),
            'f' => (0x4020, &[], ""),
            _ => (0x20, &[], ""),
        };
        let steps = [
            record!(self, "script step": 1, 7, 4, "FARM", 0, ""),
            record!(self, "script step": 2, 0, 0, "", 0, "Rest"),
            record!(self, "script step": 3, 0, 0, "", 0x100_0000, ""),
        ];
        let script = if glyph == 'f' { list(steps) } else { empty() };
        // In a room with no stairs, it arrived on the object to its right.
        let beside = self.glyphs.get(index + 1).copied().filter(|glyph| "+^\"".contains(*glyph));
        let arrived_on = beside.filter(|_| !self.glyphs.contains(&'>')).unwrap_or('>');
        let mut of = |holder, target, from| {
            if glyph == holder { self.pointer_to(target, from) } else { weak(null()) }
        };
        let companion = of('d', 'g', 0);
        let last_enemy = of('o', 'o', index + 1);
        let personal = fields![of('g', 'r', 0), weak(null()), weak(null()), weak(null()), weak(null())];
        let traps = list([of('g', '^', 0)]);
        let stairs = of('g', arrived_on, 0);
        let ai = record!(self, "AI":
            flags, set(enemies), -1, -1, 0, 0, fields![1, 5, 1, 5], post, script, companion,
            weak(null()), last_enemy, personal, traps, stairs,
        );
        named! {"polymorphic_id": DECLARED, "ptr_wrapper": valid(ai)}
    }

    fn creature(&mut self, index: usize) -> Json {
        let is_hero = self.glyphs[index] == '@';
        let class = if is_hero { "XHero" } else { "XAnyCreature" };
        Archive::shared(self, class, guid_at(index), |writer| {
            let creature = writer.creature_fields(index);
            if is_hero {
                fields![creature, "human", "Human", "bard", "Bard", 25, empty()]
            } else {
                fields![creature]
            }
        })
    }

    #[rustfmt::skip]
    fn creature_fields(&mut self, index: usize) -> Json {
        let glyph = self.glyphs[index];
        let (name, class) = match glyph {
            'g' => ("guard", "human"),
            'r' => ("rat", "rat"),
            'd' => ("hound", "marsh_hound"),
            'f' => ("farmer", "human"),
            'o' => ("orc", "orc"),
            _ => ("hero", "human"),
        };
        let stats = [1450, 1200, 2000, 300, 400, 1000, 1100, 600];
        let base = self.base_object(guid_at(index), index, name, stats);
        let sword = |writer: &mut Self| (glyph == 'g').then(|| writer.item(index));
        let body = list(sword(self).map(|sword| unique(fields![5, weak(sword)])));
        let spells = ["fire_bolt", "sting"].map(|id| unique(fields![id, 2, 1]));
        let spells = if glyph == 'g' { list(spells) } else { empty() };
        let magic = record!(self, "magic": map([("body", 3)]), map([("body", 4)]), spells);
        let modifiers = [("poison", 0), ("boost_speed", 0), ("disease", 30)]
            .map(|(id, delay)| unique(record!(self, "modifier": id, 2, weak(null()), delay)));
        let modifiers = if glyph == 'r' { list(modifiers) } else { empty() };
        let skills = fields![2, record!(self, "skill": 15, 2, 0), fields![19, 4, 0]];
        let ai = self.ai(index);
        let energy: &[i32] = if self.version == 135 { &[1000, 1000, 100] } else { &[1000] };
        let mut values = vec![base];
        values.extend([0, 0, 9, 3, 10, 4, 70, 0, 1, 3, 2, 0, 0].iter().chain(energy).map(|&number| number.into()));
        values.extend([
            fields![map([("see_invisible", 1)])], 4.into(), fields![positional([0; 8])], 150.into(),
            500.into(), 50.into(), body, class.into(), 3.into(), 1.into(), "".into(), 1.into(), magic,
            fields![modifiers], 5000.into(), 10.into(), skills, 2.into(),
            fields![map([("sword", 33)]), map([("sword", 4)])], ai, fields![1, null()],
            list(sword(self)), fields![map([("life", 5)]), "life"], fields![positional(stats)],
            0.into(), name.into(), false.into(), "".into(), empty(),
        ]);
        self.record("creature", values)
    }

    fn special(&mut self, index: usize) -> Json {
        let guid = guid_at(index);
        let base = self.map_object(guid, index, "thing");
        let (class, data) = match self.glyphs[index] {
            '+' => ("XDoor", fields![base, 0]),
            '>' => ("XStairWay", fields![base, "LOFT", 1, 1]),
            '^' => (
                "XTrap",
                record!(self, "trap": base, "fire_bolt", 1, weak(null()), null(), 0, 0, 9),
            ),
            '_' => ("XAltar", fields![base, "life"]),
            '"' => {
                ("XLuaObject", fields![base, "bush", map([("age", 2)]), map([("sort", "mint")])])
            }
            _ => return null(),
        };
        Archive::shared(self, class, guid, |_| data)
    }

    fn cell(&mut self, index: usize) -> Json {
        let glyph = self.glyphs[index];
        let creature = if "grdfo@".contains(glyph) { self.creature(index) } else { null() };
        let items = list("!?*%".contains(glyph).then(|| self.item(index)));
        let tile = if glyph == '#' { 2 } else { 1 };
        record!(self, "cell": tile, false, 32, 0x00AA_AAAA, 0, creature, items, self.special(index))
    }

    fn location(&mut self, id: &'static str) -> Json {
        let guid = if id == "FARM" { 90_000 } else { 90_001 };
        Archive::shared(self, "XLocation", guid, |writer| {
            let (width, height) = (writer.width, writer.glyphs.len() / writer.width);
            let is_loft = id == "LOFT";
            let window = if is_loft { [1, 1, 2, 1] } else { [0, 0, width, height] };
            let mut cells = Vec::from([width, height, 0, 0].map(Json::from));
            cells.extend(window.map(Json::from));
            if is_loft {
                cells.push(map([("bats", list([3, 2]))]));
                cells.extend(
                    [1, 0].map(|tile| fields![tile, false, 32, 0, 0, null(), empty(), null()]),
                );
            } else {
                cells.push(empty());
                cells.extend((0..width * height).map(|index| writer.cell(index)));
            }
            let object = named! {"guid": guid, "value0": 0, "value1": 1000};
            let mut values = vec![object.clone(), id.into(), writer.record(id, cells)];
            if let Some(at) = writer.glyphs.iter().position(|&glyph| glyph == '$' && !is_loft) {
                let (x, y) = (at % width, at / width);
                let place =
                    fields![object, fields![x, x + 2, y, y + 1], weak(null()), "Greet", empty()];
                values.push(Archive::pointer(writer, "XShop", |_| {
                    valid(fields![place, 0x1000, 20, 900])
                }));
            }
            values.resize(11, null());
            values.extend([
                "F".into(),
                "The farm".into(),
                0.into(),
                "".into(),
                true.into(),
                30.into(),
            ]);
            let below = if is_loft { "FARM" } else { "" };
            values.extend([1.into(), below.into(), window[0].into(), window[1].into()]);
            writer.record(if is_loft { "upper location" } else { "location" }, values)
        })
    }

    fn scheduler(&mut self) -> Json {
        let mut due = Vec::new();
        for index in 0..self.glyphs.len() {
            let glyph = self.glyphs[index];
            if "grdfo@\"".contains(glyph) {
                due.push(named! {"index": 1, "data": self.pointer_to(glyph, index)});
            }
        }
        let generator = Archive::shared(self, "XUniversalGen", 90_002, |writer| {
            let base = fields![writer.map_object(90_002, 0, ""), weak(writer.location("FARM"))];
            record!(writer, "generator": base, 1, set(&["eel"]), 5)
        });
        due.push(named! {"index": 0, "data": generator});
        let mut slots = vec![7000.into(), 0.into(), list(due)];
        slots.resize(102, empty());
        positional(slots)
    }
}

/// The text of a save at turn 7. A creature's guid is one more than the index of its cell.
pub fn later_save_text(version: i32, room: &str, faults: &[Fault]) -> String {
    let rows: Vec<_> = room.split_whitespace().collect();
    let glyphs = rows.concat().chars().collect();
    let archive = Archive::default();
    let mut writer = Writer { archive, version, glyphs, width: rows[0].len(), faults };
    let locations = map(["FARM", "LOFT"].map(|id| (id, writer.location(id))));
    let quest = unique(record!(writer, "quest": "Find the cat.", "", "", 200, 1, "cat"));
    let quests = fields![list([quest]), map([("cat_fed", 2)]), empty(), 0, 0];
    let scrolls = map([("fire_bolt", fields![false, "ozu"])]);
    let tiles = list(["UNKNOWN", "STONE_FLOOR", "STONE_WALL"]);
    let scheduler = writer.scheduler();
    let hero = writer.pointer_to('@', 0);
    record!(writer, "save": version, 100_000, tiles, locations, quests, scrolls, 0, scheduler, hero, 162_254_319)
        .to_text()
}
