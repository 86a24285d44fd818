//! The Experiments tab, in the real app.

use std::{fs, path::Path};

use egui::{Key, Modifiers, Role, Theme};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use serde_json::Value;
use tempfile::TempDir;
use watchpost_tests::{
    driver::Window,
    support::{outpost, watchpost},
};

const SIZE: [f32; 2] = [1280.0, 720.0];

/// A knight and an ogre in a pit, and a simulation whose `Setup` fails for a negative argument.
const PIT: &str = r#"
local function Fighter(id, glyph, class, hp)
    Monster.new(id):View(id, glyph, 7, PersonType.IT, CreatureTemplate.LOW, class)
        :Basic("0d0+100", "0d0+1000", "0d0+1000", CreatureSize.NORMAL, "0d0+900"):Body("", 0, 0)
        :AI(XStandardAI.RANDOM_MOVE + XStandardAI.ALLOW_PICK_UP)
        :Stats("St 1d4+12 Dx 1d4+10 To 1d4+10 Le 1d4 Wi 1d4 Ma 1d4 Pe 1d4+20 Ch 1d4")
        :Combat("1d4+4", "1d6"):Main("1d3", "0d0", hp, "0d0"):Register()
end
function LoadScripts()
    DefineTile("FLOOR", "floor", '.', 7, Movability.NORMAL, Visibility.NORMAL)
    Fighter("knight", 'k', "human", "1d5+10")
    Fighter("ogre", 'O', "orc", "1d5+10")
    Simulation.new("tally"):Called("Is it counted?"):Setup("Begin"):Report("Tell"):Turns(4):Register()
end
function Begin(count) if count < 0 then error("too few") end Count = count end
function Tell() return "doubled=" .. 2 * Count end
function InitWorld()
    CreateLocation("PIT", "Pit", "Pit", XLocation.PLAIN, { ground = XTileType.FLOOR, cover = XTileType.FLOOR, width = 8, height = 8 })
    Creature("knight", 2, 2)
    Creature("ogre", 4, 2)
end"#;

fn write_world(script: &str) -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    fs::write(folder.path().join("init.lua"), script).expect("room for a file");
    folder
}

fn open(path: &Path) -> Window {
    Window::sized(SIZE, Theme::Dark, Some(path))
}

fn pit() -> (TempDir, Window) {
    let world = write_world(PIT);
    let mut window = open(world.path());
    window.click("Experiments");
    (world, window)
}

fn set<'a>(window: &'a mut Window, field: &str, number: u32) -> &'a mut Window {
    window.fill(field, &number.to_string()).press(Modifiers::NONE, Key::Enter)
}

/// Adds a line from the menu, and types over it.
fn vary<'a>(window: &'a mut Window, line: &str) -> &'a mut Window {
    window.click("Add a variant").click("A line of Lua");
    window.press(Modifiers::COMMAND, Key::A).type_text(line)
}

fn run(window: &mut Window) -> &mut Window {
    window.press(Modifiers::NONE, Key::F5)
}

fn duel(seeds: u32) -> (TempDir, Window) {
    let (world, mut window) = pit();
    set(window.click("A duel"), "Seeds", seeds);
    (world, window)
}

fn first_text_with(window: &Window, words: &str) -> String {
    let node =
        window.0.get_all_by_label_contains(words).next().expect("the words").accesskit_node();
    node.label().or(node.value()).unwrap_or_default()
}

fn exported(window: &mut Window, format: &str, folder: &TempDir) -> Vec<u8> {
    let path = folder.path().join(format);
    window.click("Export the results").click(format).write_to(&path, "Save").expect("Wrote ");
    window.click("Dismiss");
    fs::read(path).expect("the exported file")
}

#[test]
fn a_duel_with_variants_gives_verdicts_and_exports_what_the_command_prints() {
    let (world, mut window) = duel(60);
    vary(vary(&mut window, "knight.hp+=40"), "knight.Ch+=1");
    run(&mut window).expect("60 seeds of knight against ogre").expect("180 runs");
    window.expect("more than chance").expect("the same in every run");
    window.expect("Plot: HP left of knight").expect("Plot: Survivors of knight over time");

    let options = "--duel knight ogre --seeds 60 --vary knight.hp+=40 --vary knight.Ch+=1 --json";
    let printed = watchpost("experiment", world.path(), &options.split(' ').collect::<Vec<_>>());
    let json: Value = serde_json::from_slice(&exported(&mut window, "JSON", &world)).unwrap();
    assert_eq!(json["variants"], printed.json()["variants"]);
    let csv = String::from_utf8(exported(&mut window, "CSV", &world)).unwrap();
    assert!(csv.contains("knight.hp+=40,DUEL,knight,win_rate,60,"), "{csv}");
    assert!(exported(&mut window, "PNG", &world).starts_with(b"\x89PNG"));

    window.click("All figures").expect("Damage dealt").click("Deaths").expect("melee");
    window.click("Decisions").expect("Never decided anyone's action in these runs: ALLOW_PICK_UP");
    window.click("Not simulated").expect("four cells apart");
}

