//! A Watchpost save, behind its checksum: the input is a version number and the unpacked records.

use watchpost_core::{
    game::Options,
    progress::Progress,
    timeline::Timeline,
    wpsave::{self, SavedHistory, Storable},
};
use watchpost_games::{open_wpsave, with_game};
use xxhash_rust::xxh3::xxh3_64;

use crate::exercise;

const MAGIC: &[u8] = b"WPSAVE\r\n";
const HEADER_BYTES: usize = 28;

/// Saves of both games in version 1, and the same as they are written today.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let old = ["drill", "outpost"].map(|name| {
        let path = format!("{}/../fixtures/version-1/{name}.wpsave", env!("CARGO_MANIFEST_DIR"));
        std::fs::read(path).expect("it is in the repository")
    });
    let saved_again = |file: &Vec<u8>| {
        let document =
            open_wpsave(file, &Options::default(), &Progress::default()).expect("it opens");
        with_game!(document, opened => saved(opened.game, &opened.history))
    };
    let files = old.iter().cloned().chain(old.iter().flat_map(saved_again));
    files.map(|file| unpacked(&file)).collect()
}

/// The present alone, and with its history.
fn saved(present: impl Storable, history: &SavedHistory) -> [Vec<u8>; 2] {
    let progress = Progress::default();
    let alone = wpsave::to_bytes(&present).expect("it saves");
    let timeline = Timeline::reopen(present, history, &mut Vec::new(), &progress);
    [alone, timeline.archive().into_bytes(&progress).expect("it saves")]
}

fn unpacked(file: &[u8]) -> Vec<u8> {
    [vec![file[MAGIC.len()]], zstd::decode_all(&file[HEADER_BYTES..]).expect("a sound body")]
        .concat()
}

fn packed(version: u8, records: &[u8]) -> Vec<u8> {
    let body = zstd::bulk::compress(records, -5).expect("any bytes compress");
    let [length, checksum] = [body.len() as u64, xxh3_64(&body)].map(u64::to_le_bytes);
    [MAGIC, &u32::from(version).to_le_bytes(), &length, &checksum, &body].concat()
}

pub(crate) fn run(input: &[u8]) -> bool {
    let Some((&version, records)) = input.split_first() else { return false };
    let Ok(document) =
        open_wpsave(&packed(version, records), &Options::default(), &Progress::default())
    else {
        return false;
    };
    with_game!(document, opened => resume(opened.game, &opened.history));
    true
}

fn resume(mut present: impl Storable, history: &SavedHistory) {
    history.experiment();
    Timeline::reopen(present.fork(), history, &mut Vec::new(), &Progress::default());
    exercise(&mut present);
}
