//! What the end-to-end tests share.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use tempfile::TempPath;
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
    std::fs::write(&path, contents).expect("room for a small file");
    path
}
