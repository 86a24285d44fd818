//! Quake 2 maps of any size: one floor, with the same thing every 400 units.

use std::fmt::Write as _;

const SPACING: u32 = 400;

type Point = [i64; 3];

fn brush([x0, y0, z0]: Point, [x1, y1, z1]: Point) -> String {
    let faces = [
        [[x0, y0, z0], [x0, y0, z1], [x1, y0, z0]],
        [[x1, y0, z0], [x1, y0, z1], [x1, y1, z0]],
        [[x1, y1, z0], [x1, y1, z1], [x0, y1, z0]],
        [[x0, y1, z0], [x0, y1, z1], [x0, y0, z0]],
        [[x0, y0, z0], [x0 + 1, y0, z0], [x0, y0 + 1, z0]],
        [[x0, y0, z1], [x0, y0 + 1, z1], [x0 + 1, y0, z1]],
    ];
    let face = |points: [Point; 3]| {
        points.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + "floor 0 0 0 1 1\n"
    };
    format!("{{\n{}}}\n", faces.map(face).concat())
}

fn entity(class: &str, [x, y, z]: Point, keys: &[(&str, &str)]) -> String {
    let mut text = format!("{{\n\"classname\" \"{class}\"\n\"origin\" \"{x} {y} {z}\"\n");
    for (key, value) in keys {
        _ = writeln!(text, "\"{key}\" \"{value}\"");
    }
    text + "}\n"
}

/// `part` gives the brushes and the entities that stand at a place.
fn level(count: u32, part: impl Fn(i64, i64) -> (String, String)) -> String {
    let columns = (count - 1).isqrt() + 1;
    let side = i64::from((columns + 1) * SPACING);
    let places = (0..count).map(|index| [index % columns, index / columns].map(|at| at * SPACING));
    let (brushes, entities): (String, String) =
        places.map(|[x, y]| part(x.into(), y.into())).unzip();
    let floor = brush([-200, -200, -16], [side, side, 0]);
    let start = entity("info_player_start", [-100, -100, 24], &[]);
    format!("{{\n\"classname\" \"worldspawn\"\n{floor}{brushes}}}\n{start}{entities}")
}

pub(crate) fn patrols(count: u32) -> String {
    level(count, |x, y| {
        let [near, far] = ["near", "far"].map(|end| format!("{end}_{x}_{y}"));
        let entities = [
            entity("monster_soldier", [x, y, 24], &[("target", &far)]),
            entity("path_corner", [x, y, 16], &[("targetname", &near), ("target", &far)]),
            entity("path_corner", [x + 250, y, 16], &[("targetname", &far), ("target", &near)]),
        ];
        (String::new(), entities.concat())
    })
}

pub(crate) fn in_solids(count: u32) -> String {
    level(count, |x, y| {
        let wall = brush([x + 8, y - 30, 0], [x + 64, y + 30, 128]);
        (wall, entity("monster_soldier", [x, y, 24], &[]))
    })
}

/// Each monster is in a closet, whose door a trigger in front of it opens.
pub(crate) fn closets(count: u32) -> String {
    level(count, |x, y| {
        let solid = |[x0, y0, z0]: Point, [x1, y1, z1]: Point| {
            brush([x + x0, y + y0, z0], [x + x1, y + y1, z1])
        };
        let walls = [
            solid([0, 0, 0], [16, 128, 128]),
            solid([0, 0, 0], [128, 16, 128]),
            solid([0, 112, 0], [128, 128, 128]),
            solid([0, 0, 112], [128, 128, 128]),
        ];
        let with_brush = |class: &str, key: &str, brush: String| {
            format!("{{\n\"classname\" \"{class}\"\n\"{key}\" \"door_{x}_{y}\"\n{brush}}}\n")
        };
        let entities = [
            entity("monster_soldier", [x + 64, y + 64, 24], &[]),
            with_brush("func_door", "targetname", solid([112, 16, 0], [128, 112, 112])),
            with_brush("trigger_once", "target", solid([200, 16, 0], [216, 112, 112])),
        ];
        (walls.concat(), entities.concat())
    })
}
