//! Starting the native window.

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use watchpost_core::game::Options;

use super::app::App;
use crate::window::widgets::give_dialogs_a_parent;

const APP_ID: &str = "watchpost";
const USE_COMMANDS: &str = "The commands need no window: see `watchpost --help`";

/// Shows the window until it is closed.
pub fn run(
    path: Option<PathBuf>,
    scenario: Option<PathBuf>,
    options: Options,
) -> anyhow::Result<()> {
    ensure!(has_display(), "there is no display to open a window on. {USE_COMMANDS}");
    #[cfg(windows)]
    let has_no_console = crate::window::system::close_own_console();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([900.0, 560.0])
        .with_drag_and_drop(true);
    let native = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(move |creation: &eframe::CreationContext| {
        give_dialogs_a_parent(creation);
        let mut app =
            App::new(&creation.egui_ctx, creation.storage, options).with_scenario(scenario);
        if let Some(folder) = eframe::storage_dir(APP_ID) {
            app = app.with_recovery(folder.join("recovery"));
        }
        app.start(&creation.egui_ctx, path);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    });
    eframe::run_native("Watchpost", native, create).map_err(|error| {
        let message = format!("cannot open the window: {error}. {USE_COMMANDS}");
        #[cfg(windows)]
        if has_no_console {
            rfd::MessageDialog::new().set_title("Watchpost").set_description(&message).show();
        }
        anyhow!(message)
    })
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// A watchtower with a lit window.
fn icon() -> egui::IconData {
    const PIXELS: [&[u8; 12]; 12] = [
        b"............",
        b"..##.##.##..",
        b"..########..",
        b"..########..",
        b"...##oo##...",
        b"...##oo##...",
        b"...######...",
        b"...######...",
        b"...######...",
        b"...##..##...",
        b"..###..###..",
        b"............",
    ];
    const SCALE: usize = 8;
    let colour =
        |index: usize| match PIXELS[index / (12 * SCALE) / SCALE][index % (12 * SCALE) / SCALE] {
            b'#' => [0xDC, 0xE2, 0xEC, 0xFF],
            b'o' => [0xFF, 0xC2, 0x47, 0xFF],
            _ => [0x1B, 0x2A, 0x45, 0xFF],
        };
    egui::IconData {
        rgba: (0..144 * SCALE * SCALE).flat_map(colour).collect(),
        width: 96,
        height: 96,
    }
}
