//! The CPU time of the real app's frames, from input to triangles.

use std::{path::Path, time::Duration};

use egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};
use watchpost::window::App;
use watchpost_core::game::Options;

use crate::measure::{Spread, time};

/// At the starting speed, each frame then steps one turn.
const SECONDS_A_FRAME: f64 = 0.2;
const FRAMES: usize = 300;

struct Screen {
    ctx: Context,
    app: App,
    seconds: f64,
}

impl Screen {
    fn frame(&mut self, key: Option<Key>) -> Duration {
        self.seconds += SECONDS_A_FRAME;
        let press = |key| {
            [true, false].map(|pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            })
        };
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some(self.seconds),
            events: key.into_iter().flat_map(press).collect(),
            ..RawInput::default()
        };
        time(|| {
            let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        })
    }

    fn settle(&mut self) {
        for _ in 0..3 {
            self.frame(None);
            while self.app.is_busy() {
                std::thread::sleep(Duration::from_millis(20));
                self.frame(None);
            }
        }
    }
}

pub(crate) fn report(save: &Path) {
    let ctx = Context::default();
    let mut app = App::new(&ctx, None, Options::default());
    app.start(&ctx, Some(save.to_owned()));
    let mut screen = Screen { ctx, app, seconds: 0.0 };
    screen.settle();
    for (label, keys) in
        [("nobody selected", &[][..]), ("a guard selected", &[Key::ArrowDown, Key::Num0])]
    {
        for &key in keys {
            screen.frame(Some(key));
            screen.settle();
        }
        screen.frame(Some(Key::Space));
        let frames = Spread::of((0..FRAMES).map(|_| screen.frame(None)).collect());
        screen.frame(Some(Key::Space));
        screen.settle();
        println!("  a frame that steps a turn, {label}: {frames}");
    }
}
