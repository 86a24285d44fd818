//! The doctor and the sweep, from the command line and in the window.

use egui::{Key, Modifiers};
use serde_json::Value;
use tempfile::TempDir;
use watchpost::cli::Status;
use watchpost_core::game::Options;
use watchpost_tests::{
    driver::Window,
    support::{file_with, reference_data, watchpost},
};

/// One guard behind a shut door, and one spawned in a rectangle of which a quarter is a pocket.
const WORLD: &str = r#"
function LoadScripts()
    DefineTile("FLOOR", "floor", '.', 7, Movability.NORMAL, Visibility.NORMAL)
    DefineTile("WALL", "wall", '#', 7, Movability.WALL, Visibility.WALL)
    SetDefaultTranslations{ ['.'] = XTileType.FLOOR, ['#'] = XTileType.WALL }
    Monster.new("warden"):View("warden", 'p', 7, PersonType.HE, 1, CreatureClass.HUMAN)
        :Basic("0d0+100", "0d0+1000", "0d0+1000", 1, "0d0+10"):Body("hand", 0, 0)
        :Main("1d1", "1d1", "9d1", "1d1"):AI(XStandardAI.RANDOM_MOVE):Register()
end
function InitWorld()
    CreateLocation("KEEP", "Keep", "Keep", XLocation.CAVE, { wall = XTileType.WALL, floor = XTileType.FLOOR, width = 9, height = 5 })
    SetPattern(9, 5, '#########' .. '#.......#' .. '#########' .. '#...#.###' .. '#########')
    DrawPattern(0, 0)
    Door(3, 1)
    AsCreature(Guardian("warden", "gate", 1, 1)).xai:SetGuardArea(5, 1, 3, 1, "KEEP")
    Guardian("warden", "cellar", 1, 3, 5, 1)
end"#;

fn world() -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(folder.path().join("init.lua"), WORLD).expect("room for a small file");
    folder
}

fn findings(report: &Value) -> &[Value] {
    report["findings"].as_array().expect("a list of findings")
}

fn stuck(report: &Value) -> impl Iterator<Item = &Value> {
    findings(report).iter().filter(|finding| finding["severity"] == "stuck")
}

#[test]
fn a_fix_names_the_caller_of_a_helper_and_cures_the_guard_when_it_is_pasted() {
    let helper = "function Post(template, x)\n local made = Guardian(template, 'gate', x, 1, 1, 1, XStandardAI.ALLOW_PICK_UP)\n AsCreature(made).xai:SetGuardArea(5, 1, 3, 1, 'KEEP')\n return made\nend";
    for spawn in ["local ann = Post('warden', 6)", "Post('warden', 6)"] {
        let built = WORLD.split("    Door(3, 1)").next().unwrap();
        let script = format!("{helper}{built}Chest(6, 1)\nChest(5, 1)\n{spawn}\nend");
        let report = watchpost("doctor", file_with(&script), &["--json"]).json();
        let change = &stuck(&report).next().unwrap()["fix"]["source"][0];
        let mut lines: Vec<_> = script.lines().collect();
        let line = usize::try_from(change["origin"]["line"].as_u64().unwrap()).unwrap();
        assert_eq!(lines[line - 1], spawn);

        let replaced = usize::from(change["placement"] == "instead");
        lines.splice(line - replaced..line, change["text"].as_str());
        let mended = watchpost("doctor", file_with(lines.join("\n")), &[]);
        assert_eq!(mended.status, Status::Success, "{}{}", mended.out, mended.err);
    }
}

#[test]
fn a_tab_in_a_patched_line_is_printed_as_an_indent() {
    let output = watchpost("doctor", file_with(WORLD.replace("Door(", "\tDoor(")), &[]).out;
    assert!(output.contains("    Door(3, 1, true)") && !output.contains("u0009"), "{output}");
}

#[test]
fn a_finding_has_its_map_its_fix_and_the_line_to_change() {
    let world = world();
    let output = watchpost("doctor", world.path(), &[]);
    assert_eq!(output.status, Status::Found);
    for part in [
        "[shut-door]",
        "#G*X**C:#",
        "verified: ",
        "In place of world/init.lua:14:",
        "Door(3, 1, true)",
        "open-doors",
        "[sealed-pocket]",
    ] {
        assert!(output.out.contains(part), "no {part} in {}", output.out);
    }
    let report = watchpost("doctor", world.path(), &["--json"]).json();
    let door = stuck(&report).find(|finding| finding["cause"] == "shut-door").unwrap();
    assert_eq!((&door["location"], &door["since_turn"]), (&"KEEP".into(), &0.into()));
    assert_eq!((&door["fix"]["verified"], &door["fault"]), (&true.into(), &"engine".into()));
}