#[test]
fn a_bar_opens_a_run_that_ends_as_it_said_and_the_edits_and_results_are_kept() {
    let world = write_world(PIT);
    let mut window = open(world.path());
    window.choose("knight").click("COWARD").click("Experiments").click("A duel");
    run(set(&mut window, "Seeds", 20)).click("turns");

    let bar = first_text_with(&window, "knight: turns ");
    let numbers = bar.split(" in ").next().unwrap().split(' ').filter_map(|word| word.parse().ok());
    let span: Vec<u64> = numbers.collect();
    window.click(&bar).expect("Map canvas");
    let ending = first_text_with(&window, "It ended after ");
    let turns: u64 = ending.split(' ').nth(3).unwrap().parse().unwrap();
    assert!((span[0]..=span[span.len() - 1]).contains(&turns), "{bar}: {ending}");
    let loser = if ending.contains("knight won") { "ogre" } else { "knight" };
    window.expect("1 dead").click("Events").expect(&format!("{loser} #")).expect("is killed by");
    assert!(!window.shows("What if 1"));

    window.click("Results").click("win rate").click("best run of ogre").expect("and ogre won");
    assert!(!window.click("Findings").shows("GUARD_AREA before"));
    window
        .click("COWARD")
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::W)
        .expect("Save your edits first?");
    window.click("Discard the edits").expect("20 seeds of knight against ogre").expect("What if 1");
    window.click("worst run of ogre").expect("and knight won");
    window.press(Modifiers::COMMAND, Key::W).expect("Save your edits first?");
}

#[test]
fn a_range_gives_a_curve_whose_points_open_runs_and_the_set_up_is_saved() {
    let (world, mut window) = duel(10);
    vary(&mut window, "knight.To+=0..20:10").expect("A curve of 3 variants");
    run(&mut window).expect("Plot: Win rate of knight over the range");
    let saved = world.path().join("kept.wpsave");
    window.press(Modifiers::COMMAND, Key::S).write_to(&saved, "Save");
    window.click("knight.To+=20: win rate").expect(" of knight.To+=20.");

    run(&mut open(&saved)).expect("10 seeds of knight against ogre").expect("40 runs");
}

#[test]
fn the_world_is_compared_with_a_branch_and_with_another_folder_by_a_lua_measure() {
    let world = write_world(&format!("Level = 1 {PIT}"));
    let other = write_world(&format!("Level = 3 {PIT}"));
    let mut window = open(world.path());
    window
        .press(Modifiers::COMMAND, Key::L)
        .type_text("Level = 2")
        .press(Modifiers::NONE, Key::Enter);
    set(set(window.click("Experiments"), "Seeds", 8), "Length of a run", 5);
    window.click("Add a variant").click("The edits of a branch");
    window.0.get_all_by_label("What if 1").last().unwrap().click();
    window.settle().click("Add a variant").click("Another version");
    window.fill("Other version", other.path().to_str().unwrap()).click("Compare");
    run(window.click("Add a measure").type_text("level = Level"));
    window.expect("branch=What if 1").expect("+1.00 (").expect("+2.00 (");
}

#[test]
fn a_simulation_has_a_variant_for_each_argument_and_its_failed_runs_are_shown() {
    let (_world, mut window) = pit();
    window.click("One of the world's simulations").expect("Is it counted?");
    run(set(&mut window, "Seeds", 3).fill("Arguments", "21, -1"));
    window.expect("42.0").expect("3 failed").expect("too few").click("Runs").expect("doubled=42");
    window.click("seed 2").expect("It reported: doubled=42");
}

#[test]
fn a_misspelt_name_is_refused_with_a_suggestion() {
    let (_world, mut window) = duel(1);
    run(vary(&mut window, "knigth.To+=5")).expect("It cannot be run").expect("did you mean");
}

#[test]
fn cancelling_keeps_the_runs_that_have_finished() {
    let (_world, mut window) = duel(1_000_000);
    window.0.key_press(Key::F5);
    let has_a_bar = |window: &Window| window.shows("knight: HP left ");
    while !has_a_bar(&window) {
        window.0.step();
        assert!(!window.shows("It cannot be run"));
    }
    window.0.get_by_role_and_label(Role::Button, "Cancel").click();
    assert!(has_a_bar(window.settle().expect("These figures are from the first").expect("Go on")));
}

#[test]
fn the_bestiary_starts_a_duel() {
    let (_world, mut window) = pit();
    set(window.click("A duel"), "Seeds", 5).click("Bestiary").click("Duel against");
    window.0.get_all_by_role_and_label(Role::Button, "knight").last().unwrap().click();
    window.settle().expect("5 seeds of knight against knight");
}

#[test]
fn the_tab_takes_the_room_of_the_other_panels_and_gives_it_back() {
    let (_world, mut window) = pit();
    assert!(!window.shows("Inspector"));
    window.press(Modifiers::COMMAND, Key::L).expect("Inspector").expect("Map canvas");
    window
        .click("Experiments")
        .press(Modifiers::SHIFT, Key::E)
        .expect("Inspector")
        .expect("Set-up");
}

#[test]
fn quake_gives_each_patrol_its_chance_and_its_laps() {
    let mut window = open(&outpost());
    set(set(window.click("Experiments"), "Seeds", 2), "Length of a run", 600);
    run(&mut window).expect("finishes").expect("Plot: Lap ticks").expect("100.0% (");
    window.click("typical run of").expect("It ended after 600 ticks").expect_turn(600);
}
