//! The plots, the bestiary, the raw view, the diff and the exports, in the real app.

use std::fs;

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Role};
use egui_kittest::kittest::Queryable as _;
use tempfile::TempDir;
use watchpost_core::game::Options;
use watchpost_tests::{
    driver::Window,
    test_save::{YARD, save_text},
};

/// The yard's rat can be rolled from these, and its guard, with Strength 14, cannot.
const TEMPLATES: &str = r#"function LoadScripts()
    Monster.new("rat")
        :Stats("St 1d2 Dx 2d4 To 1d2 Le 1d1 Wi 1d1 Ma 1d1 Pe 2d4 Ch 1d1")
        :Combat("1d3", "1d2"):Main("1d1", "1d2", "2d6", "1d4"):Register()
    Monster.new("guard", "rat")
        :Stats("St 1d3+20"):Register()
end"#;

/// A save of this text in a folder of its own, open with or without the templates.
fn open(text: &str, with_templates: bool) -> (Window, TempDir) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (save, world) = (folder.path().join("yard.svg"), folder.path().join("world"));
    fs::create_dir(&world).expect("a new folder");
    fs::write(world.join("init.lua"), TEMPLATES).expect("room for a file");
    fs::write(&save, text).expect("room for a file");
    let options = Options {
        world: with_templates.then_some(world),
        without_scripts: !with_templates,
        ..Options::default()
    };
    (Window::open_with(Some(&save), options), folder)
}

fn yard() -> (Window, TempDir) {
    open(&save_text(YARD), false)
}

fn choose<'a>(window: &'a mut Window, list: &str, choice: &str) -> &'a mut Window {
    window.0.get_by_role_and_label(Role::ComboBox, list).click();
    window.settle().0.get_by_role_and_label(Role::Button, choice).click();
    window.settle()
}

/// Clicks a plot at these shares of its width and height.
fn click_plot(window: &mut Window, title: &str, share: [f32; 2]) {
    let pos = window.0.get_by_label(&format!("Plot: {title}")).rect().lerp_inside(share);
    window.0.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        window.0.event(Event::PointerButton { pos, button, pressed, modifiers });
    }
    window.settle();
}

/// What the export dialog writes for the table or plot with this title.
fn exported(window: &mut Window, title: &str, format: &str, folder: &TempDir) -> String {
    let path = folder.path().join("export");
    window.click(&format!("Export {title}")).click(format);
    window.write_to(&path, "Save").expect("Wrote ");
    let text = fs::read_to_string(&path).expect("the exported file");
    fs::remove_file(path).expect("the exported file");
    text
}

#[test]
fn a_histogram_follows_the_filter_and_a_bar_picks_its_creatures() {
    let (mut window, folder) = yard();
    window.click("Plots").click("Histogram").expect("3 counted: from 10 to 20");
    let csv = exported(&mut window, "Creatures by max HP", "CSV", &folder);
    assert_eq!(csv, "series,max HP,creatures\r\nhuman,20,2\r\nrat,10,1\r\n");
    click_plot(&mut window, "Creatures by max HP", [0.93, 0.5]);
    window.expect("3 counted").expect("only the 2 that you clicked").click("List them all again");
    choose(&mut window, "Figure", "Perception").expect("from 4 to 11");
    window.press(Modifiers::COMMAND, Key::F).type_text("rat").expect("1 counted");
    window
        .expect("Narrowed to 1 of 3 by the search “rat”")
        .click("Count everyone")
        .expect("3 counted");
}

#[test]
fn a_histogram_has_a_bin_control_and_a_log_scale() {
    let (mut window, folder) = yard();
    window.click("Plots").click("Histogram");
    choose(&mut window, "Figure", "Perception");
    choose(&mut window, "Bin width", "bins of 5").click("Log scale");
    let csv = exported(&mut window, "Creatures by Perception", "CSV", &folder);
    assert!(csv.ends_with("human,10,2\r\nrat,0,1\r\n"), "{csv}");
    click_plot(&mut window, "Creatures by Perception", [0.85, 0.5]);
    window.expect("only the 2 that you clicked");
}

