//! The real app, driven by its labels with no display.

use std::{path::Path, time::Duration};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::{Harness, HarnessBuilder, TestRenderer, kittest::Queryable as _};
use image::RgbaImage;
use watchpost::window::App;
use watchpost_core::game::Options;

/// Tall, so that the whole inspector is on screen.
const SIZE: [u16; 2] = [1700, 2400];
/// Each frame adds a quarter second to the window's clock. After this many frames of one wait the
/// clock stands still, or a notice would expire while a slow machine finishes a job.
const TIMED_FRAMES: usize = 8;

/// The app in a test harness.
pub struct Window(pub Harness<'static, App>);

/// Answers a request for a screenshot with an empty picture, so that no test needs a GPU.
struct BlankScreen;

impl TestRenderer for BlankScreen {
    fn handle_delta(&mut self, delta: &mut egui::TexturesDelta) {
        delta.clear();
    }

    fn render(&mut self, _: &egui::Context, _: &egui::FullOutput) -> Result<RgbaImage, String> {
        Ok(RgbaImage::new(SIZE[0].into(), SIZE[1].into()))
    }
}

impl Window {
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::open_with(Some(path.as_ref()), Options::default())
    }

    pub fn open_with(path: Option<&Path>, options: Options) -> Self {
        Self::open_app(path, |ctx| App::new(ctx, None, options))
    }

    /// With no path, it opens as on a first start.
    pub fn sized(size: [f32; 2], theme: egui::Theme, path: Option<&Path>) -> Self {
        let harness = Harness::builder().with_size(size).with_theme(theme).renderer(BlankScreen);
        Self::build(harness, path, |ctx| App::new(ctx, None, Options::default()))
    }

    /// Opens an app that has settings or a recovery folder.
    pub fn open_app(path: Option<&Path>, app: impl FnOnce(&egui::Context) -> App) -> Self {
        let harness = Harness::builder().with_size(SIZE.map(f32::from)).renderer(BlankScreen);
        Self::build(harness, path, app)
    }

    pub fn build(
        harness: HarnessBuilder<App>,
        path: Option<&Path>,
        app: impl FnOnce(&egui::Context) -> App,
    ) -> Self {
        let mut window = Self(harness.build_eframe(|creation| {
            let mut app = app(&creation.egui_ctx);
            app.start(&creation.egui_ctx, path.map(Path::to_owned));
            app
        }));
        window.settle();
        window
    }

    /// Draws frames until nothing is loading, running or being worked out.
    pub fn settle(&mut self) -> &mut Self {
        let mut quiet_frames = 0;
        for frame in 0..100_000 {
            let now = self.0.ctx.input(|input| input.time);
            self.0.input_mut().time = (frame >= TIMED_FRAMES).then_some(now);
            self.0.step();
            self.0.input_mut().time = None;
            quiet_frames = if self.0.state().is_busy() { 0 } else { quiet_frames + 1 };
            match quiet_frames {
                0 => std::thread::sleep(Duration::from_millis(3)),
                4 => return self,
                _ => {}
            }
        }
        panic!("the window never came to rest");
    }

    /// Clicks the first thing whose label is this, or failing that, contains it.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        let found = self
            .0
            .query_all_by_label(label)
            .chain(self.0.query_all_by_label_contains(label))
            .next();
        found.unwrap_or_else(|| panic!("nothing on screen says {label:?}")).click();
        self.settle()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Types into whatever has the keyboard.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.0.event(egui::Event::Text(text.to_owned()));
        self.settle()
    }

    /// Waits for what follows from a change on disk, which the system reports in its own time.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        for _ in 0..1000 {
            if self.settle().shows(text) {
                break;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        self.expect(text)
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "nothing on screen says {text:?}");
        self
    }

    /// Selects the first creature that a search for `name` finds.
    pub fn choose(&mut self, name: &str) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::F)
            .press(Modifiers::COMMAND, Key::A)
            .type_text(name)
            .press(Modifiers::NONE, Key::Enter)
            .click("Clear filters")
    }

    pub fn step_turns(&mut self, turns: usize) -> &mut Self {
        (0..turns).fold(self, |window, _| window.press(Modifiers::NONE, Key::ArrowRight))
    }

    #[track_caller]
    pub fn expect_turn(&mut self, turn: u64) -> &mut Self {
        let shown = self
            .0
            .query_all_by_label("Scrub bar")
            .find_map(|bar| egui_kittest::kittest::NodeT::accesskit_node(&bar).numeric_value());
        assert_eq!(shown, Some(turn as f64));
        self
    }

    /// Replaces the text of the field with this label.
    pub fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.0.get_all_by_label(label).last().expect("a field").click();
        self.settle().press(Modifiers::COMMAND, Key::A).type_text(text)
    }

    pub fn write_to(&mut self, path: &Path, button: &str) -> &mut Self {
        self.fill("File name", &path.display().to_string()).click(button)
    }

    /// Presses at the first point and lets go at the last.
    pub fn stroke(&mut self, button: PointerButton, points: &[Pos2]) -> &mut Self {
        let modifiers = Modifiers::NONE;
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let mut events: Vec<_> = points.iter().map(|&point| Event::PointerMoved(point)).collect();
        events.insert(1, press(points[0], true));
        events.push(press(points[points.len() - 1], false));
        for event in events {
            self.0.event(event);
            self.0.step();
        }
        self.settle()
    }

    /// A small map is centred, at 40 points a cell.
    pub fn cell(&self, [width, height]: [f32; 2], x: f32, y: f32) -> Pos2 {
        self.0.get_by_label("Map canvas").rect().center()
            + 40.0 * vec2(x + 0.5 - width / 2.0, y + 0.5 - height / 2.0)
    }
}
