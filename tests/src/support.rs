//! What the end-to-end tests share.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use tempfile::{TempDir, TempPath};
use watchpost::cli::{self, Console, Status};

/// A small world of one script, with timers, a hook and a Lua variable.
pub const DRILL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/drill.lua");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is a workspace member")
}

/// A path under `tests/fixtures`.
pub fn fixture(relative: &str) -> PathBuf {
    repository().join("tests/fixtures").join(relative)
}

pub fn tidewater() -> PathBuf {
    fixture("tidewater")
}

pub fn outpost() -> PathBuf {
    repository().join("sample-saves/outpost/outpost.map")
}

/// A path under `../shared/data`, where the real games' files are kept outside the repository.
/// This is for a benchmark, which can do without them. A test calls [`reference_data`].
pub fn shared_data(relative: &str) -> Option<PathBuf> {
    let path = repository().join("../shared/data").join(relative);
    path.exists().then_some(path)
}

/// A path under `../shared/data`. The test fails if it is absent, so mark that test `#[ignore]`.
#[track_caller]
pub fn reference_data(relative: &str) -> PathBuf {
    let Some(path) = shared_data(relative) else { panic!("there is no ../shared/data/{relative}") };
    path
}

/// What one run of the command line printed.
pub struct Output {
    pub status: Status,
    pub out: String,
    pub err: String,
}

impl Output {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}", self.err))
    }
}

/// Runs `watchpost COMMAND PATH OPTIONS…`.
pub fn watchpost(command: &str, path: impl AsRef<OsStr>, options: &[&str]) -> Output {
    let start = ["watchpost".as_ref(), command.as_ref(), path.as_ref()];
    let mut out = Vec::new();
    let mut err = Vec::new();
    let args = start.into_iter().chain(options.iter().map(OsStr::new));
    let status = cli::run(args, &mut Console::new(&mut out, &mut err));
    let [out, err] = [out, err].map(|bytes| String::from_utf8(bytes).expect("output is UTF-8"));
    Output { status, out, err }
}

/// Makes a file that is removed when it is dropped. Its name says nothing of what it holds.
pub fn file_with(contents: impl AsRef<[u8]>) -> TempPath {
    let file = tempfile::Builder::new().prefix("é ").suffix(".DAT").tempfile();
    let path = file.expect("a temporary file").into_temp_path();
    fs::write(&path, contents).expect("room for a small file");
    path
}

/// The world folder of the sample town, which has a quest.
pub fn town() -> PathBuf {
    repository().join("sample-saves/showcase/world")
}

/// Copies a world's scripts into `world/` in a new temporary folder.
pub fn copy_of_world(world: &Path) -> TempDir {
    let root = tempfile::tempdir().expect("a temporary folder");
    fs::create_dir(root.path().join("world")).expect("room for a folder");
    for entry in fs::read_dir(world).expect("a world").flatten() {
        fs::copy(entry.path(), root.path().join("world").join(entry.file_name()))
            .expect("a script");
    }
    root
}

/// Replaces text that a file must have.
#[track_caller]
pub fn rewrite(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).expect("a file");
    assert!(text.contains(old), "{} has no {old:?}", file.display());
    fs::write(file, text.replace(old, new)).expect("room for it");
}

/// Tests a scenario, given by what is between its braces. Returns the message of each failure.
#[track_caller]
pub fn failures_of(world: impl AsRef<OsStr>, fields: &str, options: &[&str]) -> Vec<String> {
    let scenario = file_with(format!("return {{ {fields} }}"));
    let own = [scenario.to_str().expect("UTF-8"), "--json"];
    let answer = watchpost("test", world, &[&own, options].concat()).json();
    let failures = answer["scenarios"][0]["failures"].as_array().expect("a list");
    failures.iter().map(|failure| failure["message"].as_str().expect("text").to_owned()).collect()
}

/// One of the small Quake 2 levels that need a player.
pub fn quake_case(name: &str) -> PathBuf {
    repository().join(format!("engine/quake/tests/fixtures/cases/{name}.map"))
}
