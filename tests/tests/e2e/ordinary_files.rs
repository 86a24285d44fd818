//! Folders, links and packings as people really have them, and destinations that cannot be written.

use std::{
    fs,
    io::Write as _,
    path::{Path, PathBuf},
};

use watchpost::cli::Status;
use watchpost_tests::{
    support::{DRILL, Output, file_with, outpost, watchpost},
    test_save::{YARD, save_text},
};

const ENTITIES: &[u8] = b"{ classname worldspawn } { classname monster_tank }";
const MAC_TWIN: &[u8] = b"\0\x05\x16\x07\0\x02\0\0Mac OS X        ";

fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().expect("it is in the folder")).expect("room for a folder");
        fs::write(path, contents).expect("room for a small file");
    }
    folder
}

#[track_caller]
fn state_hash(path: impl AsRef<Path>) -> serde_json::Value {
    watchpost("step", path.as_ref(), &["--turns", "2", "--json"]).json()["state_hash"].take()
}

fn text(path: &Path) -> &str {
    path.to_str().expect("a UTF-8 path")
}

#[track_caller]
fn assert_refused(output: &Output, cause: &str) {
    assert_eq!(output.status, Status::BadInput, "{}", output.out);
    assert!(output.err.contains(cause), "{}", output.err);
}

#[test]
fn a_folder_with_two_maps_names_them() {
    let folder = folder_with(&[("b.map", ENTITIES), ("a.MAP", ENTITIES), ("a.bsp", b"IBSP")]);
    assert_refused(
        &watchpost("inspect", folder.path(), &[]),
        "2 levels; open one of them: a.MAP, b.map",
    );
}

#[test]
fn a_folder_with_one_entity_file_opens_it() {
    let folder = folder_with(&[("base1.ent", ENTITIES)]);
    assert_eq!(state_hash(&folder), state_hash(folder.path().join("base1.ent")));
}

#[test]
fn a_macos_twin_is_no_second_map() {
    let folder = folder_with(&[("a.map", ENTITIES), ("._a.map", MAC_TWIN)]);
    assert_eq!(state_hash(&folder), state_hash(folder.path().join("a.map")));
    assert_refused(&watchpost("inspect", folder.path().join("._a.map"), &[]), "macOS");
}

#[test]
fn a_fix_keeps_a_map_s_bare_cr_line_ends() {
    let clean = fs::read_to_string(outpost()).unwrap();
    let folder = folder_with(&[
        ("a.map", clean.as_bytes()),
        ("b.map", clean.replace('\n', "\r").as_bytes()),
    ]);
    let [fixed, fixed_cr] = ["a.map", "b.map"].map(|name| {
        let map = folder.path().join(name);
        watchpost("doctor", &map, &["--fix", "--seeds", "1"]);
        fs::read_to_string(map).unwrap()
    });
    assert!(fixed != clean && fixed_cr == fixed.replace('\n', "\r"));
}

#[test]
fn a_save_packed_with_a_long_window_opens() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(save_text(YARD).as_bytes()).unwrap();
    let mut packed = encoder.finish().unwrap();
    // The frame's sixth byte states its window, here as `zstd --long=30` does when it reads a pipe.
    packed[5] = (30 - 10) << 3;
    assert!(zstd::decode_all(&*packed).is_err());
    assert_eq!(state_hash(file_with(packed)), state_hash(file_with(save_text(YARD))));
}

#[test]
fn a_world_option_is_never_passed_over_in_silence() {
    let save = file_with(save_text(YARD));
    for input in [PathBuf::from(DRILL), outpost(), save.to_path_buf()] {
        assert_refused(
            &watchpost("inspect", input, &["--world", "nope"]),
            "--world nope: there is no such",
        );
    }
    let output = watchpost("step", DRILL, &["--turns", "1", "--world", DRILL]);
    assert!(output.out.contains("is not used"), "{}", output.out);
}

#[test]
fn an_unwritable_destination_is_refused_before_the_input_is_opened() {
    let folder = folder_with(&[]);
    let in_no_folder = folder.path().join("missing/out.wpsave");
    for (out, cause) in [(&*in_no_folder, "there is no folder"), (folder.path(), "it is a folder")]
    {
        for (command, options) in [("step", &["--turns", "1", "--force"][..]), ("edit", &[])] {
            let output =
                watchpost(command, "no such world", &[options, &["--out", text(out)]].concat());
            assert_refused(&output, cause);
        }
    }
}

#[test]
fn the_next_write_clears_away_an_interrupted_one() {
    let folder = folder_with(&[(".watchpost-a1B2c3.part", b"WPSA"), (".watchpost-notes", b"mine")]);
    watchpost("step", DRILL, &["--turns", "1", "--out", text(&folder.path().join("out.wpsave"))]);
    let mut left: Vec<_> =
        folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, [".watchpost-notes", "out.wpsave"]);
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    const LOADER: &[u8] = b"dofile('./world/parts/drill.lua')";

    /// The hash covers the names of scripts, so the twin has the same layout.
    fn hash_without_links() -> serde_json::Value {
        let drill = fs::read(DRILL).expect("a fixture");
        state_hash(folder_with(&[("world/init.lua", LOADER), ("world/parts/drill.lua", &drill)]))
    }

    #[test]
    fn a_script_in_a_linked_world_opens_that_world() {
        let drill = fs::read(DRILL).unwrap();
        let root = folder_with(&[
            ("content/init.lua", LOADER),
            ("content/parts/drill.lua", &drill),
            ("content/parts/other.lua", b"return"),
        ]);
        symlink("content", root.path().join("world")).unwrap();
        for path in ["", "world", "world/parts/other.lua"] {
            assert_eq!(state_hash(root.path().join(path)), hash_without_links(), "{path}");
        }
    }

    #[test]
    fn a_linked_init_is_read_with_what_lies_beside_the_link() {
        let drill = fs::read(DRILL).unwrap();
        let root = folder_with(&[("common/start.lua", LOADER), ("world/parts/drill.lua", &drill)]);
        symlink("../common/start.lua", root.path().join("world/init.lua")).unwrap();
        for path in ["world", "world/init.lua", "world/parts/drill.lua"] {
            assert_eq!(state_hash(root.path().join(path)), hash_without_links(), "{path}");
        }
    }

    #[test]
    fn a_dangling_link_is_written_through_and_a_loop_is_refused() {
        let root = folder_with(&[("saves/other", b"")]);
        let [link, ring] = ["latest.wpsave", "ring.wpsave"].map(|name| root.path().join(name));
        symlink("saves/1.wpsave", &link).unwrap();
        symlink("ring.wpsave", &ring).unwrap();
        let step_to = |out| watchpost("step", DRILL, &["--turns", "1", "--out", text(out)]);
        assert_eq!(step_to(&link).status, Status::Success);
        assert!(link.is_symlink() && root.path().join("saves/1.wpsave").is_file());
        assert_refused(&step_to(&ring), "symbolic links");
    }
}
