//! Small levels that need a player, each with a model-labelled right finding, and files as mappers have them.

use std::{
    fs,
    io::{Cursor, Write as _},
    path::{Path, PathBuf},
};

use serde_json::Value;
use watchpost_core::{
    findings::{Diagnosable as _, Severity},
    game::{Game as _, Options, Problem},
    progress::Progress,
    simulation::ActorId,
};
use watchpost_quake::sim::{World, space::Vec3};
use zip::{ZipWriter, write::SimpleFileOptions};

/// The cause for each faulty case. Its severity is the first word of the case's right finding.
const CAUSES: [(&str, &str); 24] = [
    ("trigger-in-sealed-room", "never-spawned"),
    ("killtarget-living-monster", "removed-uncounted"),
    ("dormant-trigger", "never-spawned"),
    ("misspelt-key-on-spawn", "never-spawned"),
    ("broken-relay-chain", "never-spawned"),
    ("counter-short-on-easy", "counter-short"),
    ("door-trigger-not-on-hard", "shut-in"),
    ("buried-under-floor", "in-solid"),
    ("buried-flyer", "out-of-reach"),
    ("spawner-in-floor", "in-solid"),
    ("spawn-in-hurt", "dies-on-appearing"),
    ("too-big-for-exit", "cannot-leave"),
    ("combat-point-out-of-reach", "combat-point-unreachable"),
    ("patrol-target-also-door", "mixed-target"),
    ("tutorial-boss3-class", "misspelt-class"),
    ("train-starts-on-monster", "in-solid"),
    ("detail-wall", "blocked"),
    ("detail-fence", "blocked"),
    ("layer-and-group", "blocked"),
    ("rerelease-scale", "blocked"),
    ("fix-through-ceiling", "in-solid"),
    ("fix-through-wall", "in-solid"),
    ("monster-outside-the-hull", "outside-level"),
    ("fish-out-of-water", "dies"),
];

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

fn open_bytes(path: &Path, bytes: Vec<u8>, options: &Options) -> Result<World, Problem> {
    World::open(path, Some(bytes), options).map(|opened| opened.game)
}

fn open(name: &str, options: &Options) -> Result<World, Problem> {
    open_bytes(&fixture(name), fs::read(fixture(name)).expect("a fixture"), options)
}

#[test]
fn every_case_has_its_right_finding_and_every_twin_is_quiet() {
    let answers = fs::read_to_string(fixture("cases/answers.jsonl")).unwrap();
    assert_eq!(answers.lines().count(), 47);
    for line in answers.lines() {
        let answer: Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| answer[key].as_str().unwrap();
        let options = Options {
            rules: Some(text("rules").to_owned()),
            skill: serde_json::from_value(answer["skill"].clone()).unwrap(),
            ..Options::default()
        };
        let world = open(&format!("cases/{}", text("file")), &options).unwrap();
        let findings = world.examine(World::USUAL_TURNS, &Progress::default()).unwrap().findings;
        let Some((_, cause)) =
            CAUSES.iter().find(|(case, _)| text("file") == format!("{case}.map"))
        else {
            assert!(text("file").ends_with(".ok.map"), "{line}");
            assert!(findings.iter().all(|it| it.severity == Severity::Note), "{findings:?}");
            continue;
        };
        let is_right = |it: &&watchpost_core::findings::Finding<_>| {
            it.cause.key == *cause && text("right_finding").starts_with(it.severity.name())
        };
        let named: Vec<_> =
            findings.iter().filter(is_right).map(|it| it.actor_id().unwrap().0).collect();
        assert_eq!(Value::from(named), answer["entities"], "{}", text("file"));
    }
}

#[test]
fn the_edition_is_told_by_a_class_a_key_a_spawnflag_or_the_header() {
    for (case, edition) in [
        ("rerelease-classes.ok", "rerelease"),
        ("rerelease-healthtarget.ok", "rerelease"),
        ("rerelease-scale", "rerelease"),
        ("rerelease-corpse.ok", "rerelease"),
        ("packs-flyers-and-turret.ok", "packs"),
        ("dormant-trigger", "retail"),
    ] {
        assert_eq!(
            open(&format!("cases/{case}.map"), &Options::default()).unwrap().rules(),
            edition
        );
    }
    let plain = fs::read_to_string(fixture("cases/dormant-trigger.map")).unwrap();
    let headed = plain.replace("// Game: Quake 2", "// Game: Quake 2 RE").into_bytes();
    assert_eq!(
        open_bytes(Path::new("a.map"), headed, &Options::default()).unwrap().rules(),
        "rerelease"
    );
}

#[test]
fn an_entity_file_is_read_as_the_game_reads_it() {
    for (file, line) in [("escaped-quote", 11), ("hash-comment", 1)] {
        let problem = open(&format!("entities/{file}.ent"), &Options::default()).unwrap_err();
        assert_eq!(problem.origin().map(|origin| origin.line), Some(line));
    }
    let world = open("entities/short-origin.ent", &Options::default()).unwrap();
    assert_eq!([2, 3].map(|id| world.scene().origin(ActorId(id))), [Vec3::ZERO; 2]);
    assert_eq!(world.scene().entity(ActorId(4)).yaw(), world.scene().entity(ActorId(1)).yaw());

    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("cases/dormant-trigger.map"), folder.path().join("a.map")).unwrap();
    for (size, monsters) in [(0x3_FFFF, 0), (0x4_0000, 1)] {
        let mut text = br#"{ "classname" "worldspawn" }"#.to_vec();
        text.resize(size, b' ');
        let world = open_bytes(&folder.path().join("a.ent"), text, &Options::default()).unwrap();
        assert_eq!(world.monsters().count(), monsters);
    }
}

fn pak(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let number = |value: usize| u32::try_from(value).expect("a small file").to_le_bytes();
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        directory.extend(format!("{name:\0<56}").bytes());
        directory.extend([number(12 + data.len()), number(bytes.len())].concat());
        data.extend(bytes);
    }
    [&b"PACK"[..], &number(12 + data.len()), &number(directory.len()), &data, &directory].concat()
}

fn pk3(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).expect("a name");
        zip.write_all(bytes).expect("room");
    }
    zip.finish().expect("an archive").into_inner()
}

#[test]
fn a_level_is_chosen_from_an_archive_and_a_damaged_archive_is_refused() {
    let case = |name| fs::read(fixture(&format!("cases/{name}.map"))).unwrap();
    let files =
        [("maps/one.map", case("dormant-trigger")), ("maps/two.map", case("buried-under-floor"))];
    for (name, pack) in [("a.pak", pak as fn(&[(&str, Vec<u8>)]) -> Vec<u8>), ("a.pk3", pk3)] {
        let open = |bytes: &[u8], level: Option<&str>| {
            let options = Options { level: level.map(str::to_owned), ..Options::default() };
            open_bytes(Path::new(name), bytes.to_vec(), &options)
        };
        let both = pack(&files);
        assert!(matches!(open(&both, None), Err(Problem::SeveralInArchive(all)) if all.len() == 2));
        for wanted in ["two", "TWO.map", "maps/two.map"] {
            let world = open(&both, Some(wanted)).unwrap();
            assert_eq!(world.monsters().count(), 2);
            assert!(world.scene().source.is_none(), "nothing can patch it");
        }
        assert_eq!(open(&pack(&files[..1]), None).unwrap().monsters().count(), 1);
        assert!(open(&both, Some("three")).is_err());
        assert!((4..both.len()).step_by(97).all(|cut| open(&both[..cut], Some("two")).is_err()));
    }
}
