//! The map's labels, and the way from the map back to the scripts, in the real app.

use egui::{Key, Modifiers, PointerButton, Rect, Vec2, vec2};
use egui_kittest::kittest::Queryable as _;
use watchpost_tests::{
    driver::Window,
    support::{DRILL, file_with},
    test_save::{YARD, save_text},
};

const YARD_SIZE: [f32; 2] = [14.0, 8.0];

/// Opens the drill with the recruit who has a post selected.
fn drill() -> Window {
    let mut window = Window::open(DRILL);
    window.choose("recruit");
    window
}

#[test]
fn a_label_moves_off_a_creature_and_stays_inside_the_map() {
    let mut window = drill();
    let label = |window: &Window| {
        let canvas = window.0.get_by_label("Map canvas").rect();
        let mut found = window.0.query_all_by_label("GUARD_AREA").map(|node| node.rect());
        found.find(|&rect| canvas.contains_rect(rect)).expect("the whole label is on the map")
    };
    let above_post = window.cell(YARD_SIZE, 2.0, 1.0);
    let token = Rect::from_center_size(above_post, Vec2::splat(40.0));
    assert!(label(&window).intersects(token));
    window.stroke(PointerButton::Secondary, &[above_post, above_post]).click("Move recruit");
    assert!(!label(&window).intersects(token));

    // Drag the map until most of the post is past its left edge.
    let free = window.cell(YARD_SIZE, 8.0, 6.0);
    let way = above_post.x + 40.0 - window.0.get_by_label("Map canvas").rect().left();
    window.stroke(PointerButton::Primary, &[free, free - vec2(way, 0.0)]);
    assert!(label(&window).left() < above_post.x - way + 120.0);
}

#[test]
fn a_template_is_spawned_from_the_menu_and_copied_as_lua() {
    let mut window = drill();
    let free = window.cell(YARD_SIZE, 12.0, 1.0);
    window.stroke(PointerButton::Secondary, &[free, free]).click("Spawn").type_text("RECR");
    window.press(Modifiers::NONE, Key::Enter).expect("Lua in YARD: Creature(\"recruit\", 12, 1)");
    assert!(!window.shows("Search templates"));
    window.stroke(PointerButton::Secondary, &[free, free]).expect("the cell is not free");
    window
        .click("Copy the last edit as Lua")
        .expect("Where YARD is built")
        .expect("The Lua is copied");

    let mut window = Window::open(file_with(save_text(YARD)));
    let free = window.cell([10.0, 5.0], 3.0, 3.0);
    window.stroke(PointerButton::Secondary, &[free, free]).expect("a save holds no templates");
}

#[test]
fn a_dragged_post_leads_to_its_lua_and_that_to_the_line_of_the_script() {
    let mut window = drill();
    let [from, to] = [[2.0, 1.5], [6.0, 2.5]].map(|[x, y]| window.cell(YARD_SIZE, x, y));
    window.stroke(PointerButton::Primary, &[from, to]).click("Branches").click("Copy as Lua");
    window.expect("AsCreature(cr).xai:SetGuardArea(6, 3, 2, 2, \"YARD\")");
    let link = window.0.get_by_label("After drill.lua:23").rect().right_center() - vec2(8.0, 0.0);
    window.stroke(PointerButton::Primary, &[link, link]);
    window
        .expect("Line 23, which is the one")
        .expect("Recruit = Guardian(")
        .expect("Open in your editor");
    assert!(!window.press(Modifiers::NONE, Key::Escape).shows("Line 23"));
}

#[test]
fn the_console_works_in_the_location_on_screen() {
    let second = "CreateLocation('LOFT', 'loft', 'loft', XLocation.CAVE, { wall = 1, floor = 2, width = 20, height = 20 })";
    let script =
        std::fs::read_to_string(DRILL).unwrap().replace("10000)\n", &format!("10000)\n{second}\n"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("two.lua");
    std::fs::write(&path, script).unwrap();
    let mut window = Window::open(&path);
    window.choose("recruit");
    let mut enter = |code: &str| {
        window.press(Modifiers::COMMAND, Key::L).type_text(code).press(Modifiers::NONE, Key::Enter);
        ["Guardian(template", ", an edit", "\"YARD\""].map(|text| window.shows(text))
    };
    assert_eq!(enter("help()"), [true, false, false]);
    assert_eq!(enter("Creature('recruit', 0, 0)"), [true, false, false]);
    assert_eq!(enter("AsCreature(Creature('recruit', 12, 1)).location"), [true, true, true]);
}

#[test]
fn a_line_of_a_quake_map_is_read_from_the_file() {
    let mut window = Window::open(watchpost_tests::support::outpost());
    window.press(Modifiers::NONE, Key::F4);
    let links: Vec<_> =
        window.0.query_all_by_label_contains("outpost.map:").map(|node| node.rect()).collect();
    let points = links.iter().flat_map(|rect| {
        (1..12_u8).map(|step| rect.left_top() + vec2(rect.width() * f32::from(step) / 12.0, 7.0))
    });
    let mut opens =
        |point| window.stroke(PointerButton::Primary, &[point, point]).shows("Open in your editor");
    assert!(points.into_iter().any(&mut opens));
    window.expect("\"classname\"");
}
