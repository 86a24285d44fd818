//! Events, the dead, the time axis and Diff, in the real app and on the command line.

use std::path::PathBuf;

use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use serde_json::{Value, json};
use watchpost::cli::Status;
use watchpost_tests::{
    driver::Window,
    support::{DRILL, file_with, outpost, reference_data, repository, watchpost},
};

/// One fight to a location.
fn arena() -> PathBuf {
    repository().join("engine/avanor/fixtures/arena/world")
}

fn events(options: &[&str]) -> Vec<Value> {
    let output = watchpost("events", arena(), &[&["--turns", "100", "--json"], options].concat());
    output.json()["events"].as_array().expect("a list").clone()
}

#[test]
fn the_events_command_filters_and_counts() {
    let all = events(&[]);
    let having = |key: &str, value: &Value| {
        all.iter().filter(|event| event[key] == *value).cloned().collect::<Vec<_>>()
    };
    for kind in ["flee", "cast", "shoot", "death"] {
        let expected = having("kind", &json!(kind));
        assert!(!expected.is_empty(), "{kind}");
        assert_eq!(events(&["--kind", kind]), expected);
    }
    let shot = &having("kind", &json!("shoot"))[0];
    assert_eq!(shot.as_object().unwrap().len(), 5);
    assert!(
        shot["turn"].is_u64()
            && shot["guid"].is_u64()
            && shot["text"].as_str().unwrap().contains("bowman")
    );
    assert_eq!(events(&["--location", "archer"]), having("location", &json!("ARCHER")));
    assert_eq!(events(&["--creature", "bowman", "--kind", "shoot"])[0], *shot);
    assert!(events(&["--search", "HEDGE_mage"]).iter().all(|event| event["location"] == "CASTER"));

    let counts = watchpost("events", arena(), &["--turns", "100", "--count", "kind", "--csv"]).out;
    assert!(
        counts.contains(&format!("kind,death,{}\r\n", having("kind", &json!("death")).len())),
        "{counts}"
    );
    for filter in ["--location=MOON", "--creature=dragon"] {
        let nobody = watchpost("events", arena(), &["--turns", "5", filter]);
        assert_eq!(nobody.status, Status::Success);
        assert!(
            nobody.out.starts_with("turn  kind  location  guid  text\nnone\n"),
            "{}",
            nobody.out
        );
    }
    let quake = watchpost("events", outpost(), &["--turns", "200", "--json"]).json();
    assert!(quake["events"][0]["guid"].is_u64(), "{quake}");
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn no_line_repeats_at_every_blow_of_a_real_brawl() {
    let output = watchpost(
        "events",
        reference_data("avanor/arena/seed1-t0.svg.zst"),
        &["--turns", "60", "--without-scripts", "--json"],
    )
    .json();
    let of_kind = |kind: &str| {
        output["events"].as_array().unwrap().iter().filter(|event| event["kind"] == kind).count()
    };
    assert!(
        of_kind("combat") > 5 * of_kind("mind"),
        "{} and {}",
        of_kind("combat"),
        of_kind("mind")
    );
}

#[test]
fn the_panel_has_every_event_after_a_jump_and_lists_the_dead() {
    let all = events(&[]);
    let deaths = events(&["--kind", "death"]);
    let mut window = Window::open(arena());
    window
        .click("Step many turns")
        .press(Modifiers::NONE, Key::Home)
        .press(Modifiers::NONE, Key::End);
    window
        .click("Events")
        .expect(&format!("Log {}", all.len()))
        .expect(&format!("death {}", deaths.len()));
    window.click("Counts").expect("By location").click("Location of events").click("in ARCHER");
    let here = events(&["--location", "ARCHER"]);
    let out = file_with("");
    window.click(&format!("Log {}", here.len())).click("Export these").write_to(&out, "Replace");
    let printed =
        watchpost("events", arena(), &["--turns", "100", "--location", "ARCHER", "--csv"]).out;
    assert_eq!(std::fs::read_to_string(&out).unwrap(), printed);

    let death = here.iter().find(|event| event["kind"] == "death").unwrap();
    window
        .click("The dead 1")
        .expect("killer")
        .expect("bowman #")
        .expect("charger #")
        .expect("ARCHER (");
    window
        .0
        .get_all_by_label(&death["turn"].to_string())
        .find(|node| node.accesskit_node().role() == egui::Role::Link)
        .unwrap()
        .click();
    window
        .settle()
        .expect("The dead 0")
        .click("Timeline")
        .expect_turn(death["turn"].as_u64().unwrap());
}

#[test]
fn fleeing_casting_and_shooting_have_lanes_and_breakpoints() {
    for (condition, kind, lane) in [
        ("shoots", "shoot", "Shoot lane"),
        ("casts a spell", "cast", "Cast lane"),
        ("flees", "flee", "Flee lane"),
    ] {
        let event = &events(&["--kind", kind])[0];
        let first = event["turn"].as_u64().unwrap();
        let name = event["text"].as_str().unwrap().split(' ').take(2).collect::<Vec<_>>().join(" ");
        let mut window = Window::open(arena());
        window
            .choose(&name)
            .click("Breakpoints")
            .click("Condition")
            .click(condition)
            .click("Add")
            .click("Timeline");
        assert!(!window.shows(lane));
        window.press(Modifiers::NONE, Key::F8).expect_turn(first).expect(lane);
    }
}

#[test]
fn diff_says_when_and_how_someone_died() {
    let death = &events(&["--kind", "death", "--location", "ARCHER"])[0];
    let diff = watchpost("diff", arena(), &["--turns", "100", "--only", "died", "--json"]).json();
    let change = diff["changes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|change| change["guid"] == death["guid"])
        .unwrap();
    let how = change["how"].as_str().unwrap();
    assert!(
        how.starts_with("killed by ") && how.ends_with(&format!(") on turn {}", death["turn"])),
        "{how}"
    );
    Window::open(arena()).click("Step many turns").click("Diff").expect(how);
}

#[test]
fn the_scrub_bar_and_the_lanes_zoom_together() {
    let mut window = Window::open(DRILL);
    window.choose("recruit").click("Step many turns").expect("Axis at 10");
    window.click("Show less time").click("Show less time").click("Show less time");
    assert!(!window.shows("Axis at 50"));
    let tick = window.0.get_by_label("Axis at 92").rect().center().x;
    let on_bar = egui::pos2(tick, window.0.get_by_label("Scrub bar").rect().center().y);
    window.stroke(PointerButton::Primary, &[on_bar, on_bar]).expect_turn(92);
    let [from, to] =
        ["Axis at 96", "Axis at 98"].map(|label| window.0.get_by_label(label).rect().center().x);
    let in_lanes =
        egui::pos2(from + 0.49 * (to - from), window.0.get_by_label("Lanes").rect().center().y);
    window.stroke(PointerButton::Primary, &[in_lanes, in_lanes]).expect_turn(96);
    window.click("Show the whole branch").expect("Axis at 50");
}

#[test]
fn a_long_run_says_how_far_it_is() {
    let mut window = Window::open(DRILL);
    window.fill("Go to turn", "9000000");
    window.0.key_press(Key::Enter);
    window.0.run_steps(6);
    window.expect("Going to turn 9000000: at ").press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("Going to turn"));
}

#[test]
fn diff_compares_two_branches_at_the_same_turn() {
    let mut window = Window::open(DRILL);
    window.choose("recruit").step_turns(2).press(Modifiers::COMMAND, Key::L);
    window.type_text("ChangeStats(Recruit, XStats.PER, -3)").press(Modifiers::NONE, Key::Enter);
    window.click("Step many turns").click("Diff").click("another branch");
    window.expect("Changes from Original to What if 1, on turn 102").expect("9 → 6");
}

#[test]
fn the_first_breakpoint_that_quake_offers_can_fire() {
    let mut window = Window::open(outpost());
    window.click("Breakpoints").click("Add").expect("gains an enemy");
    assert!(!window.shows("leaves its"));
}
