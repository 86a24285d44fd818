use std::{fs, path::PathBuf, sync::Arc};

use watchpost_core::{
    explanation::Log,
    findings::Diagnosable as _,
    progress::Progress,
    rng::Rng,
    simulation::{Simulation, Turn},
};

use super::*;
use crate::sim::{
    Scene, World,
    class::Bestiary,
    rules::{Rulings, Skill},
    space::{Bounds, Contents, MovingBox, Vec3},
    tests::sketch::{Sketch, cuboid},
};

const WORLD: &str = "{\n\"classname\" \"worldspawn\"\n";

fn start(level: Level) -> World {
    World::new(
        Arc::new(Scene::new(
            Arc::new(level),
            Skill::Medium,
            Bestiary::stock(Rulings::Page),
            Rulings::Page,
        )),
        1,
    )
}

fn loaded(path: &Path) -> Level {
    load(path, &fs::read(path).unwrap()).unwrap()
}

fn contents_of(header: &str, tail: &str) -> Option<Contents> {
    let text = format!("{header}{WORLD}{}}}", cuboid([0; 3], [8; 3], tail));
    read("a.map", text.as_bytes()).unwrap().brushes().first().map(|brush| brush.contents)
}

fn error(text: &str) -> String {
    read("a.map", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn entity_text_is_read_as_the_game_reads_it() {
    let text = b"\xEF\xBB\xBF// top\r\n{ // world\r\n\"CLASSNAME\" \"worldspawn\" // after\r\n\"message\" \"caf\xE9 // not\\na comment\"\r\n\"wad\" \"c:\\\"\r\n\"quote\" \"a \\\"b\\\" c\"\r\n}\r\n{\"origin\" \"9 9 9\" \"origin\" \".5 -2e1 3x\" \"angles\" \"0 90 0\"}\0junk";
    assert!(recognises(text));
    let level = read("a.map", text).unwrap();
    let [world, other] = &level.entities[..] else { panic!("two entities") };
    assert_eq!(world.text("message").unwrap().as_str(), "café // not\na comment");
    assert_eq!(world.text("wad").unwrap().as_str(), "c:\\");
    assert_eq!(world.text("quote").unwrap().as_str(), "a \\\"b\\\" c");
    assert_eq!(
        (other.origin(), other.yaw().to_string(), other.line),
        (Vec3::new(0.5, -20.0, 3.0), "90°".into(), 8)
    );
    assert!(level.geometry.is_none());
    assert!(!recognises(b"{\"version\": 85}") && !recognises(b"return {}"));
}

#[test]
fn contents_come_from_the_numbers_or_else_the_name() {
    let cases = [
        ("e1u1/sky1 0 0 0 1 1", Contents::SOLID),
        ("e1u1/CLIP 0 0 0 1 1", Contents::PLAYERCLIP | Contents::MONSTERCLIP),
        ("e1u1/clip_mon 0 0 0 1 1", Contents::MONSTERCLIP),
        ("e1u1/clip 0 0 0 1 1 131072 0 0", Contents::MONSTERCLIP),
        ("e1u1/bluwter [ 1 0 6.1e-17 0 ] [ 0 1 0 0 ] 0 1 1", Contents::WATER),
        ("\"my wall\" 0 0 0 1 1 134217728 0 0", Contents::SOLID | Contents::DETAIL),
        ("{fence 0 0 0 1 1 0 16 0", Contents::WINDOW),
        ("wall 0 0 0 1 1 1 256 0", Contents::empty()),
        ("skip 0 0 0 1 1", Contents::empty()),
    ];
    for (tail, contents) in cases {
        assert_eq!(contents_of("", tail), Some(contents), "{tail}");
    }
    assert_eq!(contents_of("// Game: Quake\n", "skip 0 0 0 1 1"), Some(Contents::SOLID));
    assert_eq!(contents_of("// Game: Quake\n", "*lava1 0 0 0 1 1"), Some(Contents::LAVA));
}

#[test]
fn groups_join_the_world_and_omitted_layers_do_not() {
    let part = |keys: &str, more: &str| {
        format!("{{\n{keys}\n{}{more}}}\n", cuboid([0; 3], [8; 3], "a 0 0 0 1 1"))
    };
    let text = [
        format!("{WORLD}}}\n"),
        part(r#""classname" "func_group""#, ""),
        part(r#""classname" "func_detail_wall""#, ""),
        part(r#""classname" "func_detail_illusionary""#, ""),
        part(r#""classname" "func_wall" "_tb_group" "8""#, ""),
        part(r#""classname" "func_group" "_tb_id" "8" "_tb_layer" "7""#, ""),
        part(r#""classname" "func_group" "_tb_id" "7" "_tb_layer_omit_from_export" "1""#, ""),
        part(r#""classname" "func_rotating""#, &cuboid([16; 3], [32; 3], "origin 0 0 0 1 1")),
    ];
    let level = read("a.map", text.concat().as_bytes()).unwrap();
    let models = &level.geometry.as_ref().unwrap().models;
    assert_eq!(models.iter().map(|model| model.brushes.len()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(level.entities[7].origin(), Vec3::splat(24.0));
    assert_eq!(level.drawn_bounds(&level.entities[7]).unwrap().max, Vec3::splat(8.0));
}

#[test]
fn damaged_text_is_refused_with_its_line() {
    let face = "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0";
    let cases = [
        (WORLD.to_owned(), "line 3: the file ends"),
        (format!("{WORLD}\"a\" \"b\n\"c\" \"d\"\n}}"), "line 3: a quote is opened"),
        (format!("{WORLD}\"a\"\n\"c\" \"d\"\n}}"), "line 3: the key \"a\" has no value"),
        (format!("{WORLD}{{\n{face}\n{face}\n}}}}"), "line 4: expected a number, but found `(`"),
        (format!("{WORLD}{{\n( nan 0 0 )"), "line 4: a point must be"),
        (format!("{WORLD}{{\nterrainDef"), "line 4: expected the `(` of a face"),
        (format!("{WORLD}{{\n\"classname\" \"light\"\n}}"), "line 4: a key inside a brush"),
        (format!("{WORLD}\"origin\" \"1e99 0 0\"}}"), "line 3: this origin"),
        ("{ \"classname\" \"light\" }".to_owned(), "line 1: the first entity must be worldspawn"),
    ];
    for (text, expected) in cases {
        assert!(error(&text).starts_with(expected), "{}", error(&text));
    }
}

/// A BSP whose every model is one node over one leaf, and whose brushes are in reverse order.
fn compiled(level: &Level, entities: &str, wide: bool) -> Vec<u8> {
    let geometry = level.geometry.as_ref().unwrap();
    let int = |value: usize| u32::try_from(value).unwrap().to_le_bytes().to_vec();
    let index = |value: usize| int(value)[..if wide { 4 } else { 2 }].to_vec();
    let mut lumps = vec![Vec::new(); 19];
    lumps[0] = format!("{entities}\0").into_bytes();
    let mut sides = 0;
    for (number, brush) in geometry.brushes.iter().rev().enumerate() {
        lumps[10].extend(index(geometry.brushes.len() - 1 - number));
        lumps[14].extend(
            [int(sides), int(brush.planes.len()), int(brush.contents.bits() as usize)].concat(),
        );
        for plane in &brush.planes {
            let Vec3 { x, y, z } = plane.normal;
            let floats =
                [x, y, z, plane.distance, 0.0].map(|it| it.to_string().parse::<f32>().unwrap());
            lumps[1].extend(floats.map(f32::to_le_bytes).concat());
            lumps[15].extend([index(sides), index(0)].concat());
            sides += 1;
        }
    }
    for (number, model) in geometry.models.iter().enumerate() {
        let leaf: Vec<_> = int(number).iter().map(|byte| !byte).collect();
        lumps[4].extend([int(0), leaf.clone(), leaf, vec![0; if wide { 32 } else { 16 }]].concat());
        lumps[8].extend(
            [
                vec![0; if wide { 44 } else { 24 }],
                index(model.brushes.start),
                index(model.brushes.len()),
            ]
            .concat(),
        );
        lumps[13].extend([vec![0; 36], int(number), vec![0; 8]].concat());
    }
    let mut file = [if wide { b"QBSP" } else { b"IBSP" }.to_vec(), int(38)].concat();
    let mut offset = 160;
    for lump in &lumps {
        file.extend([int(offset), int(lump.len())].concat());
        offset += lump.len();
    }
    [file, lumps.concat()].concat()
}

fn room() -> (Level, String) {
    let sketch = Sketch::floor().block([64, -64, 0], [96, 64, 64]).part(
        "trigger_once",
        "",
        [-96, -64, 0],
        [-64, 64, 64],
    );
    let entities = format!("{WORLD}}}\n{{\n\"classname\" \"trigger_once\"\n\"model\" \"*1\"\n}}\n");
    (sketch.level(), entities)
}

/// Returns how many of the traces hit something.
fn assert_same_traces(worlds: [&World; 2], within: Bounds) -> usize {
    let mut rng = Rng::new(1);
    let mut point = || {
        within.min
            + within
                .size()
                .zip(Vec3::from([(); 3].map(|()| rng.below(1000) as f64)), |size, part| {
                    size * part / 1000.0
                })
    };
    let hulls = [Bounds::POINT, Bounds::column(16.0, -24.0, 32.0)];
    let hits = (0..2000).filter(|index| {
        let moving_box = MovingBox { from: point(), to: point(), hull: hulls[index % 2] };
        let [a, b] = worlds.map(|world| world.trace(&moving_box, Contents::STOPS_MONSTERS, None));
        assert!(a.end.distance(b.end) < 0.01 && a.all_solid == b.all_solid, "{moving_box:?}");
        a.hit.is_some()
    });
    hits.count()
}

#[test]
fn a_bsp_of_either_width_traces_like_its_source() {
    let (source, entities) = room();
    for wide in [false, true] {
        let level = read("a.bsp", &compiled(&source, &entities, wide)).unwrap();
        assert_eq!(
            level.drawn_bounds(&level.entities[1]),
            source.drawn_bounds(&source.entities[1])
        );
        assert!(
            assert_same_traces(
                [&start(level), &start(source.clone())],
                Bounds::column(200.0, -20.0, 100.0)
            ) > 200
        );
    }
}

#[test]
fn a_damaged_bsp_is_refused_with_an_offset_and_never_panics() {
    let (source, entities) = room();
    let sound = compiled(&source, &entities, false);
    let patched = |at: usize, bytes: &[u8]| {
        let mut file = sound.clone();
        file[at..at + bytes.len()].copy_from_slice(bytes);
        read("a.bsp", &file)
    };
    assert!(patched(4, &[46]).unwrap_err().to_string().starts_with("offset 4: BSP version 46"));
    let nodes = u32::from_le_bytes(sound[40..44].try_into().unwrap()) as usize;
    assert!(patched(nodes + 4, &[0; 4]).unwrap_err().problem.contains("loops"));
    assert!((4..sound.len()).all(|length| read("a.bsp", &sound[..length]).is_err()));
    let refused = (0..sound.len()).filter(|at| patched(*at, &[0xFF]).map(start).is_err());
    assert!(refused.count() > 100);
}

#[test]
fn an_entity_file_and_its_map_find_each_other() {
    assert_eq!(bsp::crc16(b"123456789"), 0x29B1);
    let (source, entities) = room();
    let folder = tempfile::tempdir().unwrap();
    let crc = bsp::crc16(entities.as_bytes());
    let [bsp, ent] =
        ["Café.BSP".to_owned(), format!("Café@{crc:04x}.ent")].map(|name| folder.path().join(name));
    fs::write(&ent, format!("{entities}{{ \"classname\" \"monster_tank\" }}")).unwrap();
    assert!(loaded(&ent).geometry.is_none());
    fs::write(&bsp, compiled(&source, &entities, false)).unwrap();
    for path in [&ent, &bsp] {
        let level = loaded(path);
        assert_eq!((level.entities.len(), level.brushes().len()), (3, 3));
    }
}

fn real(name: &str) -> World {
    let data = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/quake2");
    start(loaded(&data.join(name)))
}

#[test]
#[ignore = "needs real maps, in ../shared/data"]
fn real_maps_open_and_run_for_a_minute() {
    let maps = [
        ("testbox2.map", 16),
        ("testbox2.bsp", 16),
        ("q2rtxp_dev_func_train.map", 1),
        ("lq_e3m4.map", 57),
    ];
    for (name, monsters) in maps {
        let mut world = real(name);
        assert_eq!(world.monsters().count(), monsters, "{name}");
        world.run_to(Turn(600), &mut Log::default());
        assert!(world.actions() >= 500, "{name}");
    }
}

#[test]
#[ignore = "needs real maps, in ../shared/data"]
fn a_real_map_and_its_bsp_give_the_same_monsters_and_traces() {
    let (mut map, mut bsp) = (real("testbox2.map"), real("testbox2.bsp"));
    let inside = Bounds { min: Vec3::new(0.0, -1024.0, 0.0), max: Vec3::new(1024.0, 0.0, 256.0) };
    assert!(assert_same_traces([&map, &bsp], inside) > 200);
    for turn in [0, 600] {
        let [a, b] = [&mut map, &mut bsp].map(|world| {
            world.run_to(Turn(turn), &mut Log::default());
            world
                .monsters()
                .map(|(monster, _)| {
                    (world.name(monster.id), monster.origin.to_string(), monster.health)
                })
                .collect::<Vec<_>>()
        });
        assert_eq!(a, b);
    }
}

#[test]
fn entities_are_read_as_the_game_reads_them() {
    let text = "{ classname worldspawn }\n{ classname\n monster_flyer \"spawnflags\"\n\"1e3\" target t origin \"0 0 -104\" }";
    assert!(super::recognises(text.as_bytes()));
    let [plain, jail] =
        ["a.ent", "jail5.ent"].map(|name| super::read(name, text.as_bytes()).unwrap());
    assert_eq!(
        (plain.entities[1].classname(), plain.entities[1].integer("spawnflags")),
        ("monster_flyer", 1)
    );
    assert_eq!([&plain, &jail].map(|level| level.entities[1].is_named("t")), [false, true]);
}

#[test]
fn only_the_text_that_the_entities_came_from_is_patched() {
    let sketch = Sketch::floor().wall(10).monster("gunner", "", 0, 0);
    let entities = format!("{WORLD}}}\n{{ classname monster_gunner origin \"0 0 24\" }}\n");
    let bsp = compiled(&sketch.level(), &entities, false);
    let (map, ent) = (sketch.text().into_bytes(), entities.into_bytes());
    for (files, opened, patched) in [
        (vec![("a.bsp", &bsp), ("a.map", &map)], "a.bsp", None),
        (vec![("a.bsp", &bsp), ("a.ent", &ent)], "a.bsp", Some("a.ent")),
        (vec![("a.bsp", &bsp), ("a.ent", &ent)], "a.ent", Some("a.ent")),
        (vec![("a.map", &map), ("a.ent", &ent)], "a.ent", Some("a.ent")),
        (vec![("a.map", &map), ("a.ent", &ent)], "a.map", Some("a.map")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let path = folder.path().join(opened);
        let level = loaded(&path);
        let source = entity_source(&path, &fs::read(&path).unwrap(), &level);
        let bestiary = Bestiary::stock(Rulings::Retail);
        let mut scene = Scene::new(Arc::new(level), Skill::Medium, bestiary, Rulings::Retail);
        scene.source = source.map(Arc::new);
        let world = World::new(Arc::new(scene), 1);
        let examine = |world: &World| world.examine(10, &Progress::default()).unwrap().findings;

        let finding = examine(&world).remove(0);
        let target = finding.patches().first().map(|patch| patch.file().path.clone());
        assert_eq!(target, patched.map(|name| folder.path().join(name)));
        if patched.is_some() {
            let cured = world.with_patches(finding.patches()).unwrap();
            assert_eq!((examine(&cured), cured.scene().level.brushes().len()), (Vec::new(), 2));
            assert_eq!(cured.scene().level.entities[1].origin(), Vec3::new(-7.0, 0.0, 24.0));
        }
    }
}
