//! The samples are what they are said to be, and their saves are up to date.

use std::fs;

use watchpost_avanor::{
    AvanorSimulation,
    sim::{AiFlags, World},
};
use watchpost_core::{
    explanation::{Log, Topic},
    game::Options,
    simulation::{Simulation, Turn},
};
use watchpost_games::{Avanor, open_as};
use watchpost_tests::{
    driver::Window,
    samples::RECIPES,
    support::{repository, watchpost},
};

fn build(sample: &str) -> AvanorSimulation {
    let opened =
        open_as::<Avanor>(&repository().join("sample-saves").join(sample), &Options::default());
    opened.expect("it opens").game
}

#[test]
fn the_saves_are_what_their_sources_give() {
    let folder = tempfile::tempdir().unwrap();
    for recipe in RECIPES {
        let fresh = folder.path().join("fresh.wpsave");
        recipe.make(&fresh);
        // The packed bytes may differ between versions of zstd, so the contents are compared.
        let contents = |path: &_| {
            let sources =
                open_as::<Avanor>(path, &Options::default()).ok().map(|opened| opened.game);
            let hash = watchpost("step", path, &["--turns", "50"]).out;
            (sources.map(|run| run.script_state().unwrap().sources.files.clone()), hash)
        };
        let [kept, built_in] = recipe.destinations();
        assert!(contents(&kept) == contents(&fresh), "run `cargo samples`");
        assert!(fs::read(kept).unwrap() == fs::read(built_in).unwrap(), "run `cargo samples`");
    }
}

#[test]
fn a_first_start_shows_a_stuck_guard_and_an_empty_window_offers_the_samples() {
    let mut window = Window::open_with(None, Options::default());
    window.expect("toll keeper").expect("3 stuck").expect("Decision");
    window.press(egui::Modifiers::NONE, egui::Key::Home).expect_turn(0);
    window.press(egui::Modifiers::COMMAND, egui::Key::W).click("Outpost").expect("monster_soldier");
}

fn flags_in(world: &World) -> AiFlags {
    world.living().map(|it| it.mind.flags).collect()
}

#[test]
fn each_sample_has_every_flag_and_runs_without_a_complaint() {
    for sample in ["showcase", "tour"] {
        let (mut run, mut log) = (build(sample), Log::default());
        run.run_to(Turn(if sample == "tour" { 0 } else { 66 }), &mut log);
        assert_eq!(flags_in(run.world()), AiFlags::all());
        run.run_to(Turn(400), &mut log);
        assert_eq!((log.events, run.script_state().unwrap().notes()), (Vec::new(), Vec::new()));
    }
}

#[test]
fn the_showcase_has_fights_healing_and_three_guards_who_stop_before_it_opens() {
    let (mut run, mut log) = (build("showcase"), Log::default().with_events());
    run.run_to(Turn(400), &mut log);
    assert!(log.events.iter().any(|event| event.topic == Topic::Death));
    assert!(log.events.iter().any(|event| event.text.to_string().starts_with("healer")
        && event.text.to_string().contains("cure")));
    let still =
        run.world().living().filter(|it| it.nature.look.glyph == 'G' && it.last_moved < Turn(66));
    assert_eq!(
        still.map(|it| it.nature.name.as_str()).collect::<Vec<_>>(),
        ["toll keeper", "lookout", "bank guard"]
    );
}

#[test]
fn in_the_tour_a_flag_is_all_that_parts_two_twins() {
    let mut run = build("tour");
    let start = run.world().clone();
    run.run_to(Turn(30), &mut Log::default());
    let changed = |name: String| {
        let now = run.world().living().find(|it| it.nature.name.as_str() == name).unwrap();
        (now.place, &now.gear) != (start[now.id].place, &start[now.id].gear)
    };
    let left = |name: String| {
        let now = run.world().living().find(|it| it.nature.name.as_str() == name).unwrap();
        now.place.location != start[now.id].place.location
    };
    for flag in
        ["ALLOW_PICK_UP", "ALLOW_WEAR_ITEM", "PROTECT_AREA", "RANDOM_MOVE", "EXECUTE_SCRIPT"]
    {
        assert!(changed(format!("with {flag}")) && !changed(format!("without {flag}")), "{flag}");
    }
    for flag in ["ALLOW_MOVE_WAY_UP", "ALLOW_MOVE_WAY_DOWN", "ALLOW_MOVE_OUT", "FIND_WAY"] {
        assert!(left(format!("with {flag}")) && !left(format!("without {flag}")), "{flag}");
    }
    assert!(!changed("with PEACEFUL".into()) && changed("without PEACEFUL".into()));
    assert!(!changed("with EXPLORER_MOVE".into()));
}