#[test]
fn the_sweep_names_the_line_and_a_seed_that_the_doctor_agrees_with() {
    let world = world();
    let sweep =
        watchpost("sweep", world.path(), &["--seeds", "40", "--rules", "wiki", "--json"]).json();
    let [line] = &sweep["lines"].as_array().unwrap()[..] else { panic!("{sweep}") };
    assert_eq!(line["line"], 16);
    assert!((0.05..0.5).contains(&line["rate"].as_f64().unwrap()), "{line}");
    for seed in 1..=10 {
        let output =
            watchpost("doctor", world.path(), &["--seed", &seed.to_string(), "--rules", "wiki"]);
        let is_bad = line["seeds"].as_array().unwrap().contains(&seed.into());
        assert_eq!(output.status, if is_bad { Status::Found } else { Status::Success });
    }
    assert_eq!(watchpost("sweep", world.path().join("absent"), &[]).status, Status::BadInput);
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn the_doctor_agrees_with_the_game_on_every_guard_of_its_saves() {
    let folder = reference_data("avanor");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let names: Vec<_> = files
        .filter_map(|file| Some(file.to_str()?.strip_suffix(".guards.jsonl")?.to_owned()))
        .collect();
    let mut stuck_compared = 0;
    let mut fine_compared = 0;
    for name in names {
        let report = watchpost("doctor", format!("{name}.svg.zst"), &["--json"]).json();
        let cause_of = |guard: &Value| {
            stuck(&report)
                .find(|finding| finding["guid"] == guard["guid"])
                .map(|finding| &finding["cause"])
        };
        let lines = std::fs::read_to_string(format!("{name}.guards.jsonl")).unwrap();
        let guards: Vec<Value> =
            lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        for guard in guards.iter().filter(|guard| guard["verdict"] == "stuck") {
            assert_eq!(cause_of(guard), Some(&guard["cause"]), "{name}: {guard}");
            stuck_compared += 1;
        }
        let fine: Vec<_> = guards.iter().filter(|guard| guard["verdict"] == "fine").collect();
        let accused: Vec<_> = fine.iter().filter(|guard| cause_of(guard).is_some()).collect();
        let is_clinic = name.contains("clinic-");
        assert!(
            accused.len() <= if is_clinic { 0 } else { fine.len() / 50 },
            "{name}: {accused:?}"
        );
        fine_compared += fine.len();
    }
    assert!(stuck_compared >= 36, "only {stuck_compared} stuck guards were compared");
    assert!(fine_compared >= 473, "only {fine_compared} fine guards were compared");
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn every_finding_in_the_clinic_has_a_verified_fix() {
    let mut verified = 0;
    for input in ["clinic-t0.svg.zst", "clinic-t40.svg.zst", "clinic/world", "errand.svg.zst"] {
        let path = reference_data(&format!("avanor/{input}"));
        for rules in ["v85", "wiki"] {
            let report = watchpost("doctor", &path, &["--json", "--rules", rules]).json();
            assert!(stuck(&report).any(|finding| finding["cause"]
                == if input.starts_with("errand") { "script-lost" } else { "no-route" }));
            for finding in stuck(&report) {
                assert_eq!(finding["fix"]["verified"], true, "{input} under {rules}: {finding}");
                verified += 1;
            }
        }
    }
    assert!(verified >= 59, "only {verified} fixes were checked");
}

#[test]
fn the_window_examines_by_itself_and_one_click_fixes_a_guard() {
    let world = world();
    let count =
        stuck(&watchpost("doctor", world.path(), &["--json", "--seed", "1"]).json()).count();
    let mut window = Window::open(world.path());
    window.click(&format!("{count} stuck")).expect("Kept from its post by a shut door");
    window.click("Rule switches").expect("cures 1 of");
    window.press(Modifiers::NONE, Key::F4).expect("Stuck since turn 0");
    window.expect("Door(3, 1, true)").expect("built from the patched scripts");

    window
        .click("Apply fix")
        .expect(&format!("{} stuck", count - 1))
        .expect("Not stuck. On its way home")
        .expect("Applied on this branch")
        .expect("Door(3, 1, true)");
    window
        .press(Modifiers::COMMAND, Key::Z)
        .expect(&format!("{count} stuck"))
        .expect("Stuck since turn 0");
}

#[test]
fn a_row_of_the_sweep_opens_its_seed_with_the_guard_selected() {
    let world = world();
    let mut window = Window::open_with(
        Some(world.path()),
        Options { rules: Some("wiki".to_owned()), ..Options::default() },
    );
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::D).expect("1 of 2 spawn lines");
    window
        .click(", #")
        .expect("Stuck since turn 0")
        .click("Findings")
        .expect("Boxed in")
        .expect("world/init.lua:16");
}