#[test]
fn all_eight_stats_are_plotted_with_the_selection_marked() {
    let (mut window, _folder) = yard();
    window.click("guard").click("Plots").expect("the dashed line is guard #1");
    window.expect("Strength 14").expect("above 33%");
    assert_eq!(window.0.query_all_by_label_contains("Plot: ").count(), 8);
}

#[test]
fn the_scatter_plot_and_the_flag_table_export_as_json() {
    let (mut window, folder) = yard();
    window.click("Plots").click("Scatter");
    choose(&mut window, "against", "sight radius");
    let dots =
        exported(&mut window, "Each creature's max HP against sight radius", "JSON", &folder);
    let dots: serde_json::Value = serde_json::from_str(&dots).unwrap();
    assert_eq!(dots[2], serde_json::json!({"series": "rat", "sight radius": 3, "max HP": 10}));
    let flags = exported(window.click("Flag usage"), "Flags of 3 creatures", "CSV", &folder);
    assert!(flags.contains("RANDOM_MOVE,0x1000,2"), "{flags}");
}

#[test]
fn the_population_is_plotted_over_the_turns_run() {
    let (mut window, folder) = open(&save_text("#### #gr# ####"), false);
    window.click("Plots").click("Over time").expect("Step or play some turns");
    window.press(Modifiers::COMMAND, Key::ArrowRight);
    let csv = exported(&mut window, "Population", "CSV", &folder);
    assert!(csv.contains("\nguard,7,1\r"), "{csv}");
    choose(&mut window, "split by", "class");
    let csv = exported(&mut window, "Population", "CSV", &folder);
    assert!(csv.contains("\nhuman,107,0\r\nrat,7,1\r") && csv.ends_with("rat,107,1\r\n"), "{csv}");
    window.click("Legend: rat").expect("Legend: rat, hidden").click("Legend: rat");
    assert!(!window.shows("hidden"));
    click_plot(&mut window, "Population", [0.01, 0.5]);
    window.expect("turn 7");
}

#[test]
fn a_selected_coward_shows_its_next_steps_and_its_thresholds() {
    let (mut window, _folder) = open(&save_text("###### #g.r.# ######"), false);
    window.press(Modifiers::NONE, Key::Backspace);
    window.click("Plots").click("Stat worth").expect("Select a living creature").click("rat");
    window.expect("+1 takes sight radius from 3 to 4").expect("does nothing for a monster");
    window.expect("normal (now)").expect("3 at base Perception 4; 1 more makes it 4");
    window.click("Will it flee?").expect("It will not flee from guard #1").expect("Not hurt");
    window.expect("an enemy with 1580 exp").expect("Why it will not flee");
}

#[test]
fn the_bestiary_gives_exact_chances_lines_and_percentiles() {
    let (mut window, folder) = open(&save_text(YARD), true);
    window.click("rat").click("Bestiary");
    choose(&mut window, "Figure", "sight radius").expect("at percentile 19");
    assert!(!window.shows("could not have been rolled"));
    let csv = exported(&mut window, "sight radius: 3 to 4", "CSV", &folder);
    assert!(
        csv.ends_with(
            "rat,3,37.5\r\nrat,4,62.5\r\n\"1 living, one mark each, without gear\",3,1\r\n"
        ),
        "{csv}"
    );
    window.click("Overlay…").0.get_by_role_and_label(Role::CheckBox, "guard").click();
    window.settle().press(Modifiers::NONE, Key::Escape);
    assert!(
        exported(&mut window, "sight radius: 3 to 4", "CSV", &folder).ends_with("guard,4,62.5\r\n")
    );
    window.press(Modifiers::NONE, Key::ArrowUp).expect("Dice of guard");
    window.expect("init.lua:6").expect("init.lua:3, from rat");
    // Its Strength is not what its dice give, but it may have changed in the seven turns.
    assert!(!window.shows("St 14 is outside"));
}

#[test]
fn the_dice_box_plots_as_one_types_and_explains_a_mistake() {
    let (mut window, _folder) = yard();
    window.click("Bestiary").fill("Dice", "St 1d3+20 To:1d3+22");
    window.expect("Strength: 21 to 23, mean 22.0").expect("damage: 3 to 3");
    window.type_text(" Pe 2x4").expect("`2x4` is not dice").expect("Toughness: 23 to 25");
    window.fill("Dice", "St 1000d1000").expect("too many outcomes");
}

