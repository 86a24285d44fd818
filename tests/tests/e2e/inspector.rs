//! The inspector's card and tabs, what a document opens on, and the search, in the real app.

use std::{fs, path::Path};

use egui::{Key, Modifiers, Rect, Role, Theme};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use strum::IntoEnumIterator as _;
use watchpost_avanor::sim::{AiFlags, Switch};
use watchpost_tests::{
    driver::Window,
    support::{DRILL, file_with, reference_data, repository, watchpost},
    test_save::{YARD, save_text},
};

const SMALL: [f32; 2] = [1280.0, 720.0];
/// The guard's post is in the top left corner, behind the door. There is no hero.
const LOCKED_OUT: &str = "#########\n#...#..r#\n#...#####\n#...+.g.#\n#########";

fn yard() -> Window {
    Window::open(file_with(save_text(YARD)))
}

fn rect_of(window: &Window, start: &str) -> Rect {
    let starts = |label: Option<String>| label.is_some_and(|label| label.starts_with(start));
    let found = window.0.query_all_by_label_contains(start).find(|node| {
        let node = node.accesskit_node();
        starts(node.label()) || starts(node.value())
    });
    found.unwrap_or_else(|| panic!("nothing on screen starts with {start:?}")).rect()
}

/// What the map says that it lights.
fn lit_on_the_map(window: &mut Window, label: &str) -> String {
    window.0.get_all_by_label_contains(label).next().expect("something to point at").hover();
    window.settle().0.get_by_label("Map canvas").accesskit_node().description().unwrap_or_default()
}

/// `rows` begin the card's rows. All of the card must lie above the tabs, which lie above a decision.
fn expect_at_a_glance(path: Option<&Path>, rows: [&str; 5]) {
    for theme in [Theme::Dark, Theme::Light] {
        let mut window = Window::sized(SMALL, theme, path);
        window.expect(" = rolled ").expect(" × To ").expect(" × Ma ").expect(" from Pe ");
        let tabs = rect_of(&window, "Decision tab");
        assert!(tabs.bottom() < SMALL[1] - 200.0, "the tabs are at {tabs:?}");
        let card = Rect::from_x_y_ranges(tabs.left() - 1.0..=SMALL[0], 0.0..=tabs.top());
        let names =
            AiFlags::BIT_NAMES.map(|name| if name.is_empty() { "unassigned" } else { name });
        let places = |window: &Window| {
            let bits =
                names.map(|name| window.0.get_by_role_and_label(Role::CheckBox, name).rect());
            [&rows.map(|row| rect_of(window, row))[..], &bits].concat()
        };
        let before = places(&window);
        for (rect, name) in before.iter().zip(rows.iter().chain(&names)) {
            assert!(card.contains_rect(*rect), "{name} is at {rect:?}, outside {card:?}");
        }
        window
            .click("Stats tab")
            .0
            .get_all_by_label_contains("next level at")
            .last()
            .expect("a figure")
            .scroll_to_me();
        window.settle();
        assert!(rect_of(&window, "Strength").top() < tabs.top(), "the tab has scrolled");
        assert_eq!(places(&window), before);
    }
}

#[test]
fn the_sample_shows_hp_sight_post_and_flags_in_a_small_window() {
    expect_at_a_glance(
        None,
        ["HP ", "PP ", "Sight ", "Post inside 6×5 at (42,21)", "Flags 0x1601"],
    );
}

#[test]
#[ignore = "needs the game's own saves, in ../shared/data"]
fn a_real_save_shows_them_in_a_small_window() {
    for save in ["valley-t1000", "clinic-t40"] {
        let rows = ["HP ", "PP ", "Sight ", "Post ", "Flags 0x"];
        expect_at_a_glance(Some(&reference_data(&format!("avanor/{save}.svg.zst"))), rows);
    }
}

#[test]
fn pointing_at_a_term_a_bit_or_the_post_lights_its_shape_on_the_map() {
    let mut window = Window::open(file_with(save_text(LOCKED_OUT)));
    let post = "3×2 at (1,1) in YARD, with its centre at (2,2)";
    assert_eq!(lit_on_the_map(&mut window, "Post outside"), post);
    assert_eq!(lit_on_the_map(&mut window, "GUARD_AREA"), format!("GUARD_AREA: {post}"));
    assert_eq!(lit_on_the_map(&mut window, "RANDOM_MOVE"), "RANDOM_MOVE: free cells beside it (2)");
    assert_eq!(
        lit_on_the_map(&mut window, "ALLOW_PICK_UP"),
        "ALLOW_PICK_UP (not set): no items in sight"
    );
    assert!(lit_on_the_map(&mut window, "Sight 5").ends_with("Dashed: radius 6, at Pe 20"));
    assert_eq!(lit_on_the_map(&mut window, "To\u{A0}20"), "Toughness 20");
    assert_eq!(lit_on_the_map(&mut window, "Decision tab"), "");
    window.click("To\u{A0}20").expect("Set Toughness");
}

