//! The map's labels, and the way from the map back to the scripts, in the real app.

use egui::{PointerButton, Rect, Vec2, vec2};
use egui_kittest::kittest::Queryable as _;
use watchpost_tests::{driver::Window, support::DRILL};

const YARD_SIZE: [f32; 2] = [14.0, 8.0];

/// With the recruit who has a post selected.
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
