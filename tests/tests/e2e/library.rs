//! The engine's stable API, as another program uses it.

use watchpost_engine::World;
use watchpost_tests::support::{DRILL, file_with, outpost, watchpost};

#[test]
fn a_seeded_run_reaches_the_state_that_the_command_does() {
    for path in [DRILL.into(), outpost()] {
        let hash_with = |seed| {
            let mut world = World::open_seeded(&path, seed).unwrap();
            world.step(40);
            world.state_hash().to_string()
        };
        let printed = watchpost("step", &path, &["--turns", "40", "--seed", "7", "--json"]).json();
        assert_eq!(printed["state_hash"], hash_with(7));
        assert_ne!(hash_with(7), hash_with(8));
    }
}

#[test]
fn a_folder_with_one_level_opens_as_that_level() {
    let [level, folder] =
        [&outpost(), outpost().parent().unwrap()].map(|path| World::open(path).unwrap());
    assert_eq!(level.state_hash(), folder.state_hash());
}

#[test]
fn an_error_names_the_file() {
    let file = file_with([0xff, 0, 1, 2]);
    let error = World::open(&file).unwrap_err().to_string();
    assert!(error.contains(&*file.to_string_lossy()), "{error}");
}
