//! The text of one of Avanor's saves.

use watchpost_avanor::{
    AvanorSimulation,
    save::{
        GameSave, RawTree, SaveBytes,
        test_save::{FARM, YARD, later_save_text, save_text},
    },
};

use crate::exercise;

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let texts = [save_text(YARD), later_save_text(136, FARM, &[]), later_save_text(137, FARM, &[])];
    // White space would only soak up changes.
    texts.map(|text| text.lines().map(str::trim).collect::<String>().into_bytes()).into()
}

pub(crate) fn run(input: &[u8]) -> bool {
    let bytes = SaveBytes::new(input.to_vec());
    let raw = RawTree::read(&bytes);
    for node in raw.children(RawTree::ROOT) {
        raw.summary(node);
    }
    let save = bytes.version().and_then(|version| GameSave::read(bytes, version.rules(), 1, None));
    save.map(|save| exercise(&mut AvanorSimulation::new(save.world))).is_ok()
}