#[test]
fn the_decision_leads_with_what_it_did_and_folds_the_rest() {
    let mut window = Window::open(file_with(save_text(LOCKED_OUT)));
    assert!(rect_of(&window, "Stays at").top() < rect_of(&window, "a random step").top());
    assert!(!window.shows("no companion"));
    window.click("passed over").expect("no companion");
}

#[test]
fn keys_walk_the_tabs() {
    let mut window = yard();
    window.click("guard").press(Modifiers::NONE, Key::I).expect("Who changed COWARD");
    window.press(Modifiers::SHIFT, Key::I).press(Modifiers::SHIFT, Key::I).expect("Looks around");
}

#[test]
fn the_hover_card_gives_the_same_four_things() {
    let mut window = Window::open(file_with(save_text("#######\n#@.r..#\n#######")));
    assert!(!window.shows("Sight 3 from Pe 4"));
    window.0.get_by_label("Map canvas").hover();
    window.settle().expect("HP 9 / 10 = rolled").expect("Sight 3 from Pe 4; 4 at Pe 5");
    window.expect("Flags 0x1046");
    assert_eq!(window.0.query_all_by_label_contains("Post none").count(), 1, "a hero has none");
}

#[test]
fn a_save_opens_on_the_hero_or_else_on_the_worst_finding() {
    yard().expect("the hero").expect("Orders");
    Window::open(file_with(save_text(LOCKED_OUT))).expect("template guard").expect("Stuck. ");
}

#[test]
fn with_nobody_selected_the_world_is_summed_up() {
    let mut window = Window::open(file_with(save_text(LOCKED_OUT)));
    window.press(Modifiers::NONE, Key::Backspace).expect("2 alive at this turn");
    window.expect("The doctor: 1 stuck").expect("guard #2: ").expect("1 stuck there");
    window.expect("There is no living hero");
    yard().click("Select nobody").expect("with 9 of 20 HP");
}

#[test]
fn search_finds_the_hero_whatever_its_name() {
    let text = save_text(YARD).replace("\"hero\"", "\"Ingrid\"").replace("\"rat\"", "\"heron\"");
    let mut window = Window::open(file_with(text));
    window.choose("heron").expect("template heron").choose("hero").expect("the hero");
}

#[test]
fn search_finds_the_dead() {
    let mut window = Window::open(file_with(save_text("#### #gr# ####")));
    window.click("Step many turns").expect("1 dead").choose("guard");
    window.expect("guard #1 is killed by rat #2 on turn");
}

#[test]
fn scripts_are_attached_to_a_save_and_search_finds_their_templates() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("yard.svg");
    let world = folder.path().join("world");
    fs::write(&save, save_text(YARD)).unwrap();
    fs::create_dir(&world).unwrap();
    let script = r#"function LoadScripts() Monster.new("wyvern"):Stats("St 1d2"):Register() end"#;
    fs::write(world.join("init.lua"), script).unwrap();
    let mut window = Window::open(&save);
    let attach = |window: &mut Window, path: &Path| {
        window
            .click("Attach a world folder")
            .fill("World folder", path.to_str().unwrap())
            .click("Attach");
    };
    attach(window.click("Bestiary"), &folder.path().join("missing"));
    window.expect("cannot open").expect("A save holds no templates");
    attach(&mut window, &world);
    window.click("Map").choose("wyvern").expect("Dice of wyvern");
}

#[test]
fn what_a_save_does_not_keep_is_not_called_none() {
    let mut window = yard();
    window.click("guard").click("Enemies tab").expect("Companion: not kept in a save");
    window.click("Post tab").expect("Born: not kept in a save");
}

#[test]
fn a_watchpost_save_of_a_game_save_with_scripts_still_says_what_was_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("yard.wpsave");
    let options = ["--turns", "1", "--world", DRILL, "--out", out.to_str().unwrap()];
    watchpost("step", file_with(save_text(YARD)), &options);
    Window::open(&out).click("guard").click("Enemies tab").expect("Companion: not kept in a save");
}

#[test]
fn a_world_of_scripts_keeps_everything_and_a_term_names_the_line_of_its_dice() {
    let mut window = Window::open(repository().join("sample-saves/tour/world"));
    window.press(Modifiers::NONE, Key::ArrowDown).click("Enemies tab").expect("Companion");
    assert!(!window.shows("not kept in a save"));
    window.0.get_all_by_label_contains("To\u{A0}").next().unwrap().hover();
    window.settle().expect("Its template's dice: ").expect("kit.lua:");
}

#[test]
fn every_rule_set_and_switch_is_in_view_in_a_small_window() {
    let mut window = Window::sized(SMALL, Theme::Dark, Some(&file_with(save_text(YARD))));
    window.click("rules: v85").expect("v85: ").expect("wiki: ").expect("v137: ");
    let screen = Rect::from_min_size(egui::Pos2::ZERO, SMALL.into());
    for switch in Switch::iter() {
        let rect = window.0.get_by_role_and_label(Role::CheckBox, switch.text().title).rect();
        assert!(screen.contains_rect(rect), "{switch:?} is at {rect:?}");
    }
    window.click("v137: ").click("guard").click("Flags tab").expect("heads for the nearest cell");
}
