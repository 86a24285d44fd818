//! The engine's stable API, as another program uses it.

use serde_json::json;
use watchpost_engine::{Edit, Experiment, OpenOptions, Position, Post, World};
use watchpost_tests::support::{DRILL, file_with, outpost, repository, watchpost};

#[test]
fn a_seeded_run_reaches_the_state_that_the_command_does() {
    for path in [DRILL.into(), outpost()] {
        let hash_with = |seed| {
            let mut world = OpenOptions::new().seed(seed).open(&path).unwrap();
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

#[test]
fn why_gives_the_ladder_that_the_command_does() {
    for path in [repository().join("sample-saves/showcase"), outpost()] {
        let mut world = World::open(&path).unwrap();
        world.step(50);
        let printed = watchpost("why", &path, &["--turns", "50", "--json"]).json();
        let ours =
            world.creatures().into_iter().filter_map(|one| Some((one.id, world.why(one.id)?)));
        let ours: Vec<_> = ours.collect();
        assert!(ours.len() > 5);
        for (id, tests) in ours {
            let decisions = printed["decisions"].as_array().unwrap();
            let decision = decisions.iter().find(|decision| decision["guid"] == id.0).unwrap();
            let ladder = decision["ladder"].as_array().unwrap().iter();
            let reasons: Vec<_> = ladder.map(|line| line["reason"].as_str().unwrap()).collect();
            assert_eq!(reasons, tests.iter().map(|test| &test.reason).collect::<Vec<_>>());
        }
    }
}

#[test]
fn positions_and_figures_are_those_that_inspect_prints() {
    let world = World::open(DRILL).unwrap();
    let printed = &watchpost("inspect", DRILL, &["--json"]).json()["creatures"][0];
    let creature = &world.creatures()[0];
    let figures = world.figures(creature.id).unwrap();
    let figure = |name| figures.iter().find(|figure| figure.name == name).unwrap().value;
    let post = creature.post.as_ref().unwrap();
    assert_eq!(
        json!([
            creature.location,
            creature.position.x,
            post.x + post.width,
            figure("DV"),
            figure("Toughness")
        ]),
        json!([
            printed["location"],
            printed["x"],
            printed["guard"]["right"],
            printed["dv"],
            printed["stats"][2]
        ])
    );
}

#[test]
fn edits_are_saved_and_a_refused_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("edited.wpsave");
    for (path, flag) in [(DRILL.into(), "NO_SWAP"), (outpost(), "STAND_GROUND")] {
        let mut world = World::open(path).unwrap();
        let before = world.creatures().remove(0);
        let (id, position) = (before.id, Position { x: before.position.x + 1, ..before.position });
        for edit in [Edit::Hp(id, 3), Edit::SetFlag(id, flag.into()), Edit::Move(id, position)] {
            world.edit(&edit).unwrap();
        }
        let nowhere = Post { location: "NOWHERE".into(), x: 1, y: 1, width: 2, height: 2 };
        assert!(world.edit(&Edit::Post(id, nowhere)).is_err());
        world.save(&out).unwrap();
        let after = World::open(&out).unwrap().creatures().remove(0);
        assert_eq!((after.hp, after.position, after.post), (3, position, before.post));
        assert!(after.flags.contains(&flag));
    }
    let script = file_with("function InitWorld() end");
    assert!(
        World::open(DRILL).unwrap().save(&script).unwrap_err().to_string().contains("Lua script")
    );
}

#[test]
fn each_game_takes_its_own_rules_alone() {
    let rules = |name: &str, path: &std::path::Path| {
        OpenOptions::new().rules(name).open(path).ok().map(|world| world.rules())
    };
    assert_eq!(rules("v137,explore", DRILL.as_ref()).as_deref(), Some("v137,explore"));
    assert_eq!(rules("page", &outpost()).as_deref(), Some("page"));
    assert_eq!([rules("page", DRILL.as_ref()), rules("v85", &outpost())], [None, None]);
}

#[test]
fn an_experiment_gives_the_commands_figures_and_its_runs_come_back() {
    let path = repository().join("sample-saves/showcase");
    let world = World::open(&path).unwrap();
    let duel = Experiment::duel("guard", "2*raider").seeds(40);
    let results = world.experiment(&duel).unwrap();
    let hp_left = results.variants[0].sides[0].hp_left;
    let options = ["--duel", "guard", "2*raider", "--seeds", "40", "--json"];
    let printed = watchpost("experiment", &path, &options).json();
    let mean = printed["variants"][0]["sides"][0]["hp_left"]["mean"].as_f64().unwrap();
    assert!((mean - hp_left.mean).abs() < 1e-9);
    let best = world.replay(&duel, 0, hp_left.examples[2]).unwrap().creatures();
    assert!(best.len() == 1 && best[0].template == "guard" && best[0].hp as f64 > hp_left.high);
}

#[test]
fn running_the_scripts_of_a_save_up_to_its_present_can_be_cancelled() {
    use watchpost_core::{
        game::{Options, Problem},
        progress::Progress,
    };
    use watchpost_games::open;

    let save = watchpost_tests::support::repository().join("sample-saves/showcase.wpsave");
    let [whole, cancelled] = [Progress::default(), Progress::default()];
    assert!(open(&save, &Options::default(), &whole).is_ok());
    cancelled.cancel();
    let error = open(&save, &Options::default(), &cancelled).err().unwrap();
    assert!(matches!(error.problem, Problem::Cancelled(_)));
    assert!(cancelled.counts().0 < whole.counts().0);
}
