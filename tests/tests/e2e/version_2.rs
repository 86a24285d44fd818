use egui::{Key, Modifiers};
use watchpost_tests::{driver::Window, support::*};

#[test]
#[ignore = "temporary"]
fn make_v2() {
    let out = repository().join("tests/fixtures/version-2");
    _ = std::fs::remove_dir_all(&out);
    std::fs::create_dir_all(&out).unwrap();
    let save = |window: &mut Window, name: &str| {
        window
            .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S)
            .write_to(&out.join(name), "Save");
    };
    let mut window = Window::open(DRILL);
    window.press(Modifiers::NONE, Key::ArrowDown).step_turns(25).press(Modifiers::NONE, Key::B);
    window.click("Breakpoints").click("Add");
    for _ in 0..3 {
        window.press(Modifiers::NONE, Key::ArrowLeft);
    }
    window.click("RANDOM_MOVE").step_turns(2);
    window
        .press(Modifiers::COMMAND, Key::L)
        .type_text("Drills = 42")
        .press(Modifiers::NONE, Key::Enter);
    window.click("Timeline").step_turns(1);
    save(&mut window, "drill.wpsave");

    let mut window = Window::open(repository().join("sample-saves/showcase.wpsave"));
    window.step_turns(3).press(Modifiers::NONE, Key::B);
    for _ in 0..3 {
        window.press(Modifiers::NONE, Key::ArrowLeft);
    }
    window.choose("gate guard").click("COWARD").step_turns(4).click("Breakpoints").click("Add");
    save(&mut window, "showcase.wpsave");

    let mut window = Window::open(repository().join("sample-saves/outpost.wpsave"));
    window
        .click("Step many turns")
        .press(Modifiers::NONE, Key::B)
        .click("Breakpoints")
        .click("Add");
    for _ in 0..2 {
        window.press(Modifiers::NONE, Key::ArrowLeft);
    }
    window.click("STAND_GROUND").step_turns(3);
    save(&mut window, "outpost.wpsave");

    let tidewater = repository().join("tests/fixtures/tidewater");
    let to = out.join("brawl.wpsave");
    let done = watchpost(
        "experiment",
        tidewater,
        &["--simulation", "brawl", "--arg", "4", "--replay", "2", "--out", to.to_str().unwrap()],
    );
    println!("{}{}", done.out, done.err);
}
