//! Saves of version 85.
//!
//! `#` wall, `?` a tile of no known kind, `+` door, `>` stairs, `^` a trap set by the first creature,
//! `!` potion, `$` a shop's corner, `g` guard with a sword and a post, `r` poisoned cowardly rat, `@` hero.

use super::cereal::{
    Archive, DECLARED, DEFINED, Json, empty, fields, list, named, null, positional, unique, valid,
    weak,
};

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

#[derive(Default)]
struct Writer {
    archive: Archive,
    /// These are in reading order, and the first has guid 1.
    creatures: Vec<char>,
}

impl AsMut<Archive> for Writer {
    fn as_mut(&mut self) -> &mut Archive {
        &mut self.archive
    }
}

impl Writer {
    fn item(&mut self, guid: usize, glyph: char, owner: Option<usize>) -> Json {
        let (class, name, part, kind) = match glyph {
            '|' => ("XWeapon", "sword", 5, 0x1000),
            _ => ("XPotion", "healing", 14, 0x10_0000),
        };
        Archive::shared(self, class, guid, |writer| {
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
        Archive::shared(self, class, guid, |writer| fields![writer.creature_fields(guid, glyph)])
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
        let modifiers = list((glyph == 'r').then(|| Archive::pointer(self, "XModPoison", poison)));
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
            '+' => Archive::shared(self, "XDoor", guid, |_| fields![base, 0]),
            '>' => Archive::shared(self, "XStairWay", guid, |_| fields![base, "CELLAR", 2, 3]),
            '^' => Archive::shared(self, "XTrap", guid, |writer| {
                fields![base, 5, 1, weak(writer.creature(1)), null(), 0, 0, 9]
            }),
            _ => null(),
        };
        fields![tile, false, 32, 0, 0, creature, items, special]
    }

    fn location(&mut self, rows: &[&str]) -> Json {
        self.archive.defined.push(0);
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
            fields.push(Archive::pointer(self, "XShop", |_| valid(fields![place, 0x1000])));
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
    save.to_text()
}

/// A room with one of everything.
pub const YARD: &str = "
    ##########
    #^g..+..r#
    #.!..#.>?#
    #$...#..@#
    ##########";
