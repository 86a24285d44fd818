//! Hands libFuzzer the target that `FUZZ_TARGET` names, with its seeds in `FUZZ_CORPUS`.

#![no_main]

use std::{env, fs, path::PathBuf, sync::LazyLock};

use watchpost_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("the targets are {}", TARGETS.map(|target| target.name).join(", "));
        std::process::exit(2)
    })
});

fn write_seeds() {
    let seeds = (TARGET.seeds)();
    let corpus = PathBuf::from(env::var_os("FUZZ_CORPUS").expect("FUZZ_CORPUS names a folder"));
    fs::create_dir_all(&corpus).expect("the corpus can be made");
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| {
    let _accepted = (TARGET.run)(input);
});
