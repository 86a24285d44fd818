//! The mistakes that authors really make, and how briefly the doctor says so.

use std::{fs, path::Path};

use egui::{Key, Modifiers};
use serde_json::{Value, json};
use watchpost::cli::Status;
use watchpost_tests::{
    driver::Window,
    support::{copy_of_world, file_with, fixture, reference_data, rewrite, town, watchpost},
};

/// The findings above a note.
fn faults(path: &Path, options: &[&str]) -> Vec<Value> {
    let report = watchpost("doctor", path, &[&["--json"], options].concat()).json();
    report["findings"]
        .as_array()
        .expect("a list")
        .iter()
        .filter(|finding| finding["severity"] != "note")
        .cloned()
        .collect()
}

#[test]
fn each_mistake_is_one_finding_at_its_line_and_its_twin_has_none() {
    for (world, cause, line) in [
        ("trader-mobbed", "mobbed", 4),
        ("follows-for-ever", "follows-for-ever", 9),
        ("heirloom-given-away", "gift-sacrificed", 4),
        ("skill-as-spell", "undeclared-id", 3),
        ("raid-never-mustered", "group-never-spawned", 11),
        ("stairs-cut-off", "stairs-cut-off", 13),
        ("unleashed-for-good", "unleashed-for-good", 11),
        ("deaf-militia", "stands-by", 13),
    ] {
        let of =
            |suffix| faults(&fixture(&format!("mistakes/{world}{suffix}.lua")), &["--seeds=3"]);
        let found: Vec<_> = of("")
            .iter()
            .map(|fault| (fault["cause"].clone(), fault["origins"][0]["line"].clone()))
            .collect();
        assert_eq!(
            (found, of("-healthy")),
            (vec![(json!(cause), json!(line))], Vec::new()),
            "{world}"
        );
    }
}

#[test]
fn what_fails_for_the_hero_fails_a_build_and_comes_with_a_scenario_that_fails_too() {
    let root = copy_of_world(&town());
    let world = root.path().join("world");
    rewrite(
        &world.join("quest.lua"),
        "local _, _, _, _, _, name",
        "local name = item.weight.name --",
    );
    let found = faults(&world, &["--seeds=2", "--turns=1", "--only=fails-for-hero"]);
    assert_eq!(
        (found.len(), &found[0]["severity"], &found[0]["rate"]),
        (1, &json!("error"), &json!(1.0))
    );
    let scenario = file_with(found[0]["scenario"].as_str().unwrap());
    let test =
        |world: &Path| watchpost("test", world, &[scenario.to_str().unwrap(), "--seeds=1"]).status;
    assert_eq!([test(&world), test(&town())], [Status::Found, Status::Success]);
}

#[test]
fn undefined_constants_are_one_error_and_its_patch_gives_them_their_values() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("init.lua");
    fs::copy(fixture("drill.lua"), &script).unwrap();
    rewrite(
        &script,
        ":Register()",
        ":LearnSkill(SKT_HEALING, SKILL_MAX_LEVEL):LearnSkill(SKT_DODGE, 2):LearnSpell(SPELL_HEAL):Register()",
    );
    let errors =
        || faults(&script, &["--seed=1", "--only=undefined-constants,skill-learnt-twice"]).len();
    assert_eq!(errors(), 1);
    watchpost("doctor", &script, &["--seed=1", "--fix"]);
    let patched = fs::read_to_string(&script).unwrap();
    assert!(
        patched.contains("SKT_HEALING = XSkill.HEALING\nSPELL_HEAL = 4\n") && errors() == 0,
        "{patched}"
    );
}

#[test]
fn the_report_is_a_line_for_each_cause_until_detail_is_asked_for() {
    let report =
        |options: &[&str]| watchpost("doctor", town(), &[&["--seed=1"], options].concat()).out;
    insta::assert_snapshot!(report(&[]));
    assert!(report(&["--only=no-route"]).contains("fix:"));
}

#[test]
fn findings_are_narrowed_to_what_a_reload_brought_and_exported_as_markdown() {
    let folder = tempfile::tempdir().unwrap();
    let [script, page] = ["init.lua", "bug.md"].map(|name| folder.path().join(name));
    fs::copy(fixture("mistakes/common.lua"), folder.path().join("common.lua")).unwrap();
    fs::copy(fixture("mistakes/heirloom-given-away.lua"), &script).unwrap();
    let mut window = Window::open(folder.path());
    window.click("Findings").expect("sacrificed by its holder");
    rewrite(
        &script,
        "function InitWorld()",
        "function Greet(event) if event == LuaEvent.CHAT then error('hoarse') end end\nfunction InitWorld()",
    );
    rewrite(
        &script,
        "Guardian(\"widow\", \"widow\", 4, 2, 4, 3))",
        "Guardian(\"widow\", \"widow\", 4, 2, 4, 3)) SetEventHandler(FindCreature('COTTAGE', 'widow'), 'Greet')",
    );
    window.wait_for("fails when the hero comes").click("New");
    assert!(!window.shows("sacrificed by its holder"));
    window.click("Export the findings").write_to(&page, "Save");
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("```lua") && !page.contains("sacrifice"), "{page}");
    window
        .press(Modifiers::NONE, Key::F4)
        .click("Play the scenario that shows it")
        .expect("Step 1 cannot be done");
}

#[test]
#[ignore = "needs the game's saves in ../shared/data"]
fn a_save_with_its_scripts_has_a_roll_call_and_its_hero_comes_first() {
    let world = reference_data("avanor/clinic/world");
    let answer = watchpost(
        "inspect",
        reference_data("avanor/clinic-t0.svg.zst"),
        &["--json", "--world", world.to_str().unwrap()],
    )
    .json();
    let lines = answer["roll_call"].as_array().unwrap();
    assert!(
        lines.len() > 5 && lines.iter().all(|line| line["placed"] == line["remain"]),
        "{lines:#?}"
    );
    let found =
        faults(&reference_data("avanor/hero/saves/WAIT_MELEE.svg.zst"), &["--without-scripts"]);
    assert!(found[0]["cause"].as_str().unwrap().starts_with("hero-"), "{found:#?}");
}

#[test]
#[ignore = "needs the game's saves in ../shared/data"]
fn a_creature_that_is_moved_in_a_games_save_is_there_when_it_is_read_again() {
    let (save, folder) =
        (reference_data("avanor/valley-hero.svg.zst"), tempfile::tempdir().unwrap());
    let out = folder.path().join("moved.svg.zst");
    let others = |path: &Path| {
        let creatures =
            watchpost("inspect", path, &["--json"]).json()["creatures"].as_array().unwrap().clone();
        let brief = |creature: &Value| {
            (
                creature["guid"].as_u64(),
                creature["hp"].clone(),
                json!([creature["location"], creature["x"], creature["y"]]),
            )
        };
        let (hero, others): (Vec<_>, Vec<_>) =
            creatures.iter().partition(|creature| creature["ai"] == "hero");
        (brief(hero[0]).2, others.into_iter().map(brief).collect::<Vec<_>>())
    };
    let edited = watchpost(
        "edit",
        &save,
        &["--set=hero.at=AHKULAN_CASTLE:36,9", "--out", out.to_str().unwrap(), "--json"],
    )
    .json();
    assert_eq!(edited["left_out"], json!([]));
    assert_eq!(others(&out), (json!(["AHKULAN_CASTLE", 36, 9]), others(&save).1));
}
