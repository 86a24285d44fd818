//! One map, as different editors write it.

use insta::assert_snapshot;

use super::{read, recognises};
use crate::sim::{Level, tests::sketch::cuboid};

const TEXTURE: &str = "e1u1/floor 0 0 0 1 1 0 0 0";
const END_OF_WORLD: &str = "}\n{\n\"classname\" \"monster";

fn map_around(brush: &str) -> String {
    format!(
        "// entity 0\n{{\n\"classname\" \"worldspawn\"\n{brush}{END_OF_WORLD}_tank\"\n\"target\" \"a\"\n}}\n"
    )
}

fn textured(tail: &str) -> String {
    map_around(&cuboid([0; 3], [8; 3], tail))
}

fn level(text: &str) -> Level {
    assert!(recognises(text.as_bytes()), "{text}");
    read("a.map", text.as_bytes()).unwrap_or_else(|damage| panic!("{damage} in {text}"))
}

#[test]
fn comments_line_ends_and_odd_numbers_give_the_clean_map() {
    let clean = textured(TEXTURE);
    let matrix = cuboid([0; 3], [8; 3], "( ( 0.5 0 0 ) ( 0 -nan(ind) 0 ) ) e1u1/floor 0 0 0");
    let variants = [
        clean.replace('\n', "\r"),
        clean.replace('\n', "\r\n"),
        clean.replace("// entity 0", "; QuArK {"),
        clean.replace("// entity 0", "#entity \"0"),
        clean.replace("// entity 0", "/* { */ /**/"),
        clean.replace("\"target\" \"a\"", "\"target\" /* first */ \"a\" ; \"b\" \"c\""),
        clean.replace("\"target\" \"a\"", "\"target \" \"a \""),
        textured(&format!("{TEXTURE} ;TX1")),
        textured(&format!("{TEXTURE};TX1")),
        textured(&format!("{TEXTURE} 255 255 255")),
        textured("#floor 0 0 0 1 1 0 0 0"),
        textured("floor [ -nan(ind) nan 0 0 ] [ 0 -inf 0 0 ] 0 1 1 0 0 0"),
        textured("floor 0 -1.#IND00 0 1.#INF 1.#QNAN 0 0 0"),
        textured("floor 0 0 0 1,000000 1,000000 0 0 0"),
        map_around(&format!("{{ brushDef {} }}\n", matrix.trim_end())),
    ];
    for variant in variants {
        assert_eq!(level(&variant), level(&clean), "{variant}");
    }
}

#[test]
fn a_patch_is_left_out_with_a_note() {
    let patch = "{\npatchDef2\n{\n{pipe\n( 1 1 0 0 0 )\n(\n( ( 0 0 2 0 0 ) )\n)\n}\n}\n";
    let clean = textured(TEXTURE);
    let patched = level(&clean.replace(END_OF_WORLD, &format!("{patch}{END_OF_WORLD}")));
    assert_eq!(patched.geometry, level(&clean).geometry);
    let note = "Curved patches, which Quake 2 lacks, are left out: 1, the first at line 12.";
    assert_eq!(patched.notes, [note]);
}

#[test]
fn what_may_not_be_what_was_meant_gets_a_note() {
    assert_snapshot!(
        level(&textured("e1u1/bluwter 0 0 0 1 1 0 0 0")).notes[0],
        @"Brushes whose contents are written as 0 are solid, as in id's compiler, though their textures' names say otherwise: 1, the first at line 4."
    );
    assert_snapshot!(
        level("{ classname worldspawn origin 250,0,16 }").notes[0],
        @"Origins that are not three numbers with spaces between them are 0 0 0, here as in the game: 1, the first at line 1."
    );
    let entities = level("{ classname worldspawn _color #fff\n# a comment\n}");
    assert_eq!(entities.entities[0].text("_color").unwrap().as_str(), "#fff");
}

#[test]
fn what_is_refused_gets_its_real_cause() {
    let clean = textured(TEXTURE);
    let utf_16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases = [
        (format!("Version 2\n{clean}"), "line 1: a `Version` line"),
        (format!("\r\r/* {clean}"), "line 3: a comment is opened"),
        (clean.replace("\"target\"", "/* \"target\""), "line 15: a comment is opened"),
        (map_around("{ brushDef3 {"), "line 4: this brush is in the format of Doom 3"),
        (map_around("{ ( 0,5 0 0 )"), "line 4: `0,5` has a comma"),
        (textured("0 0 0 1 1 0 0 0"), "line 5: this face has no texture name"),
        (textured("0 0 0 1 1"), "line 5: this face has no texture name"),
        (textured("floor 0 0 0 1 1 -1"), "line 5: this face has one number after its scales"),
    ];
    let cases = cases.map(|(text, cause)| (text.into_bytes(), cause));
    for (bytes, cause) in cases.into_iter().chain([(utf_16, "line 1: it is UTF-16")]) {
        let error = read("a.map", &bytes).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}
