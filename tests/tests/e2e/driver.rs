//! The real app, driven by its labels with no display.

use std::{path::Path, time::Duration};

use egui::{Key, Modifiers};
use egui_kittest::{Harness, kittest::Queryable as _};
use watchpost::window::App;
use watchpost_engine::open::Options;

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::open_with(Some(path.as_ref()), Options::default())
    }

    pub fn open_with(path: Option<&Path>, options: Options) -> Self {
        // Tall, so that the whole inspector is on screen.
        let mut window =
            Self(Harness::builder().with_size([1700.0, 2400.0]).build_eframe(|creation| {
                let mut app = App::new(&creation.egui_ctx, None, options);
                app.start(&creation.egui_ctx, path.map(Path::to_owned));
                app
            }));
        window.settle();
        window
    }

    /// Draws frames until nothing is loading, running or being worked out.
    pub fn settle(&mut self) -> &mut Self {
        let mut quiet_frames = 0;
        for _ in 0..20_000 {
            self.0.step();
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

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "nothing on screen says {text:?}");
        self
    }
}