#[test]
fn the_raw_view_jumps_searches_and_follows_pointers() {
    let (mut window, _folder) = yard();
    window.press(Modifiers::NONE, Key::Backspace);
    window.click("Raw").expect("check word").click("guard").expect("\"guard\"").expect("rolled hp");
    window.click("inventory").click("XWeapon").expect("\"sword\"").expect("quantity");
    window.click("Back").expect("rolled hp");
    window.fill("Find in the save", "0x1046").expect("1 of 1").expect("4166");
    window.fill("Find in the save", "dragon").expect("no match");
}

#[test]
fn another_version_opens_raw_under_a_notice() {
    let (mut window, _folder) = open(&save_text(YARD).replacen("85", "137", 1), false);
    window.expect("This save is version 137 (0x89)").click("value2  ").expect("\"STONE_WALL\"");
    assert!(!window.shows("tile names"));
}

#[test]
fn the_diff_compares_with_an_earlier_turn_or_another_save() {
    let (mut window, folder) = open(&save_text("#### #gr# ####"), false);
    window.click("Diff").expect("No creature differs").press(Modifiers::COMMAND, Key::ArrowRight);
    window.expect("Changes from turn 7 to turn 107").expect("died 1");
    let other = folder.path().join("other.svg");
    window.click("another save").fill("Other save", other.to_str().unwrap());
    window.press(Modifiers::NONE, Key::Enter).expect("no such file");
    fs::write(&other, save_text("##### #grr# #####")).unwrap();
    window.fill("Other save", other.to_str().unwrap());
    window.press(Modifiers::NONE, Key::Enter).expect("died 2");
}

#[test]
fn a_save_that_is_written_again_is_offered_for_reload() {
    let (mut window, folder) = yard();
    fs::write(folder.path().join("yard.svg"), save_text(YARD).replacen("5120", "4096", 1)).unwrap();
    window.wait_for("has been written again").click("Show what changed");
    window.expect("0x1400 → 0x1000 (-GUARD_AREA)").click("Reload");
    assert!(!window.shows("has been written again"));
}

#[test]
fn the_map_is_cut_from_the_screen_and_written_as_png() {
    let (mut window, folder) = yard();
    let (path, map) = (folder.path().join("map.png"), window.0.get_by_label("Map canvas").rect());
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::M);
    window.write_to(&path, "Save").expect("Wrote ");
    let png = fs::read(path).unwrap();
    let side = |at: usize| f32::from(u16::from_be_bytes([png[at], png[at + 1]]));
    assert!(
        png.starts_with(b"\x89PNG") && (egui::vec2(side(18), side(22)) - map.size()).length() < 2.0
    );
}

#[test]
fn the_creature_table_exports_and_asks_before_replacing_a_file() {
    let (mut window, folder) = open(&save_text(YARD).replace("\"rat\"", "\"=rat\""), false);
    let path = folder.path().join("creatures.csv");
    fs::write(&path, "old").unwrap();
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    window.fill("File name", path.to_str().unwrap()).press(Modifiers::NONE, Key::Enter);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    window.click("Replace");
    assert!(fs::read_to_string(&path).unwrap().contains("\n2,'=rat,'=rat,rat,"));
}

#[test]
fn a_table_is_copied_to_the_clipboard() {
    let (mut window, _folder) = yard();
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    window.0.get_by_label("Copy").click();
    window.0.step();
    let commands = &window.0.output().platform_output.commands;
    assert!(
        matches!(&commands[..], [OutputCommand::CopyText(csv)] if csv.contains("\n2,rat,rat,"))
    );
}

#[test]
fn no_hover_card_is_in_the_picture_of_the_map() {
    let (mut window, folder) = open(&save_text("#####\n#.r.#\n#####"), false);
    let (path, card) = (folder.path().join("map.png"), "(2,1) stone floor");
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::M);
    window.fill("File name", path.to_str().unwrap());
    window.0.get_by_label("Map canvas").hover();
    window.0.key_press(Key::Enter);
    for _ in 0..1000 {
        window.0.step();
        assert!(!window.shows(card));
        if path.exists() {
            window.settle().expect(card);
            return;
        }
    }
    panic!("the picture was never written");
}
