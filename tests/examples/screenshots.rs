//! `cargo screenshots`: drives the real app on the samples, and writes `screenshots/`.
//!
//! It needs no display, but does need a Vulkan, Metal or DirectX driver. Mesa's software one will do.

use egui::{Key, Modifiers, Theme};
use egui_kittest::{Harness, kittest::Queryable as _};
use watchpost::window::App;
use watchpost_core::files::write_atomically;
use watchpost_engine::open::Options;
use watchpost_tests::{driver::Window, support::repository};

/// As on a first start.
fn showcase(theme: Theme) -> Window {
    let harness = Harness::builder().with_size([1600.0, 960.0]).with_theme(theme).wgpu();
    Window::build(harness, None, |ctx| App::new(ctx, None, Options::default()))
}

fn sample(title: &str) -> Window {
    let mut window = showcase(Theme::Dark);
    window.press(Modifiers::COMMAND, Key::W).click(title);
    window
}

fn zoom_in(window: &mut Window, times: usize) -> &mut Window {
    (0..times).fold(window, |window, _| window.press(Modifiers::NONE, Key::Equals))
}

fn shoot(window: &mut Window, name: &str) {
    if window.0.query_by_label("Dismiss").is_some() {
        window.click("Dismiss");
    }
    window.0.remove_cursor();
    let image = window.settle().0.render().expect("a graphics driver");
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    encoder.write_header().and_then(|mut it| it.write_image_data(&image)).expect("a picture");
    let path = repository().join("screenshots").join(format!("{name}.png"));
    write_atomically(&path, &file).expect("the screenshots folder");
    println!("wrote {}", path.display());
}

fn main() {
    let dark = || showcase(Theme::Dark);
    shoot(dark().click("Findings"), "overview");

    let mut window = dark();
    window.step_turns(4).choose("gate guard");
    shoot(zoom_in(&mut window, 3), "decision-ladder");

    let mut window = showcase(Theme::Light);
    window.choose("patrol").click("Decision").click("What its flags do");
    shoot(&mut window, "flags");

    let mut window = dark();
    window.choose("lookout").click("Findings");
    shoot(zoom_in(&mut window, 1), "stuck-guard");

    let mut window = dark();
    window.step_turns(5).choose("gate guard").click("Plots").click("Events");
    for section in ["Decision", "Post", "What if"] {
        window.click(section);
    }
    shoot(&mut window, "plots");

    let mut window = dark();
    window.click("Findings").click("Apply fix").step_turns(12);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::B);
    shoot(zoom_in(&mut window, 2), "branch-comparison");

    shoot(sample("Outpost").click("Findings"), "quake2");
}
